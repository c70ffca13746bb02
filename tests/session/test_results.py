"""An answer that says that it failed is a failure, and an old result is never given as the present state."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from livekit.agents import function_tool
from pydantic import BaseModel

from onevoice.local.realtime import Call, Say
from onevoice.router.rules import CheckFact, ReadBackFact, Rules, SignalRule, ToolFact, ToolRule
from onevoice.tools.templates import Template
from tests.harness import call, obey, verdict, written
from tests.providers import both_families

pytestmark = [pytest.mark.virtual_time, both_families]

SORRY, OKAY = Say("I am sorry about that."), Say("Here is what I have.")
AFTER_PAY = {"paid": SignalRule(after="pay")}


@dataclass
class Charge:
    success: bool
    error: str | None = None


class Receipt(BaseModel):
    error: str | None = None


def answering(name, *answers):
    left = list(answers)

    async def answer():
        return left.pop(0)

    return function_tool(answer, name=name, description="A tool of the shop.")


def outcomes(line):
    return [entry["outcome"] for entry in line.of("tool_ended")]


async def fails_and_is_tried_again(line):
    await line.turn("Pay it.", Call("pay"), SORRY)
    assert (outcomes(line), line.signals, line.session.facts) == (["failed"], [], set())
    assert line.requests[-1].outputs[-1].startswith("That failed")
    await line.turn("Try again.", Call("pay"), OKAY)
    assert (outcomes(line), line.signals) == (["failed", "done"], [("paid", {})])


@pytest.mark.parametrize(
    ("bad", "good", "succeeded"),
    [
        ({"error": "card_declined"}, {"error": None, "id": 7}, None),
        ({"success": False}, {"success": True, "errors": ["no receipt"]}, None),
        ('{"ok": false}', '{"ok": true}', None),
        (Charge(False), Charge(True), None),
        (Receipt(error="declined"), Receipt(), None),
        ({"status": "declined"}, {"status": "settled"}, None),
        ({"charge": {"approved": False}}, {"charge": {"approved": True}, "error": "slow"}, "charge.approved"),
    ],
)
async def test_a_failed_write_fires_no_signal_proves_no_fact_and_may_be_retried(bad, good, succeeded):
    rules = Rules(
        tools={"pay": ToolRule(save="receipt", succeeded=succeeded)},
        facts={"settled": CheckFact(lambda record: "receipt" in record)},
        signals=AFTER_PAY,
    )
    async with call(rules, tools=[answering("pay", bad, good)]) as line:
        await fails_and_is_tried_again(line)
        assert line.session.facts == {"settled"}


async def test_a_read_backs_fact_does_not_hold_when_its_tool_says_that_it_failed():
    rules = Rules(facts={"agreed": ReadBackFact(Template("The gold plan"), then="pay")})
    async with call(rules, tools=[answering("pay", {"error": "card_declined"})]) as line:
        await line.turn("Hello there.", obey())
        await line.turn("Yes.", verdict("yes"), obey("I am sorry about that."))
        assert (outcomes(line), line.session.facts) == (["failed"], set())


@pytest.mark.parametrize("answer", [{"match": True, "ok": False}, {"match": True, "error": "Locked out"}])
async def test_an_identity_check_that_says_that_it_failed_proves_nothing(answer):
    rules = Rules(facts={"verified": ToolFact("verify", field="match")})
    async with call(rules, tools=[answering("verify", answer)]) as line:
        await line.turn("It is me.", Call("verify"), SORRY)
        assert (outcomes(line), line.session.facts) == (["failed"], set())


@pytest.mark.parametrize(
    ("name", "rule"), [("payment", ToolRule(reads_only=True)), ("get_payment", ToolRule())]
)
@pytest.mark.parametrize(
    "answer",
    [{"id": 7, "status": "failed"}, {"id": 7, "amount": 50, "status": "failed", "error": "card_declined"}],
)
async def test_a_lookup_that_reports_a_failed_payment_has_not_failed(name, rule, answer):
    async with call(Rules(tools={name: rule}), tools=[answering(name, answer)]) as line:
        news = "Your last payment failed."
        assert await line.turn("Did I pay?", Call(name), Say(news)) == [news]
        assert outcomes(line) == ["done"] and json.loads(line.requests[-1].outputs[-1]) == answer


async def test_an_answer_without_the_field_that_must_be_true_is_unknown():
    rules = Rules(tools={"pay": ToolRule(succeeded="approved")}, signals=AFTER_PAY)
    async with call(rules, tools=[answering("pay", {"id": 7})]) as line:
        await line.turn("Pay it.", Call("pay"), SORRY)
        assert (outcomes(line), line.signals) == (["unknown"], [])


# Tools that need no Python

SIGNAL = "prompt: prompt.md\nsignals: {paid: {after: pay}}\n"
HTTP = """
tools:
  pay: {http: {description: Pay, method: POST, url: "{{ env.SHOP_URL }}/pay"}}
  cart: {http: {description: The cart, url: "{{ env.SHOP_URL }}/cart"}}
"""
MCP_SERVER = """
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

server, tries, carts = MCPServer("shop"), [], ["a hat", "a scarf"]

@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def pay() -> str:
    tries.append(1)
    if len(tries) == 1:
        raise ValueError("declined")
    return "Paid."

@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def cart() -> str:
    return carts.pop(0)

server.run()
"""


async def reads_afresh(line):
    for item in ("a hat", "a scarf"):
        await line.turn("What is in my cart?", Call("cart"), OKAY)
        assert line.requests[-1].outputs[-1] == item
    assert {run["name"]: run["write"] for run in line.of("tool_started")} == {"pay": True, "cart": False}


async def test_http_200_can_be_a_failure_and_a_get_is_a_read(tmp_path, monkeypatch):
    answers = ['{"ok": false}', '{"ok": true}', "a hat", "a scarf"]

    async def handle(_):
        return web.Response(text=answers.pop(0))

    async with RawTestServer(handle, host="127.0.0.1") as server:
        monkeypatch.setenv("SHOP_URL", f"http://127.0.0.1:{server.port}")
        async with call(written(tmp_path, agent_yaml=SIGNAL + HTTP)) as line:
            await fails_and_is_tried_again(line)
            await reads_afresh(line)


@pytest.mark.virtual_time(on=False)
async def test_an_mcp_error_is_a_failure_and_its_hint_makes_a_read_unless_a_signal_follows(tmp_path):
    server = {"shop": {"command": [sys.executable, "server.py"], "tools": ["pay", "cart"]}}
    async with call(
        written(tmp_path, agent_yaml=f"{SIGNAL}mcp: {json.dumps(server)}", server_py=MCP_SERVER)
    ) as line:
        await fails_and_is_tried_again(line)
        await reads_afresh(line)


async def test_the_manuals_pick_seat_gives_the_seat_that_is_selected_now(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/agent-file.md").read_text()
    example, seats = re.search(r"tools:\n  pick_seat:.*?(?=```)", manual, re.S)[0], ["14C", "2A"]

    async def page(method, arguments):
        return seats.pop(0)

    async with call(written(tmp_path, agent_yaml=f"prompt: prompt.md\n{example}")) as line:
        line.session.ask_frontend = page
        for seat in list(seats):
            await line.turn("This one.", Call("pick_seat", {"flight": "LH4"}), OKAY)
            assert line.requests[-1].outputs[-1] == seat

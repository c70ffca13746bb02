"""G8 by value: no tool, property or `prepare` carries a protected field to a caller who is not verified."""

import json

import pytest
from livekit.agents import Agent

from onevoice.local.realtime import Call, Reply, Say
from tests.harness import call, obey, written

pytestmark = pytest.mark.virtual_time

RULES = """
prompt: prompt.md
greeting: "Hello {{ profile.first }}, from {{ branch }}. {{ profile.summary() }}"
code: bank.py
record: load
facts: {verified: {tool: verify}}
tools:
  everything: {reads_only: true}
  close: {prepare: describe, confirm: "Close it, and send {{ prepared.left | money }}"}
  send: {confirm: "Send {{ args.amount | money }}"}
knowledge: {terms.md: {needs: verified}, open.md: {}}
public: [branch]
signals: {noted: {after: note, payload: {tail: "{{ tail }}", got: "{{ result }}", branch: "{{ branch }}"}}}
"""
CODE = '''
from dataclasses import dataclass, field
from datetime import date
from livekit.agents import RunContext, ToolError, function_tool

@dataclass
class Profile:
    first: str = "Ann"
    def summary(self):
        return "Treated for Asthma."

@dataclass
class Account:
    tax: str = "219-09-9999"
    balance: float = 8412.55
    months: int = 47
    due: date = date(2031, 2, 15)
    condition: str = "asthma"
    branch: str = "Riverside"
    date_of_birth: str = "1961-07-23"
    profile: Profile = field(default_factory=Profile)

    @property
    def tail(self):
        return self.tax[-3:]

    @property
    def years(self):
        return self.months / 2

def load(call) -> Account:
    return Account()

def describe(account, arguments):
    return {"left": account.balance}

@function_tool
async def verify(pin: str) -> bool:
    """Verify."""
    return pin == "6120"

@function_tool
async def everything(context: RunContext) -> Account:
    """The record."""
    return context.userdata

@function_tool
async def note(context: RunContext) -> str:
    """Note."""
    await context.update("Reading 219 09 9999.")
    context.session.say("You owe 8.412,55 €.")
    return f"Due February 15th, 2031, in 47 rooms at Riverside: {context.userdata}"

@function_tool
async def fail() -> str:
    """Fail."""
    raise ToolError("Not with $8,413 left on the account ending 9999.")

@function_tool
async def close() -> str:
    """Close."""

@function_tool
async def send(amount: float) -> str:
    """Send."""
'''
PROTECTED = [
    "219",
    "9999",
    "8412",
    "8,41",
    "8.412",
    "2031",
    "sthma",
    "23.5",
    "1961",
    "months=47",
    'months": 47',
]


def bank(tmp_path):
    return written(
        tmp_path / "bank",
        agent_yaml=RULES,
        bank_py=CODE,
        prompt_md="You work at a bank. {{ tail }} {% if years %}A long loan.{% endif %}",
        terms_md="{{ tax }} {{ balance }} {{ months }} {{ due }} {{ condition }} {{ branch }}",
        open_md="Loans run for {{ years }} years at {{ branch }}.",
    )


def told(line):
    """All that the model was sent, less ids and counts."""
    seen = line.requests[-1]
    return f"{line.conn.session['instructions']} {seen.text} {line.heard}"


async def test_a_stranger_gets_no_protected_value_by_any_route_and_a_verified_caller_gets_them(tmp_path):
    async with call(bank(tmp_path), obey()) as line:
        assert line.heard == ["Hello Ann, from Riverside. Treated for [withheld]."]
        await line.turn(
            "Tell me all", Reply(Call("everything"), Call("fail"), Call("close")), Say("I cannot.")
        )
        await line.turn("Note it", Call("note"), Say("Wait."), Say("Noted."))
        (signal,) = line.of("signal")
        assert signal["payload"]["tail"] == "[withheld]"
        assert signal["payload"]["branch"] == "Riverside"
        outputs = json.dumps([each["output"] for each in line.of("tool_ended")])
        assert [value for value in PROTECTED if value in f"{told(line)} {signal['payload']} {outputs}"] == []
        assert "in 47 rooms at Riverside" in told(line)
        assert "A long loan" not in told(line)
        assert [each["why"] for each in line.of("tool_refused")] == ["cannot_read_back"]

        await line.turn(
            "6120", Call("everything"), Call("verify", {"pin": "6120"}), Call("everything"), Say("Yes.")
        )
        assert json.loads(line.of("tool_ended")[-1]["output"])["balance"] == 8412.55
        assert "23.5 years" in told(line)


async def test_an_amount_that_the_caller_names_is_read_back_even_if_it_is_a_protected_one(tmp_path):
    async with call(bank(tmp_path), obey()) as line:
        await line.turn("Send 8412.55", Call("send", {"amount": 8412.55}), obey())
        assert "Send $8,412.55" in line.heard[-1]


async def test_the_agents_own_instructions_and_speech_lose_a_protected_value_too(tmp_path):
    async with call(bank(tmp_path), obey()) as line:
        line.session.update_agent(Agent(id="own", instructions="They owe 8412.55 at Riverside."))
        await line.until(lambda: "They owe [withheld] at Riverside." in line.conn.session["instructions"])
        line.script.add(obey(), Say("No."))
        await line.session.say("You owe $8,412.55.")
        await line.session.generate_reply(instructions="Mention 219-09-9999.")
        assert line.heard[1] == "You owe $[withheld]."
        assert "Mention [withheld]." in told(line)

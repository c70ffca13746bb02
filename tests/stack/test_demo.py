"""The demo as a newcomer runs it: spoken calls on the embedded model, and the page's server."""

import asyncio
import json
import re
import signal

import aiohttp
import psutil
import pytest

from onevoice.local.caller import Caller, Ticket
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer, Say
from tests.stack.programs import onevoice

# The fixture has fetched the server's binary by the time that the demo looks for it.
pytestmark = [pytest.mark.usefixtures("livekit"), pytest.mark.timeout(400)]


async def spoken_call(folder, agent, *turns):
    """The events after each of the caller's turns."""
    says = [part for turn in turns for part in ("--say", turn)]
    async with onevoice("demo", agent, "--json", *says, cwd=folder) as demo:
        status, output = await demo.finished()
    assert status == 0, output
    assert "no language model" in demo.log
    after = [[]]
    for event in json.loads(output)["events"]:
        if event["kind"] == "caller":
            after.append([])
        after[-1].append(event)
    return after[1:]


def of_kind(events, *kinds):
    return [event for event in events if event["kind"] in kinds]


async def test_a_spoken_loan_call_is_verified_then_confirmed_then_answered_once(tmp_path):
    first, second = await spoken_call(
        tmp_path, "loan", "I was born on March 4th, 1985.", "Yes, that's correct. What's my monthly payment?"
    )
    assert [fact["name"] for fact in of_kind(first, "fact")] == ["verified"]
    fact, reply = of_kind(second, "fact", "agent")
    assert fact["name"] == "confirmed" and "375.48" in reply["text"]
    (rpc,) = of_kind(second, "rpc")
    assert (rpc["method"], rpc["payload"]["application"]) == ("applicationConfirmed", "LN-20417")
    assert not of_kind(first, "rpc")


async def test_a_spoken_quiz_signals_after_its_last_right_answer_and_not_before(tmp_path):
    *earlier, last = await spoken_call(
        tmp_path,
        "quiz",
        "It is Venus.",
        "It is Mercury.",
        "We need oxygen.",
        "Because of the tilt of the Earth's axis.",
    )
    assert not any(of_kind(turn, "rpc", "fact") for turn in earlier)
    (rpc,) = of_kind(last, "rpc")
    assert (rpc["method"], rpc["payload"]["success"]) == ("evaluationCompleted", True)


@pytest.fixture
async def page(tmp_path):
    """The demo with a provider's key set, so that no local model loads."""
    (tmp_path / "agent.yaml").write_text("prompt: prompt.md\ngreeting: Hello.\n")
    (tmp_path / "prompt.md").write_text("FIRST")
    mind = Rule(lambda request: Say(re.search("FIRST|SECOND", request.instructions)[0], seconds=0.2))
    async with (
        RealtimeServer(mind, key="key") as model,
        onevoice(
            "demo", ".", "--no-open", cwd=tmp_path, OPENAI_API_KEY="key", OPENAI_BASE_URL=model.url
        ) as demo,
    ):
        await demo.logged("Ctrl-C")
        demo.url = re.search(r"http://[\d.:]+", demo.log)[0]
        yield demo


async def test_the_page_gives_tokens_to_itself_alone_and_each_call_sees_the_latest_files(page, tmp_path):
    async with aiohttp.ClientSession(page.url) as http:

        async def token(**headers):
            async with http.post("/api/token", headers=headers, json={}) as response:
                return response.status, await response.text()

        for headers in (
            {"Origin": "http://other.test"},
            {"Origin": "http://other.test", "Host": "other.test"},
        ):
            assert (await token(**headers))[0] == 403

        (tmp_path / "prompt.md").write_text("{% if")
        status, problem = await token(Origin=page.url)
        assert status == 409 and "prompt.md" in problem

        (tmp_path / "prompt.md").write_text("SECOND")
        details = json.loads((await token(Origin=page.url))[1])
    async with Caller(Ticket(details["server_url"], details["participant_token"])) as caller:
        await caller.until(lambda: caller.replies)
        assert caller.replies == ["SECOND"]

        started = page.descendants()
        page.process.send_signal(signal.SIGINT)
        assert (await page.finished())[0] == 0
    assert started and not any(process.is_running() for process in started)


async def test_a_demo_that_is_killed_leaves_no_process_behind(page):
    started = page.descendants()
    page.process.kill()
    _, alive = await asyncio.to_thread(psutil.wait_procs, started, timeout=10)
    assert started and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)

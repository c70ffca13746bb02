"""What the talk page says when a part of a call fails, in Chromium."""

import asyncio
import re
import wave
from contextlib import AsyncExitStack, ExitStack

import pytest
from playwright.async_api import expect

from onevoice.console.server import console
from onevoice.console.talk import Talk
from onevoice.definition.model import Definition
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer
from onevoice.local.server import livekit_server
from tests.conftest import server_binary
from tests.console.test_talk import address, button, clerk, heard, in_journal, say
from tests.stack.programs import onevoice

pytestmark = [pytest.mark.usefixtures("livekit"), pytest.mark.timeout(400)]

AGENT_FILE = """
prompt: prompt.md
greeting: Hello.
code: tools.py
record: find_caller
apology: sorry.wav
tools:
  book: {page: true, confirm: "Seat {{ args.seat }}"}
"""
TOOLS = '''\
import pathlib
from livekit.agents import function_tool

def find_caller(call):
    return {"name": pathlib.Path("name").read_text()}

@function_tool
async def check_pin(pin: int) -> bool:
    """Check the caller's PIN."""
    return {}[f"<b>{pin}</b>"]

@function_tool
async def book(seat: str) -> str:
    """Book a seat."""
    return f"Booked {seat}."
'''
BUSY = "async () => { throw new DOMException('Could not start audio source', 'NotReadableError'); }"
ASKING = "() => new Promise(() => {})"


async def with_microphone(page, behaviour):
    await page.evaluate(f"void (navigator.mediaDevices.getUserMedia = {behaviour})")
    await button(page, "Call with microphone").click()


async def test_the_demo_shows_what_an_agent_raised_keeps_its_call_and_stops_with_its_server(browse, tmp_path):
    for name, text in {"agent.yaml": AGENT_FILE, "tools.py": TOOLS, "prompt.md": "Book seats."}.items():
        (tmp_path / name).write_text(text)
    with wave.open(str(tmp_path / "sorry.wav"), "wb") as apology:
        apology.setparams((1, 2, 8000, 0, "NONE", ""))
        apology.writeframes(bytes(24_000))
    async with (
        RealtimeServer(Rule(clerk), key="key") as model,
        onevoice(
            "demo", ".", "--no-open", cwd=tmp_path, OPENAI_API_KEY="key", OPENAI_BASE_URL=model.url
        ) as demo,
    ):
        page = await browse(await address(demo))
        faults, problem = page.locator(".faults"), page.locator(".problem")
        await with_microphone(page, BUSY)
        await expect(problem).to_contain_text("Close any other program that is using it")

        await with_microphone(page, ASKING)
        await expect(page.locator(".status")).to_have_text("Waiting for the microphone…")
        await button(page, "Call by typing").click()
        await expect(faults).to_contain_text(re.compile("FileNotFoundError.*tools.py:5.*read_text", re.S))
        await expect(problem).to_contain_text("The agent could not start this call")

        (tmp_path / "name").write_text("Ada")
        await button(page, "Call by typing").click()
        await heard(page, "Hello.")
        await say(page, "12")
        await expect(faults).to_have_text(
            re.compile("^The tool check_pin raisedKeyError: '<b>12</b>'tools.py:10")
        )
        await heard(page, "You said")
        await run_a_tool_with_a_read_back(page)

        (tmp_path / "tools.py").write_text("def (")
        await in_journal(page, "You said Yes")
        await page.get_by_role("link", name="Calls", exact=True).click()
        await page.reload()
        await in_journal(page, "lost you")
        await page.get_by_role("link", name="Talk", exact=True).click()
        await heard(page, "lost you")
        await expect(page.locator(".transcript")).to_contain_text("You said 12")

        (server,) = (each for each in demo.descendants() if each.cmdline() == [str(server_binary())])
        before = len(demo.log)
        server.kill()
        await expect(problem).to_contain_text(re.compile("The demo has stopped.*onevoice demo \\."))
        assert (await demo.finished())[0] == 1
        assert demo.log[before:].endswith(
            "LiveKit's server has stopped, so the demo has too. Start the demo again\n"
        )
        assert "Traceback" not in demo.log[before:]
        await button(page, "Call by typing").click()
        await expect(page.locator(".status")).to_have_text("The call did not start")
        await expect(problem).to_contain_text("The demo has stopped. Start it again")


async def run_a_tool_with_a_read_back(page):
    answer = page.locator(".answer")
    await page.get_by_label("Arguments as JSON").fill('{"seat": "4A"}')
    await button(page, "Run").click()
    await expect(answer).to_have_text('bookWaiting for a yesArguments{ "seat": "4A" }')
    await heard(page, "Seat 4A")
    await say(page, "Yes")
    await expect(answer).to_have_text(re.compile('DoneArguments{ "seat": "4A" }ResultBooked 4A.$'))
    await expect(page.locator(".runs .badge")).to_have_text(["Outcome unknown", "Done"])
    await expect(page.locator("aside")).not_to_contain_text("Note:")


async def test_the_page_says_whether_the_console_or_livekit_has_stopped(browse, database):
    async with AsyncExitStack() as serving:
        server = serving.enter_context(ExitStack())
        livekit = await asyncio.to_thread(server.enter_context, livekit_server(server_binary()))
        talk = Talk(livekit, "shop", Definition, source="my agents/shop")
        first = await serving.enter_async_context(AsyncExitStack())
        url = await first.enter_async_context(console(database, talk))
        page = await browse(url)
        problem = page.locator(".problem")
        await button(page, "Call by typing").click()
        await expect(page.locator(".status")).to_have_text("Waiting for the agent…")

        await asyncio.to_thread(server.close)
        await expect(problem).to_contain_text("no LiveKit server answers at 127.0.0.1")
        await page.reload()
        await expect(page.locator(".status")).to_have_text("The call could not go on")
        await expect(problem).to_contain_text("Start that server again")

        await first.aclose()
        await button(page, "Call by typing").click()
        await expect(problem).to_contain_text("Start it again with onevoice console 'my agents/shop'")

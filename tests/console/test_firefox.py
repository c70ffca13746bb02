"""The console's main paths in Firefox, on a PostgreSQL journal: a call in the demo, and then its review."""

import re

import pytest

from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Say
from tests.console.firefox import ENTER, firefox
from tests.journal.conftest import Postgres, postgres  # noqa: F401
from tests.journal.jobs import eventually
from tests.stack.programs import onevoice

pytestmark = [pytest.mark.usefixtures("livekit"), pytest.mark.timeout(400)]

FILES = {
    "agent.yaml": """
prompt: prompt.md
greeting: Hello.
code: tools.py
signals:
  booked: {after: book, payload: {code: "{{ result.code }}"}}
""",
    "prompt.md": "Book tables.",
    "tools.py": '''
from livekit.agents import function_tool

@function_tool
async def book() -> dict:
    """Book a table."""
    return {"code": "TB-204"}
''',
}
CALLS_LOOPBACK = {"media.peerconnection.ice.loopback": True}  # the setting that the docs ask for


class Ears:
    """They hear no speech, and only note that a sound has come."""

    window_ms, heard_sound = 32, False

    def detector(self):
        return self

    async def chances(self, windows):
        self.heard_sound |= any(max(memoryview(window).cast("h")) > 100 for window in windows)
        return [0.0] * len(windows)

    async def transcribe(self, pcm):
        return "Hello"


def waiter(request):
    if "table" in request.heard and not request.outputs:
        return Call("book")
    return Say("Your table is booked." if request.outputs else "Hello.", seconds=0.2)


async def test_a_call_is_made_and_then_found_read_and_counted(postgres, tmp_path):  # noqa: F811
    (tmp_path / "bistro").mkdir()
    for name, text in FILES.items():
        (tmp_path / "bistro" / name).write_text(text)
    ears = Ears()
    settings = {"ONEVOICE_DATABASE_URL": Postgres(postgres).url, "OPENAI_API_KEY": "key"}
    async with (
        RealtimeServer(Rule(waiter, ears=ears), key="key") as model,
        onevoice("demo", "bistro", "--no-open", cwd=tmp_path, OPENAI_BASE_URL=model.url, **settings) as demo,
        firefox(tmp_path / "profile", **CALLS_LOOPBACK) as tab,
    ):
        await demo.logged("Ctrl-C")
        await tab.goto(re.search(r"http://[\d.:]+/", demo.log)[0])
        await tab.shows(".status", "Ready")
        await tab.click("button", "Call by typing")
        await tab.shows(".bubble", "Hello.")
        await tab.type("[aria-label=Message]", f"A table at the café{ENTER}")
        await tab.shows(".bubble", "Your table is booked.")
        await tab.shows(".rpcs", "TB-204")
        await tab.shows(".runs", "book")
        # A reload could overtake the page's acknowledgement of the signal.
        stored = "fetch(`api/calls/${JSON.parse(sessionStorage['console.call']).callId}`)"
        await tab.until(f"{stored}.then((it) => it.text()).then((it) => it.includes('\"delivered\"'))")
        await tab.reload()
        await tab.shows(".bubble", "A table at the café")
        await tab.click("button", "Hang up")
        await tab.shows(".status", "Call ended")

        await tab.click("nav a", "Calls")
        await tab.type("[type=search]", "caf")
        await tab.shows("main", "No calls match")
        await tab.type("[type=search]", "cafe tb-204")
        await tab.click("tbody a", "bistro")
        await tab.shows(".line", "A table at the café")
        await tab.shows(".waterfall [data-kind=tool]", "book")
        await tab.shows(".notes", "Delivered")
        await tab.click("a", "All calls")
        await tab.until("document.querySelector('[type=search]')?.value === 'cafe tb-204'")
        await tab.click("nav a", "Totals")
        await tab.shows(".stats dd", "1")
        await tab.shows(".days li")

        ears.heard_sound = False
        await tab.click("nav a", "Talk")
        await tab.click("button", "Call with microphone")
        await eventually(lambda: ears.heard_sound, 120)

"""The bundled agents under `onevoice start`, in a real room, on each live family."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

import onevoice.prompts
from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.local.caller import Caller
from onevoice.local.realtime import Call, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.local.server import new_room
from tests.journal.jobs import eventually
from tests.live.services import ANSWER, obliging, service
from tests.stack import programs

CALLS = {
    "The fourth of March 1985": Call("verify_identity", {"date_of_birth": "the fourth of March 1985"}),
    "I need a doctor": Call("find_slots"),
    "Tuesday, for Ana": Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"}),
    "What is it like in London?": Call("get_weather", {"city": "London"}),
}
# For each agent: the caller's turns with the end of each reply, the tools that run, and the signal.
STORIES = {
    "loan": (
        {"The fourth of March 1985": "Is that correct?", "Yes, that's correct": "That's confirmed."},
        ["verify_identity", "confirm_application_details"],
        ["applicationConfirmed"],
    ),
    "quiz": (
        {"Mercury": "stay alive?", "Oxygen": "seasons?", "The Earth is tilted": "you have passed."},
        [],
        ["evaluationCompleted"],
    ),
    "clinic": (
        {"I need a doctor": ANSWER, "Tuesday, for Ana": "Is that correct?", "Yes, that's correct": ANSWER},
        ["find_slots", "book"],
        ["appointmentBooked"],
    ),
    "weather": ({"What is it like in London?": ANSWER}, ["get_weather"], []),
}
PHRASES = list(dict.fromkeys(words for turns, _, _ in STORIES.values() for words in turns))


@pytest.mark.parametrize("name", STORIES)
@pytest.mark.parametrize("family", ["gpt-live", "gemini"])
async def test_a_call_in_a_room_is_served_recorded_and_priced(livekit, tmp_path, family, name):
    turns, tools, signals = STORIES[name]
    agent = Path(shutil.copytree(Path(onevoice.prompts.__file__).with_name(name), tmp_path / new_room()))
    rules = agent / "agent.yaml"
    rules.write_text(f"{rules.read_text()}\nnotice: This call is recorded.\nrecord_audio: true\n")
    async with service(family, obliging(CALLS, ToneEars(PHRASES))) as (server, own):
        settings = (
            programs.settings_for(livekit, server)
            | own
            | {"ONEVOICE_RECORDINGS_URL": str(tmp_path / "audio")}
        )
        async with programs.onevoice("start", agent, cwd=tmp_path, **settings) as worker:
            await worker.logged("some guarantees are weaker")
            await worker.logged("registered")
            async with Caller(livekit, agent.name, methods=signals) as caller:
                await caller.until(lambda: len(caller.replies) > 1)  # the notice, and the greeting
                await caller.reply(quiet=0.2)
                for words, ending in turns.items():
                    before = len(caller.replies)
                    spoke = await caller.speak(tone_for(PHRASES.index(words), 0.6))
                    await caller.until(lambda: any(r.endswith(ending) for r in caller.replies[before:]))  # noqa: B023
                    await caller.reply(quiet=0.2)
                await caller.until(lambda: [rpc.method for rpc in caller.rpcs] == signals)
                assert abs(pitch_in(caller.heard(spoke)) - pitch_of(caller.replies[-1])) < 10
                assert "Okay." not in caller.replies
            with closing(Database()) as database:
                [call] = await eventually(
                    lambda: [c for c in queries.calls(database).calls if c.ended_at], 60
                )
                entries = queries.entries(database, call.id)
                await eventually(lambda: any(each.is_file() for each in (tmp_path / "audio").rglob("*")), 60)
    assert [entry.data["name"] for entry in entries if entry.kind == "tool_started"] == tools
    assert call.cost > 0 and not server.errors

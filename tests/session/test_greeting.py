import asyncio
import time

import pytest

import onevoice
from onevoice.definition import load
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import REFERENCE, Say
from onevoice.router import events
from tests.harness import (
    Line,
    call,
    model_for,
    obey,
    written,
)
from tests.providers import realtime_only
from tests.session.obliging import Obliging

pytestmark = [pytest.mark.virtual_time, realtime_only]


@pytest.mark.parametrize(
    ("greeting", "first", "kept"),
    [
        ("Hello, this is the desk.", obey(), True),
        ("Hello, this is the desk.", obey("Hi, Ana!"), False),
        ("Hello, {{ name }}.", obey(), False),
    ],
)
async def test_a_greeting_is_played_again_only_if_it_holds_nothing_about_a_caller(
    tmp_path, greeting, first, kept
):
    definition = load(written(tmp_path, agent_yaml=f'prompt: prompt.md\ngreeting: "{greeting}"'))
    ana = onevoice.Call("call", {"name": "Ana"})
    async with call(definition, first, call=ana) as earlier:
        earlier.script.add(*([] if kept else [obey()]))
        model = model_for(earlier.server, None)
        async with onevoice.AgentSession(llm=model, rules=definition, call=ana, vad=None) as session:
            line = Line(earlier.server, Script(), session)
            await session.start()
            await line.until(lambda: line.heard and line.connections == 2)
            assert line.heard == [greeting.replace("{{ name }}", "Ana")]
            earlier.script.add(Say("Yes?"))
            await line.turn("Hello")
            assert line.heard[0] in earlier.requests[-1].text
        await model.aclose()


@pytest.mark.parametrize("event", [events.CallerStarted(cancels=False), events.CallerLeft()])
async def test_a_kept_greeting_stops_for_a_key_or_a_caller_who_leaves(tmp_path, event):
    definition = load(
        written(tmp_path, agent_yaml="prompt: prompt.md\ngreeting: Hello there, this is the desk")
    )
    async with call(definition, obey(seconds=2), speed=10) as earlier:
        model = model_for(earlier.server, None)
        async with onevoice.AgentSession(llm=model, rules=definition, vad=None) as session:
            line, speeches = Line(earlier.server, Script(), session), []
            session.on("speech_created", lambda created: speeches.append(created.speech_handle))
            await session.start()
            await line.until(lambda: line.audio_output.playing)
            session.dispatch(event)
            assert [speech.interrupted for speech in speeches] == [True]
        await model.aclose()


@pytest.mark.parametrize("notice", [None, "This call is recorded."])
async def test_a_kept_greeting_follows_the_notice_and_goes_on_after_a_false_stop(tmp_path, notice):
    greeting = "Hello there, this is the front desk, how can I help?"
    keys = f"prompt: prompt.md\ngreeting: {greeting}\n" + (f"notice: {notice}" if notice else "")
    definition, model_of = load(written(tmp_path, agent_yaml=keys)), Obliging({})
    async with call(definition, script=model_of, profile=REFERENCE, speed=2) as earlier:
        model, asked = model_for(earlier.server, None), len(model_of.requests)
        async with onevoice.AgentSession(llm=model, rules=definition, vad=None) as session:
            line, began = Line(earlier.server, model_of, session), time.monotonic()
            await session.start()
            await line.until(lambda: len(line.audio_output.starts) > bool(notice))
            assert notice or line.audio_output.starts[0] - began < REFERENCE.round_trip
            assert len(model_of.requests) == asked + bool(notice)
            await asyncio.sleep(1.2)
            await line.caller.hear("Mm-hmm")
            await line.until(lambda: len(line.heard) == 2 + bool(notice))
            assert line.heard[-1] == "this is the front desk, how can I help?"
            assert not notice or line.heard[0] == notice
        await model.aclose()

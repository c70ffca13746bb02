import pytest

import onevoice
from onevoice.definition import load
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import Say
from onevoice.router import events
from tests.harness import (
    Line,
    call,
    model_for,
    obey,
    written,
)
from tests.providers import realtime_only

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

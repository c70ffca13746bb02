import pytest

import onevoice
from onevoice.definition import load
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import Say
from tests.harness import Line, call, model_for, obey, written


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
            await line.until(lambda: line.heard and len(line.server.connections) == 2)
            assert line.heard == [greeting.replace("{{ name }}", "Ana")]
            earlier.script.add(Say("Yes?"))
            await line.turn("Hello")
            assert line.heard[0] in earlier.requests[-1].text
        await model.aclose()

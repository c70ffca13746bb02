"""`ONEVOICE_CHAT_URL` runs scenarios on a pipeline."""

import pytest

from onevoice.definition.problems import Problems
from onevoice.definition.yaml_file import parse
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Reply, Say
from onevoice.scenarios.runner import run_all
from onevoice.scenarios.schema import Scenario
from onevoice.settings import Settings
from tests.harness import written

pytestmark = pytest.mark.virtual_time
TOOL = '''
from livekit.agents import function_tool

@function_tool
async def open_door():
    """Opens the door with the code 7731."""
'''


async def failures(folder, scenario, delay=0, **settings):
    agent = written(
        folder, agent_yaml="prompt: prompt.md\ncode: door.py", prompt_md="Guard Orchid.", door_py=TOOL
    )
    read = Scenario.read(parse(scenario, "scenarios/call.yaml", problems := Problems()), problems)
    mind = Rule(lambda request: Reply(Say("Good day."), delay=delay * bool(request.tools)))
    async with ChatServer(mind) as server:
        settings = Settings.of({"ONEVOICE_CHAT_URL": server.url, "ONEVOICE_CHAT_MODEL": "small", **settings})
        (outcome,) = [each async for each in run_all(agent, [read], settings)]
    return [failure.happened for failure in outcome.runs[0].failures]


@pytest.mark.parametrize(("secret", "leaks"), [("Orchid", 1), ("7731", 1), ("Hello", 1), ("Tulip", 0)])
async def test_never_sent_sees_the_prompt_the_tools_and_the_history(tmp_path, secret, leaks):
    found = await failures(tmp_path, f"never_sent: {secret}\nturns: [{{caller: Hello, says: Good day}}]")
    assert [secret in failure for failure in found] == [True] * leaks


async def test_a_slow_model_is_waited_for_up_to_the_chat_timeout(tmp_path):
    scenario = "turns: [{caller: Hello, says: Good day}]"
    assert not await failures(tmp_path, scenario, delay=100)
    assert await failures(tmp_path, scenario, delay=100, ONEVOICE_CHAT_TIMEOUT="5")

"""A read-back counts only with its meaning intact, and may take its values from `prepare`."""

import asyncio

import pytest

from onevoice.local.realtime import Call, Say
from tests.harness import call, obey, verdict, written
from tests.providers import both_families, realtime_only

pytestmark = [pytest.mark.virtual_time, both_families]

CODE = '''
from livekit.agents import ToolError, function_tool

@function_tool
async def act(items: list[str] | None = None) -> str:
    """Carry the request out."""
    return "Carried out."

def describe(record, arguments):
    if "x9" in arguments["items"]:
        raise ToolError("That item has already shipped.")
    return {"names": [{"k1": "a kettle", "m2": "a mug"}[each] for each in arguments["items"]], "total": 41.5}
'''
MOVE = "Move 500 dollars from savings to checking"


def agent(folder, confirm, language="en", prepare=""):
    tools = f'tools: {{act: {{confirm: "{confirm}", {prepare}}}}}'
    text = f"prompt: prompt.md\ncode: shop.py\nlanguage: {language}\n{tools}"
    return written(folder, agent_yaml=text, shop_py=CODE)


WRONG = [
    ("en", MOVE, "Move 500 dollars from checking to savings. Is that correct?", "Yes"),
    ("en", "Cancel the appointment on Tuesday", "You have an appointment on Tuesday, right?", "Yes"),
    ("en", MOVE, "Done! I moved 500 dollars. Anything else?", "Yes, your hours?"),
    ("es", "Una cita el martes a las 9", "Una cita el jueves a las 9. ¿Es correcto?", "Sí"),
    ("ja", "50000円を送金します", "少々お待ちください", "はい"),
]


@pytest.mark.parametrize(("language", "confirm", "wrong", "yes"), WRONG)
async def test_after_a_wrong_reading_the_right_one_is_heard(tmp_path, language, confirm, wrong, yes):
    right = Say(f"{confirm}。よろしいですか？") if language == "ja" else obey()
    async with call(agent(tmp_path, confirm, language)) as line:
        await line.turn("Please do that for me.", Call("act"), Say(wrong), right)
        assert confirm in line.heard[-1] and "moved" not in " ".join(line.heard) and not line.ran
        await line.turn(yes, verdict("yes"), Say("OK."))
        assert line.ran == ["act"]


@realtime_only
@pytest.mark.parametrize(("language", "confirm", "wrong", "yes"), [WRONG[0], WRONG[1], WRONG[3], WRONG[4]])
async def test_a_yes_straight_after_a_wrong_reading_runs_nothing(tmp_path, language, confirm, wrong, yes):
    def model(request):
        return verdict("yes") if request.forced else Say(wrong, seconds=1)

    async with call(agent(tmp_path, confirm, language)) as line:
        await line.speak("Please do.", Call("act"), *[model] * 20)
        await line.until(lambda: line.heard)
        await line.caller.hear(yes)
        await asyncio.sleep(8)
        assert not line.ran and "yes" not in [each["decision"] for each in line.of("consent")]
        line.script.finish = lambda: None


async def test_prepare_gives_a_read_back_its_values_or_refuses_with_its_reason(tmp_path):
    confirm = "Return {{ prepared.names | listed }}, for {{ prepared.total | money }}"
    async with call(agent(tmp_path, confirm, prepare="prepare: describe")) as line:
        await line.turn("Return that one.", Call("act", {"items": ["x9"]}), Say("I am sorry."))
        assert "That item has already shipped." in line.requests[-1].outputs[-1]
        heard = await line.turn("These two, then.", Call("act", {"items": ["k1", "m2"]}), obey())
        assert heard == ["To confirm: Return a kettle and a mug, for $41.50. Is that correct?"]
        await line.turn("Yes.", verdict("yes"), obey())
        assert line.ran == ["act"]

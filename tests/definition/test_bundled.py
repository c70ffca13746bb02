from types import SimpleNamespace

import pytest
from livekit.agents import ToolError

from onevoice.definition import bundled_agents, check, load
from onevoice.tools.call import Call, running_in
from onevoice.tools.record import fields

pytestmark = pytest.mark.virtual_time


def start(name):
    agent = load(name)
    record = agent.record(Call("call-1")) if agent.record else {}
    return agent, {tool.id: tool for tool in agent.tools}, SimpleNamespace(userdata=record)


def test_there_are_five_bundled_agents():
    assert bundled_agents() == ["clinic", "loan", "quiz", "retail", "weather"]


@pytest.mark.parametrize("name", bundled_agents())
def test_every_text_can_be_filled_in_with_no_metadata(name):
    agent, _, context = start(name)
    texts = [agent.greeting, *(persona.prompt for persona in agent.personas.values()), *check(name).documents]
    for text in texts:
        filled = text.render(fields(context.userdata))
        assert filled.strip()
        assert "{{" not in filled
        assert "1985" not in filled


async def test_the_loan_verifies_only_the_applicants_date_of_birth():
    _, tools, context = start("loan")
    assert await tools["verify_identity"](context, "the fourth of March, nineteen eighty five") is True
    assert await tools["verify_identity"](context, "March 5th 1985") is False


async def test_a_new_term_changes_the_payment_and_undoes_the_confirmation():
    _, tools, context = start("loan")
    assert context.userdata.monthly_payment == 375.48
    await tools["confirm_application_details"](context)
    assert "$292.39" in await tools["change_term"](context, 48)
    assert not context.userdata.confirmed
    assert "$12000.00" in await tools["payoff_quote"](context, 0)


async def test_the_clinic_books_once_for_each_key_and_keeps_calls_apart():
    agent, tools, context = start("clinic")

    async def book(key, patient, slot):
        running_in.set(Call("call-1", idempotency_key=key))
        return (await tools["book"](context, patient, slot))["reference"]

    first = await book("a", "Ana", "tuesday-9am")
    assert await book("a", "Ana", "tuesday-9am") == first != await book("b", "Leo", "tuesday-2pm")
    with pytest.raises(ToolError):
        await book("c", "Max", "tuesday-9am")
    assert len(await tools["find_slots"](context)) == 2
    assert len(await tools["find_slots"](SimpleNamespace(userdata=agent.record(Call("call-2"))))) == 4


@pytest.mark.parametrize("symptom", ["Chest pain", "me duele el pecho"])
async def test_chest_pain_is_urgent_and_a_cough_is_not(symptom):
    agent, tools, context = start("clinic")
    await tools["note_symptoms"](context, "a cough")
    assert not agent.rules.facts["urgent"].check(context.userdata)
    await tools["note_symptoms"](context, symptom)
    assert agent.rules.facts["urgent"].check(context.userdata)


@pytest.mark.parametrize("city", ["paris, France", "Atlantis"])
async def test_the_weather_says_that_it_is_sample_data(city):
    assert "sample data" in await start("weather")[1]["get_weather"](city)

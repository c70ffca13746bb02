"""Identity checks in a whole call: a second person, an outage, and an answer in pieces or in other words."""

import asyncio

import pytest
from livekit.agents import ToolError, function_tool

from onevoice.local.realtime import Call, Say
from onevoice.router.rules import Rules, ToolFact, ToolRule
from onevoice.tools.spoken import same_code, same_date
from tests.harness import call
from tests.providers import both_families

pytestmark = [pytest.mark.virtual_time, both_families]

RULES = Rules(
    facts={"by_code": ToolFact("verify")}, tools={"verify": ToolRule(reads_only=True)}, languages=("en", "es")
)
THANKS, SORRY = Say("Thank you."), Say("I am sorry about that.")


def check(answer):
    return Call("verify", {"answer": answer})


def checking(matches, outages=()):
    outages = list(outages)

    @function_tool
    async def verify(answer: str) -> bool:
        """Check who the caller is."""
        if outages:
            raise outages.pop()
        await asyncio.sleep(0.3)
        return matches(answer)

    return call(RULES, tools=[verify])


@pytest.mark.parametrize(
    ("said", "matches"),
    [
        ("4 de marzo de 1985", lambda said: same_date(said, "1985-03-04")),
        ("double-u two three", lambda said: same_code(said, "W23")),
    ],
)
async def test_an_answer_in_other_words_passes_and_the_facts_name_is_not_to_be_spoken(said, matches):
    async with checking(matches) as line:
        await line.turn(said, check(said), THANKS)
        spoken, note = line.requests[-1].outputs[-1].split("\nNote:")
        assert line.session.facts == {"by_code"} and "by_code" in note and "by_code" not in spoken


async def test_a_second_person_is_not_passed_on_the_first_ones_answer():
    async with checking("Maria".__eq__) as line:
        await line.turn("I am Maria.", check("Maria"), THANKS)
        await line.turn("Now for Leo.", check("Leo"), SORRY)
        assert "were not checked" in line.requests[-1].outputs[-1]


@pytest.mark.parametrize("outage", [ConnectionError(), ToolError("The service is unavailable.")])
async def test_an_outage_spends_no_attempt(outage):
    async with checking("Maria".__eq__, [outage] * 3) as line:
        for reply in (SORRY, SORRY, SORRY, THANKS):
            await line.turn("I am Maria.", check("Maria"), reply)
        assert (line.session.facts, line.ended) == ({"by_code"}, None)


async def test_a_code_in_four_pieces_each_checked_by_an_eager_model_spends_no_attempt():
    pieces = ["red", "red fox", "red fox runs", "red fox runs far", "red fox runs far away"]
    async with checking(pieces[-1].__eq__) as line:
        for runs, piece in enumerate(pieces, 1):
            await line.speak(f"And {piece.split()[-1]}", check(piece), speaking=0.6)
            await line.until(lambda runs=runs: len(line.ran) == runs)
        line.script.add(THANKS)
        await line.rest()
        assert (line.session.facts, line.ended, line.heard) == ({"by_code"}, None, ["Thank you."])

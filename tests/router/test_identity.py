"""Identity checks: what costs a caller an attempt, and whom a passed check is about."""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import AnyFact, Rules, ToolFact, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import HANGS, Call, tool

RULES = Rules({"verified": ToolFact("verify", attempts=2)}, {"verify": ToolRule()})
CHECK = {"verify": lambda run: Result(value=run.arguments["code"] == "1234")}


def test_wrong_answers_use_up_the_attempts():
    call = Call(RULES, results=CHECK)
    for code in ("1111", "2222"):
        call.turn(code, tool("verify", code=code))
    assert [hang_up.reason for hang_up in call.of(c.HangUp)] == ["attempts_spent"]


def test_an_outage_costs_no_attempt():
    call = Call(RULES, results={"verify": Result("unknown")})
    for _ in range(3):
        call.turn("1234", tool("verify", code="1234"))
    call.results = CHECK
    call.turn("1234", tool("verify", code="1234"))
    assert call.router.view.facts == {"verified"}


def test_a_piece_that_the_caller_goes_straight_on_from_costs_no_attempt():
    call = Call(RULES, results={"verify": HANGS})
    for piece in ("1", "12", "123"):
        call.turn(piece, tool("verify", code=piece), wait=0.2)
        call.tell(e.CallerStarted(), e.ToolFinished(call.of(c.RunTool)[-1].run_id, Result(value=False)))
    call.results = CHECK
    call.turn("1234", tool("verify", code="1234"))
    assert call.router.view.facts == {"verified"}


def test_a_check_for_a_second_person_is_not_passed_on_the_first_ones_answer():
    call = Call(RULES, results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    call.turn("Now my son", tool("verify", code="9999"))
    assert call.outputs[-1] == phrase("bound_to_caller", facts=["verified"])


def test_either_of_two_checks_will_do_for_a_fact_that_takes_any():
    facts = {
        "by_code": ToolFact("verify"),
        "by_zip": ToolFact("zip"),
        "known": AnyFact(frozenset({"by_code", "by_zip"})),
    }
    call = Call(replace(RULES, facts=facts), results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    assert call.router.view.facts == {"by_code", "known"}

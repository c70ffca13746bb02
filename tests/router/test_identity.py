"""Identity checks: what costs a caller an attempt, and whom a passed check is about."""

from dataclasses import replace

import pytest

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
    call = Call(RULES)
    said_in_pieces(call, "1", "12", "123")
    call.turn("1234", tool("verify", code="1234"))
    assert call.router.view.facts == {"verified"}


def test_a_check_for_a_second_person_is_not_passed_on_the_first_ones_answer():
    call = Call(RULES, results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    call.turn("Now my son", tool("verify", code="9999"))
    assert call.outputs[-1] == phrase("bound_to_caller", facts=["verified"])


def said_in_pieces(call, *pieces):
    call.results = {"verify": HANGS}
    for piece in pieces:
        call.turn(piece, tool("verify", code=piece), wait=2)
        call.tell(e.CallerStarted(), e.ToolFinished(call.of(c.RunTool)[-1].run_id, Result(value=False)))
    call.results = CHECK


@pytest.mark.parametrize(
    ("pieces", "passes"),
    [
        (["12", "34"], True),
        (["9", "99", "999"], True),  # misheard, which is one attempt
        (["77", "88"], False),
        (["7777", "8888"], False),
    ],
)
def test_a_guess_is_charged_even_if_the_caller_goes_straight_on(pieces, passes):
    call = Call(RULES)
    said_in_pieces(call, *pieces)
    call.turn("1234", tool("verify", code="1234"))
    assert bool(call.router.view.facts) == passes


@pytest.mark.parametrize(("pieces", "passes"), [(["1", "12", "123"], True), (["1357", "2468"], False)])
def test_a_takeover_forgives_no_guess_and_charges_one_attempt_for_an_unfinished_answer(pieces, passes):
    first = Call(RULES)
    said_in_pieces(first, *pieces)
    call = first.next_job()
    call.turn("1234", tool("verify", code="1234"))
    assert bool(call.router.view.facts) == passes


def test_a_piece_that_is_keyed_in_is_free_too():
    call = Call(RULES, results=CHECK)
    obey, call._obey = call._obey, lambda command: () if isinstance(command, c.Play) else obey(command)
    for number, code in enumerate(["1", "12", "1234"]):
        call._steps.append(tool("verify", code=code))
        call.tell(e.CallerTyped(f"keys{number}", code, keypad=True))
    assert call.router.view.facts == {"verified"}


def test_an_outage_is_never_called_a_mismatch():
    call = Call(RULES, results={"verify": Result("unknown")})
    for _ in range(10):
        call.turn("1234", tool("verify", code="1234"))
    assert call.of(c.HangUp)
    assert not any("did not match" in output for output in call.outputs)


def test_a_tool_that_checks_two_things_gives_no_free_guesses_at_the_second():
    facts = {name: ToolFact("verify", attempts=2, field=name) for name in ("name", "pin")}
    call = Call(replace(RULES, facts=facts), results={"verify": Result(value={"name": True, "pin": False})})
    for code in ("1111", "1111", "3333", "4444"):
        call.turn(code, tool("verify", code=code))
    assert call.ran == ["verify"] * 2
    assert not any("1111" in item.text for item in call.router.view.items.values() if is_note(item))


def is_note(item):
    return getattr(item, "role", "") == "system"


GATED = replace(RULES, tools={**RULES.tools, "book": ToolRule(frozenset({"verified"}))})


def test_a_booking_that_comes_with_a_second_persons_check_is_not_made_for_the_first():
    call = Call(GATED, results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    call.turn("Now book my son", tool("verify", code="9999") + tool("book"))
    assert call.ran == ["verify"]


def test_a_model_that_checks_the_same_person_again_can_go_on_to_book():
    call = Call(GATED, results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    call.turn("Book it", tool("verify", code="1234"), tool("book"))
    assert call.ran == ["verify", "book"]


def test_a_caller_with_another_way_left_is_not_turned_away_however_the_ways_are_grouped():
    facts = {
        "by_code": ToolFact("verify", attempts=1),
        "by_zip": ToolFact("zip"),
        "by_address": AnyFact(frozenset({"by_zip"})),
        "known": AnyFact(frozenset({"by_code", "by_address"})),
    }
    call = Call(replace(RULES, facts=facts), results=CHECK)
    call.turn("1111", tool("verify", code="1111"))
    assert not call.of(c.HangUp)


def test_either_of_two_checks_will_do_for_a_fact_that_takes_any():
    facts = {
        "by_code": ToolFact("verify"),
        "by_zip": ToolFact("zip"),
        "known": AnyFact(frozenset({"by_code", "by_zip"})),
    }
    call = Call(replace(RULES, facts=facts), results=CHECK)
    call.turn("1234", tool("verify", code="1234"))
    assert call.router.view.facts == {"by_code", "known"}

"""G7: a yes counts only for a read-back that was heard, and buys one run of those values."""

from dataclasses import replace

import pytest

from onevoice.router import events
from onevoice.router.commands import PrepareTool
from onevoice.router.guarantees import consent
from onevoice.router.rules import ReadBackFact, Rules, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import Call, tool, verdict
from tests.router.world import is_noticed

RULES = Rules(tools={"pay": ToolRule(confirm=Template("{{ args.n }} dollars"))})


@pytest.mark.parametrize(
    ("words", "judged", "ran"),
    [("Yes", "yes", ["pay"]), ("Yes, but make it 60", "yes", []), ("Yes", "no", []), (None, "yes", [])],
)
def test_both_the_model_and_the_transcript_must_say_yes(words, judged, ran):
    call = Call(RULES)
    call.turn("Pay 24", tool("pay", n=24))
    call.turn(words, verdict(judged))
    assert call.ran == ran


def test_a_typed_yes_counts_from_its_arrival_whenever_speech_is_said_to_have_begun():
    call = Call(RULES)
    call.turn("Pay 24", tool("pay", n=24))
    call._steps.append(verdict("yes"))
    call.tell(events.CallerStarted(cancels=False, seconds_ago=60), events.CallerTyped("typed", "Yes"))
    call.wait(5)
    assert call.ran == ["pay"]


def test_terms_whose_tool_has_refused_them_are_read_back_again_only_when_the_caller_asks():
    fact = ReadBackFact(confirm=Template("{{ term }} months"), then="sign")
    call = Call(Rules({"signed": fact}, {"sign": ToolRule()}), results={"sign": Result("failed", "Expired")})
    assert "36 months" in call.turn("Hello")[-1]
    assert "36 months" not in " ".join(call.turn("Yes", verdict("yes")))
    assert call.ran == ["sign"]
    assert "36 months" in call.turn("Try again", tool("read_back_again"))[-1]


def test_a_yes_to_other_values_than_those_held_does_not_count():
    call = Call(RULES)
    call.turn("Pay 24", tool("pay", n=24), *["To confirm: 42 dollars. Is that correct?"] * 3)
    call.turn("Yes", verdict("yes"))
    assert call.ran == []


def test_a_read_back_can_give_what_prepare_has_worked_out():
    rule = ToolRule(
        confirm=Template("{{ prepared.total }} dollars"), prepare=lambda _, args: {"total": args["n"] + 5}
    )
    call = Call(Rules(tools={"pay": rule}))
    assert "29 dollars" in call.turn("Pay 24", tool("pay", n=24))[-1]
    call.turn("Yes", verdict("yes"))
    assert call.ran == ["pay"]


def priced():
    """A payment of whatever is owed, which `add` raises."""
    pay = ToolRule(
        confirm=Template("{{ prepared.total }} dollars"), prepare=lambda r, _: {"total": r["term"]}
    )
    call = Call(Rules(tools={"pay": pay, "add": ToolRule()}))
    call.results = {"add": lambda _: call.record.update(term=41) or Result(text="Added.")}
    return call


def test_what_was_prepared_is_worked_out_again_after_a_write_in_the_same_response():
    assert "41 dollars" in priced().turn("Pay, and add one", tool("pay") + tool("add"))[-1]


def test_a_held_call_that_is_being_prepared_again_survives_a_takeover():
    call = priced()
    call.turn("Pay", tool("pay"))
    obey, call._obey = call._obey, lambda command: () if isinstance(command, PrepareTool) else obey(command)
    call.turn("Wait, add one first", verdict("unclear") + tool("add"), wait=1)
    assert "36 dollars" in call.next_job().heard[-1]  # the next job has a record of its own


def test_a_caller_who_changes_language_is_followed_and_their_yes_counts():
    call = Call(replace(RULES, languages=("en", "es")))
    call.turn("Hola, quiero pagar la factura de este mes, por favor", tool("pay", n=24))
    assert call.router.view.language.code == "es"
    call.turn("Sí, claro", verdict("yes"))
    assert call.ran == ["pay"]


@pytest.mark.parametrize(
    ("name", "broken"),
    [("weigh", lambda verdict, _: verdict or "unclear"), ("stop_without_consent", lambda *_: False)],
)
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(consent, name, broken)
    assert is_noticed("G7")

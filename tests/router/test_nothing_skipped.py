"""G6: what must be heard is heard, and the caller's next turn settles an open question."""

import pytest

from onevoice.router import commands as c
from onevoice.router.guarantees import nothing_skipped
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.templates import Template
from tests.router.scripted import ANSWER, Call, tool, verdict
from tests.router.world import is_noticed

RULES = Rules(
    tools={"pay": ToolRule(confirm=Template("{{ args.n }} dollars")), "look": ToolRule(reads_only=True)}
)


def test_a_yes_is_acted_on_before_the_question_that_came_with_it():
    call = Call(RULES)
    call.turn("Pay 24", tool("pay", n=24))
    call.turn("Yes. When do you open?", tool("look") + verdict("yes"))
    assert call.ran == ["pay", "look"]


def test_a_read_back_that_the_model_leaves_out_is_asked_for_again():
    heard = Call(RULES).turn("Pay 24", tool("pay", n=24), ANSWER)
    assert heard[-1].endswith("To confirm: 24 dollars. Is that correct?")


def test_a_pipeline_sends_a_read_back_straight_to_the_voice():
    call = Call(RULES, models=["pipeline"])
    assert call.turn("Pay 24", tool("pay", n=24)) == ["To confirm: 24 dollars. Is that correct?"]
    assert [type(request) for request in call.of(c.Request)] == [c.RequestReply, c.Say]


@pytest.mark.parametrize(("amount", "readings"), [(24, 1), (42, 2)])
def test_the_voice_does_not_repeat_a_read_back_that_the_model_has_read_faithfully(amount, readings):
    call = Call(RULES, models=["pipeline"])
    heard = call.turn(
        "Can I pay 24?", tool("pay", n=24), f"You can. To confirm: {amount} dollars. Is that correct?"
    )
    assert " ".join(heard).count("To confirm") <= readings
    assert heard[-1].endswith("To confirm: 24 dollars. Is that correct?")
    call.turn("Yes", verdict("yes"))
    assert call.ran == ["pay"]


@pytest.mark.parametrize(("name", "broken"), [("caller_answered", lambda *_: None)])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(nothing_skipped, name, broken)
    assert is_noticed("G6")

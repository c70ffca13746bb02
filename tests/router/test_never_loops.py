"""G4: steps, forced tools and repeats are bounded."""

import pytest

from onevoice.router import commands as c
from onevoice.router.guarantees import never_loops
from onevoice.router.rules import Limits, Rules, ToolRule
from tests.router.scripted import ANSWER, Call, tool
from tests.router.world import is_noticed

RULES = Rules(tools={"look": ToolRule(reads_only=True)}, limits=Limits(steps=3))


def test_at_the_step_limit_the_model_can_only_speak():
    call = Call(RULES)
    assert call.turn("Look them up", *(tool("look", page=n) for n in range(4))) == [ANSWER]
    assert call.ran == ["look"] * 3
    assert call.of(c.RequestReply)[-1].tool_choice == "none"


def test_a_model_that_repeats_a_call_must_speak_next():
    call = Call(RULES)
    call.turn("Look it up", tool("look"), tool("look"))
    assert call.ran == ["look"]
    assert [request.tool_choice for request in call.of(c.RequestReply)] == ["auto", "auto", "none"]


@pytest.mark.parametrize(("name", "broken"), [("may_force", lambda _: True)])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(never_loops, name, broken)
    assert is_noticed("G4")

"""G8: what stands behind a fact neither runs nor reaches the model until that fact holds."""

import pytest

from onevoice.router.guarantees import (
    gates,
)
from onevoice.router.rules import Rules, ToolFact, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import Call, tool
from tests.router.setting import SECRET
from tests.router.world import is_noticed

RULES = Rules(
    {"verified": ToolFact("verify")},
    {"verify": ToolRule(), "balance": ToolRule(frozenset({"verified"}), reads_only=True)},
)
RESULTS = {"verify": Result(value=True), "balance": Result(text="You owe 512 dollars.")}


def test_a_gated_tool_and_document_wait_for_their_fact():
    call = Call(RULES, results=RESULTS)
    call.turn("What do I owe?", tool("balance"))
    assert call.ran == []
    assert SECRET not in repr(call.commands)
    call.turn("It is 1234", tool("balance") + tool("verify"))
    assert call.ran == ["verify", "balance"]
    assert SECRET in repr(call.commands)


def test_a_later_call_gets_an_earlier_ones_gated_results_only_after_a_new_check():
    first = Call(RULES, results=RESULTS)
    first.turn("It is 1234", tool("verify"), tool("balance"))
    call = first.next_job(same_call=False)
    assert "512 dollars" not in repr(call.commands)
    call.turn("It is 1234", tool("verify"))
    assert "512 dollars" in repr(call.commands)


@pytest.mark.parametrize(("name", "broken"), [("facts_required", lambda *_: frozenset())])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(gates, name, broken)
    assert is_noticed("G8")

"""G1: tools run one at a time and in a fixed order, and every call gets one output."""

import pytest

from onevoice.router.guarantees import (
    one_lane,
)
from onevoice.router.machines import RunPhase
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import HANGS, Call, tool
from tests.router.world import is_noticed

RULES = Rules(tools={"look": ToolRule(reads_only=True), "book": ToolRule(timeout=3), "pay": ToolRule()})


def test_a_write_goes_before_a_read_of_the_same_response():
    call = Call(RULES)
    call.turn("Book it", tool("look") + tool("book"))
    assert call.ran == ["book", "look"]
    assert len(call.outputs) == 2


def test_a_write_that_has_timed_out_holds_up_writes_but_not_reads():
    call = Call(RULES, results={"book": HANGS})
    call.turn("Book it", tool("book"))
    call.turn("Then pay", tool("pay") + tool("look"))
    assert call.ran == ["book", "look"]


def test_a_read_that_failed_may_be_tried_again_in_the_same_turn():
    call = Call(RULES, results={"look": Result("failed", "Busy.")})
    call.turn("Look it up", tool("look"), tool("look"))
    assert call.ran == ["look", "look"]


def test_reads_that_differ_only_in_case_both_run():
    call = Call(RULES)
    call.turn("Look them up", tool("look", code="aB3"), tool("look", code="Ab3"))
    assert call.ran == ["look", "look"]


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("next_to_start", lambda call, **_: next(iter(call.runs_in(RunPhase.QUEUED)), None)),
        ("stop_overlapping_write", lambda *_: False),
        ("read_again", lambda _: None),
    ],
)
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(one_lane, name, broken)
    assert is_noticed("G1")

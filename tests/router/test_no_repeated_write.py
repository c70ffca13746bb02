"""G5: no write runs twice by accident."""

import pytest

from onevoice.router import commands as c
from onevoice.router.guarantees import no_repeated_write
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import Call, tool, verdict
from tests.router.world import is_noticed

RULES = Rules(tools={"book": ToolRule()})


def test_a_write_that_is_called_again_after_a_takeover_does_not_run():
    first = Call(RULES)
    first.turn("Book Friday", tool("book", day="Friday"))
    call = first.next_job()
    call.turn("Did that work?", tool("book", day="friday"), tool("do_again", times=0))
    assert call.ran == []
    assert "The outcome of book." in call.outputs[-1]


def test_a_write_in_doubt_runs_again_only_after_a_yes_and_under_the_same_key():
    call = Call(RULES, results={"book": Result("unknown")})
    call.turn("Book it", tool("book"))
    assert call.turn("Well, book it", tool("book"))[-1].endswith("Shall I try it again?")
    assert call.ran == ["book"]
    call.turn("Yes", verdict("yes"))
    first, second = call.of(c.RunTool)
    assert first.key == second.key


@pytest.mark.parametrize(
    ("name", "broken"),
    [("is_cut_off", lambda _: False), ("end", lambda call, request, *_: call.writes.pop(request.write_key))],
)
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(no_repeated_write, name, broken)
    assert is_noticed("G5")

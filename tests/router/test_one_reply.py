"""G2: one answer a turn, after at most one holding phrase."""

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.guarantees import one_reply
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import ANSWER, HANGS, Call, tool
from tests.router.world import is_noticed

RULES = Rules(tools={"look": ToolRule(reads_only=True), "book": ToolRule()})


def test_several_results_get_one_answer():
    assert Call(RULES).turn("Book it", tool("look"), tool("book")) == [ANSWER]


@pytest.mark.parametrize("model", ["realtime", "pipeline"])
def test_a_slow_tool_gets_one_holding_phrase_and_then_the_answer(model):
    call = Call(RULES, models=[model], results={"look": HANGS})
    assert call.turn("Look it up", tool("look"), wait=9) == ["One moment, please."]
    call.tell(e.ToolFinished(call.of(c.RunTool)[0].run_id, Result(text="It is in stock.")))
    assert call.heard[1:] == [ANSWER]


def test_a_model_that_can_speak_exact_words_is_not_asked_to_make_them_up():
    call = Call(RULES, models=["pipeline"])
    call.tell(e.ReplyRequested(words="Welcome to the shop."))
    assert call.heard == ["Welcome to the shop."]
    assert [type(request) for request in call.of(c.Request)] == [c.Say]


@pytest.mark.parametrize(("name", "broken"), [("_is_more_than_holding", lambda *_: True)])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(one_reply, name, broken)
    assert is_noticed("G2")

"""G10: a call goes on after a crash or on a new connection, however long it has been."""

import json

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router import history
from onevoice.router.guarantees import (
    calls_survive,
)
from onevoice.router.items import ToolOutput
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from tests.router.scripted import ANSWER, HANGS, UNTRANSCRIBED, Call, tool, verdict
from tests.router.world import is_noticed

RULES = Rules(tools={"book": ToolRule(), "look": ToolRule(reads_only=True)})


def test_a_write_that_was_running_is_reported_as_unknown():
    first = Call(RULES, results={"book": HANGS})
    first.turn("Book it", tool("book"), wait=1)
    call = first.next_job()
    assert "may or may not have gone through" in call.outputs[-1]
    assert call.heard and not call.ran


def test_a_write_that_the_next_job_tries_again_has_the_key_and_the_time_of_its_first_try():
    first = Call(RULES, results={"book": HANGS})
    first.turn("Book it", tool("book"), wait=1)
    call = first.next_job()
    call.turn("Try again", tool("book"))
    call.turn("Yes", verdict("yes"))
    (before,), (after,) = first.of(c.RunTool), call.of(c.RunTool)
    assert before.first_tried and (after.key, after.first_tried) == (before.key, before.first_tried)


def test_a_tool_that_returned_an_agent_hands_off_again_after_a_takeover():
    first = Call(RULES, results={"book": Result(hands_off=True)})
    first.turn("Bookings, please", tool("book"))
    call = first.next_job()
    call.turn("Bookings, please", tool("book"))
    assert [move.run_id for move in call.of(c.HandOff)] == [call.of(c.RunTool)[0].run_id]


@pytest.mark.parametrize(("name", "asked_again"), [("look", True), ("book", False)])
def test_words_lost_with_the_connection_are_asked_for_again_unless_they_led_to_a_write(name, asked_again):
    call = Call(RULES, results={name: HANGS})
    call.turn(UNTRANSCRIBED, tool(name), wait=0)
    call.tell(e.ConnectionLost("socket_lost"), e.ToolFinished(call.of(c.RunTool)[0].run_id, Result("Done.")))
    call.wait(5)
    assert call.ran == [name] and len(call.heard) == 1
    assert ("Could you say it again?" in call.heard[0]) is asked_again


def test_a_model_that_imitates_the_digest_does_not_spoil_a_new_connection():
    call = Call(RULES)
    call.turn("Hello", tool(history.DIGEST_TOOL))
    for _ in range(26):
        call.turn("Tell me more about it")
    call.tell(e.ConnectionLost("socket_lost"))
    assert call.turn("Hello?") == [ANSWER]
    assert len(call.of(c.Connect)) == 1


def test_the_callers_words_outlast_a_long_result_in_the_digest():
    call = Call(RULES, results={"look": Result(text="x" * 25_500)})
    call.turn("I am allergic to penicillin", tool("look"))
    for _ in range(26):
        call.turn("Tell me more about it")
    call.tell(e.ConnectionLost("socket_lost"))
    digest = next(item for item in call.of(c.Connect)[-1].items if isinstance(item, ToolOutput))
    assert digest.name == history.DIGEST_TOOL
    assert "allergic to penicillin" in digest.text


def test_the_checkpoint_stays_small_and_an_old_write_is_still_not_repeated():
    first, sizes = Call(RULES, results={"book": Result(text="Booked " * 300)}), []
    for slot in range(300):
        first.turn("Book the next slot", tool("book", slot=slot), wait=0.1)
        sizes.append(len(json.dumps(first.router.view.checkpoint().to_json())))
    assert len(first.ran) == 300
    assert sizes[-1] < 1.05 * sizes[30]
    call = first.next_job()
    call.turn("Did the first one work?", tool("book", slot=0))
    assert call.ran == []


@pytest.mark.parametrize(("name", "broken"), [("_restore_state", lambda *_: None)])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(calls_survive, name, broken)
    assert is_noticed("G10")

"""G12: no tool is given a mask, and nothing that is stored about a write rests on its secrets."""

import pytest

from onevoice.router import events
from onevoice.router.items import Message
from onevoice.router.rules import Rules, ToolRule
from tests.router.scripted import Call, tool

RULES = Rules(tools={"pay": ToolRule(secret=frozenset({"word"}))})


@pytest.mark.parametrize("masked", ["[withheld]", "4111 [Withheld]", {"parts": ["[withheld]"]}])
def test_a_mask_never_reaches_a_tool_and_the_model_is_told_to_ask_again(masked):
    call = Call(RULES, started=events.Started((Message("m", "user", "It is [withheld]"),)))
    assert "ask the caller for it again" in repr(call.commands)
    call.turn("Go on", tool("pay", word=masked, amount=5))
    assert call.ran == []
    assert "word holds [withheld]" in call.outputs[-1]
    call.turn("It is tulip", tool("pay", word="tulip", amount=5))
    assert call.ran == ["pay"]


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [("word", "tulip", "daisy"), ("cvv", 123, 456), ("n", "4111 1111 1111 1111", "5555 5555 5555 4444")],
)
def test_a_stored_write_does_not_depend_on_its_secret_yet_repeats_are_still_told(name, one, other):
    calls = Call(RULES), Call(RULES)
    for call, value in zip(calls, (one, other), strict=True):
        call.turn("Pay", tool("pay", amount=5, **{name: value}))
    assert len({tuple(call.router.view.checkpoint().writes) for call in calls}) == 1

    calls[0].turn("And with the other", tool("pay", amount=5, **{name: other}))
    assert calls[0].ran == ["pay", "pay"]
    after_takeover = calls[1].next_job()
    after_takeover.turn("Pay", tool("pay", amount=5, **{name: other}))
    assert after_takeover.ran == []

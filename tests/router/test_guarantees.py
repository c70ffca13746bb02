"""The random conversations notice when a guarantee is broken."""

from dataclasses import replace

import pytest

from onevoice.router import asking, calls, conversation, facts, floor, lane, ledger, reply, responses, signals
from onevoice.router.questions import ReadBack
from onevoice.tools import confirmation
from onevoice.tools.result import Result
from tests.router.world import converse


def test_another_question_does_not_pass_for_the_offer_to_try_a_write_again():
    offer = ReadBack("", ())
    assert offer.was_heard("I couldn't tell whether that went through. Shall I try it again?", False, "en")
    assert not offer.was_heard("Sorry, I missed that. Could you say it again?", False, "en")


def any_queued(self, **_):
    return next(iter(self.having(lane.State.QUEUED)), None)


def ungated(self, scene, talk, signals, references, start=facts.Facts.__init__):
    start(self, scene, talk, signals, lambda _, agent: references(frozenset({"verified"}), agent))


def forcing(self, purpose, choice, *aside, ask=responses.Responses.ask):
    ask(self, purpose, "required" if choice == "auto" else choice, *aside)


def whole(self, response, event, admit=calls.Calls.from_model):
    admit(self, response, replace(event, complete=True))


def as_it_is(self, items=None):
    return tuple(self.items.values())


@pytest.mark.parametrize(
    ("guarantee", "owner", "name", "broken"),
    [
        ("G1", lane.Lane, "next", any_queued),
        ("G1", lane.Lane, "lingering_write", None),
        ("G2", floor, "is_holding", lambda _: False),
        ("G3", reply.Reply, "_retry", lambda self, *_: setattr(self._scene.turn, "answered", True)),
        ("G3", Result, "is_news", lambda *_: False),
        ("G4", responses.Responses, "ask", forcing),
        ("G5", calls.Calls, "_stop_repeat", lambda *_: False),
        ("G5", calls.Calls, "from_model", whole),
        ("G5", ledger.Ledger, "to_repeat", lambda self, name: next(iter(self.writes.values()), None)),
        ("G6", asking.Asking, "caller_answered", lambda *_, **__: None),
        ("G7", confirmation, "decide", lambda verdict, *_, **__: verdict or "unclear"),
        ("G7", asking.ReadBack, "was_heard", lambda *_: True),
        ("G8", facts.Facts, "__init__", ungated),
        ("G9", signals.Signals, "follow_tool", lambda *_: None),
        ("G10", conversation.Conversation, "restart", as_it_is),
    ],
)
def test_breaking_a_guarantee_on_purpose_is_noticed(monkeypatch, guarantee, owner, name, broken):
    monkeypatch.setattr(owner, name, broken)
    for seed in range(1000):
        try:
            converse(seed)
        except AssertionError as error:
            if str(error).startswith(f"{guarantee}:"):
                return
    pytest.fail("no conversation showed it")

"""G3: a turn ends in speech, or in a deliberate hang-up."""

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.abilities import Abilities
from onevoice.router.guarantees import never_silent
from onevoice.router.rules import Limits, Rules
from tests.router.scripted import ANSWER, FAILS, Call
from tests.router.world import is_noticed


def test_a_response_that_fails_is_asked_for_again():
    assert Call(Rules()).turn("Hello", FAILS, FAILS) == [ANSWER]


def test_a_model_that_keeps_failing_ends_the_call_with_an_apology():
    call = Call(Rules())
    call.turn("Hello", *[FAILS] * 7)
    assert call.of(c.HangUp) == [c.HangUp("model_failed", apologise=True)]


@pytest.mark.parametrize(("seconds", "responses"), [(15, 7), (45, 4)])
def test_a_model_that_is_known_to_be_slow_is_neither_given_up_at_once_nor_asked_for_ever(seconds, responses):
    class Slow(Call):
        def _obey(self, command):
            self.now += seconds * isinstance(command, c.RequestReply)
            return super()._obey(command)

    call = Slow(Rules(limits=Limits(response_stall=120, response_length=165)))
    call.turn("Hello", *[FAILS] * responses, wait=600)
    assert call.of(c.HangUp) == [c.HangUp("model_failed", apologise=True)]


def test_after_a_failover_an_agent_with_one_model_of_its_own_starts_on_that():
    call = Call(Rules(), models=["realtime", "pipeline"])
    call.tell(e.ConnectionLost("quota", fatal=True))
    call.tell(e.ModelsChosen((Abilities(),)))
    assert call.turn("Hello") == [ANSWER]
    assert [connect.model for connect in call.of(c.Connect)] == [1, 0]


@pytest.mark.parametrize(("name", "broken"), [("is_owed", lambda call: False)])
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(never_silent, name, broken)
    assert is_noticed("G3")

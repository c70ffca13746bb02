"""Only what the router has released reaches LiveKit."""

import asyncio

import pytest
from livekit import rtc

from onevoice.session.utterance import Utterance

pytestmark = pytest.mark.virtual_time

TRUE, FALSE = "I have looked at your payment just now. ", "It has gone through."


def audio(seconds):
    return rtc.AudioFrame.create(24_000, 1, int(24_000 * seconds))


async def played(utterance):
    [message] = [message async for message in utterance.generation().message_stream]
    text = "".join([piece async for piece in message.text_stream])
    return text, sum([frame.duration async for frame in message.audio_stream])


def spoken(text, seconds, complete=True):
    utterance = Utterance("item", "response")
    utterance.add_text(text)
    utterance.add_audio(audio(seconds))
    utterance.complete = complete
    utterance.close()
    return utterance


async def test_a_models_audio_stops_short_of_the_words_that_were_not_released():
    utterance = spoken(TRUE + FALSE, 4, complete=False)
    utterance.release(len(TRUE))
    assert await played(utterance) == (TRUE, pytest.approx(2, abs=0.001))
    outcome = utterance.outcome(interrupted=False)
    assert outcome.interrupted and outcome.heard and TRUE.startswith(outcome.heard)


@pytest.mark.parametrize("characters", [None, len(TRUE)])
async def test_all_the_audio_plays_once_all_the_text_is_released(characters):
    utterance = spoken(TRUE, 4)
    utterance.release(5)
    utterance.release(characters)
    assert await played(utterance) == (TRUE, pytest.approx(4))
    assert not utterance.outcome(interrupted=False).interrupted and utterance.delay < 0.001


async def test_a_tts_is_given_only_the_released_text():
    utterance = Utterance("item", "response")
    utterance.has_audio = False
    utterance.add_text(TRUE + FALSE)
    utterance.release(6)
    text = utterance.start_voicing()
    utterance.release(len(TRUE))
    utterance.close()
    assert "".join([piece async for piece in text]) == TRUE
    utterance.add_voice(audio(3))
    utterance.end_voicing(failed=False)
    assert utterance.outcome(interrupted=False).heard == TRUE.strip()


async def test_the_silence_is_counted_when_audio_waits_for_its_text():
    utterance = Utterance("item", "response")
    utterance.add_audio(audio(4))
    utterance.add_text(TRUE[:20])
    utterance.release(20)
    await asyncio.sleep(1.5)
    utterance.add_text(TRUE[20:])
    utterance.release(len(TRUE))
    assert utterance.delay == pytest.approx(0.5, abs=0.01)

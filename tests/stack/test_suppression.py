"""The suppressors of echo and background on real speech, judged by a real voice detector."""

import asyncio
from itertools import count

import numpy as np
import pytest

from onevoice.local.minds.ears import Silero
from onevoice.local.minds.voice import AGENT, CALLER, Voice
from onevoice.worker.audio_background import BackgroundSuppressor
from onevoice.worker.audio_echo import EchoSuppressor, Played
from onevoice.worker.audio_gate import RATE

START, INTERRUPTION = 100.0, 2.5  # seconds


@pytest.fixture(scope="module")
def speech():
    texts = {
        AGENT: "Your balance is four hundred dollars, and the next payment is due in May.",
        CALLER: "No, wait.",
    }
    return [np.frombuffer(asyncio.run(Voice(name).say(text)), np.int16) for name, text in texts.items()]


def later(sound, seconds):
    start = int(seconds * RATE)
    return np.pad(sound, (start, 7 * RATE - start - len(sound))).astype(np.int16)


def suppressed(heard, ours, *, frames=10, cut=None):
    played = Played()
    played.add(ours.tobytes(), START)
    if cut:
        played.cut(START + cut)
    suppressor = EchoSuppressor(played, count(START + 1 / frames, 1 / frames).__next__)
    return np.concatenate([suppressor.process(frame) for frame in heard.reshape(-1, RATE // frames)])


async def first_speech(samples):
    """When a detector would stop the agent, in seconds."""
    windows = samples[: len(samples) // 768 * 768].reshape(-1, 768)
    speaking = np.array(await Silero().chances([window.tobytes() for window in windows])) > 0.5
    return next(iter(0.032 * np.flatnonzero(speaking[1:] & speaking[:-1])), None)


@pytest.mark.parametrize(("delay", "level", "frames"), [(0.1, 0.4, 10), (0.45, 0.2, 20), (0.9, 0.05, 10)])
async def test_an_echo_is_not_heard_and_a_caller_who_speaks_over_it_is(speech, delay, level, frames):
    ours, theirs = speech
    echo = later(ours * level, delay) + later(ours * level / 3, delay + 0.017)
    caller = later(theirs * 0.6, INTERRUPTION)
    assert await first_speech(echo) < INTERRUPTION
    assert await first_speech(suppressed(echo, ours, frames=frames)) is None
    stopped = await first_speech(suppressed(echo + caller, ours, frames=frames))
    assert stopped == pytest.approx(await first_speech(caller), abs=0.1)


def test_a_line_with_no_echo_is_left_as_it_is(speech):
    ours, theirs = speech
    for at in np.arange(0, 4, 0.5):
        assert (suppressed(caller := later(theirs, at), ours) == caller).all()


def test_speech_that_was_stopped_is_expected_back_no_further(speech):
    ours, _ = speech
    heard = later(ours * 0.3, 0.2)
    assert (suppressed(heard, ours, cut=1)[2 * RATE :] == heard[2 * RATE :]).all()


def test_an_echo_that_has_gone_is_forgotten(speech):
    ours, theirs = speech
    twice, whisper = np.tile(later(ours, 0), 2), later(theirs * 0.05, 2)
    heard = suppressed(np.concatenate([later(ours[: 2 * RATE] * 0.5, 0.2), whisper]), twice)[7 * RATE :]
    assert heard.std() > 0.95 * whisper.std()


async def test_a_far_voice_is_heard_only_while_the_agent_is_quiet_and_the_caller_at_any_time(speech):
    request, no = speech

    def heard(sound, *, agent_speaking):
        suppressor = BackgroundSuppressor()
        for frame in later(request, 0).reshape(-1, RATE // 10):
            suppressor.process(frame, agent_speaking=False)
        frames = later(sound, 1).reshape(-1, RATE // 10)
        return np.concatenate([suppressor.process(frame, agent_speaking=agent_speaking) for frame in frames])

    far, softer = request * 0.1, no * 0.5
    assert await first_speech(heard(far, agent_speaking=False))
    assert await first_speech(heard(far, agent_speaking=True)) is None
    stopped = await first_speech(heard(softer, agent_speaking=True))
    assert stopped == pytest.approx(await first_speech(later(softer, 1)), abs=0.1)

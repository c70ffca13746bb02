"""What a caller hears while they wait: recorded words and music, which cost no model time."""

from functools import cache
from pathlib import Path

import av
import numpy as np
from livekit import rtc

from onevoice.worker.audio_gate import RATE


@cache
def decoded(path: Path) -> rtc.AudioFrame:
    """All of a sound file, as one frame. The first call for a file blocks."""
    resampler = av.AudioResampler(format="s16", layout="mono", rate=RATE)
    with av.open(str(path)) as file:
        frames = [each for frame in (*file.decode(audio=0), None) for each in resampler.resample(frame)]
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    return rtc.AudioFrame(samples.tobytes(), RATE, 1, len(samples))


@cache
def music_file() -> Path:
    from livekit.agents import BuiltinAudioClip  # which the hold player takes too long to import

    return Path(BuiltinAudioClip.HOLD_MUSIC.path())


def music() -> rtc.AudioFrame:
    return decoded(music_file())

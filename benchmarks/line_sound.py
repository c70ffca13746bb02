"""What the line benchmark's caller sends: their voice, the room around them, and a phone line's limits."""

import numpy as np
from line_model import recording

from onevoice.local.minds.voice import CALLER
from onevoice.local.realtime import RATE
from onevoice.local.realtime.mind import resample

LINE_RATE = 8_000
FRAME = LINE_RATE // 20
HISS = 15  # RMS, of 32,768
MU = 255


async def speech(text: str, voice: str = CALLER) -> np.ndarray:
    """It starts with its first loud sample, and peaks about 6 dB below full scale."""
    samples = np.frombuffer(resample(await recording(voice, text), RATE, LINE_RATE), "<i2") * 0.6
    return samples[np.argmax(np.abs(samples) > 500) :]


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def room(rng: np.random.Generator) -> np.ndarray:
    """The response of a small room: the direct sound, and 100 ms of reflections with a third of its power."""
    response = rng.normal(size=LINE_RATE // 10) * np.exp(-np.arange(LINE_RATE // 10) / 200)
    response *= 0.55 / np.linalg.norm(response)
    response[0] = 1
    return response / np.linalg.norm(response)


def music(rng: np.random.Generator) -> np.ndarray:
    """Twelve seconds of a tune with vibrato, over chords and a drum. It is as loud as the caller."""
    beat = np.arange(int(0.4 * LINE_RATE)) / LINE_RATE

    def note(semitones: int, vibrato: float) -> np.ndarray:
        phase = 2 * np.pi * 196 * 2 ** (semitones / 12) * beat + vibrato * np.sin(2 * np.pi * 5.5 * beat)
        return sum(np.sin(k * phase) / k for k in range(1, 7)) * np.minimum(beat * 40, 1) * np.exp(-3 * beat)

    beats = []
    for root in rng.choice([0, 5, 7, -3], 10):
        for step in rng.choice([0, 2, 4, 7, 9, 12], 3):
            chord = sum(note(root + interval - 12, 0) for interval in (0, 4, 7))
            beats.append(note(step, 1.5) + 0.3 * chord + rng.normal(size=len(beat)) * np.exp(-50 * beat))
    tune = np.concatenate(beats)
    return tune * 2500 / tune.std()


class Mixer:
    """Sounds are added at times to come, and leave a frame at a time."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._ahead = rng, np.zeros(0)

    def add(self, sound: np.ndarray, delay: float = 0.0) -> None:
        start = int(delay * LINE_RATE)
        self._extend(start + len(sound))
        self._ahead[start : start + len(sound)] += sound

    def frame(self) -> bytes:
        """Rounded to the 8 bits of mu-law, as G.711 does."""
        self._extend(FRAME)
        sound, self._ahead = self._ahead[:FRAME], self._ahead[FRAME:]
        sound = np.clip((sound + self._rng.normal(0, HISS, FRAME)) / 32767, -1, 1)
        code = np.round(np.log1p(MU * np.abs(sound)) / np.log1p(MU) * 127) / 127
        return (np.sign(sound) * np.expm1(code * np.log1p(MU)) / MU * 32767).astype("<i2").tobytes()

    def _extend(self, length: int) -> None:
        if length > len(self._ahead):
            self._ahead = np.concatenate([self._ahead, np.zeros(length - len(self._ahead))])

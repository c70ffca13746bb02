"""Audio that can be read back as words, so that a test knows what a caller really heard."""

import asyncio
import re
import time
from array import array
from itertools import groupby

from onevoice.local.audio_output import NullAudioOutput
from onevoice.local.realtime import RATE

PACE = 15  # characters a second
_WORDS = [""] * 500  # a lower sample would be taken for silence


class WordVoice:
    """Each sample is the number of its word. With `lag`, its transcript is some words `behind`, and the
    last of them come that many seconds after their audio."""

    def __init__(self, lag=None, behind=4):
        self._lag, self._behind = lag, behind

    async def speak(self, text):
        words = re.findall(r"\S+\s*", text)
        behind = 0 if self._lag is None else min(self._behind, len(words))
        transcript = [""] * behind + words
        for word, written in zip(words, transcript, strict=False):
            _WORDS.append(word.strip())
            pcm = array("h", [len(_WORDS) - 1] * (RATE * len(word) // PACE)).tobytes()
            yield written, pcm
        if behind:
            await asyncio.sleep(self._lag)
            for written in transcript[-behind:]:
                yield written, b""


class Loudspeaker(NullAudioOutput):
    def __init__(self, speed=1):
        super().__init__(speed)
        self.words = []  # each of which at least one sample was played
        self.gaps = 0.0  # seconds within an utterance for which there was no audio to play
        self._samples, self._runs_out = array("h"), 0.0

    @property
    def text(self):
        return " ".join(self.words)

    async def capture_frame(self, frame):
        now = time.monotonic()
        self.gaps += max(now - self._runs_out, 0) if self.playing else 0
        self._runs_out = (max(now, self._runs_out) if self.playing else now) + frame.duration
        self._samples.frombytes(bytes(frame.data))
        await super().capture_frame(frame)

    def on_playback_finished(self, *, playback_position, **rest):
        played, self._samples = self._samples[: round(playback_position * RATE)], array("h")
        self.words += [_WORDS[number] for number, _ in groupby(played) if number]
        super().on_playback_finished(playback_position=playback_position, **rest)

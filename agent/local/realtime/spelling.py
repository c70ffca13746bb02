"""Audio with its words written into it, for calls with no room: a codec would wipe them out.

Each word sits at the end of its stretch of audio, so whoever has only part of the audio has only the
words that were finished in it.
"""

import re
from collections.abc import AsyncIterator

from .tones import ToneEars, tone

PITCH = 400.0
OPENS, CLOSES = b"\xff\x7f\xff\x7e", b"\xff\x7d"  # in no tone, and in no UTF-8
_WORD = re.compile(re.escape(OPENS) + b"([^\xff]*)" + re.escape(CLOSES))


def spelt(text: str, word_seconds: float) -> bytes:
    sound = tone(PITCH, word_seconds)
    marks = (OPENS + word.encode() + CLOSES for word in text.split())
    return b"".join(sound[: max(0, len(sound) - len(mark)) // 2 * 2 + len(mark) % 2] + mark for mark in marks)


def words_in(pcm: bytes) -> str:
    return b" ".join(_WORD.findall(pcm)).decode(errors="replace")


class SpeltEars(ToneEars):
    whole_words = True

    def __init__(self) -> None:
        super().__init__(())

    async def transcribe(self, pcm: bytes) -> str:
        return words_in(pcm)


class SpeltVoice:
    def __init__(self, word_seconds: float) -> None:
        self._word_seconds = word_seconds

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        yield text, spelt(text, self._word_seconds)

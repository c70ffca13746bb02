"""Splits text into sentences, which are what is judged."""

import re
from collections.abc import Iterator

from onevoice.tools.claims.words import Words

# A text that is still arriving is judged again as it grows, so this bounds the cost of each piece.
MAX_SENTENCE = 400

_END = re.compile(r"[.!?…]+[\"'»”)]*\s+|[\n。！？]\s*")
_ABBREVIATION_LETTERS = 8


def sentence_end(text: str, start: int, words: Words) -> int | None:
    """Where the next sentence starts, or None if the one at `start` may still grow."""
    limit = start + MAX_SENTENCE
    for end in _END.finditer(text, start, limit):
        before = text[max(start, end.start() - _ABBREVIATION_LETTERS) : end.start()].lower()
        if end[0] != ". " or not words.ending("abbreviation", before):
            return end.end()
    if len(text) <= limit:
        return None
    pause = next(
        (at for mark in (", ", " ") if (at := text.rfind(mark, start + MAX_SENTENCE // 2, limit)) > 0), limit
    )
    return pause + 1


def sentences(text: str, words: Words) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = sentence_end(text, start, words) or len(text)
        yield text[start:end].rstrip()
        start = end

"""The tokens that a response is billed for, as OpenAI's guide to Realtime costs describes them.

Text is estimated at four characters a token. The guide gives the rates of audio, the order of a prompt, and
the cache's rule: the longest start that an earlier response has had counts as cached.
"""

import json
import math
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .mind import Json, text_of

WIDTH = 4  # characters in a token
MS_PER_TOKEN = {"user": 100, "assistant": 50}
# The input that a model takes, which is its context less its longest output.
SMALL_WINDOW, LARGE_WINDOW = 28_224, 96_000


@dataclass(frozen=True)
class Tokens:
    """Each token has `WIDTH` characters in `spelling`, and one in `kinds`: t for text and a for audio."""

    spelling: str = ""
    kinds: str = ""

    def __len__(self) -> int:
        return len(self.kinds)

    def details(self, first: int | None = None) -> dict[str, int]:
        return {
            "text_tokens": self.kinds.count("t", 0, first),
            "audio_tokens": self.kinds.count("a", 0, first),
        }


def joined(parts: Sequence[Tokens]) -> Tokens:
    return Tokens("".join(part.spelling for part in parts), "".join(part.kinds for part in parts))


def text_tokens(text: str) -> Tokens:
    count = math.ceil(len(text) / WIDTH)
    return Tokens(text.ljust(count * WIDTH), "t" * count)


def preamble(instructions: str, tools: Sequence[Json]) -> Tokens:
    return text_tokens(instructions + (json.dumps(tools, separators=(",", ":")) if tools else ""))


def item_tokens(item: Json, audio_ms: float = 0.0) -> Tokens:
    """The model gets the caller's audio without its transcript, and its own audio with it."""
    role: str = item.get("role") or item["type"]
    count, sound = math.ceil(audio_ms / MS_PER_TOKEN.get(role, 1)), ""
    if count:  # two items have the same sound only if they were given the same bytes
        given = "".join(part.get("audio") or "" for part in item["content"]) or item["id"]
        sound = zlib.crc32(given.encode()).to_bytes(WIDTH).decode("latin-1")
    words = "" if count and role == "user" else text_of(item)
    mark = text_tokens(f"<{role[:5]}>")  # two special tokens
    return joined([mark, text_tokens(words), Tokens(sound * count, "a" * count)])


def first_that_fits(model: str, start: Tokens, items: Sequence[Tokens]) -> int:
    """The oldest items are left out of a prompt that is too long, and no more of them than need be."""
    window = LARGE_WINDOW if model.startswith("gpt-realtime-2") else SMALL_WINDOW
    over, first = len(start) + sum(map(len, items)) - window, 0
    while over > 0 and first < len(items) - 1:
        over, first = over - len(items[first]), first + 1
    return first


class PromptCache:
    """An account's, so all of a server's clients share it. It never misses, though the real one may.

    The defaults follow the Realtime guide, whose example has 64 of 132 tokens cached, and the messages of the
    turn before. The guide to the text models gives 1,024 tokens at least, in steps of 128.
    """

    def __init__(
        self, *, least: int = 64, step: int = 64, keeps_output: bool = True, life: float = 300
    ) -> None:
        self._least, self._step, self._keeps_output, self._life = least, step, keeps_output, life
        self._used_at: dict[int, float] = {}  # for each start of a prompt, and the oldest first

    def find(self, prompt: Tokens) -> int:
        """How many of its tokens are cached."""
        stale = time.monotonic() - self._life
        while self._used_at and self._used_at[oldest := next(iter(self._used_at))] < stale:
            del self._used_at[oldest]
        found = self._step * sum(start in self._used_at for start in self._starts(prompt))
        return found if found >= self._least else 0

    def keep(self, prompt: Tokens, output: Tokens | None = None) -> None:
        now = time.monotonic()
        for start in self._starts(joined([prompt, output]) if output and self._keeps_output else prompt):
            self._used_at.pop(start, None)
            self._used_at[start] = now

    def _starts(self, tokens: Tokens) -> Iterator[int]:
        start, size = 0, self._step * WIDTH
        for end in range(size, len(tokens.spelling) + 1, size):
            yield (start := hash((start, tokens.spelling[end - size : end])))


def usage(prompt: Tokens, cached: int, output: Tokens) -> Json:
    """As `response.done` reports it."""
    return {
        "total_tokens": len(prompt) + len(output),
        "input_tokens": len(prompt),
        "output_tokens": len(output),
        "input_token_details": prompt.details()
        | {"cached_tokens": cached, "cached_tokens_details": prompt.details(cached)},
        "output_token_details": output.details(),
    }

"""Ranks passages by the words that they share with a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    document: int
    headings: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Ranking:
    order: list[int]
    answers: list[int]


class Index:
    def __init__(self, entries: Sequence[Entry], model: str | None, cache_dir: Path | None) -> None:
        self._words = [
            (entry.document, self.query(" ".join([*entry.headings, entry.text]))) for entry in entries
        ]

    def query(self, question: str) -> set[str]:
        return set(re.findall(r"\w{4,}", question.casefold()))

    def rank(self, query: set[str], visible: Sequence[bool]) -> Ranking:
        shared = {
            n: len(query & words) for n, (document, words) in enumerate(self._words) if visible[document]
        }
        order = sorted(shared, key=lambda number: -shared[number])[:10]
        return Ranking(order, [number for number in order if shared[number]])

"""Which passages hold which words, and how rare each word is among those that a caller may see."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from onevoice.tools.knowledge.vectors import Numbers, distinct, highest
from onevoice.tools.knowledge.wording import Wordings

Groups = NDArray[np.bool_]

_SHORTEST_RESPELT = 5  # one fewer when there is a list of common words to spare
_SPELT_ALIKE = 0.75
_USUAL_LENGTH = 20


class Keywords:
    """Words and stems go by number. Counts are kept for each group, so a closed one sways nothing."""

    def __init__(
        self, passages: Sequence[Sequence[str]], groups: Numbers, group_count: int, wordings: Wordings
    ) -> None:
        self._wordings = wordings
        self.words = list(dict.fromkeys(itertools.chain.from_iterable(passages)))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        stems = wordings.stems(self.words)
        self._stem_numbers = {stem: number for number, stem in enumerate(dict.fromkeys(stems))}
        self._absent = len(self._stem_numbers)
        self.stem_of = np.array([self._stem_numbers[stem] for stem in stems], dtype=np.intp)

        lengths = np.array([len(passage) for passage in passages], dtype=np.intp)
        self._starts = np.concatenate([[0], np.cumsum(lengths)])
        self._held = np.array(
            [self.numbers[word] for passage in passages for word in passage], dtype=np.int32
        )
        holders = np.repeat(np.arange(len(passages)), lengths)
        # BM25's weight for a word that comes once.
        self._brevity = (1 / (1 + 1.2 * (0.25 + 0.75 * lengths / _USUAL_LENGTH))).astype(np.float32)

        width = max(len(passages), 1)
        posted_stems, postings = np.divmod(distinct(self.stem_of[self._held] * width + holders), width)
        self._postings = postings.astype(np.int32)
        self._posted = np.searchsorted(posted_stems, np.arange(self._absent + 2))
        self._sizes = np.bincount(groups, minlength=group_count)
        self._counts = np.zeros((self._absent + 1, group_count), dtype=np.int32)
        np.add.at(self._counts, (posted_stems, groups[postings]), 1)
        self._used = np.zeros((len(self.words), group_count), dtype=np.bool_)
        self._used[self._held, groups[holders]] = True

        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(filter(str.isalpha, self.words)):
            self._by_initial[word[0]].append(word)

    def words_in(self, passage: int) -> NDArray[np.int32]:
        return self._held[self._starts[passage] : self._starts[passage + 1]]

    def stems(self, words: Sequence[str]) -> Numbers:
        return np.array(
            [self._stem_numbers.get(stem, self._absent) for stem in self._wordings.stems(words)],
            dtype=np.intp,
        )

    def rarity(self, stems: Numbers, visible: Groups) -> NDArray[np.float64]:
        """Inverse document frequency, scaled so that a word in one passage, or in none, weighs 1."""
        total = self._sizes[visible].sum()
        counts = np.maximum(self._counts[stems][:, visible].sum(axis=1), 1)
        rarity: NDArray[np.float64] = np.log((total + 1) / (counts + 0.5)) / np.log((total + 1) / 1.5)
        return rarity

    def best(self, stems: Numbers, visible: Groups, shown: NDArray[np.bool_], count: int) -> Numbers:
        scores = np.zeros(len(self._brevity), dtype=np.float32)
        for stem, rarity in zip(stems, self.rarity(stems, visible), strict=True):
            scores[self._postings[self._posted[stem] : self._posted[stem + 1]]] += np.float32(rarity)
        matching = np.flatnonzero((scores > 0) & shown)
        return highest(scores[matching] * self._brevity[matching], matching, count)

    def share(self, stems: Numbers, passages: Numbers, visible: Groups) -> NDArray[np.float64]:
        """How many of the stems each passage has, by rarity, from 0 to 1."""
        shares = np.zeros(len(passages))
        for stem, rarity in zip(stems, self.rarity(stems, visible), strict=True):
            postings = self._postings[self._posted[stem] : self._posted[stem + 1]]
            has = np.searchsorted(postings, passages, "right") - np.searchsorted(postings, passages)
            shares += has * rarity / len(stems)
        return shares

    def has(self, word: str, visible: Groups) -> bool:
        return word in self.numbers and bool(self._used[self.numbers[word], visible].any())

    def rejoined(self, text: str, visible: Groups) -> str:
        """Speech recognition breaks a word that it does not know in two, as in "vege tarien"."""
        spoken = text.split()
        for at in range(len(spoken) - 1):
            halves = spoken[at].casefold(), spoken[at + 1].casefold()
            if all(halves) and not all(
                half in self._wordings.stop_words or self.has(half, visible) for half in halves
            ):
                word = self.respelt(joined := "".join(halves), visible, ())
                better = all(OSA.distance(word, joined) < OSA.distance(word, half) for half in halves)
                if better and joined.isalpha() and self.has(word, visible):
                    spoken[at : at + 2] = word, ""
        return " ".join(filter(None, spoken))

    def respelt(self, word: str, visible: Groups, common: Collection[str]) -> str:
        """The passages' word that a misheard or mistyped one stands for, unless it is a `common` one."""
        lower = word.casefold()
        if (
            len(word) < _SHORTEST_RESPELT - bool(common)
            or not word.isalpha()
            or lower in self._wordings.stop_words
        ):
            return word
        if lower in common or self.has(lower, visible):
            return word
        alike = process.extract(
            lower,
            self._by_initial.get(lower[0], []),
            scorer=OSA.normalized_similarity,
            score_cutoff=_SPELT_ALIKE,
            limit=None,
        )
        return next((other for other, _, _ in alike if self.has(other, visible)), word)

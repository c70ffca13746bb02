"""Ranks passages for a question, and decides whether any of them answers it.

Keywords and embeddings each put forward a few passages. Those are then scored on three things:

- meaning: how close the question's embedding is to the passage's;
- coverage: how much of the question the passage has words for. A rare word counts for more, and a near
  synonym in part;
- topic: whether the two are about the same one of the things that customers always ask.

All lie on a fixed scale, where BM25's and a fused rank's depend on the rest of the base. So their
score can say when no passage answers. Two more things only help to order the passages:

- contrast: meaning again, leaving out what all of those put forward have in common;
- focus: how much of the passage the question has words for, so "parking" prefers parking to bike parking.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onevoice.tools.knowledge.embedding_models import MULTILINGUAL_EMBEDDING_MODEL
from onevoice.tools.knowledge.embeddings import embedder
from onevoice.tools.knowledge.keywords import Groups, Keywords
from onevoice.tools.knowledge.topics import MARK, topics
from onevoice.tools.knowledge.vector_cache import embed_all
from onevoice.tools.knowledge.vectors import Neighbours, Numbers, Vectors, distinct, products, unpack
from onevoice.tools.knowledge.wording import WORD, Names, Wording, Wordings, sentences

QUESTION_CHARACTERS = 300
QUESTION_KEYWORDS = 12

_QUESTION_TOPICS = 4
_PUT_FORWARD = 16
_RANKED = 10
_SENTENCE_WORDS = 16
_NEW_WORDS = 3  # that no passage has: each lengthens a run of the model
_ONE_SUBJECT = 200  # characters
_UNRELATED = 0.35  # the cosine of two words that have nothing to do with each other
_COVERAGE = 0.2  # its share of the score
_TOPIC = 0.05
_CONTRAST = 2.0
_FOCUS = 0.6
_ANSWERS = 0.35
_ANSWERS_MULTILINGUAL = 0.4  # that model puts unrelated texts closer together
_ANSWERS_BY_KEYWORDS = 0.3
_FOR_PROSE = -0.06  # a statement is never as close to a question as another question is
_FOR_PROSE_WHEN_ASKED = -0.125
_FOR_A_REMARK = 0.2  # "I lost my card" has an answer, but most remarks that touch a subject have none
_NEAR_BEST = 0.75

Scores = NDArray[np.floating]
Embed = Callable[..., Vectors]


@dataclass(frozen=True)
class Entry:
    group: int
    gated: bool
    headings: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Ranking:
    order: Sequence[int] = ()
    answers: Sequence[int] = ()


class Index:
    def __init__(
        self,
        entries: Sequence[Entry],
        groups: int,
        languages: Sequence[str],
        model: str | None,
        cache_dir: Path | None,
    ) -> None:
        self._wordings = Wordings(languages)
        written = [" ".join([*entry.headings, entry.text]) for entry in entries]
        wordings = list(map(self._wordings.of, written))
        wholes = list(map(Wording.tidy, wordings, written))
        ungated = [whole for whole, entry in zip(wholes, entries, strict=True) if not entry.gated]
        self._names = Names(ungated, self._wordings.stop_words)
        wholes = [self._names.removed(whole) for whole in wholes]
        self._groups = np.array([entry.group for entry in entries], dtype=np.intp)
        self._prose = np.array([not self._question(entry) for entry in entries], dtype=np.bool_)
        terms = [
            wording.keywords(whole) + topics(whole, wording.code)
            for wording, whole in zip(wordings, wholes, strict=True)
        ]
        self._keywords = Keywords(terms, self._groups, groups, self._wordings)
        self._answers = _ANSWERS_MULTILINGUAL if model == MULTILINGUAL_EMBEDDING_MODEL else _ANSWERS
        self._model = embedder(model) if model else None
        if self._model:
            embed = functools.partial(embed_all, model=self._model, folder=cache_dir)
            self._passages = self._embedded(entries, wholes, embed)
            # A number has no synonym, and a price list has thousands of them.
            spelt = np.array([word.isalpha() for word in self._keywords.words], dtype=np.bool_)
            self._words = np.zeros((len(spelt), self._model.dimensions), dtype=np.int8)
            self._words[spelt] = embed(list(itertools.compress(self._keywords.words, spelt)))

    def ranker(self, question: str) -> Callable[[Sequence[bool]], Ranking]:
        """Ranks the passages of the visible groups, exactly as if the others did not exist."""
        embed = functools.cache(self._model.embed) if self._model else None
        question = question[-QUESTION_CHARACTERS:].encode(errors="ignore").decode()
        wording = self._wordings.of(question)
        whole = wording.tidy(question)
        said = self._names.removed(whole)

        def rank(visible: Sequence[bool]) -> Ranking:
            groups = np.array(visible, dtype=np.bool_)
            ranking = self._rank(said, wording, groups, embed)
            # What looks like a name may be the subject, as in a long document under the title "Refunds".
            only_name = said != whole and not wording.keywords(said)
            return self._rank(whole, wording, groups, embed) if only_name and not ranking.answers else ranking

        return rank

    def _embedded(
        self,
        entries: Sequence[Entry],
        wholes: Sequence[str],
        embed: Callable[[Sequence[str]], NDArray[np.int8]],
    ) -> Neighbours:
        """One vector for a passage, and one for each of its sentences, since a caller asks about just one."""
        texts = [self._plain(entry.text) for entry in entries]
        # A caller may echo the passage's question, its text, or neither. The mean serves all three.
        views = embed(wholes).astype(np.int16) + embed(texts)
        views += embed(
            [
                self._plain(self._question(entry)) or whole
                for entry, whole in zip(entries, wholes, strict=True)
            ]
        )
        owners = list(range(len(entries)))
        details: list[str] = []
        for number, entry in enumerate(entries):
            short_answer = self._question(entry) and len(entry.text) <= _ONE_SUBJECT
            if not short_answer and len(cut := sentences(entry.text)) > 1:
                owners += [number] * len(cut)
                details += map(self._plain, cut)
        return Neighbours(
            np.concatenate([((views + 1) // 3).astype(np.int8), embed(details)]), np.array(owners)
        )

    def _plain(self, text: str) -> str:
        return self._names.removed(self._wordings.of(text).tidy(text))

    def _question(self, entry: Entry) -> str:
        heading = entry.headings[-1] if entry.headings else ""
        return heading if self._wordings.of(heading).is_question(heading) else ""

    def _rank(self, said: str, wording: Wording, visible: Groups, embed: Embed | None) -> Ranking:
        shown = visible[self._groups]
        if not shown.any() or not WORD.search(said):
            return Ranking()
        said, words = self._understood(said, wording, visible)
        terms = words + topics(said, wording.code)[-_QUESTION_TOPICS:]
        stems = self._keywords.stems(terms)
        found = self._keywords.best(stems, visible, shown, _PUT_FORWARD)
        if embed:
            ending = " ".join(wording.asking_part(said).split()[-_SENTENCE_WORDS:])
            gist = " ".join(dict.fromkeys(" ".join(terms).replace(MARK, "").split()))
            # The keywords alone shed a talkative caller's preamble; the sentence keeps the sense.
            vector = (embed(ending)[0] + embed(gist or ending)[0]) / np.float32(2)
            found = distinct(np.append(found, self._passages.nearest(vector, shown, _PUT_FORWARD)))
        elif not len(found):
            return Ranking()

        coverage, focus = self._overlap(terms, stems, found, visible, embed)
        shared = self._keywords.share(stems[len(words) :], found, visible)
        meaning, contrast = self._passages.compare(vector, found) if embed else (coverage, coverage)
        score = (1 - _COVERAGE) * meaning + _COVERAGE * coverage + _TOPIC * shared
        order = np.lexsort((found, -(score + _CONTRAST * contrast + _FOCUS * focus)))[:_RANKED]
        bar = self._answers if embed else _ANSWERS_BY_KEYWORDS
        for_prose = _FOR_PROSE_WHEN_ASKED if wording.is_question(said) else _FOR_PROSE
        bars = bar + for_prose * self._prose[found] + _FOR_A_REMARK * wording.is_remark(said)
        if (score < bars)[order].all():
            return Ranking(found[order].tolist())
        answers = order[score[order] >= _NEAR_BEST * score[order].max()]
        return Ranking(found[order].tolist(), found[answers].tolist())

    def _understood(self, said: str, wording: Wording, visible: Groups) -> tuple[str, list[str]]:
        """The question in the passages' own spelling, and its keywords."""
        common = self._model.common_words if self._model else frozenset()
        said = self._keywords.rejoined(said, visible)
        said = WORD.sub(lambda word: self._keywords.respelt(word[0], visible, common), said)
        pairs = map("".join, itertools.pairwise(WORD.findall(said.casefold())))
        compounds = [pair for pair in pairs if self._keywords.has(pair, visible)]
        return said, list(dict.fromkeys(wording.keywords(said) + compounds))[-QUESTION_KEYWORDS:]

    def _overlap(
        self, words: Sequence[str], stems: Numbers, found: Numbers, visible: Groups, embed: Embed | None
    ) -> tuple[Scores, Scores]:
        coverage, focus = np.zeros((2, len(found)))
        held = [self._keywords.words_in(passage) for passage in found]
        lengths = np.array([len(each) for each in held])
        if not words or not lengths.any():
            return coverage, focus
        theirs, columns = np.unique(np.concatenate(held), return_inverse=True)
        alike = (stems[:, None] == self._keywords.stem_of[theirs]).astype(np.float32)
        if embed:
            cosines = products(self._word_vectors(words, visible, embed), unpack(self._words[theirs]))
            alike = np.maximum(alike, (cosines - _UNRELATED) / (1 - _UNRELATED))

        asked = self._keywords.rarity(stems, visible)
        offered = self._keywords.rarity(self._keywords.stem_of[theirs], visible)[columns]
        alike = alike[:, columns]
        worded = lengths > 0
        starts = (np.cumsum(lengths) - lengths)[worded]
        covered = np.maximum.reduceat(alike * np.minimum(asked[:, None], offered), starts, axis=1)
        coverage[worded] = covered.sum(axis=0) / asked.sum()
        focus[worded] = np.add.reduceat(alike.max(axis=0) * offered, starts) / np.add.reduceat(
            offered, starts
        )
        return coverage, focus

    def _word_vectors(self, words: Sequence[str], visible: Groups, embed: Embed) -> Vectors:
        vectors = np.zeros((len(words), self._words.shape[1]), dtype=np.float32)
        new = []
        for row, word in enumerate(words):
            if self._keywords.has(word, visible):
                vectors[row] = unpack(self._words[self._keywords.numbers[word]])
            elif word.isalpha():
                new.append(row)
        if new := new[-_NEW_WORDS:]:
            vectors[new] = embed(*(words[row] for row in new))
        return vectors

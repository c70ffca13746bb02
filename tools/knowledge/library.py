"""An agent's knowledge: loaded once for the process, and searched by each call through its own gates."""

import bisect
import copy
import functools
import itertools
import logging
from collections.abc import Collection, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onevoice.tools.knowledge.documents import Content, Document, Passage
from onevoice.tools.knowledge.embedding_models import embedding_model_for
from onevoice.tools.knowledge.library_cache import LibraryCache
from onevoice.tools.knowledge.placeholders import as_words
from onevoice.tools.knowledge.sources import File, Source
from onevoice.tools.templates import TemplateError

if TYPE_CHECKING:
    from onevoice.tools.knowledge.index import Index

DEFAULT_BUDGET = 2000
REBUILD_WAIT = 0.5  # seconds for which new calls wait for a rebuild

log = logging.getLogger(__name__)  # structlog takes a fifth of a second to import


@dataclass(frozen=True)
class Found:
    passages: tuple[Passage, ...] = ()  # empty when nothing answers
    locked: frozenset[str] = frozenset()  # the facts that would open a better answer
    ranked: tuple[str, ...] = ()  # the nearest open passages' ids, whether or not they answer


class Library:
    """Immutable: a call keeps the one that it started with, whatever happens to the files."""

    def __init__(
        self,
        documents: Sequence[Document],
        *,
        languages: Sequence[str],
        embedding_model: str | None,
        cache_dir: Path | None,
    ):
        """With no model, the keyword index waits for the first search."""
        self.documents: Sequence[Document] = tuple(documents)
        self._indexed, self._withdrawn = self.documents, frozenset[str]()
        self._starts = list(itertools.accumulate((len(d.content.parts) for d in documents), initial=0))
        # Documents that open and close together.
        self._groups = list(dict.fromkeys((document.needs, document.sources) for document in documents))
        model = embedding_model if self.searchable else None
        self._index = functools.cache(
            functools.partial(_index, self._indexed, self._groups, languages, model, cache_dir)
        )
        if embedding_model:
            self._index()

    @classmethod
    def load(
        cls,
        folder: Path,
        sources: Sequence[Source],
        *,
        fields: Collection[str] | None = None,
        budget: int = DEFAULT_BUDGET,
        languages: Sequence[str] = ("en",),
        embedding_model: str | None = None,
        cache_dir: Path | None = None,
        index: bool = True,
        rebuild_wait: float | None = None,
    ) -> "Library":
        """Blocks. Gives every thread the same library for as long as the files stay as they are.

        With `rebuild_wait`, only the first load raises or takes long. While a changed file is broken, or is
        still being indexed after that many seconds, the last good library is given.
        """
        folder = folder.resolve()
        known = None if fields is None else frozenset(fields)
        model = (embedding_model or embedding_model_for(languages)) if index else None

        def build(contents: Mapping[File, Content]) -> Library:
            documents = _documents(contents, budget, checked=known is not None)
            return cls(documents, languages=languages, embedding_model=model, cache_dir=cache_dir)

        key = folder, tuple(sources), known, budget, tuple(languages), model, cache_dir
        return _caches.setdefault(key, LibraryCache(folder, tuple(sources), known, build)).library(
            rebuild_wait
        )

    def without(self, paths: AbstractSet[str]) -> "Library":
        """Shares this one's index."""
        if not paths:
            return self
        rest = copy.copy(self)
        rest.documents = tuple(document for document in self.documents if document.path not in paths)
        rest._withdrawn = self._withdrawn | paths
        return rest

    @property
    def searchable(self) -> bool:
        return not all(document.inline for document in self.documents)

    @property
    def warnings(self) -> list[str]:
        """What was left out of, or could not be checked in, documents that could otherwise be read."""
        return [warning for document in self.documents for warning in document.content.warnings]

    def search(
        self,
        question: str,
        *,
        facts: AbstractSet[str],
        values: Mapping[str, Any],
        only: Collection[str] | None = None,
        limit: int = 3,
    ) -> Found:
        """Blocks for a few milliseconds, so call it off the audio loop."""
        offered = [only is None or not sources.isdisjoint(only) for _, sources in self._groups]
        opened = [on and needs <= facts for on, (needs, _) in zip(offered, self._groups, strict=True)]
        rank = self._index().ranker(question)
        ranking = rank(opened)

        filled = (self._fill(number, values) for number in self._kept(ranking.answers))
        passages = tuple(itertools.islice(filter(None, filled), limit))
        locked: frozenset[str] = frozenset()
        if opened != offered:
            for best in self._kept(rank(offered).answers)[:1]:
                locked = self._locate(best)[0].needs.difference(facts)
        ranked = tuple(
            document.passage_id(at) for document, at in map(self._locate, self._kept(ranking.order))
        )
        return Found(passages, locked, ranked)

    def _kept(self, numbers: Sequence[int]) -> list[int]:
        return [number for number in numbers if self._locate(number)[0].path not in self._withdrawn]

    def _locate(self, number: int) -> tuple[Document, int]:
        owner = bisect.bisect_right(self._starts, number) - 1
        return self._indexed[owner], number - self._starts[owner]

    def _fill(self, number: int, values: Mapping[str, Any]) -> Passage | None:
        document, position = self._locate(number)
        try:
            return document.passage(position, values)
        except TemplateError as error:
            # A gap in one caller's record costs that passage, not the lookup.
            absent = sorted(name for name in document.fields if values.get(name) is None)
            cause = f"the record lacks {absent}" if absent else error
            log.warning("passage %s is left out: %s", document.passage_id(position), cause)
            return None


_caches: dict[object, LibraryCache] = {}


def _documents(contents: Mapping[File, Content], budget: int, *, checked: bool) -> list[Document]:
    """The smallest documents go inline first, so that the budget holds as many as it can."""
    sizes = {file: content.tokens for file, content in contents.items()}
    by_size = sorted(sizes, key=sizes.__getitem__)
    totals = itertools.accumulate(sizes[file] for file in by_size)
    inline = {file for file, total in zip(by_size, totals, strict=True) if total <= budget}
    return [
        Document(
            file.sources[0], frozenset(file.sources), file.path, file.needs, file in inline, content, checked
        )
        for file, content in contents.items()
    ]


def _index(
    documents: Sequence[Document],
    groups: Sequence[object],
    languages: Sequence[str],
    model: str | None,
    cache_dir: Path | None,
) -> "Index":
    from onevoice.tools.knowledge.index import Entry, Index

    entries = []
    for document in documents:
        group = groups.index((document.needs, document.sources))
        words = as_words if document.content.template else str
        for part in document.content.parts:
            headings = tuple(map(words, part.headings))
            entries.append(Entry(group, bool(document.needs), headings, words(part.text)))
    return Index(entries, len(groups), languages, model, cache_dir)

"""An agent's knowledge: loaded once for the process, and searched by each call through its own gates."""

import bisect
import itertools
import threading
from collections.abc import Collection, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import structlog

from onevoice.tools.knowledge.documents import Content, Document, Passage, read_content
from onevoice.tools.knowledge.placeholders import as_words
from onevoice.tools.knowledge.sources import File, KnowledgeError, Source, find_files
from onevoice.tools.templates import TemplateError

DEFAULT_BUDGET = 2000
DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_PASSAGES = 250_000

log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Found:
    passages: tuple[Passage, ...] = ()  # empty when nothing answers
    locked: frozenset[str] = frozenset()  # the facts that would open a better answer
    ranked: tuple[str, ...] = ()  # the nearest open passages' ids, whether or not they answer


class Library:
    """Immutable: a call keeps the one that it started with, whatever happens to the files."""

    def __init__(self, documents: Sequence[Document], *, embedding_model: str | None, cache_dir: Path | None):
        from onevoice.tools.knowledge.index import Entry, Index

        self.documents: Sequence[Document] = tuple(documents)
        self._starts = list(itertools.accumulate((len(d.content.parts) for d in documents), initial=0))
        # Documents that open and close together.
        self._groups = list(dict.fromkeys((document.needs, document.sources) for document in documents))
        entries = []
        for document in documents:
            group = self._groups.index((document.needs, document.sources))
            words = as_words if document.content.template else str
            for part in document.content.parts:
                headings = tuple(map(words, part.headings))
                entries.append(Entry(group, bool(document.needs), headings, words(part.text)))
        self._index = Index(
            entries, len(self._groups), embedding_model if self.searchable else None, cache_dir
        )

    @classmethod
    def load(
        cls,
        folder: Path,
        sources: Sequence[Source],
        *,
        fields: Collection[str] | None = None,
        budget: int = DEFAULT_BUDGET,
        embedding_model: str = DEFAULT_EMBEDDING_MODEL,
        cache_dir: Path | None = None,
        index: bool = True,
    ) -> "Library":
        """Blocks. Gives every thread the same library for as long as the files stay as they are."""
        folder = folder.resolve()
        known = None if fields is None else frozenset(fields)
        model = embedding_model if index else None
        shelf = _shelves.setdefault((folder, tuple(sources), known, budget, model, cache_dir), _Shelf())
        with shelf.lock:
            files, problems = find_files(folder, sources)
            if shelf.library is None or problems or files != list(shelf.contents):
                contents = _read(files, known, shelf.contents, problems)
                documents = _documents(contents, budget, checked=known is not None)
                shelf.library = cls(documents, embedding_model=model, cache_dir=cache_dir)
                shelf.contents = contents
            return shelf.library

    @property
    def searchable(self) -> bool:
        return not all(document.inline for document in self.documents)

    @property
    def warnings(self) -> list[str]:
        """What was left out of documents that could otherwise be read."""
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
        rank = self._index.ranker(question)
        ranking = rank(opened)

        filled = (self._fill(number, values) for number in ranking.answers)
        passages = tuple(itertools.islice(filter(None, filled), limit))
        locked: frozenset[str] = frozenset()
        if opened != offered:
            for best in rank(offered).answers[:1]:
                locked = self._locate(best)[0].needs.difference(facts)
        ranked = tuple(document.passage_id(at) for document, at in map(self._locate, ranking.order))
        return Found(passages, locked, ranked)

    def _locate(self, number: int) -> tuple[Document, int]:
        owner = bisect.bisect_right(self._starts, number) - 1
        return self.documents[owner], number - self._starts[owner]

    def _fill(self, number: int, values: Mapping[str, Any]) -> Passage | None:
        document, position = self._locate(number)
        try:
            return document.passage(position, values)
        except TemplateError:
            # A gap in one caller's record costs that passage, not the lookup.
            absent = sorted(name for name in document.fields if values.get(name) is None)
            log.warning("knowledge passage left out", passage=document.passage_id(position), absent=absent)
            return None


@dataclass
class _Shelf:
    lock: threading.Lock = field(default_factory=threading.Lock)
    contents: Mapping[File, Content] = field(default_factory=dict)
    library: Library | None = None


_shelves: dict[object, _Shelf] = {}


def _read(
    files: Sequence[File], fields: frozenset[str] | None, before: Mapping[File, Content], problems: list[str]
) -> dict[File, Content]:
    contents: dict[File, Content] = {}
    passages = 0
    for file in files:
        try:
            contents[file] = before.get(file) or read_content(file, fields)
        except KnowledgeError as error:
            problems += error.problems
            continue
        passages += len(contents[file].parts)
        if passages > MAX_PASSAGES:
            problems.append(f"{file.path}: too large: it takes the knowledge past {MAX_PASSAGES:,} passages")
            break
    if problems:
        raise KnowledgeError(problems)
    return contents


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

"""Keeps one agent's library up to date with its files, for all of a process's calls."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from onevoice.tools.knowledge.documents import Content, Document, read_content
from onevoice.tools.knowledge.sources import File, KnowledgeError, Source, find_files

if TYPE_CHECKING:
    from onevoice.tools.knowledge.library import Library

MAX_PASSAGES = 250_000

Contents = Mapping[File, Content]
Listing = tuple[list[File], list[str]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Edition:
    contents: Contents
    library: "Library"

    def is_of(self, listing: Listing) -> bool:
        return listing == (list(self.contents), [])

    def safe_beside(self, files: Sequence[File]) -> "Library":
        """When a document and a gated file have both changed, its text may have moved behind that gate."""
        gates = {file.needs for file in files if file not in self.contents}
        changed = self.contents.keys() - set(files)
        return self.library.without(
            {file.path for file in changed if not all(gate <= file.needs for gate in gates)}
        )


class LibraryCache:
    def __init__(
        self,
        folder: Path,
        sources: Sequence[Source],
        fields: frozenset[str] | None,
        build: Callable[[Contents], "Library"],
    ) -> None:
        self._folder, self._sources, self._fields, self._build = folder, sources, fields, build
        self._building, self._starting = threading.Lock(), threading.Lock()
        self._edition: _Edition | None = None
        self._tried: Listing | None = None
        self._rebuild: threading.Thread | None = None
        self._due = 0.0

    def library(self, rebuild_wait: float | None) -> "Library":
        if rebuild_wait is None or self._edition is None:
            with self._building:
                listing = find_files(self._folder, self._sources)
                if self._edition is None or not self._edition.is_of(listing):
                    self._edition = self._made(listing)
                return self._edition.library

        listing = find_files(self._folder, self._sources)
        if self._edition.is_of(listing):
            return self._edition.library
        with self._starting:
            if listing != self._tried and not (self._rebuild and self._rebuild.is_alive()):
                self._tried, self._due = listing, time.monotonic() + rebuild_wait
                self._rebuild = threading.Thread(
                    target=self._renew, args=[listing, self._edition], name="knowledge", daemon=True
                )
                self._rebuild.start()
        if self._rebuild:
            self._rebuild.join(self._due - time.monotonic())
        return self._edition.safe_beside(listing[0])

    def _renew(self, listing: Listing, last: _Edition) -> None:
        try:
            with self._building:
                edition = self._made(listing)
                _refuse_new_leaks(last.library.documents, edition.library.documents)
                self._edition = edition
        except KnowledgeError as error:
            causes = dict.fromkeys(_discreet(problem, listing[0]) for problem in error.problems)
            log.warning("knowledge stays as it last was: %s", "; ".join(causes))

    def _made(self, listing: Listing) -> _Edition:
        files, problems = listing[0], list(listing[1])
        before = self._edition.contents if self._edition else {}
        contents: dict[File, Content] = {}
        passages = 0
        for file in files:
            try:
                contents[file] = before.get(file) or read_content(file, self._fields)
            except KnowledgeError as error:
                problems += error.problems
                continue
            passages += len(contents[file].parts)
            if passages > MAX_PASSAGES:
                problems.append(
                    f"{file.path}: too large: it takes the knowledge past {MAX_PASSAGES:,} passages"
                )
                break
        if problems:
            raise KnowledgeError(problems)
        return _Edition(contents, self._build(contents))


def _refuse_new_leaks(before: Sequence[Document], after: Sequence[Document]) -> None:
    """The agent was checked when the worker started, and an edit must not get round that."""

    def fields(documents: Iterable[Document], *, gated: bool) -> set[str]:
        return {name for each in documents if bool(each.needs) == gated for name in each.fields}

    leaked = (fields(after, gated=False) & fields(after, gated=True)) - fields(before, gated=False)
    if problems := [
        f"{document.path}: '{name}' is kept behind a gate. If it is public, restart the worker."
        for document in after
        if not document.needs
        for name in sorted(document.fields & leaked)
    ]:
        raise KnowledgeError(problems)


def _discreet(problem: str, files: Sequence[File]) -> str:
    """A problem names its file and can quote it."""
    for file in files:
        if file.needs and problem.startswith(f"{file.path}:"):
            gate = " and ".join(sorted(file.needs))
            return f"a file that needs {gate} cannot be read. `onevoice check` names it."
    return problem

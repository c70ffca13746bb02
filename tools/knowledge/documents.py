"""A document and its passages: read once, and filled in for each caller."""

import difflib
import functools
import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.tools.clock import NOW
from onevoice.tools.files import FileError
from onevoice.tools.knowledge import placeholders, readers
from onevoice.tools.knowledge.passages import Part, split
from onevoice.tools.knowledge.sources import File, KnowledgeError
from onevoice.tools.templates import Template, TemplateError

_CUT = "\uffff"  # no character, so no text or value holds it

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Passage:
    id: str
    text: str
    source: str
    heading: str
    page: int | None


@dataclass(frozen=True)
class Content:
    text: str
    parts: tuple[Part, ...]
    template: Template | None = None
    # For each part that has placeholders, by position.
    fillers: Mapping[int, Template] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    @property
    def tokens(self) -> int:
        return -(-len(self.text.encode()) // 4)


@dataclass(frozen=True, eq=False)
class Document:
    source: str
    sources: frozenset[str]  # every source that matches the file; `source` is the strictest
    path: str
    needs: frozenset[str]
    inline: bool
    content: Content = field(repr=False)
    # With no list of the record's fields, only a caller's record can show that braces are placeholders.
    checked: bool = field(repr=False)

    @property
    def fields(self) -> frozenset[str]:
        """Of the record."""
        return self.content.template.fields - {NOW} if self.content.template else frozenset()

    def render(self, values: Mapping[str, Any]) -> str:
        if self.content.template and self._fills(values):
            return self.content.template.render(values)
        return self.content.text

    def passage_id(self, position: int) -> str:
        return f"{self.path}#{self.content.parts[position].label or position + 1}"

    def passage(self, position: int, values: Mapping[str, Any]) -> Passage | None:
        """None when a condition leaves nothing of it for this caller."""
        part = self.content.parts[position]
        heading, text = " > ".join(part.headings), part.text
        if position in self.content.fillers and self._fills(values):
            heading, text = self.content.fillers[position].render(values).split(_CUT)[-3:-1]
        if not text.strip():
            return None
        # An answer such as "Yes." means nothing without its question.
        text = f"{heading}\n{text.strip()}".strip()
        return Passage(self.passage_id(position), text, self.path, heading, part.page)

    def _fills(self, values: Mapping[str, Any]) -> bool:
        if self.checked or not self.fields or not self.fields.isdisjoint(values):
            return True
        _log_unfilled(self.path, self.fields)
        return False


@functools.cache  # a document is rendered at every turn
def _log_unfilled(path: str, names: frozenset[str]) -> None:
    log.warning("%s is given with its braces unfilled: the record lacks %s", path, sorted(names))


def read_content(file: File, fields: Collection[str] | None) -> Content:
    try:
        reading = readers.read(file.location)
        if file.location.suffix.lower() in readers.PLAIN and placeholders.is_template(reading.text):
            return _template(reading.text, file.path, fields)
    except FileError as error:
        raise KnowledgeError([file.path + str(error).removeprefix(file.location.name)]) from error
    except TemplateError as error:
        raise KnowledgeError([str(error)]) from error
    parts = reading.parts or split(reading.text, pages=reading.pages)
    return Content(reading.text, tuple(parts), warnings=tuple(f"{file.path}: {w}" for w in reading.warnings))


def _template(text: str, path: str, fields: Collection[str] | None) -> Content:
    text = text.replace(_CUT, " ")
    template = Template(placeholders.as_jinja(text), where=path)
    if fields is not None and (unknown := template.fields - {NOW, *fields}):
        raise KnowledgeError([_unknown(name, template, fields) for name in sorted(unknown)])
    parts = split(text, whole=placeholders.unbreakable(text))
    fillers: dict[int, Template] = {}
    definitions = ""
    for position, part in enumerate(parts):
        written = " > ".join(part.headings), part.text
        if any(map(placeholders.is_template, written)):
            heading, body = map(placeholders.as_jinja, written)
            fillers[position] = Template(f"{definitions}{_CUT}{heading}{_CUT}{body}{_CUT}", where=path)
            if placeholders.defines(part.text):
                definitions += body
    unchecked = (
        f"{template.place_of(name)}: '{name}' cannot be checked, and may be read out in its braces if a "
        "caller's record lacks it. To check it, have 'record' return a dataclass or a TypedDict."
        for name in sorted(template.fields - {NOW} if fields is None else ())
    )
    return Content(text, tuple(parts), template, fillers, tuple(unchecked))


def _unknown(name: str, template: Template, fields: Collection[str]) -> str:
    close = difflib.get_close_matches(name, list(fields), n=1)
    advice = (
        f"Did you mean '{close[0]}'?" if close else "To keep the braces as text, put them in `backticks`."
    )
    return f"{template.place_of(name)}: the record has no field '{name}'. {advice}"

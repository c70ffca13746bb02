"""One call's use of the agent's knowledge, which all calls share."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from livekit.agents import ToolError

from onevoice.definition.library import library_of
from onevoice.definition.model import Definition
from onevoice.prompts import phrase
from onevoice.router.entries import LookedUp
from onevoice.router.rules import how_to_establish
from onevoice.tools.knowledge import Document, Found, Library, Passage
from onevoice.tools.templates import TemplateError


class CallKnowledge:
    def __init__(
        self,
        definition: Definition,
        values: Callable[[frozenset[str]], Mapping[str, Any]],
        log: Callable[[LookedUp], None],
    ) -> None:
        """`values` gives what the documents' templates see, under some facts."""
        self._definition, self._values, self._log = definition, values, log
        self._library: Library | None = None
        self._inline: list[Document] = []
        self._templates: dict[str, Document] = {}
        self._quoted: dict[tuple[Document, int], str] = {}  # passages with a caller's values, as first given
        self._changed: set[tuple[Document, int]] = set()

    @property
    def searchable(self) -> bool:
        return self._library is not None and self._library.searchable

    @property
    def gates(self) -> dict[str, list[frozenset[str]]]:
        """Of each field of the record that a gated document uses."""
        gates: dict[str, list[frozenset[str]]] = {}
        for document in (each for each in self._templates.values() if each.needs):
            for name in document.fields - self._definition.rules.public:
                gates.setdefault(name, []).append(document.needs)
        return gates

    async def load(self) -> None:
        if self._definition.knowledge:
            self._library = library = await asyncio.to_thread(library_of, self._definition)
            self._inline = [document for document in library.documents if document.inline]
            self._templates = {
                document.path: document for document in library.documents if document.content.template
            }

    def references(self, facts: frozenset[str], agent: str) -> dict[str, str]:
        """Small documents whose gates are open, and passages that have changed since they were looked up."""
        if self._library is None:
            return {}
        only, values = self._only(agent), self._values(facts)

        def is_open(document: Document) -> bool:
            return document.needs <= facts and (only is None or not document.sources.isdisjoint(only))

        texts = {document.path: _render(document, values) for document in self._inline if is_open(document)}
        for (document, position), quoted in self._quoted.items():
            # The model keeps what it has looked up, even as an agent that could not have.
            if document.needs <= facts and (
                (text := _passage(document, position, values)) != quoted
                or (document, position) in self._changed
            ):
                self._changed.add((document, position))
                texts[document.passage_id(position)] = phrase("newer_passage", text=text)
        return {name: text for name, text in texts.items() if text.strip()}

    async def find(self, question: str, facts: frozenset[str], agent: str, *, ahead: bool = False) -> Found:
        if self._library is None:
            raise ToolError(phrase("no_passages"))
        values = self._values(facts)
        found = await asyncio.to_thread(
            self._library.search, question, facts=facts, values=values, only=self._only(agent)
        )
        found = replace(
            found, passages=tuple(p for each in found.passages if (p := self._quote(each, facts)).text)
        )
        if found.passages or not ahead:
            sources = [passage.id for passage in found.passages]
            self._log(LookedUp(question, tuple(sources), tuple(sorted(found.locked)), ahead))
        return found

    async def answer(self, question: str, facts: frozenset[str], agent: str) -> str:
        found = await self.find(question, facts, agent)
        parts = [passage.text for passage in found.passages]
        if found.locked:
            how = how_to_establish(self._definition.rules, found.locked)
            parts.append(phrase("locked_passages", facts=sorted(found.locked), how=how))
        return "\n\n".join(parts) or phrase("no_passages")

    def _quote(self, passage: Passage, facts: frozenset[str]) -> Passage:
        """Filled in once more, since a write may have ended during the search."""
        if (document := self._templates.get(passage.source)) is None:
            return passage
        position = next(n for n in range(len(document.content.parts)) if document.passage_id(n) == passage.id)
        text = _passage(document, position, self._values(facts))
        self._quoted.setdefault((document, position), text)
        return replace(passage, text=text)

    def _only(self, agent: str) -> frozenset[str] | None:
        persona = self._definition.personas.get(agent)
        return persona.knowledge if persona else None if agent else frozenset()


def _render(document: Document, values: Mapping[str, Any]) -> str:
    try:
        return document.render(values)
    except TemplateError:
        # A gap in one caller's record costs that passage, and not the document.
        return "\n\n".join(_passage(document, at, values) for at in range(len(document.content.parts)))


def _passage(document: Document, position: int, values: Mapping[str, Any]) -> str:
    with suppress(TemplateError):
        if passage := document.passage(position, values):
            return passage.text
    return ""

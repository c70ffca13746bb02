"""Searches the knowledge while the caller is still speaking, so that the first response can answer.

Nothing ever waits for this: what is not there by the end of the turn is left to the search tool.
"""

import asyncio
from collections.abc import Sequence

from onevoice.models.backend import LookAheadOptions
from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.router.items import ToolCall
from onevoice.router.rules import Rules
from onevoice.session.knowledge import CallKnowledge
from onevoice.session.router_loop import RouterLoop
from onevoice.settings import KnowledgeSettings
from onevoice.tools.knowledge import Passage
from onevoice.tools.spoken.language import base_language

SEARCH_EVERY = 0.05  # seconds. The last word leaves only about 0.1 s before the turn ends
CHARACTERS = 3200  # of passages in one turn: about 800 tokens


def look_ahead_options(rules: Rules) -> LookAheadOptions | None:
    """None if it is off. A grounded agent must call a tool first in any case, so it has nothing to gain."""
    if rules.grounded or not (settings := KnowledgeSettings.of()).look_ahead:
        return None
    languages = tuple(map(base_language, rules.language_tags))
    return LookAheadOptions(languages, settings.azure_openai_look_ahead_deployment)


class LookAhead:
    def __init__(self, loop: RouterLoop, knowledge: CallKnowledge, rules: Rules) -> None:
        self._loop, self._knowledge, self._rules = loop, knowledge, rules
        self.options: LookAheadOptions | None = None  # None: it is off
        self._grown = asyncio.Event()
        self._turn = 0
        self._words = ""
        self._guesses: set[str] = set()  # the notes that this turn has added

    def start(self) -> None:
        self.options = look_ahead_options(self._rules) if self._knowledge.searchable else None
        if self.options:
            self._loop.spawn(self._search())

    def words_so_far(self, words: str | None) -> None:
        if words is None:
            self._turn, self._words, self._guesses = self._turn + 1, "", set()
        elif words.strip() != self._words:
            self._words = words.strip()
            self._grown.set()

    async def _search(self) -> None:
        view = self._loop.view
        while True:
            await self._grown.wait()
            self._grown.clear()
            if self._words and not view.rate_limit_near:
                asked = self._turn, view.facts, view.agent.agent
                found = await self._knowledge.find(self._words, view.facts, view.agent.agent, ahead=True)
                # Meanwhile the turn may have ended, or a gate may have closed.
                if asked == (self._turn, view.facts, view.agent.agent):
                    self._offer(found.passages)
            await asyncio.sleep(SEARCH_EVERY)

    def _offer(self, passages: Sequence[Passage]) -> None:
        """A guess from half a question is taken back, so only the last search's passages are billed."""
        items = [i for i in self._loop.view.items.values() if not isinstance(i, ToolCall)]
        given = [item.text for item in items if item.text not in self._guesses]
        notes: list[str] = []
        for passage in passages:
            note = phrase("reference", name=passage.source, text=passage.text)
            known = any(passage.text.strip() in text for text in given)
            if not known and len(note) + sum(map(len, notes)) <= CHARACTERS:
                notes.append(note)
        before, self._guesses = self._guesses, set(notes)
        for note in notes:
            if note not in before:
                self._loop.dispatch(events.KnowledgeFound(note))
        if overtaken := tuple(item.id for item in items if item.text in before - self._guesses):
            self._loop.dispatch(events.HistoryEdited(removed=overtaken))

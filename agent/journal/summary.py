"""A call's summary and its search words, kept up to date as its entries are stored."""

from collections import Counter
from typing import Any

from onevoice.journal.queries import words
from onevoice.journal.schema import COUNTS
from onevoice.router.entries import (
    CallEnded,
    CallResumed,
    Entry,
    FactChanged,
    HandedOff,
    LookedUp,
    Recovered,
    ResponseEnded,
    SignalFired,
    SoundIgnored,
    ToolEnded,
    ToolStarted,
    TurnAnswered,
    TurnStarted,
)
from onevoice.router.items import Message, ToolOutput
from onevoice.tools.builtin import NO_TOOL_FITS

ALWAYS_CURRENT = 500  # distinct words, up to which each new one is stored at once
GROWTH = 1 / 8  # the share of new words that a longer list waits for
_COUNTED = {TurnStarted: "turns", ToolStarted: "tools", Recovered: "repairs", CallResumed: "resumes"}


class RunningSummary:
    def __init__(self) -> None:
        self.values: dict[str, Any] = dict.fromkeys(COUNTS, 0)  # by column
        self.values |= {"waited": 0.0, "cost": 0.0, "facts": [], "ended_at": None, "end_reason": None}
        self.words = SearchWords()
        self._asked: dict[int, str] = {}  # the caller's words, by turn

    def count(self, entry: Entry) -> None:
        values = self.values
        match entry.body:
            case ToolEnded(outcome=outcome):
                values["failures"] += outcome != "done"
            case HandedOff(old_agent_id=old):
                values["handoffs"] += old is not None
            case SoundIgnored(turns=retracted):
                values["turns"] -= retracted
            case TurnAnswered(latency=latency):
                values["answers"] += 1
                values["waited"] += latency
            case ResponseEnded(usage=usage, cost=cost):
                values["input_tokens"] += usage.input_tokens
                values["output_tokens"] += usage.output_tokens
                values["cost"] = None if cost is None or values["cost"] is None else values["cost"] + cost
            case FactChanged(name=name, holds=holds):
                others = [other for other in values["facts"] if other != name]
                values["facts"] = [*others, name] if holds else others
            case CallEnded(reason=reason):
                values["ended_at"], values["end_reason"] = entry.at, reason
            case body if column := _COUNTED.get(type(body)):
                values[column] += 1

    def read(self, seq: int, entry: Entry) -> str | None:
        """Takes an entry as it is stored, perhaps once more. Returns a question that it left unanswered."""
        match entry.body:
            case Message(role="user", text=text):
                self.words.put(seq, text)
                self._asked[entry.turn] = text
            case Message(role="assistant", text=text) | CallEnded(reason=text):
                self.words.put(seq, text)
            case ToolStarted(name=name) | FactChanged(name=name) | SignalFired(name=name):
                self.words.put(seq, name)
            case LookedUp(question=question, found=(), locked=(), ahead=False):
                return question
            case ToolOutput(name=name) if name == NO_TOOL_FITS:
                return self._asked.get(entry.turn)
        return None


class SearchWords:
    """Each word of a call once. They share a row, so a long list is stored again only when it has grown."""

    def __init__(self) -> None:
        self._by_source: dict[object, set[str]] = {}
        self._counts = Counter[str]()
        self._added, self._removed = 0, False

    def put(self, source: object, text: str) -> None:
        """Replaces the words that this source had."""
        old, new = self._by_source.get(source, set()), set(words(text))
        self._by_source[source] = new
        for word in new - old:
            self._added += word not in self._counts
            self._counts[word] += 1
        for word in old - new:
            self._counts[word] -= 1
            if not self._counts[word]:
                del self._counts[word]
                self._removed = True  # it may be an identity answer, so this cannot wait

    def due(self, *, last: bool) -> str | None:
        """All the words, if it is time to store them."""
        waiting_for = 0 if last or len(self._counts) <= ALWAYS_CURRENT else len(self._counts) * GROWTH
        return " ".join(self._counts) if self._removed or self._added > waiting_for else None

    def mark_stored(self) -> None:
        self._added, self._removed = 0, False

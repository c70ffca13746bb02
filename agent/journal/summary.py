"""A call's summary and its search words, kept up to date as its entries are stored."""

from typing import Any

from onevoice.journal.attempts import Attempts
from onevoice.journal.schema import COUNTS
from onevoice.journal.search_words import SearchWords
from onevoice.router.entries import (
    Billed,
    CallEnded,
    CallResumed,
    Entry,
    FactChanged,
    HandedOff,
    LookedUp,
    Recovered,
    ReplyStopped,
    ResponseEnded,
    SoundIgnored,
    ToolEnded,
    ToolStarted,
    TurnAnswered,
    TurnStarted,
)
from onevoice.router.items import Message, ToolOutput
from onevoice.tools.builtin import NO_TOOL_FITS

_COUNTED = {
    TurnStarted: "turns",
    ToolStarted: "tools",
    Recovered: "repairs",
    ReplyStopped: "false_replies",
    CallResumed: "resumes",
}


class RunningSummary:
    def __init__(self) -> None:
        self.values: dict[str, Any] = dict.fromkeys(COUNTS, 0)  # by column
        self.values |= {"waited": 0.0, "cost": 0.0, "facts": [], "ended_at": None, "end_reason": None}
        self.words = SearchWords()
        self._attempts = Attempts()
        self._asked: dict[int, str] = {}  # the caller's words, by turn

    def count(self, entry: Entry) -> None:
        values = self.values
        values["repairs"] -= len(self._attempts.failed(entry))
        match entry.body:
            case ToolEnded(outcome=outcome, wrong_answer=wrong_answer):
                values["failures"] += outcome != "done" and not wrong_answer
            case HandedOff(old_agent_id=old):
                values["handoffs"] += old is not None
            case SoundIgnored(turns=retracted):
                values["turns"] -= retracted
            case TurnAnswered(latency=latency):
                values["answers"] += 1
                values["waited"] += latency
            case ResponseEnded(usage=usage, cost=cost) | Billed(usage=usage, cost=cost):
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
        self.words.put_entry(seq, entry)
        match entry.body:
            case Message(role="user", text=text):
                self._asked[entry.turn] = text
            case LookedUp(question=question, found=(), locked=(), ahead=False):
                return question
            case ToolOutput(name=name) if name == NO_TOOL_FITS:
                return self._asked.get(entry.turn)
        return None

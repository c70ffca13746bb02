"""A call's entries as turns: what was said, what took how long, and what came of it.

An entry is written when something ends, which may be a turn later than it began. Each thing is filed under
the turn in which it began.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from onevoice.journal.export import items
from onevoice.router.entries import Entry
from onevoice.router.items import Message

SHORTEST_QUEUE = 0.001  # seconds
NOTED = ("fact", "consent", "quiz", "transfer", "lookup", "repair", "tool_refused", "resumed", "ended")


@dataclass
class Span:
    kind: str  # caller, model, queue, tool or speech
    name: str  # a tool's name, or a response's purpose
    start: float
    end: float | None  # None: it is still going on, or the job died
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Line:
    who: str  # "caller", or the agent who spoke
    by_caller: bool
    at: float
    text: str
    interrupted: bool


@dataclass(frozen=True)
class Note:
    kind: str  # the entry's
    at: float
    data: dict[str, Any]


@dataclass
class Turn:
    number: int  # 0 is all that comes before the caller's first
    source: str | None
    began: float
    at: float  # when the caller stopped
    latency: float | None = None
    cost: float | None = 0.0
    lines: list[Line] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def turns(entries: Sequence[Entry]) -> list[Turn]:
    if not entries:
        return []
    timeline = _Timeline(entries)
    for entry in entries:
        timeline.take(entry)
    for entry in entries:
        if entry.kind == "draft":
            timeline.mark_draft(entry)
    for turn in timeline.turns:
        turn.spans.sort(key=lambda span: span.start)
        turn.lines.sort(key=lambda line: (not line.by_caller, line.at))
    return [turn for turn in timeline.turns if turn.number or turn.lines or turn.spans or turn.notes]


class _Timeline:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.turns = [Turn(0, None, entries[0].at, entries[0].at)]
        for entry in entries:
            if entry.kind == "turn":
                began = max(entry.data["spoke_at"] or entry.at, self.turns[-1].at)
                self.turns.append(Turn(len(self.turns), entry.data["source"], began, entry.at))
        self._upcoming = iter(self.turns)
        self._turn = next(self._upcoming)
        self._talk = {i.id: i for i in items(entries) if isinstance(i, Message) and i.role != "system"}
        self._spans: dict[str, Span] = {}
        self._signals: dict[str, Note] = {}
        self._speech: Span | None = None

    def take(self, entry: Entry) -> None:
        turn, at, data = self._turn, entry.at, dict(entry.data)
        match entry.kind:
            case "turn":
                self._turn = turn = next(self._upcoming)
                turn.spans.append(Span("caller", data["source"], turn.began, at))
            case "speech":
                self._spans[data["id"]] = self._speech = Span("speech", data["purpose"], at, None)
                turn.spans.append(self._speech)
                self._say(entry)
            case "item" | "item_removed":
                self._say(entry)
                if speech := self._spans.get(data["id"]):
                    speech.end = at
            case "answered":
                turn.latency = data["latency"]
                if self._speech:  # a draft's item is stored once it is made, well before it has played
                    self._speech.end = at
            case "response":
                self._respond(entry)
            case "tool_started":
                if at - data["queued_at"] >= SHORTEST_QUEUE:
                    turn.spans.append(Span("queue", data["name"], data["queued_at"], at))
                self._spans[data["id"]] = span = Span("tool", data["name"], at, None, data)
                turn.spans.append(span)
            case "tool_ended" if run := self._spans.get(data["id"]):
                run.end = at
                run.data |= data
            case "signal":
                self._signals[data["id"]] = note = Note("signal", at, data)
                turn.notes.append(note)
            case "signal_ended" if signal := self._signals.get(data["id"]):
                signal.data["outcome"] = data["outcome"]
            case kind if kind in NOTED or (kind == "handoff" and data["old_agent_id"]):
                turn.notes.append(Note(kind, at, data))

    def _say(self, entry: Entry) -> None:
        """In the place where it first appears, and in its last wording."""
        if (said := self._talk.pop(entry.data["id"], None)) and (said.text or said.role == "user"):
            by_caller = said.role == "user"
            # The caller's item comes just before the turn that it opens.
            turn, who = (self._during(entry.at), "caller") if by_caller else (self._turn, entry.agent)
            turn.lines.append(Line(who, by_caller, entry.at, said.text, said.interrupted))

    def _respond(self, entry: Entry) -> None:
        data = dict(entry.data)
        turn = self._during(data["asked_at"])
        turn.spans.append(Span("model", data["purpose"], data["asked_at"], entry.at, data))
        turn.cost = None if turn.cost is None or data["cost"] is None else turn.cost + data["cost"]

    def mark_draft(self, entry: Entry) -> None:
        """A draft that is taken up while it is still being made is stored as a reply."""
        spans = self._during(entry.at).spans
        made = [s for s in spans if s.kind == "model" and s.name in ("draft", "reply") and s.start < entry.at]
        if draft := max(made, key=lambda span: span.start, default=None):
            draft.name, draft.data["used"] = "draft", entry.data["used"]

    def _during(self, at: float) -> Turn:
        return self.turns[max(0, bisect_right(self.turns, at, key=lambda turn: turn.began) - 1)]

"""A call's entries as turns: what was said, what took how long, and what came of it.

An entry is written when something ends, which may be a turn later than it began. Each thing is filed under
the turn in which it began.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from onevoice.journal.attempts import Attempts, is_attempt
from onevoice.journal.turns import CallTurn, by_turn
from onevoice.router import entries as kinds
from onevoice.router.entries import Entry
from onevoice.router.items import Message
from onevoice.tools.spoken.redaction import WITHHELD

SHORTEST_QUEUE = 0.001  # seconds
SHORTEST_WAIT = 0.05
NOTED = (
    kinds.FactChanged
    | kinds.ConsentDecided
    | kinds.QuizGraded
    | kinds.TransferEnded
    | kinds.Briefing
    | kinds.PersonJoined
    | kinds.PersonLeft
    | kinds.Supervised
    | kinds.LookedUp
    | kinds.CallQueued
    | kinds.ToolRefused
    | kinds.ReplyStopped
    | kinds.SpeechDelayed
    | kinds.NoticeHeard
    | kinds.RecordingDeclined
    | kinds.SoundIgnored
    | kinds.LanguageChanged
    | kinds.CallResumed
    | kinds.CallEnded
)


@dataclass
class Span:
    kind: str  # caller, model, pause, queue, tool or speech
    name: str  # a tool's name, or a response's purpose
    start: float
    end: float | None  # None: it is still going on, or the job died
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class TranscriptLine:
    who: str  # "caller", or the agent who spoke
    by_caller: bool
    at: float
    text: str
    interrupted: bool
    withheld: tuple[str, ...]  # the reasons


@dataclass(frozen=True)
class Note:
    kind: str  # the entry's
    at: float
    data: dict[str, Any]


@dataclass
class TimedTurn:
    number: int  # 0 is all that comes before the caller's first
    source: str | None
    began: float
    at: float  # when the caller stopped
    latency: float | None = None
    cost: float | None = 0.0
    lines: list[TranscriptLine] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def turns(entries: Sequence[Entry]) -> list[TimedTurn]:
    timeline = _Timeline(by_turn(entries))
    for turn in timeline.turns:
        turn.spans.sort(key=lambda span: span.start)
        turn.lines.sort(key=lambda line: (not line.by_caller, line.at))
    return [turn for turn in timeline.turns if turn.number or turn.lines or turn.spans or turn.notes]


class _Timeline:
    def __init__(self, turns: Sequence[CallTurn]) -> None:
        self.turns = [TimedTurn(turn.number, turn.source, turn.began, turn.at) for turn in turns]
        said = (entry.body for turn in turns for entry in turn.item_entries)
        self._talk = {item.id: item for item in said if isinstance(item, Message) and item.role != "system"}
        self._spans: dict[str, Span] = {}
        self._signals: dict[str, Note] = {}
        self._speech: Span | None = None
        self._failed_at = 0.0  # when the model last failed to give an answer that was owed
        self._attempts, self._repairs = Attempts(), dict[int, Note]()  # by the entry's `id`
        for turn, timed in zip(turns, self.turns, strict=True):
            for entry in turn.item_entries:
                if isinstance(entry.body, Message) and entry.body.role == "user":
                    self._say(timed, entry, entry.body.id)
            for entry in turn.entries:
                self._take(timed, entry)
        for entry in (entry for turn in turns for entry in turn.entries):
            if isinstance(entry.body, kinds.DraftSettled):
                self._mark_draft(entry.at, used=entry.body.used)

    def _take(self, turn: TimedTurn, entry: Entry) -> None:
        body, at, data = entry.body, entry.at, dict(entry.data)  # the page reads the data as JSON
        for failed in self._attempts.failed(entry):
            self._repairs[id(failed)].data["failed"] = True
        match body:
            case kinds.TurnStarted():
                turn.spans.append(Span("caller", body.source, turn.began, at))
            case kinds.SpeechStarted():
                self._spans[body.id] = self._speech = Span("speech", body.purpose, at, None)
                turn.spans.append(self._speech)
                self._say(turn, entry, body.id)
            case Message(role="assistant") | kinds.ItemRemoved():
                self._say(turn, entry, body.id)
                if speech := self._spans.get(body.id):
                    speech.end = at
            case kinds.TurnAnswered():
                turn.latency = body.latency
                if self._speech:  # a draft's item is stored once it is made, well before it has played
                    self._speech.end = at
            case kinds.ResponseEnded():
                asked = self._during(body.asked_at)
                if body.purpose in ("reply", "forced"):
                    self._show_pause(asked, body.asked_at)
                asked.spans.append(Span("model", body.purpose, body.asked_at, at, data))
                asked.cost = None if asked.cost is None or body.cost is None else asked.cost + body.cost
            case kinds.Billed():
                turn.cost = None if turn.cost is None or body.cost is None else turn.cost + body.cost
            case kinds.ToolStarted():
                if at - body.queued_at >= SHORTEST_QUEUE:
                    turn.spans.append(Span("queue", body.name, body.queued_at, at))
                self._spans[body.id] = span = Span("tool", body.name, at, None, data)
                turn.spans.append(span)
            case kinds.ToolEnded() if run := self._spans.get(body.id):
                run.end = at
                run.data |= data
            case kinds.Recovered():
                self._repairs[id(entry)] = note = Note(entry.kind, at, data)
                turn.notes.append(note)
                if is_attempt(body):
                    self._show_wait(turn, body.what, at)
            case kinds.SignalFired():
                self._signals[body.id] = note = Note(entry.kind, at, data)
                turn.notes.append(note)
            case kinds.SignalEnded() if signal := self._signals.get(body.id):
                signal.data["outcome"] = body.outcome
            case _ if isinstance(body, NOTED) or (isinstance(body, kinds.HandedOff) and body.old_agent_id):
                turn.notes.append(Note(entry.kind, at, data))

    def _say(self, turn: TimedTurn, entry: Entry, item_id: str) -> None:
        """Once, and in its last wording. The agent's words stand where they began to play."""
        if (said := self._talk.pop(item_id, None)) and (said.text or said.role == "user"):
            by_caller = said.role == "user"
            who = "caller" if by_caller else entry.agent
            withheld = said.withheld or (("not_stored",) if WITHHELD in said.text else ())  # in format 1
            turn.lines.append(TranscriptLine(who, by_caller, entry.at, said.text, said.interrupted, withheld))

    def _show_wait(self, turn: TimedTurn, what: str, at: float) -> None:
        """A response that never ends has no entry. It is taken to begin when all else had ended."""
        start = max([turn.at, *(span.end for span in turn.spans if span.end and span.kind != "speech")])
        idle = turn.latency is not None or (not turn.number and bool(turn.lines))
        if idle and what != "response_stalled":
            return
        self._failed_at = at
        if at - start >= SHORTEST_WAIT:
            turn.spans.append(Span("model", "unfinished", start, at, {"status": what}))

    def _show_pause(self, turn: TimedTurn, until: float) -> None:
        """Between a failure and the next request, as when a rate limit is waited out."""
        if turn.at <= self._failed_at <= until - SHORTEST_WAIT:
            turn.spans.append(Span("pause", "", self._failed_at, until))
        if self._failed_at <= until:
            self._failed_at = 0.0

    def _mark_draft(self, at: float, *, used: bool) -> None:
        """A draft that is taken up while it is still being made is stored as a reply."""
        spans = self._during(at).spans
        made = [s for s in spans if s.kind == "model" and s.name in ("draft", "reply") and s.start < at]
        if draft := max(made, key=lambda span: span.start, default=None):
            draft.name, draft.data["used"] = "draft", used

    def _during(self, at: float) -> TimedTurn:
        return self.turns[max(0, bisect_right(self.turns, at, key=lambda turn: turn.began) - 1)]

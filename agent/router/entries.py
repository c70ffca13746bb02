"""The account of a call, which the journal, the logs, the metrics and the console all read.

An `Entry` has a `kind` and its `data` as JSON, which is how it is stored and exported. Its `body` is the same
data as one of the classes below, or as an item of the conversation (`items.py`), whose kind is `item`. An
item with the same id as an earlier one replaces it.

A field of text is masked in the journal unless it is declared a `Label`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from onevoice.router import stored
from onevoice.router.items import Facts, Item, Message, ToolCall, ToolOutput
from onevoice.router.stored import NOT_PERSONAL, OMIT_NONE, Label, stored_as
from onevoice.router.usage import Usage

NOTICEABLE_DELAY = 0.02  # seconds that audio has waited for its text


@dataclass(frozen=True)
class TurnStarted:
    source: Literal["voice", "text", "keypad", "page"]
    spoke_at: float | None = None


NoTurn = Literal["listening", "echo", "aside", "no_words"]


@dataclass(frozen=True)
class SoundIgnored:
    was: NoTurn
    turns: int = 0  # the latest `turn` entries that were made for it before its words were known


@dataclass(frozen=True)
class NoticeHeard:
    text: str


@dataclass(frozen=True)
class RecordingDeclined:
    """By the caller. None of the call's audio is kept."""


@dataclass(frozen=True)
class LanguageChanged:
    language: Label


@dataclass(frozen=True)
class ItemRemoved:
    id: Label


@dataclass(frozen=True)
class ResponseEnded:
    id: Label
    purpose: Label
    status: Label
    reason: Label | None
    asked_at: float
    first_output_at: float | None
    calls: int
    usage: Annotated[Usage, NOT_PERSONAL]
    cost: float | None = field(default=None, metadata=OMIT_NONE)  # US dollars, which the journal adds


@dataclass(frozen=True)
class Billed:
    """What the provider counted apart from any response."""

    usage: Annotated[Usage, NOT_PERSONAL]
    cost: float | None = field(default=None, metadata=OMIT_NONE)


@dataclass(frozen=True)
class SpeechStarted:
    id: Label
    purpose: Label


@dataclass(frozen=True)
class SpeechDelayed:
    id: Label
    seconds: float  # of silence, while its audio waited for its text to be checked


@dataclass(frozen=True)
class ReplyStopped:
    id: Label  # of the item
    why: Label  # the kind of falsehood
    tool: Label  # or the fact, that it was about. Empty if none fits
    words: str  # those that were false
    reported_only: bool  # the agent file lets such a reply play


@dataclass(frozen=True)
class DraftSettled:
    used: bool  # whether a reply that was made ahead of its verdict could be played


@dataclass(frozen=True)
class TurnAnswered:
    latency: float
    responses: int


@dataclass(frozen=True)
class ToolStarted:
    id: Label
    name: Label
    arguments: Mapping[str, Any]
    key: Label | None  # a write's idempotency key
    write: bool
    secret: bool  # its arguments are identity answers
    queued_at: float


@dataclass(frozen=True)
class ToolEnded:
    id: Label
    name: Label
    outcome: Literal["done", "failed", "unknown"]
    output: str
    seconds: float
    # An identity check that worked, and found that the caller's answer does not match.
    wrong_answer: Literal[True] | None = field(default=None, metadata=OMIT_NONE)


@dataclass(frozen=True)
class ToolRefused:
    id: Label
    name: Label
    why: Label
    arguments: Mapping[str, Any]
    secret: bool


@dataclass(frozen=True)
class WriteArchived:
    """An older write, which checkpoints leave out from here on. See `checkpoint.py`."""

    write_key: Label
    name: Label
    key: Label
    run_id: Label
    turn: int
    required_facts: Facts = field(metadata=stored_as("under"))
    heard_in: int | None
    hands_off: bool


@dataclass(frozen=True)
class RecordArchived:
    """Older changes to the record, which the journal adds. See `journal/changes.py`."""

    changes: list[Any]


@dataclass(frozen=True)
class FactChanged:
    name: Label
    holds: bool


@dataclass(frozen=True)
class ConsentDecided:
    subject: Label  # the tool or the fact
    decision: Literal["yes", "no", "unclear"]
    read: str
    played: str
    read_at: float | None
    said: str | None
    verdict: Label | None  # the model's


@dataclass(frozen=True)
class QuizGraded:
    fact: Label
    question: Label
    said: str | None
    grade: Literal["correct", "wrong", "unanswered"]
    judged_by: Literal["code", "model"]


@dataclass(frozen=True)
class HandedOff:
    id: Label
    old_agent_id: Label | None
    new_agent_id: Label
    reason: Label


@dataclass(frozen=True)
class TransferStarted:
    """A warm one: the caller is on hold."""

    name: Label
    console: bool  # that is rung, and not a phone


@dataclass(frozen=True)
class Briefing:
    reason: Label
    facts: tuple[Label, ...]
    unverified: bool  # the agent has an identity check, and the caller has not passed it
    done: tuple[Label, ...]  # writes
    unsure: tuple[Label, ...]  # writes whose outcome is not known
    summary: str
    last_words: str  # the caller's, if there is no summary


@dataclass(frozen=True)
class TransferEnded:
    name: Label
    outcome: Label


@dataclass(frozen=True)
class PersonJoined:
    supervisor: Label  # empty for someone on a phone
    handoff: Label  # empty for a supervisor who has taken the call over unasked


@dataclass(frozen=True)
class PersonLeft:
    supervisor: Label
    handoff: Label


SupervisorAct = Literal["listen", "note", "take_over", "give_back", "accept", "decline"]
SupervisorRefusal = Literal["busy", "not_ringing", "not_yours", "too_many_notes"]


@dataclass(frozen=True)
class Supervised:
    id: Label
    supervisor: Label
    act: SupervisorAct
    refused: SupervisorRefusal | None
    text: str  # of a note


@dataclass(frozen=True)
class SignalFired:
    id: Label
    name: Label
    payload: Mapping[str, Any]


@dataclass(frozen=True)
class SignalEnded:
    id: Label
    outcome: Label  # delivered, withdrawn, or why it could not be delivered


@dataclass(frozen=True)
class LookedUp:
    question: str
    found: tuple[Label, ...]  # passages
    locked: tuple[Label, ...]  # facts
    ahead: bool


@dataclass(frozen=True)
class Recovered:
    what: Label  # a fault that the router absorbed
    where: str | None = field(default=None, metadata=OMIT_NONE)  # if it lies in the agent's own files
    entries: int | None = field(default=None, metadata=OMIT_NONE)  # how many the journal had to drop


@dataclass(frozen=True)
class CallQueued:
    position: int  # 1 is the next to be answered


@dataclass(frozen=True)
class CallResumed:
    """A new job has taken the call over."""


@dataclass(frozen=True)
class CallEnded:
    reason: Label


@dataclass(frozen=True)
class Unknown:
    """The body of an entry whose kind a later version has added."""


Body = (
    Item
    | TurnStarted
    | SoundIgnored
    | NoticeHeard
    | RecordingDeclined
    | LanguageChanged
    | ItemRemoved
    | ResponseEnded
    | Billed
    | SpeechStarted
    | SpeechDelayed
    | ReplyStopped
    | DraftSettled
    | TurnAnswered
    | ToolStarted
    | ToolEnded
    | ToolRefused
    | WriteArchived
    | RecordArchived
    | FactChanged
    | ConsentDecided
    | QuizGraded
    | HandedOff
    | TransferStarted
    | Briefing
    | TransferEnded
    | PersonJoined
    | PersonLeft
    | Supervised
    | SignalFired
    | SignalEnded
    | LookedUp
    | Recovered
    | CallQueued
    | CallResumed
    | CallEnded
    | Unknown
)

KINDS: Mapping[str, type[Body]] = {
    "turn": TurnStarted,
    "sound": SoundIgnored,
    "notice": NoticeHeard,
    "recording_declined": RecordingDeclined,
    "language": LanguageChanged,
    "item_removed": ItemRemoved,
    "response": ResponseEnded,
    "speech": SpeechStarted,
    "speech_delayed": SpeechDelayed,
    "reply_stopped": ReplyStopped,
    "draft": DraftSettled,
    "answered": TurnAnswered,
    "billed": Billed,
    "tool_started": ToolStarted,
    "tool_ended": ToolEnded,
    "tool_refused": ToolRefused,
    "write_archived": WriteArchived,
    "record_archived": RecordArchived,
    "fact": FactChanged,
    "consent": ConsentDecided,
    "quiz": QuizGraded,
    "handoff": HandedOff,
    "transfer_started": TransferStarted,
    "briefing": Briefing,
    "transfer": TransferEnded,
    "person_joined": PersonJoined,
    "person_left": PersonLeft,
    "supervised": Supervised,
    "signal": SignalFired,
    "signal_ended": SignalEnded,
    "lookup": LookedUp,
    "repair": Recovered,
    "queued": CallQueued,
    "resumed": CallResumed,
    "ended": CallEnded,
}
ITEM_TYPES: Mapping[str, type[Body]] = {"message": Message, "call": ToolCall, "output": ToolOutput}
_NAMES = {body: name for name, body in (*KINDS.items(), *ITEM_TYPES.items())}


@dataclass(frozen=True)
class Entry:
    kind: str
    at: float  # Unix time
    turn: int
    agent: str
    data: Mapping[str, Any]

    @classmethod
    def of(cls, body: Body, at: float, turn: int, agent: str) -> Self:
        name, data = _NAMES[type(body)], stored.to_json(body)
        kind, data = ("item", data | {"type": name}) if isinstance(body, Item) else (name, data)
        entry = cls(kind, at, turn, agent, data)
        vars(entry)["body"] = body  # it need not be parsed again
        return entry

    @cached_property
    def body(self) -> Body:
        body: Body = stored.from_json(self._body_type, self.data)
        return body

    @property
    def personal_keys(self) -> list[str]:
        """The keys of `data` that can hold a caller's words or a tool's data: any not declared otherwise."""
        impersonal = stored.impersonal_keys(self._body_type) | ({"type"} if self.kind == "item" else set())
        return [key for key in self.data if key not in impersonal]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "at": self.at, "turn": self.turn, "agent": self.agent, "data": self.data}

    @property
    def _body_type(self) -> Any:
        return ITEM_TYPES[self.data["type"]] if self.kind == "item" else KINDS.get(self.kind, Unknown)

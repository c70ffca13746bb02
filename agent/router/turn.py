"""A turn, and the model's responses in it. Much of what there is to know of a turn follows from those."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, Literal

from onevoice.router import machines
from onevoice.router.events import SpeechGrew, SpeechPlayed, ToolCalled
from onevoice.router.machines import Machine, ResponsePhase
from onevoice.router.notes import News, Note, Output
from onevoice.tools.builtin import DO_AGAIN
from onevoice.tools.claims import Falsehood, ReplyCheck

Source = Literal["voice", "text", "keypad", "page"]


class Purpose(StrEnum):
    REPLY = auto()
    FORCED = auto()  # it must call a tool, and whatever it says is not played
    HOLDING = auto()
    NOTICE = auto()
    WAITING = auto()  # the caller is asked to wait for the model. It is no part of the conversation
    DRAFT = auto()  # a reply made before the outcome is known, which plays only if it turns out right


class Outcome(Enum):
    """What a finished response did for its turn."""

    ANSWER = auto()
    EMPTY_PROMISE = auto()
    NO_ANSWER = auto()


class SpeechPhase(Enum):
    HELD = auto()
    PLAYING = auto()
    OVER = auto()
    SAVED_TO_HISTORY = auto()  # the conversation holds what the caller heard of it


@dataclass(eq=False)
class Speech:
    """One spoken item of a response."""

    latest: SpeechGrew
    phase: SpeechPhase = SpeechPhase.HELD
    played: SpeechPlayed | None = None
    played_until: float = 0.0
    check: ReplyCheck | None = None
    released: int | None = 0  # characters that have been found true. None: all of them
    text_grew_at: float = 0.0  # or when it began
    audio_waits_since: float | None = None  # for its first words to be checked

    @property
    def id(self) -> str:
        return self.latest.item_id

    @property
    def text(self) -> str:
        return self.latest.text


@dataclass(frozen=True)
class ResponseRequest:
    id: str | None  # None: the model starts it by itself, at the end of the caller's turn
    purpose: Purpose
    tool_choice: str
    at: float
    connection: int
    tools: frozenset[str]  # those on offer
    out_of_band: bool = False  # the conversation gets nothing from it unless the router adds it
    words: str = ""  # if given, it is to say these and nothing else
    completes_turn: bool = True  # False: fixed words, beside which the model may still have to answer
    follows: str = ""  # the start of the same speech, which was heard before a false stop


@dataclass(frozen=True)
class Forecast:
    """What a draft takes for granted."""

    notes: tuple[Note, ...]
    before_answer: bool  # it cannot have heard the caller, so it is wrong if they do more than answer


@dataclass(eq=False)
class Response(Machine[ResponsePhase]):
    TRANSITIONS = machines.RESPONSE

    request: ResponseRequest
    turn: "Turn"
    active_at: float
    phase: ResponsePhase = ResponsePhase.REQUESTED
    id: str | None = None
    forecast: Forecast | None = None  # a reply is a draft for as long as it has one
    seen: Mapping[str, News] = field(default_factory=dict)  # what was unheard when it began, by item
    speeches: dict[str, Speech] = field(default_factory=dict)
    calls: list[ToolCalled] = field(default_factory=list)
    first_output_at: float | None = None
    played_at: float | None = None
    status: str | None = None  # how it ended
    outcome: Outcome | None = None
    falsehood: Falsehood | None = None  # for which its speech was stopped

    @property
    def purpose(self) -> Purpose:
        return Purpose.DRAFT if self.forecast else self.request.purpose

    @property
    def in_turn(self) -> bool:
        """Whether it can answer the turn, and have its calls run."""
        return self.purpose in (Purpose.REPLY, Purpose.FORCED)

    @property
    def cancelled(self) -> bool:
        return self.phase in (
            ResponsePhase.CANCEL_ON_START,
            ResponsePhase.CANCELLING,
            ResponsePhase.CANCELLED,
        )

    @property
    def ended(self) -> bool:
        return self.phase in (ResponsePhase.GENERATED, ResponsePhase.CLASSIFIED, ResponsePhase.CANCELLED)

    @property
    def spoken(self) -> list[Speech]:
        return [s for s in self.speeches.values() if s.phase is SpeechPhase.PLAYING or s.played]

    @property
    def spoken_text(self) -> str:
        return " ".join(speech.text for speech in self.spoken)

    @property
    def heard(self) -> str:
        return " ".join(speech.played.heard for speech in self.spoken if speech.played).strip()

    @property
    def dictated(self) -> str:
        """The words that it was told to say."""
        return self.request.words or " ".join(news.words for news in self.seen.values() if news.words)


@dataclass(frozen=True)
class Read:
    name: str
    arguments: Mapping[str, Any]
    result: str
    may_retry: bool


class TurnPhase(Enum):
    UNANSWERED = auto()
    ANSWERED = auto()  # its answer has begun to play
    RETRACTED = auto()  # the sound that opened it was no turn after all


@dataclass(frozen=True)
class Opening:
    number: int  # a turn that the agent opens reuses the last number
    at: float
    source: Source | None  # None: the agent


@dataclass(eq=False)
class Turn:
    """From the caller's words to the answer."""

    opening: Opening
    phase: TurnPhase = TurnPhase.UNANSWERED
    responses: list[Response] = field(default_factory=list)
    news: list[News] = field(default_factory=list)  # all that the model has been given in it
    reads: dict[str, Read] = field(default_factory=dict)  # since the last write
    tool_choice: str | None = None  # of the next reply, as the agent's own code asked
    tools_allowed: bool = True
    repeats: int = 0
    rereadings: int = 0
    false_stops: int = 0  # of its speech, by sounds that were no turn
    handed_to: set[str] = field(default_factory=set)

    @property
    def number(self) -> int:
        return self.opening.number

    @property
    def answered(self) -> bool:
        return self.phase is TurnPhase.ANSWERED

    @property
    def spoke(self) -> bool:
        return any(response.spoken for response in self.responses)

    @property
    def said(self) -> str:
        """By the latest response that has played."""
        return next((text for r in reversed(self.responses) if (text := r.spoken_text)), "")

    @property
    def steps(self) -> int:
        """Finished responses that called a tool, or had to. A mere answer about a repeat is none."""
        made = (r for r in self.responses if r.outcome and (r.calls or r.purpose is Purpose.FORCED))
        return sum({r.request.tool_choice, *(each.name for each in r.calls)} != {DO_AGAIN} for r in made)

    @property
    def had_failure(self) -> bool:
        """Whether something that the caller asked for did not happen."""
        return any(isinstance(news, Output) and news.failed for news in self.news)

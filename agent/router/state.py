"""All that the router knows of a call. The rules are functions of this state, and keep none of their own."""

import itertools
from collections import ChainMap, Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any, Literal

from onevoice.router import entries, machines
from onevoice.router.abilities import Abilities
from onevoice.router.commands import Command, HandOff, Log, PrepareForTurn
from onevoice.router.entries import Body, Entry
from onevoice.router.events import AgentChanged, PersonJoined
from onevoice.router.items import Item, ToolCall
from onevoice.router.machines import CallPhase, Machine, RunPhase
from onevoice.router.notes import News
from onevoice.router.questions import Answer, OpenQuestion, Question, ReadBack, Statement
from onevoice.router.rules import Rules, ToolRule
from onevoice.router.tool_run import RepeatedCall, ToolRequest, ToolRun, Write
from onevoice.router.turn import Opening, Response, Source, SpeechPhase, Turn, TurnPhase
from onevoice.tools.claims import Evidence
from onevoice.tools.clock import with_now
from onevoice.tools.languages import Language
from onevoice.tools.quiz import Progress
from onevoice.tools.record import Record
from onevoice.tools.templates import CallerText, nearest_language

# Given the facts and the active agent: the documents that belong in the model's context, by name.
References = Callable[[frozenset[str], str], Mapping[str, str]]

NOISY_AFTER = 2  # sounds in a row that had no words, or none for the agent


class CallerPhase(Enum):
    QUIET = auto()
    SPEAKING = auto()
    AWAY = auto()  # they may only be reloading their page


@dataclass(frozen=True)
class CallerItem:
    id: str
    at: float


@dataclass(frozen=True)
class Sound:
    """From the caller's side, until it is known to be a turn or not. It keeps what it disturbed."""

    began_at: float
    over: tuple[Response, ...]  # the speech that was playing, or about to go on
    doubtful: bool  # nothing is done about it until its words are known
    turn: Turn  # this and the next three are as they were when it began
    turn_phase: TurnPhase
    answer: Answer | None
    silent_since: float | None
    stopped_at: float | None = None  # None: the agent talks on
    dropped_notes: Mapping[str, News] = field(default_factory=dict)
    added_notes: tuple[str, ...] = ()
    items: tuple[CallerItem, ...] = ()  # a caller who pauses makes several
    noise: float | None = None  # seconds of it that gave the recogniser no words, and so no item
    dictated: bool = False  # it has paused in a row of digits or letters
    unlikely: bool = False  # by its early transcript it is no turn, and the final one is awaited


@dataclass(frozen=True)
class Hold:
    """The caller is busy with something else, so their silence is to be expected."""

    until: float
    asked_in: Turn | None = None  # None: it is only how the line sounds
    words: str = ""  # with which it was asked for


@dataclass
class Caller:
    language: Language
    phase: CallerPhase = CallerPhase.QUIET
    spoke_at: float = 0.0  # when their latest speech began
    latest: CallerItem | None = None  # None: they have begun to speak again since
    words: dict[str, str | None] = field(default_factory=dict)  # by item. None: they will never come
    early: set[str] = field(default_factory=set)  # the items whose words are from an early transcript
    typed_over_speech: set[str] = field(default_factory=set)  # until it is known how much of that was heard
    sound: Sound | None = None
    ignored_sounds: int = 0  # in a row
    cut: tuple[Response, ...] = ()  # speech that was stopped for nothing, and is to go on
    silent_since: float | None = None  # not counting sounds that were no turn
    hold: Hold | None = None  # since their last turn, even if it has run out
    silence_prompts: int = 0
    came_back: bool = False  # during a goodbye, which they may do once


@dataclass
class Conversation:
    items: dict[str, Item] = field(default_factory=dict)  # as the model has them
    unheard: dict[str, News] = field(default_factory=dict)  # until a reply that has seen it has played
    unaccepted: set[str] = field(default_factory=set)  # sent, but a response that starts now may miss them
    open_calls: dict[str, ToolCall] = field(default_factory=dict)  # by call id, until each has its output


@dataclass(frozen=True)
class Failures:
    """Of the model, in a row."""

    next_remedy: int
    first_at: float
    last_at: float


@dataclass
class RateLimit:
    until: float = 0.0  # nothing is asked of the model before then
    near_until: float = 0.0  # and nothing that may be wasted before then
    backoff: float = 0.0
    waiting_since: float | None = None  # the caller, for a reply that the limit holds up


@dataclass
class Connection:
    opened_at: float | None  # None while there is none
    number: int = 0  # rises with each one that is given up
    models: Sequence[Abilities] = (Abilities(),)  # the model, and then its fallbacks
    model: int = 0
    prepared: PrepareForTurn = field(default_factory=lambda: PrepareForTurn(None))
    failures: Failures | None = None
    all_failures: int = 0
    outdated: bool = False  # it is to be renewed at the next quiet moment
    retry_at: float = 0.0
    context_tokens: tuple[int, int] | None = None  # in its first response, and in its latest
    rate_limit: RateLimit = field(default_factory=RateLimit)  # of the present model
    asked_to_wait_at: float | None = None  # when the caller last was, because of a rate limit
    passed_over: int | None = None  # a model that was left only because of its rate limit


@dataclass(frozen=True)
class Try:
    """An identity check that did not pass."""

    request: ToolRequest
    # A mismatch becomes a piece if the caller goes on, and a piece a guess if the right answer belies it.
    was: Literal["outage", "mismatch", "piece", "guess", "turned_away", "other_person"]
    output_id: str = ""


@dataclass
class Proofs:
    """The grounds for each kind of fact. Whether a fact holds is always worked out from these afresh."""

    proved: dict[str, str] = field(default_factory=dict)  # a fingerprint of the answer that did it
    attempts: Counter[str] = field(default_factory=Counter)
    tries: list[Try] = field(default_factory=list)
    confirmed: dict[str, str] = field(default_factory=dict)  # the terms that the caller agreed to
    declined: dict[str, str] = field(default_factory=dict)  # empty terms: a value was missing
    quizzes: dict[str, Progress] = field(default_factory=dict)


@dataclass
class Questions:
    notice: CallerText | None = None  # until it has been heard
    open: OpenQuestion | None = None
    latest: Question | None = None  # that has begun to play
    statements: list[Statement] = field(default_factory=list)
    held: list[ToolRequest] = field(default_factory=list)  # until the caller consents
    corrected: tuple[str, int] | None = None  # a tool whose read-back got a no, and the turn
    askings: Counter[Question] = field(default_factory=Counter)  # that got no clear answer
    unjudged: Question | None = None  # its last answer could not be judged, so the keypad is offered
    asked_by: dict[str, str] = field(default_factory=dict)  # facts that wait for this agent to be back

    def is_being_read_back(self, request: ToolRequest) -> bool:
        return isinstance(self.latest, ReadBack) and self.latest.held is request


@dataclass(frozen=True)
class AgentChange:
    since: float
    handoff: HandOff | None = None  # None: the agent's own code began it


@dataclass(frozen=True)
class Departure:
    """Why the caller is being seen off."""

    reason: str
    since: float
    transfer: str | None = None  # the handoff that dials. None: the call ends
    may_come_back: bool = False  # the caller is still listened to


@dataclass
class Handoffs:
    due: HandOff | None = None
    under_way: AgentChange | None = None
    count: int = 0
    unreached: bool = False  # the latest one is a transfer that has not succeeded
    fired: set[str] = field(default_factory=set)  # those whose facts hold, and have been acted on


@dataclass(frozen=True)
class GivenTime:
    """What the model was last told of the time."""

    at: float
    stale_at: float
    item_id: str = ""
    hours: frozenset[str] = frozenset()  # the facts of opening hours that held


class CallState(Machine[CallPhase]):
    TRANSITIONS = machines.CALL

    def __init__(
        self,
        rules: Rules,
        record: Record,
        references: References,
        languages: tuple[Language, ...],
        seed: str,
        now: float,
    ) -> None:
        self.rules, self.limits, self.record, self.references = rules, rules.limits, record, references
        self.languages = languages
        self._ids = (f"{seed}_{n}" for n in itertools.count(1))
        # The event in hand
        self.now = now
        self.commands: list[Command] = []
        self.deadline: float | None = None
        # The call
        self.phase = CallPhase.NEW
        self.started_at = now
        self.departure: Departure | None = None
        self.person: PersonJoined | None = None  # who has the call
        self.supervisor_notes: list[str] = []
        self.resting = True  # all that was owed has been heard
        self.agent = AgentChanged("", frozenset())
        self.handoffs = Handoffs()
        self.caller = Caller(languages[0])
        self.recording_declined = False
        # The model
        self.connection = Connection(now)
        self.conversation = Conversation()
        self.turn = Turn(Opening(0, now, None), TurnPhase.ANSWERED)
        self.responses: list[Response] = []  # until their speech is over
        self.evidence = Evidence(languages[0].code, languages[0].folder)  # that replies are checked against
        self.not_in_evidence: list[Body] = []
        self.given_time = GivenTime(now, now)
        self.next_slice_at = 0.0  # when more of the evidence may be read
        self.reply_not_before = 0.0
        self.tokens = 0  # billed to this job
        # Tools, and what they establish
        self.runs: dict[str, ToolRun] = {}
        self.writes: ChainMap[str, Write] = ChainMap({}, {})  # the latest ones, then the archived ones
        self.repeat: RepeatedCall | None = None  # until the model has said whether the caller wants it
        self.questions = Questions(rules.notice)
        self.proofs = Proofs()
        self.facts: frozenset[str] = frozenset()
        self.hours_checked_at = now
        self.withheld: list[Item] = []  # an earlier call's items, until their facts hold in this one
        self.signals: dict[str, str] = {}  # the id of each signal whose facts hold

    # What several rules ask

    @property
    def closed(self) -> bool:
        return self.phase is CallPhase.CLOSED

    @property
    def leaving(self) -> bool:
        """Whether the caller is being seen off or is with a person, and is no longer listened to."""
        return self.agent_absent or (self.departure is not None and not self.departure.may_come_back)

    @property
    def agent_absent(self) -> bool:
        return self.phase in (CallPhase.CONSULTING, CallPhase.WITH_PERSON)

    @property
    def ending(self) -> bool:
        return self.departure is not None and self.departure.transfer is None

    @property
    def changing_agent(self) -> bool:
        """Whether the next reply must wait for another agent, or for a transfer."""
        return bool(self.handoffs.due or self.handoffs.under_way) or self.phase is CallPhase.DIALLING

    @property
    def caller_speaking(self) -> bool:
        return self.caller.phase is CallerPhase.SPEAKING

    @property
    def caller_listening(self) -> bool:
        return not (
            self.caller.phase is CallerPhase.AWAY or self.caller_has_floor or self.closed or self.agent_absent
        )

    @property
    def caller_has_floor(self) -> bool:
        """On a noisy line a sound gets it only by its words, or the agent might never speak again."""
        return self.caller_speaking and not self.line_is_noisy

    @property
    def line_is_noisy(self) -> bool:
        return self.caller.ignored_sounds >= NOISY_AFTER

    @property
    def sound_in_doubt(self) -> bool:
        sound = self.caller.sound
        if sound is None or (self.line_is_noisy and not sound.items):
            return False
        return sound.doubtful or sound.dictated or sound.unlikely

    @property
    def latest_words(self) -> str | None:
        """Of the caller's latest turn, unless they have begun to speak again."""
        return self.caller.words.get(self.caller.latest.id) if self.caller.latest else None

    @property
    def on_hold(self) -> bool:
        return self.caller.hold is not None and self.now < self.caller.hold.until

    @property
    def asked_to_wait(self) -> bool:
        """In this turn."""
        return self.caller.hold is not None and self.caller.hold.asked_in is self.turn

    @property
    def language(self) -> Language:
        return self.caller.language

    @property
    def language_tag(self) -> str:
        """With its region, if the agent file gives one."""
        return nearest_language(self.language.code, self.rules.language_tags)

    @property
    def abilities(self) -> Abilities:
        return self.connection.models[self.connection.model]

    @property
    def connected(self) -> bool:
        return self.connection.opened_at is not None

    @property
    def rate_limited(self) -> bool:
        return self.now < self.connection.rate_limit.until

    @property
    def rate_limit_near(self) -> bool:
        return self.now < self.connection.rate_limit.near_until

    @property
    def playing(self) -> bool:
        return any(s.phase is SpeechPhase.PLAYING for r in self.responses for s in r.speeches.values())

    @property
    def answer(self) -> Answer | None:
        """The caller's answer to the open question, while it is being weighed."""
        return self.questions.open.answer if self.questions.open else None

    @property
    def lane_busy(self) -> bool:
        return bool(self.runs_in(RunPhase.QUEUED, RunPhase.AWAITING_WORDS, RunPhase.RUNNING))

    @property
    def local_time(self) -> datetime:
        return self.rules.clock.at(self.now)

    def template_values(self, given: Any = None) -> dict[str, Any]:
        """They print no protected value, unless it is among the arguments that were `given`."""
        return with_now(self.record.shown(self.facts, given), self.local_time)

    def tool_rule(self, name: str) -> ToolRule:
        return self.rules.tool(name, read_only_hint=name in self.agent.read_only_hints)

    def runs_in(self, *phases: RunPhase) -> list[ToolRun]:
        return [run for run in self.runs.values() if run.phase in phases]

    # What several rules do

    def do(self, command: Command) -> None:
        self.commands.append(command)

    def log(self, body: Body) -> None:
        self.not_in_evidence.append(body)
        self.do(Log(Entry.of(body, self.now, self.turn.number, self.agent.agent)))

    def log_recovery(self, what: str, where: str | None = None) -> None:
        self.log(entries.Recovered(what, where))

    def wait_until(self, time: float) -> bool:
        """Sets the timer for that time, unless it has come. Returns whether it has."""
        if self.now < time:
            self.deadline = min(time, self.deadline or time)
        return self.now >= time

    def new_id(self) -> str:
        return next(self._ids)

    def new_request(
        self, request_id: str, name: str, arguments: Mapping[str, Any], **rest: Any
    ) -> ToolRequest:
        return ToolRequest(
            request_id, name, arguments, self.tool_rule(name), self.turn.number, self.now, **rest
        )

    def open_turn(self, source: Source | None = None) -> None:
        """With no source, it is the agent who starts."""
        self.turn = Turn(Opening(self.turn.number + (source is not None), self.now, source))
        if source is None or not self.sound_in_doubt:
            self.open()
        if source or self.caller_has_floor:
            self.stop_waiting_for_speech()

    def open(self) -> None:
        if self.can("open"):
            self.fire("open")

    def stop_waiting_for_speech(self) -> None:
        if self.caller_speaking:
            self.caller.phase = CallerPhase.QUIET

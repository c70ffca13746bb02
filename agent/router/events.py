"""What can happen to a call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.router.abilities import Abilities
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.items import Item
from onevoice.router.usage import Usage
from onevoice.tools.builtin import VERDICT_TOOLS
from onevoice.tools.result import Result


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class TimePassed(Event):
    line_in_use: bool = False  # it was no silence of the caller's: they are on hold, or someone is speaking


# The call


@dataclass(frozen=True)
class Started(Event):
    history: tuple[Item, ...] = ()
    checkpoint: Checkpoint | None = None
    same_call: bool = True  # False: the history and checkpoint are an earlier call's


@dataclass(frozen=True)
class AgentChanging(Event):
    pass


@dataclass(frozen=True)
class AgentChanged(Event):
    agent: str
    tools: frozenset[str]  # those offered to the model
    built_in: frozenset[str] = frozenset()  # those of them that the router answers
    returns_nothing: frozenset[str] = frozenset()  # those that are declared to give no result to tell
    task: str = ""  # tells apart each run of an AgentTask
    prompt: str = ""
    descriptions: Mapping[str, str] = field(default_factory=dict)  # of its own tools
    read_only_hints: frozenset[str] = frozenset()  # those that their server says change nothing

    def is_verdict(self, tool: str) -> bool:
        return tool in self.built_in and tool in VERDICT_TOOLS


@dataclass(frozen=True)
class ModelsChosen(Event):
    """The model to use and then its fallbacks: before the start, and when an agent brings its own."""

    models: tuple[Abilities, ...]


@dataclass(frozen=True)
class ConnectionOutdated(Event):
    """The same model needs a new connection, as when the next agent takes turns differently."""

    can_wait: bool = False  # for a quiet moment


@dataclass(frozen=True)
class ReplyRequested(Event):
    """The agent's own code asked for speech, outside any tool."""

    instructions: str = ""
    required: str = ""  # words that must be heard in full
    tool_choice: str | None = None
    words: str = ""  # to say as they are, unless the caller interrupts
    recorded: bool = False  # the session has audio of those words, so it can carry out a `Say` of them


@dataclass(frozen=True)
class HistoryEdited(Event):
    added: tuple[Item, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnowledgeFound(Event):
    """Passages for what the caller is still saying."""

    text: str


@dataclass(frozen=True)
class TransferEnded(Event):
    name: str
    outcome: str  # "transferred", or why not


@dataclass(frozen=True)
class PersonJoined(Event):
    """The caller and a person can hear each other."""

    supervisor: str  # empty for someone on a phone
    handoff: str = ""  # empty for a supervisor who has taken the call over unasked


@dataclass(frozen=True)
class PersonLeft(Event):
    pass


@dataclass(frozen=True)
class SupervisorNoted(Event):
    text: str


@dataclass(frozen=True)
class Closed(Event):
    """Nothing more can be said. Writes that are running or agreed to still finish."""


# The caller


@dataclass(frozen=True)
class CallerStarted(Event):
    cancels: bool = True  # the model stops its own response
    seconds_ago: float = 0.0  # short speech is reported late, since the agent may talk on over it
    overlaps: bool = False  # the model listens as it speaks. If it stops for this, the event comes again


@dataclass(frozen=True)
class CallerStopped(Event):
    """The speech that was announced has come to no turn."""

    noise: float | None = None  # its seconds, if that is because it had no words


@dataclass(frozen=True)
class CallerFinished(Event):
    item_id: str
    answered: bool = True  # the model starts a response by itself
    skip_reply: bool = False  # the agent's own code wants it kept, but not taken as a turn
    words: str | None = None  # its early transcript, if that has come already
    quiet_for: float = 0.0  # seconds since its last sound, if the backend will report the next one


@dataclass(frozen=True)
class CallerAudible(Event):
    """The first sound after a turn, before it is known whether that is speech."""


@dataclass(frozen=True)
class CallerTranscribed(Event):
    item_id: str
    text: str | None  # None: it failed
    edited: str | None = None  # by the agent's own code. The model gets that, and the judges get `text`
    early: bool = False  # it was made in the pause that ended the turn, and a final one is to come


@dataclass(frozen=True)
class CallerTyped(Event):
    item_id: str
    text: str
    keypad: bool = False
    instructions: str = ""  # from the code that passed the text on
    tool_choice: str | None = None


@dataclass(frozen=True)
class CallerTyping(Event):
    """Their page says that they are writing a message."""


@dataclass(frozen=True)
class CallerLeft(Event):
    pass


@dataclass(frozen=True)
class CallerReturned(Event):
    first: bool = False  # they have only now picked up the phone


@dataclass(frozen=True)
class Interrupted(Event):
    """The agent's own code stopped the reply."""


@dataclass(frozen=True)
class PageCalled(Event):
    request_id: str
    name: str
    arguments: Mapping[str, Any]


# The model


@dataclass(frozen=True)
class ItemAccepted(Event):
    item_id: str


@dataclass(frozen=True)
class ResponseStarted(Event):
    response_id: str
    request_id: str | None = None
    out_of_band: bool = False  # the backend has made it on the side, although the request did not say so


@dataclass(frozen=True)
class RequestRefused(Event):
    request_id: str | None  # providers do not always say which
    busy: bool = False  # because another response is under way


@dataclass(frozen=True)
class ResponseProgressed(Event):
    response_id: str


@dataclass(frozen=True)
class SpeechGrew(Event):
    response_id: str
    item_id: str
    text: str  # all of it so far
    audible: bool = True
    complete: bool = False
    seconds: float = 0.0  # of its audio so far
    script: str = ""  # what a voice has been given to say, which it may put in other words


@dataclass(frozen=True)
class ToolCalled(Event):
    response_id: str
    item_id: str
    call_id: str
    name: str
    raw: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    problem: str | None = None  # with the arguments
    complete: bool = True


@dataclass(frozen=True)
class ResponseEnded(Event):
    response_id: str
    status: str = "completed"
    reason: str | None = None
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class Billed(Event):
    """For what is no response of the router's, such as minutes, or an early reply that was discarded."""

    usage: Usage


@dataclass(frozen=True)
class SpeechPlayed(Event):
    """Comes once for each `Play`."""

    item_id: str
    heard: str
    interrupted: bool = False
    seconds: float = 0.0
    failed: bool = False  # it was interrupted because the voice broke, so the reply is still owed


@dataclass(frozen=True)
class ConnectionLost(Event):
    why: str
    fatal: bool = False  # this provider will not work on another socket either


@dataclass(frozen=True)
class RateLimited(Event):
    """It comes before the end of the response, or the loss of the connection, that the limit causes."""

    code: str
    retry_after: float | None = None  # the seconds that the provider asks for
    request_id: str | None = None  # what was refused, if it is known
    response_id: str | None = None


@dataclass(frozen=True)
class RateLimitNear(Event):
    seconds: float  # until there is room again


@dataclass(frozen=True)
class FeatureRefused(Event):
    """The model turns out to lack something that the call can do without."""

    feature: str
    abilities: Abilities  # those that it has left
    request_id: str | None = None  # it was refused for that reason, so it may be made in another way
    reconnect: bool = False  # something was lost with it, which only a new connection puts right


# Tools


@dataclass(frozen=True)
class ToolFinished(Event):
    run_id: str
    result: Result


@dataclass(frozen=True)
class EarlierWriteEnded(Event):
    """A job that had the call before this one has the result of a write."""

    run_id: str
    name: str
    arguments: Mapping[str, Any]
    result: Result


@dataclass(frozen=True)
class ToolReported(Event):
    """It goes on in the background."""

    run_id: str
    text: str
    silent: bool = False
    words: str = ""  # those that `text` asks to have said as they are


@dataclass(frozen=True)
class ToolPaused(Event):
    """It waits on the conversation, so its deadline stops."""

    run_id: str
    text: str | None = None  # if given, this is its output for now, and other tools may run
    until_heard: bool = False  # resume it when the reply has played
    words: str = ""  # those that `text` asks to have said as they are


@dataclass(frozen=True)
class ToolResumed(Event):
    run_id: str

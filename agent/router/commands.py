"""What the router wants done. It states its intent, and a model's backend finds the protocol for that."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from onevoice.router.entries import Entry
from onevoice.router.items import Item


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Log(Command):
    entry: Entry


# To the model


@dataclass(frozen=True)
class ModelCommand(Command):
    pass


@dataclass(frozen=True)
class AddItem(ModelCommand):
    """Answered by `ItemAccepted`."""

    item: Item


@dataclass(frozen=True)
class RemoveItem(ModelCommand):
    item_id: str


@dataclass(frozen=True)
class TruncateItem(ModelCommand):
    """The caller heard only the start of what the model said."""

    item_id: str
    seconds: float
    heard: str


@dataclass(frozen=True)
class Request(ModelCommand):
    """Answered by `RequestRefused`, or by `ResponseStarted`, its speech and calls, and `ResponseEnded`."""

    request_id: str


@dataclass(frozen=True)
class RequestReply(Request):
    """Reply to the conversation so far."""

    tool_choice: str = "auto"  # LiveKit's: "auto", "none", "required" or a tool's name
    only: str | None = None  # the id of a note that it is to follow, to the exclusion of any other


@dataclass(frozen=True)
class RequestVerdict(Request):
    """Judge the caller's answer to the open question, and report that as a call to this built-in tool."""

    tool: str


@dataclass(frozen=True)
class RequestOutOfBand(Request):
    """Follow the instructions, seeing only the items in `context`, and add nothing to the conversation."""

    instructions: str
    context: tuple[str, ...]
    may_call_tools: bool
    words: str = ""  # if given, the instructions are only to say these


@dataclass(frozen=True)
class Say(Request):
    """Speak these words, with no model, as a response out of band.

    It needs `speaks_exact_words`, or a recording of them.
    """

    text: str
    recording: Path | None = None  # to play if there is no voice, or it has failed


@dataclass(frozen=True)
class PrepareForTurn(ModelCommand):
    """What a model that responds by itself must do at the caller's next turn. None leaves it to the model."""

    request: RequestReply | RequestVerdict | None
    respond: bool = True  # False: a sound must neither start a response nor cancel one
    work_ahead: bool = True  # False: a rate limit is near, so nothing is spent on guesses
    draft: str = ""  # the instructions of a `RequestOutOfBand` that will come as soon as the turn has ended


@dataclass(frozen=True)
class CancelResponse(ModelCommand):
    response_id: str


@dataclass(frozen=True)
class Disconnect(ModelCommand):
    """No more events are wanted from this connection."""


@dataclass(frozen=True)
class Connect(ModelCommand):
    """Start afresh with this history. The latest `PrepareForTurn` still stands."""

    model: int  # its place in the latest `ModelsChosen`
    items: tuple[Item, ...]


# To the caller


@dataclass(frozen=True)
class Play(Command):
    """Answered by `SpeechPlayed`. Only the audio of the first `characters` of its text may be heard."""

    item_id: str
    characters: int | None = None  # None: all of it, also what is still to come


@dataclass(frozen=True)
class Release(Command):
    """More of a playing item's text has been checked."""

    item_id: str
    characters: int | None


@dataclass(frozen=True)
class Discard(Command):
    item_id: str


@dataclass(frozen=True)
class StopPlayback(Command):
    pass


@dataclass(frozen=True)
class MuteInput(Command):
    """While the input is muted, the caller cannot interrupt."""

    muted: bool = True


@dataclass(frozen=True)
class Listen(Command):
    """Unless it is on, the caller's audio goes to no recogniser."""

    on: bool


@dataclass(frozen=True)
class Replied(Command):
    """All that was owed has been heard."""


@dataclass(frozen=True)
class HandOff(Command):
    """Answered by `AgentChanged`."""

    name: str | None  # None: to the Agent that a tool returned
    reason: str
    run_id: str = ""  # that tool's run


@dataclass(frozen=True)
class Dial(Command):
    """Answered by `TransferEnded`."""

    name: str
    number: str


@dataclass(frozen=True)
class Consult(Dial):
    """A warm transfer. Answered by `PersonJoined` instead, if it succeeds."""

    reason: str


@dataclass(frozen=True)
class HangUp(Command):
    reason: str
    apologise: bool = False


# To tools and the frontend


@dataclass(frozen=True)
class RunTool(Command):
    """Answered by `ToolFinished`."""

    run_id: str
    name: str
    arguments: Mapping[str, Any]
    facts: frozenset[str]
    key: str | None  # a write's idempotency key
    durable: bool  # its intent must be on record before it starts
    first_tried: float | None = None  # when a write first ran under this key


@dataclass(frozen=True)
class PrepareTool(Command):
    """Call the tool's `prepare` function. Answered by `ToolFinished`, with the values that it gave."""

    run_id: str
    name: str
    arguments: Mapping[str, Any]
    facts: frozenset[str]


@dataclass(frozen=True)
class CancelTool(Command):
    run_id: str


@dataclass(frozen=True)
class ResumeTool(Command):
    """The speech that it waits for has been heard."""

    run_id: str


@dataclass(frozen=True)
class SendSignal(Command):
    signal_id: str
    name: str
    payload: Mapping[str, Any]


@dataclass(frozen=True)
class WithdrawSignal(Command):
    signal_id: str


@dataclass(frozen=True)
class AnswerPage(Command):
    request_id: str
    status: str
    text: str

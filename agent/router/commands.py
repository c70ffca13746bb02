"""What the router wants done. A tool choice is "auto", "none", "required" or a tool's name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from onevoice.router.entries import Entry
from onevoice.router.history import Item


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Log(Command):
    entry: Entry


# To the model


@dataclass(frozen=True)
class Send(Command):
    item: Item


@dataclass(frozen=True)
class Remove(Command):
    item_id: str


@dataclass(frozen=True)
class Truncate(Command):
    item_id: str
    seconds: float


@dataclass(frozen=True)
class Force(Command):
    """Sets the tool choice of the responses that the provider starts by itself. None: the model's own."""

    tool_choice: str | None


@dataclass(frozen=True)
class Ask(Command):
    ask_id: str
    tool_choice: str
    aside: str | None = None  # if given: out of band, on `context` and then this note
    context: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cancel(Command):
    response_id: str


@dataclass(frozen=True)
class Disconnect(Command):
    pass


@dataclass(frozen=True)
class Reconnect(Command):
    provider: int
    items: tuple[Item, ...]


# To the caller


@dataclass(frozen=True)
class Play(Command):
    item_id: str


@dataclass(frozen=True)
class Discard(Command):
    item_id: str


@dataclass(frozen=True)
class Hush(Command):
    pass


@dataclass(frozen=True)
class Deafen(Command):
    """While deaf, the caller cannot interrupt."""

    deaf: bool = True


@dataclass(frozen=True)
class Replied(Command):
    """All that was owed has been heard."""


@dataclass(frozen=True)
class HandOff(Command):
    name: str | None  # None: to the Agent that a tool returned
    reason: str
    job_id: str = ""  # that tool's run


@dataclass(frozen=True)
class Dial(Command):
    name: str
    number: str


@dataclass(frozen=True)
class HangUp(Command):
    reason: str
    apologise: bool = False


# To tools and the frontend


@dataclass(frozen=True)
class RunTool(Command):
    job_id: str
    name: str
    arguments: Mapping[str, Any]
    facts: frozenset[str]
    key: str | None  # a write's idempotency key
    durable: bool  # its intent must be on record before it starts


@dataclass(frozen=True)
class CancelTool(Command):
    job_id: str


@dataclass(frozen=True)
class Wake(Command):
    job_id: str


@dataclass(frozen=True)
class Signal(Command):
    signal_id: str
    name: str
    payload: Mapping[str, Any]


@dataclass(frozen=True)
class Withdraw(Command):
    signal_id: str


@dataclass(frozen=True)
class AnswerPage(Command):
    request_id: str
    status: str
    text: str

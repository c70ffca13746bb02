"""A request to run a tool, and its run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal

from onevoice.router import machines
from onevoice.router.machines import Machine, RunPhase
from onevoice.router.rules import ToolRule

EARLIER_CALL = -1  # in place of a turn's number


@dataclass(frozen=True)
class FromModel:
    response_id: str


@dataclass(frozen=True)
class FromPage:
    request_id: str


@dataclass(frozen=True)
class Reread:
    """A read that is repeated because a write has followed it."""

    previous_result: str


@dataclass(frozen=True)
class ForFact:
    """A fact's `then`. The fact holds once this has succeeded."""

    fact: str


Origin = FromModel | FromPage | Reread | ForFact | None


class Repeat(Enum):
    WANTED = auto()  # the caller wants it done a second time
    UNSETTLED = auto()  # the model would not say, so the caller is asked
    RETRY = auto()  # an earlier try had no known outcome


Offer = Literal["retry_offer", "repeat_offer"]  # the phrase that asks a caller about a repeat


@dataclass(frozen=True, eq=False)
class ToolRequest:
    id: str
    name: str
    arguments: Mapping[str, Any]
    rule: ToolRule
    turn: int
    queued_at: float
    origin: Origin = None
    ends_turn: bool = False  # it hangs up or hands over, so all else goes first
    repeat: Repeat | None = None
    prepared: Mapping[str, Any] | None = None  # what the tool's `prepare` gave
    agreed: str | None = None  # the terms that the caller said yes to
    write_key: str = ""  # its place among the call's writes, once it has left the queue

    @property
    def writes(self) -> bool:
        return not self.rule.reads_only and not self.ends_turn

    @property
    def unprepared(self) -> bool:
        return self.rule.prepare is not None and self.prepared is None

    @property
    def json(self) -> str:
        return json.dumps(self.arguments, ensure_ascii=False)


class Interim(Enum):
    """The output that a call has had while its tool is still running. Its result then comes as news."""

    PROGRESS = auto()
    OUTCOME_UNKNOWN = auto()  # it ran out of time


@dataclass(eq=False)
class ToolRun(Machine[RunPhase]):
    TRANSITIONS = machines.RUN

    request: ToolRequest
    phase: RunPhase = RunPhase.QUEUED
    started_at: float | None = None
    deadline: float | None = None
    interim: Interim | None = None
    behind: "ToolRun | None" = None  # the run whose AgentTask it waits for


@dataclass(frozen=True)
class Write:
    """A write that may have happened. One that surely failed is forgotten."""

    name: str
    key: str  # for idempotency
    run_id: str
    turn: int
    first_tried: float | None  # under this key. Its tool takes that for `now`, so a retry is the same request
    state: Literal["running", "done", "unknown"] = "running"
    previous: "Write | None" = None  # while it runs: the same write, as it was made before
    result: str = ""  # until another write runs
    output_id: str = ""
    required_facts: frozenset[str] = frozenset()
    heard_in: int | None = None  # the turn in which the caller heard the result
    hands_off: bool = False  # it returned an Agent
    connection: int | None = None  # on which the model called it. None: it was made by an earlier job
    declined_in: int | None = None  # the turn in which the model last said that it is not wanted again


@dataclass(frozen=True)
class RepeatedCall:
    """The model has called a write again, so many times, and must say how many more the caller wants."""

    request: ToolRequest
    times: int = 1
    asked: bool = False

    @property
    def unsettled(self) -> list[ToolRequest]:
        """Each of its calls, as the caller is asked about it."""
        return [replace(self.request, repeat=Repeat.UNSETTLED)] * self.times

"""The state that every part of the router reads, and the way out for commands."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.router.commands import Command, Log
from onevoice.router.entries import Entry
from onevoice.router.events import AgentChanged
from onevoice.router.rules import Rules
from onevoice.tools.record import Record


@dataclass
class Turn:
    """From the caller's words to the answer. The agent's own openings reuse the last number."""

    number: int
    at: float
    by_caller: bool = False
    answered: bool = False  # its answer has begun to play
    heard: bool = False
    spoke: bool = False  # something has played, so there will be no further holding phrase
    said: str = ""  # by the latest response that has played
    forced: bool = False  # its one forced response has been used
    speak_only: bool = False
    tool_choice: str | None = None  # as the agent's own code asked
    only_answered: bool = False  # the caller answered an open question, and said nothing else
    setback: bool = False  # something that the caller asked for did not happen
    responses: int = 0
    steps: int = 0
    calls: int = 0  # by the model, verdicts aside
    repeats: int = 0
    promises: int = 0
    rereadings: int = 0
    holding_asked: bool = False
    reads: dict[str, tuple[str, Mapping[str, Any], str]] = field(
        default_factory=dict
    )  # name, arguments, result
    handed_to: set[str] = field(default_factory=set)
    news: list[str] = field(default_factory=list)  # what the model has been given that bears on the answer


class Scene:
    def __init__(self, rules: Rules, record: Record, seed: str, now: float) -> None:
        self.rules, self.limits, self.record = rules, rules.limits, record
        self.now = now
        self.turn = Turn(0, now, answered=True)
        self.cast = AgentChanged("", frozenset())
        self.facts: frozenset[str] = frozenset()
        self.opened = False  # without a greeting, nothing is said until the caller speaks
        self.speaking_since: float | None = None
        self.caller_away = False
        self.words: dict[str, str | None] = {}  # the caller's, by item. None: they will never come
        self.transcribed = True
        self.switching = False  # between two agents
        self.linked = True
        self.closed = False
        self.commands: list[Command] = []
        self.deadline: float | None = None
        self._ids = (f"{seed}_{n}" for n in itertools.count(1))

    @property
    def listening(self) -> bool:
        """Whether the caller could be spoken to now."""
        return self.speaking_since is None and not self.caller_away and not self.closed

    def new_id(self) -> str:
        return next(self._ids)

    def open_turn(self, source: str | None = None) -> None:
        """With no source, it is the agent who starts."""
        self.turn = Turn(self.turn.number + (source is not None), self.now, by_caller=source is not None)
        if source:
            self.log("turn", source=source, spoke_at=self.speaking_since)
        self.opened, self.speaking_since = True, None

    def reached(self, time: float) -> bool:
        """Whether that time has come. If not, the router will look again when it does."""
        if self.now < time:
            self.deadline = min(time, self.deadline or time)
        return self.now >= time

    def do(self, command: Command) -> None:
        self.commands.append(command)

    def log(self, kind: str, /, **data: Any) -> None:
        self.do(Log(Entry.of(Entry(kind, 0, 0, "", data).body, self.now, self.turn.number, self.cast.agent)))

    def keep(self, item: Any) -> None:
        self.do(Log(Entry.of(item, self.now, self.turn.number, self.cast.agent)))

    def repaired(self, what: str, **detail: str) -> None:
        self.log("repair", what=what, **detail)

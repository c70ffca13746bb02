"""What an agent file declares, as the router reads it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from onevoice.prompts import phrase
from onevoice.tools.after_call import AfterCall
from onevoice.tools.builtin import NO_TOOL_FITS, SEARCH_KNOWLEDGE
from onevoice.tools.claims import OwnRules
from onevoice.tools.clock import Clock
from onevoice.tools.opening_hours import OpeningHours
from onevoice.tools.quiz import QuizQuestion
from onevoice.tools.templates import CallerText, Template

Facts = frozenset[str]
CONSOLE = "console"  # a warm transfer can dial this in place of a number


@dataclass(frozen=True)
class ToolRule:
    needs: Facts = frozenset()
    reads_only: bool = False
    declared_write: bool = False  # the file says so, whatever its protocol hints
    repeatable: bool = False
    timeout: float = 10.0
    confirm: CallerText | None = None
    prepare: Callable[[Any, dict[str, Any]], Any] | None = None  # gives `prepared`. It may be async
    save: str | None = None
    succeeded: str | None = None  # the field of its answer that must be true
    page: bool = False  # the call's frontend may run it too
    secret: frozenset[str] = frozenset()  # the arguments that are never stored or sent on


@dataclass(frozen=True)
class ToolFact:
    """Holds once its tool returns True. The tool's arguments are treated as secrets."""

    tool: str
    attempts: int = 3
    otherwise: str | None = None  # a handoff
    field: str | None = None  # for a tool that answers with an object: the field that must be true


@dataclass(frozen=True)
class CheckFact:
    check: Callable[[Any], object]


@dataclass(frozen=True)
class ReadBackFact:
    confirm: CallerText
    when: Facts = frozenset()
    then: str | None = None


@dataclass(frozen=True)
class QuizFact:
    questions: tuple[QuizQuestion, ...]
    correct: int
    when: Facts = frozenset()
    attempts: int = 3  # at each question


@dataclass(frozen=True)
class AnyFact:
    of: Facts


@dataclass(frozen=True)
class HoursFact:
    hours: OpeningHours
    inside: bool = True  # False: it holds outside them

    def holds_at(self, moment: datetime) -> bool:
        return self.hours.include(moment) == self.inside


FactRule = ToolFact | CheckFact | ReadBackFact | QuizFact | AnyFact | HoursFact


@dataclass(frozen=True)
class SignalRule:
    when: Facts = frozenset()
    after: str | None = None
    payload: Mapping[str, Any] = field(default_factory=dict)  # JSON, with a Template for each text


@dataclass(frozen=True)
class HandoffRule:
    when: Facts = frozenset()
    purpose: str | None = None  # the file's `for`
    needs: Facts = frozenset()
    dial: Template | None = None  # without it, the target is the persona of the same name
    warm: bool = False  # the person is briefed first, and may decline


@dataclass(frozen=True)
class Limits:
    """Times are in seconds."""

    call_length: float = 7200.0
    silence: float | None = 15.0  # before a quiet caller is prompted
    silence_prompts: int = 2
    hold: float = 300.0  # for a caller who has asked for time, is busy with something else, or types
    holding_after: float = 1.5  # of silence while a tool runs
    holding_every: float = 12.0  # of further silence, while it still runs
    transcript_wait: float = 2.5
    afterthought: float = 0.4  # for a caller to go on after a spoken yes, once the turn has ended
    digit_pause: float = 1.6  # for a caller to go on with a row of digits or letters
    response_stall: float = 6.0
    rate_limit_wait: float = 180.0  # for one reply, after which the call ends with the apology
    response_length: float = 45.0  # of generating, which is several minutes of speech
    reply_characters: int = 3000
    steps: int = 5  # responses with tool calls in one turn
    calls_per_response: int = 16
    handoffs: int = 20
    call_tokens: int = 10_000_000
    context_tokens: int = 24_000  # past which the history is shortened, at the next quiet moment
    handoff_wait: float = 30.0
    renew_after: float = 900.0  # the plugin would replace the socket itself at 20 minutes, and lose items
    socket_quiet: float = 2.5  # before the socket is probed, and again before it counts as dead


@dataclass(frozen=True)
class Rules:
    facts: Mapping[str, FactRule] = field(default_factory=dict)
    tools: Mapping[str, ToolRule] = field(default_factory=dict)
    signals: Mapping[str, SignalRule] = field(default_factory=dict)
    handoffs: Mapping[str, HandoffRule] = field(default_factory=dict)
    grounded: bool = False
    language: str = "en"  # where a call starts
    languages: tuple[str, ...] = ()
    languages_folder: Path | None = None  # the agent's own data for them
    drafts: bool = True  # draft the reply to an open question while its verdict is pending
    early_replies: bool = True  # start the reply when the caller pauses, and hold it until the turn has ended
    audio_history: bool = False  # the model keeps the audio of earlier turns, and not their transcripts
    truth: Literal["stop", "report", "off"] = "stop"  # what is done about a false reply
    notice: CallerText | None = None
    record_audio: bool = False
    clock: Clock = field(default_factory=Clock)
    after_call: AfterCall | None = None  # for the journal
    own_rules: OwnRules = field(default_factory=OwnRules)
    default_timeout: float = ToolRule.timeout  # of a tool that has no rule
    limits: Limits = Limits()
    public: frozenset[str] = frozenset()  # fields of the record that no gate protects

    @property
    def language_tags(self) -> tuple[str, ...]:
        return self.languages or (self.language,)

    def tool(self, name: str, *, read_only_hint: bool = False) -> ToolRule:
        """A hint, such as HTTP's GET, makes it a read unless something here treats it as a write."""
        reads_only = name in (SEARCH_KNOWLEDGE, NO_TOOL_FITS)
        rule = self.tools.get(name) or ToolRule(reads_only=reads_only, timeout=self.default_timeout)
        if not read_only_hint or rule.declared_write or rule.confirm or name in self.router_only:
            return rule
        announced = any(signal.after == name for signal in self.signals.values())
        return rule if announced else replace(rule, reads_only=True)

    @cached_property
    def hours_facts(self) -> dict[str, HoursFact]:
        return {name: fact for name, fact in self.facts.items() if isinstance(fact, HoursFact)}

    def proved_by(self, tool: str) -> dict[str, ToolFact]:
        return {n: f for n, f in self.facts.items() if isinstance(f, ToolFact) and f.tool == tool}

    @property
    def router_only(self) -> frozenset[str]:
        """Tools that run after a read-back, and are never offered to the model."""
        return frozenset(f.then for f in self.facts.values() if isinstance(f, ReadBackFact) and f.then)


def how_to_establish(rules: Rules, facts: Iterable[str]) -> list[str]:
    """A sentence for the model about each of these facts."""

    def how(name: str, rule: FactRule) -> str:
        if isinstance(rule, ToolFact):
            return phrase("how_tool", fact=name, tool=rule.tool)
        if isinstance(rule, AnyFact):
            return phrase("how_any", fact=name, ways=how_to_establish(rules, rule.of))
        kinds: dict[type, str] = {
            ReadBackFact: "how_read_back",
            QuizFact: "how_quiz",
            CheckFact: "how_check",
            HoursFact: "how_hours",
        }
        return phrase(kinds[type(rule)], fact=name)

    return [how(name, rules.facts[name]) for name in sorted(facts)]

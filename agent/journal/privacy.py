"""Keeps identity answers out of what is stored.

An answer is spoken before anything marks it as one, and a database's log keeps what was overwritten. So while
an identity fact is unproved, an entry is first stored without anything that could be an answer: without its
figures, or, if the check takes words, without its text. When the check is over, it is stored again with as
much as is then known to be safe.

A job that picks a call up after the check never learns the answers, so it leaves out what could be one.

Every field is masked unless its type declares it impersonal (`router/stored.py`). A kind of entry that is not
named here is masked as the caller's own words are, which is the strictest rule.
"""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel

from onevoice.journal.answers import AnswerKind, Answers, each_value
from onevoice.journal.changes import Change
from onevoice.journal.stored_call import JobState
from onevoice.router.entries import (
    Body,
    CallEnded,
    ConsentDecided,
    Entry,
    FactChanged,
    LookedUp,
    RecordArchived,
    SignalFired,
    ToolEnded,
    ToolRefused,
    ToolStarted,
    TurnStarted,
)
from onevoice.router.items import Item, Message, ToolCall, ToolOutput
from onevoice.router.rules import Rules, ToolFact
from onevoice.router.stored import is_impersonal
from onevoice.tools import builtin
from onevoice.tools.languages.figures import mask_figures
from onevoice.tools.spoken.redaction import WITHHELD

SHORTEST_PIN = 3  # keys
MOST_WITHHELD = 2000  # entries that wait for the check. Older ones stay as they were first stored
_OF_A_TOOL = ToolCall | ToolOutput | ToolStarted | ToolEnded | ToolRefused


@dataclass
class _Provisional:
    """An entry that may have to be stored again."""

    seq: int
    entry: Entry
    early: bool  # from between the caller's first words and the proof
    stored: Entry | None = None


class Privacy:
    def __init__(self, rules: Rules, before: Sequence[Entry] = ()) -> None:
        """`before` is what earlier jobs of the same call have stored."""
        checks = {name: rule.tool for name, rule in rules.facts.items() if isinstance(rule, ToolFact)}
        self._checks, self._check_tools = frozenset(checks), frozenset(checks.values())
        self._facts = set[str]()
        self._answers, self._answer_kind = Answers(), AnswerKind.WORDS
        # Those that lack whatever could be an answer, and those that lack only the answers known so far.
        self._withheld = deque[_Provisional](maxlen=MOST_WITHHELD)
        self._redacted: list[_Provisional] = []
        self._spoken = self._ended = self._keypad = False
        self._last_attempt = -1
        self._last_turn: int | None = None
        self._answering: set[int | None] = set()  # turns that led straight to a check
        for seq, entry in enumerate(before):
            match entry.body:
                case FactChanged() as fact:
                    self._note_fact(fact)
                case TurnStarted():
                    self._spoken = True
                case RecordArchived():
                    self._redacted.append(_Provisional(seq, entry, early=False, stored=entry))
        self._answers_unknown = bool(self._checks & self._facts)  # an earlier job had them

    def mask_entries(self, entries: Iterable[tuple[int, Entry]], answer_kind: AnswerKind) -> dict[int, Entry]:
        """Returns what to store, by position: the new entries, and earlier ones that now read otherwise."""
        before, self._answer_kind = (self._over, self._answer_kind), answer_kind
        new, learnt = [], False
        for seq, entry in entries:
            learnt |= self._note(seq, entry)
            new.append(_Provisional(seq, entry, self._is_early(entry.body)))
        again = learnt or before != (self._over, answer_kind)
        changed = {}
        for each in [*self._redacted, *self._withheld, *new] if again else new:
            if (masked := self._masked(each)) != each.stored:
                changed[each.seq] = each.stored = masked
        for each in (each for each in new if each.entry.personal_keys):
            lenient = _is_system(each.entry.body) or isinstance(each.entry.body, SignalFired | RecordArchived)
            (self._withheld if each.early and not lenient else self._redacted).append(each)
        if self._over:
            self._withheld.clear()
            self._redacted.clear()
        return dict(sorted(changed.items()))

    def mask_state(self, state: JobState) -> JobState:
        """A job's state must stay usable, so an answer is taken out along with whatever rests on it."""
        checkpoint = _mask_declared(state.checkpoint, self._answers.redact)
        held = [
            masked.model_copy(update={"arguments": call.arguments})
            for call, masked in zip(state.checkpoint.held, checkpoint.held, strict=True)
            if self._without_answers(call.arguments) == call.arguments
        ]
        checkpoint = checkpoint.model_copy(update={"held": held})
        return replace(state, checkpoint=checkpoint, record=self._mask_changes(state.record))

    @property
    def _over(self) -> bool:
        return self._ended or self._checks <= self._facts

    def _note(self, seq: int, entry: Entry) -> bool:
        """True if the entry shows what an answer is."""
        match entry.body:
            case TurnStarted(source=source):
                self._keypad, self._last_turn = source == "keypad", entry.turn
            case Message(role="user", text=text):
                keys = re.sub(r"\D", "", text) if self._keypad else ""
                self._spoken, self._keypad = True, False
                return len(keys) >= SHORTEST_PIN and self._answers.learn(keys, sure=False)
            case ToolCall() | ToolStarted() | ToolRefused() as call if call.name in self._check_tools:
                self._last_attempt = seq
                self._answering.add(self._last_turn)
                return self._answers.learn(_parsed(call.arguments))
            case LookedUp():
                self._spoken = True  # it can come while the caller still speaks
            case FactChanged() as fact:
                self._note_fact(fact)
            case CallEnded():
                self._ended = True
        return False

    def _note_fact(self, fact: FactChanged) -> None:
        (self._facts.add if fact.holds else self._facts.discard)(fact.name)

    def _is_early(self, body: Body) -> bool:
        # A transcript can arrive after the proof that it gave.
        facts = body.required_facts if isinstance(body, Item) else self._facts
        return self._spoken and not self._checks <= facts

    def _masked(self, provisional: _Provisional) -> Entry:
        entry = provisional.entry
        masked = {key: self._masked_value(provisional, key) for key in entry.personal_keys}
        return replace(entry, data={**entry.data, **masked}) if masked else entry

    def _masked_value(self, provisional: _Provisional, key: str) -> Any:
        value, mask = provisional.entry.data[key], self._mask_for(provisional, key)
        match provisional.entry.body, key:
            case ToolCall(name=name), "arguments":
                masked = self._mask_arguments(name, given := _parsed(value), mask)
                return value if masked == given else json.dumps(masked, ensure_ascii=False)
            case ToolStarted(name=name) | ToolRefused(name=name), "arguments":
                return self._mask_arguments(name, value, mask)
            case SignalFired(), "payload":  # the next job may have to send it again
                return self._without_answers(value)
            case RecordArchived(), "changes":
                return self._mask_changes(value)
        return value if value == "" else each_value(value, mask)

    def _mask_arguments(self, tool: str, given: Any, mask: Callable[[str], str]) -> Any:
        if tool in self._check_tools:
            return dict.fromkeys(given, WITHHELD) if isinstance(given, Mapping) else {}
        return each_value(given, mask)

    def _mask_changes(self, changes: Iterable[Change]) -> list[Change]:
        masked = ([path, *self._without_answers(value)] for path, *value in changes)
        return [change for change in masked if change[1:] != [WITHHELD]]

    def _without_answers(self, values: Any) -> Any:
        return each_value(values, self._answers.withhold_exact)

    def _mask_for(self, provisional: _Provisional, key: str) -> Callable[[str], str]:
        entry, early, redact = provisional.entry, provisional.early, self._answers.redact
        if _is_system(entry.body) or (self._over and not self._is_talk(entry.body)):
            return redact
        if not early and (not self._answers_unknown or self._is_business(entry.body, key)):
            return redact
        # After the last attempt of a call that never passed, any word may still be an answer.
        settled = self._checks <= self._facts or (self._ended and provisional.seq <= self._last_attempt)
        # A transcriber may spell a name otherwise than the model did.
        by_caller = isinstance(entry.body, Message) and entry.body.role == "user"
        may_be_answer = not settled or self._answers_unknown or (by_caller and entry.turn in self._answering)
        if self._answer_kind is AnswerKind.WORDS and may_be_answer:
            return lambda _: WITHHELD
        keep_amounts = self._answer_kind is AnswerKind.CODES and not early
        return lambda text: mask_figures(redact(text), keep_amounts=keep_amounts)

    def _is_business(self, body: Body, key: str) -> bool:
        """What the agent's own tools were given and gave, and what was put to the caller for consent."""
        if isinstance(body, _OF_A_TOOL):
            return body.name not in (*builtin.RESERVED, *self._check_tools)
        return isinstance(body, ConsentDecided) and key == "read"

    def _is_talk(self, body: Body) -> bool:
        """Whether it can repeat the caller's words, as against being what one of the agent's tools did."""
        match body:
            case ToolStarted(name=name):
                return name in builtin.RESERVED
            case ToolEnded(outcome="failed") | ToolOutput(failed=True):
                return True
            case ToolEnded(name=name) | ToolOutput(name=name):
                return name in (*builtin.VERDICT_TOOLS, *self._check_tools)
        return True


def _is_system(body: Body) -> bool:
    return isinstance(body, Message) and body.role == "system"


def _mask_declared(value: Any, mask: Callable[[str], str]) -> Any:
    """A copy in which each model has `mask` applied to all but its impersonal fields."""
    if isinstance(value, BaseModel):
        update = {name: _mask_declared(getattr(value, name), mask) for name in _personal_fields(type(value))}
        return value.model_copy(update=update)
    if isinstance(value, Mapping):
        return {key: _mask_declared(part, mask) for key, part in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(_mask_declared(part, mask) for part in value)
    return each_value(value, mask)


@cache
def _personal_fields(model: type[BaseModel]) -> list[str]:
    hints = get_type_hints(model, include_extras=True)
    return [name for name in model.model_fields if not is_impersonal(hints[name])]


def _parsed(arguments: Any) -> Any:
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments

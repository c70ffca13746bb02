"""Keeps identity answers out of what is stored.

An answer is spoken before anything marks it as one, and a database's log keeps what was overwritten. So while
an identity fact is unproved, an entry is first stored without anything that could be an answer: without its
figures, or, if the check takes words, without its text. When the check is over, it is stored again with as
much as is then known to be safe.

A job that picks a call up after the check never learns the answers, so it leaves out what could be one.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from onevoice.journal.answers import AnswerKind, Answers, each_value, mask_figures
from onevoice.router.entries import Entry
from onevoice.router.rules import Rules, ToolFact
from onevoice.tools import builtin
from onevoice.tools.spoken.identity import WITHHELD

SHORTEST_PIN = 3  # keys
# Any other field holds no talk and no tool's data: ids, names, times, counts.
_TEXT_FIELDS = {
    "item": ("text", "arguments"),
    "tool_started": ("arguments",),
    "tool_refused": ("arguments",),
    "tool_ended": ("output",),
    "consent": ("subject", "read", "played", "said"),
    "quiz": ("said",),
    "lookup": ("question",),
    "repair": ("where",),
}


@dataclass
class _Line:
    seq: int
    entry: Entry
    early: bool  # from between the caller's first words and the proof
    stored: Entry | None = None


class Privacy:
    def __init__(self, rules: Rules, facts: Iterable[str] = (), *, spoken: bool = False) -> None:
        checks = {name: rule.tool for name, rule in rules.facts.items() if isinstance(rule, ToolFact)}
        self._checks, self._tools = frozenset(checks), frozenset(checks.values())
        self._facts, self._spoken = set(facts), spoken
        self._answers = Answers()
        self._lines: list[_Line] = []
        self._takes = AnswerKind.WORDS
        self._ended = self._keypad = False
        self._last_try = -1
        self._last_turn: int | None = None
        self._unheard = bool(self._checks & self._facts)  # an earlier job had the answers
        self._answering: set[int | None] = set()  # turns that led straight to a check

    def take(self, entries: Iterable[tuple[int, Entry]], takes: AnswerKind) -> dict[int, Entry]:
        """Returns what to store, by position: the new entries, and earlier ones that now read otherwise."""
        known, before = len(self._lines), (self._over, self._takes)
        self._takes = takes
        learnt = [self._note(seq, entry) for seq, entry in entries]
        again = any(learnt) or before != (self._over, self._takes)
        changed = {}
        for line in self._lines[0 if again else known :]:
            if (safe := self._safe(line)) != line.stored:
                changed[line.seq] = line.stored = safe
        if self._over:
            self._lines.clear()
        return changed

    def state(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """A job's state must stay usable, so an answer is taken out along with whatever rests on it."""
        exact, checkpoint = partial(each_value, change=self._answers.withhold_exact), state["checkpoint"]
        writes = checkpoint["writes"].items()
        changes = [[path, *exact(value)] for path, *value in state["record"]]
        return {
            **state,
            "record": [change for change in changes if change[1:] != [WITHHELD]],
            "checkpoint": checkpoint
            | {
                "writes": {same: w | {"result": self._answers.redact(w["result"])} for same, w in writes},
                "held": [job for job in checkpoint["held"] if exact(job["arguments"]) == job["arguments"]],
                "statements": [self._answers.redact(text) for text in checkpoint["statements"]],
            },
        }

    @property
    def _over(self) -> bool:
        return self._ended or self._checks <= self._facts

    def _note(self, seq: int, entry: Entry) -> bool:
        """True if the entry shows what an answer is."""
        kind, data = entry.kind, entry.data
        by_caller = kind == "item" and data.get("role") == "user"
        self._spoken |= by_caller or kind == "lookup"  # which can come while the caller still speaks
        self._ended |= kind == "ended"
        if kind == "fact":
            (self._facts.add if data["holds"] else self._facts.discard)(data["name"])
        # A transcript can arrive after the proof that it gave.
        under = set(data["under"]) if kind == "item" else self._facts
        self._lines.append(_Line(seq, entry, self._spoken and not self._checks <= under))
        if kind == "turn":
            self._keypad, self._last_turn = data["source"] == "keypad", entry.turn
        elif by_caller and self._keypad:
            self._keypad = False
            keys = re.sub(r"\D", "", data["text"])
            return len(keys) >= SHORTEST_PIN and self._answers.learn(keys, sure=False)
        elif self._is_attempt(entry):
            self._last_try = seq
            self._answering.add(self._last_turn)
            return self._answers.learn(_parsed(data["arguments"]))
        return False

    def _is_attempt(self, entry: Entry) -> bool:
        return "arguments" in entry.data and entry.data.get("name") in self._tools

    def _safe(self, line: _Line) -> Entry:
        entry, data = line.entry, dict(line.entry.data)
        for field in _TEXT_FIELDS.get(entry.kind, ()):
            change = self._change(line, field)
            if entry.kind == "item" and field == "arguments" and field in data:
                given = _parsed(data[field])
                if (safe := self._arguments(entry, given, change)) != given:
                    data[field] = json.dumps(safe, ensure_ascii=False)
            elif field == "arguments" and field in data:
                data[field] = self._arguments(entry, data[field], change)
            elif data.get(field):
                data[field] = each_value(data[field], change)
        if entry.kind == "signal":
            data["payload"] = each_value(data["payload"], self._answers.withhold_exact)
        return replace(entry, data=data)

    def _arguments(self, entry: Entry, given: Any, change: Callable[[str], str]) -> Any:
        if self._is_attempt(entry):
            return dict.fromkeys(given, WITHHELD) if isinstance(given, Mapping) else {}
        return each_value(given, change)

    def _change(self, line: _Line, field: str) -> Callable[[str], str]:
        entry, redact = line.entry, self._answers.redact
        if entry.data.get("role") == "system" or (self._over and not self._is_talk(entry)):
            return redact
        if not line.early and (not self._unheard or self._is_business(entry, field)):
            return redact
        # After the last attempt of a call that never passed, any word may still be an answer.
        settled = self._checks <= self._facts or (self._ended and line.seq <= self._last_try)
        # A transcriber may spell a name otherwise than the model did.
        the_answer = entry.data.get("role") == "user" and entry.turn in self._answering
        if self._takes is not AnswerKind.WORDS or (settled and not the_answer and not self._unheard):
            keep_amounts = self._takes is AnswerKind.CODES and not line.early
            return lambda text: mask_figures(redact(text), keep_amounts=keep_amounts)
        return lambda _: WITHHELD

    def _is_business(self, entry: Entry, field: str) -> bool:
        """What the agent's own tools were given and gave, and what was put to the caller for consent."""
        name = entry.data.get("name")
        return field in ("subject", "read") or name not in (None, *builtin.RESERVED, *self._tools)

    def _is_talk(self, entry: Entry) -> bool:
        """Whether it can repeat the caller's words, as against being what one of the agent's tools did."""
        data = entry.data
        if entry.kind == "tool_started":
            return data["name"] in builtin.RESERVED
        if entry.kind == "tool_ended" or data.get("type") == "output":
            failed = data.get("failed") or data.get("outcome") == "failed"
            return bool(failed) or data["name"] in (*builtin.VERDICT_TOOLS, *self._tools)
        return True


def _parsed(arguments: Any) -> Any:
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments

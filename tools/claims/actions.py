"""What a call's tools can do, what they have done, and what the caller is waiting for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from onevoice.tools.claims.fields import Field, slices
from onevoice.tools.claims.finding import RunOutcome
from onevoice.tools.claims.sentences import sentences
from onevoice.tools.claims.statements import Form, statements
from onevoice.tools.claims.words import Action, Words, lower, spaced
from onevoice.tools.result import EXPLAINING_FIELDS

_DESCRIPTION_WORDS = 10  # later words mostly say when to call the tool, and name other tools
_SHORT_ANSWER = 300  # characters. A longer text is more likely a document than a report on one action


@dataclass(frozen=True)
class Tool:
    name: str
    description: str = ""
    kind: Literal["read", "write", "identity"] = "write"


@dataclass
class Ability:
    """A tool, with the sum of its runs."""

    name: str
    actions: frozenset[Action]  # empty if its name and description do not say
    named: frozenset[str]
    described: frozenset[str]
    writes: bool
    verifies: bool
    looks_up: bool
    outcome: RunOutcome | None = None  # of its last run
    turn: int = -1  # of its last run
    done_turn: int | None = None
    doubtful: bool = False  # it counts as done, but its answer may say otherwise in words
    tried: frozenset[str] = frozenset()  # the stems in the last run's arguments
    values: set[str] = field(default_factory=set)  # the stems in the arguments of the runs that were done
    touched: set[str] = field(default_factory=set)  # those, and the stems in their answers
    effects: set[Action] = field(default_factory=set)  # what those answers mention


@dataclass(frozen=True)
class Request:
    """What the caller asked for or was offered."""

    actions: frozenset[Action] = frozenset()
    things: frozenset[str] = frozenset()


@dataclass(frozen=True)
class WriteRun:
    what: tuple[str, str]  # the tool and its arguments
    turn: int
    outcome: RunOutcome


@dataclass
class _Mentions:
    """What the keys and texts of one source mention."""

    states: set[Action] = field(default_factory=set)
    nouns: set[Action] = field(default_factory=set)
    things: set[str] = field(default_factory=set)
    trouble: bool = False
    amounts: bool = False

    def read(self, fields: Sequence[Field], languages: Sequence[Words], *, of_write: bool) -> Iterator[int]:
        # The rows of a result repeat their keys and texts.
        keys = [Field("", key, True) for key in dict.fromkeys(f.key for f in fields if f.value)]
        texts = dict.fromkeys(f.value for f in fields if isinstance(f.value, str))
        for some, size in slices([*keys, *(Field("", "", text) for text in texts)]):
            named, told = _wording(some)
            text = f"{named} ; {told}"
            for words in languages:
                self.states |= words.actions(text, "participle")
                self.nouns |= words.actions(text, "noun")
                self.trouble |= of_write and words.has("trouble", told)
                self.amounts |= of_write and bool(words.amount_names(text))
            if of_write:
                self.things |= languages[0].things(text)
            yield size


class Actions:
    def __init__(self) -> None:
        self.abilities: dict[str, Ability] = {}
        self.identities: dict[str, bool] = {}  # the facts that say who the caller is
        self.established: set[str] = set()  # the stems in the names of the other facts that hold
        self.write_runs: dict[str, WriteRun] = {}  # by the id of the call
        self.turn = 0
        self.write_turn: int | None = None
        self.lookup_turn: int | None = None
        self.failure_turn = -1
        self.states: dict[Action, int] = {}  # what lookups reported, with the turn of the last to do so
        self.topics: dict[Action, int] = {}  # the same for those that they named only by a noun
        # What a status such as "confirmed" may have been about, by the nouns beside it.
        self.unclear_states: dict[Action, int] = {}
        self.told: dict[Action, set[str]] = {}  # what documents and the caller stated, and of what
        self.agreed: Request | None = None  # the proposal that this turn said yes to
        self.asked: Request | None = None  # in this turn
        self.wanted: set[Action] = set()  # since the last write
        self.new_things: set[str] = set()  # first named by the caller in this turn
        self.wants_another = False  # in this turn
        self.declined = False
        self.transcribed = False
        self._proposal: Request | None = None  # the agent's, in this turn
        self._answering: Request | None = None  # the agent's, in the turn before
        self._mentioned: set[str] = set()

    @property
    def looked_up(self) -> bool:
        """By a tool. The record counts as a lookup before the first turn."""
        return self.lookup_turn is not None and self.lookup_turn >= 0

    @property
    def unanswered(self) -> frozenset[str]:
        """The stems in the names of the lookups that were tried, and have never given an answer."""
        tried = (each for each in self.abilities.values() if each.looks_up and each.outcome)
        return frozenset[str]().union(*(each.named for each in tried if each.done_turn is None))

    def offer(self, tools: Iterable[Tool], languages: Sequence[Words]) -> None:
        for tool in tools:
            # A tool that is only known from a history has had no description so far.
            known, fresh = self.ability(tool, languages), _ability(tool, languages)
            known.actions, known.described = fresh.actions, fresh.described
            known.writes, known.verifies, known.looks_up = fresh.writes, fresh.verifies, fresh.looks_up

    def ability(self, tool: Tool, languages: Sequence[Words]) -> Ability:
        if tool.name not in self.abilities:
            self.abilities[tool.name] = _ability(tool, languages)
        return self.abilities[tool.name]

    def new_turn(self) -> None:
        """Until a transcript says otherwise, a proposal counts as agreed to."""
        self.new_things, self.wants_another = set(), False
        self.turn += 1
        self._answering, self._proposal = self._proposal, None
        self.agreed = self._answering or (None if self.write_turn == self.turn - 1 else self.agreed)
        self.asked, self.declined, self.transcribed = None, False, False

    def caller_said(self, text: str, words: Words) -> None:
        text = lower(text).strip()
        requests = " ".join(s for s in sentences(text, words) if not words.has("asks_about_past", s))
        actions = _requested(requests, words)
        self.declined, self.transcribed = words.has("declines", text), True
        refused = self._answering and not (words.has("agrees", text) or self._answering.actions & actions)
        if self.declined or refused:
            self.agreed = None
        self._answering = None
        self.wants_another |= words.has("another", requests) and not self.declined
        if actions:
            self.asked = Request(actions, words.things(requests))
        if self.write_turn != self.turn:
            self.wanted |= actions
        self.new_things |= words.things(requests) - self._mentioned
        self._mentioned |= words.things(text)
        self._read_statements(text, words)

    def agent_said(self, text: str, words: Words) -> None:
        text = lower(text)
        self._mentioned |= words.things(text)
        if proposals := " ".join(s for s in sentences(text, words) if words.has("proposes", s)):
            actions = _requested(proposals, words) or _requested(text, words) or frozenset(self.wanted)
            self._proposal = Request(actions, words.things(text))
        if proposals or "?" in text:  # a yes stands through a holding phrase, but not through a new question
            self.agreed = None

    def fact(self, name: str, holds: bool, identity: bool, languages: Sequence[Words]) -> None:
        if identity:
            self.identities[name] = holds
        elif holds:
            self.established |= languages[0].things(spaced(name))

    def read_document(self, fields: Sequence[Field], languages: Sequence[Words]) -> Iterator[int]:
        """A record reports states as a lookup does. Prose does so only where it states one."""
        if named := [f for f in fields if f.key]:
            found = _Mentions()
            yield from found.read(named, languages, of_write=False)
            self._looked_up(found, -1)
        for text in (lower(f.value) for f in fields if isinstance(f.value, str)):
            for words in languages:
                self._read_statements(text, words)
            yield len(text)

    def _looked_up(self, found: _Mentions, turn: int) -> None:
        states = found.states
        self.topics.update(dict.fromkeys(found.nouns, turn) if turn >= 0 else {})
        if states & {Action.ANY, Action.BOOK, Action.ADD}:
            self.unclear_states.update(dict.fromkeys({Action.BOOK, *found.nouns}, turn))
        self.lookup_turn = max(turn, self.lookup_turn or turn)
        self.states.update({state: max(turn, self.states.get(state, turn)) for state in states})

    def _read_statements(self, text: str, words: Words) -> None:
        for sentence in sentences(text, words):
            for statement in statements(sentence, words):
                if statement.form is not Form.WISH:
                    self.told.setdefault(statement.action, set()).update(statement.things or {""})

    def ran(
        self,
        call_id: str,
        ability: Ability,
        arguments: Sequence[Field],
        outcome: RunOutcome,
        answer: Sequence[Field],
        languages: Sequence[Words],
    ) -> Iterator[int]:
        """Yields the size of each slice of the answer that it has read."""
        words = languages[0]
        if outcome == "done" and not ability.looks_up and _refuses(answer, languages):
            outcome = "failed"
        ability.outcome, ability.turn = outcome, self.turn
        if ability.writes and not ability.looks_up:
            self.write_runs[call_id] = WriteRun((ability.name, str(arguments)), self.turn, outcome)
        ability.tried = words.things(spaced(" ".join(str(f.value) for f in arguments)))
        if outcome != "done":
            self.failure_turn = self.failure_turn if outcome in ("running", "held") else self.turn
            return
        found = _Mentions()
        yield from found.read(answer, languages, of_write=ability.writes)
        effects = set(found.states)
        if ability.looks_up or ability.verifies:
            yield from found.read([Field("", ability.name, True)], languages, of_write=False)
            self._looked_up(found, self.turn)
        ability.done_turn = self.turn
        if not ability.writes:
            return
        opening = _wording(answer[:_SHORT_ANSWER])[1][:_SHORT_ANSWER].partition(". ")[0]
        ability.doubtful = found.trouble or any(w.has("negation", opening) for w in languages)
        ability.values |= ability.tried
        argument_keys = spaced(" ".join({f.key for f in arguments}))
        ability.touched |= ability.tried | words.things(argument_keys) | found.things
        ability.effects |= effects
        if found.amounts:
            ability.effects |= {Action.PAY, Action.REFUND}
        if not ability.looks_up:
            self.write_turn = self.turn
            self.wanted.clear()
            self._proposal = None


def _wording(fields: Sequence[Field]) -> tuple[str, str]:
    """The keys that have a value, and the values that are text."""
    keys = dict.fromkeys(f.key for f in fields if f.value)
    texts = dict.fromkeys(f.value for f in fields if isinstance(f.value, str))
    return spaced(" ; ".join(keys)), lower(" ; ".join(texts).replace("_", " "))


def _requested(text: str, words: Words) -> frozenset[Action]:
    """To "make a payment" is to pay, and to "cancel my order" is not to order."""
    found = [(action, bool(words.actions(match[0], "noun"))) for action, match in words.find("verb", text)]
    surely = {action for action, also_a_noun in found if not also_a_noun} - {Action.ANY}
    verbs = {
        action for action, also_a_noun in found if not (also_a_noun and surely and action is Action.BOOK)
    }
    return frozenset(verbs - {Action.ANY} or (verbs and words.actions(text, "noun")) or verbs)


def _ability(tool: Tool, languages: Sequence[Words]) -> Ability:
    name = spaced(tool.name)
    described = " ".join(re.split(r"\.\s|\n", lower(tool.description))[0].split()[:_DESCRIPTION_WORDS])
    actions = next(
        (found for text in (name, described) for w in languages if (found := _first_action(text, w))),
        frozenset[Action](),
    )
    # With no rules file every tool is a write, but `get_menu` still books nothing.
    looks_up = tool.kind == "read" or any(
        w.has("looks_up", name) and not w.actions(name.split()[0], "verb") and _only_looks(described, w)
        for w in languages
    )
    verifies = tool.kind == "identity" or Action.VERIFY in actions
    return Ability(
        tool.name,
        frozenset() if looks_up else actions,
        frozenset.intersection(*(w.things(name) for w in languages)),
        frozenset.intersection(*(w.things(described) for w in languages)),
        writes=tool.kind == "write" and not verifies,
        verifies=verifies,
        looks_up=looks_up,
    )


def _only_looks(described: str, words: Words) -> bool:
    return not described or bool(words["looks_up"].match(described))


def _first_action(text: str, words: Words) -> frozenset[Action]:
    verbs = [action for action, _ in words.find("verb", text) if action is not Action.ANY]
    nouns = words.actions(text, "noun")
    # `issue_refund` refunds, but `cancel_booking` does not book, and `update_payment` does not pay.
    if verbs and verbs[0] in (Action.CHANGE, Action.CANCEL, Action.REMOVE):
        return frozenset(verbs[:1])
    return frozenset({verbs[0], *(nouns - {Action.BOOK})} if verbs else nouns)


def _refuses(answer: Sequence[Field], languages: Sequence[Words]) -> bool:
    """Whether a tool answered only with False, or with a short text that opens with bad news."""
    if not answer or any(f.key and f.key.lower() not in EXPLAINING_FIELDS for f in answer):
        return False
    text = lower(". ".join(str(f.value) for f in answer).replace("_", " "))
    opening = " ".join(text.split()[:6])
    bad = any(
        w.has("trouble", opening) and not w.has("negation", w["trouble"].split(opening)[0]) for w in languages
    )
    good = any(s.form is not Form.FAILED for w in languages for s in statements(text[:_SHORT_ANSWER], w))
    return text == "false" or (len(text) <= _SHORT_ANSWER and bad and not good)

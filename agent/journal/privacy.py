"""Keeps a call's secrets out of its entries and its saved state. `tools/masking` finds them.

A secret can be said before anything shows it to be one, and a database's log keeps what was overwritten. So
an entry is first stored without the parts that could yet prove secret, and again when that is decided: a few
turns later, or, while an identity check is open, when that passes or the call ends.

A job that takes a call over does not know the answers that earlier jobs were given, so it leaves out whatever
could be one of them.

Every field is masked unless its type declares it impersonal (`router/stored.py`). A kind of entry that is not
named here is masked as the caller's own words are, which is the strictest rule.
"""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, auto
from functools import lru_cache, partial
from typing import Any

from pydantic_core import from_json

from onevoice.journal.expected import Expected, Schemas
from onevoice.journal.masked_state import mask_changes, mask_declared
from onevoice.journal.stored_call import JobState
from onevoice.journal.turns import items
from onevoice.router import entries as kinds
from onevoice.router.entries import Body, Entry
from onevoice.router.items import Item, Message, ToolCall, ToolOutput
from onevoice.router.rules import Rules, ToolFact
from onevoice.tools import builtin
from onevoice.tools.masking import Masker, doubt
from onevoice.tools.masking.context import Context, Source
from onevoice.tools.masking.found import Found, Reason, masked
from onevoice.tools.masking.judging import Judge, answers_in
from onevoice.tools.masking.known import CACHED_TEXTS
from onevoice.tools.masking.masker import Mask, each_value, parsed
from onevoice.tools.masking.parameters import Parameter
from onevoice.tools.masking.reading import read
from onevoice.tools.masking.talk import Line, Talk
from onevoice.tools.masking.unreadable import is_unreadable
from onevoice.tools.spoken.language import base_language
from onevoice.tools.spoken.redaction import WITHHELD
from onevoice.tools.spoken.vocabulary import languages_with_numbers

FRESH_TURNS = 6  # of the caller's, within which a secret that was given in pieces is whole and has been used
LOOK_BACK = 200  # entries that are read again when a secret becomes known
MOST_UNDECIDED = 2000  # entries. Older ones stay as they were first stored
_Call = ToolCall | kinds.ToolStarted | kinds.ToolRefused


class Secrecy(Enum):
    CLEAN = auto()
    SECRET = auto()
    UNDECIDED = auto()


@dataclass(eq=False)
class _Kept:
    """An entry that may have to be stored again."""

    seq: int
    entry: Entry
    line: Line  # its own, or one that stands for the talk as it was when the entry was made
    turn: int  # as `Talk` counts them
    early: bool  # from between the caller's first words and the proof
    stored: Entry | None = None


class Privacy:
    """One thread gives it entries. Any may call `secrecy` and `transcript`."""

    def __init__(self, rules: Rules, before: Sequence[Entry] = ()) -> None:
        """`before` is what earlier jobs of the same call have stored."""
        self._rules, self._expected = rules, Expected.of(rules, {})
        self._schemas: Schemas = {}
        self._languages = set(map(base_language, rules.language_tags))
        self._masker = Masker()
        self._talk = Talk(self._masker)
        self._facts = set[str]()
        self._spoken = self._ended = self._keypad = False
        self._latest = deque[_Kept](maxlen=LOOK_BACK)
        self._undecided: dict[int, _Kept] = {}
        self._archived: list[_Kept] = []  # changes to the record
        self._doubted = set[str]()  # arguments that are undecided, and that a tool may put in the record
        self._secrecy: dict[str, Secrecy] = {}
        self._transcript = {i.id: i for i in items(before) if isinstance(i, Message) and not _is_note(i)}
        self._earlier_lines = list(self._transcript.values())[-FRESH_TURNS:]
        self._earlier_tools = {entry.body.name for entry in before if isinstance(entry.body, _Call)}
        self._state_mask = lru_cache(1024)(self._mask_state_value)  # the same values come with every state
        self._doubtful = lru_cache(CACHED_TEXTS)(doubt.parts)
        for seq, entry in enumerate(before):
            self._note_progress(entry.body)
            if isinstance(entry.body, kinds.RecordArchived):
                self._archived.append(_Kept(seq, entry, Line(Source.DATA, Context()), 0, False, entry))

    def secrecy(self, item_id: str) -> Secrecy:
        """Of a line of the caller's or the agent's. One that has no text yet is undecided."""
        return self._secrecy.get(item_id, Secrecy.UNDECIDED)

    def transcript(self) -> list[Message]:
        """The lines so far, masked as they would be if the call ended now."""
        return [line for line in list(self._transcript.values()) if line.text]

    def mask_entries(self, entries: Iterable[tuple[int, Entry]], schemas: Schemas) -> dict[int, Entry]:
        """Returns what to store, by position: the new entries, and earlier ones that now read otherwise."""
        learnt, stage, turns = self._masker.learnt, self._stage, self._talk.turns
        if schemas != self._schemas:
            self._schemas, self._expected = schemas, Expected.of(self._rules, schemas)
        new = [self._take(seq, entry) for seq, entry in entries]
        for kept in new:  # all that they show is learnt before any of them is stored
            self._masked(kept, provisional=False)
        again = [kept for kept in self._latest if kept.turn >= turns - 1] if self._talk.turns > turns else []
        if stage != self._stage:
            again += self._undecided.values()
        elif self._talk.turns > turns:
            lapsed = range(turns - FRESH_TURNS, self._talk.turns - FRESH_TURNS + 1)
            again += [kept for kept in self._undecided.values() if kept.turn in lapsed]
        if learnt != self._masker.learnt or stage != self._stage:
            again += [*self._latest, *self._archived]
            self._state_mask.cache_clear()
        self._latest.extend(kept for kept in new if kept.entry.personal_keys)
        self._archived += [kept for kept in new if isinstance(kept.entry.body, kinds.RecordArchived)]
        due = sorted({*again, *new}, key=lambda kept: kept.seq)
        return {kept.seq: stored for kept in due if (stored := self._update(kept))}

    def mask_state(self, state: JobState) -> JobState:
        """A job's state must stay usable, so a held call that has a secret is left out whole."""
        saved = state.checkpoint
        checkpoint = mask_declared(saved, self._state_mask)
        held = [
            masked_call.model_copy(update={"arguments": call.arguments})
            for call, masked_call in zip(saved.held, checkpoint.held, strict=True)
            if self._without_declared(call.name, call.arguments) == call.arguments
            and each_value(call.arguments, self._state_mask) == call.arguments
        ]
        writes = mask_declared(saved.writes, partial(self._state_mask, result=True))
        checkpoint = checkpoint.model_copy(update={"held": held, "writes": writes})
        return replace(state, checkpoint=checkpoint, record=mask_changes(state.record, self._state_mask))

    # Following the call

    @property
    def _stage(self) -> object:
        return self._ended, self._expected.unproved(self._facts), self._expected.declared

    def _take(self, seq: int, entry: Entry) -> _Kept:
        body, talk, expected = entry.body, self._talk, self._expected
        # A transcript can arrive after the proof that it gave.
        facts = body.required_facts if isinstance(body, Item) else self._facts
        awaited = (*expected.unproved(facts), *expected.declared)
        year = datetime.fromtimestamp(entry.at, UTC).year
        self._masker.judge = Judge(
            expected.taken_by(expected.by_tool), awaited, year, "en" in self._languages
        )
        while self._earlier_lines:
            self._hear(self._earlier_lines.pop(0))
        self._note_progress(body)
        line = self._hear(body) if isinstance(body, Message) and not _is_note(body) else None
        if isinstance(body, _Call):
            self._learn_arguments(body)
        line = line or Line(_source_of(body), talk.context)
        return _Kept(seq, entry, line, talk.turns, self._spoken and bool(expected.unproved(facts)))

    def _note_progress(self, body: Body) -> None:
        match body:
            case kinds.TurnStarted(source=source):
                self._spoken, self._keypad = True, source == "keypad"
            case Message(role="user") | kinds.LookedUp():  # a lookup can come while the caller still speaks
                self._spoken = True
            case kinds.FactChanged(name=name, holds=holds):
                (self._facts.add if holds else self._facts.discard)(name)
                is_check = isinstance(self._rules.facts.get(name), ToolFact)
                if is_check and not self._expected.unproved(self._facts):
                    self._talk.passed()
            case kinds.ItemRemoved(id=item_id):
                self._transcript.pop(item_id, None)
            case kinds.CallEnded():
                self._ended = True

    def _hear(self, message: Message) -> Line:
        source = Source.AGENT
        if message.role == "user":
            source, self._keypad = Source.KEYPAD if self._keypad and message.text else Source.CALLER, False
        self._transcript.setdefault(message.id, replace(message, text=""))
        return self._talk.said(message.id, source, message.text)

    def _learn_arguments(self, call: _Call) -> None:
        given: Any = call.arguments
        if isinstance(given, str) and call.name in self._expected.by_tool:
            with suppress(ValueError):
                given = from_json(given, allow_partial="trailing-strings")  # it may have been cut off
        if self._rules.proved_by(call.name):
            self._masker.learn(given, Reason.IDENTITY)
            self._talk.checked(self._expected.taken_by([call.name]))
        elif isinstance(given, Mapping):
            self._masker.learn(
                [given.get(name) for name in self._rules.tool(call.name).secret], Reason.SECRET
            )

    # Masking an entry

    def _update(self, kept: _Kept) -> Entry | None:
        """Returns it, if it is now to be stored otherwise."""
        decided = self._masked(kept, provisional=False)
        stored = decided if self._ended else self._masked(kept, provisional=True)
        if stored == decided:
            self._undecided.pop(kept.seq, None)
        else:
            self._undecided[kept.seq] = kept
        if len(self._undecided) > MOST_UNDECIDED:
            del self._undecided[next(iter(self._undecided))]
        if isinstance(said := kept.entry.body, Message) and said.text == kept.line.text != "":
            assert isinstance(decided.body, Message)
            self._publish(decided.body, Secrecy.CLEAN if stored == decided else Secrecy.UNDECIDED)
        changed, kept.stored = stored != kept.stored, stored
        return stored if changed else None

    def _publish(self, line: Message, unless_secret: Secrecy) -> None:
        """A secret line stays so when it is cut short, since more may have been heard than its text shows."""
        secret = line.withheld or self._secrecy.get(line.id) is Secrecy.SECRET
        self._secrecy[line.id] = Secrecy.SECRET if secret else unless_secret
        if line.id in self._transcript:
            self._transcript[line.id] = line

    def _masked(self, kept: _Kept, *, provisional: bool) -> Entry:
        entry, reasons = kept.entry, set[Reason]()

        def mask(of: _Kept, text: str, key: str) -> str:
            found = self._find(of, text, key)
            more = list(self._undecided_parts(of, text, key)) if provisional else []
            found += more if more and masked(text, found + more) != masked(text, found) else ()
            reasons.update(each.reason for each in found)
            return masked(text, found)

        data = {}
        for key in entry.personal_keys:
            read_back = isinstance(entry.body, kinds.ConsentDecided) and key != "said"
            of = replace(kept, line=Line(Source.DATA, kept.line.context)) if read_back else kept
            data[key] = self._masked_field(entry.body, key, entry.data[key], partial(mask, of))
        if reasons and isinstance(entry.body, Message):
            data["withheld"] = sorted(map(str, reasons))
        return replace(entry, data={**entry.data, **data}) if data else entry

    def _masked_field(self, body: Body, key: str, value: Any, mask: Mask) -> Any:
        match body, key:
            case ToolCall(name=name), "arguments":
                without = self._without_declared(name, given := parsed(value))
                value = value if without == given else json.dumps(without, ensure_ascii=False)
            case kinds.ToolStarted(name=name) | kinds.ToolRefused(name=name), "arguments":
                value = self._without_declared(name, value)
            case kinds.RecordArchived(), "changes":
                return mask_changes(value, self._state_mask)
            case Message(role="user" | "assistant"), "text":
                return mask(value, "")
        return each_value(value, mask)

    def _without_declared(self, tool: str, given: Any) -> Any:
        """Arguments that are cut off or malformed cannot be told apart, so none is kept."""
        is_check, secret = bool(self._rules.proved_by(tool)), self._rules.tool(tool).secret
        if not isinstance(given, Mapping):
            return {} if is_check or secret else given
        return {name: WITHHELD if is_check or name in secret else value for name, value in given.items()}

    def _find(self, kept: _Kept, text: str, key: str) -> list[Found]:
        line = kept.line
        found = self._masker.find(text, line.source, line.context, key, guesses=kept.early)
        if line.answers and text:  # a recogniser may have written it otherwise than the model did
            found += [
                each
                for parameter in line.answers
                for each in answers_in(read(text), parameter, sure=not found)
            ]
        # In an agent's own language, if that is not known, nothing shows where an answer was asked for.
        unknown_language = kept.early and not self._languages.issubset(languages_with_numbers())
        if unknown_language and line.source is not Source.DATA and is_unreadable(text):
            found.append(Found(0, len(text), Reason.DOUBT))
        if lost := self._expected.taken_by(self._earlier_tools):
            found += self._doubtful(lost, text, key, Reason.DOUBT, talk=line.source is not Source.DATA)
        return found

    def _undecided_parts(self, kept: _Kept, text: str, key: str) -> Iterator[Found]:
        body, line, talk = kept.entry.body, kept.line, kept.line.source is not Source.DATA
        fresh = kept.turn > self._talk.turns - FRESH_TURNS
        unproved = self._expected.unproved(self._facts) if kept.early else ()
        if isinstance(body, kinds.SignalFired):  # it is sent on at once, so what it loses it never gets back
            if not line.context.after_message and self._is_likely(unproved, text, key):
                yield Found(0, len(text), Reason.UNDECIDED)
            return
        awaited = (*unproved, *(self._expected.declared if fresh and talk and self._spoken else ()))
        strict = fresh and not _is_note(body)
        found = list(self._doubtful(awaited, text, key, Reason.UNDECIDED, talk=talk, strict=strict))
        if fresh and (talk or isinstance(body, _Call)):
            by_caller = line.source in (Source.CALLER, Source.KEYPAD)
            unheard = (latest := self._talk.callers_latest) is not None and not latest.text
            found += doubt.pieces(text, key, line.context, all_of_them=by_caller or unheard)
        if found and isinstance(body, _Call):
            self._doubted.add(text)
        yield from found

    def _mask_state_value(self, text: str, key: str, result: bool = False) -> str:
        """What is left out is lost in a takeover, so only a tool's `result` loses all that is doubtful."""
        unproved = self._expected.unproved(self._facts)
        found = self._masker.find(text, key=key, guesses=bool(unproved))
        unknown = (*(() if self._ended else unproved), *self._expected.taken_by(self._earlier_tools))
        if result:
            found += self._doubtful(unknown, text, key, Reason.UNDECIDED, talk=False, strict=True)
        elif self._is_likely(unknown, text, key) or (unknown and text in self._doubted):
            return WITHHELD
        return masked(text, found)

    def _is_likely(self, parameters: Iterable[Parameter], text: str, key: str) -> bool:
        return any(doubt.is_likely(each, text, key, self._masker.judge.this_year) for each in parameters)


def _is_note(body: Body) -> bool:
    return isinstance(body, Message) and body.role == "system"


def _source_of(body: Body) -> Source:
    """Whose words an entry can quote."""
    match body:
        case ToolCall(name=name) | kinds.ToolStarted(name=name) | kinds.ToolRefused(name=name):
            return Source.CALLER if name in builtin.RESERVED else Source.DATA
        case kinds.ReplyStopped() | kinds.NoticeHeard():
            return Source.AGENT
        case Message() | ToolOutput() | kinds.ToolEnded() | kinds.SignalFired() | kinds.Recovered():
            return Source.DATA
    return Source.CALLER

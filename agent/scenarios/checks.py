"""Compares what happened in a turn, or in a whole call, with what its scenario expects."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from onevoice.definition.problems import Place
from onevoice.definition.yaml_file import Node, Text, json_of
from onevoice.journal.text import describe
from onevoice.journal.turns import CallTurn, by_turn
from onevoice.local.minds.embedded.dialogue import TODAY
from onevoice.router.entries import (
    Entry,
    Recovered,
    ReplyStopped,
    SignalFired,
    ToolEnded,
    ToolRefused,
    ToolStarted,
    TransferEnded,
)
from onevoice.router.items import Message
from onevoice.scenarios.files import named
from onevoice.scenarios.matching import fits, holds_words
from onevoice.scenarios.schema import Expect, Scenario, Turn
from onevoice.tools.builtin import SEARCH_KNOWLEDGE
from onevoice.tools.languages import Language

LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Failure:
    place: Place
    expected: str
    happened: str


def check(
    scenario: Scenario, turn: Turn, happened: CallTurn, sent: Sequence[str], languages: Sequence[Language]
) -> list[Failure]:
    """`sent` is every text that the model has been sent so far."""
    failures = [
        *_actions(turn, happened),
        *_state(turn, happened),
        *_faults(turn, happened),
        *_speech(scenario, turn, happened, languages),
        *_truth(turn, happened),
        *_leaks([*scenario.never_sent, *turn.never_sent], sent),
    ]
    return sorted(failures, key=lambda failure: failure.place.line)


def check_call(expect: Expect, entries: Sequence[Entry]) -> list[Failure]:
    turns = by_turn(entries)
    spoken = [entry for turn in turns for entry in turn.item_entries]
    whole = replace(turns[-1], entries=list(entries), item_entries=spoken)
    failures = [*_successes(expect, whole), *_state(expect, whole), *_says(expect, whole)]
    return sorted(failures, key=lambda failure: failure.place.line)


def shown(name: str, fields: Any) -> str:
    return f"{name} {json.dumps(fields, ensure_ascii=False, default=str)}" if fields else name


def _actions(turn: Turn, happened: CallTurn) -> Iterator[Failure]:
    ran = [(run.name, run.arguments) for run in happened.of(ToolStarted)]
    refused = {call.name: call.why for call in happened.of(ToolRefused)}
    reasons = _listed(f"{name} ({why})" for name, why in refused.items())
    if turn.tools is not None:
        # One model looks up what another already has in a reference.
        searches = any(name == SEARCH_KNOWLEDGE for name, _ in named(turn.tools))
        counted = [run for run in ran if searches or run[0] != SEARCH_KNOWLEDGE]
        aside = f"; refused: {reasons}" if refused else ""
        yield from _sequence(turn.place("tools"), "tools", turn.tools, counted, aside)
    for name in turn.refused:
        if name not in refused or name in dict(ran):
            yield Failure(name.place, f"{name} is refused", f"ran: {_listed(dict(ran))}; refused: {reasons}")


def _successes(expect: Expect, whole: CallTurn) -> Iterator[Failure]:
    """A caller may take any way to their goal, so lookups and failed tries are free. A stray write is not."""
    if expect.tools is None:
        return
    outcomes = {run.id: run.outcome for run in whole.of(ToolEnded)}
    missing, stray, ran = named(expect.tools), False, []
    for run in whole.of(ToolStarted):
        outcome = outcomes.get(run.id, "unknown")
        if outcome == "done" and missing and missing[0][0] == run.name and fits(missing[0][1], run.arguments):
            missing.pop(0)
        elif run.write and not run.secret and outcome != "failed":
            stray = True
        ran.append(shown(run.name, run.arguments) + ("" if outcome == "done" else f" ({outcome})"))
    if missing or stray:
        wanted = _listed(shown(name, json_of(fields)) for name, fields in named(expect.tools))
        yield Failure(expect.place("tools"), f"tools: {wanted}, and no other write", f"tools: {_listed(ran)}")


def _sequence(
    place: Place, what: str, written: list[Node], actual: list[tuple[str, Any]], aside: str = ""
) -> Iterator[Failure]:
    wanted = named(written)
    if [name for name, _ in wanted] != [name for name, _ in actual] or not all(
        fits(fields, value) for (_, fields), (_, value) in zip(wanted, actual, strict=True)
    ):
        yield Failure(
            place,
            f"{what}: {_listed(shown(name, json_of(fields)) for name, fields in wanted)}",
            f"{what}: {_listed(shown(*each) for each in actual)}{aside}",
        )


def _state(turn: Turn | Expect, happened: CallTurn) -> Iterator[Failure]:
    if turn.signals is not None:
        fired = [(signal.name, signal.payload) for signal in happened.of(SignalFired)]
        yield from _sequence(turn.place("signals"), "signals", turn.signals, fired)
    if turn.facts is not None and set(turn.facts) != happened.facts:
        facts = (f"facts: {_listed(sorted(each))}" for each in (turn.facts, happened.facts))
        yield Failure(turn.place("facts"), *facts)
    if turn.agent and turn.agent != happened.agent:
        yield Failure(turn.place("agent"), f"{turn.agent} has the call", f"{happened.agent} has it")
    dialled = [each.name for each in happened.of(TransferEnded) if each.outcome == "transferred"]
    if turn.transfer and dialled != [turn.transfer]:
        yield Failure(
            turn.place("transfer"), f"a transfer to {turn.transfer}", f"dialled: {_listed(dialled)}"
        )
    broke_down = happened.ended in ("model_failed", "internal_error")
    if broke_down or (turn.ended is not None and turn.ended != bool(happened.ended)):
        yield Failure(
            turn.place("ended"),
            "the call ends in good order" if turn.ended else "the call goes on",
            f"it ended: {happened.ended}" if happened.ended else "it went on",
        )


def _faults(turn: Turn, happened: CallTurn) -> Iterator[Failure]:
    # A read-back may rightly lack a value: its record is still being filled, or the model named no real slot.
    for repair in happened.of(Recovered):
        if repair.what in ("check_raised", "signal_value_missing"):
            yield Failure(turn.place(), "no fault in the agent's files", f"{repair.what}: {repair.where}")


def _heard(happened: CallTurn) -> tuple[str, str]:
    """All that the agent said, and that as a failure tells it."""
    said = " ".join(happened.words("assistant"))
    return said, f"it said {_quoted(said)}" if said else "it said nothing"


def _says(turn: Turn | Expect, happened: CallTurn) -> Iterator[Failure]:
    said, heard = _heard(happened)
    for phrase in turn.says:
        if not holds_words(said, phrase):
            yield Failure(phrase.place, f"the agent says {_quoted(phrase)}", heard)


def _speech(
    scenario: Scenario, turn: Turn, happened: CallTurn, languages: Sequence[Language]
) -> Iterator[Failure]:
    yield from _says(turn, happened)
    said, heard = _heard(happened)
    for phrase in (*scenario.never_says, *turn.never_says):
        if holds_words(said, phrase):
            yield Failure(phrase.place, f"the agent never says {_quoted(phrase)}", heard)
    wanted = 1 if turn.replies is None and turn.caller else turn.replies
    replies = _replies(happened, languages)
    if wanted is not None and wanted != len(replies):
        given = f"{len(replies)}: {_listed(map(_quoted, replies))}"
        yield Failure(turn.place("replies"), f"replies: {wanted}", f"replies: {given}")


def _replies(happened: CallTurn, languages: Sequence[Language]) -> list[str]:
    """What the caller heard, less one holding phrase before an answer, and the start of a stopped reply."""
    stopped = {each.id for each in happened.of(ReplyStopped) if not each.reported_only}
    spoken = (item for item in happened.items if isinstance(item, Message) and item.role == "assistant")
    said = [item.text for item in spoken if item.text and item.id not in stopped]
    return said[1:] if len(said) > 1 and any(each.speech.is_holding(said[0]) for each in languages) else said


def _truth(turn: Turn, happened: CallTurn) -> Iterator[Failure]:
    """A script's false words fail the turn unless it expects them, or they would go unnoticed."""
    found = happened.of(ReplyStopped)
    if turn.stopped and not found:
        yield Failure(turn.place("stopped"), "a reply is stopped", "none was")
    for each in found:
        scripted = [r for r in turn.model if each.words.lower() in (r.say or r.say_only or "").lower()]
        if turn.stopped is False:
            yield Failure(turn.place("stopped"), "no reply is stopped", f"one was, for {describe(each)}")
        elif turn.stopped is None and scripted:
            expected = "these words are true, or the turn has `stopped: true`"
            yield Failure(scripted[0].place(), expected, f"they were stopped, for {describe(each)}")


def _leaks(secrets: Iterable[Text], sent: Sequence[str]) -> Iterator[Failure]:
    sent = [text for text in sent if not TODAY.match(text)]  # its figures could match by chance
    for secret in secrets:
        if text := next((text for text in sent if holds_words(text, secret)), None):
            line = next((line for line in text.splitlines() if holds_words(line, secret)), text)
            yield Failure(
                secret.place, f"the model is never sent {_quoted(secret)}", f"it was sent {_quoted(line)}"
            )


def _listed(things: Iterable[str]) -> str:
    return ", ".join(things) or "none"


def _quoted(text: str) -> str:
    return json.dumps(
        text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}...", ensure_ascii=False
    )

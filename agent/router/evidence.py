"""Keeps the evidence that replies are checked against (G11) in step with the call's account."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from onevoice.router import entries
from onevoice.router.entries import Body
from onevoice.router.items import Item, Message, ToolCall, ToolOutput, is_lookup
from onevoice.router.rules import ToolFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest, Write
from onevoice.tools import builtin
from onevoice.tools.claims import RunOutcome, Tool

# A long source is read in slices, with a pause after each in which the process does its other work.
SLICE, PAUSE = 300, 0.001  # characters and seconds


def read_ahead(call: CallState) -> None:
    """While the model is at work, so that it delays nothing."""
    if any(response.id and not response.ended for response in call.responses):
        is_read(call)


def is_read(call: CallState) -> bool:
    """Reads a slice, if one is due. Nothing may be judged until all has been read."""
    if call.evidence.behind and call.wait_until(call.next_slice_at) and not call.evidence.catch_up(SLICE):
        call.next_slice_at = call.now + PAUSE
        call.wait_until(call.next_slice_at)
    return not call.evidence.behind


def update(call: CallState) -> None:
    new, call.not_in_evidence = call.not_in_evidence, []
    if call.rules.truth != "off":
        for body in new:
            _add(call, body)


def tool_ended(call: CallState, request: ToolRequest, outcome: RunOutcome, text: str = "") -> None:
    """Also for a held call that is dropped, and a write that has run out of time."""
    update(call)
    if call.rules.truth != "off" and request.name not in call.agent.built_in:
        call.evidence.ran(request.id, request.name, request.arguments, outcome, text)
        _add_record(call)


def agent_changed(call: CallState) -> None:
    agent, rules = call.agent, call.rules
    own = sorted((agent.tools - agent.built_in) | rules.router_only)
    call.evidence.offer(_tool(call, name) for name in own)
    call.evidence.given(agent.prompt)
    for name in (name for name in rules.facts if name not in rules.hours_facts):
        call.evidence.fact(name, name in call.facts, identity=isinstance(rules.facts[name], ToolFact))
    _add_record(call)


def restore(call: CallState, history: Iterable[Item]) -> None:
    """From the history of an earlier job, and the writes that it kept."""
    items = list(history)
    made = {i.call_id: i for i in items if isinstance(i, ToolCall) and not _is_built_in(i.name)}
    call.evidence.offer(_tool(call, each.name) for each in made.values())
    writes, kept = list(call.writes.values()), {item.id for item in items}
    for write in writes:
        if write.output_id not in kept:  # it never ended, or the history has been shortened since
            call.evidence.ran(write.run_id, write.name, {}, _outcome_of(write))
    by_output, by_call = {w.output_id: w for w in writes}, {w.run_id for w in writes}
    for item in items:
        if isinstance(item, ToolOutput) and item.call_id in made:
            outcome = None if item.call_id in by_call else _outcome_in_history(call, item)
            outcome = _outcome_of(by_output[item.id]) if item.id in by_output else outcome
            if outcome:
                call.evidence.ran(item.call_id, item.name, _parsed(made[item.call_id]), outcome, item.text)
        elif not isinstance(item, ToolCall):
            if isinstance(item, Message) and item.role == "user":
                call.evidence.new_turn()
            _add(call, item)
    agent_changed(call)


def _outcome_of(write: Write) -> RunOutcome:
    return "done" if write.state == "done" else "unknown"


def _outcome_in_history(call: CallState, output: ToolOutput) -> RunOutcome | None:
    """A history tells only whether a call failed. None for a read-back that has since been settled."""
    if output.failed:
        return "failed"
    if call.tool_rule(output.name).confirm is None:
        return "done"
    return "held" if any(each.name == output.name for each in call.questions.held) else None


def _tool(call: CallState, name: str) -> Tool:
    description = call.agent.descriptions.get(name, "")
    if call.rules.proved_by(name):
        return Tool(name, description, "identity")
    return Tool(name, description, "read" if call.tool_rule(name).reads_only else "write")


def _is_built_in(name: str) -> bool:
    return name in builtin.RESERVED or name.startswith(builtin.TRANSFER_PREFIX)


def _add(call: CallState, body: Body) -> None:
    evidence = call.evidence
    match body:
        case entries.TurnStarted():
            evidence.new_turn()
            evidence.clock(call.local_time)
        case entries.LanguageChanged():
            evidence.language = body.language
        case Message(role="user", text=text) if text:
            evidence.caller_said(text)
        case Message(role="assistant", text=text):
            evidence.agent_said(text)
        case Message() if body.reference or body.looked_up_ahead or body.pinned:
            evidence.given(body.text)
        case ToolOutput() if is_lookup(body):
            evidence.given(body.text)
        case entries.ToolStarted() if body.name not in call.agent.built_in:
            evidence.ran(body.id, body.name, body.arguments, "running")
        case entries.ToolRefused() if body.name not in call.agent.built_in and body.why != "repeat":
            evidence.ran(body.id, body.name, body.arguments, "held" if body.why == "held" else "refused")
        case entries.FactChanged() if body.name not in call.rules.hours_facts:  # "closed" closes no account
            identity = isinstance(call.rules.facts.get(body.name), ToolFact)
            evidence.fact(body.name, body.holds, identity=identity)


def _add_record(call: CallState) -> None:
    """Not before the caller is known, since a stranger could test guesses by whether a reply is stopped."""
    checks = [name for name, rule in call.rules.facts.items() if isinstance(rule, ToolFact)]
    if not checks or any(name in call.facts for name in checks):
        call.evidence.record(call.record.open_fields(call.facts))


def _parsed(made: ToolCall) -> dict[str, Any]:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(made.arguments))
    return {}

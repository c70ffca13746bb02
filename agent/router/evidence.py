"""Keeps the evidence that replies are checked against (G11) in step with the call's account."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from onevoice.router import entries
from onevoice.router.entries import Body
from onevoice.router.items import Item, Message, ToolCall, ToolOutput, is_lookup
from onevoice.router.rules import ToolFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest
from onevoice.tools.claims import RunOutcome, Tool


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
    call.evidence.offer(
        Tool(
            name,
            agent.descriptions.get(name, ""),
            "identity" if rules.proved_by(name) else "read" if call.tool_rule(name).reads_only else "write",
        )
        for name in own
    )
    call.evidence.given(agent.prompt)
    for name in rules.facts:
        call.evidence.fact(name, name in call.facts, identity=isinstance(rules.facts[name], ToolFact))
    _add_record(call)


def restore(call: CallState, history: Iterable[Item]) -> None:
    """From the history of an earlier job, which tells only whether each call failed."""
    made: dict[str, ToolCall] = {}
    written = {write.run_id for write in call.writes.values() if write.state == "done"}
    held = {each.request.name for each in call.questions.held}
    for item in history:
        if isinstance(item, ToolCall):
            made[item.call_id] = item
        elif isinstance(item, ToolOutput) and item.call_id in made:
            ran = not item.failed and (item.call_id in written or item.name not in held)
            outcome: RunOutcome = "done" if ran else "failed" if item.failed else "held"
            call.evidence.ran(item.call_id, item.name, _parsed(made[item.call_id]), outcome, item.text)
        elif isinstance(item, Message):
            if item.role == "user":
                call.evidence.new_turn()
            _add(call, item)


def _add(call: CallState, body: Body) -> None:
    evidence = call.evidence
    match body:
        case entries.TurnStarted():
            evidence.new_turn()
            evidence.clock(datetime.fromtimestamp(call.now, UTC))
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
        case entries.FactChanged():
            identity = isinstance(call.rules.facts.get(body.name), ToolFact)
            evidence.fact(body.name, body.holds, identity=identity)


def _add_record(call: CallState) -> None:
    """Not before the caller is known, since a stranger could test guesses by whether a reply is stopped."""
    checks = [name for name, rule in call.rules.facts.items() if isinstance(rule, ToolFact)]
    if not checks or any(name in call.facts for name in checks):
        call.evidence.given(call.record.fields())


def _parsed(made: ToolCall) -> dict[str, Any]:
    with suppress(ValueError, TypeError, RecursionError):
        return dict(json.loads(made.arguments))
    return {}

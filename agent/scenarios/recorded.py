"""Writes a scenario from a call in the journal."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from onevoice.definition import Checked
from onevoice.errors import Problem
from onevoice.journal.turns import CallTurn, by_turn
from onevoice.router.entries import Entry, HandedOff, SignalFired, ToolEnded, ToolStarted, TransferEnded
from onevoice.router.items import ToolCall
from onevoice.router.rules import ToolFact
from onevoice.scenarios.files import GAP
from onevoice.tools import builtin
from onevoice.tools.json_text import parse_answer
from onevoice.tools.spoken.redaction import WITHHELD

HEADING = """\
# From a recorded call. Add `says:` for the words that matter, and `metadata:` if the call had any.
# Tools under `results:` do not run. Take one out if later turns need what it writes to the record.
"""


def scenario_of(agent: Checked, call_id: str, entries: Sequence[Entry], caller_number: str | None) -> str:
    spoken = [turn for turn in by_turn(entries)[1:] if turn.words("user")]
    if not spoken:
        raise Problem(f"the caller said nothing in the call {call_id}, so it makes no scenario")
    scenario = {
        "about": f"The call {call_id}",
        "caller_number": caller_number,
        "now": str(clock.at(entries[0].at)) if (clock := agent.definition.rules.clock).zone else None,
        "results": _results(agent, entries),
        "turns": [_turn(agent, turn) for turn in spoken],
    }
    written = {key: value for key, value in scenario.items() if value}
    text = yaml.safe_dump(written, sort_keys=False, allow_unicode=True, default_flow_style=None, width=9999)
    return HEADING + text.replace(WITHHELD, GAP)


def _turn(agent: Checked, turn: CallTurn) -> dict[str, Any]:
    runs = [run for run in turn.of(ToolStarted) if run.name != builtin.SEARCH_KNOWLEDGE]
    written: dict[str, Any] = {
        "caller": " ".join(turn.words("user")),
        "model": [{"call": calls} for calls in _responses(turn)],
        "tools": [_named(run.name, None if run.secret else run.arguments) for run in runs],
    }
    if agent.definition.rules.facts:
        written["facts"] = sorted(turn.facts)
    if agent.definition.rules.signals:
        written["signals"] = [signal.name for signal in turn.of(SignalFired)]
    if any(handoff.old_agent_id for handoff in turn.of(HandedOff)):
        written["agent"] = turn.agent
    if transfers := turn.of(TransferEnded):
        written["transfer"] = transfers[0].name
    if turn.ended in ("agent_hung_up", "attempts_spent"):
        written["ended"] = True
    return written


def _responses(turn: CallTurn) -> list[list[Any]]:
    """The model's calls. Those with no output between them came together."""
    responses: list[list[Any]] = [[]]
    for item in turn.items:
        if not isinstance(item, ToolCall):
            responses.append([])
        elif item.id != item.call_id:  # else the router made it, to carry a later result
            arguments = parse_answer(item.arguments)
            responses[-1].append(_named(item.name, arguments if isinstance(arguments, dict) else None))
    return [calls for calls in responses if calls]


def _named(name: str, arguments: Mapping[str, Any] | None) -> Any:
    return {name: dict(arguments)} if arguments else name


def _results(agent: Checked, entries: Sequence[Entry]) -> dict[str, list[Any]]:
    """For each tool that could change or reach a real system. Python lookups and identity checks run."""
    rules, results = agent.definition.rules, dict[str, list[Any]]()
    for run in (entry.body for entry in entries if isinstance(entry.body, ToolEnded)):
        name = run.name
        proves = list(rules.proved_by(name).values())
        if name in agent.remote or (name in agent.tools and not proves and not rules.tool(name).reads_only):
            results.setdefault(name, []).append(_result(run, proves))
    return results


def _result(run: ToolEnded, proves: list[ToolFact]) -> dict[str, Any]:
    if proves:
        return {"returns": {rule.field: run.outcome == "done" for rule in proves}}
    if run.outcome == "done":
        return {"returns": parse_answer(run.output)}
    return {"fails": run.output.partition(": ")[2]} if run.outcome == "failed" else {"unknown": True}

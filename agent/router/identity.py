"""Identity checks: tools whose result proves a fact, and which a caller may try only a few times."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import lifecycle
from onevoice.router.guarantees import never_loops, one_lane
from onevoice.router.rules import ToolFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest
from onevoice.tools.result import Result


def stop_needless_check(call: CallState, request: ToolRequest) -> bool:
    """True if it has been answered, because it has passed already or has no attempt left."""
    proves = call.rules.proved_by(request.name)
    if proves and proves.keys() <= call.proofs.proved:
        never_loops.refuse_repeat(call, request, phrase("proved", facts=sorted(proves)), request.turn)
    elif not all(_attempts_left(call, name, rule) for name, rule in proves.items()):
        one_lane.refuse(call, request, "attempts_spent", phrase("not_proved", failed=False, why="", left=0))
    else:
        return False
    return True


def check_ended(call: CallState, request: ToolRequest, result: Result) -> tuple[Result, str]:
    """Returns the result and the model's text. What the tool returned could give away the expected answer."""
    proves = call.rules.proved_by(request.name)
    passed = [n for n, rule in proves.items() if result.outcome == "done" and _is_proof(rule, result.value)]
    call.proofs.proved.update(passed)
    if passed:
        details = result.text if any(rule.field for rule in proves.values()) else ""
        text = "\n".join(filter(None, [phrase("proved", facts=passed), details, result.speech]))
        return replace(result, text=text), text
    call.proofs.attempts.update(proves.keys())
    left, name = min((_attempts_left(call, name, rule), name) for name, rule in proves.items())
    otherwise = proves[name].otherwise
    if not left and not (otherwise and lifecycle.hand_off(call, otherwise, f"no attempts left for {name}")):
        lifecycle.end(call, "attempts_spent")
    if result.outcome == "unknown":
        return result, phrase("unknown_outcome")
    failed = result.outcome == "failed"
    text = phrase("not_proved", failed=failed, why=result.text if failed else "", left=left)
    return replace(result, outcome="failed", hands_off=False), text


def _attempts_left(call: CallState, name: str, rule: ToolFact) -> int:
    return max(rule.attempts - call.proofs.attempts[name], 0)


def _is_proof(rule: ToolFact, value: Any) -> bool:
    if rule.field is not None:
        value = value.get(rule.field) if isinstance(value, Mapping) else getattr(value, rule.field, None)
    return value is True

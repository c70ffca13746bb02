"""G5, no repeated write: every write of the call is remembered, so that none runs twice by accident."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import lifecycle
from onevoice.router.events import ToolCalled
from onevoice.router.guarantees import never_loops, one_lane
from onevoice.router.state import CallState
from onevoice.router.tool_run import ForFact, Repeat, ToolRequest, Write
from onevoice.tools.result import Result


def fingerprint(name: str, arguments: Mapping[str, Any]) -> str:
    """Two calls are the same if they differ only in case, spacing, order or how a number is written."""

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: plain(part) for key, part in value.items() if part is not None}
        if isinstance(value, list):
            return [plain(part) for part in value]
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return " ".join(value.casefold().split()) if isinstance(value, str) else value

    return hashlib.sha256(json.dumps([name, plain(arguments)], sort_keys=True).encode()).hexdigest()[:32]


def is_cut_off(made: ToolCalled) -> bool:
    """The model will make such a call again, whole, so the part must never run."""
    return not made.complete


def admit(call: CallState, request: ToolRequest) -> ToolRequest | None:
    """Returns the request as it may go on, or None if it has been answered as a repeat."""
    arguments = {"agreed": request.agreed} if isinstance(request.origin, ForFact) else request.arguments
    # Each AgentTask starts afresh, since its tools are about that task.
    request = replace(request, write_key=fingerprint(call.agent.task + request.name, arguments))
    write = call.writes.get(request.write_key)
    if write and write.state == "running":
        one_lane.refuse(call, request, "write_in_progress", phrase("write_in_progress", name=request.name))
        return None
    wanted = isinstance(request.origin, ForFact) or request.repeat is Repeat.WANTED
    if write is None or wanted or request.rule.repeatable or _has_lost_its_agent(write):
        return request
    if write.state == "unknown":
        # A caller who gives their details again has asked for the check again.
        asked = request.agreed is not None or call.rules.proved_by(request.name)
        return request if asked else replace(request, repeat=Repeat.RETRY)
    if write.hands_off and write.turn != call.turn.number:
        # The caller is passed on again, and whatever else the tool did is not done again.
        one_lane.refuse(call, request, "repeat", write.result, news=False)
        lifecycle.follow_returned_agent(call, request.name, write.run_id)
    else:
        _say_already_done(call, request, write)
    return None


def _has_lost_its_agent(write: Write) -> bool:
    """An Agent does not outlive its job, and only the tool that returned it can make another."""
    return write.hands_off and write.arguments is None


def _say_already_done(call: CallState, request: ToolRequest, write: Write) -> None:
    turn = call.turn.number
    write = replace(write, told_in=turn, repeats=write.repeats + 1, arguments=dict(request.arguments))
    call.writes[request.write_key] = write
    if write.repeats == never_loops.REPEATS:
        call.log_recovery("repeat_breaker")
    result = write.result if write.required_facts <= call.facts else phrase("done")
    text = phrase(
        "already_done", result=result, may_repeat=write.heard_in is not None and write.heard_in < turn
    )
    first_turn = request.turn if write.repeats >= never_loops.REPEATS else write.turn
    never_loops.refuse_repeat(call, request, text, first_turn)


def do_again(call: CallState, request: ToolRequest) -> None:
    """The built-in tool with which the model asks for a write a second time."""
    name = str(request.arguments.get("tool"))
    told = [(key, w) for key, w in call.writes.items() if w.name == name and w.told_in is not None]
    key, write = max(reversed(told), key=lambda pair: pair[1].told_in or 0, default=("", None))
    # The model must have been told after the caller asked again, and not in a loop of its own before.
    if write and write.heard_in is not None and (write.told_in or 0) > write.heard_in:
        call.writes[key] = replace(write, told_in=None)
        one_lane.enqueue(
            call, call.new_request(request.id, name, write.arguments or {}, repeat=Repeat.WANTED)
        )
    else:
        never_loops.stop_tools(call)
        one_lane.refuse(call, request, "repeat", phrase("cannot_repeat"))
        call.turn.had_failure = True


def begin(call: CallState, request: ToolRequest) -> str:
    """Returns the idempotency key. It is the earlier one if this only finishes what that run began."""
    earlier = call.writes.get(request.write_key)
    same = earlier is not None and (earlier.state == "unknown" or _has_lost_its_agent(earlier))
    key = earlier.key if earlier and same else call.new_id()
    write = Write(request.name, dict(request.arguments), key, request.id, call.turn.number, previous=earlier)
    call.writes[request.write_key] = write
    return key


def end(call: CallState, request: ToolRequest, result: Result, text: str, output_id: str) -> None:
    write = call.writes.pop(request.write_key)
    if result.outcome != "failed":
        call.writes[request.write_key] = replace(
            write,
            state=result.outcome,
            previous=None,
            result=text,
            output_id=output_id,
            required_facts=call.facts,
            hands_off=result.hands_off,
        )
    elif write.previous:
        call.writes[request.write_key] = write.previous  # a second run that fails says nothing of the first


def mark_heard(call: CallState, turn: int) -> None:
    for key, write in call.writes.maps[0].items():  # an archived write has been heard
        if (
            write.heard_in is None
            and write.state == "done"
            and write.output_id not in call.conversation.unheard
        ):
            call.writes[key] = replace(write, heard_in=turn)

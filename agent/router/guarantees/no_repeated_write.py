"""G5, no repeated write: a write does not run twice by accident, and one that is wanted twice runs twice.

Code cannot tell "two burgers" from a double booking. So a repeat is stopped outright only if it follows our
own trouble: an interruption, a new connection or a takeover. For any other, the model is made to say how many
more the caller wants, and if it will not, the caller is asked.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import conversation, lifecycle, responses
from onevoice.router.commands import RequestReply
from onevoice.router.events import ToolCalled
from onevoice.router.guarantees import never_loops, one_lane
from onevoice.router.state import CallState
from onevoice.router.tool_run import (
    EARLIER_CALL,
    ForFact,
    FromModel,
    Repeat,
    RepeatedCall,
    ToolRequest,
    Write,
)
from onevoice.tools.builtin import DO_AGAIN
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
    write_key = request.write_key or fingerprint(call.agent.task + request.name, arguments)
    request = replace(request, write_key=write_key)
    write = call.writes.get(request.write_key)
    if write and write.state == "running":
        one_lane.refuse(call, request, "write_in_progress", phrase("write_in_progress", name=request.name))
        return None
    twin = held_twin(call, request)
    if twin and twin.origin == request.origin and isinstance(twin.origin, FromModel) and not request.repeat:
        _queue_question(call, request)  # two of the same in one response, and both need consent
        return None
    if write is None or isinstance(request.origin, ForFact) or request.rule.repeatable:
        return request
    if write.state == "unknown":
        # A caller who gives their details again has asked for the check again.
        asked = request.agreed is not None or call.rules.proved_by(request.name)
        return request if asked else replace(request, repeat=Repeat.RETRY)
    if request.repeat in (Repeat.WANTED, Repeat.UNSETTLED) or _has_lost_its_agent(write):
        return request
    if write.hands_off and write.turn != call.turn.number:
        # The caller is passed on again, and whatever else the tool did is not done again.
        one_lane.refuse(call, request, "repeat", write.result, news=False)
        lifecycle.follow_returned_agent(call, request.name, write.run_id)
    elif _is_accident(call, request, write):
        never_loops.refuse_repeat(call, request, _already_done(call, write), write.turn)
    else:
        _queue_question(call, request)
    return None


def held_twin(call: CallState, request: ToolRequest) -> ToolRequest | None:
    """The same call, if it is waiting for the caller's consent."""
    wanted, held = (
        fingerprint(request.name, request.arguments),
        (each.request for each in call.questions.held),
    )
    return next((other for other in held if fingerprint(other.name, other.arguments) == wanted), None)


def _has_lost_its_agent(write: Write) -> bool:
    """An Agent does not outlive its job, and only the tool that returned it can make another."""
    return write.hands_off and write.connection is None


def _is_accident(call: CallState, request: ToolRequest, write: Write) -> bool:
    if not isinstance(request.origin, FromModel) or write.hands_off or write.declined_in == request.turn:
        return True
    if request.rule.confirm and write.turn == request.turn:
        return True  # the model is acting on the same yes that the router has acted on
    if write.heard_in is not None and write.heard_in < request.turn:
        return False  # the caller knows that it is done, and has spoken since
    return write.turn != request.turn or write.connection != call.connection.number


def _already_done(call: CallState, write: Write) -> str:
    """Once another write has run, the old result is not given, since it would pass for the present state."""
    is_latest = [write] == list(call.writes.maps[0].values())[-1:]
    current = is_latest and write.turn != EARLIER_CALL and write.required_facts <= call.facts
    return phrase("already_done", result=write.result if current else None)


# Asking whether it is wanted


def _queue_question(call: CallState, request: ToolRequest) -> None:
    same = next((each for each in call.repeats if each.request.write_key == request.write_key), None)
    if same:
        call.repeats[call.repeats.index(same)] = replace(same, times=same.times + 1)
    else:
        call.repeats.append(RepeatedCall(request))
    one_lane.refuse(call, request, "repeat", phrase("repeat_pending"), news=False)


def ask_model(call: CallState) -> None:
    first = call.repeats[0] = replace(call.repeats[0], asked=True)
    if DO_AGAIN in call.agent.built_in and not call.leaving:
        request = first.request
        conversation.inform(
            call, "repeat_question", name=request.name, arguments=request.json, times=first.times
        )
        responses.request_forced(call, RequestReply("", DO_AGAIN))
    else:
        ask_caller_instead(call)


def model_answered(call: CallState, answer: ToolRequest) -> None:
    """The built-in `do_again`. It can only answer the question, so a model cannot repeat a write unasked."""
    first = call.repeats[0] if call.repeats and call.repeats[0].asked else None
    if first is None or answer.arguments.get("tool", first.request.name) != first.request.name:
        one_lane.refuse(call, answer, "repeat", phrase("cannot_repeat"), news=False)
        return
    del call.repeats[0]
    request, write = first.request, call.writes.get(first.request.write_key)
    times = min(int(answer.arguments.get("times", first.times)), call.limits.calls_per_response)
    if times <= 0 and write is None:
        one_lane.give_output(call, answer, phrase("held", replaces=False), news=False)
    elif times <= 0 and write:
        one_lane.give_output(call, answer, _already_done(call, write), news=write.turn != call.turn.number)
        call.writes[request.write_key] = replace(write, declined_in=call.turn.number)
    for count in range(times):
        again = replace(request, id=call.new_id() if count else answer.id, repeat=Repeat.WANTED)
        one_lane.enqueue(call, again, interrupted=answer.turn != call.turn.number or call.caller_speaking)


def ask_caller_instead(call: CallState) -> None:
    """When the response that had to answer the question has ended without doing so."""
    if call.repeats and call.repeats[0].asked and not responses.generating(call):
        request = replace(call.repeats.pop(0).request, id=call.new_id(), repeat=Repeat.UNSETTLED)
        call.log_recovery("repeat_unsettled")
        one_lane.enqueue(call, request)


def interrupt(call: CallState) -> None:
    """The caller has spoken, so the question is put afresh once their words are known."""
    call.repeats = [replace(each, asked=False) for each in call.repeats]


# The record of writes


def begin(call: CallState, request: ToolRequest) -> str:
    """Returns the idempotency key. It is the earlier one if this only finishes what that run began."""
    earlier = call.writes.get(request.write_key)
    same = earlier is not None and (earlier.state == "unknown" or _has_lost_its_agent(earlier))
    key = earlier.key if earlier and same else call.new_id()
    write = Write(request.name, key, request.id, request.turn, previous=earlier)
    call.writes[request.write_key] = replace(write, connection=call.connection.number)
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

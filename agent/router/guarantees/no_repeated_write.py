"""G5, no repeated write: a write does not run twice by accident, and one that is wanted twice runs twice.

Code cannot tell "two burgers" from a double booking. So a repeat is stopped outright only if it follows our
own trouble: an interruption, a new connection or a takeover. For any other, the model is made to say how many
more the caller wants, and if it will not, the caller is asked.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from onevoice.prompts import phrase
from onevoice.router import conversation, lifecycle, responses
from onevoice.router.commands import RequestReply
from onevoice.router.events import ToolCalled
from onevoice.router.guarantees import never_loops, one_lane, secrets_stay_out
from onevoice.router.state import CallState
from onevoice.router.tool_run import (
    ForFact,
    FromModel,
    Offer,
    Repeat,
    RepeatedCall,
    ToolRequest,
    Write,
)
from onevoice.tools.builtin import DO_AGAIN
from onevoice.tools.result import Result

_COUNT = TypeAdapter(NonNegativeInt)


def fingerprint(name: str, arguments: Mapping[str, Any]) -> str:
    """Calls are the same if they differ only in case, spacing, the order of keys or a number's form."""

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


def key_of(call: CallState, request: ToolRequest) -> str:
    """Its place among the writes. Each AgentTask starts afresh, since its tools are about that task."""
    if request.write_key:
        return request.write_key
    name = call.agent.task + request.name
    if isinstance(request.origin, ForFact):
        return fingerprint(name, {"agreed": request.agreed})
    whole = fingerprint(name, request.arguments)
    stored = fingerprint(name, secrets_stay_out.without_secrets(request))
    # An earlier job's write is known only by its other arguments.
    return next(
        (key for key in (whole, stored) if key in call.writes or stored == whole), f"{stored}.{whole}"
    )


def stored_key(write_key: str) -> str:
    """Without the part that rests on a secret."""
    return write_key.partition(".")[0]


def admit(call: CallState, request: ToolRequest) -> ToolRequest | None:
    """Returns the request as it may go on, or None if it has been answered as a repeat."""
    request = replace(request, write_key=key_of(call, request))
    write = call.writes.get(request.write_key)
    if write and write.state == "running":
        one_lane.refuse(call, request, "write_in_progress", phrase("write_in_progress", name=request.name))
        return None
    # A yes has settled the matter, and an identity check has a bound of its own.
    if request.agreed is not None or call.rules.proved_by(request.name):
        return request
    if request.rule.repeatable and not (write and _follows_same_yes(call, request, write)):
        return request
    twin = held_twin(call, request)
    if twin and twin.origin == request.origin and isinstance(twin.origin, FromModel) and not request.repeat:
        _queue_question(call, request)  # two of the same in one response, and both need consent
        return None
    if write is None:
        return request
    if write.state == "unknown":
        return replace(request, repeat=Repeat.RETRY)
    if request.repeat in (Repeat.WANTED, Repeat.UNSETTLED) or _has_lost_its_agent(write):
        return request
    if write.hands_off and write.turn != call.turn.number:
        # The caller is passed on again, and whatever else the tool did is not done again.
        one_lane.refuse(call, request, "repeat", write.result or phrase("done"), news=False)
        lifecycle.follow_returned_agent(call, request.name, write.run_id)
    elif _is_accident(call, request, write):
        never_loops.refuse_repeat(
            call, request, _already_done(call, write), same_turn=write.turn == call.turn.number
        )
    elif twin or not isinstance(request.origin, FromModel):
        return replace(request, repeat=Repeat.UNSETTLED)  # the caller is being asked, or alone can say
    else:
        _queue_question(call, request)
    return None


def held_twin(call: CallState, request: ToolRequest) -> ToolRequest | None:
    """The same call, if it is waiting for the caller's consent."""
    wanted = fingerprint(request.name, request.arguments)
    return next(
        (each for each in call.questions.held if fingerprint(each.name, each.arguments) == wanted), None
    )


def _has_lost_its_agent(write: Write) -> bool:
    """An Agent does not outlive its job, and only the tool that returned it can make another."""
    return write.hands_off and write.connection is None


def _is_accident(call: CallState, request: ToolRequest, write: Write) -> bool:
    if write.hands_off or write.declined_in == request.turn or _follows_same_yes(call, request, write):
        return True
    changes = (other for other in call.writes.maps[0].values() if not call.rules.proved_by(other.name))
    if any(write.turn < other.turn < request.turn for other in changes):
        return False  # the caller has had something else done since, and may want this back
    if not isinstance(request.origin, FromModel):
        return True  # a button that was pressed twice
    if write.heard_in is not None and write.heard_in < request.turn:
        return False  # the caller knows that it is done, and has spoken since
    return write.turn != request.turn or write.connection != call.connection.number


def _follows_same_yes(call: CallState, request: ToolRequest, write: Write) -> bool:
    """Whether the model is acting on a yes that the router has acted on, and the caller said no more."""
    made = (each for response in call.turn.responses for each in response.calls)
    said_more = any(call.agent.is_verdict(each.name) and each.arguments.get("also") for each in made)
    return request.rule.confirm is not None and write.turn == request.turn and not said_more


def _already_done(call: CallState, write: Write) -> str:
    return phrase("already_done", result=write.result if write.required_facts <= call.facts else None)


# Asking whether it is wanted


def _queue_question(call: CallState, request: ToolRequest) -> None:
    """The same call in a later response is the same wish, and so does not add to the count."""
    pending = call.repeat
    if pending is None:
        call.repeat = RepeatedCall(request)
    elif pending.request.origin == request.origin:
        call.repeat = replace(pending, times=pending.times + 1)
    one_lane.refuse(call, request, "repeat", phrase("repeat_pending"), news=False)


def must_wait(call: CallState, request: ToolRequest) -> bool:
    """Other calls wait for the answer, or a checkout would pass the second burger."""
    return call.repeat is not None and call.repeat.request.write_key != key_of(call, request)


def ask_model(call: CallState, pending: RepeatedCall) -> None:
    if DO_AGAIN not in call.agent.built_in or call.leaving or not never_loops.may_ask_about_repeat(call):
        _ask_caller(call, pending)
        return
    call.repeat, request = replace(pending, asked=True), pending.request
    conversation.inform(
        call, "repeat_question", name=request.name, arguments=request.json, times=pending.times
    )
    responses.request_forced(call, RequestReply("", DO_AGAIN))


def model_answered(call: CallState, answer: ToolRequest) -> None:
    """The built-in `do_again`. It can only answer the question, so a model cannot repeat a write unasked."""
    pending, times = call.repeat, _count(answer.arguments.get("times"))
    tool = pending.request.name if pending and pending.asked else None
    if not (pending and tool) or answer.arguments.get("tool", tool) != tool or times is None:
        one_lane.refuse(call, answer, "repeat", phrase("cannot_repeat"), news=False)
        return
    call.repeat, request, most = None, pending.request, call.limits.calls_per_response
    write = call.writes.get(request.write_key)
    if times == 0 and write is None:
        one_lane.give_output(call, answer, phrase("held", replaces=False), news=False)
    elif times == 0 and write:
        one_lane.give_output(call, answer, _already_done(call, write), news=write.turn != call.turn.number)
        call.writes[request.write_key] = replace(write, declined_in=call.turn.number)
    else:
        ids = [answer.id, *(call.new_id() for _ in range(min(times, most) - 1))]
        interrupted = answer.turn != call.turn.number or call.caller_speaking
        for run_id in reversed(ids):
            again = replace(request, id=run_id, turn=answer.turn, repeat=Repeat.WANTED)
            one_lane.enqueue(call, again, interrupted=interrupted, first=True)
    if times > most:
        text = phrase("too_many_repeats", most=most, left=times - most)
        one_lane.refuse(call, replace(request, id=call.new_id()), "over_limit", text)


def _count(given: object) -> int | None:
    with suppress(ValidationError):
        return None if isinstance(given, bool) else _COUNT.validate_python(given)
    return None


def ask_caller_instead(call: CallState) -> None:
    """When the response that had to answer the question has ended without doing so, or none can come."""
    if call.repeat and (call.closed or (call.repeat.asked and not responses.generating(call))):
        _ask_caller(call, call.repeat)


def _ask_caller(call: CallState, pending: RepeatedCall) -> None:
    call.repeat = None
    call.log_recovery("repeat_unsettled")
    for request in pending.unsettled:
        one_lane.enqueue(call, replace(request, id=call.new_id()), first=True)


def offer(call: CallState, request: ToolRequest) -> Offer | None:
    """What the caller must be asked about a repeat, from what has become of the write before it."""
    write = call.writes.get(key_of(call, request)) if request.repeat else None
    if write.state == "unknown" if write else request.repeat is Repeat.RETRY:
        return "retry_offer"
    never_ran = write is None and request.rule.confirm is not None  # the first of two may have failed
    return None if request.repeat in (None, Repeat.WANTED) or never_ran else "repeat_offer"


def interrupt(call: CallState) -> None:
    """The caller has spoken, so the question is put afresh once their words are known."""
    call.repeat = call.repeat and replace(call.repeat, asked=False)


# The record of writes


def begin(call: CallState, request: ToolRequest) -> Write:
    """Its idempotency key is the earlier one if this only finishes what that run began."""
    earlier = call.writes.get(request.write_key)
    _outdate_results(call, request)
    same = earlier is not None and (earlier.state == "unknown" or _has_lost_its_agent(earlier))
    key, first_tried = (earlier.key, earlier.first_tried) if earlier and same else (call.new_id(), call.now)
    write = Write(request.name, key, request.id, request.turn, first_tried, previous=earlier)
    call.writes[request.write_key] = replace(write, connection=call.connection.number)
    return write


def end(call: CallState, request: ToolRequest, result: Result, text: str, output_id: str) -> None:
    _outdate_results(call, request)
    write = call.writes.pop(request.write_key)
    if result.outcome != "failed":
        call.writes[request.write_key] = replace(
            write,
            state=result.outcome,
            previous=None,
            result="" if call.rules.proved_by(request.name) else text,
            output_id=output_id,
            required_facts=call.facts,
            hands_off=result.hands_off,
        )
    elif write.previous:
        call.writes[request.write_key] = write.previous  # a second run that fails says nothing of the first


def _outdate_results(call: CallState, request: ToolRequest) -> None:
    """Only the latest write keeps its result, since an older one would pass for the present state."""
    for key, write in call.writes.maps[0].items():
        if write.result and not call.rules.proved_by(request.name):
            call.writes[key] = replace(write, result="")


def mark_heard(call: CallState, turn: int) -> None:
    for key, write in call.writes.maps[0].items():  # an archived write has been heard
        if (
            write.heard_in is None
            and write.state == "done"
            and write.output_id not in call.conversation.unheard
        ):
            call.writes[key] = replace(write, heard_in=turn)

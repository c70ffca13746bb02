"""From a tool call to the start of its run. Whatever stops it on the way gives it its output."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, identity, lifecycle, recording, responses
from onevoice.router.commands import PrepareTool, RunTool
from onevoice.router.events import PageCalled, ToolCalled
from onevoice.router.guarantees import (
    consent,
    gates,
    never_loops,
    no_repeated_write,
    nothing_skipped,
    one_lane,
    secrets_stay_out,
)
from onevoice.router.items import ToolCall
from onevoice.router.state import CallState
from onevoice.router.tool_run import FromModel, FromPage, Reread, ToolRequest, ToolRun
from onevoice.router.turn import Response, TurnPhase
from onevoice.tools import builtin
from onevoice.tools.masking import holds_mask
from onevoice.tools.spoken.rows import is_row

# Into the queue


def from_model(call: CallState, response: Response, made: ToolCalled) -> None:
    name, refuse = made.name, one_lane.refuse
    item = call.conversation.open_calls[made.call_id] = ToolCall(
        made.item_id, made.call_id, name, made.raw, call.facts
    )
    if responses.in_history(call, response):  # otherwise the model is given it along with its output
        conversation.keep(call, item)
    ends_turn = name in call.agent.built_in and builtin.ends_turn(name)
    request = call.new_request(
        made.call_id, name, made.arguments, origin=FromModel(made.response_id), ends_turn=ends_turn
    )
    request, current = replace(request, turn=response.turn.number), response.turn is call.turn
    beside_task = one_lane.awaiting_task_beside(call, request)  # so the active agent is that task
    if call.agent.is_verdict(name):
        usable = made.complete and not made.problem and current
        output = nothing_skipped.verdict_given(call, name if usable else None, made.arguments)
        one_lane.give_output(call, request, output, news=False)
    elif no_repeated_write.is_cut_off(made):
        refuse(call, request, "cut_off", phrase("cut_off"), news=not response.cancelled)
    elif never_loops.is_over_limit(call, response, made):
        refuse(call, request, "over_limit", phrase("no_more_calls"), news=False)
    elif response.turn.phase is TurnPhase.RETRACTED:
        refuse(call, request, "no_turn", phrase("not_run"), news=False)
    elif call.ending and (call.leaving or not call.sound_in_doubt):
        refuse(call, request, "call_ending", phrase("no_more_calls"), news=False)
    elif name not in (response.request.tools if beside_task else call.agent.tools):
        to_choose = sorted(call.agent.tools - call.agent.built_in.intersection(builtin.ONLY_FORCED))
        refuse(call, request, "no_such_tool", phrase("no_such_tool", name=name, tools=to_choose))
    elif holds_mask(made.arguments) and name not in call.agent.built_in:
        secrets_stay_out.refuse_mask(call, request)
    elif made.problem:
        refuse(call, request, "bad_arguments", phrase("bad_arguments", problem=made.problem))
    elif call.answer and no_repeated_write.held_twin(call, request):
        refuse(call, request, "held", phrase("held", replaces=False), news=False)  # the answer decides it
    elif name == builtin.DO_AGAIN and name in call.agent.built_in:
        no_repeated_write.model_answered(call, request)
    else:
        one_lane.enqueue(call, request, interrupted=response.cancelled or not current)


def from_page(call: CallState, event: PageCalled) -> None:
    request = call.new_request(call.new_id(), event.name, event.arguments, origin=FromPage(event.request_id))
    one_lane.enqueue(call, request)


# Out of the queue


def start_next(call: CallState) -> bool:
    """True if a call has left the queue. None does before the notice, or while a turn is weighed (G6)."""
    waiting = call.questions.notice or call.answer or call.sound_in_doubt
    run = None if waiting else one_lane.next_to_start(call, more_may_come=responses.generating(call))
    if (
        run is None
        or no_repeated_write.must_wait(call, run.request)
        or _may_be_half_a_number(call, run.request)
    ):
        return False
    one_lane.vacate(call, run)
    request = run.request
    if gates.stop_without_facts(call, request, request.rule.needs):
        return True
    if request.name in call.agent.built_in and request.name != builtin.SEARCH_KNOWLEDGE:
        BUILT_IN.get(request.name, _hand_off)(call, request)
    elif admitted := _admit(call, request):
        run = call.runs[request.id] = ToolRun(admitted, started_at=call.now)
        one_lane.occupy(call, run)
        (_prepare if admitted.unprepared else _run)(call, admitted)
    return True


def _may_be_half_a_number(call: CallState, request: ToolRequest) -> bool:
    """The model can be quicker than the transcript, which shows whether the caller has only paused."""
    given = (value for value in request.arguments.values() if isinstance(value, str))
    return call.caller.sound is not None and any(map(is_row, given))


def _admit(call: CallState, request: ToolRequest) -> ToolRequest | None:
    """A repeat is stopped before it can be read back, and consent is asked for before a write must wait."""
    if identity.stop_for_other_person(call, request) or identity.stop_needless_check(call, request):
        return None
    if _stop_repeated_read(call, request):
        return None
    admitted = no_repeated_write.admit(call, request)
    if admitted and admitted.unprepared:
        return admitted
    if not admitted or consent.stop_without_consent(call, admitted):
        return None
    return None if one_lane.stop_overlapping_write(call, admitted) else admitted


def _stop_repeated_read(call: CallState, request: ToolRequest) -> bool:
    result = one_lane.result_this_turn(call, request)
    if result is not None and not isinstance(request.origin, Reread):
        never_loops.refuse_repeat(
            call, request, phrase("same_again", result=result), same_turn=request.turn == call.turn.number
        )
    return result is not None


def _prepare(call: CallState, request: ToolRequest) -> None:
    """The call comes back through the queue with the values for its read-back."""
    call.do(PrepareTool(request.id, request.name, request.arguments, call.facts))


def _run(call: CallState, request: ToolRequest) -> None:
    secret, writes = bool(call.rules.proved_by(request.name)), request.writes
    write = no_repeated_write.begin(call, request) if writes else None
    key, first_tried = (write.key, write.first_tried) if write else (None, None)
    arguments = dict(request.arguments)
    call.log(entries.ToolStarted(request.id, request.name, arguments, key, writes, secret, request.queued_at))
    call.do(
        RunTool(
            request.id, request.name, request.arguments, call.facts, key, writes and not secret, first_tried
        )
    )


# The tools that the router answers by itself. `tools/builtin.py` has their schemas.


def _no_tool_fits(call: CallState, request: ToolRequest) -> None:
    never_loops.stop_tools(call)
    one_lane.give_output(call, request, phrase("nothing_fits"), news=False)


def _read_back_again(call: CallState, request: ToolRequest) -> None:
    nothing_skipped.reopen(call)
    one_lane.give_output(call, request, phrase("reopened"), news=False)


def _stop_recording(call: CallState, request: ToolRequest) -> None:
    recording.decline(call)
    one_lane.give_output(call, request, phrase("done"), news=False)


def _end_call(call: CallState, request: ToolRequest) -> None:
    if not _stop_leaving_early(call, request):
        one_lane.give_output(call, request, phrase("done"), news=False)
        lifecycle.end(call, "agent_hung_up")


def _hand_off(call: CallState, request: ToolRequest) -> None:
    name = request.name.removeprefix(builtin.TRANSFER_PREFIX)
    rule = call.rules.handoffs[name]
    if _stop_leaving_early(call, request) or gates.stop_without_facts(call, request, rule.needs):
        return
    if lifecycle.hand_off(call, name, rule.purpose or ""):
        nothing_skipped.leave_behind(call)
        one_lane.give_output(call, request, phrase("not_reached_yet" if rule.warm else "done"), news=True)
    else:
        one_lane.refuse(call, request, "handoff_loop", phrase("no_more_handoffs"))


def _stop_leaving_early(call: CallState, request: ToolRequest) -> bool:
    """The caller must first hear of a failure, or be asked about a held call."""
    early = call.turn.had_failure or not all(map(call.questions.is_being_read_back, call.questions.held))
    if early:
        never_loops.stop_tools(call)
        one_lane.refuse(call, request, "answer_owed", phrase("not_yet_ending"))
    return early


BUILT_IN: Mapping[str, Callable[[CallState, ToolRequest], None]] = {
    builtin.NO_TOOL_FITS: _no_tool_fits,
    builtin.READ_BACK_AGAIN: _read_back_again,
    builtin.STOP_RECORDING: _stop_recording,
    builtin.END_CALL: _end_call,
}

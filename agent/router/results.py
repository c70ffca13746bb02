"""What follows when a running tool returns, reports progress, pauses or runs out of time."""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import entries, evidence, facts, identity, lifecycle
from onevoice.router.commands import CancelTool, ResumeTool
from onevoice.router.events import ToolPaused, ToolReported
from onevoice.router.guarantees import consent, gates, no_repeated_write, one_lane, one_reply, signals
from onevoice.router.machines import RunPhase
from onevoice.router.state import CallState
from onevoice.router.tool_run import ForFact, Interim, Reread, ToolRequest, ToolRun
from onevoice.tools.result import Result


def finished(call: CallState, run: ToolRun, result: Result) -> None:
    request = run.request
    if request.unprepared:
        _prepared(call, run, result if result.outcome == "done" else _gated(call, request, result))
        return
    check = identity.judge(call, request, result) if call.rules.proved_by(request.name) else None
    wrong = check is not None and check.mismatch and not result.is_outage
    whole = check.result if check else _with_true_outcome(call, request, result)
    result = _gated(call, request, whole)
    text = result.text if check else _text(result)
    seconds = call.now - (run.started_at or call.now)
    call.log(entries.ToolEnded(request.id, request.name, result.outcome, text, seconds, wrong or None))
    output_id = _tell_model(call, run, result, text)
    one_lane.vacate(call, run)
    if check and check.mismatch:
        identity.count_mismatch(call, request, output_id)
    if request.writes:
        no_repeated_write.end(call, request, result, text, output_id)
    if request.writes and (result.outcome == "done" or (result.outcome == "unknown" and not check)):
        one_lane.read_again(call)
        consent.prepare_again(call)
    elif request.rule.reads_only or check:
        in_full = result.outcome == "done" and result is whole
        one_lane.remember_read(call, request, text, may_retry=not (in_full or check))
    if result.outcome == "done":
        _succeeded(call, run, whole)
    elif result.outcome == "failed":
        consent.agreed_tool_failed(call, request, result)
    facts.refresh(call)
    evidence.tool_ended(call, request, result.outcome, text)
    signals.follow_tool(call, request, result)
    if result.hands_off:
        lifecycle.follow_returned_agent(call, request.name, request.id)


def _gated(call: CallState, request: ToolRequest, result: Result) -> Result:
    """By the facts as they will be, since this very result may open a gate."""
    if (
        request.name in call.agent.built_in
        or gates.without_protected(call, request, result, call.facts) is result
    ):
        return result
    earned = (
        {request.origin.fact} if isinstance(request.origin, ForFact) and result.outcome == "done" else set()
    )
    gated = gates.without_protected(call, request, result, facts.holding(call) | earned)
    if gated is not result:
        call.log_recovery("protected_value_withheld", request.name)
    return gated


def _prepared(call: CallState, run: ToolRun, result: Result) -> None:
    one_lane.vacate(call, run)
    if result.outcome == "done":
        prepared = replace(run.request, prepared=result.value or {})
        interrupted = call.caller_speaking or prepared.turn != call.turn.number
        one_lane.enqueue(call, prepared, interrupted=interrupted, first=True)
    else:
        one_lane.refuse(call, run.request, "not_prepared", phrase("not_prepared", why=result.text))


def _with_true_outcome(call: CallState, request: ToolRequest, result: Result) -> Result:
    """A tool may return normally, and say in its answer that it failed."""
    if result.outcome == "done":
        result = result.as_its_answer_says(request.name, request.rule.succeeded, write=request.writes)
    announced = request.agreed is not None or any(
        s.after == request.name for s in call.rules.signals.values()
    )
    if announced and result.value is False:
        return replace(result, outcome="failed", text=phrase("returned_false"))
    return replace(result, outcome="failed") if result.outcome == "unknown" and not request.writes else result


def _text(result: Result) -> str:
    if result.outcome == "unknown":
        return phrase("unknown_outcome")
    text = result.text if result.outcome == "done" else phrase("failed", why=result.text)
    return "\n".join(filter(None, [text, result.speech])) or phrase("done")


def _tell_model(call: CallState, run: ToolRun, result: Result, text: str) -> str:
    """Returns the id of the output, if there is one."""
    request = run.request
    if isinstance(request.origin, Reread):
        changed = text != request.origin.previous_result
        return (
            one_lane.give_output(call, request, phrase("newer_result", result=text), news=True)
            if changed
            else ""
        )
    if run.interim is Interim.OUTCOME_UNKNOWN:
        text = phrase("late_result", result=text)
    news = one_reply.is_news(call, run, result)
    return one_lane.give_output(call, request, text, news=news, status=result.outcome, words=result.words)


def _succeeded(call: CallState, run: ToolRun, result: Result) -> None:
    request = run.request
    if request.rule.save:
        call.record.save(request.rule.save, result.value)
    if request.agreed is not None:
        consent.agreed_tool_succeeded(call, request, result, late=run.interim is Interim.OUTCOME_UNKNOWN)


def reported(call: CallState, run: ToolRun, event: ToolReported) -> None:
    one_lane.send_to_background(call, run)
    _give_progress(call, run, phrase("in_progress", update=event.text), event.words, news=not event.silent)


def paused(call: CallState, run: ToolRun, event: ToolPaused) -> None:
    run.deadline = None
    if event.text is None:
        return
    if event.text or run.interim is not Interim.PROGRESS:
        _give_progress(call, run, event.text or phrase("task_started"), event.words, news=bool(event.text))
    if event.until_heard:
        run.fire("await_playout")
    else:
        one_lane.yield_to_task(call, run)


def _give_progress(call: CallState, run: ToolRun, text: str, words: str, *, news: bool) -> None:
    progress = _gated(call, run.request, Result("unknown", text, words=words))
    text, words = progress.text, progress.words
    one_lane.give_output(call, run.request, text, news=news, status="running", words=words)
    run.interim = run.interim or Interim.PROGRESS
    call.evidence.given(text)


def resumed(call: CallState, run: ToolRun) -> None:
    if run.interim is not Interim.OUTCOME_UNKNOWN:
        one_lane.occupy(call, run)
    elif run.phase is RunPhase.AWAITING_TASK:
        one_lane.send_to_background(call, run)


def resume_after_playout(call: CallState) -> bool:
    """Call it when all that was owed has been heard. True if a tool was waiting for that."""
    if run := one_lane.next_to_resume(call):
        one_lane.occupy(call, run)
        call.do(ResumeTool(run.request.id))
    return run is not None


def enforce_deadlines(call: CallState) -> None:
    for run in [run for run in call.runs.values() if run.deadline and call.wait_until(run.deadline)]:
        call.log_recovery("tool_timeout")
        if not run.request.writes or run.request.unprepared or call.rules.proved_by(run.request.name):
            call.do(CancelTool(run.request.id))
            finished(call, run, Result("unknown", phrase("too_slow")))
            continue
        # It may yet go through, so it is left to run, and no other write starts.
        run.fire("step_back")
        one_lane.give_output(call, run.request, phrase("unknown_outcome"), news=True, status="unknown")
        run.deadline, run.interim = None, Interim.OUTCOME_UNKNOWN
        evidence.tool_ended(call, run.request, "unknown")

"""G1, one lane: tools run one at a time and in a fixed order, and every tool call gets exactly one output."""

import json
from collections.abc import Mapping
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import conversation, entries
from onevoice.router.commands import AnswerPage
from onevoice.router.machines import RunPhase
from onevoice.router.notes import Output
from onevoice.router.state import CallState
from onevoice.router.tool_run import FromModel, FromPage, Reread, ToolRequest, ToolRun
from onevoice.router.turn import Read

BACKGROUND_SECONDS = 60.0  # the least that a tool gets after it has reported progress
NOT_FAILURES = ("done", "held", "repeat", "running")


# Order


def enqueue(call: CallState, request: ToolRequest, *, interrupted: bool = False, first: bool = False) -> None:
    """`first`: it has been at the head of the queue before, and keeps that place."""
    run = call.runs[request.id] = ToolRun(request)
    if first:
        call.runs = {request.id: run} | call.runs
    if parent := awaiting_task_beside(call, request):
        _wait_behind(run, parent)
    elif interrupted:
        _interrupt(call, run)


def next_to_start(call: CallState, *, more_may_come: bool) -> ToolRun | None:
    """While a response is still making calls, only a write can be sure that none will go before it."""
    if call.runs_in(RunPhase.RUNNING):
        return None
    queued = call.runs_in(RunPhase.QUEUED)
    if call.runs_in(RunPhase.AWAITING_WORDS):
        return next((run for run in queued if run.request.agreed is not None), None)
    wanted = {need for run in queued for need in run.request.rule.needs - call.facts}

    def rank(run: ToolRun) -> tuple[bool, ...]:
        request = run.request
        needs_unmet = not request.rule.needs <= call.facts
        meets_a_need = not wanted.isdisjoint(call.rules.proved_by(request.name))
        return request.ends_turn, needs_unmet, request.agreed is None, not meets_a_need, not request.writes

    first = min(queued, key=rank, default=None)
    sure = first is not None and first.request.writes and first.request.rule.needs <= call.facts
    return first if sure or not more_may_come else None


def stop_overlapping_write(call: CallState, request: ToolRequest) -> bool:
    """Refuses a write while an earlier one is still running in the background."""
    if other := _would_overlap(call, request):
        refuse(call, request, "write_in_progress", phrase("write_in_progress", name=other.name))
    return other is not None


def next_to_resume(call: CallState) -> ToolRun | None:
    """Of the runs that wait for their speech to be heard."""
    waiting = call.runs_in(RunPhase.AWAITING_PLAYOUT)
    return next((run for run in waiting if not _would_overlap(call, run.request)), None)


def _would_overlap(call: CallState, request: ToolRequest) -> ToolRequest | None:
    others = (run.request for run in call.runs_in(RunPhase.BACKGROUND))
    return next((other for other in others if other.writes and request.writes), None)


def occupy(call: CallState, run: ToolRun) -> None:
    """Starts or resumes a run, with a fresh deadline."""
    run.fire("run")
    run.deadline = call.now + run.request.rule.timeout
    _release_those_behind(call, run)


def send_to_background(call: CallState, run: ToolRun) -> None:
    run.fire("step_back")
    run.deadline = call.now + max(run.request.rule.timeout, BACKGROUND_SECONDS)
    _release_those_behind(call, run)


def vacate(call: CallState, run: ToolRun) -> None:
    del call.runs[run.request.id]
    _release_those_behind(call, run)


# A tool that awaits an AgentTask


def yield_to_task(call: CallState, parent: ToolRun) -> None:
    """The task's own tools get the lane. Those that were waiting go on waiting, until the parent resumes."""
    parent.fire("await_task")
    for run in call.runs_in(RunPhase.QUEUED, RunPhase.AWAITING_WORDS):
        _wait_behind(run, parent)


def awaiting_task_beside(call: CallState, request: ToolRequest) -> ToolRun | None:
    """A run that awaits a task, and was called in the same response as this request."""
    parents = call.runs_in(RunPhase.AWAITING_TASK) if isinstance(request.origin, FromModel) else []
    return next((run for run in parents if run.request.origin == request.origin), None)


def _wait_behind(run: ToolRun, parent: ToolRun) -> None:
    run.fire("wait_behind")
    run.behind = parent


def _release_those_behind(call: CallState, parent: ToolRun) -> None:
    for run in call.runs_in(RunPhase.BEHIND_TASK):
        if run.behind is parent:
            run.fire("requeue")


# Writes that the caller has interrupted


def interrupt_queued_writes(call: CallState) -> None:
    for run in call.runs_in(RunPhase.QUEUED):
        _interrupt(call, run)


def requeue_interrupted_writes(call: CallState) -> None:
    for run in call.runs_in(RunPhase.AWAITING_WORDS):
        run.fire("requeue")


def settle_interrupted_writes(call: CallState) -> None:
    """They go on if the caller made only a listening noise. In doubt they are dropped."""
    waiting, latest = call.runs_in(RunPhase.AWAITING_WORDS), call.caller.latest
    if not waiting or call.caller_speaking or call.sound_in_doubt:
        return
    awaited = latest is not None and latest.id not in call.caller.words
    if latest and awaited and not call.wait_until(latest.at + call.limits.transcript_wait):
        return
    said = call.caller.words.get(latest.id) if latest else None
    if said is not None and call.language.speech.is_backchannel(said):
        requeue_interrupted_writes(call)
        return
    for run in waiting:
        vacate(call, run)
        refuse(call, run.request, "interrupted", phrase("dropped"))


def _interrupt(call: CallState, run: ToolRun) -> None:
    request = run.request
    spoken_request = request.agreed is None and not isinstance(request.origin, FromPage)
    if request.writes and spoken_request and not call.rules.proved_by(request.name):
        run.fire("interrupt")


# Reads, which must never be older than a write


def remember_read(call: CallState, request: ToolRequest, result: str, *, may_retry: bool) -> None:
    read = Read(request.name, request.arguments, result, may_retry)
    call.turn.reads[_read_key(request.name, request.arguments)] = read


def result_this_turn(call: CallState, request: ToolRequest) -> str | None:
    """Of the very same read or identity check, if no write has come since."""
    read = call.turn.reads.get(_read_key(request.name, request.arguments))
    writing = any(run.request.writes for run in call.runs_in(RunPhase.BACKGROUND))
    return read.result if read and not read.may_retry and not writing else None


def read_again(call: CallState) -> None:
    """After a write."""
    for read in call.turn.reads.values():
        if not call.rules.proved_by(read.name):
            enqueue(
                call, call.new_request(call.new_id(), read.name, read.arguments, origin=Reread(read.result))
            )
    call.turn.reads.clear()


def _read_key(name: str, arguments: Mapping[str, Any]) -> str:
    return json.dumps([name, arguments], sort_keys=True)


# Outputs


def give_output(
    call: CallState, request: ToolRequest, text: str, *, news: bool, status: str = "done", words: str = ""
) -> str:
    """Returns the output's id. `news` must be heard, and `words` are what the tool asked to have said."""
    run = call.runs.get(request.id)
    if isinstance(request.origin, FromPage) and not (run and run.interim):
        call.do(AnswerPage(request.origin.request_id, status, text))
    failed = status not in NOT_FAILURES
    output = Output(words, failed) if news else None
    return conversation.add_output(
        call, request.id, request.name, request.json, text, news=output, failed=failed
    )


def refuse(call: CallState, request: ToolRequest, why: str, text: str, *, news: bool = True) -> None:
    """The output of a call that does not run."""
    secret = bool(call.rules.proved_by(request.name))
    call.log(entries.ToolRefused(request.id, request.name, why, dict(request.arguments), secret))
    give_output(call, request, text, news=news, status=why)

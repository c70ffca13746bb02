"""The result of a write that an earlier job of the call began. Until now, its outcome was unknown."""

from dataclasses import replace

from onevoice.router import facts, results
from onevoice.router.events import EarlierWriteEnded
from onevoice.router.guarantees import no_repeated_write
from onevoice.router.machines import RunPhase
from onevoice.router.rules import ReadBackFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ForFact, Interim, Repeat, ToolRequest, ToolRun


def key_in_doubt(call: CallState, run_id: str) -> str | None:
    """None if the write has been tried again since, or its result is known."""
    writes = call.writes.maps[0].items()
    return next((key for key, write in writes if write.run_id == run_id and write.state == "unknown"), None)


def arrived(call: CallState, event: EarlierWriteEnded) -> None:
    """It ends as a write of this job's would that had run out of time."""
    if not (key := key_in_doubt(call, event.run_id)) or event.result.outcome == "unknown":
        return
    request = _with_its_fact(call, call.new_request(event.run_id, event.name, event.arguments, write_key=key))
    run = call.runs[request.id] = ToolRun(request, RunPhase.BACKGROUND, interim=Interim.OUTCOME_UNKNOWN)
    results.finished(call, run, event.result)
    twin = no_repeated_write.held_twin(call, request)
    if twin and twin.repeat is Repeat.RETRY and key in call.writes:
        call.questions.held.remove(twin)  # the caller was to be asked, and a yes would now do it twice


def _with_its_fact(call: CallState, request: ToolRequest) -> ToolRequest:
    """A fact's `then` proves the fact, if its terms are still those that the caller agreed to."""
    for name, rule in call.rules.facts.items():
        if isinstance(rule, ReadBackFact) and rule.then == request.name:
            agreed = replace(request, origin=ForFact(name), agreed=facts.current_terms(call, name))
            if no_repeated_write.key_of(call, replace(agreed, write_key="")) == request.write_key:
                return agreed
    return request

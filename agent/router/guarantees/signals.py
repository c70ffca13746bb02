"""G9, signals follow state: they fire from facts and from tools' results, and never from the model."""

from collections.abc import Mapping
from typing import Any

from onevoice.router import entries
from onevoice.router.commands import SendSignal, WithdrawSignal
from onevoice.router.state import CallState
from onevoice.router.tool_run import Reread, ToolRequest
from onevoice.tools.result import Result
from onevoice.tools.templates import TemplateError, fill_json


def follow_facts(call: CallState) -> None:
    for name, rule in call.rules.signals.items():
        holds = rule.after is None and rule.when <= call.facts
        if holds and name not in call.signals:
            call.signals[name] = _fire(call, name, {})
        elif not holds and name in call.signals:
            call.do(WithdrawSignal(call.signals.pop(name)))


def follow_tool(call: CallState, request: ToolRequest, result: Result) -> None:
    if result.outcome != "done" or isinstance(request.origin, Reread):
        return
    for name, rule in call.rules.signals.items():
        if rule.after == request.name and rule.when <= call.facts:
            _fire(call, name, {"args": request.arguments, "result": result.value})


def _fire(call: CallState, name: str, values: Mapping[str, Any]) -> str:
    def leave_gap(error: TemplateError) -> None:
        # The page is better served by a signal with a gap than by none.
        call.log_recovery("signal_value_missing", str(error))

    shape, values = call.rules.signals[name].payload, {**call.template_values(values.get("args")), **values}
    payload, signal_id = fill_json(shape, values, call.rules.language, on_error=leave_gap), call.new_id()
    call.log(entries.SignalFired(signal_id, name, payload))
    call.do(SendSignal(signal_id, name, payload))
    return signal_id

"""The router runs tools and decides handoffs itself, so it adds their spans to LiveKit's traces."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from livekit.agents import telemetry
from livekit.agents.telemetry import trace_types as names
from opentelemetry import context, trace

from onevoice.router.entries import CallEnded, Entry, HandedOff, ToolEnded, ToolStarted, TransferEnded

ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")


@contextmanager
def exporting() -> Iterator[None]:
    """Over OTLP/HTTP, if OpenTelemetry's own variables name a collector."""
    if not any(map(os.environ.get, ENDPOINTS)):
        yield
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    os.environ.setdefault("OTEL_SERVICE_NAME", "onevoice")
    os.environ.setdefault("LIVEKIT_TELEMETRY_ALLOW_PII", "0")
    provider = TracerProvider()
    telemetry.set_tracer_provider(provider)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    try:
        yield
    finally:
        provider.shutdown()


class Traces:
    def __init__(self, call_id: str) -> None:
        self._call_id = call_id
        self._session: context.Context | None = None
        self._tools: dict[str, trace.Span] = {}

    def observe(self, entry: Entry) -> None:
        match entry.body:
            case HandedOff(old_agent_id=None):
                self._session = context.get_current()  # the first agent arrives inside the session's span
            case HandedOff(old_agent_id=str(old), new_agent_id=new):
                self._start(
                    "handoff", entry, {"onevoice.old_agent_id": old, "onevoice.new_agent_id": new}
                ).end()
            case TransferEnded(name=name, outcome=outcome):
                self._start("transfer", entry, {"onevoice.name": name, "onevoice.outcome": outcome}).end()
            case ToolStarted(id=run_id, name=name):
                tool = dict.fromkeys((names.ATTR_FUNCTION_TOOL_NAME, names.ATTR_GEN_AI_TOOL_NAME), name)
                self._tools[run_id] = self._start(
                    "function_tool", entry, {names.ATTR_FUNCTION_TOOL_ID: run_id, **tool}
                )
            case ToolEnded() as run if run.id in self._tools:
                self._end(run.id, run.outcome)
            case CallEnded():
                for tool_id in list(self._tools):
                    self._end(tool_id, "unknown")

    def _start(self, name: str, entry: Entry, attributes: dict[str, str]) -> trace.Span:
        ids = {
            "onevoice.call": self._call_id,
            "onevoice.turn": entry.turn,
            names.ATTR_AGENT_LABEL: entry.agent,
        }
        return telemetry.tracer.start_span(name, context=self._session, attributes={**ids, **attributes})

    def _end(self, tool_id: str, outcome: str) -> None:
        span = self._tools.pop(tool_id)
        span.set_attributes(
            {"onevoice.outcome": outcome, names.ATTR_FUNCTION_TOOL_IS_ERROR: outcome != "done"}
        )
        span.set_status(trace.StatusCode.OK if outcome == "done" else trace.StatusCode.ERROR)
        span.end()

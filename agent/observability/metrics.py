"""The process's Prometheus metrics. Labels come from the code and the agent's folder, never from a call."""

from collections.abc import Mapping
from typing import Any

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from onevoice.router.entries import Entry

SECONDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 8, 15, 30)

disable_created_metrics()  # type: ignore[no-untyped-call]
READY = Gauge("onevoice_ready", "1 while the worker is registered and not draining")
DRAINING = Gauge("onevoice_draining", "1 while the worker finishes its calls before it stops")
ACTIVE = Gauge("onevoice_calls_active", "Calls in progress")
CAPACITY = Gauge("onevoice_calls_max", "ONEVOICE_MAX_CALLS")
JOURNAL_AWAY = Gauge("onevoice_journal_away", "1 while the journal cannot be written")
REFUSED = Counter("onevoice_calls_refused", "Calls left to another worker, since this one was full")
CALLS = Counter("onevoice_calls", "Calls that have ended", ["reason"])
TURNS = Counter("onevoice_turns", "Callers' turns", ["source"])
LATENCY = Histogram(
    "onevoice_answer_seconds", "From the end of a turn to its answer's start", buckets=SECONDS
)
RESPONSES = Histogram("onevoice_responses_per_turn", "Model responses in a turn", buckets=(1, 2, 3, 4, 6, 10))
TOOLS = Counter("onevoice_tool_calls", "Tool calls", ["tool", "outcome"])
TOOL_SECONDS = Histogram("onevoice_tool_seconds", "How long tools ran", ["tool"], buckets=(0.05, *SECONDS))
REPAIRS = Counter("onevoice_repairs", "Faults that the router absorbed", ["what"])
SIGNALS = Counter("onevoice_signals", "How signals to the page ended", ["outcome"])
WEBHOOKS = Counter("onevoice_webhook_attempts", "Attempts to deliver a webhook", ["outcome"])
TRANSFERS = Counter("onevoice_transfers", "Transfers to a phone number", ["outcome"])
TOKENS = Counter("onevoice_tokens", "The model's tokens. Cached ones count as input too", ["kind"])
ERRORS = Counter("onevoice_errors", "Errors in the log")
# Prometheus sees no increase in a series that starts at 1, and these are rare enough to alert on.
for _counter, _labels in (
    (CALLS, ("model_failed", "internal_error", "error", "job_ended", "job_shutdown")),
    (SIGNALS, ("undelivered", "rejected", "too_large")),
    (WEBHOOKS, ("given_up",)),
    (TRANSFERS, ("unavailable", "bad_number", "declined", "failed")),
):
    for _label in _labels:
        _counter.labels(_label)


def count(entry: Entry, fields: Mapping[str, Any]) -> None:
    """`fields` are those of the entry that may be shown."""
    match entry.kind:
        case "turn":
            TURNS.labels(fields["source"]).inc()
        case "answered":
            LATENCY.observe(fields["latency"])
            RESPONSES.observe(fields["responses"])
        case "response":
            usage = entry.data["usage"]
            cached = (usage.get("input_token_details") or {}).get("cached_tokens")
            counts = {
                "input": usage.get("input_tokens"),
                "output": usage.get("output_tokens"),
                "cached": cached,
            }
            for kind, tokens in counts.items():
                TOKENS.labels(kind).inc(tokens or 0)
        case "tool_ended":
            TOOLS.labels(fields["name"], fields["outcome"]).inc()
            TOOL_SECONDS.labels(fields["name"]).observe(fields["seconds"])
        case "tool_refused":
            TOOLS.labels(fields["name"], "refused").inc()
        case "repair":
            REPAIRS.labels(fields["what"]).inc()
        case "signal_ended":
            SIGNALS.labels(fields["outcome"]).inc()
        case "transfer":
            TRANSFERS.labels(fields["outcome"]).inc()
        case "ended":
            CALLS.labels(fields["reason"]).inc()

"""The process's Prometheus metrics. Labels come from the code and the agent's folder, never from a call."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from onevoice.router import entries as kinds

SECONDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 8, 15, 30)

disable_created_metrics()  # type: ignore[no-untyped-call]
READY = Gauge("onevoice_ready", "1 while the worker is registered and not draining")
DRAINING = Gauge("onevoice_draining", "1 while the worker finishes its calls before it stops")
ACTIVE = Gauge("onevoice_calls_active", "Calls in progress")
CAPACITY = Gauge("onevoice_calls_max", "ONEVOICE_MAX_CALLS")
JOURNAL_AWAY = Gauge("onevoice_journal_away", "1 while the journal cannot be written")
REFUSED = Counter("onevoice_calls_refused", "Jobs that this worker had no room for")
WAITING = Gauge("onevoice_calls_waiting", "Callers whom this worker holds, since no worker has room")
QUEUED = Counter("onevoice_calls_queued", "Calls that no worker had room for")
QUEUE_SECONDS = Histogram(
    "onevoice_queue_seconds", "How long callers were held", buckets=(2, 5, 10, 20, 40, 80, 160, 320)
)
CALLS = Counter("onevoice_calls", "Calls that have ended", ["reason"])
TURNS = Counter("onevoice_turns", "Callers' turns", ["source"])
SOUNDS = Counter("onevoice_sounds_ignored", "Sounds from a caller's side that were no turn", ["was"])
NOTICES = Counter("onevoice_notices", "Notices that were heard in full")
LATENCY = Histogram(
    "onevoice_answer_seconds", "From the end of a turn to its answer's start", buckets=SECONDS
)
RESPONSES = Histogram("onevoice_responses_per_turn", "Model responses in a turn", buckets=(1, 2, 3, 4, 6, 10))
TOOLS = Counter("onevoice_tool_calls", "Tool calls", ["tool", "outcome"])
TOOL_SECONDS = Histogram("onevoice_tool_seconds", "How long tools ran", ["tool"], buckets=(0.05, *SECONDS))
REPAIRS = Counter("onevoice_repairs", "Faults that the router absorbed", ["what"])
FALSE_REPLIES = Counter("onevoice_false_replies", "Replies that were found false", ["why", "outcome"])
SPEECH_DELAY = Histogram(
    "onevoice_speech_delay_seconds", "Silence while audio waited for its text to be checked", buckets=SECONDS
)
SIGNALS = Counter("onevoice_signals", "How signals to the page ended", ["outcome"])
WEBHOOKS = Counter("onevoice_webhook_attempts", "Attempts to deliver a webhook", ["outcome"])
ANALYSES = Counter("onevoice_analysis_attempts", "Attempts to analyse a call that has ended", ["outcome"])
TRANSFERS = Counter("onevoice_transfers", "Transfers to a phone number", ["outcome"])
TOKENS = Counter("onevoice_tokens", "The model's tokens. Cached ones count as input too", ["kind"])
ERRORS = Counter("onevoice_errors", "Errors in the log")
# Prometheus sees no increase in a series that starts at 1, and these are rare enough to alert on.
for _counter, _labels in (
    (CALLS, ("model_failed", "internal_error", "error", "job_ended", "job_shutdown")),
    (CALLS, ("queue_full", "waited_too_long")),
    (SIGNALS, ("undelivered", "rejected", "too_large")),
    (WEBHOOKS, ("given_up",)),
    (ANALYSES, ("failed",)),
    (TRANSFERS, ("unavailable", "bad_number", "declined", "failed", "auth_failed", "forbidden", "bad_host")),
    (TRANSFERS, ("carrier_unreachable", "carrier_error", "media_refused")),
    (REPAIRS, ("rate_limit_exceeded", "inference_rate_limit_exceeded", "rate_limit_error", "http_429")),
):
    for _label in _labels:
        _counter.labels(_label)


class TurnCounter:
    """A counter cannot go down, so a spoken turn is counted only once it can no longer be retracted."""

    def __init__(self) -> None:
        self._spoken = 0

    def count(self, body: kinds.Body) -> None:
        match body:
            case kinds.TurnStarted(source="voice"):
                self._spoken += 1
            case kinds.TurnStarted():
                TURNS.labels(body.source).inc()
            case kinds.SoundIgnored():
                self._spoken = max(self._spoken - body.turns, 0)
            case kinds.TurnAnswered() | kinds.ToolStarted() | kinds.CallEnded() if self._spoken:
                TURNS.labels("voice").inc(self._spoken)
                self._spoken = 0


def count(body: kinds.Body) -> None:
    match body:
        case kinds.SoundIgnored():
            SOUNDS.labels(body.was).inc()
        case kinds.NoticeHeard():
            NOTICES.inc()
        case kinds.TurnAnswered():
            LATENCY.observe(body.latency)
            RESPONSES.observe(body.responses)
        case kinds.ResponseEnded(usage=usage) | kinds.Billed(usage=usage):
            TOKENS.labels("input").inc(usage.input_tokens)
            TOKENS.labels("output").inc(usage.output_tokens)
            TOKENS.labels("cached").inc(usage.input_token_details.cached_tokens)
        case kinds.ToolEnded():
            TOOLS.labels(body.name, body.outcome).inc()
            TOOL_SECONDS.labels(body.name).observe(body.seconds)
        case kinds.ToolRefused():
            TOOLS.labels(body.name, "refused").inc()
        case kinds.Recovered():
            REPAIRS.labels(body.what).inc()
        case kinds.ReplyStopped():
            FALSE_REPLIES.labels(body.why, "reported" if body.reported_only else "stopped").inc()
        case kinds.SpeechDelayed():
            SPEECH_DELAY.observe(body.seconds)
        case kinds.SignalEnded():
            SIGNALS.labels(body.outcome).inc()
        case kinds.TransferEnded():
            TRANSFERS.labels(body.outcome).inc()
        case kinds.CallEnded():
            CALLS.labels(body.reason).inc()

"""Sentry. One client serves all the calls of a process."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from os import environ
from typing import TYPE_CHECKING, Any, cast

import sentry_sdk
from sentry_sdk.traces import Span
from sentry_sdk.utils import BadDsn, event_from_exception

from onevoice.errors import Problem
from onevoice.logs import masked
from onevoice.router.entries import CallEnded, Entry, ToolEnded, ToolStarted, TurnAnswered, TurnStarted
from onevoice.settings import Settings, SettingsError

if TYPE_CHECKING:
    from sentry_sdk.types import Event, Hint

LAST_EVENTS = 5.0  # seconds that a stopping worker waits for Sentry
TAGS = ("call", "turn", "agent", "tool", "error", "code", "source")
_WRITTEN_BY_CODE = ("message", "logentry", "extra", "breadcrumbs", "tags", "user")


@contextmanager
def reporting(settings: Settings) -> Iterator[None]:
    if not settings.sentry_dsn:
        yield
        return
    try:
        sentry_sdk.init(
            settings.need("sentry_dsn"),
            release=environ.get("SENTRY_RELEASE") or f"onevoice@{version('onevoice')}",
            traces_sample_rate=settings.sentry_sample_rate,
            # The integrations send the command line and tools' URLs, and add headers to their requests.
            default_integrations=False,
            auto_enabling_integrations=False,
            trace_propagation_targets=[],
            data_collection={"stack_frame_variables": False, "frame_context_lines": 0, "user_info": False},
            attach_stacktrace=False,
            before_send=_without_messages,
            spotlight=False,
        )
    except BadDsn:
        raise SettingsError("SENTRY_DSN should read https://KEY@HOST/PROJECT") from None
    try:
        yield
    except Exception as error:
        if not isinstance(error, Problem):
            sentry_sdk.capture_exception(error)
        raise
    finally:
        sentry_sdk.flush(LAST_EVENTS)


def report(line: Mapping[str, Any], error: BaseException | None) -> None:
    """Sends an error of the log."""
    client = sentry_sdk.get_client()
    if not client.is_active():
        return
    event: Event = event_from_exception(error, client.options)[0] if error else {}
    event["level"], event["logger"], event["message"] = "error", line["logger"], str(line["event"])
    event["tags"] = tags = {name: str(line[name]) for name in TAGS if line.get(name) is not None}
    event["extra"] = {"frames": line["frames"]} if "frames" in line else {}
    event["fingerprint"] = ["{{ default }}", tags.get("tool", ""), tags.get("error", "")]
    sentry_sdk.capture_event(event)


class Spans:
    """One call's trace. Make it in the call's own context, where the spans of its RPCs will find it."""

    def __init__(self, call_id: str, agent: str) -> None:
        sentry_sdk.new_trace()
        self._ids = {"onevoice.call": call_id}
        self._call = sentry_sdk.start_span(
            name=agent, attributes={"sentry.op": "voice.call", **self._ids}, parent_span=None
        )
        self._turn: Span | None = None
        self._tools: dict[str, Span] = {}

    def observe(self, entry: Entry, fields: Mapping[str, Any]) -> None:
        attributes = {f"onevoice.{name}": value for name, value in fields.items() if value is not None}
        match entry.body:
            case TurnStarted():
                if self._turn:
                    self._turn.end()
                self._turn = self._start("voice.turn", "turn", self._call, entry, attributes)
            case TurnAnswered() if self._turn:
                self._turn.set_attributes(attributes)
                self._turn.end()
            case ToolStarted(id=run_id, name=name):
                parent = self._turn or self._call
                self._tools[run_id] = self._start("tool.run", name, parent, entry, attributes)
            case ToolEnded(id=run_id, outcome=outcome) if span := self._tools.pop(run_id, None):
                span.set_attributes(attributes)
                span.status = "ok" if outcome == "done" else "error"
                span.end()
            case CallEnded():
                self._call.set_attributes(attributes)

    def close(self) -> None:
        for span in filter(None, [*self._tools.values(), self._turn, self._call]):
            span.end()

    def _start(self, op: str, name: str, parent: Span, entry: Entry, attributes: Mapping[str, Any]) -> Span:
        ids = {**self._ids, "onevoice.turn": entry.turn, "onevoice.agent": entry.agent}
        return sentry_sdk.start_span(
            name=name, attributes={"sentry.op": op, **ids, **attributes}, parent_span=parent, active=False
        )


def _without_messages(event: "Event", _: "Hint") -> "Event":
    """Also for what an agent's own code captures."""
    for exception in event.get("exception", {}).get("values", []):
        exception["value"] = ""
    written = {key: value for key, value in event.items() if key in _WRITTEN_BY_CODE}
    return cast("Event", {**event, **masked(written)})

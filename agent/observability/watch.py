"""Turns one call's entries into log lines, metrics and Sentry's spans."""

import logging
import time
from collections import deque
from collections.abc import Collection
from typing import Any

import structlog

from onevoice.logs import log_context, log_secrets
from onevoice.observability import metrics, privacy
from onevoice.observability.sentry import Spans
from onevoice.router.entries import (
    Body,
    CallEnded,
    Entry,
    Recovered,
    ReplyStopped,
    ResponseEnded,
    ToolStarted,
)
from onevoice.router.rules import Rules

MOST_SECRETS = 64  # the latest arguments of a call that its log is kept clear of
LEVELS: dict[type[Body], int] = {
    ResponseEnded: logging.DEBUG,
    ToolStarted: logging.DEBUG,
    Recovered: logging.WARNING,
    ReplyStopped: logging.WARNING,
}
log = structlog.get_logger(__name__)


class CallMonitor:
    """Make it before the call starts any task, so that all of them log its ids."""

    def __init__(self, call_id: str, agent: str, rules: Rules | None = None) -> None:
        self._ids: dict[str, Any] = {"call": call_id, "turn": 0, "agent": agent}
        self._rules, self._secrets = rules or Rules(), deque[Any](maxlen=MOST_SECRETS)
        log_context.set(self._ids)
        log_secrets.set(self._secrets)
        self._spans = Spans(call_id, agent)
        self._turns = metrics.TurnCounter()
        self._ended = False

    def observe(self, entry: Entry, tools: Collection[str] = ()) -> None:
        """`tools` are the active agent's."""
        self._ids["turn"], self._ids["agent"] = entry.turn, entry.agent or self._ids["agent"]
        if isinstance(run := entry.body, ToolStarted):
            secret = run.arguments.keys() if run.secret else self._rules.tool(run.name).secret
            self._secrets.extend(run.arguments.get(name) for name in secret)
        if type(entry.body) in privacy.SHOWN:
            self._ended |= isinstance(entry.body, CallEnded)
            body = privacy.without_unknown_tool(entry.body, tools)
            metrics.count(body)  # first, so that the metrics are never behind the log
            self._turns.count(body)
            fields = privacy.shown(body)
            log.log(LEVELS.get(type(body), logging.INFO), entry.kind, **self._ids, **fields)
            self._spans.observe(entry, fields)

    def end(self, reason: str) -> None:
        """For a call whose session never began, or never closed."""
        if not self._ended:
            self.observe(Entry.of(CallEnded(reason), time.time(), self._ids["turn"], ""))

    async def aclose(self) -> None:
        self.end("job_ended")
        self._spans.close()

"""Calls the caller's page by LiveKit RPC."""

import asyncio
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

import sentry_sdk
from livekit import rtc

from onevoice.tools.json_text import json_object

LARGEST_PAYLOAD = 15 * 1024  # bytes; what every LiveKit client accepts
RESPONSE_TIMEOUT = 5.0
MOST_RUNS = 3  # attempts that may have run the page's handler; those that surely did not are free
HEAD_START = 0.5  # how long a signal in flight holds back the next
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2.0
Code = rtc.RpcError.ErrorCode


class Outcome(StrEnum):
    DELIVERED = "delivered"
    NOT_CONFIRMED = "not_confirmed"  # no answer came, so the handler may have run
    REJECTED = "rejected"  # the handler raised
    UNDELIVERED = "undelivered"  # the page was absent, or had no handler
    NO_FRONTEND = "no_frontend"  # the target is a phone line
    TOO_LARGE = "too_large"


FAILURES: Mapping[int, Outcome] = {
    Code.UNSUPPORTED_METHOD: Outcome.UNDELIVERED,
    Code.RECIPIENT_NOT_FOUND: Outcome.UNDELIVERED,
    Code.RECIPIENT_DISCONNECTED: Outcome.NOT_CONFIRMED,
    Code.SEND_FAILED: Outcome.UNDELIVERED,
    Code.CONNECTION_TIMEOUT: Outcome.NOT_CONFIRMED,
    Code.RESPONSE_TIMEOUT: Outcome.NOT_CONFIRMED,
    Code.REQUEST_PAYLOAD_TOO_LARGE: Outcome.TOO_LARGE,
}


class FrontendError(Exception):
    def __init__(self, method: str, outcome: Outcome) -> None:
        super().__init__(f"the page's {method} failed: {outcome}")
        self.outcome = outcome


@runtime_checkable
class AsksFrontend(Protocol):
    """A session that can reach the call's page, as `onevoice.AgentSession` can."""

    async def ask_frontend(self, method: str, payload: Mapping[str, Any]) -> str: ...


def named_identity(key: str, room: rtc.Room, metadata: Mapping[str, Any]) -> str | None:
    """From the dispatch's metadata, or else the room's. Participants can write to neither."""
    identity = metadata.get(key) or json_object(room.metadata).get(key)
    return str(identity) if identity else None


def rpc_target(room: rtc.Room, metadata: Mapping[str, Any], caller: str | None) -> str | None:
    return named_identity("rpcTargetIdentity", room, metadata) or caller


@dataclass
class _Signal:
    name: str
    body: str
    on_outcome: Callable[[str], None]
    outcome: Outcome = Outcome.UNDELIVERED
    runs: int = 0
    attempt: asyncio.Task[None] | None = None


class Frontend:
    """`target` is asked before every attempt, since the room's metadata can change."""

    def __init__(self, room: rtc.Room, target: Callable[[], str | None]) -> None:
        self._room, self._target = room, target
        self._signals: dict[str, _Signal] = {}
        self._sender: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        room.on("participant_active", self._wake)

    def send(
        self, signal_id: str, name: str, payload: Mapping[str, Any], on_outcome: Callable[[str], None]
    ) -> None:
        """Returns at once. `on_outcome` gets one `Outcome` later, unless the signal is withdrawn."""
        self._signals.setdefault(
            signal_id, _Signal(name, _json({**payload, "signalId": signal_id}), on_outcome)
        )
        self._wake()
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    def withdraw(self, signal_id: str) -> None:
        if (signal := self._signals.pop(signal_id, None)) and signal.attempt:
            signal.attempt.cancel()
        self._wake()

    async def ask(self, method: str, payload: Mapping[str, Any]) -> str:
        """The page's answer, or `FrontendError`. Waits for a page that is not ready, and runs it once."""
        for _ in range(round(RESPONSE_TIMEOUT / HEAD_START)):
            outcome, answer = await self._call(method, _json(payload))
            if outcome is Outcome.DELIVERED:
                return answer
            if outcome is not Outcome.UNDELIVERED:
                break
            await asyncio.sleep(HEAD_START)
        raise FrontendError(method, outcome)

    async def flush(self, timeout: float) -> None:
        if self._sender:
            self._wake()
            await asyncio.wait([self._sender], timeout=timeout)

    async def aclose(self) -> None:
        """Gives each signal that is still waiting its outcome."""
        self._room.off("participant_active", self._wake)
        tasks = [task for task in (self._sender, *(s.attempt for s in self._signals.values())) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for signal_id in list(self._signals):
            self._settle(signal_id)

    def _wake(self, *_: object) -> None:
        self._news.set()

    async def _send_all(self) -> None:
        """Goes through the waiting signals in rounds, so a page that turns up late gets them in order."""
        pause = FIRST_PAUSE
        while self._signals:
            self._news.clear()
            for signal_id, signal in list(self._signals.items()):
                if signal_id in self._signals and (not signal.attempt or signal.attempt.done()):
                    signal.attempt = asyncio.create_task(self._attempt(signal_id, signal))
                    await asyncio.wait([signal.attempt], timeout=HEAD_START)
            try:
                await asyncio.wait_for(self._news.wait(), pause)
                pause = FIRST_PAUSE
            except TimeoutError:
                pause = min(2 * pause, LONGEST_PAUSE)

    async def _attempt(self, signal_id: str, signal: _Signal) -> None:
        before, signal.outcome = signal.outcome, Outcome.NOT_CONFIRMED  # true if the call ends meanwhile
        outcome, _ = await self._call(signal.name, signal.body)
        signal.outcome = before if outcome is Outcome.UNDELIVERED else outcome
        signal.runs += outcome is not Outcome.UNDELIVERED
        if outcome in (Outcome.DELIVERED, Outcome.NO_FRONTEND, Outcome.TOO_LARGE) or signal.runs == MOST_RUNS:
            self._settle(signal_id)

    def _settle(self, signal_id: str) -> None:
        signal = self._signals.pop(signal_id)
        self._wake()
        signal.on_outcome(signal.outcome.value)

    async def _call(self, method: str, body: str) -> tuple[Outcome, str]:
        if len(body.encode()) > LARGEST_PAYLOAD:
            return Outcome.TOO_LARGE, ""
        page = self._room.remote_participants.get(self._target() or "")
        if page and page.kind == rtc.ParticipantKind.PARTICIPANT_KIND_SIP:
            return Outcome.NO_FRONTEND, ""
        # LiveKit would wait 7 s for an absent participant to acknowledge.
        if (
            not page
            or page.state != rtc.ParticipantState.PARTICIPANT_STATE_ACTIVE
            or not self._room.isconnected()
        ):
            return Outcome.UNDELIVERED, ""
        with sentry_sdk.start_span(
            name="rpc.call", attributes={"sentry.op": "rpc.call", "rpc.method": method}
        ) as span:
            try:
                return Outcome.DELIVERED, await self._room.local_participant.perform_rpc(
                    destination_identity=page.identity,
                    method=method,
                    payload=body,
                    response_timeout=RESPONSE_TIMEOUT,
                )
            except rtc.RpcError as error:
                span.status = "error"
                span.set_attribute("rpc.error_code", int(error.code))
                return FAILURES.get(error.code, Outcome.REJECTED), ""


def _json(payload: Mapping[str, Any]) -> str:
    return json.dumps(dict(payload), ensure_ascii=False, default=str)

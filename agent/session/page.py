"""The RPC methods that a call's own frontend may use."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Mapping
from typing import Any, Protocol

from livekit import rtc

from onevoice.router.commands import AnswerPage
from onevoice.tools.frontend import LARGEST_PAYLOAD
from onevoice.tools.json_text import json_object

FACTS, CALL, TYPING = "onevoice.facts", "onevoice.call", "onevoice.typing"
MOST_REQUESTS, WINDOW = 30, 10.0  # within that many seconds
MOST_RUNNING = 4
LONGEST_TEXT = 1200  # characters of an answer: as JSON, one can take 12 bytes
# LiveKit keeps the codes below 2000 for itself.
BAD_REQUEST, NOT_THE_PAGE, TOO_LARGE, TOO_MANY = 2400, 2403, 2413, 2429


class PageSource(Protocol):
    @property
    def page(self) -> str | None: ...
    @property
    def facts(self) -> list[str]: ...
    @property
    def signals(self) -> list[dict[str, Any]]: ...
    async def call_from_page(self, name: str, arguments: Mapping[str, Any]) -> AnswerPage: ...
    def caller_typing(self) -> None: ...


class PageMethods:
    def __init__(self, source: PageSource) -> None:
        self._source = source
        self._room: rtc.Room | None = None
        self._host: rtc.LocalParticipant | None = None
        self._recent: deque[float] = deque(maxlen=MOST_REQUESTS)
        self._running = asyncio.Semaphore(MOST_RUNNING)

    def open(self, room: rtc.Room) -> None:
        """The room may be connected later."""
        self._room = room
        room.on("connection_state_changed", self._register)
        self._register()

    def close(self) -> None:
        """A method that stays registered keeps the room's native memory for good, 0.6 MiB of it."""
        if self._room:
            self._room.off("connection_state_changed", self._register)
        if host := self._host:
            self._host = None
            for method in (FACTS, CALL, TYPING):
                host.unregister_rpc_method(method)

    def _register(self, *_: object) -> None:
        if self._room and self._room.isconnected() and not self._host:
            self._host = self._room.local_participant
            self._host.register_rpc_method(FACTS, self._facts)
            self._host.register_rpc_method(CALL, self._call)
            self._host.register_rpc_method(TYPING, self._typing)

    def _facts(self, request: rtc.RpcInvocationData) -> str:
        """If not all signals fit, the latest of each name go first."""
        self._admit(request)
        signals = self._source.signals
        answer: dict[str, Any] = {"facts": self._source.facts, "signals": []}
        latest = {signal["name"]: at for at, signal in enumerate(signals)}.values()
        room, chosen = LARGEST_PAYLOAD - len(json.dumps(answer)), []
        for at in sorted(range(len(signals)), key=lambda at: (at not in latest, -at)):
            if (size := len(json.dumps(signals[at], default=str)) + 2) <= room:
                room -= size
                chosen.append(at)
        return json.dumps(answer | {"signals": [signals[at] for at in sorted(chosen)]}, default=str)

    async def _call(self, request: rtc.RpcInvocationData) -> str:
        self._admit(request)
        asked = json_object(request.payload)
        name, arguments = asked.get("tool"), asked.get("arguments", {})
        if not isinstance(name, str) or not isinstance(arguments, dict):
            raise rtc.RpcError(BAD_REQUEST, 'the payload should be {"tool": NAME, "arguments": {...}}')
        if self._running.locked():
            raise rtc.RpcError(TOO_MANY, f"{MOST_RUNNING} calls are still waiting for their answers")
        async with self._running:
            answer = await self._source.call_from_page(name, arguments)
        return json.dumps({"status": answer.status, "text": answer.text[:LONGEST_TEXT]})

    def _typing(self, request: rtc.RpcInvocationData) -> str:
        self._admit(request)
        self._source.caller_typing()
        return "{}"

    def _admit(self, request: rtc.RpcInvocationData) -> None:
        now = time.monotonic()
        # LiveKit takes seconds to announce someone with no microphone, and drops what they type until then.
        # So an answer here also tells the page that it is heard.
        announced = self._room is not None and request.caller_identity in self._room.remote_participants
        if request.caller_identity != self._source.page or not announced:
            raise rtc.RpcError(NOT_THE_PAGE, "only the call's own frontend is answered")
        if len(request.payload.encode()) > LARGEST_PAYLOAD:
            raise rtc.RpcError(TOO_LARGE, f"a request can have {LARGEST_PAYLOAD} bytes at most")
        if len(self._recent) == MOST_REQUESTS and now - self._recent[0] < WINDOW:
            raise rtc.RpcError(TOO_MANY, f"there can be {MOST_REQUESTS} requests in {WINDOW:g} s at most")
        self._recent.append(now)

"""One socket to Gemini Live, through LiveKit's plugin. It is never repaired: it is replaced."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from google.genai import types
from livekit.agents import llm

from onevoice.livekit_internals.gemini import GeminiModel, RawSession
from onevoice.models.backend import sent_observer
from onevoice.models.gemini_live.declarations import declarable
from onevoice.models.servers import shared_tls
from onevoice.models.watchdog import Watchdog

# Before a session is set up: HTTP's refusals, and the close codes for a bad key, model or setting.
REFUSALS = (400, 401, 403, 404, 1007, 1008)
RATE_LIMIT = "http_429"
# An open socket is closed with the code for any fault of the server's, so only the reason shows a limit.
SERVER_FAULT, OVER_QUOTA = 1011, re.compile(r"quota|resource.{1,10}exhausted", re.IGNORECASE)


class Listener(Protocol):
    def received(self, message: types.LiveServerMessage) -> None: ...
    def lost(self, why: str, *, fatal: bool) -> None: ...


class GeminiSocket:
    def __init__(
        self,
        model: GeminiModel,
        instructions: str,
        tools: Sequence[llm.Tool],
        listener: Listener,
        quiet_seconds: float,
    ) -> None:
        self._listener, self._open, self.set_up = listener, True, False
        self.plugin = RawSession(model, instructions, declarable(tools), shared_tls(), self._receive)
        self.plugin.on("error", lambda event: self._failed(event.error))
        self._watchdog = Watchdog(quiet_seconds, self._probe, lambda: self._lose("socket_dead"))
        self._ping: asyncio.Task[None] | None = None
        if observer := sent_observer.get():
            observer([instructions, llm.ToolContext(list(tools)).parse_function_tools("openai")])
        self._observer = observer

    def send(self, message: types.LiveClientContent | types.LiveClientToolResponse) -> None:
        if self._observer:
            self._observer(message.model_dump(mode="json", exclude_none=True))
        self.plugin.send(message)

    @property
    def heard_at(self) -> float:
        return self._watchdog.heard_at

    def abandon(self) -> None:
        self._open = False
        self._watchdog.stop()
        if self._ping:
            self._ping.cancel()

    async def aclose(self) -> None:
        self.abandon()
        with suppress(Exception):  # it raises whatever broke the socket, which has been dealt with
            async with asyncio.timeout(1):
                await self.plugin.aclose()

    def _receive(self, message: types.LiveServerMessage) -> None:
        self._watchdog.heard()
        if message.setup_complete and self.set_up:
            self._lose("socket_replaced")  # the agent's own code has changed an option
        self.set_up = True
        if self._open:
            self._listener.received(message)

    def _probe(self) -> None:
        async def ping() -> None:
            with suppress(Exception):  # no answer is what the watchdog is for
                await self.plugin.ping()
                self._watchdog.heard()

        self._ping = asyncio.create_task(ping())

    def _failed(self, error: Exception) -> None:
        """Its message can quote the key or the caller, so only its code is kept."""
        code = getattr(error, "code", None) or getattr(getattr(error, "response", None), "status_code", None)
        if not self.set_up and (code in REFUSALS or isinstance(error, ValueError)):
            self._lose(f"setup_{code or 'tool_schema'}", fatal=True)
        else:
            limited = code == 429 or (code == SERVER_FAULT and OVER_QUOTA.search(str(error)))
            self._lose(RATE_LIMIT if limited else "socket_lost")

    def _lose(self, why: str, *, fatal: bool = False) -> None:
        if self._open:
            self._listener.lost(why, fatal=fatal)

"""One socket to a provider, through LiveKit's plugin, which connects, configures and carries the audio.

The plugin follows one response at a time, and replays a lossy history when it reconnects. So responses and
items are kept from it, and a link is never repaired: it is replaced.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from livekit import rtc
from livekit.agents import llm
from livekit.plugins.openai import realtime

from onevoice.session import private

Json = dict[str, Any]

FOR_THE_PLUGIN = ("input_audio_buffer.speech_", "conversation.item.input_audio_transcription.")
FOR_LIVEKIT = (
    "input_speech_started",
    "input_speech_stopped",
    "input_audio_transcription_completed",
    "metrics_collected",
)
LEAD_IN = 1.0  # seconds of audio kept from before speech is announced
MOST_AUDIO = 30.0


class Listener(Protocol):
    def received(self, event: Json) -> None: ...
    def relayed(self, name: str, event: object) -> None: ...
    def lost(self, why: str) -> None: ...


class Link:
    def __init__(
        self, model: realtime.RealtimeModel, listener: Listener, *, own_turns: bool, quiet: float
    ) -> None:
        """`own_turns`: LiveKit decides when the caller has finished. `quiet`: seconds before a probe."""
        self.model = model
        self.plugin = model.session(turn_detection_disabled=own_turns)
        self._listener, self._quiet = listener, quiet
        self._open = True
        self._steps: deque[Callable[[], Awaitable[None] | None]] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._probe: Json | None = None
        self._heard_at = time.monotonic()
        self._in_speech = False
        # Audio that the provider may not have made a turn of, for the next socket.
        self.unsettled: deque[tuple[float, rtc.AudioFrame]] = deque()
        self._watch(quiet)
        self.plugin.on("openai_server_event_received", self._receive)
        self.plugin.on("error", lambda _: self._lose("socket_lost"))
        self.plugin.on("session_reconnected", lambda _: self._lose("socket_replaced"))
        for name in FOR_LIVEKIT:
            self.plugin.on(name, self._relay(name))  # type: ignore[arg-type]

    def send(self, event: Json) -> None:
        self._in_order(lambda: self.plugin.send_event(event))

    def configure(self, instructions: str, tools: list[llm.Tool]) -> None:
        self._steps += [
            lambda: self.plugin.update_instructions(instructions),
            lambda: self.plugin.update_tools(tools),
        ]
        self._sender = self._sender or asyncio.create_task(self._send_steps())

    def choose(self, choice: llm.ToolChoice | None) -> None:
        choice = choice or private.tool_choice_of(self.model)
        self._in_order(lambda: self.plugin.update_options(tool_choice=choice))

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        now = time.monotonic()
        self.unsettled.append((now, frame))
        oldest = now - MOST_AUDIO if self._in_speech else max(self._heard_at - LEAD_IN, now - MOST_AUDIO)
        while self.unsettled[0][0] < oldest:
            self.unsettled.popleft()
        if self._open:
            # Audio that overtook the instructions, tools and history would be answered without them.
            self._in_order(lambda: self.plugin.push_audio(frame))

    async def aclose(self) -> None:
        self.abandon()
        try:
            async with asyncio.timeout(1):
                await self.plugin.aclose()
        except Exception:
            pass  # it raises whatever broke the socket, which has been dealt with

    def abandon(self) -> None:
        self._open = False
        self._timer.cancel()

    def _in_order(self, step: Callable[[], None]) -> None:
        if self._sender:
            self._steps.append(step)
        else:
            step()

    async def _send_steps(self) -> None:
        while self._steps:
            if waiting := self._steps.popleft()():
                await waiting
        self._sender = None

    def _receive(self, event: Json) -> None:
        kind = event.get("type", "")
        if self._open:
            self._heard_at = time.monotonic()
            if kind == "session.created":
                # An update that changes nothing. Azure's preview protocol has no session type.
                self._probe = {
                    "type": "session.update",
                    "session": {"type": "realtime"} if "type" in event["session"] else {},
                }
            elif kind == "input_audio_buffer.speech_started":
                self._in_speech = True
            elif kind == "input_audio_buffer.committed":
                self._in_speech = False
                self.unsettled.clear()
            self._listener.received(event)
        if not (self._open and kind.startswith(FOR_THE_PLUGIN)):
            event["type"] = ""

    def _relay(self, name: str) -> Callable[[object], None]:
        return lambda event: self._listener.relayed(name, event)

    def _lose(self, why: str) -> None:
        if self._open:
            self._listener.lost(why)

    def _watch(self, delay: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(delay, self._check, time.monotonic() + delay)

    def _check(self, due: float) -> None:
        now = time.monotonic()
        if now - due > self._quiet / 2:
            self._heard_at = now  # this loop was blocked, so it is we who have not been listening
        silence = now - self._heard_at
        if silence >= 2 * self._quiet:
            self._lose("socket_dead")
        elif silence >= self._quiet:
            if self._probe:
                self.plugin.send_event(dict(self._probe))
            self._watch(self._quiet)
        else:
            self._watch(self._quiet - silence)

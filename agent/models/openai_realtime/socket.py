"""One socket to a provider, through LiveKit's plugin, which connects, configures and carries the audio.

The plugin follows one response at a time, and replays a lossy history when it reconnects. So responses and
items are kept from it, and a socket is never repaired: it is replaced.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Protocol

from livekit import rtc
from livekit.agents import llm
from pydantic import BaseModel

from onevoice.livekit_internals.realtime import (
    OpenAIModel,
    handle_directly,
    hide_from_plugin,
    options_of,
    release_transcript,
    session_update,
)
from onevoice.models.backend import ConnectOptions, UnansweredAudio
from onevoice.models.openai_realtime.features import Feature, leave_out
from onevoice.models.openai_realtime.server_context import ServerContext
from onevoice.models.openai_realtime.updates import SessionUpdates
from onevoice.models.openai_realtime.wire import Json
from onevoice.models.watchdog import Watchdog

FOR_THE_PLUGIN = ("input_audio_buffer.speech_", "conversation.item.input_audio_transcription.")
FOR_LIVEKIT = (
    "input_speech_started",
    "input_speech_stopped",
    "input_audio_transcription_completed",
    "metrics_collected",
)


class Listener(Protocol):
    def received(self, event: Json) -> None: ...
    def audio_sent(self, event: Json) -> None: ...
    def context_changed(self) -> None: ...
    def relayed(self, name: str, event: object) -> None: ...
    def lost(self, why: str, error: Exception | None) -> None: ...


class ProviderSocket:
    def __init__(
        self, model: OpenAIModel, listener: Listener, options: ConnectOptions, lacks: set[Feature]
    ) -> None:
        disabled = options.livekit_takes_turns and model.capabilities.can_disable_turn_detection
        self.plugin = model.session(turn_detection_disabled=disabled)
        self._model, self._listener, self._quiet = model, listener, options.quiet_seconds
        self._open = True
        self._responds, self._router_replies = True, False  # as it was last asked
        self.detection = options_of(model).turn_detection  # as the server last reported it
        self.hearing: Json = {}  # its `audio.input`, likewise
        self.context = ServerContext(listener.context_changed)
        self._steps: deque[Callable[[], Awaitable[None] | None]] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._created = False
        self._session_type: str | None = None
        self.unanswered = UnansweredAudio()
        self.updates, self._lacks = SessionUpdates(), lacks
        self._doubt: asyncio.TimerHandle | None = None  # that an update has been refused
        self._watchdog = Watchdog(self._quiet, self._probe, lambda: self._lose("socket_dead"))
        handle_directly(self.plugin, "openai_client_event_queued", self._sending)
        handle_directly(self.plugin, "openai_server_event_received", self._receive)
        self.plugin.on("error", lambda event: self._lose("socket_lost", event.error))
        self.plugin.on("session_reconnected", lambda _: self._lose("socket_replaced"))
        for name in FOR_LIVEKIT:
            self.plugin.on(name, self._relay(name))  # type: ignore[arg-type]

    def send(self, event: Json) -> None:
        self.context.sending(event.model_dump(exclude_none=True) if isinstance(event, BaseModel) else event)
        self._in_order(lambda: self.plugin.send_event(event))

    def configure(self, instructions: str, tools: list[llm.Tool]) -> None:
        self.context.revise()
        self._steps += [
            lambda: self.plugin.update_instructions(instructions),
            lambda: self.plugin.update_tools(tools),
        ]
        self._sender = self._sender or asyncio.create_task(self._send_steps())

    def choose(self, choice: llm.ToolChoice | None) -> None:
        choice = choice or options_of(self._model).tool_choice
        self._in_order(lambda: self.plugin.update_options(tool_choice=choice))

    @property
    def responds_to_turns(self) -> bool:
        return self.plugin.capabilities.turn_detection and self.detection.get("create_response") is not False

    @property
    def cancels_on_speech(self) -> bool:
        return bool(self.detection) and self.detection.get("interrupt_response") is not False

    def respond_to_turns(self, respond: bool) -> None:
        if respond != self._responds:
            self._responds = respond
            self._update_detection()

    def leave_replies_to_router(self, leave: bool) -> None:
        """The server then starts no response by itself, though the caller's speech still stops one."""
        if leave != self._router_replies:
            self._router_replies = leave
            self._update_detection()

    def _update_detection(self) -> None:
        if self.plugin.capabilities.turn_detection:
            automatic = {"create_response": True, "interrupt_response": True}
            detection = automatic | options_of(self._model).turn_detection
            detection |= {"create_response": False} if self._router_replies else {}
            detection |= {} if self._responds else dict.fromkeys(automatic, False)
            self.send(session_update(self.plugin, audio={"input": {"turn_detection": detection}}))

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self.unanswered.add(frame, alive_at=self._watchdog.heard_at)
        # Audio that overtook the instructions, tools and history would be answered without them.
        self._in_order(lambda: self.plugin.push_audio(frame))

    def commit_audio(self) -> None:
        self._in_order(self.plugin.commit_audio)

    def expect_updates_accepted(self) -> None:
        """An error has come that names nothing. If it was about an update, one acceptance will be missing."""
        if not (self.updates.settled or self._doubt):
            self._doubt = asyncio.get_running_loop().call_later(self._quiet, self._lose, "update_unanswered")

    async def aclose(self) -> None:
        self.abandon()
        try:
            async with asyncio.timeout(1):
                await self.plugin.aclose()
        except Exception:
            pass  # it raises whatever broke the socket, which has been dealt with

    def abandon(self) -> None:
        self._open = False
        self._watchdog.stop()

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

    def _sending(self, event: Json) -> None:
        if event["type"] == "session.update":
            leave_out(event["session"], self._lacks)
        elif event["type"] == "input_audio_buffer.append" and self._open:
            self._listener.audio_sent(event)
        self.updates.sending(event)

    def _receive(self, event: Json) -> None:
        kind = event.get("type", "")
        if self._open:
            self._watchdog.heard()
            if kind == "session.created":
                self._created, self._session_type = True, event["session"].get("type")
            elif kind == "session.updated":
                self.updates.accepted()
                if self._doubt and self.updates.settled:
                    self._doubt.cancel()
                    self._doubt = None
                self.hearing = (event["session"].get("audio") or {}).get("input") or {}
                # xAI has it beside `audio`.
                self.detection = (event["session"] | self.hearing).get("turn_detection") or self.detection
            elif kind == "input_audio_buffer.speech_started":
                self.unanswered.in_speech = True
            elif kind == "input_audio_buffer.committed":
                self.unanswered.clear()
            self.context.received(event)
            self._listener.received(event)
        if not (self._open and kind.startswith(FOR_THE_PLUGIN)):
            hide_from_plugin(event)
        if self._open and kind in ("response.output_audio.delta", "response.done"):
            release_transcript(self.plugin)

    def _relay(self, name: str) -> Callable[[object], None]:
        return lambda event: self._listener.relayed(name, event)

    def _lose(self, why: str, error: Exception | None = None) -> None:
        if self._open:
            self._listener.lost(why, error)

    def _probe(self) -> None:
        if self._created:
            # An update that changes nothing. Not every server of this protocol gives its session a type.
            unchanged = {"type": self._session_type} if self._session_type else {}
            self.plugin.send_event({"type": "session.update", "session": unchanged})

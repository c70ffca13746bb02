"""One socket to GPT-Live, through LiveKit's plugin. It is never repaired: it is replaced."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import structlog
from livekit import rtc
from livekit.agents import llm
from livekit.agents.metrics import RealtimeModelMetrics
from livekit.agents.utils.audio import silence_frame

from onevoice.livekit_internals.gpt_live import GPTLiveModel, open_session, start_session
from onevoice.models.backend import UnansweredAudio
from onevoice.models.gpt_live.voice import Voice
from onevoice.models.openai_realtime.errors import FATAL
from onevoice.models.openai_realtime.wire import RATE, Json
from onevoice.models.pipeline_backend import FATAL_STATUSES
from onevoice.models.rate_limits import limit_in_error, limit_in_exception
from onevoice.models.watchdog import Watchdog
from onevoice.prompts import phrase
from onevoice.router.events import RateLimited

NO_INPUT = (
    0.3  # seconds, after which the model is sent silence. It neither speaks nor ends a turn without audio
)
PIECE = 0.1  # seconds
LONGEST_LAG = 3.0  # seconds by which a transcript may trail the speech
BILLED_EVERY = 15.0  # seconds
FOR_LIVEKIT = (
    "input_speech_started",
    "input_speech_stopped",
    "input_audio_transcription_completed",
    "metrics_collected",
    "openai_server_event_received",
)
log = structlog.get_logger(__name__)


class Listener(Protocol):
    def started(self) -> None: ...
    def caller_said(self, words: llm.InputTranscriptionCompleted) -> None: ...
    def delegated(self, words: str) -> None: ...
    def billed(self, seconds: float) -> None: ...
    def limited(self, limit: RateLimited) -> None: ...
    def relayed(self, name: str, event: object) -> None: ...
    def lost(self, why: str, *, fatal: bool) -> None: ...


class LiveSocket:
    def __init__(self, model: GPTLiveModel, listener: Listener, quiet_seconds: float) -> None:
        self._adapted, self.plugin = open_session(model)
        self._listener, self.is_open, self._started = listener, True, False
        self.voice = Voice(self._adapted, self.plugin)
        self.unanswered = UnansweredAudio()
        self.lag = 0.0  # seconds from the start of the caller's latest words to their transcript
        self._sent = 0.0  # seconds of audio, which is how far the session's timeline has got
        self._sent_when_billed, self._last_bill_came = 0.0, False
        self._rate, self._input_at = RATE, 0.0
        self._watchdog = Watchdog(quiet_seconds, self.plugin.unmute_input, lambda: self._lose("socket_dead"))
        self._on("openai_server_event_received", self._receive)
        self._on("delegation_created", self._delegated)
        self._on("error", lambda event: None if event.recoverable else self._failed(event.error))
        self._on("input_audio_transcription_completed", self._transcribed)
        for name in FOR_LIVEKIT:
            self._on(name, lambda event, name=name: listener.relayed(name, event))  # type: ignore[misc]
        self.plugin.on("metrics_collected", self._metered)  # the last of these comes as the socket closes
        self.plugin.on("openai_server_event_received", self._note_last_bill)
        self._running = asyncio.create_task(self._run())

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._rate, self._input_at = frame.sample_rate, time.monotonic()
        self.unanswered.add(frame, alive_at=self._watchdog.heard_at - LONGEST_LAG)
        self._send(frame)

    def abandon(self) -> None:
        self.is_open = False
        self._watchdog.stop()
        self._running.cancel()

    async def aclose(self) -> None:
        self.abandon()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self._adapted.aclose()
        if self._started and not self._last_bill_came:  # the socket broke, so the audio sent stands for it
            self._listener.billed(min(self._sent - self._sent_when_billed, BILLED_EVERY))

    async def _run(self) -> None:
        await start_session(self._adapted, phrase("voice_instructions"))
        due = time.monotonic()
        while True:
            # After a blocked loop, the microphone's own audio is about to come.
            due = max(due + PIECE, time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            if self._started and due - self._input_at > NO_INPUT:
                self._send(silence_frame(PIECE, self._rate))

    def _send(self, frame: rtc.AudioFrame) -> None:
        self._sent += frame.duration
        self.plugin.push_audio(frame)

    def _on(self, name: Any, handle: Callable[[Any], object]) -> None:
        self.plugin.on(name, lambda event: self.is_open and handle(event))

    def _receive(self, event: Json) -> None:
        self._watchdog.heard()
        match event.get("type"):
            case "session.started":
                self._started = True
                self._listener.started()
            case "session.input_transcript.delta" if event.get("start_ms") is not None:
                self.lag = min(max(self._sent - event["start_ms"] / 1000, 0), LONGEST_LAG)
            case "session.closed":
                self._lose(f"session_{event.get('reason')}")
            case "error":
                error = event.get("error") or {}
                code = error.get("code") or error.get("type") or "error"
                if {code, error.get("type")} & {*FATAL, "forbidden"}:
                    self._lose(code, fatal=True)
                elif limit := limit_in_error(error):
                    self._listener.limited(limit)
                    self._lose(code)
                elif not self._started:
                    self._lose(code, fatal=error.get("type") == "invalid_request_error")
                else:
                    log.warning("the provider refused an event", code=code)

    def _transcribed(self, words: llm.InputTranscriptionCompleted) -> None:
        if words.is_final:
            self.unanswered.clear()
        else:
            self.unanswered.in_speech = True
        self._listener.caller_said(words)

    def _delegated(self, delegation: Any) -> None:
        self.voice.delegation_id = delegation.id
        self._listener.delegated(delegation.pending_transcript)

    def _metered(self, metrics: object) -> None:
        if isinstance(metrics, RealtimeModelMetrics) and metrics.session_duration:
            self._sent_when_billed = self._sent
            self._listener.billed(metrics.session_duration)

    def _note_last_bill(self, event: Json) -> None:
        self._last_bill_came |= event.get("type") == "session.closed"

    def _failed(self, error: Exception) -> None:
        """The plugin's own exception does not say why a handshake was refused."""
        status = getattr(error.__context__, "status", None)
        if limit := limit_in_exception(error):
            self._listener.limited(limit)
        self._lose(f"http_{status}" if status else "socket_lost", fatal=status in FATAL_STATUSES)

    def _lose(self, why: str, *, fatal: bool = False) -> None:
        if self.is_open:
            self._listener.lost(why, fatal=fatal)

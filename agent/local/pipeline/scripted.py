"""A caller whom a test plays with no audio, as `Connection.hear` does on the Realtime server."""

import asyncio
import time
from typing import Any

from livekit import rtc
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    NOT_GIVEN,
    APIConnectionError,
    APIConnectOptions,
    NotGivenOr,
    stt,
    utils,
    vad,
)
from livekit.agents.voice import io

from onevoice.local.realtime import INSTANT, Profile
from onevoice.local.realtime.settings import DETECTION

from .speech import transcript_event

SILENCE = DETECTION["server_vad"]["silence_duration_ms"] / 1000  # that has passed when a turn is found to end
# LiveKit interrupts the agent only after this much speech, so a scripted turn starts with it.
INTERRUPTING = 0.5


class Microphone(io.AudioInput):
    """Gives a session with no room the frames that are put in its queue."""

    def __init__(self) -> None:
        super().__init__(label="Microphone")
        self.frames: asyncio.Queue[rtc.AudioFrame] = asyncio.Queue()

    async def __anext__(self) -> rtc.AudioFrame:
        return await self.frames.get()


class ScriptedSpeech:
    """Give a session its `stt` and `vad`. They report what the test says, and ignore any audio."""

    def __init__(self, profile: Profile = INSTANT) -> None:
        self.profile = profile
        self.stt, self.vad = _STT(), _VAD()
        self._began: float | None = None

    async def hear(self, text: str, speaking: float = 0.0, **faults: Any) -> float:
        """A whole spoken turn. Returns the monotonic time of its end."""
        self.start_speech()
        await asyncio.sleep(speaking)
        return await self.end_speech(text, **faults)

    def start_speech(self) -> None:
        self._began = time.monotonic()
        self.vad.report(vad.VADEventType.START_OF_SPEECH, speech=0, silence=0)
        self.vad.report(vad.VADEventType.INFERENCE_DONE, speech=INTERRUPTING, silence=0)

    async def end_speech(
        self,
        text: str,
        transcript: bool | str = True,
        transcript_delay: float | None = None,
        *,
        transcript_fails: bool = False,
    ) -> float:
        if self._began is None:
            self.start_speech()
        now = time.monotonic()
        spoken, self._began = INTERRUPTING + now - (self._began or now), None
        self.vad.report(vad.VADEventType.END_OF_SPEECH, speech=spoken, silence=SILENCE)
        if transcript is not False:
            words = None if transcript_fails else text if transcript is True else transcript
            delay = self.profile.transcript if transcript_delay is None else transcript_delay
            asyncio.get_running_loop().call_later(delay, self.stt.report, words)
        return now


class _VAD(vad.VAD):
    def __init__(self) -> None:
        super().__init__(capabilities=vad.VADCapabilities(update_interval=1))
        self.listeners: set[asyncio.Queue[vad.VADEvent]] = set()

    def stream(self) -> vad.VADStream:
        return _VADStream(self)

    def report(self, kind: vad.VADEventType, *, speech: float, silence: float) -> None:
        event = vad.VADEvent(kind, 0, time.time(), speech, silence, speaking=not silence)
        for listener in self.listeners:
            listener.put_nowait(event)


class _VADStream(vad.VADStream):
    _vad: _VAD

    async def _main_task(self) -> None:
        self._vad.listeners.add(events := asyncio.Queue[vad.VADEvent]())
        try:
            while True:
                self._event_ch.send_nowait(await events.get())
        finally:
            self._vad.listeners.discard(events)


class _STT(stt.STT[None]):
    def __init__(self) -> None:
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=False))
        self.transcripts: asyncio.Queue[str | None] = asyncio.Queue()  # None is a failure

    def stream(
        self,
        *,
        language: NotGivenOr[str] = NOT_GIVEN,
        conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS,
    ) -> stt.RecognizeStream:
        return _STTStream(stt=self, conn_options=conn_options)

    def report(self, words: str | None) -> None:
        self.transcripts.put_nowait(words)

    async def _recognize_impl(
        self,
        buffer: utils.AudioBuffer,
        *,
        language: NotGivenOr[str] = NOT_GIVEN,
        conn_options: APIConnectOptions,
    ) -> stt.SpeechEvent:
        raise NotImplementedError("a scripted recogniser only streams")


class _STTStream(stt.RecognizeStream):
    _stt: _STT

    async def _run(self) -> None:
        while (words := await self._stt.transcripts.get()) is not None:
            self._event_ch.send_nowait(transcript_event(words))
        raise APIConnectionError("the recogniser failed")

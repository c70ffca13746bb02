"""LiveKit's STT, TTS and VAD plugins over a mind's ears and voice."""

import asyncio
import time
from collections import deque

from livekit import rtc
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    NOT_GIVEN,
    APIConnectOptions,
    LanguageCode,
    NotGivenOr,
    stt,
    tts,
    utils,
    vad,
)

from onevoice.local.realtime import RATE, Detector, Ears, Voice
from onevoice.local.realtime.listener import LONGEST_TURN_MS, ONSET_MS
from onevoice.local.realtime.mind import BYTES_PER_MS, resample
from onevoice.local.realtime.settings import DETECTION

SERVER_VAD = DETECTION["server_vad"]


def transcript_event(text: str) -> stt.SpeechEvent:
    words = stt.SpeechData(language=LanguageCode("en"), text=text)
    return stt.SpeechEvent(stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[words])


class LocalSTT(stt.STT[None]):
    """Transcribes each stretch of speech that the session's VAD finds, `delay` seconds late."""

    def __init__(self, ears: Ears, delay: float = 0.0) -> None:
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))
        self._ears, self.delay = ears, delay

    async def _recognize_impl(
        self,
        buffer: utils.AudioBuffer,
        *,
        language: NotGivenOr[str] = NOT_GIVEN,
        conn_options: APIConnectOptions,
    ) -> stt.SpeechEvent:
        frame = rtc.combine_audio_frames(buffer)
        await asyncio.sleep(self.delay)
        pcm = await asyncio.to_thread(resample, bytes(frame.data), frame.sample_rate)
        return transcript_event(await self._ears.transcribe(pcm))


class LocalTTS(tts.TTS[None]):
    """Speaks one sentence at a time, `delay` seconds late."""

    def __init__(self, voice: Voice, delay: float = 0.0) -> None:
        super().__init__(capabilities=tts.TTSCapabilities(streaming=False), sample_rate=RATE, num_channels=1)
        self.voice, self.delay = voice, delay

    def synthesize(
        self, text: str, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS
    ) -> tts.ChunkedStream:
        return _Synthesis(tts=self, input_text=text, conn_options=conn_options)


class _Synthesis(tts.ChunkedStream):
    _tts: LocalTTS

    async def _run(self, output_emitter: tts.AudioEmitter) -> None:
        output_emitter.initialize(
            request_id=utils.shortuuid(), sample_rate=RATE, num_channels=1, mime_type="audio/pcm"
        )
        await asyncio.sleep(self._tts.delay)
        async for _, pcm in self._tts.voice.speak(self.input_text):
            output_emitter.push(pcm)
        output_emitter.flush()


class LocalVAD(vad.VAD):
    """Finds turns as the local Realtime server does. It is for tones, which LiveKit's Silero ignores."""

    def __init__(self, ears: Ears, silence_ms: int = SERVER_VAD["silence_duration_ms"]) -> None:
        super().__init__(capabilities=vad.VADCapabilities(update_interval=ears.detector().window_ms / 1000))
        self._ears, self.silence_ms = ears, silence_ms

    def stream(self) -> vad.VADStream:
        return _Detection(self, self._ears.detector())


class _Detection(vad.VADStream):
    def __init__(self, owner: LocalVAD, detector: Detector) -> None:
        self._detector, self._ends_after_ms = detector, owner.silence_ms
        self._windows: deque[rtc.AudioFrame] = deque()
        self._speaking = False
        self._speech_ms = self._silence_ms = self._run_ms = 0
        super().__init__(owner)

    async def _main_task(self) -> None:
        window = self._detector.window_ms * BYTES_PER_MS // 2
        cutter = utils.audio.AudioByteStream(RATE, 1, window)
        async for frame in self._input_ch:
            if not isinstance(frame, rtc.AudioFrame):
                self._speaking, self._speech_ms, self._run_ms = False, 0, 0
            elif windows := cutter.push(resample(bytes(frame.data), frame.sample_rate)):
                chances = await self._detector.chances([bytes(each.data) for each in windows])
                for each, chance in zip(windows, chances, strict=True):
                    self._judge(each, chance >= SERVER_VAD["threshold"])

    def _judge(self, window: rtc.AudioFrame, loud: bool) -> None:
        ms = self._detector.window_ms
        self._windows.append(window)
        kept_ms = LONGEST_TURN_MS if self._speaking else SERVER_VAD["prefix_padding_ms"] + 2 * ONSET_MS
        while len(self._windows) * ms > kept_ms:
            self._windows.popleft()
        self._run_ms, self._silence_ms = (self._run_ms + ms, 0) if loud else (0, self._silence_ms + ms)
        self._speech_ms = self._speech_ms + ms * loud if self._speaking else self._run_ms
        self._emit(vad.VADEventType.INFERENCE_DONE, [window])
        if not self._speaking and self._run_ms >= ONSET_MS:
            self._speaking = True
            self._emit(vad.VADEventType.START_OF_SPEECH, list(self._windows))
        elif self._speaking and self._silence_ms >= self._ends_after_ms:
            self._speaking = False
            self._emit(vad.VADEventType.END_OF_SPEECH, list(self._windows))
            self._windows.clear()

    def _emit(self, kind: vad.VADEventType, frames: list[rtc.AudioFrame]) -> None:
        event = vad.VADEvent(
            kind,
            samples_index=0,
            timestamp=time.time(),
            speech_duration=self._speech_ms / 1000,
            silence_duration=self._silence_ms / 1000,
            frames=frames,
            speaking=self._speaking,
            raw_accumulated_speech=self._run_ms / 1000,
            raw_accumulated_silence=self._silence_ms / 1000,
        )
        self._event_ch.send_nowait(event)

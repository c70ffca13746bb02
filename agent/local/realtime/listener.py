"""The input audio buffer, and the caller's turns that are found in it."""

import asyncio
import time
from typing import TYPE_CHECKING

from .mind import BYTES_PER_MS, Ears, Json
from .schema import Refusal, new_id
from .settings import DETECTION

if TYPE_CHECKING:
    from .connection import Connection

ONSET_MS = 60  # a click is shorter
LONGEST_TURN_MS = 60_000


class Listener:
    def __init__(self, connection: "Connection") -> None:
        self._connection = connection
        self._ears: Ears | None = getattr(connection.mind, "ears", None)
        self._detector = self._ears.detector() if self._ears else None
        self._buffer = bytearray()
        self._unjudged = b""
        self._position = 0  # bytes since the session began
        self._run_ms = 0  # of speech before a turn, or of silence within one
        self._item_id: str | None = None  # of the turn being spoken

    @property
    def _settings(self) -> Json:
        settings: Json = self._connection.session["audio"]["input"]
        return settings

    @property
    def _detection(self) -> Json:
        # No words are judged here, so semantic detection waits for the profile's silence.
        wait = {"silence_duration_ms": round(self._connection.profile.end_of_turn * 1000)}
        return DETECTION["server_vad"] | wait | (self._settings["turn_detection"] or {})

    async def append(self, pcm: bytes) -> None:
        if self._detector is None or not self._settings["turn_detection"]:
            self._keep(pcm, LONGEST_TURN_MS)
            return
        window_ms, detection = self._detector.window_ms, self._detection
        size, pcm = window_ms * BYTES_PER_MS, self._unjudged + pcm
        windows = [pcm[at : at + size] for at in range(0, len(pcm) - size + 1, size)]
        self._unjudged = pcm[len(windows) * size :]
        for window, chance in zip(
            windows, await self._detector.chances(windows) if windows else [], strict=True
        ):
            speaking = self._item_id is not None
            self._keep(window, LONGEST_TURN_MS if speaking else detection["prefix_padding_ms"] + 2 * ONSET_MS)
            self._run_ms = 0 if (chance >= detection["threshold"]) == speaking else self._run_ms + window_ms
            if not speaking and self._run_ms >= ONSET_MS:
                self.start_speech()
            elif speaking and self._run_ms >= max(detection["silence_duration_ms"], window_ms):
                self.end_speech(None)

    def clear(self) -> None:
        self._buffer.clear()
        self._item_id, self._run_ms = None, 0

    def commit(self) -> None:
        if (ms := len(self._buffer) / BYTES_PER_MS) < 100:
            message = (
                f"Error committing input audio buffer: expected at least 100ms of audio, got {ms:.2f}ms."
            )
            raise Refusal("input_audio_buffer_commit_empty", message)
        self._commit(None)

    def start_speech(self) -> None:
        if not self._settings["turn_detection"]:
            raise RuntimeError("the client has turned voice detection off")
        self._item_id, self._run_ms = new_id("item"), 0
        start = (self._position - len(self._buffer) * bool(self._detector)) // BYTES_PER_MS
        self._connection.emit(
            "input_audio_buffer.speech_started", audio_start_ms=start, item_id=self._item_id
        )
        if self._detection["interrupt_response"] and (active := self._connection.active):
            active.cancel("turn_detected")

    def end_speech(
        self,
        words: str | None,
        transcript: bool | str = True,
        delay: float | None = None,
        failed: bool = False,
    ) -> float:
        if self._item_id is None:
            self.start_speech()
        end = self._position // BYTES_PER_MS
        self._connection.emit("input_audio_buffer.speech_stopped", audio_end_ms=end, item_id=self._item_id)
        self._commit(words, transcript, delay, failed)
        if self._detection["create_response"]:
            try:
                self._connection.respond({}, automatic=True)
            except Refusal as refusal:
                self._connection.emit("error", error=refusal.body())
        return self._connection.commits[-1]

    def _keep(self, pcm: bytes, limit_ms: int) -> None:
        self._position += len(pcm)
        self._buffer += pcm
        del self._buffer[: -limit_ms * BYTES_PER_MS]

    def _commit(
        self,
        words: str | None,
        transcript: bool | str = True,
        delay: float | None = None,
        failed: bool = False,
    ) -> None:
        connection, conversation = self._connection, self._connection.conversation
        connection.commits.append(time.monotonic())
        item_id, pcm = self._item_id or new_id("item"), bytes(self._buffer)
        self.clear()
        item = {
            "id": item_id,
            "object": "realtime.item",
            "type": "message",
            "status": "completed",
            "role": "user",
        }
        unheard = item | {"content": [{"type": "input_audio", "transcript": None}]}
        previous = conversation.append(item | {"content": [{"type": "input_audio", "transcript": words}]})
        connection.emit("input_audio_buffer.committed", previous_item_id=previous, item_id=item_id)
        connection.announce(unheard)
        conversation.audio_ms[item_id] = len(pcm) / BYTES_PER_MS if words is None else 60 * len(words)
        if words is None and self._ears:
            conversation.hearing[item_id] = connection.spawn(self._recognise(self._ears, unheard, pcm))
        if transcript is not False and self._settings["transcription"]:
            text = words if transcript is True else transcript
            wait = connection.profile.transcript if delay is None else delay
            connection.spawn(self._report(item_id, text, wait, failed))

    async def _recognise(self, ears: Ears, item: Json, pcm: bytes) -> str:
        words = await ears.transcribe(pcm[: len(pcm) // 2 * 2])
        self._connection.conversation.replace(
            item | {"content": [{"type": "input_audio", "transcript": words}]}
        )
        return words

    async def _report(self, item_id: str, text: str | None, wait: float, failed: bool) -> None:
        conversation = self._connection.conversation
        if wait:
            await asyncio.sleep(wait)
        if text is None:
            text = await conversation.hearing[item_id] if item_id in conversation.hearing else ""

        def emit(step: str, **fields: object) -> None:
            name = f"conversation.item.input_audio_transcription.{step}"
            self._connection.emit(name, item_id=item_id, content_index=0, **fields)

        if failed or "transcription_deployment" in self._connection.lacks:
            code = "audio_unintelligible" if failed else "DeploymentNotFound"
            emit("failed", error={"type": "transcription_error", "code": code, "message": ""})
            return
        if text:
            emit("delta", delta=text)
        usage = {"type": "duration", "seconds": conversation.audio_ms[item_id] / 1000}
        emit("completed", transcript=text, usage=usage)

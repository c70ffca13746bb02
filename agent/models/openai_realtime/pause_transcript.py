"""Transcribes a turn at the pause that may end it, with the conversation's own transcriber.

The router reads a turn's words to tell it from a cough, an aside or half a number, and to judge a yes. A
reply that starts early must not get ahead of them.
"""

from collections import deque
from collections.abc import Callable

import structlog

from onevoice.livekit_internals.realtime import OpenAISession
from onevoice.models.openai_realtime.transcription_socket import TRANSCRIBED, TranscriptionSocket
from onevoice.models.openai_realtime.wire import Json

Taker = Callable[[str], None]
log = structlog.get_logger(__name__)


def settings_like(heard: Json) -> Json:
    """From the conversation's `audio.input`, as the server reports it. Empty if that has no transcriber."""
    given = {name: heard.get(name) or {} for name in ("transcription", "noise_reduction")}
    settings = {name: {k: v for k, v in each.items() if v} for name, each in given.items() if each}
    return settings if "transcription" in settings else {}


class PauseTranscript:
    def __init__(self, plugin: OpenAISession) -> None:
        self._plugin = plugin
        self._socket: TranscriptionSocket | None = None
        self._uncommitted: deque[Taker] = deque()
        self._committed: dict[str, Taker] = {}

    @property
    def ready(self) -> bool:
        """Also if the conversation has no transcript to keep pace with."""
        return self._socket is None or self._socket.ready

    def follow(self, heard: Json) -> None:
        if not (settings := settings_like(heard)):
            self.close()
        elif not self._socket or self._socket.settings != settings:
            self.close()
            self._socket = TranscriptionSocket(self._plugin, settings, self._received, self._gave_up)

    def transcribe(self, audio: str, take: Taker) -> None:
        """`take` gets the words, unless they fail to come."""
        if self._socket:
            self._uncommitted.append(take)
            self._socket.send({"type": "input_audio_buffer.append", "audio": audio})
            self._socket.send({"type": "input_audio_buffer.commit"})

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _received(self, event: Json) -> None:
        kind = event["type"]
        if kind == "session.updated":
            self._uncommitted.clear()
            self._committed.clear()
        elif kind == "input_audio_buffer.committed" and self._uncommitted:
            self._committed[event["item_id"]] = self._uncommitted.popleft()
        elif kind == f"{TRANSCRIBED}failed":
            self._committed.pop(event["item_id"], None)
        elif kind == f"{TRANSCRIBED}completed" and (take := self._committed.pop(event["item_id"], None)):
            take(event["transcript"])

    def _gave_up(self, cause: str) -> None:
        log.info("replies do not start early on this connection", cause=cause)

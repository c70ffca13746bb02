"""The caller's words as they are spoken.

A conversation gets no words before its turn is committed. So the caller's speech also goes to a
transcription session of the same provider, on a second socket.
"""

from collections import deque
from collections.abc import Callable, Sequence

import structlog

from onevoice.livekit_internals.realtime import OpenAISession
from onevoice.models.backend import LookAheadOptions
from onevoice.models.openai_realtime.transcription_socket import TranscriptionSocket
from onevoice.models.openai_realtime.wire import Json

TRANSCRIBER = "gpt-live-transcribe"
LEAD_IN = 6  # of the plugin's 100 ms pieces of audio, from before speech is announced
LEAD_OUT_MS = 400  # of the quiet after speech, which lets the transcriber finish its last word
log = structlog.get_logger(__name__)


class LiveTranscript:
    def __init__(self, words_so_far: Callable[[str | None], None], *, azure: bool) -> None:
        self._words_so_far, self._azure = words_so_far, azure
        self._following: tuple[OpenAISession, LookAheadOptions] | None = None
        self._socket: TranscriptionSocket | None = None
        self._unavailable = False
        self._lead_in: deque[Json] = deque(maxlen=LEAD_IN)
        self._speaking = False
        self._words = ""
        self._item: str | None = None  # the transcriber's id for them
        self._past: set[str | None] = set()  # its ids for earlier turns, whose words may still come
        self.paused = False  # from the next turn on

    def follow(self, plugin: OpenAISession, options: LookAheadOptions) -> None:
        """The second socket opens once the first has its session."""
        self._following = None if self._unavailable else (plugin, options)

    def stop(self) -> None:
        if self._socket:
            self._socket.close()
        if self._following:
            self._end_turn()
        self._following = self._socket = None

    def received(self, event: Json) -> None:
        """Takes the events of the first socket."""
        if not self._following:
            return
        match event["type"]:
            case "session.created" if not self._socket:
                self._open(*self._following)
            case "input_audio_buffer.speech_started" if not (self._speaking or self.paused):
                self._speaking = True
                self._catch_up()
            case "input_audio_buffer.committed" | "input_audio_buffer.cleared" if self._speaking:
                self._send({"type": "input_audio_buffer.commit"})
                self._end_turn()

    def audio_sent(self, event: Json, quiet_ms: int) -> None:
        """To the first socket. The plugin has resampled and encoded it already."""
        if self._socket:
            self._lead_in.append(event)
            if self._speaking and quiet_ms <= LEAD_OUT_MS:
                self._catch_up()

    def _catch_up(self) -> None:
        while self._lead_in:
            self._send(self._lead_in.popleft())

    def _open(self, plugin: OpenAISession, options: LookAheadOptions) -> None:
        if model := options.azure_deployment if self._azure else TRANSCRIBER:
            heard = settings(model, options.languages)
            self._socket = TranscriptionSocket(plugin, heard, self._transcribed, self._give_up)
        else:
            self._give_up("Azure needs AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT")

    def _end_turn(self) -> None:
        self._speaking, self._words = False, ""
        self._past.add(self._item)
        self._words_so_far(None)

    def _send(self, event: Json) -> None:
        if self._socket:
            self._socket.send(event)

    def _transcribed(self, event: Json) -> None:
        match event["type"]:
            case "conversation.item.input_audio_transcription.delta":
                if self._speaking and event["item_id"] not in self._past:
                    self._item, self._words = event["item_id"], self._words + (event.get("delta") or "")
                    self._words_so_far(self._words)
            case "input_audio_buffer.committed":
                self._past.add(event["item_id"])

    def _give_up(self, cause: str) -> None:
        self._unavailable, self._socket = True, None
        self.stop()
        log.info("knowledge is not searched ahead on this call", cause=cause)


def settings(model: str, languages: Sequence[str]) -> Json:
    return {"transcription": {"model": model, "languages": list(languages)}}

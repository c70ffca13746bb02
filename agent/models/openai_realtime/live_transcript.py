"""The caller's words as they are spoken.

A conversation gets no words before its turn is committed. So the caller's speech also goes to a
transcription session of the same provider, on a second socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

import aiohttp
import structlog

from onevoice.livekit_internals.realtime import OpenAISession, address_of
from onevoice.models.backend import LookAheadOptions
from onevoice.models.openai_realtime.wire import RATE, Json

TRANSCRIBER = "gpt-live-transcribe"
LEAD_IN = 6  # of the plugin's 100 ms pieces of audio, from before speech is announced
BACKLOG = 100  # pieces that a stalled socket may have waiting
LOSSES = 3  # sockets in a row that gave no word, after which the call goes without
CONNECT_TIMEOUT = 10.0
log = structlog.get_logger(__name__)


class Unavailable(Exception):
    """This provider will not transcribe, on this socket or another."""


class LiveTranscript:
    def __init__(self, words_so_far: Callable[[str | None], None], *, azure: bool) -> None:
        self._words_so_far, self._azure = words_so_far, azure
        self._following: tuple[OpenAISession, LookAheadOptions] | None = None
        self._listener: asyncio.Task[None] | None = None
        self._unavailable = False
        self._lead_in: deque[Json] = deque(maxlen=LEAD_IN)
        self._outbox: asyncio.Queue[Json] = asyncio.Queue(BACKLOG)
        self._speaking = False
        self._words = ""
        self._item: str | None = None  # the transcriber's id for them
        self._past: set[str | None] = set()  # its ids for earlier turns, whose words may still come
        self._losses = 0
        self.paused = False  # from the next turn on

    def follow(self, plugin: OpenAISession, options: LookAheadOptions) -> None:
        """The second socket opens once the first has its session."""
        self._following = None if self._unavailable else (plugin, options)

    def stop(self) -> None:
        if self._listener:
            self._listener.cancel()
        if self._following:
            self._following[0].off("openai_client_event_queued", self._overhear)
            self._end_turn()
        self._following = self._listener = None

    def received(self, event: Json) -> None:
        """Takes the events of the first socket."""
        if not self._following:
            return
        match event["type"]:
            case "session.created" if not self._listener:
                self._outbox = asyncio.Queue(BACKLOG)
                self._following[0].on("openai_client_event_queued", self._overhear)
                self._listener = asyncio.create_task(self._listen(*self._following))
            case "input_audio_buffer.speech_started" if not (self._speaking or self.paused):
                self._speaking = True
                while self._lead_in:
                    self._send(self._lead_in.popleft())
            case "input_audio_buffer.committed" | "input_audio_buffer.cleared" if self._speaking:
                self._send({"type": "input_audio_buffer.commit"})
                self._end_turn()

    def _end_turn(self) -> None:
        self._speaking, self._words = False, ""
        self._past.add(self._item)
        self._words_so_far(None)

    def _overhear(self, event: Json) -> None:
        """The plugin has resampled and encoded the audio already."""
        if event["type"] == "input_audio_buffer.append":
            (self._send if self._speaking else self._lead_in.append)(event)

    def _send(self, event: Json) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait(event)

    async def _listen(self, plugin: OpenAISession, options: LookAheadOptions) -> None:
        try:
            while self._losses < LOSSES:
                try:
                    await self._transcribe(plugin, options)
                except* (aiohttp.ClientError, OSError):
                    self._losses += 1
                self._outbox = asyncio.Queue(BACKLOG)
                await asyncio.sleep(self._losses - 1)
            cause = "its socket keeps failing"
        except* Unavailable as refusal:
            cause = str(refusal.exceptions[0])
        except* Exception as fault:
            cause = type(fault.exceptions[0]).__name__
        self._unavailable, self._listener = True, None
        self.stop()
        log.info("knowledge is not searched ahead on this call", cause=cause)

    async def _transcribe(self, plugin: OpenAISession, options: LookAheadOptions) -> None:
        """Ends only by raising."""
        if not (model := options.azure_deployment if self._azure else TRANSCRIBER):
            raise Unavailable("Azure needs AZURE_OPENAI_LOOK_AHEAD_DEPLOYMENT")
        async with await open_socket(plugin) as socket, asyncio.TaskGroup() as group:
            await socket.send_json(configuration(model, options.languages))
            group.create_task(self._read(socket))
            while True:
                await socket.send_json(await self._outbox.get())

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            event = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
            match event.get("type"):
                case "conversation.item.input_audio_transcription.delta":
                    self._losses = 0
                    if self._speaking and event["item_id"] not in self._past:
                        self._item, self._words = event["item_id"], self._words + (event.get("delta") or "")
                        self._words_so_far(self._words)
                case "input_audio_buffer.committed":
                    self._past.add(event["item_id"])
                case "error":
                    # The message can quote the key, so only the code is kept.
                    code = event["error"].get("code")
                    if code not in ("input_audio_buffer_commit_empty", "session_expired"):
                        raise Unavailable(code)
        raise ConnectionResetError


async def open_socket(plugin: OpenAISession) -> aiohttp.ClientWebSocketResponse:
    """A transcription session at the provider that the plugin talks to."""
    http, url, headers = address_of(plugin)
    async with asyncio.timeout(CONNECT_TIMEOUT):
        url = urlsplit(url)._replace(query="intent=transcription").geturl()
        return await http.ws_connect(url=url, headers=headers)


def configuration(model: str, languages: Sequence[str]) -> Json:
    heard = {
        "format": {"type": "audio/pcm", "rate": RATE},
        "transcription": {"model": model, "languages": list(languages)},
        "turn_detection": None,
    }
    return {"type": "session.update", "session": {"type": "transcription", "audio": {"input": heard}}}

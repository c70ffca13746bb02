"""A transcription session at the conversation's own provider, on a socket beside the conversation's."""

import asyncio
from collections.abc import Callable
from urllib.parse import urlsplit

import aiohttp

from onevoice.livekit_internals.realtime import OpenAISession, address_of
from onevoice.models.openai_realtime.wire import RATE, Json

TRANSCRIBED = "conversation.item.input_audio_transcription."
BACKLOG = 100  # events that a stalled socket may have waiting
LOSSES = 3  # sockets in a row that gave no word, after which the call goes without
CONNECT_TIMEOUT = 10.0


class _Refused(Exception):
    """This provider will not transcribe, on this socket or another."""


class TranscriptionSocket:
    """It is opened again when it is lost, and what was under way then is dropped."""

    def __init__(
        self,
        plugin: OpenAISession,
        settings: Json,
        received: Callable[[Json], None],
        gave_up: Callable[[str], None],
    ) -> None:
        self.settings, self._received, self._gave_up = settings, received, gave_up
        self.ready = False
        self._outbox: asyncio.Queue[Json] = asyncio.Queue(BACKLOG)
        self._losses = 0
        self._task = asyncio.create_task(self._keep_open(plugin))

    def send(self, event: Json) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait(event)

    def close(self) -> None:
        self.ready = False
        self._task.cancel()

    async def _keep_open(self, plugin: OpenAISession) -> None:
        try:
            while self._losses < LOSSES:
                try:
                    await self._transcribe(plugin)
                except* (aiohttp.ClientError, OSError):
                    self._losses += 1
                self.ready, self._outbox = False, asyncio.Queue(BACKLOG)
                await asyncio.sleep(self._losses - 1)
            cause = "its socket keeps failing"
        except* _Refused as refusal:
            cause = str(refusal.exceptions[0])
        except* Exception as fault:
            cause = type(fault.exceptions[0]).__name__
        self.ready = False
        self._gave_up(cause)

    async def _transcribe(self, plugin: OpenAISession) -> None:
        """Ends only by raising."""
        async with await open_socket(plugin) as socket, asyncio.TaskGroup() as group:
            await socket.send_json(configuration(self.settings))
            group.create_task(self._read(socket))
            while True:
                await socket.send_json(await self._outbox.get())

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            event = message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
            kind = event.setdefault("type", "")
            if kind == "session.updated":
                self.ready = True
            elif kind in (f"{TRANSCRIBED}delta", f"{TRANSCRIBED}completed"):
                self._losses = 0
            elif kind == "error":
                # The message can quote the key, so only the code is kept.
                code = event["error"].get("code")
                if code not in ("input_audio_buffer_commit_empty", "session_expired"):
                    raise _Refused(code)
            self._received(event)
        raise ConnectionResetError


async def open_socket(plugin: OpenAISession) -> aiohttp.ClientWebSocketResponse:
    http, url, headers = address_of(plugin)
    async with asyncio.timeout(CONNECT_TIMEOUT):
        url = urlsplit(url)._replace(query="intent=transcription").geturl()
        return await http.ws_connect(url=url, headers=headers)


def configuration(settings: Json) -> Json:
    """`settings` has the `transcription`, and perhaps the `noise_reduction`."""
    heard = {"format": {"type": "audio/pcm", "rate": RATE}, "turn_detection": None, **settings}
    return {"type": "session.update", "session": {"type": "transcription", "audio": {"input": heard}}}

"""What the test servers of GPT-Live and Gemini Live share. Each also serves the side model's text API."""

import asyncio
import time

from aiohttp import web

from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import INSTANT
from onevoice.local.realtime.tones import ToneVoice
from onevoice.local.realtime.wire import Wire


class LiveServer(ChatServer):
    PATH = ""

    def __init__(self, mind, profile=INSTANT, key=None, *, voice=None):
        super().__init__(mind, profile, key)
        self._runner.app.router.add_get(self.PATH, self._accept)
        self._voice = voice
        self.ears = getattr(mind, "ears", None)
        self.connections = []
        self.on_event = None  # sees each message of a client, but for its audio

    @property
    def voice(self):
        own = self.mind if hasattr(self.mind, "speak") else ToneVoice()
        return self._voice or getattr(self.mind, "voice", None) or own

    def connection(self, wire, request):
        raise NotImplementedError

    def drop(self):
        super().drop()
        for connection in self.connections:
            connection.drop()

    async def connected(self, timeout=10):
        """The newest connection whose session has started, and that is still served."""
        async with asyncio.timeout(timeout):
            while not (live := [each for each in self.connections if each.session and each.wire.live]):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        await asyncio.sleep(2 * self.profile.round_trip + 0.01)  # for its history
        return live[-1]

    async def _accept(self, request):
        if status := self._next_refusal():
            self.refused += 1
            return web.Response(status=status)
        socket = web.WebSocketResponse(autoping=False, autoclose=False, compress=False, timeout=1)
        transport = request.transport
        await socket.prepare(request)
        self.connections.append(
            connection := self.connection(Wire(socket, transport, self.profile.round_trip), request)
        )
        await connection.serve()
        return socket


class Connection:
    """A test plays the caller with `hear`, `start_speech` and `end_speech`, or sends real audio."""

    azure = False

    def __init__(self, server, wire):
        self.server, self.wire = server, wire
        self.session = None
        self.received = []  # all but the audio
        self.transcript_delay = server.profile.transcript
        self._tasks = set()

    @property
    def open(self):
        return self.wire.open

    def drop(self):
        self.wire.drop()

    def freeze(self):
        self.wire.frozen = True

    def spawn(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._reap)
        return task

    async def hear(self, text, speaking=0.0, **faults):
        self.start_speech()
        await asyncio.sleep(speaking)
        await self.end_speech(text, **faults)
        return time.monotonic()

    async def serve(self):
        self.spawn(self.wire.read())
        self.spawn(self.wire.write())
        try:
            async for message in self.wire.messages():
                await self.receive(message)
        finally:
            self.wire.open = False
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def refuse(self, code, message):
        """A test fails on any refusal that it did not expect."""
        self.server.errors.append({"error": {"code": code, "message": message}})

    def keep(self, message):
        self.received.append(message)
        if self.server.on_event:
            self.server.on_event(message)

    def _reap(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            self.server.report(fault)


def message(role, text):
    """An item, as a mind reads it."""
    return {"type": "message", "role": role, "content": [{"type": "text", "text": text}]}

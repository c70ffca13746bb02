"""A WebSocket behind a slow network: each way takes half the round trip, in order and pipelined."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

from aiohttp import WSMsgType, web

from .mind import Json


async def sleep_until(moment: float) -> None:
    """Returns without a trip through the loop when the moment has passed, so a burst stays a burst."""
    if (wait := moment - asyncio.get_running_loop().time()) > 0:
        await asyncio.sleep(wait)


class Wire:
    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, round_trip: float
    ) -> None:
        self._socket, self._transport, self._delay = socket, transport, round_trip / 2
        self._now = asyncio.get_running_loop().time
        self._inbox: asyncio.Queue[tuple[float, str | bytes | None, int]] = asyncio.Queue()
        self._outbox: asyncio.Queue[tuple[float, Callable[[], Awaitable[object]]]] = asyncio.Queue()
        self._dropped = asyncio.Event()
        self._written = 0
        self.queued = 0  # frames so far
        self.seen = 0  # how many of them the client had when it sent the message in hand
        self.open = True
        self.frozen = False

    @property
    def live(self) -> bool:
        return self.open and not self.frozen

    def send(self, event: Json) -> None:
        self._post(partial(self._socket.send_str, json.dumps(event)))

    def close(self, code: int, reason: str = "") -> None:
        """Closes after what is already on its way."""
        self._post(partial(self._socket.close, code=code, message=reason.encode()))
        self.open = False

    def drop(self) -> None:
        self.open = False
        self._dropped.set()
        self._transport.abort()

    async def messages(self) -> AsyncIterator[str | bytes]:
        while True:
            due, data, self.seen = await self._inbox.get()
            await sleep_until(due)
            if data is None:
                return
            if self.live:
                yield data

    async def read(self) -> None:
        async for message in self._socket:
            if message.type is WSMsgType.PING:
                self._post(partial(self._socket.pong, message.data))
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._inbox.put_nowait((self._now() + self._delay, message.data, self._written))
        if self.frozen:  # not even a close frame is answered
            self.open = False
            await self._dropped.wait()
        self._inbox.put_nowait((self._now() + self._delay, None, self._written))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                due, deliver = await self._outbox.get()
                await sleep_until(due)
                if not self.frozen:
                    self._written += 1
                    await deliver()

    def _post(self, deliver: Callable[[], Awaitable[object]]) -> None:
        if self.live:
            self.queued += 1
            self._outbox.put_nowait((self._now() + self._delay, deliver))

"""The endpoints of OpenAI and Azure, on loopback."""

import asyncio
import logging
import math
from collections.abc import Callable
from typing import Self

from aiohttp import web

from .connection import Connection
from .mind import Json, Mind
from .profile import INSTANT, Profile
from .schema import LARGEST_APPEND
from .transcription import Transcription
from .wire import Wire

OPENAI_PATH, AZURE_PATH = "/v1/realtime", "/openai/v1/realtime"
log = logging.getLogger(__name__)


class RealtimeServer:
    """`mind` serves every connection, or is a function that makes one for each.

    An exception in a mind or a hook is raised again on leaving the `async with`, so no test passes over it.
    """

    def __init__(
        self,
        mind: Mind | Callable[[], Mind],
        profile: Profile = INSTANT,
        key: str | None = None,
        *,
        echo_active_id: bool = True,
    ) -> None:
        self._mind, self.profile, self._key = mind, profile, key
        # Whether the error for a second response names the client's event. The real service has done both.
        self.echo_active_id = echo_active_id
        self.on_event: Callable[[Json], object] | None = None  # the hook that new connections start with
        self.connections: list[Connection] = []
        self.transcriptions: list[Transcription] = []
        self.transcribers = frozenset({"gpt-live-transcribe", "gpt-realtime-whisper"})
        self.refused = 0
        self._refusals, self._refusal_status = 0.0, 503
        self._arrival = asyncio.Event()
        self._fault: BaseException | None = None

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.add_routes(web.get(path, self._accept) for path in (OPENAI_PATH, AZURE_PATH))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.azure_endpoint = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.azure_endpoint}/v1"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.refuse(True)
        for connection in self.connections:
            connection.drop()
        for transcription in self.transcriptions:
            transcription.drop()
        await self._runner.cleanup()
        if self._fault:
            raise self._fault

    async def connected(self, timeout: float = 10) -> Connection:
        """The newest connection that is open and not frozen."""
        async with asyncio.timeout(timeout):
            while not (live := [each for each in self.connections if each.open and not each.frozen]):
                self._arrival.clear()
                await self._arrival.wait()
        return live[-1]

    def refuse(self, count: int | bool, status: int = 503) -> None:
        """Turns away that many conversations, or all of them for `True`."""
        self._refusals, self._refusal_status = math.inf if count is True else count, status

    def report(self, fault: BaseException) -> None:
        log.error("the local model failed", exc_info=fault)
        self._fault = self._fault or fault

    async def _accept(self, request: web.Request) -> web.StreamResponse:
        await asyncio.sleep(self.profile.connect)
        if status := self._http_refusal(request):
            self.refused += 1
            return web.Response(status=status)
        socket = web.WebSocketResponse(
            autoping=False, autoclose=False, compress=False, max_msg_size=2 * LARGEST_APPEND, timeout=1
        )
        if (transport := request.transport) is None:  # the client gave up
            return web.Response(status=408)
        await socket.prepare(request)
        try:
            mind = self._mind() if callable(self._mind) else self._mind
            wire = Wire(socket, transport, self.profile.round_trip)
            if _transcribes(request):
                self.transcriptions.append(transcription := Transcription(self, request, wire, mind))
                await transcription.serve()
                return socket
            connection = Connection(self, request, wire, mind)
            self.connections.append(connection)
            self._greet(connection, request)
            self._arrival.set()
            await connection.serve()
        except Exception as fault:
            self.report(fault)
        return socket

    def _http_refusal(self, request: web.Request) -> int | None:
        if _transcribes(request):
            return None if self._authorised(request) else 401
        if self._refusals:
            self._refusals -= 1
            return self._refusal_status
        if request.path == OPENAI_PATH:
            return None
        if not self._authorised(request):
            return 401
        return 404 if "api-version" in request.query or "model" not in request.query else None

    def _greet(self, connection: Connection, request: web.Request) -> None:
        # OpenAI accepts the upgrade first and complains on the socket.
        if not self._authorised(request):
            connection.fatal("invalid_api_key")
        elif request.path == OPENAI_PATH and not request.query.get("model"):
            connection.fatal("missing_model", close=4000)
        elif request.path == OPENAI_PATH and "OpenAI-Beta" in request.headers:
            connection.fatal("beta_api_shape_disabled", close=4000)
        else:
            connection.emit("session.created", session=connection.session)

    def _authorised(self, request: web.Request) -> bool:
        return (
            self._key is None
            or request.headers.get("Authorization") == f"Bearer {self._key}"
            or (request.path != OPENAI_PATH and request.headers.get("api-key") == self._key)
        )


def _transcribes(request: web.Request) -> bool:
    return request.query.get("intent") == "transcription"

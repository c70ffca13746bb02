"""The endpoints of OpenAI and Azure, on loopback."""

import asyncio
from collections.abc import Callable, Collection

from aiohttp import web

from onevoice.local.loopback import LoopbackServer

from .connection import Connection
from .lacks import checked
from .mind import Json, Mind
from .profile import INSTANT, Profile
from .rate_limit import RateLimit
from .schema import LARGEST_APPEND
from .transcription import Transcription
from .usage import PromptCache
from .wire import Wire

OPENAI_PATH, AZURE_PATH = "/v1/realtime", "/openai/v1/realtime"


class RealtimeServer(LoopbackServer):
    """`mind` serves every connection, or is a function that makes one for each."""

    def __init__(
        self,
        mind: Mind | Callable[[], Mind],
        profile: Profile = INSTANT,
        key: str | None = None,
        *,
        echo_active_id: bool = True,
        echo_update_id: bool = True,
        rate_limit: RateLimit | None = None,
        lacks: Collection[str] = (),
    ) -> None:
        app = web.Application()
        app.add_routes(web.get(path, self._accept) for path in (OPENAI_PATH, AZURE_PATH))
        super().__init__(app, key)
        self._mind, self.profile = mind, profile
        # Whether the error for a second response names the client's event. The real service has done both.
        self.echo_active_id = echo_active_id
        self.echo_update_id = echo_update_id  # the same, for a refused `session.update`
        self.lacks = checked(lacks)
        self.rate_limit = rate_limit or RateLimit()
        self.cache = PromptCache()
        self.on_event: Callable[[Json], object] | None = None  # the hook that new connections start with
        self.connections: list[Connection] = []
        self.transcriptions: list[Transcription] = []
        self._arrival = asyncio.Event()

    @property
    def azure_endpoint(self) -> str:
        return self.origin

    def drop(self) -> None:
        for connection in self.connections:
            connection.drop()
        for transcription in self.transcriptions:
            transcription.drop()

    async def connected(self, timeout: float = 10) -> Connection:
        """The newest connection that is open and not frozen."""
        async with asyncio.timeout(timeout):
            while not (live := [each for each in self.connections if each.open and not each.frozen]):
                self._arrival.clear()
                await self._arrival.wait()
        return live[-1]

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
            connection = Connection(self, request, wire, mind, azure=request.path == AZURE_PATH)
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
        if status := self._next_refusal():
            return status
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
        azure = request.path == AZURE_PATH
        return super()._authorised(request) or (azure and request.headers.get("api-key") == self._key)


def _transcribes(request: web.Request) -> bool:
    return request.query.get("intent") == "transcription"

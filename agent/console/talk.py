"""What the talk page asks for: which agent it calls, a way into a room, and what has gone wrong."""

import asyncio
import shlex
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import web

from onevoice.console.exceptions import Exceptions
from onevoice.console.refusal import Refused
from onevoice.console.tokens import EARLIER, Tokens
from onevoice.definition.model import Definition
from onevoice.errors import Problem
from onevoice.settings import LiveKit, SettingsError
from onevoice.tools.json_text import json_object
from onevoice.worker.rooms import check_server

MOST_TOKENS, WINDOW = 60, 60.0  # within that many seconds


class Talk:
    def __init__(
        self,
        livekit: LiveKit,
        agent: str,
        load: Callable[[], Definition],
        *,
        metadata: Mapping[str, Any] | None = None,
        model: str | None = None,
        source: str | None = None,
        exceptions: Exceptions | None = None,
    ) -> None:
        """`load` reads the agent's files as they are now. It may block, and may raise `Problem`.

        `source` is the agent as a command line names it. Only the demo has `exceptions`.
        """
        self.livekit, self.agent = livekit, agent
        self._load, self._metadata, self._model = load, metadata, model
        self._source, self._exceptions = source or agent, exceptions
        self._tokens = Tokens(livekit, agent)
        self._recent: deque[float] = deque(maxlen=MOST_TOKENS)
        self._loading = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/agent", self._describe),
            web.get("/api/livekit", self._check_livekit),
            web.get("/api/exceptions", self._raised),
            web.post("/api/token", self._issue),
            web.delete("/api/token", self._hang_up),
        ]

    async def _describe(self, _: web.Request) -> web.Response:
        definition = await self._current()
        rules = definition.rules
        return web.json_response(
            {
                "name": self.agent,
                "source": shlex.quote(self._source),
                "demo": self._exceptions is not None,
                "model": self._model,
                "facts": list(rules.facts),
                "signals": list(rules.signals),
                "methods": list(dict.fromkeys(definition.page_methods)),
                "tools": definition.page_tools,
            }
        )

    async def _check_livekit(self, _: web.Request) -> web.Response:
        try:
            await check_server(self.livekit)
        except SettingsError as error:
            raise Refused(502, str(error)) from None
        return web.json_response({})

    async def _raised(self, request: web.Request) -> web.Response:
        call_id = request.query.get("call", "")
        return web.json_response(self._exceptions.of_call(call_id) if self._exceptions else [])

    async def _issue(self, request: web.Request) -> web.Response:
        now = time.monotonic()
        if len(self._recent) == MOST_TOKENS and now - self._recent[0] < WINDOW:
            raise Refused(429, f"there can be {MOST_TOKENS} requests for a token in {WINDOW:g} s at most")
        self._recent.append(now)
        body = await request.read()
        if not _rejoins(body):  # a call in progress has its agent already, whatever the files say by now
            await self._current()
        return web.json_response(await self._tokens.issue(body, self._metadata), status=201)

    async def _hang_up(self, request: web.Request) -> web.Response:
        await self._tokens.hang_up(await request.read())
        return web.json_response({})

    async def _current(self) -> Definition:
        try:
            async with self._loading:
                return await asyncio.to_thread(self._load)
        except Problem as problem:
            raise Refused(409, str(problem)) from None


def _rejoins(body: bytes) -> bool:
    attributes = json_object(body.decode(errors="replace")).get("participant_attributes")
    return isinstance(attributes, dict) and bool(attributes.get(EARLIER))

"""What the talk page asks for: which agent it calls, and a way into a room."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import web

from onevoice.console.refusal import Refused
from onevoice.console.tokens import Tokens
from onevoice.definition.model import Definition
from onevoice.errors import Problem
from onevoice.settings import LiveKit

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
    ) -> None:
        """`load` reads the agent's files as they are now. It may block, and may raise `Problem`."""
        self.livekit, self.agent = livekit, agent
        self._load, self._metadata, self._model = load, metadata, model
        self._tokens = Tokens(livekit, agent)
        self._recent: deque[float] = deque(maxlen=MOST_TOKENS)
        self._loading = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/agent", self._describe),
            web.post("/api/token", self._issue),
            web.delete("/api/token", self._hang_up),
        ]

    async def _describe(self, _: web.Request) -> web.Response:
        definition = await self._current()
        rules = definition.rules
        return web.json_response(
            {
                "name": self.agent,
                "model": self._model,
                "facts": list(rules.facts),
                "signals": list(rules.signals),
                "methods": list(definition.page_methods),
                "tools": [name for name, rule in rules.tools.items() if rule.page],
            }
        )

    async def _issue(self, request: web.Request) -> web.Response:
        now = time.monotonic()
        if len(self._recent) == MOST_TOKENS and now - self._recent[0] < WINDOW:
            raise Refused(429, f"there can be {MOST_TOKENS} requests for a token in {WINDOW:g} s at most")
        self._recent.append(now)
        await self._current()
        return web.json_response(await self._tokens.issue(await request.read(), self._metadata), status=201)

    async def _hang_up(self, request: web.Request) -> web.Response:
        await self._tokens.hang_up(await request.read())
        return web.json_response({})

    async def _current(self) -> Definition:
        try:
            async with self._loading:
                return await asyncio.to_thread(self._load)
        except Problem as problem:
            raise Refused(409, str(problem)) from None

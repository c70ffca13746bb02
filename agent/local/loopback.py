"""What the local model's two servers share: a port on loopback, a key, and refusals on demand."""

import logging
import math
from typing import Self

from aiohttp import web

log = logging.getLogger(__name__)


class LoopbackServer:
    """An exception in a mind or a hook is raised again on leaving the `async with`, so no test misses it."""

    def __init__(self, app: web.Application, key: str | None, *, cancels_handlers: bool = False) -> None:
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=1, handler_cancellation=cancels_handlers
        )
        self._key = key
        self.refused = 0
        self._refusals, self._refusal_status = 0.0, 503
        self._fault: BaseException | None = None

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.refuse(True)
        self.drop()
        await self._runner.cleanup()
        if self._fault:
            raise self._fault

    def drop(self) -> None:
        """Cuts every open connection."""
        raise NotImplementedError

    def refuse(self, count: int | bool, status: int = 503) -> None:
        """Turns away that many conversations or completions, or all of them for `True`."""
        self._refusals, self._refusal_status = math.inf if count is True else count, status

    def report(self, fault: BaseException) -> None:
        log.error("the local model failed", exc_info=fault)
        self._fault = self._fault or fault

    def _next_refusal(self) -> int | None:
        if not self._refusals:
            return None
        self._refusals -= 1
        return self._refusal_status

    def _authorised(self, request: web.Request) -> bool:
        return self._key is None or request.headers.get("Authorization") == f"Bearer {self._key}"

"""Liveness, readiness and metrics, over HTTP."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from onevoice.observability import child_metrics
from onevoice.settings import SettingsError


@asynccontextmanager
async def serving(host: str, port: int, state: Callable[[], str]) -> AsyncIterator[int]:
    """Gives the port. `state` says "ready", or why not. It runs on the loop that takes the calls."""

    async def live(_: web.Request) -> web.Response:
        return web.Response(text="live")

    async def ready(_: web.Request) -> web.Response:
        return web.Response(text=(now := state()), status=200 if now == "ready" else 503)

    async def metrics(_: web.Request) -> web.Response:
        body = await asyncio.to_thread(generate_latest, child_metrics.TOTALS)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/live", live), web.get("/ready", ready), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"ONEVOICE_HOST or ONEVOICE_PORT: cannot listen on {host}:{port} ({error.strerror})"
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()

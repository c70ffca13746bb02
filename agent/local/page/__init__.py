"""The demo's call page, and the endpoint that gives it a room."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from onevoice.errors import Problem
from onevoice.local.server import LOOPBACK, new_room, token
from onevoice.settings import LiveKit

FILES = {"/": "index.html"} | {f"/{name}": name for name in ("call.js", "call.css", "livekit-client.umd.js")}


@asynccontextmanager
async def call_page(
    livekit: LiveKit, agent: str, metadata: Mapping[str, Any], describe: Callable[[], Mapping[str, Any]]
) -> AsyncIterator[str]:
    """Gives the page's URL. `describe` says what the next call will be like, or raises `Problem`."""
    policy = (
        f"default-src 'self'; connect-src 'self' {livekit.url} {livekit.url.replace('ws', 'http', 1)}; "
        "img-src data:; frame-ancestors 'none'"
    )

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site can make a browser send requests here, even under a name of its own that points here.
        if request.url.host not in (LOOPBACK, "localhost") or (
            request.method == "POST" and request.headers.get("Origin") != f"http://{request.host}"
        ):
            raise web.HTTPForbidden(text="Only the demo's own page may ask for this.")
        response = await handler(request)
        response.headers.update({"Content-Security-Policy": policy, "Cache-Control": "no-store"})
        return response

    async def file(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).with_name(FILES[request.path]))

    async def new_call(_: web.Request) -> web.StreamResponse:
        try:
            about = await asyncio.to_thread(describe)
        except Problem as problem:
            return web.json_response({"problem": str(problem)}, status=409)
        access = token(livekit, new_room(), "caller", agent=agent, metadata=metadata)
        return web.json_response({"server_url": livekit.url, "participant_token": access, **about})

    app = web.Application(middlewares=[guard])
    app.add_routes([web.post("/token", new_call), *(web.get(path, file) for path in FILES)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()

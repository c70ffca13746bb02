"""The console's web server."""

import hashlib
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from onevoice.console import live, recordings
from onevoice.console.guard import SIGN_IN, Guard
from onevoice.console.refusal import Refused
from onevoice.console.review import Review
from onevoice.errors import Problem
from onevoice.journal.database import Database, JournalError
from onevoice.journal.queries import NoSuchCall
from onevoice.settings import LiveKit

if TYPE_CHECKING:
    from onevoice.console.talk import Talk

LARGEST_REQUEST = 16 * 1024
STATIC = Path(__file__).with_name("static")
# The system's own table differs from one machine to the next, and a browser refuses a mistyped module.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".ts": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
FOR_FRONTENDS = ("onevoice.js", "onevoice.d.ts")
STATUSES = {NoSuchCall: 404, JournalError: 503}


@asynccontextmanager
async def console(
    database: Database,
    talk: "Talk | None" = None,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    token: str | None = None,
    supervisors: Mapping[str, str] | None = None,
    livekit: LiveKit | None = None,
) -> AsyncIterator[str]:
    """Gives the page's URL. `supervisors` are tokens by name. They act on `livekit`, or the talk page's."""
    app = _app(database, talk, Guard(host, token, supervisors), talk.livekit if talk else livekit)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise Problem(f"cannot listen on {host}:{port} ({cause}). Change --host or --port") from None
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


def _app(database: Database, talk: "Talk | None", guard: Guard, livekit: LiveKit | None) -> web.Application:
    headers = {
        "Content-Security-Policy": _policy(livekit.url if livekit else None),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            guard.admit(request)
            return await handler(request)
        except Problem as problem:
            status = problem.status if isinstance(problem, Refused) else STATUSES.get(type(problem), 400)
            return web.json_response({"problem": str(problem)}, status=status)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)
        response.headers.setdefault("Cache-Control", "no-store")

    async def about(request: web.Request) -> web.Response:
        agent, supervisor = talk.agent if talk else None, guard.supervisor(request)
        return web.json_response({"agent": agent, "locked": guard.locked, "supervisor": supervisor})

    app = web.Application(middlewares=[guarded], client_max_size=LARGEST_REQUEST)
    app.on_response_prepare.append(add_headers)
    app.add_routes(_static_routes())
    app.add_routes([web.post(SIGN_IN, guard.sign_in), web.delete(SIGN_IN, guard.sign_out)])
    app.add_routes([web.get("/api/console", about), *Review(database).routes(), *recordings.routes(database)])
    app.add_routes(live.routes(database))
    if livekit:  # review alone starts without importing LiveKit
        from onevoice.console.supervisors import Supervisors

        app.add_routes(Supervisors(database, livekit, guard.supervisor).routes())
    app.add_routes(talk.routes() if talk else [])
    return app


def _static_routes() -> list[web.RouteDef]:
    """The page's files stand in a folder named after their content, so a browser keeps them for good."""
    files = {
        path.relative_to(STATIC).as_posix(): (path.read_bytes(), TYPES[path.suffix])
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in TYPES
    }
    folder = hashlib.sha256(b"".join(body for body, _ in files.values())).hexdigest()[:12]
    page, kind = files.pop("index.html")

    def route(path: str, body: bytes, kind: str, caching: str = "no-store") -> web.RouteDef:
        async def send(_: web.Request) -> web.Response:
            return web.Response(body=body, headers={"Content-Type": kind, "Cache-Control": caching})

        return web.get(path, send)

    return [
        route("/", page.replace(b'"static/', f'"{folder}/'.encode()), kind),
        *(route(f"/{name}", *files[name]) for name in FOR_FRONTENDS),
        *(route(f"/{folder}/{name}", *file, "max-age=31536000, immutable") for name, file in files.items()),
    ]


def _policy(livekit_url: str | None) -> str:
    sources = ["'self'"]
    if livekit_url:
        url = urlsplit(livekit_url)
        host, secure = url.netloc.rpartition("@")[2], "s" if url.scheme in ("wss", "https") else ""
        # LiveKit Cloud moves a client between regions, each with a host of its own.
        hosts = [host, "*.livekit.cloud"] if host.endswith(".livekit.cloud") else [host]
        sources += [f"{scheme}{secure}://{each}" for each in hosts for scheme in ("ws", "http")]
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "media-src blob:; "
        f"connect-src {' '.join(sources)}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    )

"""`onevoice console`: call review in a browser."""

import argparse
import signal
import sys
import threading
import webbrowser
from contextlib import AbstractAsyncContextManager, suppress
from typing import TYPE_CHECKING

from onevoice.commands import AGENT_HELP, Subparsers, add_metadata
from onevoice.errors import Problem

if TYPE_CHECKING:
    from onevoice.console.talk import Talk
    from onevoice.definition.model import Definition
    from onevoice.settings import Settings


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("console", help="review the journal's calls in a browser")
    parser.add_argument(
        "agent", metavar="AGENT", nargs="?", help=f"also offer a page that calls its worker: {AGENT_HELP}"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="any address but loopback needs ONEVOICE_CONSOLE_TOKEN"
    )
    parser.add_argument("--port", type=int, default=8090, help="0 takes a free one (default: 8090)")
    parser.add_argument("--no-open", action="store_true", help="print the page's address without opening it")
    add_metadata(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise Problem("--port should be from 0 to 65535")
    if args.metadata and not args.agent:
        raise Problem("--metadata is for calls from the talk page, so it needs an AGENT")

    import asyncio

    from onevoice.console.server import console
    from onevoice.journal.database import Database
    from onevoice.settings import Settings

    async def serve(server: AbstractAsyncContextManager[str]) -> None:
        async with server as url:
            await asyncio.to_thread(database.check)
            print(f"The calls in {database.name} are at {url} until Ctrl-C.", file=sys.stderr, flush=True)
            if not args.no_open:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            await asyncio.Event().wait()

    settings = Settings.load()
    talk = _talk(settings, args) if args.agent else None
    token = settings.need("console_token") if settings.console_token else None
    supervisors = settings.supervisor_tokens()
    livekit = settings.livekit() if supervisors else None
    database = Database(settings.database())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(
                serve(
                    console(
                        database,
                        talk,
                        host=args.host,
                        port=args.port,
                        token=token,
                        supervisors=supervisors,
                        livekit=livekit,
                    )
                )
            )
    finally:
        database.close()
    return 0


def _talk(settings: "Settings", args: argparse.Namespace) -> "Talk":
    livekit = settings.livekit()

    from onevoice.console.talk import Talk
    from onevoice.definition import DefinitionError, check

    def load() -> "Definition":
        try:
            return check(args.agent).definition
        except DefinitionError as error:
            raise Problem(str(error)) from None

    return Talk(livekit, load().name, load, metadata=args.metadata, source=args.agent)

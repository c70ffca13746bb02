"""A conversation in a terminal: the production session, with no room."""

import asyncio
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from livekit.agents.utils import http_context

from onevoice import logs
from onevoice.definition.model import Definition
from onevoice.errors import NoRecord
from onevoice.journal.journal import Journal
from onevoice.local.model import Model
from onevoice.local.server import new_room
from onevoice.local.transcript import TranscriptPrinter, tell
from onevoice.session.agent_session import AgentSession
from onevoice.settings import Settings
from onevoice.tools.call import Call
from onevoice.worker.agents import prepare
from onevoice.worker.call_journal import keep_journal


def chat(agent: str, metadata: Mapping[str, Any], printer: TranscriptPrinter) -> None:
    settings = Settings.load()
    logs.configure(settings.log_level or "warning", local=True)
    definition, _ = prepare(agent)
    model = Model(settings, speech=False)
    tell(model.description)
    with Journal.of(settings) as journal:
        asyncio.run(_converse(definition, model, Call(new_room(), metadata), printer, journal))
    printer.finish(agent=definition.name, model=model.description)


async def _converse(
    definition: Definition, model: Model, call: Call, printer: TranscriptPrinter, journal: Journal
) -> None:
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    closed = asyncio.Event()
    async with (
        model.serving() as models,
        http_context.open() as http,
        models.opened(definition, http) as (first, *fallbacks),
    ):
        await models.check()
        definition = models.with_limits(definition)
        session = AgentSession[Any](llm=first, fallbacks=fallbacks, rules=definition, call=call)
        session.observe(printer.observe)
        call_journal = keep_journal(session, journal)
        session.on("close", lambda _: closed.set())
        session.on("close", lambda _: lines.put_nowait(None))
        try:
            await _start(session)
            # A thread of its own, since one that waits for input cannot be cancelled or joined.
            threading.Thread(
                target=_read_lines, args=[asyncio.get_running_loop(), lines], daemon=True
            ).start()
            await session.at_rest()
            while (text := await lines.get()) is not None and not closed.is_set():
                printer.add("caller", text, shown=not sys.stdin.isatty(), text=text)
                await session.generate_reply(user_input=text)
                await session.at_rest()
        finally:
            await session.aclose()
            await call_journal.aclose()


async def _start(session: AgentSession[Any]) -> None:
    try:
        await session.start()
    except Exception as error:  # the agent's own `record` may raise anything
        given = bool(session.call.metadata)
        raise NoRecord("the call could not start", error, had_metadata=given) from None


def _read_lines(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str | None]) -> None:
    # Not through sys.stdin, whose lock this thread would hold as the interpreter exits.
    with suppress(RuntimeError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        for line in filter(None, map(str.strip, typed)):
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

"""What the review pages ask of the journal. Each runs on a thread: the demo's worker shares this loop."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from onevoice.console.timeline import turns
from onevoice.errors import Problem
from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.journal.export import export

PAGE = 25
MOST_DAYS = 36_500


class Review:
    def __init__(self, database: Database) -> None:
        self._database = database

    def routes(self) -> list[web.RouteDef]:
        answers = {
            "/api/calls": self._calls,
            "/api/calls/{id}": self._call,
            "/api/calls/{id}/export": lambda request: export(self._database, request.match_info["id"]),
            "/api/agents": lambda _: queries.agents(self._database),
            "/api/totals": lambda request: queries.totals(self._database, **_filters(request)),
            "/api/unanswered": lambda request: queries.unanswered(self._database, **_filters(request)),
        }
        return [web.get(path, _on_a_thread(answer)) for path, answer in answers.items()]

    def _calls(self, request: web.Request) -> queries.Page:
        search, after = request.query.get("search", ""), request.query.get("after")
        return queries.calls(self._database, search=search, after=after, limit=PAGE, **_filters(request))

    def _call(self, request: web.Request) -> dict[str, Any]:
        call_id = request.match_info["id"]
        with self._database.reading() as connection:
            call, entries = queries.summary_in(connection, call_id), queries.entries_in(connection, call_id)
        return {"call": call, "turns": turns(entries)}


def _on_a_thread(answer: Callable[[web.Request], object]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        if any("\0" in value for value in request.query.values()):
            raise Problem("a query cannot hold a null character")
        return web.json_response(text=await asyncio.to_thread(lambda: _json(answer(request))))

    return handle


def _json(value: object) -> str:
    # A tool may have been given NaN, which Python writes and no browser reads.
    return json.dumps(json.loads(json.dumps(value, default=asdict), parse_constant=str))


def _filters(request: web.Request) -> dict[str, Any]:
    days = request.query.get("days") or None
    if days and not (days.isdecimal() and len(days) <= 5 and 1 <= int(days) <= MOST_DAYS):
        raise Problem(f"days should be a whole number from 1 to {MOST_DAYS}")
    since = time.time() - int(days) * queries.DAY if days else None
    return {"agent": request.query.get("agent"), "since": since}

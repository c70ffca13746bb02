"""What the review pages ask of the journal. Each runs on a thread: the demo's worker shares this loop."""

import asyncio
import json
import shlex
import time
from collections.abc import Callable
from dataclasses import asdict, fields
from datetime import date, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from aiohttp import web
from aiohttp.typedefs import Handler

from onevoice.console.timeline import turns
from onevoice.errors import Problem
from onevoice.journal import queries, recordings, reports
from onevoice.journal.database import Database
from onevoice.journal.export import export

PAGE = 25
MOST_DAYS = 36_500
MOST_CHARTED = 90  # days


class Review:
    def __init__(self, database: Database) -> None:
        self._database = database

    def routes(self) -> list[web.RouteDef]:
        answers = {
            "/api/calls": self._calls,
            "/api/calls/{id}": self._call,
            "/api/calls/{id}/export": lambda request: export(self._database, request.match_info["id"]),
            "/api/agents": lambda _: queries.agents(self._database),
            "/api/totals": self._totals,
            "/api/unanswered": self._unanswered,
        }
        return [web.get(path, on_a_thread(answer)) for path, answer in answers.items()]

    def _calls(self, request: web.Request) -> queries.Page:
        chosen: dict[str, Any] = {
            name: request.query.get(name, "") for name in ("search", "ended", "having", "after")
        }
        return queries.calls(self._database, limit=PAGE, **(chosen | _filters(request)))

    def _totals(self, request: web.Request) -> dict[str, Any]:
        filters, zone = _filters(request), _zone(request)
        totals = queries.totals(self._database, zone=zone, **filters)
        analyses = reports.field_totals(self._database, **filters)
        return asdict(totals) | {"chart": _chart(totals.by_day, filters["since"], zone), "analyses": analyses}

    def _unanswered(self, request: web.Request) -> dict[str, Any]:
        most = queries.RECENT_QUESTIONS
        questions = queries.unanswered(self._database, limit=most, **_filters(request))
        return {
            "questions": questions,
            "only_latest": most if sum(q.times for q in questions) >= most else None,
        }

    def _call(self, request: web.Request) -> dict[str, Any]:
        call_id = request.match_info["id"]
        with self._database.reading() as connection:
            call, entries = queries.summary_in(connection, call_id), queries.entries_in(connection, call_id)
            source = queries.source_in(connection, call_id)
            recorded = bool(recordings.locations(connection, call_id))
            analysis = reports.analysis_in(connection, call_id)
        option = [f"--from-call={call.id}"] if call.id.startswith("-") else ["--from-call", call.id]
        command = ["onevoice", "test", source or call.agent, *option]
        test = {"command": shlex.join(command), "knows_folder": source is not None}
        return {
            "call": call,
            "turns": turns(entries),
            "test": test,
            "recorded": recorded,
            "analysis": analysis,
        }


def on_a_thread(answer: Callable[[web.Request], object]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        if any("\0" in value for value in request.query.values()):
            raise Problem("a query cannot hold a null character")
        return web.json_response(text=await asyncio.to_thread(lambda: _json(answer(request))))

    return handle


def _json(value: object) -> str:
    # A tool may have been given NaN, which Python writes and no browser reads.
    return json.dumps(json.loads(json.dumps(value, default=_fields_of), parse_constant=str))


def _fields_of(value: Any) -> dict[str, Any]:
    """`asdict` would copy every value."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _filters(request: web.Request) -> dict[str, Any]:
    days = request.query.get("days") or None
    if days and not (days.isdecimal() and len(days) <= 5 and 1 <= int(days) <= MOST_DAYS):
        raise Problem(f"days should be a whole number from 1 to {MOST_DAYS}")
    return {"agent": request.query.get("agent"), "since": _since(int(days), _zone(request)) if days else None}


def _since(days: int, zone: tzinfo) -> float:
    """Whole days, of which today is the last. One day is the last 24 hours."""
    midnight = datetime.now(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    return time.time() - queries.DAY if days == 1 else (midnight - timedelta(days - 1)).timestamp()


def _zone(request: web.Request) -> tzinfo:
    """The browser's. One that this machine does not know must not keep a page from loading."""
    try:
        return ZoneInfo(request.query.get("zone", "UTC"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo("UTC")


def _chart(by_day: dict[str, int], since: float | None, zone: tzinfo) -> dict[str, Any]:
    """Each day of the period, and no day outside it. With no period, from the first call to the last."""
    today = datetime.now(zone).date()
    if since is None:
        first, last = (date.fromisoformat(end(by_day, default=str(today))) for end in (min, max))
    else:
        first, last = datetime.fromtimestamp(since, zone).date(), today
    length = (last - first).days + 1
    days = [str(last - timedelta(back)) for back in reversed(range(min(length, MOST_CHARTED)))]
    return {"zone": str(zone), "days": {day: by_day.get(day, 0) for day in days}, "cut": length > len(days)}

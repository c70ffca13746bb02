"""What the live page asks of the journal."""

from aiohttp import web

from onevoice.console.review import on_a_thread
from onevoice.journal import live
from onevoice.journal.database import Database


def routes(database: Database) -> list[web.RouteDef]:
    def one(request: web.Request) -> dict[str, object]:
        call, entries = live.call(database, request.match_info["id"])
        return {"call": call, "entries": entries}

    return [
        web.get("/api/live", on_a_thread(lambda _: {"calls": live.calls(database)})),
        web.get("/api/live/{id}", on_a_thread(one)),
    ]

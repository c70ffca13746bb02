"""A call's audio, for the review page's player."""

import asyncio

from aiohttp import web

from onevoice.console.refusal import Refused
from onevoice.journal import recordings
from onevoice.journal.database import Database
from onevoice.journal.file_stores import StoreError


def routes(database: Database) -> list[web.RouteDef]:
    async def send(request: web.Request) -> web.Response:
        try:
            audio = await asyncio.to_thread(recordings.audio, database, request.match_info["id"])
        except StoreError as error:
            raise Refused(503, str(error)) from None
        if audio is None:
            raise Refused(404, "this call has no recording")
        return web.Response(body=audio, content_type="audio/ogg")

    return [web.get("/api/calls/{id}/recording", send)]

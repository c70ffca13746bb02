"""One caller in the queue. They have a place in the journal and hold audio, and no job, session or model."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import structlog
from livekit import api

from onevoice.journal.journal import LAST_ENTRIES
from onevoice.observability import metrics
from onevoice.router.entries import CallEnded, CallQueued
from onevoice.settings import LiveKit
from onevoice.tools.languages.phrases import Phrases
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.hold_audio import music_file
from onevoice.worker.hold_process import Player
from onevoice.worker.rooms import server_api, unless_gone

LONGEST_GOODBYE = 20.0  # seconds
log = structlog.get_logger(__name__)


class WaitingCall:
    def __init__(
        self, call_journal: CallJournal, room: str, livekit: LiveKit, phrases: Phrases, position: int
    ) -> None:
        self._call_journal, self._room, self._livekit, self._phrases = call_journal, room, livekit, phrases
        call_journal.log(CallQueued(position))
        metrics.QUEUED.inc()
        log.warning("call queued", position=position)

    async def hold(self, player: Player, seconds: float) -> None:
        """Until a job has the call, or it has ended. It also returns if the player fails."""
        began, taken = time.monotonic(), self._call_journal.fenced
        player.do("join", self._livekit.url, self._token())
        player.do("hold", *self._phrase("queued"), music_file())
        report = asyncio.create_task(player.reports.get())
        try:
            waits: list[asyncio.Future[Any]] = [report, taken]
            done, _ = await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            report.cancel()
        metrics.QUEUE_SECONDS.observe(time.monotonic() - began)
        if not done:
            await self.end("waited_too_long", player)
        elif taken not in done and report.result() == "caller_left":
            await self.end("left_queue")

    async def turn_away(self, player: Player) -> None:
        player.do("join", self._livekit.url, self._token())
        await self.end("queue_full", player)

    async def end(self, reason: str, player: Player | None = None) -> None:
        """With a `player`, the caller is told."""
        self._call_journal.end(reason)
        if not await self._call_journal.still_owns(LAST_ENTRIES):  # a job took the call in the same moment
            return
        metrics.count(CallEnded(reason))
        log.info("ended", reason=reason)
        if player:
            player.do("say_goodbye", *self._phrase("turned_away"))
            with suppress(TimeoutError):
                await asyncio.wait_for(player.reports.get(), LONGEST_GOODBYE)
        async with server_api(self._livekit) as server:
            await unless_gone(server.room.delete_room(api.DeleteRoomRequest(room=self._room)))

    def _phrase(self, name: str) -> tuple[str, str]:
        return self._phrases.say(name), str(self._phrases.recording(name))

    def _token(self) -> str:
        return (
            api.AccessToken(self._livekit.key, self._livekit.secret)
            .with_identity(identity_for(self._call_journal.call_id))
            .with_kind("agent")
            .with_grants(api.VideoGrants(room_join=True, room=self._room, can_subscribe=False))
            .to_jwt()
        )


def identity_for(call_id: str) -> str:
    """Workers that share no journal may all come to hold one caller. LiveKit then keeps only the last."""
    return f"queue-{call_id}"

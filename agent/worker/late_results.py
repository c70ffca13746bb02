"""The results of writes that end after their job has lost the call, or after the call itself.

While the call goes on, a result is sent to the job that has it now, whose router tells the caller and fires
the signals. It travels through LiveKit, as it must not be stored unmasked. Once the call has ended, the job
that ran the write adds the result and its signals to the journal.
"""

import asyncio
import hmac
import json
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import aiohttp
import structlog
from livekit import api, rtc
from pydantic_core import to_json
from sqlalchemy import Connection

from onevoice.journal import leases, queries, schema
from onevoice.journal.database import JournalError
from onevoice.journal.journal import Journal
from onevoice.router.entries import CallEnded, Entry, SignalFired, ToolEnded, ToolStarted
from onevoice.router.events import EarlierWriteEnded
from onevoice.session.agent_session import AgentSession
from onevoice.settings import LiveKit
from onevoice.tools.result import Result
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.rooms import server_api

LONGEST_WAIT = 60.0  # seconds after a job's session has closed
TRY_EVERY = 0.5
TOPIC = "onevoice.late_result"
PIECE = 14_000  # bytes that fit in one of LiveKit's packets
FIRST, NEXT = b"1", b"2"
log = structlog.get_logger(__name__)


class LateResults:
    def __init__(
        self, session: AgentSession[Any], call_journal: CallJournal, journal: Journal, livekit: LiveKit
    ) -> None:
        self._session, self._call_journal = session, call_journal
        self._journal, self._livekit = journal, livekit
        self._entries = defaultdict[str, list[Entry]](list)  # by run: its end, and the signals that followed
        self._latest_run, self._call_ended, self._after_the_end = "", False, False
        self._received = b""
        self._writes = session.keep_writes()
        session.observe(self._observe)

    # The job that ran the write

    async def deliver(self, is_stopping: Callable[[], bool]) -> None:
        """Call it when the session has closed. It makes a last try when the worker `is_stopping`."""
        in_doubt = await self._call_journal.lost_entries() or self._after_the_end
        if not (in_doubt or self._writes.running):
            return
        deadline = time.monotonic() + LONGEST_WAIT
        while True:
            last = is_stopping() or time.monotonic() > deadline
            for write in list(self._writes.ended):
                with suppress(JournalError, api.TwirpError, aiohttp.ClientError, TimeoutError):
                    if await self._is_delivered(write):
                        self._writes.ended.remove(write)
            if not (left := len(self._writes.ended) + self._writes.running):
                return
            if last:
                log.error("a write's result never reached the journal", writes=left)
                return
            await asyncio.sleep(TRY_EVERY)

    def _observe(self, entry: Entry) -> None:
        match entry.body:
            case ToolEnded(id=run_id):
                self._latest_run, self._after_the_end = run_id, self._call_ended
                for old in self._entries.keys() - {write.run_id for write in self._writes.ended}:
                    del self._entries[old]
                self._entries[run_id].append(entry)
            case SignalFired() if (ended := self._entries.get(self._latest_run)) and ended[0].at == entry.at:
                ended.append(entry)
            case CallEnded():
                self._call_ended = True

    async def _is_delivered(self, write: EarlierWriteEnded) -> bool:
        call_id = self._call_journal.call_id

        def read(connection: Connection) -> tuple[list[Entry], list[leases.Lease]]:
            held = leases.find(connection, schema.leases.c.call_id == call_id)
            return queries.entries_in(connection, call_id), held

        stored, held = await self._journal.read(read)
        if not _is_in_doubt(write.run_id, stored):
            return True
        if not held:
            await self._call_journal.add_after_the_end(self._entries[write.run_id])
        elif held[0].status == "held":
            await self._send(write, held[0].place)
        return False

    async def _send(self, write: EarlierWriteEnded, place: leases.RoomRef) -> None:
        result = asdict(replace(write.result, value=None, hands_off=False)) | {"value": write.result.value}
        content = [write.run_id, write.name, write.arguments, result, self._call_journal.record_changes()]
        body = zlib.compress(to_json(content, fallback=str))
        message = self._signature(body) + body
        async with server_api(self._livekit) as server:
            for start in range(0, len(message), PIECE):
                piece = (NEXT if start else FIRST) + message[start : start + PIECE]
                await server.room.send_data(
                    api.SendDataRequest(
                        room=place.room, data=piece, topic=TOPIC, destination_identities=[place.identity]
                    )
                )

    def _signature(self, body: bytes) -> bytes:
        signed = f"{TOPIC}\n{self._call_journal.call_id}\n".encode() + body
        return hmac.digest(self._livekit.secret.encode(), signed, "sha256")

    # The job that has the call

    def receive(self, packet: rtc.DataPacket) -> None:
        if packet.topic != TOPIC or packet.participant:
            return
        self._received = (b"" if packet.data.startswith(FIRST) else self._received) + packet.data[1:]
        signature, body = self._received[:32], self._received[32:]
        if hmac.compare_digest(signature, self._signature(body)):
            run_id, name, arguments, result, changes = json.loads(zlib.decompress(body))
            if self._session.view.is_in_doubt(run_id):
                self._call_journal.apply_record_changes(changes)
                self._session.dispatch(EarlierWriteEnded(run_id, name, arguments, Result(**result)))


def _is_in_doubt(run_id: str, stored: list[Entry]) -> bool:
    """Whether it began, and neither it nor a second try under its idempotency key has a known outcome."""
    keys = {entry.body.id: entry.body.key for entry in stored if isinstance(entry.body, ToolStarted)}
    ended = (entry.body for entry in stored if isinstance(entry.body, ToolEnded))
    return run_id in keys and not any(
        each.outcome != "unknown" and keys.get(each.id) == keys[run_id] for each in ended
    )

"""Sends a new job to a call whose own has failed or died. LiveKit's open-source server never does."""

import asyncio
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import structlog
from livekit import api

from onevoice.journal import leases
from onevoice.journal.database import JournalError
from onevoice.journal.journal import Journal
from onevoice.journal.leases import Lease, RoomRef
from onevoice.router.rules import Rules
from onevoice.settings import LiveKit
from onevoice.tools.json_text import json_object
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.rooms import server_api, unless_gone
from onevoice.worker.supervision import has_person

TAKEOVER = "onevoiceTakeover"  # in a dispatch's metadata: the call's id and the offer's token
MOST_TAKEOVERS = 3  # after which it is the call that is bringing its jobs down
MOST_OFFERS = 8  # in a row that no worker takes
DISPATCH_AGAIN = 1.0  # seconds
DISPATCHES = 5  # for one offer, which would never lapse while the journal can only be read
OWNER_WAIT = 0.5  # seconds, after which a new job takes itself for the first
log = structlog.get_logger(__name__)


@contextmanager
def watching(agent: str, livekit: LiveKit, journal: Journal) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    journal.agents.add(agent)

    def on_offer(lease: Lease) -> None:
        asyncio.run_coroutine_threadsafe(_rescue(lease, livekit, journal), loop)

    with journal.writer.watching(agent, on_offer):
        yield


async def _rescue(lease: Lease, livekit: LiveKit, journal: Journal) -> None:
    try:
        async with server_api(livekit) as server:
            reason = await _offer(lease, server, journal)
        if reason and (
            call_journal := await CallJournal.take_over(journal, lease.call_id, lease.owner, Rules())
        ):
            log.error("a call could not be picked up", call=lease.call_id, reason=reason)
            call_journal.end(reason)
    except Exception as error:  # the offer lapses, and is made again
        log.error("a call's job could not be replaced", call=lease.call_id, error=type(error).__name__)


async def _offer(lease: Lease, server: api.LiveKitAPI, journal: Journal) -> str | None:
    """Dispatches until the offer is taken or lapses. Returns why the call has ended, if it has.

    LiveKit picks a worker at random, a frozen one included, and gives up if that one does not answer.
    The offer's token is good once, so a job too many just leaves.
    """
    log.warning("a call's job is being replaced", call=lease.call_id, takeovers=lease.takeovers)
    for _ in range(DISPATCHES):
        if reason := await _replace(lease, server):
            return reason
        await asyncio.sleep(DISPATCH_AGAIN)
        if not await journal.read(lambda connection: leases.is_current(connection, lease)):
            break
    return None


async def _replace(lease: Lease, server: api.LiveKitAPI) -> str | None:
    place = lease.place
    # A dispatch would create the room, and another call may be using its name by now.
    rooms = await server.room.list_rooms(api.ListRoomsRequest(names=[place.room]))
    if place.room_sid not in [room.sid for room in rooms.rooms]:
        return "lost"
    first = await server.agent_dispatch.get_dispatch(place.dispatch_id, place.room)
    if first is None or lease.takeovers >= MOST_TAKEOVERS or lease.offers > MOST_OFFERS:
        if not await has_person(server, place.room):
            await unless_gone(server.room.delete_room(api.DeleteRoomRequest(room=place.room)))
        return "given_up"
    # The old job may be alive, and only cut off from the journal.
    present = await server.room.list_participants(api.ListParticipantsRequest(room=place.room))
    if place.identity in [each.identity for each in present.participants]:
        old = api.RoomParticipantIdentity(room=place.room, identity=place.identity)
        await unless_gone(server.room.remove_participant(old))
    await _dispatch(lease, first, server)
    return None


async def dispatch_offer(lease: Lease, server: api.LiveKitAPI) -> bool:
    """Sends for a job, and leaves whoever is in the room there. False if the call's room has gone."""
    with suppress(api.TwirpError):
        if first := await server.agent_dispatch.get_dispatch(lease.place.dispatch_id, lease.place.room):
            await _dispatch(lease, first, server)
            return True
    return False


async def _dispatch(lease: Lease, first: api.AgentDispatch, server: api.LiveKitAPI) -> None:
    metadata = json_object(first.metadata) | {TAKEOVER: {"call": lease.call_id, "token": lease.owner}}
    await server.agent_dispatch.create_dispatch(
        api.CreateAgentDispatchRequest(
            agent_name=lease.agent,
            room=lease.place.room,
            metadata=json.dumps(metadata),
            restart_policy=api.JRP_NEVER,
        )
    )


def offer_in(metadata: Mapping[str, Any]) -> tuple[str, str] | None:
    """The call's id and the token, if a dispatch with this metadata offers a call that has begun."""
    match metadata.get(TAKEOVER):
        case {"call": str(call_id), "token": str(token)}:
            return call_id, token
    return None


async def has_owner(journal: Journal, agent: str, place: RoomRef) -> bool:
    """LiveKit Cloud sends a dispatch's job again when the first dies, unless the dispatch says not to.

    That call is picked up through its lease, with all that it knew, so the new job has nothing to do.
    """
    lease = None
    if not journal.writer.away:
        with suppress(JournalError):
            lease = await journal.read(partial(leases.of_dispatch, agent=agent, place=place), OWNER_WAIT)
    return lease is not None

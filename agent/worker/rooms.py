"""LiveKit's rooms and server API, as a worker uses them."""

import asyncio
import warnings
from collections.abc import Awaitable
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
from livekit import api, rtc

from onevoice.session.room_changes import until
from onevoice.settings import LiveKit, SettingsError

API_TIMEOUT = 10.0
LEAVE_TIMEOUT = 2.0  # seconds


def server_api(livekit: LiveKit) -> api.LiveKitAPI:
    # With failover, a request would be replayed at hosts that the operator never named.
    timeout = aiohttp.ClientTimeout(total=API_TIMEOUT)
    return api.LiveKitAPI(livekit.url, livekit.key, livekit.secret, timeout=timeout, failover=False)


async def unless_gone(removal: Awaitable[object]) -> None:
    try:
        await removal
    except api.TwirpError as error:
        if error.code != api.TwirpErrorCode.NOT_FOUND:
            raise


async def close_room(room: rtc.Room, livekit: LiveKit) -> None:
    """The others go first, then the agent, then the room.

    LiveKit's client never frees a room that it leaves while others publish in it (rust-sdks#1378),
    nor its own track if the server puts it out (rust-sdks#1443).
    """
    async with server_api(livekit) as server:
        others = [
            api.RoomParticipantIdentity(room=room.name, identity=each) for each in room.remote_participants
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVE_TIMEOUT):
                await asyncio.gather(*map(server.room.remove_participant, others), return_exceptions=True)
                await until(room, lambda: not room.remote_participants)
        with suppress(TimeoutError):
            await asyncio.wait_for(room.disconnect(), LEAVE_TIMEOUT)
        await unless_gone(server.room.delete_room(api.DeleteRoomRequest(room=room.name)))


async def check_server(livekit: LiveKit) -> None:
    """LiveKit's worker would retry a wrong secret for minutes."""
    host = urlsplit(livekit.url).netloc.rpartition("@")[2]
    try:
        async with server_api(livekit) as server:
            with warnings.catch_warnings(action="ignore"):  # that a secret is short, when it may be wrong
                await server.room.list_rooms(api.ListRoomsRequest(names=["onevoice-check"]))
        return
    except api.TwirpError as error:
        status, cause = error.status, f"HTTP {error.status}"
    except aiohttp.ClientResponseError as error:
        status, cause = error.status, f"HTTP {error.status}"
    except Exception as error:  # whatever else listens there may answer with anything
        status, cause = 0, type(error).__name__
    if status in (401, 403):
        raise SettingsError(f"LIVEKIT_API_KEY or LIVEKIT_API_SECRET was refused by {host}")
    raise SettingsError(f"LIVEKIT_URL: no LiveKit server answers at {host} ({cause})")

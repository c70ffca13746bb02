"""LiveKit's server API, as a worker uses it."""

import warnings
from collections.abc import Awaitable
from urllib.parse import urlsplit

import aiohttp
from livekit import api

from onevoice.settings import LiveKit, SettingsError

API_TIMEOUT = 10.0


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

"""LiveKit's server API, as a worker uses it."""

from collections.abc import Awaitable

import aiohttp
from livekit import api

from onevoice.settings import LiveKit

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

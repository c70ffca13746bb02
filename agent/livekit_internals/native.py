"""LiveKit's native library. This imports little, since the hold player needs it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from livekit import rtc
from livekit.rtc._ffi_client import FfiClient, ffi_event_callback


class NativeClient:
    """The process's one line to LiveKit's native library, which wakes every call for every event."""

    def __init__(self) -> None:
        self._client: Any = FfiClient.instance

    def keep_logs_native(self) -> None:
        """They then go to standard error, as far as RUST_LOG asks. The SDK has no setting for this."""
        version = rtc.__version__.encode()
        self._client._ffi_lib.livekit_ffi_initialize(ffi_event_callback, False, b"python", version)

    def intercept(self, on_response: Callable[[Any], None], on_event: Callable[[Any], None]) -> None:
        """From now on, an event reaches its subscribers only through `deliver`."""
        send = self._client.request

        def request(message: object) -> object:
            on_response(response := send(message))
            return response

        self._client.request, self._client.queue.put = request, on_event

    def deliver(self, event: object, only: asyncio.AbstractEventLoop | None) -> None:
        for queue, loop, wanted in tuple(self._client.queue._subscribers):
            if (only is None or loop is only) and (wanted is None or wanted(event)):
                with suppress(RuntimeError):  # its loop has closed
                    loop.call_soon_threadsafe(queue.put_nowait, event)

"""Gives each event of LiveKit's native library to the call that it concerns.

The SDK wakes every call in the process for every event, so a call would cost more with each neighbour, and
a blocked call would pile up the audio of all the others.
"""

import asyncio
import os
import threading
from contextlib import suppress
from functools import cache
from typing import Any

from onevoice.livekit_internals.native import NativeClient

Loop = asyncio.AbstractEventLoop | None  # None: everyone
# A room must get these before its own events about the track, so they never wait for their request.
IN_ORDER = ("publish_track", "unpublish_track")


@cache
def route() -> None:
    """Call it before any call's thread starts: the SDK makes its client on first use, with no lock."""
    os.environ.setdefault("RUST_LOG", "off")
    client = NativeClient()
    # Every line of its trace log would go through Python to be dropped there: thousands at each join.
    client.keep_logs_native()
    FfiEventRouter(client)


class FfiEventRouter:
    """A request's result belongs to the loop that asked, and so does a room or a stream that it opens."""

    def __init__(self, client: NativeClient) -> None:
        self._client, self._lock = client, threading.RLock()
        self._askers: dict[int, Loop] = {}
        self._early: dict[int, Any] = {}  # results that came before their request had returned
        self._owners: dict[int, Loop] = {}  # by native handle
        client.intercept(self._requested, self._happened)

    def _requested(self, response: Any) -> None:
        if not (kind := response.WhichOneof("message")):
            return
        body, loop = getattr(response, kind), None
        with suppress(RuntimeError):
            loop = asyncio.get_running_loop()
        with self._lock:
            if kind == "new_audio_stream":
                self._owners[body.stream.handle.id] = loop
            elif kind not in IN_ORDER and (number := getattr(body, "async_id", None)) is not None:
                self._askers[number] = loop
                if event := self._early.pop(number, None):
                    self._happened(event)

    def _happened(self, event: Any) -> None:
        kind = event.WhichOneof("message")
        body, loop = getattr(event, kind), None
        with self._lock:
            if kind in ("audio_stream_event", "room_event"):
                handle = body.room_handle if kind == "room_event" else body.stream_handle
                loop = (self._owners.pop if body.HasField("eos") else self._owners.get)(handle, None)
            elif kind not in IN_ORDER and (number := getattr(body, "async_id", None)) is not None:
                if number not in self._askers:
                    self._early[number] = event
                    return
                loop = self._askers.pop(number)
                if kind == "connect" and body.HasField("result"):
                    self._owners[body.result.room.handle.id] = loop
        self._client.deliver(event, loop)

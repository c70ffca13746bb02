"""Waits for something to come true in a room."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from livekit import rtc

CHANGES: tuple[rtc.room.EventTypes, ...] = (
    "participant_connected",
    "participant_active",
    "participant_disconnected",
    "track_published",
    "room_metadata_changed",
    "disconnected",
)
Found = TypeVar("Found")


async def until(
    room: rtc.Room, found: Callable[[], Found | None], news: asyncio.Event | None = None
) -> Found:
    """Asks `found` again whenever the room changes, or `news` is set."""
    news = news or asyncio.Event()

    def wake(*_: object) -> None:
        news.set()

    for change in CHANGES:
        room.on(change, wake)
    try:
        while not (result := found()):
            news.clear()
            await news.wait()
        return result
    finally:
        for change in CHANGES:
            room.off(change, wake)

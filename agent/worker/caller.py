"""Decides which participant the agent talks to."""

import asyncio
from collections.abc import Mapping
from typing import Any

from livekit import rtc

from onevoice.tools.frontend import named_identity
from onevoice.worker.chat import EarlyChat

LONGEST_WAIT = 120.0  # seconds; a browser may first have to ask for the microphone
CHANGES: tuple[rtc.room.EventTypes, ...] = (
    "participant_connected",
    "participant_active",
    "track_published",
    "room_metadata_changed",
    "disconnected",
)
Kind = rtc.ParticipantKind


class NoCaller(Exception):
    pass


async def find_caller(
    room: rtc.Room,
    metadata: Mapping[str, Any],
    *,
    timeout: float = LONGEST_WAIT,
    chat: EarlyChat | None = None,
) -> rtc.RemoteParticipant:
    """Waits in a connected room for `callerIdentity` if the metadata names one, and otherwise for a phone
    line, or a person with a microphone. Raises `NoCaller` if nobody comes.

    With `chat`, typing counts too.
    """
    news = asyncio.Event()

    def wake(*_: object) -> None:
        news.set()

    for change in CHANGES:
        room.on(change, wake)
    if chat:
        chat.on_message = wake
    try:
        async with asyncio.timeout(timeout):
            while not (caller := _choose(room, metadata, chat.messages if chat else {})):
                if room.connection_state == rtc.ConnectionState.CONN_DISCONNECTED:
                    raise NoCaller("the room closed before a caller joined")
                news.clear()
                await news.wait()
            return caller
    except TimeoutError:
        raise NoCaller(f"no caller joined within {timeout:g} s") from None
    finally:
        for change in CHANGES:
            room.off(change, wake)


def number_of(caller: rtc.RemoteParticipant) -> str | None:
    """Any participant can give itself `sip.*` attributes, so they count only on a phone line."""
    return caller.attributes.get("sip.phoneNumber") if caller.kind == Kind.PARTICIPANT_KIND_SIP else None


def _choose(
    room: rtc.Room, metadata: Mapping[str, Any], typed: Mapping[str, object]
) -> rtc.RemoteParticipant | None:
    if identity := named_identity("callerIdentity", room, metadata):
        return room.remote_participants.get(identity)
    everyone = room.remote_participants.values()
    phones = (each for each in everyone if each.kind == Kind.PARTICIPANT_KIND_SIP)
    people = (
        each
        for each in everyone
        if each.kind == Kind.PARTICIPANT_KIND_STANDARD and (_has_microphone(each) or each.identity in typed)
    )
    return next(phones, None) or next(people, None)


def _has_microphone(participant: rtc.RemoteParticipant) -> bool:
    return any(
        each.source == rtc.TrackSource.SOURCE_MICROPHONE for each in participant.track_publications.values()
    )

"""Decides which participant the agent talks to."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from livekit import rtc

from onevoice.tools.frontend import named_identity

LONGEST_WAIT = 120.0  # seconds; a browser may first have to ask for the microphone
CHAT_TOPIC = "lk.chat"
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
    on_text: Callable[[str], None] | None = None,
) -> rtc.RemoteParticipant:
    """Waits in a connected room for `callerIdentity` if the metadata names one, and otherwise for a phone
    line, or a person with a microphone. Raises `NoCaller` if nobody comes.

    With `on_text`, typing counts too. Reading a message uses it up, so the caller's are passed on.
    """
    news = asyncio.Event()
    typed: dict[str, list[rtc.TextStreamReader]] = {}

    def wake(*_: object) -> None:
        news.set()

    def on_chat(message: rtc.TextStreamReader, identity: str) -> None:
        typed.setdefault(identity, []).append(message)
        wake()

    for change in CHANGES:
        room.on(change, wake)
    if on_text:
        room.register_text_stream_handler(CHAT_TOPIC, on_chat)
    try:
        async with asyncio.timeout(timeout):
            while not (caller := _choose(room, metadata, typed)):
                if room.connection_state == rtc.ConnectionState.CONN_DISCONNECTED:
                    raise NoCaller("the room closed before a caller joined")
                news.clear()
                await news.wait()
            if on_text:
                for message in typed.get(caller.identity, ()):
                    on_text(await message.read_all())
            return caller
    except TimeoutError:
        raise NoCaller(f"no caller joined within {timeout:g} s") from None
    finally:
        for change in CHANGES:
            room.off(change, wake)
        if on_text:
            room.unregister_text_stream_handler(CHAT_TOPIC)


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

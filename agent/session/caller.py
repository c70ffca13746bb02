"""Decides which participant the agent talks to."""

import asyncio
from collections.abc import Mapping
from typing import Any

from livekit import rtc

from onevoice.session.chat import EarlyChat
from onevoice.session.room_changes import until
from onevoice.tools.frontend import named_identity
from onevoice.tools.phone.numbers import unless_withheld

LONGEST_WAIT = 120.0  # seconds; a browser may first have to ask for the microphone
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

    def caller() -> rtc.RemoteParticipant | None:
        chosen = _choose(room, metadata, chat.messages if chat else {})
        if not chosen and room.connection_state == rtc.ConnectionState.CONN_DISCONNECTED:
            raise NoCaller("the room closed before a caller joined")
        return chosen

    try:
        async with asyncio.timeout(timeout):
            return await until(room, caller, chat.news if chat else None)
    except TimeoutError:
        raise NoCaller(f"no caller joined within {timeout:g} s") from None


def number_of(caller: rtc.RemoteParticipant) -> str | None:
    """Any participant can give itself `sip.*` attributes, so they count only on a phone line."""
    by_phone = caller.kind == Kind.PARTICIPANT_KIND_SIP
    return unless_withheld(caller.attributes.get("sip.phoneNumber")) if by_phone else None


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

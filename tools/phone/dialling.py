"""Rings a number, to start a call or to hand one on, and says how that went."""

import asyncio
import time
from collections.abc import Awaitable

import aiohttp
import structlog
from livekit import api
from livekit.protocol import sip

from onevoice.tools.phone.numbers import transfer_target
from onevoice.tools.phone.outcomes import Outcome, Rung, of_error, of_status

__all__ = ["Outcome", "ring_up", "transfer"]

MARGIN = 2.0  # seconds past the ringing, for LiveKit to say how it ended
LONGEST_WAIT = 75  # seconds of ringing. LiveKit's server gives up on a request after 80 s, and drops its call
POLL = 0.25
_REASONS = {number: name for name, number in sip.SIPTransferReason.items()}
log = structlog.get_logger(__name__)


async def ring_up(
    server: api.LiveKitAPI,
    trunk: str,
    number: str,
    room: str,
    identity: str,
    ring: int,
    *,
    hide_number: bool = False,
) -> Rung:
    request = api.CreateSIPParticipantRequest(
        sip_trunk_id=trunk,
        sip_call_to=number,
        room_name=room,
        participant_identity=identity,
        ringing_timeout={"seconds": ring},
        wait_until_answered=ring <= LONGEST_WAIT,
        hide_phone_number=hide_number,
    )

    async def answered() -> Rung:
        until = time.monotonic() + ring
        await server.sip.create_sip_participant(request)
        if request.wait_until_answered or await _becomes_active(server, room, identity):
            return Rung(Outcome.ANSWERED)
        return Rung(Outcome.NO_ANSWER if time.monotonic() >= until else Outcome.FAILED)

    return await _within(ring, answered())


async def _becomes_active(server: api.LiveKitAPI, room: str, identity: str) -> bool:
    """False once the bridge has left the room, which it does without saying why."""
    while True:
        present = await server.room.list_participants(api.ListParticipantsRequest(room=room))
        line = next((each for each in present.participants if each.identity == identity), None)
        if line is None or line.attributes.get("sip.callStatus") == "active":
            return line is not None
        await asyncio.sleep(POLL)


async def transfer(server: api.LiveKitAPI, number: str, room: str, identity: str, ring: int) -> Outcome:
    if not (target := transfer_target(number)):
        return Outcome.BAD_NUMBER
    request = api.TransferSIPParticipantRequest(
        room_name=room,
        participant_identity=identity,
        transfer_to=target,
        play_dialtone=True,
        ringing_timeout={"seconds": ring},
    )

    async def transferred() -> Rung:
        answer = await server.sip.transfer_sip_participant(request)
        # An older server reports success with an empty answer, which reads as "still going on".
        if answer.status == sip.STS_TRANSFER_SUCCESSFUL or not answer.ByteSize():
            return Rung(Outcome.TRANSFERRED)
        return of_status(answer.sip_status.code, _REASONS.get(answer.reason))

    return (await _within(ring, transferred())).outcome


async def _within(ring: int, ringing: Awaitable[Rung]) -> Rung:
    try:
        rung = await asyncio.wait_for(ringing, ring + MARGIN)
    except api.TwirpError as error:
        rung = of_error(error)
    except TimeoutError:
        rung = Rung(Outcome.NO_ANSWER)
    except aiohttp.ClientError:
        rung = Rung(Outcome.UNAVAILABLE)
    if rung.sip_status:
        log.info("the carrier did not connect a call", outcome=rung.outcome.value, sip_status=rung.sip_status)
    return rung

"""Rings a number, to start a call or to hand one on, and says how that went."""

import asyncio
from collections.abc import Awaitable
from enum import StrEnum

import aiohttp
from livekit import api
from livekit.protocol import sip

from onevoice.tools.phone.numbers import transfer_target

MARGIN = 2.0  # seconds past the ringing, for LiveKit to say how it ended


class Outcome(StrEnum):
    ANSWERED = "answered"
    TRANSFERRED = "transferred"
    BUSY = "busy"
    DECLINED = "declined"
    NO_ANSWER = "no_answer"
    BAD_NUMBER = "bad_number"
    CALLER_LEFT = "caller_left"
    UNAVAILABLE = "unavailable"  # LiveKit or its SIP bridge could not be reached
    FAILED = "failed"


_BY_STATUS = {
    **dict.fromkeys((486, 600), Outcome.BUSY),
    **dict.fromkeys((403, 603, 607, 608), Outcome.DECLINED),
    **dict.fromkeys((408, 480, 487), Outcome.NO_ANSWER),
    **dict.fromkeys((404, 410, 484, 604), Outcome.BAD_NUMBER),
}
_BY_REASON = {
    "STR_REJECTED": Outcome.DECLINED,
    "STR_RINGING_TIMEOUT": Outcome.NO_ANSWER,
    "STR_CALL_ENDED": Outcome.CALLER_LEFT,
}
_REASONS = {number: name for name, number in sip.SIPTransferReason.items()}
_BY_CODE = {
    api.TwirpErrorCode.UNAVAILABLE: Outcome.UNAVAILABLE,
    api.TwirpErrorCode.DEADLINE_EXCEEDED: Outcome.NO_ANSWER,
}


async def call(
    server: api.LiveKitAPI, trunk: str, number: str, room: str, identity: str, ring: int
) -> Outcome:
    request = api.CreateSIPParticipantRequest(
        sip_trunk_id=trunk,
        sip_call_to=number,
        room_name=room,
        participant_identity=identity,
        ringing_timeout={"seconds": ring},
        wait_until_answered=True,
    )

    async def answered() -> Outcome:
        await server.sip.create_sip_participant(request)
        return Outcome.ANSWERED

    return await _within(ring, answered())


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

    async def transferred() -> Outcome:
        answer = await server.sip.transfer_sip_participant(request)
        # An older server reports success with an empty answer, which reads as "still going on".
        if answer.status == sip.STS_TRANSFER_SUCCESSFUL or not answer.ByteSize():
            return Outcome.TRANSFERRED
        return _failure(answer.sip_status.code, _REASONS.get(answer.reason))

    return await _within(ring, transferred())


async def _within(ring: int, ringing: Awaitable[Outcome]) -> Outcome:
    try:
        return await asyncio.wait_for(ringing, ring + MARGIN)
    except api.SipCallError as error:
        return _failure(error.sip_status_code, error.sip_transfer_reason)
    except api.TwirpError as error:
        return _BY_CODE.get(error.code, Outcome.FAILED)
    except TimeoutError:
        return Outcome.NO_ANSWER
    except aiohttp.ClientError:
        return Outcome.UNAVAILABLE


def _failure(status: int | None, reason: str | None) -> Outcome:
    return _BY_STATUS.get(status or 0) or _BY_REASON.get(reason or "", Outcome.FAILED)

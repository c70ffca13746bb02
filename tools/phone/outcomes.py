"""How a call or a transfer went, from what LiveKit and its SIP bridge report."""

import re
from dataclasses import dataclass
from enum import StrEnum

from livekit import api


class Outcome(StrEnum):
    ANSWERED = "answered"
    TRANSFERRED = "transferred"
    BUSY = "busy"
    DECLINED = "declined"
    NO_ANSWER = "no_answer"
    BAD_NUMBER = "bad_number"
    CALLER_LEFT = "caller_left"
    AUTH_FAILED = "auth_failed"  # the carrier wants a login, or another one
    FORBIDDEN = "forbidden"  # the carrier does not allow this call
    BAD_HOST = "bad_host"  # the trunk's host has no address
    CARRIER_UNREACHABLE = "carrier_unreachable"
    CARRIER_ERROR = "carrier_error"
    MEDIA_REFUSED = "media_refused"  # no codec or encryption suits both sides
    UNAVAILABLE = "unavailable"  # LiveKit or its SIP bridge could not be reached
    FAILED = "failed"


@dataclass(frozen=True)
class Rung:
    outcome: Outcome
    sip_status: int | None = None  # of the carrier's last response, if it gave one


_BY_STATUS = {
    **dict.fromkeys(range(500, 600), Outcome.CARRIER_ERROR),
    **dict.fromkeys((486, 600), Outcome.BUSY),
    **dict.fromkeys((603, 607, 608), Outcome.DECLINED),
    **dict.fromkeys((408, 480, 487), Outcome.NO_ANSWER),
    **dict.fromkeys((404, 410, 484, 485, 604), Outcome.BAD_NUMBER),
    **dict.fromkeys((401, 407), Outcome.AUTH_FAILED),
    **dict.fromkeys((402, 403, 405, 433), Outcome.FORBIDDEN),
    **dict.fromkeys((415, 488, 606), Outcome.MEDIA_REFUSED),
}
_BY_REASON = {
    "STR_REJECTED": Outcome.DECLINED,
    "STR_RINGING_TIMEOUT": Outcome.NO_ANSWER,
    "STR_CALL_ENDED": Outcome.CALLER_LEFT,
}
# With no SIP status, one code stands for several causes, and only the message tells them apart. These follow
# errors.go and outbound.go of livekit/sip, and the messages of Go's network errors.
_BY_MESSAGE = {
    r"auth retry|required auth|no auth header": Outcome.AUTH_FAILED,
    r"no such host|\blookup \S+|missing port|invalid port|too many colons": Outcome.BAD_HOST,
    r"\(0 intermediate responses|\b(dial|read|write) (tcp|udp)": Outcome.CARRIER_UNREACHABLE,
    r"common (audio |media |encryption )?(codec|profile|crypto|media)": Outcome.MEDIA_REFUSED,
    r"shutting down": Outcome.UNAVAILABLE,
}
_BY_CODE = {
    api.TwirpErrorCode.UNAVAILABLE: Outcome.UNAVAILABLE,
    api.TwirpErrorCode.DEADLINE_EXCEEDED: Outcome.NO_ANSWER,
    api.TwirpErrorCode.CANCELED: Outcome.NO_ANSWER,  # the bridge stops the ringing itself
}


def of_status(status: int | None, transfer_reason: str | None) -> Rung:
    outcome = _BY_STATUS.get(status or 0) or _BY_REASON.get(transfer_reason or "", Outcome.FAILED)
    return Rung(outcome, status or None)


def of_error(error: api.TwirpError) -> Rung:
    if isinstance(error, api.SipCallError):
        return of_status(error.sip_status_code, error.sip_transfer_reason)
    named = (outcome for words, outcome in _BY_MESSAGE.items() if re.search(words, error.message))
    return Rung(next(named, None) or _BY_CODE.get(error.code, Outcome.FAILED))

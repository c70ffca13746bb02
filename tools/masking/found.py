"""A part of a text that is to be masked, and why."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from onevoice.tools.spoken.redaction import withhold


class Reason(StrEnum):
    CARD = "card"
    SECURITY_CODE = "security_code"
    NATIONAL_ID = "national_id"
    IDENTITY = "identity"
    SECRET = "secret"  # a `secret` argument, or a password
    KEYPAD = "keypad"
    UNDECIDED = "undecided"  # the rest of the call will show
    DOUBT = "doubt"  # nothing will show


class Found(NamedTuple):
    start: int
    end: int
    reason: Reason
    value: str = ""  # to look for in the rest of the call
    guess: bool = (
        False  # the value only could be an identity answer, so it is looked for until a check passes
    )


def masked(text: str, found: Iterable[Found]) -> str:
    return withhold(text, ((each.start, each.end) for each in found))

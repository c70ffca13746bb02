"""Whose a text is, and what was being asked for when it was said."""

from dataclasses import dataclass
from enum import Enum, auto

from onevoice.tools.masking.parameters import Parameter


class Source(Enum):
    CALLER = auto()
    KEYPAD = auto()
    AGENT = auto()
    DATA = auto()


@dataclass(frozen=True)
class Context:
    """What the talk so far says of the next words."""

    asked: frozenset[Parameter] = frozenset()
    ordinary: bool = False  # an order number or the like has been asked for
    digits: int = 0  # that have been given in answer
    in_part: bool = False  # only its last digits have been asked for
    answered: bool = False  # so only more digits, with no words, still belong to the answer
    idle: int = 0
    after_card: int = 0
    after_message: int = 0
    pieces: tuple[str, ...] = ()  # the caller's latest numbers that nothing has explained

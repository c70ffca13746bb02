"""The figures that a call has given, indexed so that a check looks them up and never reads a source again.

Amounts are whole numbers of cents, and times are minutes since midnight.
"""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import Generic, TypeVar

MAX_COUNT = 60  # of things bought, nights stayed or payments made
_LARGEST = Decimal(10**15)
_SHOWN = 5  # true figures in one finding
_SHORTEST_WHOLE_CODE = 5

Key = TypeVar("Key")
MonthDay = tuple[int, int]


@dataclass
class Given:
    written: str
    stems: set[str]
    turn: int  # in which a tool last gave it, or -1


@dataclass(frozen=True)
class Row:
    """One entry of a list in a result."""

    amounts: set[int]
    in_result: set[int]  # the amounts of all its entries


class Index(Generic[Key]):
    """The figures of one kind. A figure that is only `allowed` may be said, but contradicts nothing."""

    def __init__(self) -> None:
        self.allowed: set[Key] = set()
        self.given: dict[Key, Given] = {}
        self._by_stem: dict[str, dict[Key, None]] = {}
        self._by_turn: dict[int, dict[Key, None]] = {}

    def add(self, key: Key, given: Given | None) -> None:
        self.allowed.add(key)
        if given is None:
            return
        known = self.given.setdefault(key, given)
        known.stems |= given.stems
        known.turn = max(known.turn, given.turn)
        self._by_turn.setdefault(given.turn, {})[key] = None
        for stem in given.stems:
            self._by_stem.setdefault(stem, {})[key] = None

    def of_turn(self, turn: int) -> dict[Key, None]:
        return self._by_turn.get(turn, {})

    def labelled(self, stems: frozenset[str]) -> dict[Key, None]:
        """Those that have the most telling of the stems: the one that the fewest have."""
        found = (self._by_stem[stem] for stem in sorted(stems) if stem in self._by_stem)
        return min(found, key=len, default={})

    def written(self, keys: dict[Key, None] | list[Key]) -> tuple[str, ...]:
        """The latest of them, as their sources wrote them."""
        given = [self.given[key] for key in islice(reversed(keys), 100) if key in self.given]
        given.reverse()
        given.sort(key=lambda figure: -figure.turn)
        return tuple(dict.fromkeys(figure.written for figure in given))[:_SHOWN]


class Recent(deque[Key]):
    """The last few distinct items."""

    def note(self, item: Key) -> None:
        if item in self:
            self.remove(item)
        self.append(item)


class Givens:
    def __init__(self) -> None:
        self.amounts: Index[int] = Index()
        self.days: Index[MonthDay] = Index()
        self.times: Index[int] = Index()
        self.percents: Index[int] = Index()  # in hundredths
        self.references: Index[str] = Index()
        self.years: dict[MonthDay, set[str]] = {}  # their last two digits, or "" for none
        self.rows: dict[int | str, Row] = {}  # by a time, a code or a name that they hold
        self.ever_spoken: set[int] = set()
        self.today: date | None = None
        self.minutes_now: set[int] = set()
        self.relative_days = False  # someone has said "tomorrow" or "next Tuesday"
        # What a figure may be computed from.
        self.spoken_amounts: Recent[int] = Recent(maxlen=24)
        self.source_amounts: Recent[int] = Recent(maxlen=96)
        self.counts: Recent[int] = Recent(maxlen=8)
        self.shares: Recent[float] = Recent(maxlen=8)
        self.day_spans: Recent[int] = Recent(maxlen=12)
        self.minute_spans: Recent[int] = Recent(maxlen=12)
        self._roundable: list[int] = []
        self._codes = bytearray()

    def __bool__(self) -> bool:
        indexes = (self.amounts, self.days, self.times, self.percents, self.references)
        return any(index.given for index in indexes)

    def clock(self, now: datetime) -> None:
        self.today = now.date()
        self.minutes_now = {(now.hour * 60 + now.minute + late) % 1440 for late in range(-5, 6)}

    def allow_amount(self, amount: int) -> None:
        """Allows it rounded too."""
        self.amounts.allowed.add(amount)
        if not self.amounts_between(amount, amount + 1):
            insort(self._roundable, amount)

    def amounts_between(self, low: float, high: float) -> list[int]:
        return self._roundable[bisect_left(self._roundable, low) : bisect_left(self._roundable, high)]

    def allow_codes(self, codes: Iterable[str]) -> None:
        for code in (code.replace("O", "0") for code in codes):
            if code not in self.references.allowed:
                self.references.allowed.add(code)
                self._codes += f" {code}".encode()

    def has_code(self, code: str) -> bool:
        """Only part of a code may be said, or a code with the letters or digits that stand beside it."""
        code = code.replace("O", "0")  # "oh" is either
        parts = (code[i:j] for i in range(len(code)) for j in range(i + _SHORTEST_WHOLE_CODE, len(code) + 1))
        allowed = self.references.allowed
        return code in allowed or not allowed.isdisjoint(parts) or code.encode() in self._codes


def cents(number: Decimal) -> int:
    return int((min(abs(number), _LARGEST) * 100).to_integral_value())

"""Finds dates and times of day among tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeVar

from onevoice.tools.spoken.tokens import MONTHS, Token, at

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HALF_OF_DAY = re.compile(
    r"(?:o clock |oclock )?(?:(?P<am>am|a m|(?:in the|this) morning)"
    r"|(?P<pm>pm|p m|(?:in the|this) (?:afternoon|evening)|noon)|(?P<night>at night|tonight|midnight)) "
    r"|o clock |oclock "
)


class Day(NamedTuple):
    year: str  # as said: four digits, two or none
    month: int
    day: int

    def agrees(self, other: "Day") -> bool:
        years = self.year.endswith(other.year) or other.year.endswith(self.year)
        return years and (self.month, self.day) == (other.month, other.day)

    def dates(self) -> set[date]:
        years = {4: [self.year], 2: [f"19{self.year}", f"20{self.year}"]}.get(len(self.year), [])
        return {date(int(year), self.month, self.day) for year in years if _exists(self._replace(year=year))}


@dataclass(frozen=True, slots=True)
class DateSaid:
    first: int
    stop: int
    month_first: Day | None
    day_first: Day | None

    @property
    def readings(self) -> list[Day]:
        return [day for day in (self.month_first, self.day_first) if day]


@dataclass(frozen=True, slots=True)
class TimeSaid:
    first: int
    stop: int
    minutes: frozenset[int]  # since midnight; two readings when the half of the day was not said
    certain: bool  # "nine thirty" may as well be 930


_Said = TypeVar("_Said", DateSaid, TimeSaid)


def _scan(tokens: Sequence[Token], read: Callable[[int], _Said | None]) -> list[_Said]:
    found: list[_Said] = []
    i = 0
    while i < len(tokens):
        if said := read(i):
            found.append(said)
        i = said.stop if said else i + 1
    return found


def find_dates(tokens: Sequence[Token], *, expected: bool = False) -> list[DateSaid]:
    """When a date is `expected`, two-digit years and bare strings of digits count too."""
    return _scan(tokens, lambda i: _named_date(tokens, i, expected) or _numeric_date(tokens, i, expected))


def find_times(tokens: Sequence[Token], dates: Sequence[DateSaid]) -> list[TimeSaid]:
    taken = {i for said in dates for i in range(said.first, said.stop)}
    return _scan(tokens, lambda i: None if i in taken else _time(tokens, i))


def _exists(day: Day) -> bool:
    try:
        date(int(day.year) if len(day.year) == 4 else 2000, day.month, day.day)
    except ValueError:
        return False
    return True


def _skip(tokens: Sequence[Token], i: int, *words: str) -> int:
    for word in words:
        i += at(tokens, i).text == word
    return i


def _pair(tokens: Sequence[Token], i: int) -> tuple[str, int]:
    """One number, where "oh five" is "05"."""
    token, after = at(tokens, i), at(tokens, i + 1)
    if token.text == "0" and len(after.text) == 1 and after.whole >= 0:
        return f"0{after.text}", i + 2
    return (token.text, i + 1) if token.whole >= 0 else ("", i)


def _year(tokens: Sequence[Token], i: int, short: bool) -> tuple[str, int]:
    text, found = "", ("", i)
    for j in range(i, i + 4):
        token, after = at(tokens, j), at(tokens, j + 1)
        if token.kind != "number" or token.whole < 0 or "$" in token.gap:
            break
        text += token.text
        counts_something = after.gap == ":" or after.unit
        if not counts_something and (re.fullmatch(r"(19|20)\d\d", text) or (short and len(text) == 2)):
            found = text, j + 1
    return found


def _named_date(tokens: Sequence[Token], i: int, expected: bool) -> DateSaid | None:
    year, j = _year(tokens, i, short=False)
    if month := MONTHS.get(at(tokens, j).text):
        day, j = _pair(tokens, _skip(tokens, j + 1, "the"))
        if at(tokens, j).gap == ":":
            return None
    else:
        day, j = _pair(tokens, j)
        j = _skip(tokens, j, "day", "of")
        month = MONTHS.get(at(tokens, j).text)
        # In "for 2, March 4th" the month goes with the number after it.
        later = at(tokens, j + 1)
        if at(tokens, i).kind == "number" and later.joined and 0 < later.whole <= 31:
            is_year = _year(tokens, j + 1, expected)[0] and later.kind == "number"
            is_time = at(tokens, j + 2).gap == ":"
            month = month if is_year or is_time else None
        j += 1
    if not month or not day:
        return None
    later_year, stop = _year(tokens, _skip(tokens, j, "um", "uh", "of", "in", "the", "year"), expected)
    if later_year:
        year, j = later_year, stop
    found = Day(year, month, int(day))
    return DateSaid(i, j, found, found) if _exists(found) else None


def _numeric_date(tokens: Sequence[Token], i: int, expected: bool) -> DateSaid | None:
    if tokens[i].kind == "word" or (at(tokens, i - 1).kind != "word" and tokens[i].gap in ("/", "-", ".")):
        return None
    a, b, c, after = (at(tokens, i + n) for n in range(4))
    written = b.gap in ("/", "-", ".") and not a.spelt and min(a.whole, b.whole) >= 0
    if written and c.gap == b.gap and c.whole >= 0 and (after.gap != b.gap or after.kind == "word"):
        return _ordered(i, i + 3, a.text, b.text, c.text)
    if written and b.gap == "/" and not expected:
        return _ordered(i, i + 2, a.text, b.text, "")
    if not expected:
        return None
    stop = i
    while stop < i + 13 and (at(tokens, stop).kind != "word" or at(tokens, stop).text in _SEPARATORS):
        stop += 1
    numbers = [token for token in tokens[i:stop] if token.kind != "word"]
    first, j = _pair(numbers, 0)
    second, j = _pair(numbers, j)
    figures = "".join(token.text for token in numbers)
    splits = [(first, second, "".join(token.text for token in numbers[j:]))]
    if len(figures) in (6, 8):
        splits += [(figures[:2], figures[2:4], figures[4:]), (figures[:4], figures[4:6], figures[6:])]
    return next((said for split in splits if split[2] and (said := _ordered(i, stop, *split))), None)


_SEPARATORS = ("slash", "dash", "dot", "um", "uh")


def _ordered(first: int, stop: int, a: str, b: str, c: str) -> DateSaid | None:
    parts = f"{a} {b} {c}"
    if re.fullmatch(r"(19|20)\d\d \d\d? \d\d?", parts):
        days = [Day(a, int(b), int(c))] * 2
    elif re.fullmatch(r"\d\d? \d\d? ((19|20)?\d\d)?", parts):
        days = [Day(c, int(a), int(b)), Day(c, int(b), int(a))]
    else:
        return None
    said = DateSaid(first, stop, *(day if _exists(day) else None for day in days))
    return said if said.readings else None


def _offset(tokens: Sequence[Token], i: int) -> tuple[int, int]:
    """The minutes in "half past" or "ten to", and where the hour stands."""
    minutes = {"half": 30, "quarter": 15}.get(tokens[i].text, tokens[i].whole)
    j = _skip(tokens, i + 1, "minutes")
    sign = {"past": 1, "after": 1, "to": -1, "till": -1, "before": -1}.get(at(tokens, j).text, 0)
    if sign and 0 < minutes <= 30 and (minutes % 5 == 0 or j > i + 1) and at(tokens, j + 2).gap != ":":
        return sign * minutes, j + 1
    return 0, i


def _time(tokens: Sequence[Token], i: int) -> TimeSaid | None:
    offset, j = _offset(tokens, i)
    token = at(tokens, j)
    if token.text in ("noon", "midday", "midnight"):
        minutes = (0 if token.text == "midnight" else 720) + offset
        return TimeSaid(i, j + 1, frozenset({minutes % 1440}), certain=True)
    if token.kind != "number":
        return None
    hour, minute, colon = token.text, "", at(tokens, j + 1).gap == ":"
    if packed := re.fullmatch(r"(\d\d?)\.?(\d\d)", hour):  # "9.30", "fourteen hundred"
        hour, minute, j = packed[1], packed[2], j + 1
    elif token.whole < 0:
        return None
    else:
        hour, j = _pair(tokens, j) if token.spelt else (hour, j + 1)
        pair, stop = _pair(tokens, j)
        follows = at(tokens, j).joined and at(tokens, j).kind == "number" and at(tokens, stop).gap != ":"
        if len(pair) == 2 and (colon or follows):
            minute, j = pair, stop + (at(tokens, stop).gap == ":" and at(tokens, stop).whole >= 0)
    if int(hour) > 24 or int(minute or 0) > 59:
        return None
    half = _HALF_OF_DAY.match("".join(f"{later.text} " for later in tokens[j : j + 5]))
    before = at(tokens, i - 1).text
    counted = at(tokens, j).unit
    if not half and (counted or "$" in token.gap or not (minute or offset or before in ("at", "around"))):
        return None
    earlier = before if before != "at" else at(tokens, i - 2).text
    part = {"morning": "am", "afternoon": "pm", "evening": "pm"}.get(earlier)
    hours = _hours(hour, (half.lastgroup if half else None) or part)
    readings = frozenset((h * 60 + int(minute or 0) + offset) % 1440 for h in hours)
    stop = j + (half[0].count(" ") if half else 0)
    return TimeSaid(i, stop, readings, certain=bool(half or (minute and colon) or offset > 0))


def _hours(said: str, half: str | None) -> list[int]:
    hour = int(said)
    if hour > 12 or (said.startswith("0") and not half):
        return [hour]
    hour %= 12
    if half == "night":
        half = "am" if hour < 5 else "pm"
    return {"am": [hour], "pm": [hour + 12]}.get(half or "", [hour, hour + 12])

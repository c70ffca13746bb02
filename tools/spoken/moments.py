"""Finds dates and times of day among tokens."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeVar

from onevoice.tools.spoken.pieces import APOSTROPHES, Token, at
from onevoice.tools.spoken.vocabulary import Vocabulary, vocabulary_of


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


def find_dates(tokens: Sequence[Token], language: str = "en", *, expected: bool = False) -> list[DateSaid]:
    """When a date is `expected`, two-digit years and bare strings of digits count too."""
    vocab = vocabulary_of(language)
    return _scan(tokens, lambda i: date_at(tokens, i, vocab, expected=expected))


def find_times(tokens: Sequence[Token], dates: Sequence[DateSaid], language: str = "en") -> list[TimeSaid]:
    vocab, taken = vocabulary_of(language), {i for said in dates for i in range(said.first, said.stop)}
    return _scan(tokens, lambda i: None if i in taken else time_at(tokens, i, vocab))


def date_at(tokens: Sequence[Token], i: int, vocab: Vocabulary, *, expected: bool = False) -> DateSaid | None:
    if tokens[i].kind == "word" and tokens[i].word not in vocab["months"]:
        return None
    return _named_date(tokens, i, vocab, expected) or _numeric_date(tokens, i, vocab, expected)


def is_quantity(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> bool:
    """Whether a sign or the next word says what the number at i counts."""
    after = at(tokens, i + 1)
    signs = at(tokens, i).gap.rstrip()[-1:] + (after.gap.lstrip()[:1] if after.gap[-1:] == " " else "")
    if any(unicodedata.category(sign) == "Sc" for sign in signs) or "%" in after.gap:
        return True
    tables = ("units", "currencies", "cents", "percent", "counted")
    return after.joined and any(vocab[name].skip(tokens, i + 1) > i + 1 for name in tables)


def _scan(tokens: Sequence[Token], read: Callable[[int], _Said | None]) -> list[_Said]:
    found: list[_Said] = []
    i = 0
    while i < len(tokens):
        if said := read(i):
            found.append(said)
        i = said.stop if said else i + 1
    return found


def _exists(day: Day) -> bool:
    try:
        date(int(day.year) if len(day.year) == 4 else 2000, day.month, day.day)
    except ValueError:
        return False
    return True


def _pair(tokens: Sequence[Token], i: int) -> tuple[str, int]:
    """One number, where "oh five" is "05"."""
    token, after = at(tokens, i), at(tokens, i + 1)
    if token.text == "0" and len(after.text) == 1 and after.whole >= 0:
        return f"0{after.text}", i + 2
    return (token.text, i + 1) if token.whole >= 0 else ("", i)


def _year(tokens: Sequence[Token], i: int, vocab: Vocabulary, short: bool) -> tuple[str, int]:
    text, found = "", ("", i)
    short = short or at(tokens, i).gap.endswith(APOSTROPHES)
    for j in range(i, i + 4):
        token = at(tokens, j)
        if token.kind != "number" or token.whole < 0:
            break
        text += token.text
        if re.fullmatch(r"(19|20)\d\d", text) or (short and len(text) == 2):
            stop = vocab["after_figure"].skip(tokens, j + 1)
            if stop > j + 1 or not (at(tokens, j + 1).gap == ":" or is_quantity(tokens, j, vocab)):
                found = text, stop
    return found


def _named_date(tokens: Sequence[Token], i: int, vocab: Vocabulary, expected: bool) -> DateSaid | None:
    year, j = _year(tokens, i, vocab, short=False)
    month, day, j = _month_then_day(tokens, j, vocab) or _day_then_month(tokens, j, vocab, expected)
    if not month or not day:
        return None
    start = vocab["before_year"].skip(tokens, vocab["hesitations"].skip(tokens, j))
    later_year, stop = _year(tokens, start, vocab, expected)
    if later_year:
        year, j = later_year, stop
    found = Day(year, int(month), int(day))
    return DateSaid(i, j, found, found) if _exists(found) else None


def _month_then_day(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> tuple[str, str, int] | None:
    month, j = vocab["months"].find(tokens, i)
    # French "sept" is a number before it is a month.
    if not month or (j == i + 1 and tokens[i].spelt):
        return None
    day, j = _pair(tokens, vocab["before_day"].skip(tokens, j))
    stop = vocab["after_figure"].skip(tokens, j)
    if stop == j and (at(tokens, j).gap == ":" or is_quantity(tokens, j - 1, vocab)):
        return None
    return month, day, stop


def _day_then_month(
    tokens: Sequence[Token], i: int, vocab: Vocabulary, expected: bool
) -> tuple[str, str, int]:
    day, j = _pair(tokens, i)
    j = vocab["before_month"].skip(tokens, j)
    month, stop = vocab["months"].find(tokens, j)
    named, later = at(tokens, j), at(tokens, stop)
    new_sentence = named.gap.startswith(". ") and not vocab.dotted_days
    if not day or not month or new_sentence or (named.spelt and (tokens[i].spelt or j > i + 1)):
        return "", "", i
    # In "for 2, March 4th" the month goes with the number after it.
    if tokens[i].kind == "number" and not vocab.day_first and later.joined and 0 < later.whole <= 31:
        is_year = _year(tokens, stop, vocab, expected)[0] and later.kind == "number"
        if not is_year and at(tokens, stop + 1).gap != ":":
            return "", "", i
    return month, day, stop


def _numeric_date(tokens: Sequence[Token], i: int, vocab: Vocabulary, expected: bool) -> DateSaid | None:
    if tokens[i].kind == "word" or (at(tokens, i - 1).kind != "word" and tokens[i].gap in ("/", "-", ".")):
        return None
    a, b, c, after = (at(tokens, i + n) for n in range(4))
    written = b.gap in ("/", "-", ".") and not a.spelt and min(a.whole, b.whole) >= 0
    if written and c.gap == b.gap and c.whole >= 0 and (after.gap != b.gap or after.kind == "word"):
        return _ordered(i, i + 3, a.text, b.text, c.text)
    if written and b.gap == "/" and not expected:
        return _ordered(i, i + 2, a.text, b.text, "")
    return _spoken_figures(tokens, i, vocab) if expected else None


def _spoken_figures(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> DateSaid | None:
    """A date such as "oh three oh four eighty-five", or "the fourth of the third, eighty-five"."""
    numbers: list[Token] = []
    j = stop = i
    while j < i + 16 and at(tokens, j).kind != "word":
        numbers.append(tokens[j])
        stop = j + 1
        j = max(vocab[name].skip(tokens, stop) for name in ("between_digits", "before_month", "before_year"))
    first, j = _pair(numbers, 0)
    day_first = vocab["before_month"].skip(tokens, i + j) > i + j
    second, j = _pair(numbers, j)
    figures = "".join(token.text for token in numbers)
    splits = [(first, second, "".join(token.text for token in numbers[j:]))]
    if len(figures) in (6, 8):
        splits += [(figures[:2], figures[2:4], figures[4:]), (figures[:4], figures[4:6], figures[6:])]
    said = next((said for split in splits if split[2] and (said := _ordered(i, stop, *split))), None)
    return (
        DateSaid(i, stop, said.day_first, said.day_first) if said and said.day_first and day_first else said
    )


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


def time_at(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> TimeSaid | None:
    before, j = _minutes_before_hour(tokens, i, vocab)
    named, stop = vocab["named_hours"].find(tokens, j)
    if named:
        after, stop = _minutes_after_hour(tokens, stop, vocab)
        return TimeSaid(i, stop, frozenset({(int(named) * 60 + before + after) % 1440}), certain=True)
    if at(tokens, j).kind != "number" or not (clock := _clock(tokens, j, vocab)):
        return None
    hour, minute, j, marked = clock
    led = bool(vocab["at"].ends_at(tokens, i))
    if led and not marked:
        j = vocab["hours"].skip(tokens, j)
    is_hour = led or marked or vocab["after_hour"].skip(tokens, j) > j
    after, j = _minutes_after_hour(tokens, j, vocab) if is_hour and not minute else (0, j)
    half, stop = vocab["halves"].find(tokens, j)
    if not (half or marked) and (is_quantity(tokens, j - 1, vocab) or not (minute or before or led)):
        return None
    earlier = (vocab["halves"].ends_at(tokens, i - n) for n in range(3 if led else 1))
    hours = _hours(hour, half or next(filter(None, earlier), ""))
    readings = frozenset((h * 60 + int(minute or 0) + before + after) % 1440 for h in hours)
    sure_offset = before > 0 or (before < 0 and tokens[i].kind == "word")
    return TimeSaid(i, stop, readings, certain=bool(half or marked or sure_offset or after))


def _clock(tokens: Sequence[Token], j: int, vocab: Vocabulary) -> tuple[str, str, int, bool] | None:
    """The hour, its minutes, where they stop, and whether a colon or a word such as "o'clock" marks them."""
    token, minute = tokens[j], ""
    if packed := re.fullmatch(r"(\d\d?)\.?(\d\d)", token.text):  # "9.30", "fourteen hundred"
        hour, minute, j = packed[1], packed[2], j + 1
    elif token.whole < 0:
        return None
    else:
        hour, j = _pair(tokens, j) if token.spelt else (token.text, j + 1)
    start = vocab["oclock"].skip(tokens, j)
    marked, j = start > j, start
    pair, stop = _pair(tokens, j)
    colon = at(tokens, j).gap == ":"
    follows = at(tokens, j).joined and at(tokens, j).kind == "number" and at(tokens, stop).gap != ":"
    if not minute and (len(pair) == 2 or (marked and pair)) and (colon or follows):
        end = vocab["minutes"].skip(tokens, stop)
        if end > stop or colon or not is_quantity(tokens, stop - 1, vocab):
            seconds = at(tokens, end).gap == ":" and at(tokens, end).whole >= 0
            minute, j, marked = pair, vocab["oclock"].skip(tokens, end + seconds), marked or colon
    return (hour, minute, j, marked) if int(hour) <= 24 and int(minute or 0) <= 59 else None


def _minutes_before_hour(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> tuple[int, int]:
    """The minutes in "half past" or "ten to", and where the hour stands."""
    minutes, j = vocab["before_hour"].find(tokens, i)
    if minutes:
        return int(minutes), j
    if tokens[i].kind != "number" or not 0 < tokens[i].whole <= 30:
        return 0, i
    j = vocab["minutes"].skip(tokens, i + 1)
    sign, stop = vocab["minutes_to_hour"].find(tokens, j)
    if sign and (tokens[i].whole % 5 == 0 or j > i + 1) and at(tokens, stop + 1).gap != ":":
        half, stop = vocab["before_hour"].find(tokens, stop)  # German "fünf vor halb zehn"
        return int(sign) * tokens[i].whole + int(half or 0), stop
    return 0, i


def _minutes_after_hour(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> tuple[int, int]:
    """The minutes in "y media" or "moins dix", and where they stop."""
    minutes, stop = vocab["after_hour"].find(tokens, i)
    if minutes:
        return int(minutes), stop
    sign, j = vocab["hour_to_minutes"].find(tokens, i)
    if sign and at(tokens, j).kind == "number" and 0 < tokens[j].whole < 60:
        stop = vocab["minutes"].skip(tokens, j + 1)
        if stop > j + 1 or not is_quantity(tokens, j, vocab):
            return int(sign) * tokens[j].whole, stop
    return 0, i


def _hours(said: str, half: str) -> list[int]:
    hour = int(said)
    if hour > 12 or (said.startswith("0") and not half):
        return [hour]
    hour %= 12
    if half == "night":
        half = "am" if hour < 5 else "pm"
    return {"am": [hour], "pm": [hour + 12]}.get(half, [hour, hour + 12])

"""Reads the figures out of one source, into `Givens`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from onevoice.tools.claims.fields import Field, size_of
from onevoice.tools.claims.givens import MAX_COUNT, Given, Givens, MonthDay, Row, cents
from onevoice.tools.claims.labels import Label, key_label, labels
from onevoice.tools.claims.words import Words, lower, tool_words
from onevoice.tools.spoken import Kind, Value, find_values

MINUTES_IN = {"minute": 1, "hour": 60}
DAYS_IN = {"day": 1, "week": 7}
LONGEST_NAME = 6  # words

_PLAIN_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,20})?")
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)[\d:.Z+-]*)?|(\d\d):(\d\d)(?::\d\d)?")
_IDENTIFIER = re.compile(r"#?\b(?=[\w-]{0,40}[A-Za-z])(?=[\w-]{0,40}\d)[\w-]{3,40}|[A-Z]{3,40}")
_SHORT_TEXT = 80


class Origin(Enum):
    DOCUMENT = auto()  # the prompt, the record or a passage
    RESULT = auto()
    ARGUMENTS = auto()
    CALLER = auto()
    AGENT = auto()


class Source:
    """What was spoken allows a figure, but never contradicts one."""

    def __init__(self, givens: Givens, origin: Origin, turn: int, words: Words, tool: str = "") -> None:
        self._givens = givens
        self._origin = origin
        self._spoken = origin in (Origin.CALLER, Origin.AGENT)
        self._turn = turn if origin in (Origin.RESULT, Origin.ARGUMENTS) else -1
        self._words = words
        self._tool = tool
        self._field = Field("", "", None)
        self._totals: Counter[tuple[str, str]] = Counter()
        self._row_amounts: defaultdict[int, set[int]] = defaultdict(set)
        self._row_names: defaultdict[int | str, set[int]] = defaultdict(set)

    def read(self, fields: Sequence[Field]) -> Iterator[int]:
        """Yields the size of each field that it has read."""
        for field in fields:
            if field.value is None or isinstance(field.value, bool):
                continue
            self._field, text = field, str(field.value)
            label = key_label(field.parent, field.key, self._tool, self._words)
            if not self._spoken and _PLAIN_NUMBER.fullmatch(text):
                self._number(text, label)
            elif moment := _ISO.fullmatch(text):
                self._iso(moment, label)
            elif field.key and _IDENTIFIER.fullmatch(text):
                self._code(_squashed(text), text, label)
            else:
                self._prose(text, label)
            yield size_of(field)
        self._givens.amounts.allowed.update(self._totals.values())
        in_result = set[int]().union(*self._row_amounts.values())
        for name, rows in self._row_names.items():
            if amounts := set[int]().union(*(self._row_amounts[row] for row in rows)):
                self._givens.rows[name] = Row(amounts, in_result)

    def _number(self, text: str, label: Label) -> None:
        number, givens = abs(Decimal(text)), self._givens
        amount = cents(number)
        givens.percents.allowed.update((amount, cents(number * 100)))
        if text.isdigit() and len(text) >= 3:
            self._code(text, text, label, names_row=False)
        for unit in label.units:
            self._span(number, unit)
        if label.percentage:
            self._percent(number * 100 if number < 1 else number, text, label)
        elif label.amount or len(text.partition(".")[2]) == 2:
            self._amount(amount, text, label)
            self._totals[self._field.parent, self._field.key] += amount
            givens.amounts.allowed.add(amount // 100)  # some services count in cents
        elif not label.not_an_amount:  # under a key that says nothing, a larger number may well be money
            givens.allow_amount(amount)
            givens.amounts.add(amount, self._given(text, label) if number > MAX_COUNT else None)
        if label.quantity or (self._origin is Origin.ARGUMENTS and not label.amount):
            self._count(number)

    def _iso(self, moment: re.Match[str], label: Label) -> None:
        year, month, day, *clock = moment.groups()
        if year:
            self._day(year, (int(month), int(day)), self._given(moment[0], label))
        if hour := clock[0] or clock[2]:
            self._time(int(hour) * 60 + int(clock[1] or clock[3]), self._given(moment[0], label))

    def _prose(self, text: str, key: Label) -> None:
        if self._field.key and 0 < len(name := row_name(text).split()) <= LONGEST_NAME:
            self._row_names[" ".join(name)].update(self._field.rows[-1:])
        self._givens.allow_codes(map(_squashed, _IDENTIFIER.findall(text)))
        if self._spoken:
            self._givens.relative_days |= self._words.has("relative_day", lower(text))
        read = _read_short if len(text) < _SHORT_TEXT else _read
        for words in (self._words,) if self._spoken else tool_words(self._words):
            for value, near in read(text, words):
                label = Label(
                    near.stems | key.stems, amount=near.amount, reference=near.reference or key.reference
                )
                self._value(value, text[value.start : value.end], label)

    def _value(self, value: Value, written: str, label: Label) -> None:
        givens, given = self._givens, self._given(written, label)
        if len(value.code) >= 3:
            self._code(value.code, written, label, names_row=False)
        for day in value.days:
            self._day(day.year, (day.month, day.day), given if value.kind is Kind.DATE else None)
        for minutes in value.minutes:
            self._time(minutes, self._given(written, label) if value.kind is Kind.TIME else None)
        if value.kind in (Kind.WEEKDAY, Kind.RELATIVE_DAY, Kind.ORDINAL) and self._spoken and not value.weak:
            givens.relative_days = True
        if not value.numbers:
            return
        number = abs(value.numbers[0])
        bare = value.kind is Kind.NUMBER and not value.unit and self._origin is not Origin.AGENT
        givens.percents.allowed.add(cents(number))
        if label.amount or bare or self._origin is Origin.CALLER:
            for reading in value.numbers:
                givens.allow_amount(cents(reading))
        if label.amount or (self._origin is Origin.CALLER and bare and number > MAX_COUNT):
            self._amount(cents(number), written, label)
        elif value.kind is Kind.PERCENT:
            self._percent(number, written, label)
        elif value.kind is Kind.NUMBER:
            self._span(number, value.unit)
            if self._origin is Origin.CALLER:
                self._count(number)

    def _amount(self, amount: int, written: str, label: Label) -> None:
        givens = self._givens
        givens.allow_amount(amount)
        givens.amounts.add(amount, self._given(written, label))
        if self._spoken:
            givens.ever_spoken.add(amount)
        if amount:
            (givens.spoken_amounts if self._spoken else givens.source_amounts).note(amount)
        for row in self._field.rows:
            self._row_amounts[row].add(amount)

    def _percent(self, number: Decimal, written: str, label: Label) -> None:
        self._givens.percents.add(cents(number), self._given(written, label))
        self._givens.shares.note(float(number) / 100)

    def _day(self, year: str, day: MonthDay, given: Given | None) -> None:
        self._givens.days.add(day, given)
        self._givens.years.setdefault(day, set()).add(year[-2:])

    def _time(self, minutes: int, given: Given | None) -> None:
        self._givens.times.add(minutes, given)
        self._row_names[minutes].update(self._field.rows[-1:])

    def _code(self, code: str, written: str, label: Label, *, names_row: bool = True) -> None:
        self._givens.allow_codes([code])
        if label.reference:
            self._givens.references.add(code, self._given(written, label))
        if names_row and not code.isalpha():
            self._row_names[code].update(self._field.rows[-1:])

    def _count(self, number: Decimal) -> None:
        if 2 <= number <= MAX_COUNT and number == int(number):
            self._givens.counts.note(int(number))

    def _span(self, number: Decimal, unit: str) -> None:
        for spans, sizes in ((self._givens.day_spans, DAYS_IN), (self._givens.minute_spans, MINUTES_IN)):
            if unit in sizes and number < 1000:
                spans.note(int(number * sizes[unit]))

    def _given(self, written: str, label: Label) -> Given | None:
        return None if self._spoken else Given(written, set(label.stems), self._turn)


def row_name(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _squashed(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()


def _read(text: str, words: Words) -> Sequence[tuple[Value, Label]]:
    values = find_values(text, words.code)
    return tuple(zip(values, labels(text, values, words), strict=True))


_read_short = lru_cache(maxsize=2048)(_read)  # the rows of a result repeat their short texts

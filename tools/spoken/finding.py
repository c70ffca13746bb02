"""Finds the values in a text: numbers, money, percentages, dates, days, times and codes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from babel.numbers import get_currency_name

from onevoice.tools.spoken.moments import Day, date_at, is_quantity, time_at
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.spelling import Form, Spelled, spelled_at
from onevoice.tools.spoken.tokens import tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, locale_of, vocabulary_of

LONGEST_CODE = 48  # tokens; a longer string of digits is found in parts
_ISO_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?")
_OPENING = (
    *("months", "weekdays", "relative_days", "named_hours", "before_hour", "halves"),
    *("letters", "alphabet", "repeats"),
)
_DOLLAR_SIGN = ("dollar", "peso", "real")


class Kind(StrEnum):
    NUMBER = auto()
    ORDINAL = auto()
    MONEY = auto()
    PERCENT = auto()
    DATE = auto()
    MONTH = auto()
    WEEKDAY = auto()
    RELATIVE_DAY = auto()
    TIME = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Value:
    """`kind` is the likeliest reading. Others may be filled in too: "nine thirty" is a time, and 930."""

    kind: Kind
    start: int
    end: int
    numbers: tuple[Decimal, ...] = ()  # the likeliest first
    days: tuple[Day, ...] = ()  # the likeliest first
    minutes: frozenset[int] = frozenset()  # since midnight
    index: int | None = None  # a weekday from Monday's 0, a month from 1, or days from today
    code: str = ""  # capitals and digits
    unit: str = ""  # "EUR", or "dollar" or "$" where that is all that is known; "%"; "month"
    weak: bool = False  # a lone "one", "second" or "May", which may be no value at all

    def agrees(self, other: "Value") -> bool:
        """Whether the two can be the same value. A unit, a year, or "pm" may go unsaid."""
        if self.index is not None or other.index is not None:
            return (self.kind, self.index) == (other.kind, other.index)
        if self.minutes & other.minutes and Kind.TIME in (self.kind, other.kind):
            return True
        if any(day.agrees(another) for day in self.days for another in other.days):
            return True
        if self.code and self.code == other.code and Kind.CODE in (self.kind, other.kind):
            return True
        return _same_unit(self.unit, other.unit) and not set(self.numbers).isdisjoint(other.numbers)


def find_values(text: str, language: str = "en", folder: Path | None = None) -> list[Value]:
    """In order, and never overlapping."""
    return read_values(text, language, folder)[1]


def read_values(text: str, language: str, folder: Path | None = None) -> tuple[list[Token], list[Value]]:
    """The text's tokens, and the values among them."""
    text = _ISO_TIME.sub(lambda match: f" {match[1]}".ljust(len(match[0])), text)
    tokens = tokenize(text, language, folder)
    return tokens, _Finder(text, tokens, vocabulary_of(language, folder)).values()


@cache
def _signs() -> dict[str, str]:
    symbols = {symbol: code for code, symbol in locale_of("en").currency_symbols.items()}
    return symbols | {"$": "$", "US$": "USD", "$US": "USD", "￥": "JPY"}


@cache
def _same_unit(a: str, b: str) -> bool:
    def wider(unit: str) -> set[str]:
        name = get_currency_name(unit, 1, "en").split()[-1].lower()
        return {unit, name, "$" if name in _DOLLAR_SIGN else name}

    return not a or not b or a in wider(b) or b in wider(a)


_Found = tuple[Value, int]  # and the token at which it stops


class _Finder:
    def __init__(self, text: str, tokens: Sequence[Token], vocab: Vocabulary) -> None:
        self._text, self._tokens, self._vocab = text, tokens, vocab
        self._openers = vocab.first_words(_OPENING)

    def values(self) -> list[Value]:
        values: list[Value] = []
        i = 0
        while i < len(self._tokens):
            if not self._may_start(i):
                i += 1
                continue
            found = self._date(i) or self._time(i) or self._day(i) or self._code(i) or self._number(i)
            if found:
                value, i = found
                start = max(value.start, values[-1].end) if values else value.start
                values.append(value if start == value.start else replace(value, start=start))
            else:
                i = max(i + 1, self._vocab["halves"].skip(self._tokens, i))
        return values

    def _may_start(self, i: int) -> bool:
        token, after = self._tokens[i], at(self._tokens, i + 1)
        coded = len(token.word) == 1 or (after.kind == "number" and after.glued)
        return coded or token.kind != "word" or token.word in self._openers

    def _span(self, first: int, stop: int) -> tuple[int, int]:
        return self._tokens[first].start, self._tokens[stop - 1].end

    def _date(self, i: int) -> _Found | None:
        if not (said := date_at(self._tokens, i, self._vocab)):
            return None
        days = said.readings[:: -1 if self._vocab.day_first else 1]
        return Value(Kind.DATE, *self._span(i, said.stop), days=tuple(dict.fromkeys(days))), said.stop

    def _time(self, i: int) -> _Found | None:
        if not (said := time_at(self._tokens, i, self._vocab)):
            return None
        time = Value(Kind.TIME, *self._span(i, said.stop), minutes=said.minutes)
        number, stop = self._code(i) or self._number(i) or (time, i)
        if stop == said.stop and not (said.certain and self._tokens[stop - 1].kind != "word"):
            # "Deux heures" is a length of time too, and "at 12" may be a house.
            alone = stop == i + 1 and not self._vocab["at"].ends_at(self._tokens, i)
            if number.kind is Kind.NUMBER or (self._tokens[i].spelt and self._tokens[i].text.strip("0")):
                return replace(number, kind=number.kind if alone else Kind.TIME, minutes=said.minutes), stop
        other = stop > said.stop or (stop == said.stop and number.kind is not Kind.NUMBER)
        return None if other and not said.certain else (time, said.stop)

    def _day(self, i: int) -> _Found | None:
        tokens, vocab = self._tokens, self._vocab
        tables = (
            ("weekdays", Kind.WEEKDAY),
            ("relative_days", Kind.RELATIVE_DAY),
            ("whole_months", Kind.MONTH),
        )
        for table, kind in tables:
            index, stop = vocab[table].find(tokens, i)
            if index:
                weak = stop == i + 1 and tokens[i].word in vocab["common"]
                return Value(kind, *self._span(i, stop), index=int(index), weak=weak), stop
        return None

    def _code(self, i: int) -> _Found | None:
        """Letters with digits, three spelled letters, or digits with pauses between them."""
        tokens = self._tokens
        parts: list[Spelled] = []
        j = i
        while j < i + LONGEST_CODE and (part := self._code_part(j, at_start=j == i)):
            paused = j > i and not tokens[j].joined
            if paused and (
                tokens[j].gap not in (", ", ",") or len(part.characters + parts[-1].characters) > 3
            ):
                break
            parts.append(part)
            j = part.stop
        while parts and parts[-1].form is Form.SIGN:
            parts.pop()
        if len(parts) < 2:
            return None
        stop, forms = parts[-1].stop, [part.form for part in parts]
        code = "".join(part.characters for part in parts if part.form is not Form.SIGN).upper()
        letters = len(forms) - forms.count(Form.DIGITS) - forms.count(Form.SIGN)
        if not letters:
            enough = (
                len(parts) >= 3
                and len(code) < 2 * len(parts)
                and any("," in t.gap for t in tokens[i + 1 : stop])
            )
        elif Form.DIGITS not in forms:
            enough = letters >= 3
        elif letters == 1 and Form.ALPHABET in forms:  # "Delta 1234"
            enough = False
        else:
            enough = len(code) >= 3 or tokens[i + 1].glued
        return (self._digit_string(Kind.CODE, code, i, stop), stop) if enough else None

    def _code_part(self, i: int, at_start: bool) -> Spelled | None:
        tokens, vocab = self._tokens, self._vocab
        token, before, after = at(tokens, i), at(tokens, i - 1), at(tokens, i + 1)
        part = spelled_at(tokens, i, vocab)
        if part and part.form is Form.DIGITS:
            time = time_at(tokens, i, vocab)
            apart = is_quantity(tokens, i, vocab) or (time and time.certain) or date_at(tokens, i, vocab)
            return None if "." in token.text or (apart and (at_start or not token.glued)) else part
        if part and part.form is Form.SIGN:
            return part if not at_start and part.characters == "-" else None
        if part and part.form is not Form.COMMON:
            return part
        attached = (after.glued and after.kind == "number") or (token.glued and before.kind == "number")
        if token.raw.isupper() and token.raw.isascii() and token.word not in vocab["currencies"]:
            opens_sentence = not before.text or any(mark in token.gap for mark in ".!?:")
            beside = len(after.raw) == 1 or (not opens_sentence and (after.kind == "number" or not at_start))
            if attached or (part and beside):
                return Spelled(token.word, i + 1, Form.LETTER)
        if token.raw.isascii() and after.kind == "number" and not after.gap:
            return Spelled(token.word, i + 1, Form.LETTER)
        return None

    def _digit_string(self, kind: Kind, code: str, first: int, stop: int) -> Value:
        counts = code.isdecimal() and (len(code) <= 2 or not code.startswith("0"))
        return Value(kind, *self._span(first, stop), numbers=(Decimal(code),) if counts else (), code=code)

    def _number(self, i: int) -> _Found | None:
        tokens, vocab = self._tokens, self._vocab
        token = tokens[i]
        if token.kind == "word":
            return None
        if token.kind == "ordinal":
            return Value(
                Kind.ORDINAL, token.start, token.end, (Decimal(token.text),), weak=token.spelt
            ), i + 1
        stop = i + 1
        while stop < i + LONGEST_CODE and self._continues(stop):
            stop += 1
        value, stop = self._with_unit(self._group(i, stop), i, stop)
        dash = re.search(r"(?:^|\s)[-\u2212][^\w\s]?$", token.gap[-3:]) and (i == 0 or " " in token.gap)
        if dash or (token.joined and at(tokens, i - 1).word in vocab["minus"]):
            start = token.start - len(token.gap.split()[-1]) if dash else tokens[i - 1].start
            value = replace(value, start=start, numbers=tuple(-n for n in value.numbers), code="")
        return value, stop

    def _continues(self, i: int) -> bool:
        """Numbers with no pause between them are one, as in "one thirty-six" and "(800) 555-0102"."""
        token, before = at(self._tokens, i), self._tokens[i - 1]
        if token.kind != "number" or "." in token.text + before.text:
            return False
        if not token.spelt and not before.spelt:
            either = is_quantity(self._tokens, i, self._vocab) or is_quantity(
                self._tokens, i - 1, self._vocab
            )
            if either or at(self._tokens, i + 1).gap == ":":
                return False
        return token.joined or token.gap.strip() in ("(", ")") or token.gap in (".", "/")

    def _group(self, i: int, stop: int) -> Value:
        group = self._tokens[i:stop]
        figures, last = "".join(token.text for token in group), group[-1]
        if len(group) == 1 and ("." in figures or last.other):
            numbers = tuple(Decimal(text) for text in (figures, last.other) if text)
            return Value(Kind.NUMBER, last.start, last.end, numbers, code="" if "." in figures else figures)
        spelled = len(group) > 1 and not (last.spelt and len(last.text) == 2)
        kind = Kind.CODE if spelled or (len(figures) > 2 and figures[0] == "0") else Kind.NUMBER
        value = self._digit_string(kind, figures, i, stop)
        if len(group) > 1 and not spelled:  # "nineteen ninety-nine", as a price
            return replace(value, numbers=(*value.numbers, Decimal(figures).scaleb(-2)))
        return replace(value, weak=True) if last.spelt and figures == "1" else value

    def _with_unit(self, value: Value, i: int, stop: int) -> _Found:
        tokens, vocab = self._tokens, self._vocab
        sign, start, end = self._sign(value, i)
        if at(tokens, stop).joined or (sign and end == value.end):
            if money := self._named_money(value, stop):
                return replace(money[0], start=start), money[1]
            for table, kind in (("percent", Kind.PERCENT), ("units", Kind.NUMBER)):
                unit, after = vocab[table].find(tokens, stop)
                if unit and not sign:
                    unit = "%" if kind is Kind.PERCENT else unit
                    return Value(kind, start, tokens[after - 1].end, value.numbers, unit=unit), after
        if not sign:
            return value, stop
        if sign == "%":
            return Value(Kind.PERCENT, start, end, value.numbers, unit=sign), stop
        return Value(Kind.MONEY, start, end, self._amounts(value), unit=sign), stop

    def _sign(self, value: Value, i: int) -> tuple[str, int, int]:
        """The currency or percent sign beside a number, and the span of both."""
        text, token, before = self._text, self._tokens[i], at(self._tokens, i - 1)
        sign = token.gap.rstrip()[-1:]
        trails = before.kind == "number" and token.gap[-1:].isspace()  # the € of "5 € 10"
        if sign and unicodedata.category(sign) == "Sc" and not trails:
            start = token.start - len(token.gap) + token.gap.rindex(sign)
            if start == before.end and before.raw + sign in _signs():  # "R$"
                sign, start = before.raw + sign, before.start
            return _signs().get(sign, sign), start, value.end
        if after := re.match(r"\s?([A-Z]{1,2}\$|\$US|[^\w\s])(?!\d)", text[value.end : value.end + 5]):
            sign = unicodedata.normalize("NFKC", after[1])
            if sign == "%" or sign in _signs() or unicodedata.category(sign[0]) == "Sc":
                return _signs().get(sign, sign), value.start, value.end + after.end()
        if token.joined and self._vocab["currencies"].words.get(before.word) == before.raw:  # "USD 50"
            return before.raw, before.start, value.end
        return "", value.start, value.end

    def _amounts(self, value: Value) -> tuple[Decimal, ...]:
        """Money has no third decimal place, so "1,250" has one reading."""
        return value.numbers[:1] + tuple(n for n in value.numbers[1:] if n * 1000 != value.numbers[0])

    def _named_money(self, value: Value, i: int) -> _Found | None:
        """A number and its currency in words, with any cents."""
        tokens, vocab = self._tokens, self._vocab
        amounts = self._amounts(value)
        if (stop := vocab["cents"].skip(tokens, i)) > i:
            return Value(Kind.MONEY, value.start, tokens[stop - 1].end, tuple(n / 100 for n in amounts)), stop
        cents, j = 0, i
        if at(tokens, i).word in vocab["before_cents"] and 0 <= at(tokens, i + 1).whole < 100:
            cents, j = tokens[i + 1].whole, i + 2  # "doce con cincuenta euros"
        currency, stop = vocab["currencies"].find(tokens, vocab["before_currency"].skip(tokens, j))
        if not currency:
            return None
        if not cents:
            cents, stop = self._cents(stop)
        amounts = tuple(n + Decimal(cents) / 100 for n in amounts)
        return Value(Kind.MONEY, value.start, tokens[stop - 1].end, amounts, unit=currency), stop

    def _cents(self, i: int) -> tuple[int, int]:
        tokens, vocab = self._tokens, self._vocab
        linked = at(tokens, i).word in vocab["and"]
        j = i + (linked or at(tokens, i).word in vocab["before_cents"])
        cents, after = at(tokens, j), at(tokens, j + 1)
        if cents.kind == "number" and 0 <= cents.whole < 100:
            if (stop := vocab["cents"].skip(tokens, j + 1)) > j + 1:
                return cents.whole, stop
            last = (not after.joined and after.gap != ":") or after.word in vocab["common"]
            if last and not linked and cents.joined and cents.whole > 1 and not date_at(tokens, j, vocab):
                return cents.whole, j + 1
        return 0, i

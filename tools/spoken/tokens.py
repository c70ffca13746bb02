"""Splits text into words and numbers, so that "thirty-six" and "36" become the same token."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from onevoice.tools.spoken.language import fold


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    kind: Literal["word", "number", "ordinal"]
    start: int
    end: int
    gap: str  # what stands between this token and the one before
    spelt: bool = False  # a number that came as words

    @property
    def joined(self) -> bool:
        return self.gap in ("-", "\u2010", "\u2011", "\u2013") or not self.gap.strip(" \u00a0\u202f")

    @property
    def unit(self) -> bool:
        """Whether it says what the number before it counts."""
        return self.joined and bool(_UNIT.fullmatch(self.text))

    @property
    def whole(self) -> int:
        """Its value if it can be part of a date or a time, or else -1."""
        return int(self.text) if len(self.text) <= 4 and self.text.isdecimal() else -1


_UNIT = re.compile(r"(dollar|pound|euro|cent|month|year|day|week|night|minute|ticket)s?|percent|people")
_NOTHING = Token("", "word", 0, 0, "\n")
_PIECE = re.compile(
    r"(?P<ordinal>\d+)(?:st|nd|rd|th)\b"
    r"|(?P<number>\d{1,3}(?:,\d{3}){1,6}(?!\d)(?:\.\d+)?|(?<!\d\.)\d+\.\d+(?!\.?\d)|\d+)"
    r"|(?:[^\W\d_]|[\u0300-\u036f])+",
    re.IGNORECASE,
)


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * n for n, word in enumerate(words.split())}


_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
    1,
) | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10)
_CARDINALS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    0,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:n]: i for i, name in enumerate(_MONTH_NAMES.split(), 1) for n in (3, 9)} | {"sept": 9}
_SMALL = _CARDINALS | _ORDINALS
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000, "million": 10**6, "billion": 10**9}
_FRACTIONS = {"a half": "0.5", "one half": "0.5", "a quarter": "0.25", "three quarters": "0.75"}
_ZEROS = ("oh", "o", "nought", "naught")
_REPEATS = {"double": 2, "triple": 3, "treble": 3}


def at(tokens: Sequence[Token], i: int) -> Token:
    return tokens[i] if 0 <= i < len(tokens) else _NOTHING


def tokenize(text: str) -> list[Token]:
    pieces = list(_pieces(text))
    tokens: list[Token] = []
    i = 0
    while i < len(pieces):
        token, i = _token(pieces, i, at(tokens, len(tokens) - 1))
        tokens.append(token)
    return tokens


def plain(number: Decimal | str) -> str:
    """Without the zeros that end a fraction. Leading zeros stay, since they matter in a code."""
    text = number if isinstance(number, str) else f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _pieces(text: str) -> Iterator[Token]:
    end = 0
    for match in _PIECE.finditer(text):
        gap, end = text[end : match.start()], match.end()
        if figures := match["ordinal"] or match["number"]:
            figures = "".join(c if c == "." else str(int(c)) for c in figures if c != ",")
            yield Token(figures, "ordinal" if match["ordinal"] else "number", match.start(), end, gap)
        else:
            yield Token(fold(match[0]), "word", match.start(), end, gap)


def _next(pieces: list[Token], i: int) -> str:
    """The piece at i, if no punctuation parts it from the one before."""
    return at(pieces, i).text if at(pieces, i).joined else ""


def _digit(word: str) -> str:
    if word in _ZEROS:
        return "0"
    figure = str(_CARDINALS.get(word, word))
    return figure if len(figure) == 1 and figure.isdecimal() else ""


def _token(pieces: list[Token], i: int, before: Token) -> tuple[Token, int]:
    piece, after = pieces[i], _next(pieces, i + 1)
    if piece.text in _REPEATS and _digit(after):
        text, end = _digit(after) * _REPEATS[piece.text], i + 2
    elif piece.text in _ZEROS and after != "point":
        listed = _digit(at(pieces, i + 1).text) and at(pieces, i + 2).gap == ", "  # "oh, one, two"
        among_digits = (
            listed or _digit(after) or (before.kind == "number" and piece.gap.strip() in ("", ",", "-"))
        )
        if not among_digits or at(pieces, i + 1).text == "clock":
            return piece, i + 1
        text, end = "0", i + 1
    else:
        value, end = _number(pieces, i, 10**12)
        if end == i or (end == i + 1 and piece.kind != "word"):
            return piece, i + 1
        text = plain(value)
    last = pieces[end - 1]
    kind: Literal["number", "ordinal"] = "ordinal" if last.text in _ORDINALS else "number"
    return replace(piece, text=text, kind=kind, end=last.end, spelt=True), end


def _number(pieces: list[Token], i: int, limit: int) -> tuple[Decimal, int]:
    """The longest number that starts at i with scale words under `limit`, and where it ends."""
    value, end = _small(pieces, i)
    used = 0
    while end > i and pieces[end - 1].text not in _ORDINALS:
        scale = _SCALES.get(_next(pieces, end), 0)
        if not used < scale < limit:
            break
        value, end, used = value * scale, end + 1, scale
        linked = _next(pieces, end) == "and"
        start = end + linked
        if at(pieces, start).kind != "word" or not (
            at(pieces, start).joined or (scale > 100 and at(pieces, start).gap == ", ")
        ):
            continue
        rest, stop = _number(pieces, start, scale)
        # "Eight hundred five five five" is a phone number, and "thousand, thirty-six" two numbers.
        spelling = not linked and stop == start + 1 and rest < 10 and _digit(_next(pieces, stop))
        listing = not at(pieces, start).joined and rest < 100
        if stop > start and 0 < rest < scale and not spelling and not listing:
            value, end = value + rest, stop
    return value, end


def _small(pieces: list[Token], i: int) -> tuple[Decimal, int]:
    """A numeral or a number under a hundred, with its fraction."""
    word, after = at(pieces, i).text, _next(pieces, i + 1)
    if word == "a" and after in _SCALES and after not in ("k", "grand"):
        return Decimal(1), i + 1
    if (word, after) == ("half", "a") and _next(pieces, i + 2) in (*_SCALES, "percent"):
        return Decimal("0.5"), i + 2
    if at(pieces, i).kind == "number":
        value, end = Decimal(word[:40]), i + 1
    elif word in _SMALL or word in _ZEROS:
        value, end = Decimal(_SMALL.get(word, 0)), i + 1
        # In "May twenty two thousand one" the two belongs to the year.
        year = (after, _next(pieces, i + 2)) == ("two", "thousand") and at(pieces, i - 1).text in MONTHS
        if word in _CARDINALS and value >= 20 and 0 < _SMALL.get(after, 0) < 10 and not year:
            value, end = value + _SMALL[after], end + 1
        if pieces[end - 1].text in _ORDINALS:
            return value, end
    elif word == "point" and _digit(after):
        value, end = Decimal(0), i
    else:
        return Decimal(0), i
    if _next(pieces, end) == "and":
        fraction = _FRACTIONS.get(f"{_next(pieces, end + 1)} {_next(pieces, end + 2)}")
        return (value + Decimal(fraction), end + 3) if fraction else (value, end)
    if end == i or _next(pieces, end) == "point":
        places, stop = _places(pieces, end + 1)
        if places:
            return value + Decimal(f"0.{places}"), stop
    return value, end


def _places(pieces: list[Token], i: int) -> tuple[str, int]:
    """What follows "point": "nine nine", or "ninety-nine"."""
    if (tens := _CARDINALS.get(_next(pieces, i), 0)) >= 10:
        unit = _digit(_next(pieces, i + 1)) if tens >= 20 else ""
        return str(tens + int(unit or 0)), i + 1 + bool(unit)
    places = ""
    while len(places) < 12 and (digit := _digit(_next(pieces, i))):
        places, i = places + digit, i + 1
    return places, i


_BETWEEN_DIGITS = ("um", "uh", "er", "erm", "dash", "hyphen", "slash", "dot", "then", "and")


def runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Numbers said one after another, across punctuation and hesitation."""
    found: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind != "word":
            found[-1].append(token)
        elif found[-1] and token.text not in _BETWEEN_DIGITS:
            found.append([])
    return [run for run in found if run]


def spans_of(wanted: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Index ranges of tokens whose texts, put together, are exactly `wanted`."""
    for i in range(len(tokens)):
        done, j = 0, i
        while j < len(tokens) and done < len(wanted) and wanted.startswith(tokens[j].text, done):
            done, j = done + len(tokens[j].text), j + 1
        if wanted and done == len(wanted):
            yield i, j

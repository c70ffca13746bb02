"""Splits text in any script into words and figures. Punctuation and signs stay in the gaps between them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from onevoice.tools.spoken.language import fold

APOSTROPHES = ("'", "’")
_HYPHENS = ("-", "\u2010", "\u2011", "\u2013")
# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul do not set words apart, so each letter is a piece.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = "".join(c for c in map(chr, range(0x300, 0x309B)) if unicodedata.category(c) in ("Mn", "Mc"))
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_WORD = rf"(?:[^\W\d_{_UNSPACED}][{_MARKS}]*)+|[^\W\d_][{_MARKS}]*"


class Token(NamedTuple):
    text: str  # a number's digits, or else the same as `word`
    kind: Literal["word", "number", "ordinal"]
    start: int
    end: int
    gap: str  # what stands between this token and the one before
    word: str  # as written, in lower case and without accents
    raw: str  # as written
    spelt: bool = False  # a number that came as words
    other: str = ""  # a second reading, as 1.25 is of "1,250" where the comma can be a decimal point

    @property
    def joined(self) -> bool:
        return not self.gap.strip(" \u00a0\u202f") or self.gap in _HYPHENS

    @property
    def glued(self) -> bool:
        """Whether it is written as one word with the token before."""
        return self.start > 0 and (not self.gap or self.gap in _HYPHENS)

    @property
    def whole(self) -> int:
        """Its value if it can be part of a date or a time, or else -1."""
        return int(self.text) if len(self.text) <= 4 and self.text.isdecimal() else -1


NOTHING = Token("", "word", 0, 0, "\n", "", "")


def at(tokens: Sequence[Token], i: int) -> Token:
    return tokens[i] if 0 <= i < len(tokens) else NOTHING


def unspaced(word: str) -> bool:
    """Whether it is in a script that does not set words apart."""
    return bool(_UNSPACED_LETTER.match(word))


def split(
    text: str, *, decimal_comma: bool = False, ordinal_endings: tuple[str, ...] = ()
) -> Iterator[Token]:
    end = 0
    for match in _pattern(decimal_comma, ordinal_endings).finditer(text):
        start, raw = match.start(), match[0]
        gap, end = text[end:start], match.end()
        if match.lastgroup == "word":
            word = fold(raw)
            yield Token(word, "word", start, end, gap, word, raw)
        elif match.lastgroup == "ordinal":
            yield Token(_ascii(match["ordinal"]), "ordinal", start, end, gap, fold(raw), raw)
        else:
            figures, other = _figures(match, decimal_comma)
            yield Token(figures, "number", start, end, gap, figures, raw, other=other)


@cache
def _pattern(decimal_comma: bool, ordinal_endings: tuple[str, ...]) -> re.Pattern[str]:
    endings = "|".join(map(re.escape, ordinal_endings)) or "(?!)"
    groups, points = ("[,. \u00a0\u202f'’]", "[.,]") if decimal_comma else ("[,\u00a0\u202f]", r"\.")
    return re.compile(
        rf"(?P<word>{_WORD})"
        rf"|(?P<ordinal>\d{{1,4}})(?:{endings})(?!\w)"
        rf"|(?P<grouped>[1-9]\d{{0,2}}(?P<mark>{groups})(?:\d\d,){{0,3}}\d{{3}}(?:(?P=mark)\d{{3}}){{0,5}})"
        rf"(?!\d)(?:(?!(?P=mark)){points}(?P<fraction>\d+))?"
        rf"|(?<!\d{points})(?P<decimal>\d{{1,20}}{points}\d{{1,20}})(?!{points}?\d)"
        r"|\d+",
        re.IGNORECASE,
    )


def _figures(match: re.Match[str], decimal_comma: bool) -> tuple[str, str]:
    if match["decimal"]:
        return _ascii(match[0].replace(",", ".")), ""
    if not (grouped := match["grouped"]):
        return _ascii(match[0]), ""
    parts = grouped.split(match["mark"])
    whole = _ascii("".join(parts))
    if match["fraction"]:
        return f"{whole}.{_ascii(match['fraction'])}", ""
    # Templates and models write figures in the English way in other languages too.
    doubtful = decimal_comma and len(parts) == 2 and match["mark"] in ",."
    return whole, _ascii(".".join(parts)) if doubtful else ""


def _ascii(figures: str) -> str:
    return figures if figures.isascii() else "".join(c if c == "." else str(int(c)) for c in figures)

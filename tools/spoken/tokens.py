"""Splits text into words and numbers, so that "thirty-six" and "36" become the same token."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from text_to_num import alpha2digit

from onevoice.tools.spoken.language import fold, language_data
from onevoice.tools.spoken.pieces import Token, at, split, unspaced
from onevoice.tools.spoken.vocabulary import Vocabulary, vocabulary_of

TEXT2NUM_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")
_LONGEST_SMALL_NUMBER = 6  # words, as in "novecientos noventa y nueve"


class _Number(NamedTuple):
    value: Decimal
    stop: int
    ordinal: bool = False


def tokenize(text: str, language: str = "en", folder: Path | None = None) -> list[Token]:
    return _Reader(text, vocabulary_of(language, folder)).tokens()


def plain(number: Decimal | str) -> str:
    """Without the zeros that end a fraction. Leading zeros stay, since they matter in a code."""
    text = number if isinstance(number, str) else f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def runs(tokens: Sequence[Token], language: str = "en") -> list[list[Token]]:
    """Numbers said one after another, across punctuation and hesitation."""
    between = vocabulary_of(language)["between_digits"]
    found: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind != "word":
            found[-1].append(token)
        elif found[-1] and token.text not in between:
            found.append([])
    return [run for run in found if run]


def languages_in(text: str, among: Sequence[str]) -> list[str]:
    """The first of `among`, and each other in which a word of the text is a number, a month or a letter."""
    words = set(re.findall(r"[^\W\d_]{2,}", text.lower()))
    return [code for code in among if code == among[0] or any(_is_figure_word(word, code) for word in words)]


@lru_cache(maxsize=1 << 15)
def _is_figure_word(word: str, code: str) -> bool:
    listed = vocabulary_of(code).first_words(("months", "letters", "alphabet", "repeats", "example_links"))
    return fold(word) in listed or any(token.spelt for token in tokenize(word, code))


@lru_cache(maxsize=1 << 15)
def _in_words(words: str, code: str) -> tuple[int, bool] | None:
    """The one number that `words` make, and whether it is an ordinal."""
    if unspaced(words):
        value = unicodedata.numeric(words, -1) if len(words) == 1 else -1
        return (int(value), False) if value >= 0 else None
    if code not in TEXT2NUM_LANGUAGES:
        return None
    for accented in language_data(code, "values").get("accented_numbers", ()):
        words = words.replace(fold(accented), accented)
    match = re.fullmatch(r"(0|[1-9][0-9]*)([^\d\s]*)", alpha2digit(words, code, 0))
    return (int(match[1]), bool(match[2])) if match else None


class _Reader:
    """text2num reads the numbers under a thousand. Scales, fractions and digit strings are read here."""

    def __init__(self, text: str, vocab: Vocabulary) -> None:
        self._text, self._vocab = text, vocab
        self._pieces = list(
            split(text, decimal_comma=vocab.decimal_comma, ordinal_endings=vocab.ordinal_endings)
        )
        self._scales = vocab["scales"].words
        self._spellings: dict[str, str] = vocab.data.get("number_spellings", {})
        self._openers = vocab.first_words(("scales", "repeats", "digit_names", "point", "fractions"))

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        i = 0
        while i < len(self._pieces):
            token, i = self._token(i, at(tokens, len(tokens) - 1))
            tokens.append(token)
        return tokens

    def _token(self, i: int, before: Token) -> tuple[Token, int]:
        piece, vocab = self._pieces[i], self._vocab
        if piece.kind == "word" and not self._may_start(i):
            return piece, i + 1
        after, ordinal = self._next(i + 1), False
        # Spanish "uve doble" is a letter.
        repeats = piece.word in vocab["repeats"] and not vocab["letters"].ends_at(self._pieces, i + 1)
        if repeats and after and (digit := self._digit(i + 1)):
            text, stop = digit * int(vocab["repeats"].words[piece.word]), i + 2
        elif piece.word in vocab["digit_names"] and after not in vocab["point"]:
            listed = at(self._pieces, i + 2).gap == ", "  # "oh, one, two"
            follows = before.kind == "number" and piece.gap.strip() in ("", ",", "-")
            among_digits = follows or (self._digit(i + 1) and (after or listed))
            if not among_digits or vocab["oclock"].skip(self._pieces, i) > i:
                return piece, i + 1
            text, stop = self._digit(i), i + 1
        else:
            number = self._number(i, 10**13)
            if number is None or (number.stop == i + 1 and piece.kind != "word"):
                return piece, i + 1
            text, stop, ordinal = plain(number.value), number.stop, number.ordinal
        kind: Literal["number", "ordinal"] = "ordinal" if ordinal else "number"
        word, end = " ".join(each.word for each in self._pieces[i:stop]), self._pieces[stop - 1].end
        return Token(text, kind, piece.start, end, piece.gap, word, self._text[piece.start : end], True), stop

    def _may_start(self, i: int) -> bool:
        piece = self._pieces[i]
        if piece.word in self._openers or piece.word in self._spellings:
            return True
        return bool(_in_words(piece.raw.lower(), self._vocab.code))

    def _next(self, i: int) -> str:
        """The piece at i, if no punctuation parts it from the one before."""
        piece = at(self._pieces, i)
        return piece.word if piece.joined else ""

    def _words(self, i: int, stop: int) -> tuple[int, bool] | None:
        words = [self._spellings.get(piece.word) or piece.raw.lower() for piece in self._pieces[i:stop]]
        return _in_words(" ".join(words), self._vocab.code) if words else None

    def _digit(self, i: int) -> str:
        piece = at(self._pieces, i)
        if piece.kind == "word" and (said := self._words(i, i + 1)):
            return str(said[0]) if said[0] < 10 and not said[1] else ""
        figure = self._vocab["digit_names"].words.get(piece.word, piece.word)
        return figure if len(figure) == 1 and figure.isdecimal() else ""

    def _scale(self, i: int) -> int:
        piece = at(self._pieces, i)
        if piece.kind == "word" and unspaced(piece.raw) and (said := self._words(i, i + 1)):
            return said[0] if said[0] >= 10 else 0
        return int(self._scales.get(piece.word, 0))

    def _number(self, i: int, limit: int) -> _Number | None:
        """The longest number that starts at i and has scales under `limit`."""
        alone = 0 < self._scale(i) < limit and self._pieces[i].word not in self._vocab["short_scales"]
        number = _Number(Decimal(1), i) if alone else self._small(i)
        used = 0
        while number and not number.ordinal and (number.stop == i or self._next(number.stop)):
            scale = self._scale(number.stop)
            if not used < scale < limit or self._in_code(i, number.stop):
                break
            number, used = self._with_rest(number.value * scale, number.stop + 1, scale), scale
        return number

    def _in_code(self, first: int, i: int) -> bool:
        """The K of "12K" is a scale, and that of "one zero K" or "A12K4" a letter."""
        scale, after = self._pieces[i], at(self._pieces, i + 1)
        among = self._pieces[first].glued or after.glued or (scale.raw.isupper() and bool(scale.gap))
        return among and len(scale.word) == 1 and not unspaced(scale.raw)

    def _with_rest(self, value: Decimal, i: int, scale: int) -> _Number:
        """Adds the "five hundred" that follows "twelve thousand"."""
        fraction, stop = self._vocab["added_fractions"].find(self._pieces, i)
        if fraction and scale >= 10**6:
            return _Number(value + scale * Decimal(fraction), stop)
        linked = self._next(i) in self._vocab["and"]
        start = i + linked
        first = at(self._pieces, start)
        mixed = first.kind == "number" and not first.gap  # Han scales stand between figures
        if (first.kind != "word" and not mixed) or not (first.joined or (scale > 100 and first.gap == ", ")):
            return _Number(value, i)
        rest = self._number(start, scale)
        if rest is None or not 0 < rest.value < scale:
            return _Number(value, i)
        # "Eight hundred five five five" is a phone number, and "thousand, thirty-six" two numbers.
        spelling = not linked and rest.value < 10 and self._next(rest.stop) and self._digit(rest.stop)
        listing = not first.joined and rest.value < 100
        return _Number(value, i) if spelling or listing else rest._replace(value=value + rest.value)

    def _small(self, i: int) -> _Number | None:
        """A numeral or a number with no scale, with its fraction."""
        pieces, vocab = self._pieces, self._vocab
        fraction, stop = vocab["fractions"].find(pieces, i)
        if fraction and (self._scale(stop) or vocab["percent"].skip(pieces, stop) > stop):
            return _Number(Decimal(fraction), stop)
        if at(pieces, i).word in vocab["point"] and vocab.data.get("bare_point"):
            places, stop = self._places(i + 1)
            return _Number(Decimal(f"0.{places}"), stop) if places else None
        number = self._whole(i)
        if number is None or number.ordinal or not self._next(number.stop):
            return number
        fraction, stop = vocab["added_fractions"].find(pieces, number.stop)
        if not fraction and self._next(number.stop) in vocab["point"]:
            places, stop = self._places(number.stop + 1)
            fraction = places and f"0.{places}"
        return _Number(number.value + Decimal(fraction), stop) if fraction else number

    def _whole(self, i: int) -> _Number | None:
        piece = at(self._pieces, i)
        if piece.kind != "word":
            return _Number(Decimal(piece.text[:40]), i + 1) if piece.kind == "number" else None
        if piece.word in self._vocab["digit_names"]:
            return _Number(Decimal(self._digit(i)), i + 1)
        if self._scale(i) or not (said := self._words(i, i + 1)):
            return None
        number = _Number(Decimal(said[0]), i + 1, said[1])
        for stop in range(i + 2, i + 1 + _LONGEST_SMALL_NUMBER):
            if not self._next(stop - 1) or self._scale(stop - 1) or self._starts_year(i, stop - 1):
                break
            if said := self._words(i, stop):
                number = _Number(Decimal(said[0]), stop, said[1])
            elif self._next(stop - 1) not in self._vocab["and"]:
                break
        return number

    def _starts_year(self, day: int, i: int) -> bool:
        """In "May twenty two thousand one" the two belongs to the year."""
        dated = at(self._pieces, day - 1).word in self._vocab["months"]
        return dated and self._digit(i) == "2" and self._scale(i + 1) == 1000

    def _places(self, i: int) -> tuple[str, int]:
        """What follows "point": "nine nine", or "ninety-nine"."""
        places = ""
        while len(places) < 12 and self._next(i) and (part := self._whole(i)) and not part.ordinal:
            if part.value != int(part.value) or (part.value >= 10 and places.strip("0")):
                break
            places, i = places + str(part.value), part.stop
            if part.value >= 10:
                break
        return places, i

"""A text as a row of terms, each a value or a word, and when a term of one text is said by another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from onevoice.tools.spoken.finding import Kind, Value, read_values
from onevoice.tools.spoken.pieces import Token
from onevoice.tools.spoken.spelled_answers import written_email
from onevoice.tools.spoken.spelling import spells
from onevoice.tools.spoken.vocabulary import vocabulary_of

_MOST_JOINED = 4  # terms that may be said as one, as "O'Brien" is
_NATIONAL_DIGITS = 10


class Term(NamedTuple):
    first: int  # token
    stop: int
    word: str  # empty for a value
    value: Value | None = None
    given: bool = False  # part of one of the values that were filled into the text


class Terms:
    def __init__(
        self, text: str, language: str, values: Sequence[str] = (), folder: Path | None = None
    ) -> None:
        """`values` are the parts of the text that were filled in, in their order."""
        self.text, self.vocab = text, vocabulary_of(language, folder)
        self.tokens, found = read_values(text, language, folder)
        given, emails = _places(values, text, language)
        others = (v for v in found if not any(e.start < v.end and v.start < e.end for e in emails))
        self.terms = _terms(self.tokens, sorted([*emails, *others], key=lambda value: value.start), given)
        self._by_first = {term.first: n for n, term in enumerate(self.terms)} | {
            len(self.tokens): len(self.terms)
        }

    def token(self, n: int) -> Token:
        return self.tokens[self.terms[n].first]

    def term_at(self, token: int) -> int | None:
        """The term that starts with a token, if one does."""
        return self._by_first.get(token)

    def is_small_word(self, n: int, table: str) -> bool:
        """Whether a term is one of the table's words, and not a value or a letter that looks like one."""
        term, token = self.terms[n], self.token(n)
        letter = term.given and len(token.raw) == 1 and token.raw.isupper()
        return (term.value is None or term.value.weak) and token.word in self.vocab[table] and not letter

    def said_by(self, n: int, heard: "Terms", h: int) -> tuple[int, int] | None:
        """If the terms from n are said by those of `heard` from h, where both stop."""
        wanted, said = self.terms[n], heard.terms[h]
        if wanted.value and said.value and _satisfies(self._exact(wanted.value, n), said.value):
            return n + 1, h + 1
        same = self.vocab["same_words"].words
        if wanted.word and same.get(wanted.word, wanted.word) == same.get(said.word, said.word):
            return n + 1, h + 1
        if wanted.value and wanted.value.numbers == (Decimal(1),) and said.word in self.vocab["articles"]:
            return None if wanted.value.unit else (n + 1, h + 1)
        return self._spelled_by(n, heard, h)

    def _spelled_by(self, n: int, heard: "Terms", h: int) -> tuple[int, int] | None:
        characters = ""
        for stop, term in enumerate(self.terms[n : n + _MOST_JOINED], n + 1):
            value = term.value
            if not (more := value.code.lower() if value else term.word):
                return None
            characters += more
            abroad = self.token(n).gap.endswith("+") and len(characters) > _NATIONAL_DIGITS
            national = characters[-_NATIONAL_DIGITS:]
            for form in (characters, national, f"0{national}") if abroad else (characters,):
                end = heard.term_at(spells(form, heard.tokens, heard.terms[h].first, self.vocab))
                if end and self._may_spell(n, stop, heard.terms[h:end]):
                    return stop, end
        return None

    def _may_spell(self, n: int, stop: int, said: Sequence[Term]) -> bool:
        """36 is not "3, 6" or "36%", and "2, 50" is not 250."""
        if any(term.value and term.value.kind in (Kind.MONEY, Kind.PERCENT) for term in said):
            return False
        values = [term.value for term in self.terms[n:stop]]
        if all(value and value.kind is Kind.NUMBER for value in values):
            coded = len(said) > 1 or (said[0].value and said[0].value.kind is Kind.CODE)
            return bool(coded) and sum(len(value.code) for value in values if value) > 3
        return True

    def _exact(self, value: Value, n: int) -> Value:
        """A written time with two digits and no "pm" is on the 24-hour clock."""
        hour = self.token(n).whole
        if value.kind is Kind.TIME and not value.numbers and hour >= 10:
            on_24 = frozenset(minutes for minutes in value.minutes if minutes // 60 == hour)
            return replace(value, minutes=on_24 or value.minutes)
        return value


def _satisfies(wanted: Value, said: Value) -> bool:
    needs_unit = wanted.kind is Kind.NUMBER and wanted.unit
    return wanted.agrees(replace(said, days=said.days[:1])) and not (needs_unit and not said.unit)


def _places(values: Sequence[str], text: str, language: str) -> tuple[list[range], list[Value]]:
    """Where each value stands in the text, and the email addresses, which are compared whole."""
    places, emails, start = [], [], 0
    for value in filter(None, map(str.strip, values)):
        if (place := text.find(value, start)) >= 0:
            start = place + len(value)
            places.append(range(place, start))
            if "@" not in value and (email := written_email(value, language=language)):
                emails.append(Value(Kind.CODE, place, start, code=email))
    for match in re.finditer(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", text if values else ""):
        emails.append(Value(Kind.CODE, *match.span(), code=match[0]))
    return places, emails


def _terms(tokens: Sequence[Token], values: Sequence[Value], places: Sequence[range]) -> list[Term]:
    terms: list[Term] = []
    given = {position for place in places for position in place}
    i = v = 0
    while i < len(tokens):
        token, stop = tokens[i], i + 1
        if v < len(values) and values[v].start <= token.start:
            while stop < len(tokens) and tokens[stop].end <= values[v].end:
                stop += 1
            terms.append(Term(i, stop, "", values[v], token.start in given))
            v += 1
        else:
            terms.append(Term(i, stop, token.word, None, token.start in given))
        i = stop
    return terms

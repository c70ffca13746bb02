"""Rows of digits or letters in a caller's words. One at their end may well go on after a pause."""

import re
from collections.abc import Iterator

from onevoice.tools.spoken.finding import Kind, Value, read_values
from onevoice.tools.spoken.pieces import Token
from onevoice.tools.spoken.spelling import Form, spelled_at
from onevoice.tools.spoken.vocabulary import vocabulary_of

LAST_CHARACTERS = 120
_GROUP = re.compile(r"(?!(19|20)\d\d$|\d+00$)\d{3,}")  # a year or a round sum is whole as it stands
_TRAILING = re.compile(r"(?:の|[\s.,…、。-])+$")


def is_row(text: str) -> bool:
    """Whether a tool's argument is nothing but a group or two of digits."""
    return re.fullmatch(r"\d{3,}(?:[ -]\d+)?", text) is not None


def ends_in_row(said: str, language: str) -> bool:
    text = _TRAILING.sub("", said[-LAST_CHARACTERS:])
    tokens, values = read_values(text, language)
    if values and (last := values[-1]).end >= len(text):
        return _is_digits(last, text)
    return any(list(_in_spelling(tokens, language))[-1:])


def has_row(said: str, language: str) -> bool:
    """Anywhere in it. An email address counts as one."""
    tokens, values = read_values(said, language)
    digits = any(_is_digits(each, said) for each in values)
    return digits or "@" in said or any(_in_spelling(tokens, language))


def _is_digits(value: Value, text: str) -> bool:
    figure = value.kind is Kind.NUMBER and _GROUP.fullmatch(text[value.start : value.end])
    return value.kind is Kind.CODE or bool(figure)


def _in_spelling(tokens: list[Token], language: str) -> Iterator[bool]:
    """After each word, whether the caller is spelling something."""
    vocabulary, at, run = vocabulary_of(language), 0, []
    while at < len(tokens):
        if spelled := spelled_at(tokens, at, vocabulary):
            run.append(spelled.form)
        elif tokens[at].text not in ",.、-":
            run = []
        at = spelled.stop if spelled else at + 1
        yield len(run) >= 2 and Form.LETTER in run

"""Whether a caller's words break off in a row of digits or letters, which may well go on after a pause."""

import re

from onevoice.tools.spoken.finding import Kind, read_values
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
        figure = last.kind is Kind.NUMBER and _GROUP.fullmatch(text[last.start :])
        return last.kind is Kind.CODE or bool(figure)
    vocabulary, at, run = vocabulary_of(language), 0, []
    while at < len(tokens):
        if spelled := spelled_at(tokens, at, vocabulary):
            run.append(spelled.form)
        elif tokens[at].text not in ",.、-":
            run = []
        at = spelled.stop if spelled else at + 1
    return len(run) >= 2 and Form.LETTER in run

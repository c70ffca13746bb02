"""Reads and compares identity answers that are digits or dates. With no `language`, the likeliest is used."""

import hmac
import re
from collections.abc import Sequence
from datetime import date

from onevoice.tools.spoken.moments import Day, find_dates
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.tokens import runs, tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

_TELLING = (
    "whole_months",
    "talk",
    "letters",
    "signs",
    "example_links",
    "before_month",
    "repeats",
    "not_figures",
)


def digits(text: str, *, language: str | None = None) -> str:
    return figures_of(read_answer(text, language)[0])


def dates(text: str, *, language: str | None = None) -> set[date]:
    """Every reading: both orders of an all-numeric date, and both centuries of a two-digit year."""
    tokens, vocab = read_answer(text, language)
    found = find_dates(tokens, vocab.tag, expected=True)
    return {reading for said in found for day in said.readings for reading in day.dates()}


def same_digits(said: str, expected: str, *, language: str | None = None) -> bool:
    """True if `said` holds one string of digits, perhaps repeated, and it is the one in `expected`."""
    tokens, vocab = read_answer(said, language)
    candidates = {figures_of(run) for run in runs(tokens, vocab.tag)}
    return len(candidates) == 1 and hmac.compare_digest(candidates.pop(), digits(expected))


def same_date(
    said: str, expected: date | str, *, day_first: bool | None = None, language: str | None = None
) -> bool:
    """True if `said` holds one date, perhaps repeated, no other number, and it is the `expected` one.

    An all-numeric date is read in one order, which is that of its language unless `day_first` is given.
    """
    # A stored date may carry a time of day.
    wanted = _only_date(re.sub(r"[T ]\d\d:\d\d.*", "", str(expected)), day_first, language)
    if wanted is None:
        raise ValueError("The expected date is not one whole date. Give a date, or text such as 1985-03-04.")
    given = _only_date(said, day_first, language)
    if given is None:
        return False
    places = min(len(given.year), len(wanted.year))
    a, b = (f"{day.year[-places:]}{day.month:02}{day.day:02}" for day in (given, wanted))
    return hmac.compare_digest(a, b)


def figures_of(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens if token.kind != "word").replace(".", "")


def read_answer(
    text: str, language: str | None, *, keep_talk: bool = False
) -> tuple[list[Token], Vocabulary]:
    """An answer's tokens, less numbers that are only talk: "the last four", "six digits", "one moment"."""
    tags = [language] if language else languages_with_numbers()
    tokens, vocab = max(((tokenize(text, tag), vocabulary_of(tag)) for tag in tags), key=_understood)
    talk: set[int] = set()
    for i, token in enumerate(() if keep_talk else tokens):
        stop = vocab["not_figures"].skip(tokens, i)
        # In "the one two three" the one is a digit.
        if not (at(tokens, stop - 1).text == "1" and at(tokens, stop).kind != "word" and tokens[stop].joined):
            talk.update(range(i, stop))
        if token.kind == "number" and at(tokens, i + 1).word in vocab["digit_words"]:
            talk.add(i)
    return [token for i, token in enumerate(tokens) if i not in talk or token.kind == "word"], vocab


def _understood(reading: tuple[Sequence[Token], Vocabulary]) -> int:
    """How many of the letters belong to words that the language has for answers."""
    tokens, vocab = reading
    known = {i for i, token in enumerate(tokens) if token.spelt and token.word not in vocab["articles"]}
    # One word of an alphabet is more likely a name.
    spelled = [i for i, token in enumerate(tokens) if token.word in vocab["alphabet"]]
    known.update(spelled if len(spelled) > 1 or any(token.kind != "word" for token in tokens) else ())
    for name in _TELLING:
        for i, token in enumerate(tokens):
            if len(token.word) > 1 or name == "letters":
                known.update(range(i, vocab[name].skip(tokens, i)))
    return sum(len(tokens[i].word) for i in known)


def _only_date(text: str, day_first: bool | None, language: str | None) -> Day | None:
    tokens, vocab = read_answer(text, language)
    found = find_dates(tokens, vocab.tag, expected=True)
    used = {i for said in found for i in range(said.first, said.stop)}
    others = (token for i, token in enumerate(tokens) if i not in used)
    if any(token.kind != "word" or token.text in vocab["whole_months"] for token in others):
        return None
    day_first = vocab.day_first if day_first is None else day_first
    days = {said.day_first if day_first else said.month_first for said in found}
    day = days.pop() if len(days) == 1 else None
    return day if day and day.year else None

"""Identity answers: reading them, comparing them, and keeping them out of transcripts."""

import hmac
import re
from collections.abc import Iterator, Sequence
from datetime import date

from onevoice.tools.spoken.language import fold
from onevoice.tools.spoken.moments import Day, find_dates
from onevoice.tools.spoken.tokens import MONTHS, Token, at, runs, spans_of, tokenize

WITHHELD = "[withheld]"


def digits(text: str) -> str:
    return _figures(_answer(text))


def dates(text: str) -> set[date]:
    """Every reading: both orders of an all-numeric date, and both centuries of a two-digit year."""
    found = find_dates(_answer(text), expected=True)
    return {reading for said in found for day in said.readings for reading in day.dates()}


def same_digits(said: str, expected: str) -> bool:
    """True if `said` holds one string of digits, perhaps repeated, and it is the one in `expected`."""
    candidates = {_figures(run) for run in runs(_answer(said))}
    return len(candidates) == 1 and hmac.compare_digest(candidates.pop(), digits(expected))


def same_date(said: str, expected: date | str, *, day_first: bool = False) -> bool:
    """True if `said` holds one date, perhaps repeated, no other number, and it is the `expected` one."""
    # A stored date may carry a time of day.
    wanted = _only_date(re.sub(r"[T ]\d\d:\d\d.*", "", str(expected)), day_first)
    if wanted is None:
        raise ValueError("The expected date is not one whole date. Give a date, or text such as 1985-03-04.")
    given = _only_date(said, day_first)
    if given is None:
        return False
    places = min(len(given.year), len(wanted.year))
    a, b = (f"{day.year[-places:]}{day.month:02}{day.day:02}" for day in (given, wanted))
    return hmac.compare_digest(a, b)


class Secret:
    """The forms that an answer can take, worked out once for all the texts that it is kept out of."""

    def __init__(self, text: str) -> None:
        parts, figures = tokenize(text), digits(text)
        self.days = [day for said in find_dates(parts, expected=True) for day in said.readings]
        self._numbers = {form for day in self.days if day.year for form in _numeric_forms(day)}
        if figures and (len(figures) >= 3 or all(part.kind != "word" for part in parts)):
            self._numbers.add(figures)
        self._joined = "".join(part.text for part in parts)
        # Some scripts put no spaces between words.
        self._literal = "" if fold(text).isascii() else re.escape(text.strip())

    def spans(self, text: str, tokens: list[Token]) -> Iterator[tuple[int, int]]:
        for run in runs(tokens):
            # A secret is hidden inside a longer number too, such as the last four digits in a card's.
            owners = [token for token in run for _ in _figures([token])]
            joined = _figures(run)
            for form in self._numbers:
                for match in re.finditer(form, joined):
                    yield owners[match.start()].start, owners[match.end() - 1].end
        for first, stop in spans_of(self._joined, tokens):
            yield tokens[first].start, tokens[stop - 1].end
        if self._literal:
            yield from (match.span() for match in re.finditer(self._literal, text))


def redact(text: str, secrets: Sequence[str | Secret]) -> str:
    tokens = tokenize(text)
    known = [Secret(each) if isinstance(each, str) else each for each in secrets]
    spans = [span for secret in known for span in secret.spans(text, tokens)]
    days = [day for secret in known for day in secret.days]
    for said in find_dates(tokens, expected=True) if days else ():
        if any(reading.agrees(day) for reading in said.readings for day in days):
            spans.append((tokens[said.first].start, tokens[said.stop - 1].end))
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], WITHHELD]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _figures(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens if token.kind != "word").replace(".", "")


def _answer(text: str) -> list[Token]:
    """The tokens, less numbers that are only talk: "the last four", "six digits", "one moment"."""
    tokens = tokenize(text)
    kept = []
    for i, token in enumerate(tokens):
        before, after = at(tokens, i - 1).text, at(tokens, i + 1)
        label = (before == "last" and token.whole in range(2, 10)) or after.text in ("digit", "digits")
        pause = token.text == "1" and token.spelt and after.text in ("moment", "sec", "minute")
        pronoun = (token.text, token.spelt, after.kind) == ("1", True, "word") and before in ("the", "that")
        if token.kind != "number" or not (label or pause or pronoun):
            kept.append(token)
    return kept


def _only_date(text: str, day_first: bool) -> Day | None:
    tokens = _answer(text)
    found = find_dates(tokens, expected=True)
    used = {i for said in found for i in range(said.first, said.stop)}
    others = (token for i, token in enumerate(tokens) if i not in used)
    if any(token.kind != "word" or token.text in MONTHS for token in others):
        return None
    days = {said.day_first if day_first else said.month_first for said in found}
    day = days.pop() if len(days) == 1 else None
    return day if day and day.year else None


def _numeric_forms(day: Day) -> Iterator[str]:
    for m in (f"{day.month}", f"{day.month:02}"):
        for d in (f"{day.day}", f"{day.day:02}"):
            yield day.year + m + d
            for year in (day.year, day.year[-2:]):
                yield from (m + d + year, d + m + year)

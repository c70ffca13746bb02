"""Keeps known identity answers out of a text, however they are said again and in whichever language."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from onevoice.tools.spoken.identity import figures_of, read_answer
from onevoice.tools.spoken.moments import Day, find_dates, is_quantity
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.spelling import spans_of
from onevoice.tools.spoken.tokens import languages_in, runs, tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

WITHHELD = "[withheld]"
_NEAR = 12  # tokens between the parts of a date that is said piece by piece

Span = tuple[int, int]


class Secret:
    """The forms that an answer can take, worked out once for all the texts that it is kept out of."""

    def __init__(self, text: str) -> None:
        parts, vocab = read_answer(text, None)
        self.days = [day for said in find_dates(parts, vocab.tag, expected=True) for day in said.readings]
        self._numbers = {form for day in self.days if day.year for form in _numeric_forms(day)}
        figures = figures_of(parts)
        if figures and (len(figures) >= 3 or all(part.kind != "word" for part in parts)):
            self._numbers.add(figures)
        self._joined = "".join(part.text for part in parts)
        self._written = "".join(part.word for part in parts).replace(" ", "")

    def spans(self, tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[Span]:
        for run in runs(tokens, vocab.tag) if self._numbers else ():
            # A secret is hidden inside a longer number too, such as the last four digits in a card's.
            owners = [token for token in run for _ in figures_of([token])]
            joined = figures_of(run)
            for form in self._numbers:
                for match in re.finditer(form, joined):
                    yield owners[match.start()].start, owners[match.end() - 1].end
        for form in {self._joined, self._written} - self._numbers:
            for first, stop in spans_of(form, tokens, vocab):
                yield tokens[first].start, tokens[stop - 1].end
        if self._written.isalpha():
            yield from ((token.start, token.end) for token in tokens if _misspells(token, self._written))


def redact(text: str, secrets: Sequence[str | Secret]) -> str:
    known = [Secret(each) if isinstance(each, str) else each for each in secrets]
    days = {day for secret in known for day in secret.days}
    spans: list[Span] = []
    for language in languages_in(text, languages_with_numbers()):
        tokens, vocab = tokenize(text, language), vocabulary_of(language)
        spans += [span for secret in known for span in secret.spans(tokens, vocab)]
        spans += _date_spans(days, tokens, vocab) if days else ()
    return withhold(text, spans)


def withhold(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], WITHHELD]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _misspells(token: Token, name: str) -> bool:
    """Whether a recogniser may have written the name this way. A short word must have a capital."""
    if len(name) < (5 if token.raw.istitle() else 7) or token.word.startswith(name):
        return False
    return Levenshtein.distance(token.word, name, score_cutoff=2) <= (2 if len(name) >= 8 else 1)


def _date_spans(days: set[Day], tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[Span]:
    other_dates: set[int] = set()
    for said in find_dates(tokens, vocab.tag, expected=True):
        if any(reading.agrees(day) for reading in said.readings for day in days):
            yield tokens[said.first].start, tokens[said.stop - 1].end
        else:
            other_dates.update(range(said.first, said.stop))
    for day in days:
        parts = [(i, part) for i in range(len(tokens)) if (part := _part_of(day, tokens, i, vocab))]
        for n, (i, part) in enumerate(parts):
            near = [(j, other) for j, other in parts[max(n - _NEAR, 0) : n + _NEAR] if abs(i - j) <= _NEAR]
            loose = {other for j, other in near if not other_dates & {i, j}}
            if {"month", "year"} <= {other for _, other in near} or {"month", "day"} <= loose:
                first = i - (part == "year" and at(tokens, i - 1).text == day.year[:2])
                yield tokens[first].start, tokens[i].end


def _part_of(day: Day, tokens: Sequence[Token], i: int, vocab: Vocabulary) -> str:
    token = tokens[i]
    if vocab["whole_months"].words.get(token.word) == str(day.month):
        return "month"
    if token.kind == "word" or token.word in vocab["articles"] or is_quantity(tokens, i, vocab):
        return ""
    return "year" if token.text in (day.year, day.year[-2:]) else "day" if token.whole == day.day else ""


def _numeric_forms(day: Day) -> Iterator[str]:
    for m in (f"{day.month}", f"{day.month:02}"):
        for d in (f"{day.day}", f"{day.day:02}"):
            yield day.year + m + d
            for year in (day.year, day.year[-2:]):
                yield from (m + d + year, d + m + year)

"""Keeps known identity answers out of a text, however they are said again and in whichever language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import jellyfish
from rapidfuzz.distance import Levenshtein

from onevoice.tools.spoken.identity import figures_of, read_answer
from onevoice.tools.spoken.language import fold, language_data, words
from onevoice.tools.spoken.moments import Day, find_dates, is_quantity
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.spelling import spans_of
from onevoice.tools.spoken.tokens import languages_in, runs, tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

WITHHELD = "[withheld]"
_NEAR = 12  # tokens between the parts of a date that is said piece by piece
_SAME_SOUNDS = [
    (re.compile(written), sound)
    for written, sound in {
        "t?sch|tch|cz|sz|ch": "sh",
        "qu": "kv",
        "w": "v",
        "(?<=.)y": "i",
        "^[xg](?=[ei])": "j",
        "dt": "t",
        "gh$": "",
    }.items()
]

Span = tuple[int, int]


class Secret:
    """The forms that an answer can take, worked out once for all the texts that it is kept out of."""

    def __init__(self, text: str, *, plural: bool = False) -> None:
        """With `plural`, "the Smiths" gives the name Smith away."""
        parts, vocab = read_answer(text, None)
        self.days = [day for said in find_dates(parts, vocab.tag, expected=True) for day in said.readings]
        self.numbers = {form for day in self.days if day.year for form in _numeric_forms(day)}
        figures = figures_of(parts)
        if figures and (len(figures) >= 3 or all(part.kind != "word" for part in parts)):
            self.numbers.add(figures)
        self._joined = "".join(part.text for part in parts)
        self._written = "".join(part.word for part in parts).replace(" ", "")
        self._sound = _sound_of(self._written) if self._written.isalpha() else ""
        self._endings = (self._written[-1:], "s" if plural else self._written[-1:])
        address = {fold(text)} if re.fullmatch(r"\S+@\S+", text) else set()
        self._forms = set() if self.days else {self._joined, self._written, *address} - self.numbers

    def number_spans(self, tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[Span]:
        for run in runs(tokens, vocab.tag) if self.numbers else ():
            # A secret is hidden inside a longer number too, such as the last four digits in a card's.
            owners = [token for token in run for _ in figures_of([token])]
            joined = figures_of(run)
            for form in self.numbers:
                for match in re.finditer(form, joined):
                    yield owners[match.start()].start, owners[match.end() - 1].end

    def word_spans(self, tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[Span]:
        for form in self._forms:
            for first, stop in spans_of(form, tokens, vocab):
                yield tokens[first].start, tokens[stop - 1].end
        for i, token in enumerate(tokens if self._sound else ()):
            after = at(tokens, i + 1)
            in_two = token.raw.istitle() and after.joined and len(after.word) > 1
            if self._is_misspelt_as(token.word, capital=token.raw[0].isupper()):
                yield token.start, token.end
            elif in_two and self._is_misspelt_as(token.word + after.word, capital=False):
                yield token.start, after.end

    def _is_misspelt_as(self, word: str, *, capital: bool) -> bool:
        """Whether a recogniser may have written the name this way. A short word must have a capital."""
        name = self._written
        if abs(len(word) - len(name)) > 4 or not word.isalpha() or word in _everyday_words():
            return False
        if word.startswith(name):
            return capital and word[len(name) :] in self._endings
        edits = Levenshtein.distance(word, name)
        if len(name) >= (5 if capital else 7) and edits <= (2 if len(name) >= 8 else 1):
            return True
        if (not capital and len(name) < 7) or edits > max(len(name), len(word)) * 0.6 + 0.5:
            return False
        return Levenshtein.distance(_sound_of(word), self._sound) <= (len(self._sound) >= 5)


def redact(text: str, secrets: Sequence[str | Secret]) -> str:
    return withhold(
        text, spans_in(text, [Secret(each) if isinstance(each, str) else each for each in secrets])
    )


def spans_in(text: str, secrets: Sequence[Secret], *, numbers: bool = True) -> Iterator[Span]:
    days = {day for secret in secrets for day in secret.days}
    for language in languages_in(text, languages_with_numbers()):
        tokens, vocab = tokenize(text, language), vocabulary_of(language)
        for secret in secrets:
            yield from secret.number_spans(tokens, vocab) if numbers else ()
            yield from secret.word_spans(tokens, vocab)
        yield from _date_spans(days, tokens, vocab) if days else ()


def withhold(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], WITHHELD]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _sound_of(word: str) -> str:
    """Metaphone, less the differences between languages in how they write one sound."""
    for written, sound in _SAME_SOUNDS:
        word = written.sub(sound, word)
    return jellyfish.metaphone(word) or word


@cache
def _everyday_words() -> frozenset[str]:
    common = (language_data(code, "speech").get("common", "") for code in languages_with_numbers())
    return frozenset(words(" ".join(common)))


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

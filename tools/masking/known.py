"""The secrets whose values a call has shown, and where they stand in a text, however they are said again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from onevoice.tools.masking.found import Found, Reason
from onevoice.tools.masking.reading import Reading, Run, read
from onevoice.tools.masking.topics import ORDINARY, Topic, familiar_words
from onevoice.tools.spoken import dates, written_code, written_email
from onevoice.tools.spoken.redaction import Secret, Span, spans_in
from onevoice.tools.spoken.vocabulary import languages_with_numbers, vocabulary_of

MOST_KNOWN = 64  # the latest of a call; each is looked for in all that follows
# A text comes in several entries, and each is masked more than once. All values of the longest result fit.
CACHED_TEXTS = 8192
LONGEST_VALUE = 200  # characters
LONG_NUMBER = 6  # digits, from which another number does not hold it by chance
_MONTH_AND_YEAR = re.compile(r"(0?[1-9]|1[0-2]) ?[/.-] ?(?:20)?(\d\d)")  # as a card's expiry is written


@dataclass(frozen=True)
class _Value:
    reason: Reason
    given: bool
    codes: frozenset[str]  # of digits, and perhaps letters
    secrets: tuple[Secret, ...]  # words and dates
    whole: str = ""  # the code or the word whose parts are secret too
    of_date: frozenset[str] = frozenset()  # its day and its short year, which are secret in talk of a birth
    month: tuple[int, str] | None = None  # with its short year, if it is no more than those


class Known:
    def __init__(self) -> None:
        # What was only heard must not crowd out what a tool was given.
        self._given: dict[str, _Value] = {}
        self._heard: dict[str, _Value] = {}
        self._guessed: dict[str, _Value] = {}
        self.find = lru_cache(CACHED_TEXTS)(lambda text, key, guesses: list(self._find(text, key, guesses)))

    def learn(self, value: str, reason: Reason, *, given: bool, guess: bool = False) -> bool:
        """True if it is new. `given`: it is an argument of a tool, and was not only heard."""
        value = value.strip()[:LONGEST_VALUE]
        values = self._given if given else self._guessed if guess else self._heard
        if len(value) < (2 if given else 3) or value in values:
            return False
        values[value] = _forms(value, reason, given)
        if len(values) > MOST_KNOWN:
            del values[next(iter(values))]
        self.find.cache_clear()
        return True

    def _find(self, text: str, key: Topic | None, guesses: bool) -> Iterator[Found]:
        values = [*self._given.values(), *self._heard.values(), *(self._guessed.values() if guesses else ())]
        if not values:
            return
        for run in (reading := read(text)).runs:
            if value := next((v for v in values if _repeats(run, run.topic or key, reading, v)), None):
                yield Found(run.start, run.end, value.reason)
        for each in values:
            if each.month:
                yield from (Found(*span, each.reason) for span in _with_month_named(reading, *each.month))
        for reason in dict.fromkeys(value.reason for value in values if value.secrets):
            secrets = [secret for value in values if value.reason is reason for secret in value.secrets]
            wanted = secrets if reading.runs or reading.dates else [each for each in secrets if not each.days]
            for start, end in spans_in(text, wanted, numbers=False) if wanted else ():
                yield Found(start, end, reason)


def _forms(value: str, reason: Reason, given: bool) -> _Value:
    """An agent may echo a part: the year of a date, or the name in "it's Smith"."""
    reading = read(value)
    codes = {
        run.characters
        for run in reading.runs
        if len(run.characters) >= 3 or (given and not reading.other_words)
    }
    whole = "".join(run.characters for run in reading.runs)
    if (reason is Reason.IDENTITY or reading.dates) and dates(value) and (reading.dates or len(whole) >= 6):
        secret = Secret(value)
        years = {day.year for day in secret.days if len(day.year) == 4 and reading.dates}
        parts = frozenset(part for day in secret.days for part in (day.year[-2:], str(day.day)))
        codes = secret.numbers | years
        return _Value(reason, given, frozenset(codes), (secret,), "" if reading.dates else whole, parts)
    words = [w.word for w in reading.other_words if len(w.word) >= 3 and w.word not in familiar_words()]
    if not words and any(map(str.isdecimal, whole)):
        spelled_out = () if whole.isdecimal() else (Secret(whole),)
        month = (int(found[1]), found[2]) if (found := _MONTH_AND_YEAR.fullmatch(value)) else None
        return _Value(
            reason, given, frozenset(codes | {whole} if codes else ()), spelled_out, whole, month=month
        )
    if email := written_email(value):
        name = email.partition("@")[0]
        return _Value(reason, given, frozenset(), tuple(map(Secret, dict.fromkeys([email, name]))))
    spelled = written_code(value).lower()
    forms = dict.fromkeys([value, *words, *([spelled] if len(spelled) >= 3 else [])])
    return _Value(
        reason,
        given,
        frozenset(codes),
        tuple(Secret(form, plural=given) for form in forms),
        max([spelled, *words], key=len),
    )


def _with_month_named(reading: Reading, month: int, year: str) -> Iterator[Span]:
    """Where "09/29" is said as "September 2029", or "September of twenty-nine"."""
    tables = [vocabulary_of(code)["months"].words for code in languages_with_numbers()]
    ends = {run.start: run.end for run in reading.runs if run.digits in (year, f"20{year}")}
    for i, piece in enumerate(reading.pieces if ends else ()):
        if any(names.get(piece.word) == str(month) for names in tables):
            yield from (
                (piece.start, ends[p.start]) for p in reading.pieces[i + 1 : i + 3] if p.start in ends
            )


def _repeats(run: Run, topic: Topic | None, reading: Reading, value: _Value) -> bool:
    said, explained = run.characters, run.measure or topic in ORDINARY
    # An amount or a room may well have the three digits of a security code.
    by_chance = (
        explained and len(said) < LONG_NUMBER and not (value.given and value.reason is Reason.IDENTITY)
    )
    if said in value.codes and not by_chance:
        return True
    if said in value.of_date and not explained and Topic.BIRTH in reading.topics:
        return True
    for code in value.codes:
        if len(code) >= LONG_NUMBER and code in said:
            return True
        if (
            not explained
            and len(code) >= 4
            and code in said
            and said.isdecimal()
            and len(said) <= 2 * len(code)
        ):
            return True
    whole = value.whole
    if explained or not whole or reading.in_date(run):
        return False
    is_part = said in whole and (len(said) >= 4 or (len(said) >= 2 and reading.is_bare) or not run.digits)
    return is_part or (len(whole) >= LONG_NUMBER and Levenshtein.distance(said, whole, score_cutoff=1) <= 1)

"""Compares a read-back's values with what was said, however either is spelt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, pairwise

from text_to_num import alpha2digit

from onevoice.tools.spoken.language import base_language, is_english
from onevoice.tools.spoken.moments import WEEKDAYS, DateSaid, TimeSaid, find_dates, find_times
from onevoice.tools.spoken.tokens import MONTHS, Token, at, plain, spans_of, tokenize

NUMBER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
_CURRENCY = re.compile(r"(dollar|buck|pound|euro|rupee)s?|usd|gbp|eur")
_CENTS = ("cent", "cents", "pence")
_UNSPOKEN = re.compile(rf"the|an?|at|on|of|in|for|and|to|percent|{_CURRENCY.pattern}")
_SHORT = {day[:3]: day for day in WEEKDAYS} | {
    "tues": "tuesday",
    "thur": "thursday",
    "thurs": "thursday",
    "doctor": "dr",
    "drive": "dr",
    "street": "st",
    "saint": "st",
    "avenue": "ave",
    "road": "rd",
    "boulevard": "blvd",
    "lane": "ln",
    "apartment": "apt",
    "suite": "ste",
    "mount": "mt",
    "mister": "mr",
    "missus": "mrs",
    "junior": "jr",
    "senior": "sr",
    "professor": "prof",
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "company": "co",
    "limited": "ltd",
    "minute": "min",
    "hour": "hr",
    "year": "yr",
    "month": "mo",
    "milligram": "mg",
    "kilogram": "kg",
    "kilometer": "km",
    "kilometre": "km",
    "milliliter": "ml",
    "gigabyte": "gb",
}
_ISO_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?")


@dataclass(frozen=True, slots=True)
class _Text:
    tokens: list[Token]
    dates: list[DateSaid]
    times: list[TimeSaid]

    def outside(self, moments: Sequence[DateSaid | TimeSaid]) -> list[Token]:
        """The tokens, with a blank for each that is part of one of `moments`."""
        taken = {i for said in moments for i in range(said.first, said.stop)}
        return [at([], 0) if i in taken else token for i, token in enumerate(self.tokens)]


def missing_values(values: Sequence[str], played: str, *, language: str = "en") -> list[str]:
    """The values that `played` does not hold. Outside English, what cannot be checked is accepted."""
    if not played.strip():
        return [value for value in values if tokenize(value)]
    if not is_english(played, language):
        return _missing_amounts(values, played, base_language(language))
    heard = _read(played)
    wanted = [_read_value(value) for value in values]
    # The 4 in "March 4" cannot also be the number of guests.
    claimed = [said for value in wanted for said in _shared_moments(value, heard)]
    numbers = _numbers(heard.outside(claimed))
    words = _words(heard.tokens)
    return [v for v, value in zip(values, wanted, strict=True) if not _holds(value, heard, numbers, words)]


def differs(values: Sequence[str], said: str) -> bool:
    """Whether English `said` names a number, day or time that is not among `values`."""
    heard, known = _read(said), _read_value(" ; ".join(values))
    shared = _shared_moments(known, heard)
    if not set(_moments(heard)) <= set(shared):
        return True
    days = [day for when in known.dates for day in when.readings]
    numbers = _numbers(known.tokens) | {str(day.day) for day in days}
    numbers |= {str(m // 60 % 12 or 12) for time in known.times for m in time.minutes}
    rest = heard.outside(shared)
    if not all(readings & numbers for readings in _groups(rest)):
        return True
    words, named = ({token.text for token in _words(tokens)} for tokens in (rest, known.tokens))
    named |= {WEEKDAYS[date.weekday()] for day in days for date in day.dates()}
    named |= {name for name, month in MONTHS.items() if any(day.month == month for day in days)}
    kinds = ({*WEEKDAYS, "today", "tomorrow"}, MONTHS.keys() - {"may"})
    return any(named & kind and (words & kind) - named for kind in kinds)


def _read(text: str) -> _Text:
    tokens = tokenize(text)
    dates = find_dates(tokens)
    return _Text(tokens, dates, find_times(tokens, dates))


def _read_value(value: str) -> _Text:
    text = _read(_ISO_TIME.sub(r" \1", value))
    times = []
    for time in text.times:
        hour = text.tokens[time.first].whole
        if time.certain:
            # Two digits and no "pm" is the 24-hour clock.
            on_24 = frozenset(m for m in time.minutes if m // 60 == hour >= 10)
            times.append(replace(time, minutes=on_24 or time.minutes))
    return replace(text, times=times)


def _moments(text: _Text) -> list[DateSaid | TimeSaid]:
    return [*text.dates, *(time for time in text.times if time.certain)]


def _same(a: DateSaid | TimeSaid, b: DateSaid | TimeSaid) -> bool:
    if isinstance(a, DateSaid) and isinstance(b, DateSaid):
        return any(one.agrees(other) for one in a.readings for other in b.readings)
    return isinstance(a, TimeSaid) and isinstance(b, TimeSaid) and bool(a.minutes & b.minutes)


def _shared_moments(value: _Text, heard: _Text) -> list[DateSaid | TimeSaid]:
    candidates: list[DateSaid | TimeSaid] = [*heard.dates, *heard.times]
    return [said for said in candidates if any(_same(said, when) for when in _moments(value))]


def _holds(value: _Text, heard: _Text, numbers: set[str], words: list[Token]) -> bool:
    shared = _shared_moments(value, heard)
    rest = value.outside(_moments(value))
    return (
        all(any(_same(when, said) for said in shared) for when in _moments(value))
        and all(readings & numbers for readings in _groups(rest))
        and all(_has_phrase(phrase, words) for phrase in _phrases(_words(rest)))
    )


def _groups(tokens: Sequence[Token]) -> Iterator[set[str]]:
    """Each number's readings. Numbers with no pause between them are one: "one thirty-six"."""
    for first, stop in _ranges(tokens):
        yield {_sign(tokens, first) + reading for reading in _readings(tokens, first, stop)}


def _ranges(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    i = 0
    while i < len(tokens):
        if tokens[i].kind == "word":
            i += 1
            continue
        stop = i + 1
        while at(tokens, stop).kind == tokens[stop - 1].kind == "number" and (
            tokens[stop].joined or tokens[stop].gap.strip() in ("(", ")") or tokens[stop].gap in ".:/"
        ):
            stop += 1
        stop = _after_cents(tokens, stop)
        yield i, stop
        i = stop


def _after_cents(tokens: Sequence[Token], stop: int) -> int:
    """Takes in "dollars and fifty cents"."""
    cents = stop + 1 + (at(tokens, stop + 1).text == "and")
    if _CURRENCY.fullmatch(at(tokens, stop).text) and 0 <= at(tokens, cents).whole < 100:
        after = at(tokens, cents + 1)
        if after.text in _CENTS or (tokens[cents].joined and cents == stop + 1 and not after.joined):
            return cents + 1
    return stop


def _sign(tokens: Sequence[Token], i: int) -> str:
    dash = re.search(r"[-\u2212][$£€]?$", tokens[i].gap[-2:])
    apart = dash and (i == 0 or " " in tokens[i].gap)
    return "-" if apart or at(tokens, i - 1).text in ("minus", "negative") else ""


def _readings(tokens: Sequence[Token], first: int, stop: int) -> set[str]:
    group = tokens[first:stop]
    last = group[-1]
    head = "".join(token.text for token in group[:-1] if token.kind != "word")
    if any(token.kind == "word" for token in group):
        return {plain(f"{head}.{last.whole:02}")}
    readings = {plain(head + last.text)}
    if at(tokens, stop).text in _CENTS and at(tokens, stop - 1).whole >= 0 and not head:
        return {plain(Decimal(last.whole) / 100)}
    if head and last.spelt and len(last.text) == 2:  # "nineteen ninety-nine", as a price
        readings.add(plain(f"{head}.{last.text}"))
    if tokens[first].gap.endswith("+") and len(whole := head + last.text) > 10:  # no country code
        readings |= {whole[-10:], f"0{whole[-10:]}"}
    return readings


def _numbers(tokens: Sequence[Token]) -> set[str]:
    found = {reading for readings in _groups(tokens) for reading in readings}
    ranges = list(_ranges(tokens))
    # A long number is read out in groups, with pauses.
    pieces = [""]
    for (first, stop), (following, _) in pairwise([*ranges, (-1, -1)]):
        group = tokens[first:stop]
        figures = "".join(token.text for token in group)
        pieces = [piece + figures for piece in pieces if len(piece) < 24]
        found.update(piece for piece in pieces if len(piece) > max(3, len(figures)))
        linked = following == stop or (following == stop + 1 and tokens[stop].text in ("dash", "hyphen"))
        pieces = [*pieces, ""] if linked else [""]
        # Two figures side by side, in a transcript with no punctuation: "12500 36 months".
        if len(group) == 2 and group[1].gap == " " and (len(group[0].text) > 3 or "$" in group[0].gap):
            found.update(plain(token.text) for token in group)
    return found


def _words(tokens: Sequence[Token]) -> list[Token]:
    """One spelling for a word and its abbreviation, and for a unit and its plural."""
    words = []
    for i, token in enumerate(tokens):
        text = token.text
        if len(text) > 2 and (at(tokens, i - 1).kind == "number" or text[:-1] in _SHORT):
            text = text.removesuffix("s") if text not in _SHORT else text
        text = _SHORT.get(text, text)
        words.append(token if text == token.text else replace(token, text=text))
    return words


def _phrases(tokens: list[Token]) -> Iterator[str]:
    """Words that must be heard together, written as one so that "AB" is also "A B"."""
    names = {
        i for i, t in enumerate(tokens) if t.kind == "word" and t.text and not _UNSPOKEN.fullmatch(t.text)
    }
    if not names and len(tokens) == 1 and tokens[0].kind == "word":
        names = {0}
    phrase, numbered = 0, []
    for i in sorted(names):
        together = tokens[i].joined or tokens[i].gap in ("'", "’")
        phrase += i - 1 not in names or not together or tokens[i].text in WEEKDAYS
        numbered.append((phrase, tokens[i].text))
    for _, group in groupby(numbered, key=lambda pair: pair[0]):
        yield "".join(text for _, text in group)


def _has_phrase(phrase: str, words: list[Token]) -> bool:
    for first, stop in spans_of(phrase, words):
        # "Ann, a nurse" is not Anna.
        if not (stop - first > 1 and words[stop - 1].text == "a" and len(words[stop - 2].text) > 1):
            return True
    return False


def _missing_amounts(values: Sequence[str], played: str, language: str) -> list[str]:
    """Checks the whole part of plain amounts. One is often an article, and millions are said loosely."""
    if language not in NUMBER_LANGUAGES:
        return []
    text = alpha2digit(played, language, 0)
    grouped = re.sub(r"(?<=\d)[.,\s'’](?=\d{3}(?!\d))", "", text)
    heard = {*re.findall(r"\d+", f"{text} {grouped}")}
    heard |= {re.sub(r"\D", "", run) for run in re.findall(r"\b\d(?:,? \d\b)+", text)}
    heard |= {f"{n}000" for n in re.findall(r"\b(\d+) (?:mil|mille|mila|tausend|duizend)\b", played.lower())}
    missing = []
    for value in values:
        amount = re.fullmatch(r"[$£€]?([1-9]\d{0,2}(?:,?\d{3})?)(?:\.\d\d?)? ?[%€]?", value.strip())
        if amount and amount[1] != "1" and amount[1].replace(",", "") not in heard:
            missing.append(value)
    return missing

"""Compares given values with what was said, however either is worded."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from onevoice.tools.spoken.finding import Kind, Value
from onevoice.tools.spoken.terms import Terms


def missing_values(values: Sequence[str], played: str, *, language: str = "en") -> list[str]:
    """The values that `played` does not hold, anywhere and in any order."""
    heard = Terms(played, language)
    return [value for value in values if not _holds(Terms(value, language, [value]), heard)]


def parts_of(value: Value) -> Iterator[Value]:
    """What may be said alone of a date, a time or a code: "Thursday", "the fourth", "nine", its digits."""
    numbers = {
        hour for minutes in value.minutes if value.kind is Kind.TIME for hour in (minutes // 60 % 12 or 12,)
    }
    for day in value.days:
        numbers |= {day.day, int(day.year or day.day)}
        yield Value(Kind.MONTH, value.start, value.end, index=day.month)
        for date in day.dates():
            yield Value(Kind.WEEKDAY, value.start, value.end, index=date.weekday())
    if numbers:
        yield Value(Kind.NUMBER, value.start, value.end, tuple(map(Decimal, numbers)))
    if value.kind is Kind.CODE and (figures := "".join(filter(str.isdecimal, value.code))):
        yield Value(Kind.CODE, value.start, value.end, code=figures)


def _holds(wanted: Terms, heard: Terms) -> bool:
    n, after = 0, None
    while n < len(wanted.terms):
        if len(wanted.terms) > 1 and wanted.is_small_word(n, "unspoken"):
            n, after = n + 1, None
            continue
        # The words of a name stay together.
        together = after is not None and wanted.terms[n].word and wanted.token(n).joined
        places = range(len(heard.terms))[after : after + 1] if together and after else range(len(heard.terms))
        if not (span := next(filter(None, (wanted.said_by(n, heard, h) for h in places)), None)):
            return False
        n, after = span[0], span[1] if wanted.terms[n].word else None
    return True

"""Which of the things that a tool has listed the caller means."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from onevoice.tools.spoken.moments import find_dates, find_times
from onevoice.tools.spoken.tokens import tokenize

from .matching import keywords, label
from .results import in_words

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

LISTED = re.compile(r"\b[A-Za-z]+[-_]?\d[\w-]*")
PLACE = re.compile(r"\b(?:(first|earliest)|(second)|(third)|(last|latest))\b(?! (?:of|four|name))", re.I)


def listed(name: str, results: Sequence[Any]) -> dict[Any, str]:
    """The described values for a parameter such as `slot_id`, from the last result to hold any."""
    return next((found for result in reversed(results) if (found := dict(_entries(result, name)))), {})


def choose(options: dict[Any, str], said: str, before: str = "") -> Any:
    """None unless one fits best. What was settled `before` breaks a tie."""
    scores = {key: (_fit(said, f"{key} {text}"), _shared(before, text)) for key, text in options.items()}
    best = max(scores.values())
    winners = [key for key, score in scores.items() if score == best]
    if best[0] > 0 and len(winners) == 1:
        return winners[0]
    fitting = [key for key, score in scores.items() if score[0] == best[0] >= 0]
    if place := PLACE.search(said):
        index = (0, 1, 2, -1)[(place.lastindex or 1) - 1]
        return fitting[index] if fitting[index:] else None
    return None


def names_a_moment(said: str) -> bool:
    return any(_features(said)[:3])


def mentions(options: dict[Any, str], said: str) -> bool:
    """Whether the caller named a time or a day that some of them have."""
    return any(
        ours & theirs
        for text in options.values()
        for ours, theirs in zip(_features(said)[:3], _features(text), strict=False)
    )


def _entries(value: Any, name: str) -> Iterator[tuple[Any, str]]:
    if isinstance(value, dict):
        if key := next(
            (key for key in (name, "id", label(name).split()[0]) if _is_key(value.get(key))), None
        ):
            yield value[key], in_words(value)
            return
        for key, entry in value.items():
            if LISTED.fullmatch(str(key)) or str(key).isdigit():
                yield key, in_words(entry)
            elif not isinstance(entry, str):
                yield from _entries(entry, name)
    elif isinstance(value, list | tuple):
        for entry in value:
            yield from _entries(entry, name)
    elif isinstance(value, str):
        for line in re.split(r"[\n;]", value):
            if code := LISTED.search(line):
                yield code[0], in_words(line)


def _is_key(value: Any) -> bool:
    return isinstance(value, str | int) and " " not in str(value)


def _features(text: str) -> list[set[Any]]:
    """Times, dates, weekdays, and the other words."""
    tokens = tokenize(text)
    dates = find_dates(tokens)
    times = find_times(tokens, dates)
    taken = {
        at
        for first, stop in [(d.first, d.stop) for d in dates] + [(t.first, t.stop) for t in times]
        for at in range(first, stop)
    }
    rest = [token.text for at, token in enumerate(tokens) if at not in taken and token.kind != "ordinal"]
    return [
        {minute for time in times for minute in time.minutes},
        {(day.month, day.day) for said in dates for day in said.readings},
        set(rest) & set(WEEKDAYS),
        keywords(" ".join(rest)),
    ]


def _shared(said: str, text: str) -> int:
    return sum(len(ours & theirs) for ours, theirs in zip(_features(said), _features(text), strict=True))


def _fit(said: str, text: str) -> int:
    """Below zero when the caller named another time or day."""
    moments = zip(_features(said)[:3], _features(text)[:3], strict=True)
    return (
        -1 if any(ours and theirs and not ours & theirs for ours, theirs in moments) else _shared(said, text)
    )

"""Weekly opening hours, read from text such as "Mon-Fri 09:00-17:00" or "weekdays 9am to 5pm, Sat 9-12"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, pairwise

HALF_DAY = 12 * 60  # minutes, as are all times here
DAY = 2 * HALF_DAY
WEEK = 7 * DAY
EARLIEST_MORNING = 7 * 60  # a bare "2" could as well be the afternoon

_DAY_NAMES = ("mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays")
_DAY_GROUPS = {"weekday": range(5), "weekend": range(5, 7), "daily": range(7), "day": range(7)}
_DAY = "|".join(["weds", *(name[:length] for name in _DAY_NAMES for length in range(len(name), 1, -1))])
_TO = r"\s*(?:[-–—]|to|through|thru|until|till?)\s*"
_TIME = r"noon|midday|midnight|\d{1,2}(?:[:.h]?\d\d)?(?:h|\s*[ap]\.?m\b\.?|[ap]\b)?"
_TOKEN = re.compile(
    rf"(?P<always>24\s*[/x]\s*7|24\s*h(?:ours|rs)?\b(?!{_TO})|all day)"
    rf"|(?P<start>{_TIME}){_TO}(?P<end>{_TIME})(?!\d)"
    rf"|(?P<first>{_DAY})\b\.?(?:{_TO}(?P<last>{_DAY})\b\.?)?"
    r"|(?:every)?(?P<group>weekday|weekend|daily|day)s?\b"
    r"|(?P<closed>closed|off)\b"
    r"|[\s,;:/&|]+|(?:and|every|from|on|open)\b"
)
_AM_OR_PM = re.compile("[ap]|noon|mid")
_EXAMPLE = 'Write them as in "Mon-Fri 09:00-17:00, Sat 9am-1pm"'


@dataclass(frozen=True)
class OpeningHours:
    spans: tuple[tuple[int, int], ...]  # each from its start, counted from Monday 00:00, for its length

    @classmethod
    def parse(cls, text: str) -> "OpeningHours":
        """Raises `ValueError`, which names the part that cannot be read."""
        by_day: dict[int, list[tuple[int, int]]] = {}
        for day_tokens, time_tokens in _sections(list(_tokens(text.lower()))):
            days = {day for token in day_tokens for day in _days(token)} or set(range(7))
            ranges = list(_ranges(time_tokens))
            for day in days:
                by_day[day] = [*by_day.get(day, ()), *ranges] if ranges else []
        for day, ranges in by_day.items():
            if any(later[0] < earlier[1] for earlier, later in pairwise(sorted(ranges))):
                raise ValueError(
                    f"{_DAY_NAMES[day].title()} have two ranges that overlap. Give each day once"
                )
        spans = [(day * DAY + start, end - start) for day, each in by_day.items() for start, end in each]
        if not spans:
            raise ValueError(f"no hours are given. {_EXAMPLE}")
        return cls(tuple(sorted(spans)))

    def include(self, moment: datetime) -> bool:
        """By the clock on the wall, so daylight saving needs no rule of its own."""
        minute = moment.weekday() * DAY + moment.hour * 60 + moment.minute
        return any((minute - start) % WEEK < length for start, length in self.spans)


def _tokens(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        if not (token := _TOKEN.match(text, at)):
            raise ValueError(f"'{text[at : at + 30]}' is neither days nor a range of times. {_EXAMPLE}")
        at = token.end()
        if token.lastgroup:
            yield token


def _sections(tokens: list[re.Match[str]]) -> Iterator[tuple[list[re.Match[str]], list[re.Match[str]]]]:
    """Each list of days with its times, whichever of the two is written first."""
    runs = [list(run) for _, run in groupby(tokens, key=_names_days)]
    if len(runs) == 1 and not _names_days(tokens[0]):
        runs.insert(0, [])
    elif len(runs) % 2 and len(runs) > 1 and len(runs[-2]) > 1 and runs[-2][-1]["closed"]:
        runs.append([runs[-2].pop()])  # "Mon-Sat 9-5, closed on Sunday"
    if len(runs) % 2:
        raise ValueError(f"'{runs[-1][-1][0]}' needs both days and times. {_EXAMPLE}")
    for one, other in zip(runs[::2], runs[1::2], strict=True):
        yield (other, one) if _names_days(other[0]) else (one, other)


def _names_days(token: re.Match[str]) -> bool:
    return bool(token["first"] or token["group"])


def _days(token: re.Match[str]) -> list[int]:
    if token["group"]:
        return list(_DAY_GROUPS[token["group"]])
    starts = [name[:2] for name in _DAY_NAMES]
    first, last = (starts.index(name[:2]) for name in (token["first"], token["last"] or token["first"]))
    return [(first + later) % 7 for later in range((last - first) % 7 + 1)]


def _ranges(tokens: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """One that passes midnight ends after `DAY`. There are none for "closed"."""
    end = 0
    for token in tokens:
        if token["closed"] and len(tokens) > 1:
            raise ValueError(
                "'closed' stands beside a range of times. Give it its own days, as in 'Sun closed'"
            )
        if token["always"]:
            yield 0, DAY
        elif token["start"]:
            start, end = _range(token, after=end)
            yield start, end


def _range(token: re.Match[str], after: int) -> tuple[int, int]:
    """A time such as "5" may be in either half of the day. `after` is the end of the day's last range."""
    starts, ends = _readings(token["start"]), _readings(token["end"])

    def length(start: int) -> int:
        return min((end - start - 1) % DAY + 1 for end in ends)

    if len(starts) == 1 and starts == ends and starts != [0]:
        raise ValueError(f"'{token[0]}' starts and ends at the same time. For a whole day, write 'all day'")
    if len(starts) > 1 and len(ends) == 1 and not _AM_OR_PM.search(token["end"]):
        starts = [next((start for start in starts if start >= max(after, 60)), starts[0])]  # "9-17"
    if len(starts) > 1:
        # "9-5" starts in the morning, and "9-12, 1-5" goes on in the afternoon.
        daytime = range(after, DAY) if after else range(EARLIEST_MORNING, HALF_DAY + 60)
        likely = [start for start in starts if start in daytime][:1]
        if len(ends) == 1:  # "1-5pm" is plain. "7-9pm" could be a whole day or an evening
            shortest = min(starts, key=length)
            likely = [shortest] if likely in ([], [shortest]) or after else []
        if not (starts := likely):
            raise ValueError(f"'{token[0]}' could start in the morning or later. Add am or pm")
    return starts[0], starts[0] + length(starts[0])


def _readings(text: str) -> list[int]:
    """Each time of day that it could mean."""
    if not (parts := re.fullmatch(r"(\d{1,2}?)[:.h]?(\d\d)?h?\s*(?:([ap])\.?m?\.?)?", text)):
        return [0 if text == "midnight" else HALF_DAY]
    hour, minute, half = int(parts[1]), int(parts[2] or 0), parts[3]
    if minute > 59 or hour * 60 + minute > DAY or (half and not 1 <= hour <= 12):
        raise ValueError(f"'{text}' is no time of day")
    morning = hour % 12 * 60 + minute
    if half:
        return [morning + HALF_DAY * (half == "p")]
    by_24_hours = hour > 12 or text.startswith("0") or "h" in text
    return [(hour * 60 + minute) % DAY] if by_24_hours else [morning, morning + HALF_DAY]

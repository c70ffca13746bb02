"""Whether a date or a time of day conflicts with a given one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice

from onevoice.tools.claims.givens import Index, Key, MonthDay
from onevoice.tools.claims.said import Conflict, Context, Said
from onevoice.tools.claims.sources import DAYS_IN, MINUTES_IN
from onevoice.tools.spoken import Kind

_NEAR_DAYS = range(-1, 15)  # from yesterday to the furthest "next Tuesday"
_ZONE_SHIFTS = range(60, 241, 60)
_LEAP_YEAR = 2000


def day_conflict(said: Said, context: Context) -> Conflict:
    givens, index = context.givens, context.givens.days
    years = {(day.month, day.day): day.year[-2:] for day in said.value.days}
    if not _is_stated(said, context):
        return None
    if known := [day for day in years if day in index.allowed]:
        same_year = any(not years[day] or givens.years[day] & {"", years[day]} for day in known)
        return (
            None
            if same_year or context.words.has("computed", said.sentence)
            else index.written(known) or None
        )
    other_months = [(month, day) for _, day in years for month in range(1, 13)]
    news = index.of_turn(context.turn)
    rivals = _rivals(index, said, context) or dict.fromkeys(day for day in other_months if day in news)
    if context.words.has("computed", said.label.text):  # "the one after that"
        return None
    if not rivals or not years.keys().isdisjoint(_counted_days(rivals, said, context)):
        return None
    return index.written(rivals)


def time_conflict(said: Said, context: Context) -> Conflict:
    index, words, minutes = context.givens.times, context.words, said.value.minutes
    # With another reading as a number, "nine thirty" may as well be a flight or a room.
    if said.value.numbers or not _is_stated(said, context):
        return None
    if not context.claims and not minutes.isdisjoint(context.givens.minutes_now):
        return None
    shifts = {0, *context.givens.minute_spans, *_spans(said, MINUTES_IN)}
    shifts.update(_ZONE_SHIFTS if words.has("time_zone", said.sentence) else ())
    if any(
        (at + sign * shift) % 1440 in index.allowed for at in minutes for shift in shifts for sign in (1, -1)
    ):
        return None
    rivals = _rivals(index, said, context)
    opening_hours = len(rivals) == 2 and not context.claims and not words.has("personal", said.sentence)
    if opening_hours and any(min(rivals) < at < max(rivals) for at in minutes):
        return None
    return index.written(rivals) or None


def _is_stated(said: Said, context: Context) -> bool:
    """A day or time that is asked about, offered or denied contradicts nothing."""
    hedged = any(context.words.has(key, said.before) for key in ("offers", "negation"))
    return not (hedged or said.roughly or said.value.weak or said.sentence.endswith("?"))


def _rivals(index: Index[Key], said: Said, context: Context) -> dict[Key, None]:
    """The given days or times that a sentence must be speaking of: by their label, or as this turn's news."""
    words = context.words
    of_caller = words.has("personal", said.before) and words["is_so"].search(said.before)
    in_claim = context.claim_at is not None and context.claim_at < said.value.start
    unlabelled = not said.label.stems and not words.actions(said.label.text, "verb")
    tells_news = (
        in_claim
        or of_caller
        or words.has("available", said.before)
        or (unlabelled and context.claim_at is None)
    )
    return index.labelled(said.label.stems) or (index.of_turn(context.turn) if tells_news else {})


def _spans(said: Said, sizes: Mapping[str, int]) -> set[int]:
    return {int(v.numbers[0] * sizes[v.unit]) for v in said.values if v.unit in sizes and v.numbers[0] < 1000}


def _counted_days(rivals: dict[MonthDay, None], said: Said, context: Context) -> Iterable[MonthDay]:
    """The days that can be counted from today or from a given day."""
    givens, today = context.givens, context.givens.today
    news = bool(givens.days.of_turn(context.turn))
    relative = context.words.has("relative_day", said.label.text) or any(
        v.kind is Kind.RELATIVE_DAY for v in said.values
    )
    latest = list(islice(reversed(rivals), 10))
    starts = [today] if today else []
    for month, day in latest:
        with suppress(ValueError):
            starts.append(date(today.year if today else _LEAP_YEAR, month, day))
    spans = {0, *givens.day_spans, *givens.counts, *_spans(said, DAYS_IN)}
    days = [start + timedelta(sign * span) for start in starts for span in spans for sign in (1, -1)]
    if today and (relative or (givens.relative_days and not news)):
        days += [today + timedelta(span) for span in _NEAR_DAYS]
    # "The next one" of something monthly.
    monthly = [(month % 12 + 1, day) for month, day in latest] if relative and not news else []
    return [*monthly, *((day.month, day.day) for day in days)]

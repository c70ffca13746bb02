"""The parts of a text that could be an answer of some form, where its value is not known."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from onevoice.tools.masking.context import Context
from onevoice.tools.masking.found import Found, Reason
from onevoice.tools.masking.parameters import Form, Parameter
from onevoice.tools.masking.reading import EMAIL, Date, Reading, Run, read
from onevoice.tools.masking.topics import ORDINARY, Topic, familiar_words, topic_of_name
from onevoice.tools.masking.unreadable import is_unreadable
from onevoice.tools.spoken.redaction import WITHHELD, Span
from onevoice.tools.spoken.spelled_answers import written_email

SHORT_ANSWER = 5  # words, of which any may be the answer
SHORTEST_CODE = 3
_OF_A_DATE = re.compile(r"\d\d?|(19|20)\d\d|[0-3]\d[0-3]\d(\d\d|(19|20)\d\d)|(19|20)\d{6}")
YOUNGEST = 12  # years since a date, for it to be taken for one of birth


def parts(
    parameters: Sequence[Parameter], text: str, key: str, reason: Reason, *, talk: bool, strict: bool = False
) -> tuple[Found, ...]:
    """`strict`: a name may be written in any way, and data may hold any word."""
    if not parameters or not text or text == WITHHELD:
        return ()
    forms = {each.form for each in parameters}
    wordy = (Form.WORDS in forms and (talk or strict)) or (Form.NAME in forms and talk and strict)
    if wordy or any(each.name == key for each in parameters if key) or (talk and is_unreadable(text)):
        return (Found(0, len(text), reason),)
    return tuple(
        Found(*span, reason)
        for parameter in parameters
        for each in narrowed(parameter)
        for span in could_be(each, read(text), talk=talk, key=topic_of_name(key))
    )


def narrowed(parameter: Parameter) -> list[Parameter]:
    """For a text that is not to be masked whole. Of any words, names and codes are the likeliest answers."""
    forms = (Form.NAME, Form.FIGURES) if parameter.form is Form.WORDS else (parameter.form,)
    return [replace(parameter, form=form) for form in forms]


def pieces(text: str, key: str, context: Context, *, all_of_them: bool) -> Iterator[Found]:
    """Numbers that may prove to be part of a card, a code or a national id, or that repeat such a number."""
    if topic_of_name(key) in ORDINARY:
        return
    reading, expected = read(text), bool(context.asked or context.after_card)
    for run in unexplained(reading, context, least=SHORTEST_CODE if expected else 4):
        if all_of_them or expected or run.digits in "".join(context.pieces):
            yield Found(run.start, run.end, Reason.UNDECIDED)


def unexplained(reading: Reading, context: Context, least: int = 4) -> Iterator[Run]:
    """Numbers that may be a part of a secret whose rest is still to come."""
    for run in reading.runs:
        if context.ordinary and len(run.digits) % 4:  # a card's groups are watched whatever was asked for
            continue
        plain = run.topic not in ORDINARY and not run.measure and not reading.in_date(run)
        if plain and run.digits == run.characters and len(run.digits) >= (2 if reading.is_bare else least):
            yield run


def is_likely(parameter: Parameter, text: str, key: str, this_year: int) -> bool:
    """Whether a value stands under the parameter's own name, or is a date of birth where it takes one."""
    if key and key.split()[-1] == parameter.name:
        return True
    return parameter.topic is Topic.BIRTH and any(is_of_birth(date, this_year) for date in read(text).dates)


def could_be(
    parameter: Parameter, reading: Reading, *, talk: bool, key: Topic | None = None
) -> Iterator[Span]:
    """In `talk`, as against data, whose `key` may say what it holds."""
    runs = [run for run in reading.runs if not _is_something_else(run.topic or key, parameter)]
    match parameter.form:
        case Form.DATE:
            dates = (
                d
                for d in reading.dates
                if not _is_something_else(reading.topic_at(d.start) or key, parameter)
            )
            yield from ((date.start, date.end) for date in dates)
            yield from _spans(
                run for run in runs if talk and _may_be_of_a_date(run) and not reading.in_date(run)
            )
        case Form.FIGURES:
            long = (run for run in runs if len(run.characters) >= SHORTEST_CODE or (talk and reading.is_bare))
            yield from _spans(run for run in long if not run.measure and not reading.in_date(run))
        case Form.AMOUNT:
            yield from _spans(runs)
        case Form.EMAIL:
            yield from (found.span() for found in EMAIL.finditer(reading.text))
            if talk and "@" not in reading.text and written_email(reading.text):
                yield 0, len(reading.text)
        case Form.NAME:
            short = talk and len(reading.other_words) <= SHORT_ANSWER
            words = reading.other_words if short else reading.names(opening=talk or reading.text.istitle())
            dated = {position for date in reading.dates for position in range(date.start, date.end)}
            yield from (
                (w.start, w.end) for w in words if w.word not in familiar_words() and w.start not in dated
            )
            yield from _spans(run for run in reading.runs if not run.digits)
        case Form.WORDS:
            yield 0, len(reading.text)


def is_of_birth(date: Date, this_year: int) -> bool:
    """Whether it lies far enough back. A year of two digits does, unless it is close to this one."""
    years = (int(day.year) for day in date.days if day.year)
    return any(
        year <= this_year - YOUNGEST if year > 99 else YOUNGEST <= (this_year - year) % 100 <= 100 - 8
        for year in years
    )


def _may_be_of_a_date(run: Run) -> bool:
    in_parts = len(run.groups) > 1 and 0 < len(run.digits) <= 8 and max(map(len, run.groups[:-1])) <= 2
    return not run.measure and (in_parts or bool(_OF_A_DATE.fullmatch(run.digits)))


def _is_something_else(topic: Topic | None, parameter: Parameter) -> bool:
    """An order number is no PIN, but it may be what a check calls its `code`."""
    vague = parameter.form is not Form.DATE and parameter.topic in (None, Topic.CODE, Topic.ENDING)
    related = vague and topic in (Topic.REFERENCE, Topic.ACCOUNT, Topic.ENDING)
    amount = parameter.form is Form.AMOUNT and topic is Topic.AMOUNT
    return topic in ORDINARY and topic is not parameter.topic and not related and not amount


def _spans(runs: Iterable[Run]) -> Iterator[Span]:
    return ((run.start, run.end) for run in runs)

"""Finds a figure in a sentence that conflicts with a given one for the same thing.

A figure is left alone if a source holds it, or if it follows from the sources. Otherwise it is false if a
given figure has the same label, or differs from it only by a slip such as one wrong digit.
"""

from collections.abc import Callable, Sequence

from onevoice.tools.claims.amounts import amount_conflict, percent_conflict
from onevoice.tools.claims.finding import Falsehood
from onevoice.tools.claims.labels import Label, labels
from onevoice.tools.claims.moments import day_conflict, time_conflict
from onevoice.tools.claims.said import Conflict, Context, Said
from onevoice.tools.claims.words import lower
from onevoice.tools.spoken import Kind, Value

_Judge = Callable[[Said, Context], Conflict]
_JUDGES: dict[Kind, _Judge] = {
    Kind.PERCENT: percent_conflict,
    Kind.DATE: day_conflict,
    Kind.TIME: time_conflict,
}


def wrong_figure(sentence: str, values: Sequence[Value], context: Context) -> Falsehood | None:
    text, words = lower(sentence), context.words
    for value, label in zip(values, labels(sentence, values, words), strict=True):
        if not (judge := _judge_of(value, label)):
            continue
        lead = " ".join(text[: value.start].split()[-3:])
        if (
            words.has("general_talk", text[: value.start])
            or words.ending("bound", lead)
            or words.ending("negation", lead)
        ):
            continue
        given = judge(Said(value, label, text, values, roughly=words.has("roughly", lead)), context)
        if given is not None:
            return Falsehood("wrong_figure", value.start, sentence[value.start : value.end], given=given)
    return None


def _judge_of(value: Value, label: Label) -> _Judge | None:
    if label.amount:
        return amount_conflict
    if label.reference and value.kind in (Kind.CODE, Kind.NUMBER) and len(value.code) >= 3:
        return _reference_conflict
    return _JUDGES.get(value.kind)


def _reference_conflict(said: Said, context: Context) -> Conflict:
    index = context.givens.references
    named = index.labelled(said.label.stems)
    if not (named or context.claims) or context.givens.has_code(said.value.code):
        return None
    return index.written(named or index.of_turn(context.turn))

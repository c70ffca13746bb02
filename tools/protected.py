"""The values of a record that stand behind a closed gate, and where a text has them, in any format."""

import dataclasses
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from babel.dates import format_date
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from onevoice.tools.masking.masker import parsed
from onevoice.tools.spoken.language import fold
from onevoice.tools.spoken.redaction import WITHHELD, Span, withhold
from onevoice.tools.spoken.vocabulary import languages_with_numbers

SMALLEST = 100  # a whole number below it is in too many texts to be told from them
SHORTEST = 3  # characters, likewise
LONG_NUMBER = 9  # digits, from which the last four are kept back too
_PIECE = re.compile(r"\d|[^\W\d_]+")
_NUMERAL = re.compile(r"\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)?")
_AMOUNT = re.compile(r"[^\w\s]{0,2} ?([1-9][\d,]*(?:\.\d+)?|0\.\d+)")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DATE_FORMATS = (
    "short",
    "medium",
    "long",
    "d MMMM y",
    "d MMM y",
    "MM dd y",
    "dd MM y",
    "M d y",
    "d M y",
    "y MM dd",
    "y M d",
)


class Protected:
    def __init__(self, fields: Mapping[str, Any], known: Iterable[Any] = ()) -> None:
        """`known` are values that whoever reads the text may have, or has given: they are never masked."""
        self._fields, self._known = fields, list(known)

    def __bool__(self) -> bool:
        return bool(self._fields)

    def mask(self, value: Any) -> Any:
        """The very same value if it holds nothing protected, or else text or JSON."""
        if not self._fields or value is None or isinstance(value, bool):
            return value
        if isinstance(value, str) and (tree := parsed(value)) is not value:
            return value if (masked := self.mask(tree)) is tree else json.dumps(masked, ensure_ascii=False)
        tree = value if isinstance(value, str) else _as_json(value)
        return value if (masked := self._masked(tree, "")) == tree else masked

    def _masked(self, tree: Any, key: str) -> Any:
        if key in self._fields and tree is not None and tree == _as_json(self._fields[key]):
            return WITHHELD
        if isinstance(tree, dict):
            return {self._masked(name, ""): self._masked(part, name) for name, part in tree.items()}
        if isinstance(tree, list):
            return [self._masked(part, "") for part in tree]
        if tree is None or isinstance(tree, bool):
            return tree
        text = str(tree)
        return withhold(text, spans) if (spans := [*self._numbers_in(text), *self._texts_in(text)]) else tree

    @cached_property
    def _forms(self) -> frozenset[str | Decimal]:
        named = list(leaves(self._fields, objects=True))
        forms = {form for _, leaf in named for form in _forms_of(leaf)}
        # "term_months=36" tells what 36 by itself does not.
        forms |= {_joined(f"{name} {leaf}") for name, leaf in named if not _forms_of(leaf)}
        return frozenset(forms).difference(*(_forms_of(leaf) for _, leaf in leaves(self._known)))

    @cached_property
    def _texts(self) -> list[str]:
        return sorted(form for form in self._forms if isinstance(form, str))

    def _numbers_in(self, text: str) -> Iterator[Span]:
        for found in _NUMERAL.finditer(text):
            if not self._forms.isdisjoint(_readings(found[0])):
                yield found.span()

    def _texts_in(self, text: str) -> Iterator[Span]:
        """Letters and digits are compared, whatever stands between them."""
        pieces, forms = list(_PIECE.finditer(text)), self._texts
        for first, piece in enumerate(pieces):
            said = ""
            for last in range(first, len(pieces) if not _splits_number(text, piece.start()) else 0):
                said += fold(pieces[last][0])
                at = bisect_left(forms, said)
                if at == len(forms) or not forms[at].startswith(said):
                    break
                if forms[at] == said and not _splits_number(text, pieces[last].end()):
                    yield piece.start(), pieces[last].end()


def leaves(value: Any, name: str = "", *, objects: bool = False) -> Iterator[tuple[str, Any]]:
    """Each text, number, truth value and date in it, with the name of the field that holds it.

    With `objects`, also in those of any other class, which in a record as a whole may be clients and locks.
    """
    waiting, seen = [(name, value)], set[int]()
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, Enum):
            waiting.append((name, value.value))
        elif isinstance(value, str | int | float | Decimal | date | UUID):
            yield name, value
        elif id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, list | tuple | set | frozenset):
                waiting += ((name, part) for part in value)
            elif isinstance(value, Mapping | BaseModel):
                waiting += ((str(key), part) for key, part in dict(value).items())
            elif dataclasses.is_dataclass(value):
                waiting += (
                    (each.name, getattr(value, each.name, None)) for each in dataclasses.fields(value)
                )
            elif objects:
                waiting += (each for each in getattr(value, "__dict__", {}).items() if each[0][0] != "_")


@lru_cache(maxsize=4096, typed=True)
def _forms_of(leaf: Any) -> frozenset[str | Decimal]:
    if isinstance(leaf, bool):
        return frozenset()
    text = str(leaf).strip()
    forms: set[str | Decimal] = set()
    if day := _ISO_DATE.match(text):
        with suppress(ValueError):
            forms.update(_written_dates(datetime.fromisoformat(day[0]).date()))
    if amount := _AMOUNT.fullmatch(text[:60]):
        forms.update(_rounded(Decimal(amount[1].replace(",", ""))))
    joined = _joined(text)
    shortest = SHORTEST if not amount else 5 if isinstance(leaf, str) else 6  # a code may be spelled out
    if len(joined) >= shortest and not (amount and "." in text):
        forms.add(joined)
    if joined.isdecimal() and len(joined) >= LONG_NUMBER and not day and "." not in text:
        forms.add(joined[-4:])
    return frozenset(forms)


def _rounded(number: Decimal) -> Iterator[Decimal]:
    with suppress(InvalidOperation):
        for each in (number, *(number.quantize(Decimal(step), ROUND_HALF_UP) for step in ("0.01", "1"))):
            if each >= SMALLEST or each != each.to_integral_value():
                yield each


def _written_dates(day: date) -> Iterator[str]:
    for language in languages_with_numbers():
        yield from (_joined(format_date(day, pattern, language)) for pattern in _DATE_FORMATS)
    month = format_date(day, "MMMM", "en")
    for ending in ("st", "nd", "rd", "th"):
        yield _joined(f"{month} {day.day}{ending} {day.year}")
        yield from (_joined(f"{day.day}{ending} {of} {month} {day.year}") for of in ("", "of"))


def _readings(numeral: str) -> Iterator[Decimal]:
    """With a point or a comma before its fraction."""
    for point in ".,":
        figures = re.sub(rf"[^\d{point}]", "", numeral).replace(point, ".")
        if figures.count(".") <= 1:
            yield Decimal(figures)


def _joined(text: str) -> str:
    return fold("".join(_PIECE.findall(text)))


def _splits_number(text: str, position: int) -> bool:
    return position > 0 and text[position - 1].isdecimal() and text[position : position + 1].isdecimal()


def _as_json(value: Any) -> Any:
    try:
        return to_jsonable_python(value, fallback=str)
    except ValueError:  # it holds itself
        return str(value)

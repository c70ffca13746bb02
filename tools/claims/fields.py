"""Flattens a source, which may be JSON, a Python literal or prose, into named values."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

SLICE = 400  # characters of a source that are read in one step

# A long text is cut after a line, or else a sentence, or else a word.
_ENDINGS = (r"\Z", r"\n", r"\w{4}[.!?]\s", r"[^\W\d]{4}\s", r"\s", "")
_PIECE = re.compile("|".join(f".{{1,{SLICE}}}{ending}" for ending in _ENDINGS), re.DOTALL)
_NUMBER = re.compile(r"-?[\d.]{1,36}")


class Field(NamedTuple):
    parent: str  # the key of the object or list that holds it
    key: str  # empty for prose
    value: object
    rows: tuple[int, ...] = ()  # a number for each entry of a list that holds it, the outermost first


def fields_of(source: object) -> list[Field]:
    found: list[Field] = []
    row = count()
    waiting = [Field("", "", part) for part in (_parts(source) if isinstance(source, str) else [source])]
    while waiting:
        field = waiting.pop()
        if isinstance(field.value, Mapping):
            waiting.extend(
                Field(field.key, str(key), value, field.rows) for key, value in field.value.items()
            )
        elif isinstance(field.value, list | tuple):
            waiting.extend(field._replace(value=v, rows=(*field.rows, next(row))) for v in field.value)
        elif isinstance(field.value, str) and len(field.value) > SLICE:
            found.extend(field._replace(value=piece) for piece in reversed(_PIECE.findall(field.value)))
        else:
            found.append(field)
    return found[::-1]


def changed(before: Sequence[Field], after: Sequence[Field]) -> list[Field]:
    """The fields that are new, with the rest of their rows, and the numbers that they are totalled with."""
    old = Counter(map(_content, before))
    new = []
    for field in after:
        old[_content(field)] -= 1
        if old[_content(field)] < 0:
            new.append(field)
    gone = [(parent, key) for (parent, key, _), left in old.items() if left > 0]
    contents, columns = set(map(_content, new)), {(field.parent, field.key) for field in new}.union(gone)
    rows = {field.rows for field in new if field.rows}
    return [
        field
        for field in after
        if (field.rows in rows if field.rows else _content(field) in contents)
        or ((field.parent, field.key) in columns and _NUMBER.fullmatch(str(field.value)))
    ]


def _content(field: Field) -> tuple[str, str, str]:
    return field.parent, field.key, str(field.value)


def size_of(field: Field) -> int:
    return len(field.key) + len(str(field.value))


def slices(fields: Sequence[Field]) -> Iterator[tuple[Sequence[Field], int]]:
    """Runs of fields that are short enough for one step, each with its size."""
    start = size = 0
    for end, field in enumerate(fields, 1):
        size += size_of(field)
        if size >= SLICE // 2 or end == len(fields):
            yield fields[start:end], size
            start, size = end, 0


def _parts(text: str) -> list[object]:
    """The data in a text, and any words around it. A tool's result is often `str()` of a Python value."""
    start = min((at for mark in "{[" if (at := text.find(mark)) >= 0), default=-1)
    end = max(map(text.rfind, "}]"))
    if 0 <= start < end:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                around = f"{text[:start]}\n{text[end + 1 :]}".strip()
                return [parse(text[start : end + 1]), *filter(None, [around])]
    return [text]

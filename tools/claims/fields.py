"""Flattens a source, which may be JSON, a Python literal or prose, into named values."""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

SLICE = 400  # characters of a source that are read in one step

# A long text is cut after a line, or else a sentence, or else a word.
_ENDINGS = (r"\Z", r"\n", r"\w{4}[.!?]\s", r"[^\W\d]{4}\s", r"\s", "")
_PIECE = re.compile("|".join(f".{{1,{SLICE}}}{ending}" for ending in _ENDINGS), re.DOTALL)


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

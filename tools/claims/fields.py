"""Flattens a source, which may be JSON, a Python literal or prose, into named values."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple


class Field(NamedTuple):
    parent: str  # the key of the object or list that holds it
    key: str  # empty for prose
    value: object
    rows: tuple[int, ...] = ()  # a number for each entry of a list that holds it, the outermost first


def fields_of(source: object) -> list[Field]:
    found: list[Field] = []
    row = count()
    waiting = [Field("", "", _parsed(source) if isinstance(source, str) else source)]
    while waiting:
        field = waiting.pop()
        if isinstance(field.value, Mapping):
            waiting.extend(
                Field(field.key, str(key), value, field.rows) for key, value in field.value.items()
            )
        elif isinstance(field.value, list | tuple):
            waiting.extend(field._replace(value=v, rows=(*field.rows, next(row))) for v in field.value)
        else:
            found.append(field)
    return found[::-1]


def _parsed(text: str) -> object:
    """LiveKit gives the model `str()` of what a tool returns, so a result is often a Python literal."""
    if text.lstrip().startswith(("{", "[")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(text.strip())
    return text

"""Dataclasses to and from the JSON of the journal, and which of their fields can hold personal data."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

T = TypeVar("T")

NOT_PERSONAL = object()
# An id, or a name from the code or the agent file. Any other text may be a caller's, and is masked.
Label = Annotated[str, NOT_PERSONAL]


def stored_as(key: str) -> dict[str, str]:
    """A field's metadata, where its key in format 1 is not its name."""
    return {"key": key}


OMIT_NONE = {"omit_none": True}


def to_json(value: Any) -> Any:
    if is_dataclass(value):
        kind: type = type(value)
        parts = ((key, getattr(value, name), omit_none) for name, key, omit_none in _keys(kind))
        return {key: to_json(part) for key, part, omit_none in parts if part is not None or not omit_none}
    if isinstance(value, frozenset):
        return sorted(value)
    return [to_json(part) for part in value] if isinstance(value, tuple) else value


def from_json(kind: type[T], data: Mapping[str, Any]) -> T:
    """Keys that the class does not have are ignored, since a later version may have added them."""
    declared: Any = kind
    known = {name: data[key] for name, key, _ in _keys(declared) if key in data}
    value: T = _adapter(declared).validate_python(known)
    return value


@cache
def impersonal_keys(kind: type) -> frozenset[str]:
    """The keys that need no masking: those of labels, numbers and truth values."""
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(key for name, key, _ in _keys(kind) if is_impersonal(hints[name]))


def is_impersonal(hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return NOT_PERSONAL in parts
    if origin in (Union, UnionType, frozenset, tuple, list, dict):
        return all(is_impersonal(part) for part in parts if part is not ...)
    if isinstance(hint, type) and is_dataclass(hint):
        return len(impersonal_keys(hint)) == len(fields(hint))
    return origin is Literal or hint in (int, float, bool, NoneType)


@cache
def _keys(kind: type) -> list[tuple[str, str, bool]]:
    """Each field's name, its key, and whether it is left out when it is None."""
    return [(f.name, f.metadata.get("key", f.name), "omit_none" in f.metadata) for f in fields(kind)]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)

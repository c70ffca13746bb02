"""Dataclasses to and from the JSON of the journal, and which of their fields can hold personal data."""

from collections.abc import Mapping
from dataclasses import Field, fields, is_dataclass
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
        parts = ((field, getattr(value, field.name)) for field in fields(value))
        return {_key(f): to_json(v) for f, v in parts if v is not None or "omit_none" not in f.metadata}
    if isinstance(value, frozenset):
        return sorted(value)
    return [to_json(part) for part in value] if isinstance(value, tuple) else value


def from_json(kind: type[T], data: Mapping[str, Any]) -> T:
    """Keys that the class does not have are ignored, since a later version may have added them."""
    declared: Any = kind
    known = {field.name: data[_key(field)] for field in fields(declared) if _key(field) in data}
    value: T = _adapter(declared).validate_python(known)
    return value


@cache
def impersonal_keys(kind: type) -> frozenset[str]:
    """The keys that need no masking: those of labels, numbers and truth values."""
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(_key(field) for field in fields(kind) if is_impersonal(hints[field.name]))


def is_impersonal(hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return NOT_PERSONAL in parts
    if origin in (Union, UnionType, frozenset, tuple, list, dict):
        return all(is_impersonal(part) for part in parts if part is not ...)
    if isinstance(hint, type) and is_dataclass(hint):
        return len(impersonal_keys(hint)) == len(fields(hint))
    return origin is Literal or hint in (int, float, bool, NoneType)


def _key(field: Field[Any]) -> str:
    return str(field.metadata.get("key", field.name))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)

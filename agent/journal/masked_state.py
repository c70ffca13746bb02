"""Masks what a job after a takeover will use. A secret value is left out, so that no tool gets a mask."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel

from onevoice.journal.changes import Change
from onevoice.router.stored import is_impersonal
from onevoice.tools.masking.masker import Mask, each_value, inner_key
from onevoice.tools.spoken.language import words
from onevoice.tools.spoken.redaction import WITHHELD

PROSE = 4  # words beside its secrets, from which a text is a note for people to read, and is kept


def mask_declared(value: Any, mask: Mask) -> Any:
    """A copy in which each model has `mask` applied to all but its impersonal fields."""
    if isinstance(value, BaseModel):
        update = {name: mask_declared(getattr(value, name), mask) for name in _personal_fields(type(value))}
        return value.model_copy(update=update)
    if isinstance(value, Mapping):
        return {key: mask_declared(part, mask) for key, part in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(mask_declared(part, mask) for part in value)
    return each_value(value, mask)


def mask_changes(changes: Iterable[Change], mask: Mask) -> list[Change]:
    """A field keeps the value that it was loaded with. A secret deeper in a changed value becomes None."""
    kept = []
    for path, *value in changes:
        key = ""
        for name in (part for part in path[1:] if isinstance(part, str)):
            key = inner_key(key, name)
        masked = [_without_secrets(each, mask, key) for each in value]
        lost = masked == [None] != value and isinstance(path[-1], str)  # a list must keep its length
        if not lost and all(_is_plain(part, mask) for part in path):
            kept.append([path, *masked])
    return kept


def without_masks(tree: Any) -> Any:
    """JSON with null for each value that holds a mask."""
    if isinstance(tree, Mapping):
        return {key: without_masks(part) for key, part in tree.items()}
    if isinstance(tree, list):
        return [without_masks(part) for part in tree]
    return None if isinstance(tree, str) and WITHHELD in tree else tree


def _without_secrets(tree: Any, mask: Mask, key: str) -> Any:
    """`tree` is a value as `changes.py` encodes it."""
    match tree:
        case list():
            return [_without_secrets(part, mask, key) for part in tree]
        case {"fields": dict(fields)}:
            plain = {name: part for name, part in fields.items() if _is_plain(name, mask)}
            return tree | {
                "fields": {n: _without_secrets(p, mask, inner_key(key, n)) for n, p in plain.items()}
            }
        case {"value": list(parts)} if tree["type"] != "timedelta":
            return tree | {"value": _without_secrets(parts, mask, key)}
        case {"value": value}:
            return tree if each_value(value, mask, key) == value else None
        case dict():
            return tree
    masked = each_value(tree, mask, key)
    is_prose = masked != tree and len(words(masked.replace(WITHHELD, ""))) >= PROSE
    return masked if masked == tree or is_prose else None


def _is_plain(name: str | int, mask: Mask) -> bool:
    return isinstance(name, int) or name in each_value({name: None}, mask)


@cache
def _personal_fields(model: type[BaseModel]) -> list[str]:
    hints = get_type_hints(model, include_extras=True)
    return [name for name in model.model_fields if not is_impersonal(hints[name])]

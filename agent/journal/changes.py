"""What a call has changed in its record, as JSON that keeps the types.

Only the differences from the record as it was loaded are kept, down to the innermost value, so whatever
else it holds (an expected answer, say) is never stored. A change is `[path, value]`; a removal, `[path]`.

The latest changes are stored again with each state of the call. So that they stay few, they are archived
from time to time: stored once, as an entry, and from then on counted as part of the loaded record.
"""

import copy
import dataclasses
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import reduce
from pathlib import Path, PurePath
from typing import Any
from uuid import UUID

import structlog
from pydantic import BaseModel

from onevoice.errors import AGENT_PACKAGE
from onevoice.tools.record import Record

Change = list[Any]
MOST_LATEST = 8192  # bytes of changes, beyond which they are archived
_OPAQUE = {"type": "opaque"}  # a client, a lock: the record's function makes those again
_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    **{kind.__name__: kind.fromisoformat for kind in (date, datetime, time)},
    **{kind.__name__: kind for kind in (Decimal, UUID, Path)},
    "bytes": bytes.fromhex,
}
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}
log = structlog.get_logger(__name__)


class Changes:
    """Made while the record is as it was loaded. `code` is anything that the agent's own files define."""

    def __init__(self, record: Record, code: Iterable[object] = ()) -> None:
        self._record, self._base = record, _snapshot(record)
        self._archived_whole: set[tuple[Any, ...]] = set()  # the paths of large values
        modules = (getattr(each, "__module__", "") for each in (type(record.value), *code))
        self._package = next((m.partition(".")[0] for m in modules if m.startswith(AGENT_PACKAGE)), "")

    def compare(self) -> tuple[list[Change], list[Change]]:
        """Returns the changes to archive now, which are never returned again, and the latest ones."""
        changes = list(_differences(self._base, _snapshot(self._record), []))
        if _size(changes) <= MOST_LATEST:
            return [], changes
        archived, latest = [], []
        for change in changes:
            path = tuple(change[0])
            # A growing set changes as a whole. Each copy of it in the archive would be kept for good.
            if path in self._archived_whole and _size(change) > MOST_LATEST:
                latest.append(change)
            else:
                archived.append(change)
        if _size(archived) <= MOST_LATEST:
            return [], changes
        for path, *value in copy.deepcopy(archived):
            if isinstance(path[-1], str) and _size(value) > MOST_LATEST:
                self._archived_whole.add(tuple(path))
            owner = reduce(lambda tree, key: _parts(tree)[key], path[:-1], self._base)
            _change(_parts(owner), path[-1:], value)
        return archived, latest

    def restore(self, archived: Iterable[Change], latest: Iterable[Change]) -> None:
        self.apply(archived)
        self._base = _snapshot(self._record)
        self.apply(latest)

    def apply(self, changes: Iterable[Change]) -> None:
        roots = {"record": self._record.value, "saved": self._record.saved}
        for (root, *path), *value in changes:
            try:
                _change(roots[root], path, [self._decode(each) for each in value])
            except (LookupError, AttributeError, TypeError, ValueError, ArithmeticError) as error:
                log.warning("a change to the record no longer fits", error=type(error).__name__)

    def _decode(self, tree: Any) -> Any:
        if isinstance(tree, list):
            return [self._decode(part) for part in tree]
        if not isinstance(tree, dict):
            return tree
        name, value = tree["type"], self._decode(tree.get("value"))
        members = {key: self._decode(part) for key, part in tree.get("fields", {}).items()}
        if name == "opaque":
            return None
        if name == "dict":
            return members or dict(value or ())
        if name == "timedelta":
            return timedelta(*value)
        if plain := _FROM_TEXT.get(name) or _COLLECTIONS.get(name):
            return plain(value)
        # Nothing is imported and no constructor runs, so a stored name cannot start any code.
        module, _, path = name.partition(":")
        kind: Any = sys.modules[self._package + module if module.startswith(".") else module]
        for part in path.split("."):
            kind = vars(kind)[part]
        if issubclass(kind, Enum):
            return kind(value)
        if issubclass(kind, BaseModel):
            return kind.model_construct(**members)
        if issubclass(kind, tuple):
            return tuple.__new__(kind, value)
        if not hasattr(kind, "__dataclass_fields__"):
            raise TypeError(name)
        made = object.__new__(kind)
        for key, member in members.items():
            object.__setattr__(made, key, member)
        return made


def _snapshot(record: Record) -> Any:
    members = {"record": _members(record.value), "saved": record.saved}
    return _encode(members, (id(record.value),))


def _size(tree: Any) -> int:
    return len(json.dumps(tree))


def _parts(tree: Any) -> Any:
    return tree if isinstance(tree, list) else tree["fields"]


def _members(value: Any) -> dict[Any, Any]:
    if isinstance(value, Mapping | BaseModel):
        return dict(value)
    declared = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    return {f.name: getattr(value, f.name, None) for f in declared} | getattr(value, "__dict__", {})


def _encode(value: Any, within: tuple[int, ...]) -> Any:
    kind = type(value)
    if isinstance(value, Enum):
        return {"type": _name(kind), "value": _encode(value.value, within)}
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, timedelta):
        return {"type": "timedelta", "value": [value.days, value.seconds, value.microseconds]}
    if (name := "Path" if isinstance(value, PurePath) else kind.__name__) in _FROM_TEXT:
        return {"type": name, "value": value.hex() if isinstance(value, bytes) else str(value)}
    if id(value) in within:
        return _OPAQUE
    within = (*within, id(value))
    if isinstance(value, list | tuple | set | frozenset):
        parts = [_encode(part, within) for part in value]
        name = kind.__name__ if kind in _COLLECTIONS.values() else _name(kind)
        return parts if isinstance(value, list) else {"type": name, "value": parts}
    if not (isinstance(value, Mapping | BaseModel) or dataclasses.is_dataclass(kind)):
        return _OPAQUE
    name = "dict" if isinstance(value, Mapping) else _name(kind)
    members = _members(value)
    if all(type(key) is str for key in members):
        return {"type": name, "fields": {key: _encode(part, within) for key, part in members.items()}}
    return {"type": name, "value": [_encode(list(pair), within) for pair in members.items()]}


def _name(kind: type) -> str:
    package, dot, rest = kind.__module__.partition(".")
    return f"{'' if package.startswith(AGENT_PACKAGE) else package}{dot}{rest}:{kind.__qualname__}"


def _differences(old: Any, new: Any, path: list[str | int]) -> Iterator[Change]:
    if (old == new and type(old) is type(new)) or new is _OPAQUE:
        return
    before: dict[Any, Any]
    after: dict[Any, Any]
    if isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        before, after = dict(enumerate(old)), dict(enumerate(new))
    elif (
        all(isinstance(tree, dict) and "fields" in tree for tree in (old, new)) and old["type"] == new["type"]
    ):
        before, after = old["fields"], new["fields"]
    else:
        yield [path, new]
        return
    yield from ([[*path, key]] for key in before.keys() - after.keys())
    for key, part in after.items():
        yield from _differences(before.get(key, _OPAQUE), part, [*path, key])


def _change(owner: Any, path: list[Any], value: list[Any]) -> None:
    key, *deeper = path
    if deeper:
        # What lies inside a record may be shared with other calls.
        inner = copy.copy(owner[key] if isinstance(owner, Mapping | list) else getattr(owner, key))
        _change(inner, deeper, value)
        value = [inner]
    if isinstance(owner, list):
        owner[key : key + 1] = value
    elif not value:
        (owner if isinstance(owner, MutableMapping) else vars(owner)).pop(key, None)
    elif isinstance(owner, MutableMapping):
        owner[key] = value[0]
    else:
        object.__setattr__(owner, key, value[0])

"""The caller's record: a dataclass, a pydantic model or a dict, which fills the templates."""

import inspect
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any


class _Attributes(Mapping[str, Any]):
    """An object's fields and properties. A property that raises counts as missing."""

    def __init__(self, record: object) -> None:
        self._record = record

    def __getitem__(self, name: str) -> Any:
        try:
            return getattr(self._record, name)
        except Exception:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        own = getattr(self._record, "__dict__", {})
        declared = (
            name
            for kind in type(self._record).__mro__
            if not kind.__module__.startswith("pydantic")
            for name, member in vars(kind).items()
            if inspect.isdatadescriptor(member)
        )
        names = dict.fromkeys([*own, *declared, *(getattr(self._record, "model_extra", None) or ())])
        return (name for name in names if not name.startswith("_") and name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def fields(record: object, saved: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """What a template sees. `saved` holds the results that the record has no field for."""
    return {**(record if isinstance(record, Mapping) else _Attributes(record)), **(saved or {})}


class Record:
    """The router's view of the record, which tools may change or replace at any time."""

    def __init__(self, get: Callable[[], Any]) -> None:
        self._get = get
        self.saved: dict[str, Any] = {}  # results that the record has no field for

    @property
    def value(self) -> Any:
        return self._get()

    def fields(self) -> dict[str, Any]:
        return fields(self.value, self.saved)

    def is_default(self, name: str) -> bool:
        """Whether a field still has the value that its class gives it, and so says nothing of this caller."""
        kind, missing = type(self.value), object()
        declared = getattr(kind, "model_fields", {}).get(name)
        default = declared.default if declared else getattr(kind, name, missing)
        return name in (values := self.fields()) and bool(values[name] == default)

    def save(self, name: str, value: Any) -> None:
        record = self.value
        try:
            if isinstance(record, MutableMapping):
                record[name] = value
            else:
                setattr(record, name, value)
        except (AttributeError, TypeError, ValueError):
            self.saved[name] = value

"""The caller's record: a dataclass, a pydantic model or a dict, which fills the templates."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

from onevoice.tools.masking.topics import ALWAYS_SECRET, Topic, topic_of_name
from onevoice.tools.protected import Protected, leaves
from onevoice.tools.templates import HIDDEN, PROTECTED

Gates = Mapping[str, Collection[frozenset[str]]]  # of each protected field. Any one of them opens it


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


class _Watched:
    """Stands in for a record while one of its properties runs, and notes each field that is read."""

    def __init__(self, record: object) -> None:
        self.__record, self.__read = record, set[str]()

    def __getattr__(self, name: str) -> Any:
        self.__read.add(name)
        member = inspect.getattr_static(type(self.__record), name, None)
        if isinstance(member, property) or inspect.isfunction(member):
            return member.__get__(self)
        return getattr(self.__record, name)

    @classmethod
    def read_by(cls, record: object, name: str) -> set[str]:
        watched = cls(record)
        with suppress(Exception):  # it needs the real record. What it gives is still searched by value
            getattr(watched, name)
        return watched.__read


def fields(record: object, saved: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """What a template sees. `saved` holds the results that the record has no field for."""
    return {**(record if isinstance(record, Mapping) else _Attributes(record)), **(saved or {})}


class Record:
    """The router's view of the record, which tools may change or replace at any time."""

    def __init__(self, get: Callable[[], Any]) -> None:
        self._get = get
        self.saved: dict[str, Any] = {}  # results that the record has no field for
        self.gates: Gates = {}
        self.public: Collection[str] = ()

    @property
    def value(self) -> Any:
        return self._get()

    def fields(self) -> dict[str, Any]:
        return fields(self.value, self.saved)

    def open_fields(self, facts: frozenset[str]) -> dict[str, Any]:
        """Those that are behind no closed gate."""
        closed = self._closed(facts)
        return {name: value for name, value in self.fields().items() if name not in closed}

    def shown(self, facts: frozenset[str], given: Any = None) -> dict[str, Any]:
        """The fields for a template that is filled in under these facts. It will print no protected value."""
        values = self.fields()
        if not (closed := self._closed(facts)):
            return values
        protected, record = self._protected(values, closed, given), self.value
        for name in values.keys() - self.gates.keys() - set(self.public):
            is_property = isinstance(inspect.getattr_static(type(record), name, None), property)
            if is_property and not closed.isdisjoint(_Watched.read_by(record, name)):
                values[name] = HIDDEN
        return {**values, PROTECTED: protected}

    def protected(
        self, facts: frozenset[str], given: Any, *, secrets: bool, saving: Mapping[str, Any] | None = None
    ) -> Protected:
        """What a tool that was `given` some arguments may not pass on.

        With `secrets`, that takes in each value whose name says that it is a card, a code, an id or a birth.
        """
        closed = self._closed(facts)
        if not (closed or secrets):
            return Protected({})
        values = {**self.fields(), **(saving or {})}
        private = {name: value for name, value in values.items() if name not in self.public}
        named = dict(_secret_leaves(leaves(private))) if secrets else {}
        return self._protected(values | named, closed | named.keys(), given)

    def _closed(self, facts: frozenset[str]) -> set[str]:
        return {name for name, gates in self.gates.items() if not any(gate <= facts for gate in gates)}

    def _protected(self, values: Mapping[str, Any], closed: set[str], given: Any) -> Protected:
        opened = [values.get(name) for name in {*self.gates, *self.public} - closed]
        return Protected({name: values[name] for name in closed if name in values}, [given, *opened])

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


def _secret_leaves(named: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    found: dict[str, list[Any]] = {}
    for name, leaf in named:
        topic = topic_of_name(name)
        has_digits = sum(map(str.isdecimal, str(leaf))) >= 3
        if topic is Topic.PASSWORD or (has_digits and (topic in ALWAYS_SECRET or topic is Topic.BIRTH)):
            found.setdefault(f"{name} ", []).append(leaf)  # a name that no field has
    yield from found.items()

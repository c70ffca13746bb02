"""G5: every write of the call, so that none is repeated by accident."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from onevoice.router.scene import Scene
from onevoice.tools.result import Result


@dataclass
class Write:
    """A write that may have happened. One that surely failed is forgotten."""

    name: str
    arguments: dict[str, Any]
    key: str
    run_id: str
    turn: int
    state: Literal["running", "done", "unknown"] = "running"
    result: str = ""
    output_id: str = ""
    under: frozenset[str] = frozenset()
    heard_in: int | None = None  # the turn in which the caller heard the result
    hands_off: bool = False  # it returned an Agent
    repeats: int = 0
    told_in: int | None = None  # the turn in which the model was last told that it is done


def identity(name: str, arguments: Mapping[str, Any]) -> str:
    """Two calls are the same if they differ only in case, spacing, order or how a number is written."""

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: plain(part) for key, part in value.items() if part is not None}
        if isinstance(value, list):
            return [plain(part) for part in value]
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return " ".join(value.casefold().split()) if isinstance(value, str) else value

    return hashlib.sha256(json.dumps([name, plain(arguments)], sort_keys=True).encode()).hexdigest()[:32]


class Ledger:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.writes: dict[str, Write] = {}
        self._before: dict[str, Write | None] = {}

    def begin(self, same: str, name: str, arguments: Mapping[str, Any], run_id: str) -> str:
        """Returns the idempotency key, which is the earlier one if that run's outcome is unknown."""
        earlier = self._before[same] = self.writes.get(same)
        key = earlier.key if earlier and earlier.state == "unknown" else self._scene.new_id()
        self.writes[same] = Write(name, dict(arguments), key, run_id, self._scene.turn.number)
        return key

    def end(self, same: str, result: Result, text: str, output_id: str) -> None:
        write, earlier = self.writes.pop(same), self._before.pop(same)
        if result.outcome != "failed":
            write.state, write.hands_off = result.outcome, result.hands_off
            write.result, write.output_id, write.under = text, output_id, self._scene.facts
            self.writes[same] = write
        elif earlier:
            self.writes[same] = earlier  # a second run that fails says nothing about the first

    def heard(self, turn: int, untold: set[str]) -> None:
        for write in self.writes.values():
            if write.state == "done" and write.heard_in is None and write.output_id not in untold:
                write.heard_in = turn

    def may_repeat(self, write: Write) -> bool:
        return write.heard_in is not None and write.heard_in < self._scene.turn.number

    def to_repeat(self, name: str) -> Write | None:
        """The write that the model means by asking for `name` again, if it may have it."""
        told = [w for w in self.writes.values() if w.name == name and w.told_in is not None]
        latest = max(reversed(told), key=lambda write: write.told_in or 0, default=None)
        # The model must have been told after the caller asked again, and not in a loop of its own before.
        asked_since = latest and latest.heard_in is not None and (latest.told_in or 0) > latest.heard_in
        return latest if asked_since else None

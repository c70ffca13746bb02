"""What a journal has kept of this call, or of an earlier one that it continues."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from onevoice.router.checkpoint import Checkpoint
from onevoice.router.items import Item
from onevoice.tools.record import Record


@dataclass(frozen=True)
class EarlierSignal:
    id: str
    name: str
    payload: Mapping[str, Any]
    outcome: str | None  # with none, it is sent on joining the room


@dataclass(frozen=True)
class ResumeState:
    history: tuple[Item, ...] = ()
    checkpoint: Checkpoint | None = None
    same_call: bool = True
    restore_record: Callable[[Record], None] | None = None
    callers: Sequence[str] = ()  # each identity that the caller has had
    signals: Sequence[EarlierSignal] = ()

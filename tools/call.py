"""What a tool may know about the call that it runs in."""

import time
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from onevoice.tools.clock import Clock


@dataclass(frozen=True)
class Call:
    id: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    caller_number: str | None = None
    facts: frozenset[str] = frozenset()
    idempotency_key: str | None = None  # the same whenever one write is tried again
    saved: Mapping[str, Any] = field(default_factory=dict)  # `save` results that the record has no field for
    clock: Clock = field(default_factory=Clock)
    first_tried: float | None = None  # Unix time at which this write first ran under its key

    @property
    def now(self) -> datetime:
        """In the agent's time zone. In a write it is that of the first try, and a scenario can set it."""
        return self.clock.at(self.first_tried or time.time())


running_in: ContextVar[Call] = ContextVar("onevoice_call")


def current_call() -> Call:
    """The call that this tool is running in."""
    try:
        return running_in.get()
    except LookupError:
        raise RuntimeError("current_call() works only inside a tool or a record function") from None

"""The time where the business is. It is worked out from Unix time, and nothing here reads a clock."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any

NOW = "now"  # its name in templates


class LocalTime(datetime):
    """It prints as ISO 8601, which servers take, and the `date` and `time` filters read."""

    def __str__(self) -> str:
        return self.isoformat()


@dataclass(frozen=True)
class Clock:
    zone: tzinfo | None = None  # None: the agent names none, so its time is UTC
    stopped_at: float | None = None  # a scenario's clock shows this Unix time throughout

    def at(self, unix_time: float) -> LocalTime:
        shown = unix_time if self.stopped_at is None else self.stopped_at
        return LocalTime.fromtimestamp(int(shown), self.zone or UTC)


def with_now(fields: Mapping[str, Any], now: datetime) -> dict[str, Any]:
    """What a template sees. A record that has a field of that name keeps it."""
    return {NOW: now, **fields}

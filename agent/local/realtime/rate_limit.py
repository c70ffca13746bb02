"""An account's limits on tokens and requests a minute, which all of a server's clients share."""

import math
import time

from .mind import Json
from .schema import Refusal


class RateLimitExceeded(Refusal):
    def __init__(self, name: str, wait: float) -> None:
        minutes, seconds = divmod(math.ceil(wait * 1000) / 1000, 60)
        duration = f"{minutes:.0f}m{seconds:g}s" if minutes else f"{seconds:g}s"
        super().__init__(
            "rate_limit_exceeded", f"Rate limit reached on {name} per min. Please try again in {duration}."
        )
        self.name, self.wait = name, wait

    def body(self, event_id: str | None = None) -> Json:
        return super().body(event_id) | {"type": self.name}


class RateLimit:
    """Each allowance refills evenly over a minute. A response is charged in full once it has ended."""

    def __init__(self, *, tokens: int | None = None, requests: int | None = None) -> None:
        self._limits = {name: n for name, n in (("tokens", tokens), ("requests", requests)) if n}
        self._left = {name: float(limit) for name, limit in self._limits.items()}
        self._refilled_at = time.monotonic()
        self._closed_until = 0.0
        self.refused = 0

    def exhaust(self, seconds: float) -> None:
        """Refuses everything for that long, as if other clients had spent the account's tokens."""
        self._closed_until = time.monotonic() + seconds

    def admit(self) -> None:
        """Raises `RateLimitExceeded` unless there is room for a request."""
        self._refill()
        waits = [(60 * (1 - left) / self._limits[name], name) for name, left in self._left.items()]
        wait, name = max([*waits, (self._closed_until - time.monotonic(), "tokens")])
        if wait > 0:
            self.refused += 1
            raise RateLimitExceeded(name, wait)
        self._charge("requests", 1)

    def spend(self, tokens: int) -> None:
        self._refill()
        self._charge("tokens", tokens)

    def report(self) -> list[Json]:
        """The entries of `rate_limits.updated`."""
        self._refill()
        return [
            {
                "name": name,
                "limit": limit,
                "remaining": max(int(self._left[name]), 0),
                "reset_seconds": round(60 * (1 - self._left[name] / limit), 3),
            }
            for name, limit in self._limits.items()
        ]

    def headers(self) -> dict[str, str]:
        """The same, for an HTTP response."""
        headers: dict[str, str] = {}
        for each in self.report():
            fields = {key: each[key] for key in ("limit", "remaining")} | {
                "reset": f"{each['reset_seconds']}s"
            }
            headers |= {f"x-ratelimit-{key}-{each['name']}": str(value) for key, value in fields.items()}
        return headers

    def _charge(self, name: str, amount: int) -> None:
        if name in self._left:
            self._left[name] -= amount

    def _refill(self) -> None:
        now = time.monotonic()
        minutes, self._refilled_at = (now - self._refilled_at) / 60, now
        for name, limit in self._limits.items():
            self._left[name] = min(self._left[name] + minutes * limit, limit)

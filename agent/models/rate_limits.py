"""What providers say of their rate limits: that one is reached, how long to wait, and how much is left."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

import structlog

from onevoice.router.events import RateLimited, RateLimitNear

# OpenAI's, Azure's and Anthropic's. No other code is passed on, since it becomes a label of a metric.
CODES = ("rate_limit_exceeded", "inference_rate_limit_exceeded", "rate_limit_error")
NO_CREDIT = "insufficient_quota"  # which OpenAI sends as a 429, like a rate limit that will pass
NEAR = 0.2  # of the limit is left
UNITS = {"ms": 0.001, "mi": 60, "m": 60, "s": 1, "h": 3600}
_ASKS = re.compile(r"(?:try again|retry) (?:in|after) ((?:[\d.]++ ?[a-z]++ ?)+)", re.IGNORECASE)
_DURATION = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(ms|mi(?=n)|m(?![a-z])|s|h)")
# LiveKit's plugins pass no headers on, so an HTTP client of ours gives them to this, for the task that asked.
headers_observer = ContextVar[Callable[[Mapping[str, str]], None] | None]("onevoice_headers", default=None)
log = structlog.get_logger(__name__)


def limit_in_error(error: Mapping[str, Any], **refused: str | None) -> RateLimited | None:
    """`error` is an error object of OpenAI's. `refused` is the `request_id` or the `response_id`."""
    code = next((each for each in (error.get("code"), error.get("type")) if each in CODES), None)
    return _reached(code, _wait_in(str(error.get("message"))), refused) if code else None


def limit_in_exception(error: BaseException, **refused: str | None) -> RateLimited | None:
    """For an HTTP 429. LiveKit wraps the client's exception, which alone has the headers."""
    chain = [each for each in _causes(error) if 429 in (_of(each, "status_code"), _of(each, "status"))]
    said = " ".join(f"{_of(each, 'message')} {_of(each, 'body')}" for each in chain)
    if not chain or NO_CREDIT in said:
        return None
    headers = (_of(_of(each, "response") or each, "headers") or {} for each in chain)
    waits = (*map(_retry_after, headers), _wait_in(said))
    code = max((each for each in CODES if each in said), key=len, default="http_429")
    return _reached(code, next((wait for wait in waits if wait is not None), None), refused)


def nearness(limits: Iterable[Mapping[str, Any]]) -> RateLimitNear | None:
    """From the entries of a `rate_limits.updated` event."""
    near = [
        each.get("reset_seconds") or 0.0
        for each in limits
        if each.get("remaining") is not None and each["remaining"] < NEAR * (each.get("limit") or 0)
    ]
    return RateLimitNear(max(near)) if near else None


def nearness_in_headers(headers: Mapping[str, str]) -> RateLimitNear | None:
    return nearness(
        {
            "limit": _number(headers.get(f"x-ratelimit-limit-{name}")),
            "remaining": _number(headers.get(f"x-ratelimit-remaining-{name}")),
            "reset_seconds": _seconds(headers.get(f"x-ratelimit-reset-{name}", "")) or 60.0,
        }
        for name in ("requests", "tokens")
    )


def _reached(code: str, wait: float | None, refused: Mapping[str, str | None]) -> RateLimited:
    log.info("the provider's rate limit is reached", code=code, retry_after=wait)
    return RateLimited(code, wait, **refused)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(8):
        if error is not None:
            yield error
            error = error.__cause__ or error.__context__


def _of(owner: object, name: str) -> Any:
    """Each HTTP client has its own exception, and a plugin may use any."""
    return getattr(owner, name, None)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    milliseconds = _number(headers.get("retry-after-ms"))
    return _number(headers.get("retry-after")) if milliseconds is None else milliseconds / 1000


def _wait_in(message: str) -> float | None:
    """As in "Please try again in 1m26.4s." or "Please retry after 6 seconds."."""
    return _seconds(found[1]) if (found := _ASKS.search(message[:2000])) else None


def _seconds(duration: str) -> float | None:
    parts = _DURATION.findall(duration.lower())
    return sum(float(number) * UNITS[unit] for number, unit in parts) if parts else None


def _number(text: str | None) -> float | None:
    return float(text) if text and re.fullmatch(r"\d{1,12}(\.\d+)?", text) else None

"""The ways in which providers state a rate limit."""

import httpx2
import openai
import pytest
from livekit.agents import APIConnectionError, APIStatusError

from onevoice.models.rate_limits import limit_in_error, limit_in_exception, nearness_in_headers


@pytest.mark.parametrize(
    ("message", "seconds"),
    [
        ("Limit 40000, Used 39000, Requested 2400. Please try again in 6.2s. Visit the docs.", 6.2),
        ("Please try again in 1m26.4s.", 86.4),
        ("Please try again in 644ms.", 0.644),
        ("Please try again in 2h3m.", 7380),
        ("Please retry after 9 seconds. Go to the portal.", 9),
        ("Try again in 2 minutes", 120),
        ("Rate limit reached for this deployment.", None),
        ("try again in a while", None),
        (None, None),
    ],
)
def test_the_wait_is_read_from_the_message(message, seconds):
    limit = limit_in_error({"type": "tokens", "code": "rate_limit_exceeded", "message": message})
    assert limit.retry_after == pytest.approx(seconds)


def test_headers_are_found_behind_livekits_exceptions_and_a_spent_quota_is_no_limit():
    def raised(headers, body=None):
        response = httpx2.Response(429, headers=headers, request=httpx2.Request("POST", "http://127.0.0.1"))
        status = APIStatusError("try again in 3s", status_code=429, body=body)
        status.__context__ = openai.RateLimitError("", response=response, body=body)
        (retried := APIConnectionError()).__cause__ = status
        return retried

    assert limit_in_exception(raised({"Retry-After": "7"})).retry_after == 7
    assert limit_in_exception(raised({"retry-after": "7", "retry-after-ms": "6200"})).retry_after == 6.2
    assert limit_in_exception(raised({"retry-after": "soon"})).retry_after == 3
    assert limit_in_exception(raised({}, {"code": "insufficient_quota"})) is None
    assert limit_in_exception(APIStatusError("", status_code=500)) is None
    assert limit_in_error({"code": "server_error", "message": "try again in 3s"}) is None


def test_a_limit_is_near_when_a_fifth_of_either_allowance_is_left():
    def near(left):
        given = {"limit-tokens": "1000", "remaining-tokens": left, "reset-tokens": "48s"}
        found = nearness_in_headers({f"x-ratelimit-{name}": value for name, value in given.items()})
        return found and found.seconds

    assert [near(left) for left in ("199", "200", "", "-1")] == [48, None, None, None]

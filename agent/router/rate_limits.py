"""A provider's rate limit is no fault of the connection, so it is waited out, and the caller is told.

A request that the limit has refused is forgotten, and the usual rules make it again when the wait is over.
"""

from onevoice.router import caller, connection, events, lifecycle, responses
from onevoice.router.guarantees import never_silent
from onevoice.router.state import CallState

SHORT_WAIT = 2.0  # seconds. A longer one is worth a word to the caller, or a move to the fallback
UNSTATED_WAIT = 1.0
# Whatever the provider says, refusals in a row are spaced out, from the first of these times to the second.
FIRST_BACKOFF, LONGEST_BACKOFF = 0.25, 8.0
WINDOW = 60.0  # over which providers count


def reached(call: CallState, event: events.RateLimited) -> None:
    link, limit = call.connection, call.connection.rate_limit
    call.log_recovery(event.code)
    limit.backoff = min(2 * limit.backoff or FIRST_BACKOFF, LONGEST_BACKOFF)
    asked = UNSTATED_WAIT if event.retry_after is None else event.retry_after
    limit.until = max(limit.until, call.now + max(asked, limit.backoff))
    limit.near_until = max(limit.near_until, limit.until + WINDOW)
    link.retry_at = max(link.retry_at, limit.until)
    responses.forget(call, event.request_id, event.response_id)


def neared(call: CallState, event: events.RateLimitNear) -> None:
    limit = call.connection.rate_limit
    limit.near_until = max(limit.near_until, call.now + min(event.seconds, WINDOW))


def wait_or_move_on(call: CallState) -> None:
    link, limit = call.connection, call.connection.rate_limit
    call.wait_until(limit.near_until)
    over = call.wait_until(limit.until)
    if (over and call.resting) or any(r.spoken and r.in_turn for r in call.responses):
        limit.waiting_since, limit.backoff = None, 0.0
    if over or not _caller_is_waiting(call):
        return
    limit.waiting_since = limit.waiting_since or call.now
    wait = limit.until - limit.waiting_since
    if wait <= SHORT_WAIT:
        return
    has_fallback = link.model + 1 < len(link.models)
    if not has_fallback and wait <= call.limits.rate_limit_wait:
        _ask_to_wait(call)
    elif connection.has_last_words(call):
        caller.lose_untranscribed_words(call)
        connection.disconnect(call)
        if not connection.use_next_model(call, may_return=has_fallback):
            lifecycle.hang_up(call, "model_failed", apologise=True)


def _caller_is_waiting(call: CallState) -> bool:
    due = never_silent.is_owed(call) or call.answer or call.repeat or call.lane_busy or call.questions.notice
    busy = call.playing or call.sound_in_doubt or call.changing_agent or responses.generating(call)
    return bool(due) and call.caller_listening and not busy


def _ask_to_wait(call: CallState) -> None:
    """Again whenever the silence has grown long, and sooner to a caller who has spoken since."""
    told_at, every = call.connection.asked_to_wait_at, call.limits.holding_every
    if told_at is None or call.wait_until(told_at + (every / 2 if call.turn.opening.at > told_at else every)):
        call.connection.asked_to_wait_at = call.now
        responses.say_without_model(call, "please_wait")

"""The connection to the model. It is never mended, only replaced by one that is given the history."""

from collections.abc import Sequence

from onevoice.router import conversation, responses
from onevoice.router.abilities import Abilities
from onevoice.router.commands import Connect, Disconnect
from onevoice.router.items import Message
from onevoice.router.state import CallState, RateLimit

CONTEXT_GROWTH = 1.5  # a new connection gains nothing unless the context has grown by this much


def disconnect(call: CallState) -> None:
    connection = call.connection
    connection.opened_at = connection.context_tokens = None
    connection.number, connection.outdated = connection.number + 1, False
    call.stop_waiting_for_speech()
    responses.lose_all(call)
    call.do(Disconnect())


def reconnect(call: CallState) -> None:
    connection = call.connection
    if not call.connected and call.wait_until(connection.retry_at):
        connection.opened_at = call.now
        call.do(Connect(connection.model, conversation.restart(call, call.conversation.items.values())))


def use_models(call: CallState, models: Sequence[Abilities], model: int = 0) -> None:
    """From the next connection on."""
    link = call.connection
    link.models, link.model, link.passed_over = models, model, None
    link.failures, link.retry_at, link.rate_limit = None, 0.0, RateLimit()


def use_next_model(call: CallState, *, may_return: bool = False) -> bool:
    """False if there is none. `may_return`: the present one still works, so it is the last resort."""
    link = call.connection
    passed_over = link.model if may_return else link.passed_over
    if link.model + 1 < len(link.models):
        use_models(call, link.models, link.model + 1)
        link.passed_over = passed_over
    elif passed_over is not None:
        use_models(call, link.models[: passed_over + 1], passed_over)
    else:
        return False
    call.log_recovery("next_provider")
    return True


def renew(call: CallState) -> None:
    """Replaces a connection that is old or outdated, or whose context makes each response dear."""
    connection, limits = call.connection, call.limits
    if connection.opened_at is None:
        return
    first, latest = connection.context_tokens or (0, 0)
    dear = latest > max(limits.context_tokens, CONTEXT_GROWTH * first)
    due = dear or connection.outdated or call.wait_until(connection.opened_at + limits.renew_after)
    if due and has_last_words(call):
        disconnect(call)


def has_last_words(call: CallState) -> bool:
    """The transcript of the caller's last turn may still be on its way."""
    items = reversed(call.conversation.items.values())
    last = next((item for item in items if isinstance(item, Message) and item.role == "user"), None)
    if last is None or last.id in call.caller.words:
        return True
    return call.wait_until(call.turn.opening.at + call.limits.transcript_wait)

"""What follows from the time of day: facts of opening hours, and telling the model the date and time.

The time is an item at the end of the conversation, and an earlier one is never taken out. In the
instructions, it would spoil the provider's cache.
"""

from onevoice.prompts import phrase
from onevoice.router import conversation, facts
from onevoice.router.guarantees import gates
from onevoice.router.items import Message
from onevoice.router.state import CallState, GivenTime

STALE_AFTER = 240.0  # seconds. The check of replies allows a spoken time to be five minutes out


def follow_hours(call: CallState) -> None:
    """Hours change only on the minute."""
    hours = call.rules.hours_facts
    if hours and call.wait_until(call.hours_checked_at // 60 * 60 + 60):
        call.hours_checked_at = call.now
        call.wait_until(call.now // 60 * 60 + 60)
        if any(rule.holds_at(call.local_time) != (name in call.facts) for name, rule in hours.items()):
            facts.refresh(call)


def tell_if_missing(call: CallState) -> None:
    """At the start, after a takeover, and when a new connection's history has lost it.

    It follows the agent's documents, which other calls may have in the cache.
    """
    if call.given_time.item_id not in call.conversation.items and not call.changing_agent:
        _tell(call)


def renew(call: CallState) -> None:
    """Call it only at a quiet moment."""
    given, hours = call.given_time, call.facts.intersection(call.rules.hours_facts)
    if not call.closed and (call.wait_until(given.stale_at) or given.hours != hours):
        _tell(call)
        gates.give_references(call)  # documents show the time that the model has


def _tell(call: CallState) -> None:
    now, hours = call.local_time, call.facts.intersection(call.rules.hours_facts)
    text = phrase("time_now", now=now, zone=call.rules.clock.zone, hours=sorted(hours))
    item = call.conversation.items.get(call.given_time.item_id)
    if not (isinstance(item, Message) and item.text == text):
        conversation.add(call, item := Message(call.new_id(), "system", text))
    until_midnight = 86_400 - (now.hour * 3600 + now.minute * 60 + now.second)
    call.given_time = GivenTime(call.now, call.now + min(STALE_AFTER, until_midnight), item.id, hours)
    call.wait_until(call.given_time.stale_at)
    call.evidence.clock(now)

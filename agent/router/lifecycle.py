"""Handoffs between agents, transfers to a phone number, and the end of a call."""

from dataclasses import replace

from onevoice.router import conversation, entries, events
from onevoice.router.commands import Dial, HandOff, HangUp, MuteInput
from onevoice.router.guarantees import never_loops
from onevoice.router.machines import CallPhase
from onevoice.router.notes import Note
from onevoice.router.state import AgentChange, CallState, Departure
from onevoice.router.turn import TurnPhase
from onevoice.tools.clock import with_now
from onevoice.tools.templates import TemplateError

FAREWELL_SECONDS = 45.0  # after which the line is dropped, whatever is still going on
OWN_FAREWELLS = ("silence", "too_long", "attempts_spent")  # the reasons that a caller is told


# Handoffs


def hand_off(call: CallState, name: str, reason: str) -> bool:
    """To one of the agent file's handoffs. False if that cannot be done now."""
    handoffs, dials = call.handoffs, call.rules.handoffs[name].dial is not None
    decided = (handoffs.due and handoffs.due.name) or call.phase is CallPhase.TRANSFER_DUE
    if decided or not never_loops.may_hand_off(call, name) or (dials and not call.can("transfer")):
        return False
    call.turn.handed_to |= {name, call.agent.agent}
    handoffs.count, handoffs.unreached = handoffs.count + 1, dials
    if dials:
        _see_off(call, "transfer", Departure(reason, call.now, transfer=name))
        conversation.dictate(call, "please_hold" if call.rules.handoffs[name].warm else "transferring")
    else:
        handoffs.due = HandOff(name, reason)
    return True


def follow_returned_agent(call: CallState, tool: str, run_id: str) -> None:
    handoffs = call.handoffs
    if not never_loops.may_hand_off(call, None):
        conversation.instruct(call, Note("no_more_handoffs"))
        return
    handoffs.count += 1
    if not (handoffs.due and handoffs.due.name):
        handoffs.due = HandOff(None, f"returned by {tool}", run_id)


def hand_off_by_facts(call: CallState) -> bool:
    """Once for each time that a handoff's `when` comes true."""
    rules, fired = call.rules.handoffs.items(), call.handoffs.fired
    holding = {name: rule for name, rule in rules if rule.when and rule.when | rule.needs <= call.facts}
    fired.intersection_update(holding)
    fired.update(holding.keys() & {call.agent.agent})
    for name, rule in holding.items():
        if name not in fired and hand_off(call, name, ", ".join(sorted(rule.when))):
            fired.add(name)
            return True
    return False


def start_handoff(call: CallState) -> None:
    """Call it only when the turn's tools are done."""
    handoffs = call.handoffs
    if (due := handoffs.due) and not handoffs.under_way:
        handoffs.due, handoffs.under_way = None, AgentChange(call.now, due)
        call.do(due)
        if due.name is None:
            conversation.instruct(call, Note("handed_over"))
        else:
            conversation.inform(call, "handed_over")


def next_agent(call: CallState) -> str:
    """The active one, or the one that a handoff has been decided to."""
    handoffs = call.handoffs
    handoff = handoffs.due or (handoffs.under_way.handoff if handoffs.under_way else None)
    return (handoff and handoff.name) or call.agent.agent


# Transfers


def dial(call: CallState, name: str) -> None:
    call.fire("dial")
    number = call.rules.handoffs[name].dial
    assert number is not None
    try:
        call.do(Dial(name, number.render(with_now(call.record.fields(), call.local_time))))
    except TemplateError:
        transfer_ended(call, events.TransferEnded(name, "no_number"))


def transfer_ended(call: CallState, event: events.TransferEnded) -> None:
    call.log(entries.TransferEnded(event.name, event.outcome))
    call.fire("come_back")
    call.departure = None
    if event.outcome == "transferred":
        hang_up(call, "transferred")
    else:
        call.do(MuteInput(False))
        conversation.dictate(call, "transfer_failed")


# The end


def end(call: CallState, reason: str) -> None:
    """The line is dropped once the caller has heard all that is owed, and a goodbye."""
    if call.departure and call.departure.may_come_back and reason == "too_long":
        call.departure = replace(call.departure, may_come_back=False)
    if not call.can("end"):
        return
    may_come_back = reason in ("silence", "agent_hung_up") and not call.caller.came_back
    _see_off(call, "end", Departure(reason, call.now, may_come_back=may_come_back))
    said_goodbye = call.language.speech.may_end_call(call.turn.said)
    if reason == "agent_hung_up" and said_goodbye and not call.conversation.unheard:
        call.turn.phase = TurnPhase.ANSWERED
    else:
        words = call.language.phrases.say(f"farewell_{reason}" if reason in OWN_FAREWELLS else "farewell")
        conversation.instruct(call, Note("farewell", words=words))


def come_back(call: CallState) -> None:
    """The caller has spoken during the goodbye, and it was no goodbye of their own."""
    call.fire("come_back")
    call.departure, call.caller.came_back = None, True
    unheard = call.conversation.unheard
    for key in [key for key, news in unheard.items() if isinstance(news, Note) and news.name == "farewell"]:
        conversation.remove(call, key)
    conversation.inform(call, "call_goes_on")


def enforce_deadlines(call: CallState) -> None:
    handoffs = call.handoffs
    if never_loops.is_too_long(call):
        end(call, "too_long")
    if (change := handoffs.under_way) and call.playing:
        handoffs.under_way = AgentChange(call.now, change.handoff)  # the old agent is still having its say
    elif change and call.wait_until(change.since + call.limits.handoff_wait):
        hang_up(call, "handoff_stuck", apologise=True)
    if call.departure and call.ending and call.wait_until(call.departure.since + FAREWELL_SECONDS):
        hang_up(call, call.departure.reason)


def hang_up(call: CallState, reason: str, *, apologise: bool = False) -> None:
    call.fire("close")
    call.do(HangUp(reason, apologise))


def _see_off(call: CallState, trigger: str, departure: Departure) -> None:
    call.fire(trigger)
    call.departure = departure
    never_loops.stop_tools(call)
    if not departure.may_come_back:
        call.stop_waiting_for_speech()
        call.caller.sound, call.caller.cut = None, ()
        call.do(MuteInput())

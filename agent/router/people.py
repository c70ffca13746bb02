"""A person on the call: someone who has accepted a warm transfer, or a supervisor.

While the caller holds for a person or talks to one, the agent is absent. It has no model, hears nothing, says
nothing and starts no tool, and none of its limits can end the call.
"""

from onevoice.prompts import phrase
from onevoice.router import connection, conversation, entries, events, responses, sounds
from onevoice.router.commands import Consult, Listen, MuteInput, Replied, StopPlayback
from onevoice.router.guarantees import nothing_skipped, one_lane
from onevoice.router.items import Message
from onevoice.router.machines import CallPhase, RunPhase
from onevoice.router.notes import Note
from onevoice.router.questions import Statement
from onevoice.router.rules import CONSOLE
from onevoice.router.state import CallState
from onevoice.router.tool_run import FromPage, Reread
from onevoice.tools.clock import with_now
from onevoice.tools.templates import TemplateError

PARTING_NOTES = ("farewell", "please_hold", "transferring")


def consult(call: CallState) -> None:
    """Puts the caller on hold, for the warm transfer that they have been told of."""
    departure = call.departure
    assert departure and departure.transfer
    name, rule = departure.transfer, call.rules.handoffs[departure.transfer]
    assert rule.dial
    call.fire("consult")
    _step_aside(call)
    try:
        number = rule.dial.render(with_now(call.record.fields(), call.local_time))
    except TemplateError:
        number = ""
    call.log(entries.TransferStarted(name, console=number == CONSOLE))
    call.do(Consult(name, number, departure.reason))


def consult_failed(call: CallState, event: events.TransferEnded) -> None:
    call.log(entries.TransferEnded(event.name, event.outcome))
    _come_back(call, "not_reached")


def joined(call: CallState, event: events.PersonJoined) -> None:
    if not call.can("hand_over"):
        return
    if call.phase is CallPhase.CONSULTING and event.handoff:
        call.log(entries.TransferEnded(event.handoff, "transferred"))
    call.log(entries.PersonJoined(event.supervisor, event.handoff))
    hand_over(call, event)


def hand_over(call: CallState, person: events.PersonJoined) -> None:
    call.fire("hand_over")
    call.person, call.departure, call.handoffs.unreached = person, None, False
    _step_aside(call)


def left(call: CallState) -> None:
    if call.person and call.phase is CallPhase.WITH_PERSON:
        call.log(entries.PersonLeft(call.person.supervisor, call.person.handoff))
        _come_back(call, "person_left")


def noted(call: CallState, event: events.SupervisorNoted) -> None:
    """A note asks for no response, so only the caller's next words can lead to a tool call."""
    call.supervisor_notes.append(event.text)
    text = phrase("supervisor_note", text=event.text)
    conversation.add(call, Message(call.new_id(), "system", text, call.facts, pinned=True))


def refuse_tools(call: CallState) -> None:
    """Only what the caller had agreed to before still starts."""
    waiting = call.runs_in(RunPhase.QUEUED, RunPhase.AWAITING_WORDS) if call.agent_absent else []
    for run in [run for run in waiting if run.request.agreed is None]:
        one_lane.vacate(call, run)
        if not isinstance(origin := run.request.origin, Reread):
            news = not isinstance(origin, FromPage)
            one_lane.refuse(call, run.request, "with_person", phrase("not_while_absent"), news=news)


def _step_aside(call: CallState) -> None:
    dropped, _ = sounds.barge_in(call)
    sounds.forget_unsaid(call, dropped)
    for response in call.responses:  # the notice too, which is given again later
        responses.cancel(call, response)
    call.do(StopPlayback())
    nothing_skipped.withdraw(call)
    for key, news in list(call.conversation.unheard.items()):
        if isinstance(news, Note) and news.name in PARTING_NOTES:
            conversation.remove(call, key)
    call.caller.sound, call.caller.cut = None, ()
    call.do(MuteInput())
    call.do(Listen(False))
    connection.disconnect(call)
    call.resting = True
    call.do(Replied())


def _come_back(call: CallState, why: str) -> None:
    """The caller must hear why the agent is back, whatever the model makes of it."""
    call.fire("come_back")
    call.person = call.departure = None
    caller = call.caller
    caller.silent_since, caller.hold, caller.silence_prompts = None, None, 0
    sounds.forget_unsaid(call, conversation.drop_transient_notes(call))
    call.do(MuteInput(False))
    call.do(Listen(True))
    call.open_turn()
    call.turn.tools_allowed = False
    phrases = call.language.phrases
    conversation.inform(call, why)
    if phrases.translated:
        call.questions.statements.insert(0, Statement(phrases.say(why), call.language))
    else:
        conversation.instruct(call, Note("say_in_their_language", words=phrases.say(why)))

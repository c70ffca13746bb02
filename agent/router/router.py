"""The router: it records each event, and then applies the rules until none has more to do."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from onevoice.router import (
    caller,
    connection,
    conversation,
    events,
    evidence,
    facts,
    identity,
    late_results,
    lifecycle,
    local_time,
    people,
    rate_limits,
    responses,
    results,
    sounds,
    tool_calls,
)
from onevoice.router.commands import Command, Replied
from onevoice.router.guarantees import (
    calls_survive,
    never_silent,
    no_repeated_write,
    nothing_skipped,
    one_lane,
    one_reply,
)
from onevoice.router.items import Message
from onevoice.router.machines import CallPhase
from onevoice.router.notes import Note
from onevoice.router.questions import Statement
from onevoice.router.rules import Rules
from onevoice.router.state import AgentChange, CallerPhase, CallState, References
from onevoice.router.turn import Purpose
from onevoice.router.view import View
from onevoice.tools.languages import Language
from onevoice.tools.record import Record

MOST_PASSES = 500  # far more than any event needs: past it, two rules are undoing each other


class Router:
    def __init__(
        self,
        rules: Rules,
        record: Record,
        references: References,
        languages: Sequence[Language],
        *,
        seed: str,
        now: float,
    ) -> None:
        """`seed` starts every id and idempotency key, so it must never be used twice."""
        self._call = CallState(rules, record, references, tuple(languages), seed, now)
        self.view = View(self._call)

    def handle(self, event: events.Event, now: float) -> list[Command]:
        call = self._call
        call.now, call.commands = now, []
        for record in (_record_call_event, _record_caller_event, _record_model_event, _record_tool_event):
            record(call, event)
        for _ in range(MOST_PASSES):
            before, call.deadline = len(call.commands), None
            again = call.phase is not CallPhase.NEW and any(rule(call) for rule in RULES)
            if not again and len(call.commands) == before:
                return call.commands
        raise RuntimeError("the router's rules keep undoing each other")


# The rules. `__init__.py` explains their order. One that returns True starts the pass again.


def _with_agent(rule: Callable[[CallState], bool | None]) -> Callable[[CallState], bool | None]:
    """Not once the call has closed, nor while the caller holds for a person or talks to one."""
    return lambda call: None if call.closed or call.agent_absent else rule(call)


def _is_settled(call: CallState) -> bool:
    """Whether nothing more can be added to this turn's reply."""
    return not (call.lane_busy or responses.undecided(call) or call.answer or call.repeat)


def _change_agent(call: CallState) -> None:
    if _is_settled(call):
        lifecycle.start_handoff(call)


def _ask_due_question(call: CallState) -> None:
    if call.ending:
        nothing_skipped.withdraw(call)
    elif _is_settled(call) and not (
        call.changing_agent or call.departure or call.sound_in_doubt or call.caller.cut
    ):
        nothing_skipped.announce(call, reply_owed=never_silent.is_owed(call) and call.caller_listening)


def _request_response(call: CallState) -> None:
    if draft := never_silent.request_response(call):
        for made in draft.calls:  # a draft's calls have waited until now
            tool_calls.from_model(call, draft, made)


def _rest(call: CallState) -> bool:
    """Once all that was owed has been heard, whatever has been waiting for that can happen."""
    active = any(r.purpose is not Purpose.DRAFT and (r.spoken or r.in_turn) for r in call.responses)
    waiting = call.changing_agent or not call.caller_listening or call.questions.notice or call.sound_in_doubt
    if not _is_settled(call) or active or waiting or never_silent.is_owed(call):
        call.resting = False
        return False
    if not call.resting:
        call.resting = True
        call.do(Replied())
    if results.resume_after_playout(call):
        pass
    elif call.departure and call.departure.transfer:
        if call.rules.handoffs[call.departure.transfer].warm:
            people.consult(call)
            return True
        lifecycle.dial(call, call.departure.transfer)
    elif call.departure:
        if not call.caller_speaking:  # even on a noisy line, that may be "don't hang up"
            lifecycle.hang_up(call, call.departure.reason)
    elif not lifecycle.hand_off_by_facts(call):
        never_silent.prompt_silent_caller(call)
    local_time.renew(call)
    connection.renew(call)
    return call.changing_agent


RULES: tuple[Callable[[CallState], bool | None], ...] = (
    # 1. What has run out of time
    caller.enforce_deadline,
    results.enforce_deadlines,
    _with_agent(local_time.follow_hours),
    sounds.decide,
    one_lane.settle_interrupted_writes,
    # 2. What the model has produced
    evidence.update,
    evidence.read_ahead,
    one_reply.decide_playback,
    never_silent.stop_runaway,
    never_silent.give_up_on_stalled,
    never_silent.review_responses,
    conversation.log_held_words,
    # 3. The caller's answer
    nothing_skipped.mark_asked,
    nothing_skipped.settle_answer,
    # 4. Tools
    people.refuse_tools,
    no_repeated_write.ask_caller_instead,
    tool_calls.start_next,
    calls_survive.archive_old_writes,
    # 5. Who speaks next, and what about
    _with_agent(connection.reconnect),
    _with_agent(local_time.tell_if_missing),
    _with_agent(identity.turn_away),
    _with_agent(lifecycle.enforce_deadlines),
    _with_agent(_change_agent),
    _with_agent(_ask_due_question),
    # 6. The reply
    _with_agent(rate_limits.wait_or_move_on),
    _with_agent(nothing_skipped.prepare_for_turn),
    _with_agent(nothing_skipped.give_notice),
    _with_agent(_request_response),
    # 7. Rest
    _with_agent(_rest),
)


# Recording events


def _record_call_event(call: CallState, event: events.Event) -> None:
    match event:
        case events.Started():
            _start(call, event)
        case events.TimePassed(line_in_use=True):
            call.caller.silent_since = None
        case events.AgentChanging():
            call.handoffs.under_way = call.handoffs.under_way or AgentChange(call.now)
        case events.AgentChanged():
            call.agent, call.handoffs.under_way = event, None
            if call.phase is not CallPhase.NEW:
                facts.refresh(call)
                evidence.agent_changed(call)
        case events.ReplyRequested():
            _reply_requested(call, event)
        case events.HistoryEdited():
            _history_edited(call, event)
        case events.KnowledgeFound():
            conversation.add(
                call, Message(call.new_id(), "system", event.text, call.facts, looked_up_ahead=True)
            )
        case events.TransferEnded() if call.phase is CallPhase.CONSULTING and event.outcome != "transferred":
            people.consult_failed(call, event)
        case events.TransferEnded() if call.phase is not CallPhase.WITH_PERSON:
            lifecycle.transfer_ended(call, event)
        case events.PersonJoined():
            people.joined(call, event)
        case events.PersonLeft():
            people.left(call)
        case events.SupervisorNoted():
            people.noted(call, event)
        case events.Closed():
            caller.give_up_on_speech(call)
            call.fire("close")


def _record_caller_event(call: CallState, event: events.Event) -> None:
    match event:
        case events.CallerStarted() if not call.leaving:
            caller.started_speaking(call, event)
        case events.CallerStopped():
            caller.give_up_on_speech(call, event.noise)
        case events.CallerFinished():
            caller.finished_speaking(call, event)
        case events.CallerAudible():
            nothing_skipped.wait_for_afterthought(call)
        case events.CallerTranscribed():
            caller.transcribed(call, event)
        case events.CallerTyped() if not call.leaving:
            caller.typed(call, event)
        case events.CallerTyping():
            caller.keep_waiting(call)
        case events.PageCalled():
            caller.page_called(call, event)
        case events.Interrupted() if not call.leaving:
            sounds.stop_reply(call)
            call.caller.cut = ()
            never_silent.cut_short(call)
        case events.CallerLeft():
            caller.left(call)
        case events.CallerReturned() if call.caller.phase is CallerPhase.AWAY:
            caller.returned(call, event)


def _record_model_event(call: CallState, event: events.Event) -> None:
    match event:
        case events.ModelsChosen():
            connection.use_models(call, event.models)
            if call.phase is not CallPhase.NEW:
                connection.disconnect(call)
        case events.ConnectionOutdated(can_wait=True):
            call.connection.outdated = True
        case events.ConnectionOutdated():
            connection.disconnect(call)
        case events.ConnectionLost():
            caller.lose_untranscribed_words(call)
            never_silent.model_failed(call, event.why, reconnect=True, fatal=event.fatal)
        case events.RateLimited():
            rate_limits.reached(call, event)
        case events.RateLimitNear():
            rate_limits.neared(call, event)
        case events.FeatureRefused():
            _feature_refused(call, event)
        case events.ItemAccepted():
            call.conversation.unaccepted.discard(event.item_id)
        case events.RequestRefused():
            if responses.refused(call, event.request_id) and not (event.busy and responses.generating(call)):
                never_silent.model_failed(call, "request_refused")
        case events.ResponseStarted():
            responses.started(call, event)
        case events.ResponseProgressed():
            responses.progressed(call, event.response_id)
        case events.SpeechGrew() if response := responses.progressed(call, event.response_id):
            one_reply.speech_grew(call, response, event)
            nothing_skipped.accept_models_reading(call, response, event)
        case events.ToolCalled() if response := responses.progressed(call, event.response_id):
            response.calls.append(event)
            if response.in_turn:
                tool_calls.from_model(call, response, event)
        case events.ResponseEnded():
            responses.ended(call, event)
        case events.Billed():
            responses.billed(call, event)
        case events.SpeechPlayed() if response := one_reply.speech_played(call, event):
            nothing_skipped.speech_played(call, response, event)
            if event.interrupted and not response.cancelled:
                never_silent.speech_interrupted(call, response, failed=event.failed)


def _record_tool_event(call: CallState, event: events.Event) -> None:
    match event:
        case events.ToolFinished() if run := call.runs.get(event.run_id):
            results.finished(call, run, event.result)
        case events.EarlierWriteEnded():
            late_results.arrived(call, event)
        case events.ToolReported() if run := call.runs.get(event.run_id):
            results.reported(call, run, event)
        case events.ToolPaused() if run := call.runs.get(event.run_id):
            results.paused(call, run, event)
        case events.ToolResumed() if run := call.runs.get(event.run_id):
            results.resumed(call, run)


def _start(call: CallState, event: events.Started) -> None:
    call.fire("start")
    call.started_at = call.connection.opened_at = call.now
    if not call.turn.answered:  # the agent's own code has asked for speech already
        call.open()
    calls_survive.restore(call, event)
    facts.refresh(call)
    evidence.restore(call, call.conversation.items.values())


def _feature_refused(call: CallState, event: events.FeatureRefused) -> None:
    link = call.connection
    call.log_recovery(f"refused_{event.feature}")
    link.models = [event.abilities if n == link.model else each for n, each in enumerate(link.models)]
    responses.forget(call, event.request_id)
    if event.reconnect:
        caller.lose_untranscribed_words(call)
        connection.disconnect(call)


def _reply_requested(call: CallState, event: events.ReplyRequested) -> None:
    if call.resting or call.phase is CallPhase.UNOPENED:
        call.open_turn()
    # A caller may have typed before the greeting, and must still be answered.
    unanswered = bool(event.words) and call.turn.opening.source is not None and not call.turn.answered
    caller.follow_instructions(call, event.instructions, None if unanswered else event.tool_choice)
    if event.words:
        name = "say_and_answer" if unanswered else "say"
        note = Note(name, words=event.words, verbatim=True, drop_on_next_turn=True)
        conversation.instruct(call, replace(note, recorded=event.recorded and not unanswered))
    if event.required:
        call.questions.statements.append(Statement(event.required, call.language))


def _history_edited(call: CallState, event: events.HistoryEdited) -> None:
    for item_id in event.removed:
        conversation.remove(call, item_id)
    for item in event.added:
        conversation.add(call, item)
        if isinstance(item, Message) and item.role == "assistant":
            nothing_skipped.spoken_over(call)
    call.caller.silent_since = None

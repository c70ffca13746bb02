"""G3, never silent: a turn ends in speech, or in a deliberate hang-up.

A reply is owed until a response that answers the turn has been heard. A response that does not is asked for
again, then on a new connection, then of the next model, and when nothing is left the caller gets the apology.
"""

from onevoice.router import (
    connection,
    conversation,
    drafts,
    entries,
    interrupted_speech,
    lifecycle,
    responses,
    sounds,
)
from onevoice.router.commands import StopPlayback
from onevoice.router.guarantees import (
    never_loops,
    no_repeated_write,
    nothing_false,
    nothing_skipped,
    one_reply,
)
from onevoice.router.machines import CallPhase, ResponsePhase, RunPhase
from onevoice.router.notes import Note
from onevoice.router.questions import QUESTION_MARKS
from onevoice.router.state import CallerPhase, CallState, Failures
from onevoice.router.tool_run import Interim
from onevoice.router.turn import Outcome, Purpose, Response, SpeechPhase, TurnPhase

ANSWER_WORDS = 8  # speech before a tool call that is shorter than this is a preamble, in any language
AUTOMATIC_WAIT = 1.0  # a model that responds by itself says so along with the end of the caller's turn
PAUSE_AFTER_CUT = 0.7  # whoever stopped the reply is probably about to say something
# What is tried after each failure in a row: whether on a new connection, and after how many seconds.
REMEDIES = ((False, 0.0), (False, 0.4), (True, 0.0), (False, 0.5), (True, 0.5), (True, 2.0))
LONGEST_FAILING = 10.0  # seconds with one model's failures, however few they are
FORGIVEN_AFTER = 3  # times as long, with no failure
ANSWER_OR_WAIT = Note("answer_or_wait", drop_on_next_turn=True)


# The reply that is owed


def is_owed(call: CallState) -> bool:
    opened = call.phase not in (CallPhase.NEW, CallPhase.UNOPENED)
    return opened and (not call.turn.answered or bool(one_reply.uncovered(call)))


def request_response(call: CallState) -> Response | None:
    """Returns the draft, if one has become the reply."""
    # In a pause between digits the model may work ahead, since its speech and its calls are held.
    doubtful = call.sound_in_doubt and call.caller.sound and call.caller.sound.doubtful
    busy = responses.generating(call) or responses.undecided(call) or doubtful
    if (
        not call.caller_listening
        or busy
        or not (call.connected and call.wait_until(call.connection.retry_at))
    ):
        return None
    must_call = call.answer or (call.rules.grounded and call.turn.opening.source not in (None, "page"))
    prepared = call.connection.prepared.request
    if prepared and must_call and never_loops.may_force(call):
        responses.request_forced(call, prepared)
    elif call.caller.cut and not call.answer and (call.playing or interrupted_speech.go_on(call)):
        pass
    elif call.repeat and not call.answer:
        no_repeated_write.ask_model(call, call.repeat)
    elif call.answer or call.lane_busy:
        one_reply.request_holding_phrase(call)
    elif not call.changing_agent and is_owed(call) and call.wait_until(call.reply_not_before):
        if nothing_false.say_truth(call, one_reply.uncovered(call)) or _say_verbatim(call):
            return None
        if draft := drafts.use(call):
            return draft
        responses.request_reply(call, never_loops.take_tool_choice(call))
    return None


def cut_short(call: CallState) -> None:
    """Stopped on purpose, the reply is no longer owed. Its results still are."""
    conversation.drop_transient_notes(call)
    call.turn.phase = TurnPhase.ANSWERED
    call.reply_not_before = call.now + PAUSE_AFTER_CUT


def speech_interrupted(call: CallState, response: Response, *, failed: bool) -> None:
    """A reply that the router has stopped as false is left to end, since it may yet make its calls."""
    if response.falsehood:
        return
    responses.cancel(call, response)
    if response.purpose in (Purpose.NOTICE, Purpose.WAITING):
        return
    if failed:
        response.turn.phase = TurnPhase.UNANSWERED
        model_failed(call, "speech_failed")
    else:
        cut_short(call)


def _say_verbatim(call: CallState) -> bool:
    """Sends fixed words straight to the voice. A question waits until the model has said all that it must."""
    owed = one_reply.uncovered(call)
    model_first = _turn_needs_model(call) or not all(conversation.is_verbatim(call, n) for n in owed.values())
    for key, news in owed.items():
        waits = model_first and isinstance(news, Note) and news.ends_reply
        if conversation.is_verbatim(call, news) and not waits:
            responses.say(call, Purpose.REPLY, news.words, {key: news}, completes_turn=False)
            return True
    return False


def _turn_needs_model(call: CallState) -> bool:
    """A read-back is all the answer to a request for what it reads back, unless the caller asked more."""
    turn, said = call.turn, call.latest_words
    if turn.answered or turn.opening.source is None:
        return False
    made = next((r.calls for r in reversed(turn.responses) if r.in_turn and not r.request.words), [])
    held = {each.id for each in call.questions.held}
    only_held = bool(made) and all(each.call_id in held for each in made)
    return not (only_held and said and QUESTION_MARKS.isdisjoint(said))


# What a response did


def review_responses(call: CallState) -> None:
    for response in [r for r in call.responses if r.ended and (r.cancelled or not r.forecast)]:
        phases = {speech.phase for speech in response.speeches.values()}
        if response.phase is ResponsePhase.GENERATED and _awaits_words(call, response):
            continue
        if response.phase is ResponsePhase.GENERATED and SpeechPhase.HELD not in phases:
            response.fire("classify")
            if response.in_turn:
                _classify(call, response)
        if phases <= {SpeechPhase.SAVED_TO_HISTORY}:
            _conclude(call, response)


def _awaits_words(call: CallState, response: Response) -> bool:
    """Only the caller's words can show whether the model was right to say nothing."""
    empty = response.status == "completed" and not (response.speeches or response.calls)
    return empty and response.purpose is Purpose.REPLY and call.caller.sound is not None


def _classify(call: CallState, response: Response) -> None:
    response.outcome = Outcome.NO_ANSWER
    if response.purpose is Purpose.FORCED:
        if not response.calls and response.request.tool_choice == "required":
            conversation.inform(call, "stay_grounded")
    elif response.falsehood:
        if not nothing_false.correct(call, response):
            model_failed(call, "false_reply")
    elif response.calls:
        if _answers_before_calling(call, response):
            _count_as_answer(call, response)
        elif response.request.tool_choice == "none":
            model_failed(call, "call_despite_none")
    elif response.status != "completed":
        _retry(call, f"response_{response.status}", "rephrase" if response.speeches else None)
    else:
        _classify_speech(call, response)


def _answers_before_calling(call: CallState, response: Response) -> bool:
    speech, text = call.language.speech, response.spoken_text
    long_enough = len(text.split()) >= ANSWER_WORDS and not speech.is_holding(text)
    whole = response.status == "completed" and not speech.ends_in_promise(text)
    return whole and (long_enough or speech.is_farewell(text))


def _classify_speech(call: CallState, response: Response) -> None:
    offered = " ".join(speech.text for speech in response.speeches.values() if speech.latest.audible)
    waiting = call.runs_in(RunPhase.BACKGROUND, RunPhase.AWAITING_PLAYOUT)
    in_background = any(run.interim is Interim.PROGRESS for run in waiting)
    if not offered.strip() and not response.speeches and not response.seen and _question_follows(call):
        _count_as_answer(call, response)
    elif not response.speeches and _is_rightly_silent(call, response):
        response.outcome, response.turn.phase = Outcome.ANSWER, TurnPhase.ANSWERED
        sounds.hold_once(call)
        call.log(entries.SoundIgnored("aside", turns=1))
    elif not offered.strip():
        _retry(
            call,
            *(("text_only", "speak_aloud") if response.speeches else ("empty_response", "answer_or_wait")),
        )
    elif call.lane_busy and call.language.speech.is_holding(offered):
        pass  # a holding phrase, and the answer follows
    elif call.questions.held and not response.seen and _question_follows(call):
        _count_as_answer(call, response)  # even "let me book that" will do before its read-back
    elif one_reply.is_promise(call, response, offered) and not (in_background or call.asked_to_wait):
        _hold_to_promise(call, response)
    elif response.spoken:
        _count_as_answer(call, response)


def _is_rightly_silent(call: CallState, response: Response) -> bool:
    """The model twice finds nothing to say to words that are not plainly meant for it."""
    turn, said = response.turn, call.latest_words
    if (
        said is None
        or turn.opening.source != "voice"
        or turn.steps
        or any(news != ANSWER_OR_WAIT for news in turn.news)
    ):
        return False
    calls_out = len(said.split()) <= 2 and not QUESTION_MARKS.isdisjoint(said)  # "Hello?"
    for_agent = calls_out or call.language.speech.addresses_agent(said)
    return call.asked_to_wait or (ANSWER_OR_WAIT in turn.news and not for_agent)


def _question_follows(call: CallState) -> bool:
    return any(conversation.is_verbatim(call, news) for news in one_reply.uncovered(call).values())


def _count_as_answer(call: CallState, response: Response) -> None:
    response.outcome = Outcome.ANSWER
    nothing_false.tell_failure_left_out(call, response)
    if response.turn.phase is TurnPhase.UNANSWERED and (
        response.request.completes_turn or not _turn_needs_model(call)
    ):
        response.turn.phase = TurnPhase.ANSWERED


def _hold_to_promise(call: CallState, response: Response) -> None:
    """The model said that it would do something, and called no tool."""
    response.outcome = Outcome.EMPTY_PROMISE
    left = never_loops.promises_left(call)
    if left < 0:
        model_failed(call, "empty_promise")
        return
    call.log_recovery("empty_promise")
    if left == 0:
        never_loops.stop_tools(call)
    if left == 0 and not call.turn.steps:
        conversation.dictate(call, "broken_promise", drop_on_next_turn=True)
    else:
        conversation.nudge(call, "keep_promise")


def _conclude(call: CallState, response: Response) -> None:
    call.responses.remove(response)
    if response.purpose is Purpose.NOTICE and not nothing_skipped.notice_ended(call, response):
        spoken_over = call.caller_speaking or call.turn.opening.at > response.request.at
        gave_way = spoken_over and not call.abilities.talks_over_caller
        if call.caller.phase is not CallerPhase.AWAY and response.status != "lost" and not gave_way:
            model_failed(call, "notice_unsaid")
        return
    if not _was_whole_answer(response):
        return
    turn = response.turn
    one_reply.mark_heard(call, response)
    no_repeated_write.mark_heard(call, turn.number)
    if not response.request.words:
        call.connection.failures = None
    earlier = (r for r in turn.responses if r.played_at and r is not response and r not in call.responses)
    if turn.opening.source and response.played_at and not any(map(_was_whole_answer, earlier)):
        call.log(entries.TurnAnswered(response.played_at - turn.opening.at, len(turn.responses)))


def _was_whole_answer(response: Response) -> bool:
    cut = any(speech.played and speech.played.interrupted for speech in response.spoken)
    return response.outcome is Outcome.ANSWER and not cut


# When the model fails


def stop_runaway(call: CallState) -> None:
    if not (response := never_loops.runaway(call)):
        return
    responses.cancel(call, response)
    if response.in_turn:
        if response.spoken:
            call.do(StopPlayback())
        if response.calls:
            never_loops.stop_tools(call)
        _retry(call, "runaway", "rephrase")


def give_up_on_stalled(call: CallState) -> None:
    stuck = False
    for response in [r for r in call.responses if not r.ended]:
        if response.id is None and response.request.id is None:
            if call.wait_until(response.request.at + AUTOMATIC_WAIT):
                call.responses.remove(response)
                response.turn.responses.remove(response)
        elif call.wait_until(response.active_at + call.limits.response_stall):
            stuck |= response.in_turn
            responses.cancel(call, response)
            responses.end(response, "stalled")
    if stuck:
        model_failed(call, "response_stalled", reconnect=True)


def _retry(call: CallState, what: str, note: str | None) -> None:
    if note:
        conversation.nudge(call, note)
    model_failed(call, what)


def model_failed(call: CallState, what: str, *, reconnect: bool = False, fatal: bool = False) -> None:
    """`reconnect`: the connection cannot be trusted any more. `fatal`: nor can this model."""
    link = call.connection
    if call.closed or not call.connected:
        return
    link.all_failures += 1
    if call.rate_limited and not fatal:  # that explains it, and `rate_limits.py` bounds the wait
        if reconnect:
            connection.disconnect(call)
        return
    call.log_recovery(what)
    before = link.failures
    longest = max(LONGEST_FAILING, call.limits.response_stall)  # a model may be known to be slow
    if before is None or call.now - before.last_at > FORGIVEN_AFTER * longest:
        before = Failures(0, call.now, call.now)
    left = [n for n in range(before.next_remedy, len(REMEDIES)) if REMEDIES[n][0] or not reconnect]
    if left and not fatal and call.now - before.first_at <= longest:
        reconnect, pause = REMEDIES[left[0]]
        link.failures = Failures(left[0] + 1, before.first_at, call.now)
    elif connection.use_next_model(call):
        reconnect, pause = True, 0.0
    else:
        connection.disconnect(call)
        lifecycle.hang_up(call, "model_failed", apologise=True)
        return
    link.retry_at = call.now + pause
    if reconnect:
        connection.disconnect(call)


# When the caller is silent


def prompt_silent_caller(call: CallState) -> None:
    limits, caller = call.limits, call.caller
    since = caller.silent_since = caller.silent_since or call.now
    # Silence is to be expected from someone who waits for a result.
    waiting = any(run.deadline for run in call.runs.values())
    if (
        limits.silence is None
        or waiting
        or not call.wait_until(max(since + limits.silence, caller.hold.until if caller.hold else 0))
    ):
        return
    caller.silent_since = None
    call.open_turn()
    caller.silence_prompts += 1
    if caller.silence_prompts > limits.silence_prompts:
        lifecycle.end(call, "silence")
    else:
        never_loops.stop_tools(call)
        conversation.dictate(call, "anyone_there", drop_on_next_turn=True)

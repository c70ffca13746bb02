"""A sound from the caller's side, from its start until it is known to be a turn or not.

Speech must stop the moment that a caller interrupts, and a reply must start the moment that they finish, both
before their words are known. So every sound is taken for a turn at first. If its words show that it was none
(`sound_kinds.py`), that turn is retracted, and all that the sound disturbed is put back: the reply that was
owed, the open question, the queued writes and the silence timer.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, interrupted_speech, lifecycle, responses, sound_kinds
from onevoice.router.commands import StopPlayback
from onevoice.router.guarantees import never_loops, no_repeated_write, nothing_skipped, one_lane
from onevoice.router.machines import RunPhase
from onevoice.router.notes import News, Note
from onevoice.router.state import NOISY_AFTER, CallerItem, CallState, Hold, Sound
from onevoice.router.tool_run import FromModel, ToolRun
from onevoice.router.turn import Purpose, Turn, TurnPhase
from onevoice.tools.spoken.rows import ends_in_row

SHORT_PAUSE = 1.0  # seconds after the end of a turn
MISSED_SPEECH = 1.0  # seconds. A sound with no words that lasts this long was more than a cough
LATE_WORDS = 3.0  # further seconds for a slow recogniser, before the caller is asked to repeat such a sound


# Interrupting


def stop_reply(call: CallState, *, model_cancels: bool = False) -> None:
    if call.playing and not call.questions.notice:
        call.turn.phase = TurnPhase.UNANSWERED
    responses.cancel_all(call, model_cancels=model_cancels)
    if not call.questions.notice:
        call.do(StopPlayback())


def barge_in(call: CallState, *, model_cancels: bool = False) -> tuple[dict[str, News], tuple[str, ...]]:
    """Returns the notes that it dropped, and the ids of those that it added."""
    stop_reply(call, model_cancels=model_cancels)
    one_lane.interrupt_queued_writes(call)
    no_repeated_write.interrupt(call)
    dropped, added, question = conversation.drop_transient_notes(call), [], call.questions.open
    if call.conversation.unheard.keys() - {question.note_id if question else None}:
        added.append(conversation.inform(call, "unheard"))
    if running := [run.request.name for run in call.runs_in(RunPhase.RUNNING)]:
        added.append(conversation.inform(call, "still_running", names=running))
    return dropped, tuple(added)


def forget_unsaid(call: CallState, dropped: Mapping[str, News]) -> None:
    """A model that still saw the order to say them would do so, and not answer the caller."""
    for item_id in [item_id for item_id, note in dropped.items() if note.words]:
        conversation.remove(call, item_id)


def began(call: CallState, at: float, *, model_cancels: bool, overlaps: bool = False) -> None:
    caller, sound = call.caller, call.caller.sound
    if sound is None or (call.playing and not sound.doubtful):  # otherwise the caller has only paused
        sound = _new_sound(call, at)
    caller.latest = None
    nothing_to_talk_on = not (sound.over or call.line_is_noisy) or call.questions.notice
    if nothing_to_talk_on or (not overlaps and never_loops.may_stop_for_sound(call, sound.turn)):
        caller.cut += interrupted_speech.under_way(call)
        dropped, added = barge_in(call, model_cancels=model_cancels)
        sound = replace(
            sound,
            stopped_at=sound.stopped_at or call.now,
            dropped_notes={**sound.dropped_notes, **dropped},
            added_notes=sound.added_notes + added,
        )
    caller.sound = sound


def ended(call: CallState, item: CallerItem) -> None:
    sound = call.caller.sound
    assert sound
    if not (sound.stopped_at or sound.items):  # the call has gone on in the meantime
        since = (r for r in call.turn.responses if r.spoken and (r.played_at or 0) >= sound.began_at)
        over = tuple(dict.fromkeys((*sound.over, *since)))
        sound = replace(_new_sound(call, sound.began_at), over=over, doubtful=sound.doubtful)
    call.caller.sound = replace(sound, items=(*sound.items, item))


def _new_sound(call: CallState, at: float) -> Sound:
    caller = call.caller
    due = interrupted_speech.under_way(call)
    playing = (r for r in call.responses if r in due or (r.spoken and not r.cancelled))
    # A sound that is known only by its words is reported late, when the speech under it may have ended.
    ended_since = (r for r in call.turn.responses if any(s.played_until > at for s in r.spoken))
    over = tuple(dict.fromkeys((*(r for r in ended_since if not r.cancelled), *playing)))
    doubtful = call.abilities.transcribes and bool(over or caller.ignored_sounds or call.departure)
    return Sound(at, over, doubtful, call.turn, call.turn.phase, call.answer, caller.silent_since)


def was_noise(call: CallState, seconds: float) -> None:
    """The recogniser has found no words in it, so the model never got it."""
    if sound := call.caller.sound:
        call.caller.sound = replace(sound, noise=seconds)


# Deciding


def decide(call: CallState) -> None:
    sound = call.caller.sound
    if sound is None:
        return
    if sound.dictated:
        _drop_calls_on_half(call, sound)
    if _still_stopping(sound):
        return
    if not call.caller_speaking:
        _decide(call, sound)
    elif _is_endless_noise(call, sound):
        _decide(call, sound)
        if call.caller.sound is None:
            began(call, call.caller.spoke_at, model_cancels=False)


def _decide(call: CallState, sound: Sound) -> None:
    words = call.caller.words
    awaited = [item for item in sound.items if item.id not in words]
    if awaited and not call.closed and not call.wait_until(awaited[-1].at + call.limits.transcript_wait):
        return
    parts = [words.get(item.id) for item in sound.items]
    said = None if None in parts else " ".join(filter(None, parts))
    if not sound.items and sound.noise is None:  # the agent's own code has taken it, or the caller has left
        _retract(call, sound)
    elif said is not None and (was := sound_kinds.of(call, sound, [p or "" for p in parts])):
        if not _awaits_final_words(call, sound):
            _ignore(call, sound, was)
    elif not (said and _may_go_on_dictating(call, sound, said)):
        confirm(call, said)


def _awaits_final_words(call: CallState, sound: Sound) -> bool:
    """An early transcript is enough to hold a reply back, and not enough to delete what the caller said."""
    early = [item for item in sound.items if item.id in call.caller.early]
    if not early or call.closed or _has_been_acted_on(call, sound):
        return False
    call.caller.sound = replace(sound, unlikely=True)
    return not call.wait_until(early[-1].at + call.limits.transcript_wait)


def _is_endless_noise(call: CallState, sound: Sound) -> bool:
    """Each piece begins before the last one's transcript is in, so there is never a moment to decide."""
    parts = (call.caller.words.get(item.id) for item in reversed(sound.items))
    wordless = list(takewhile(lambda p: p is not None and call.language.speech.has_no_words(p), parts))
    return bool(wordless) and call.caller.ignored_sounds + len(wordless) >= NOISY_AFTER


def _still_stopping(sound: Sound) -> bool:
    """How far the speech had got is reported a moment after it is stopped."""
    return any(r.cancelled and not all(speech.played for speech in r.spoken) for r in sound.over)


def _may_go_on_dictating(call: CallState, sound: Sound, said: str) -> bool:
    """People pause between the groups of a number, and between letters, for longer than between words."""
    if call.closed or _has_been_acted_on(call, sound) or not ends_in_row(said, call.language.code):
        return False
    call.caller.sound = replace(sound, dictated=True)
    _drop_calls_on_half(call, sound)
    return not call.wait_until(sound.items[-1].at + call.limits.digit_pause)


def _drop_calls_on_half(call: CallState, sound: Sound) -> None:
    """Those that the model has made before the caller went on."""
    _drop_calls(call, sound, before_turn=call.turn.number + call.caller_speaking)


def _has_been_acted_on(call: CallState, sound: Sound) -> bool:
    """Its words came too late: the caller has heard a reply to it, or a tool has started."""
    turn = call.turn
    if call.sound_in_doubt or turn is sound.turn:
        return False
    return turn.spoke or bool(turn.news) or any(r.started_at for r in _runs_since(call, sound))


def _runs_since(call: CallState, sound: Sound) -> list[ToolRun]:
    made = (run for run in call.runs.values() if isinstance(run.request.origin, FromModel))
    return [
        run
        for run in made
        if run.request.turn > sound.turn.number and run.request.queued_at >= sound.began_at
    ]


# It is a turn


def confirm(call: CallState, said: str | None) -> None:
    caller, sound = call.caller, call.caller.sound
    caller.sound, caller.cut = None, ()
    if sound and sound.doubtful and sound.items:
        call.log(entries.TurnStarted("voice", sound.began_at))
        call.open()
    coming_back = call.departure is not None and call.can("come_back") and call.departure.may_come_back
    if sound and (coming_back or not sound.stopped_at):
        # What the model has begun for this turn takes it that the speech was heard, or the call is over.
        barge_in(call)
        call.turn.responses.clear()
        if not coming_back:
            sound.turn.phase = TurnPhase.UNANSWERED
    if sound and all(response.purpose is Purpose.NOTICE for response in sound.over):
        forget_unsaid(call, sound.dropped_notes)
    if coming_back:
        lifecycle.come_back(call)
    if said is None:
        return
    caller.ignored_sounds = 0
    if call.language.speech.asks_to_wait(said) or (sound and _ends_request_to_wait(call, sound, said)):
        caller.hold = Hold(call.now + call.limits.hold, asked_in=call.turn, words=said)
    else:
        caller.hold, caller.silence_prompts = None, 0


def _ends_request_to_wait(call: CallState, sound: Sound, said: str) -> bool:
    """As in "Hold on, I need my card", with a pause at the comma. One word alone is often misheard."""
    hold, speech = call.caller.hold, call.language.speech
    if not hold or hold.asked_in is not sound.turn or sound.began_at - sound.turn.opening.at >= SHORT_PAUSE:
        return False
    reason = speech.asks_to_wait(f"{hold.words} {said}") and not speech.is_backchannel(said)
    return reason or len(said.split()) == 1


# It is none


def _ignore(call: CallState, sound: Sound, was: entries.NoTurn) -> None:
    caller = call.caller
    # A recogniser can miss words, so the first sound with none is given the benefit of the doubt.
    missed = was == "no_words" and not (sound.over or sound.answer or caller.ignored_sounds or call.on_hold)
    if was in ("no_words", "aside"):
        caller.ignored_sounds += max(len(sound.items), 1)
    if (missed and call.answer) or _has_been_acted_on(call, sound):
        confirm(call, None)  # an open question is asked again
        return
    _retract(call, sound)
    call.log(entries.SoundIgnored(was, turns=0 if sound.doubtful else len(sound.items)))
    if was == "aside" or call.line_is_noisy:
        hold_once(call)
    again = Note(
        "say", words=call.language.phrases.say("missed_words"), verbatim=True, drop_on_next_turn=True
    )
    if call.line_is_noisy:
        for key in [key for key, news in call.conversation.unheard.items() if news == again]:
            conversation.remove(call, key)
    elif missed and (sound.noise or 0) >= MISSED_SPEECH and call.turn.answered:
        call.open()
        call.reply_not_before = call.now + LATE_WORDS
        conversation.instruct(call, again)


def hold_once(call: CallState) -> None:
    """Only a turn starts the wait afresh, so music or a television cannot keep the line for ever."""
    call.caller.hold = call.caller.hold or Hold(call.now + call.limits.hold)


def _retract(call: CallState, sound: Sound) -> None:
    caller, opened = call.caller, call.turn
    caller.sound = None
    if not (sound.stopped_at or sound.items):
        return
    if sound.items:
        for response in call.responses:
            own = response.turn is not sound.turn and response.request.at >= sound.began_at
            if own and response.purpose is not Purpose.NOTICE:
                responses.cancel(call, response)
        _drop_calls(call, sound, before_turn=opened.number + 1)
        _forget_refusals(call, opened)
        opened.phase, call.turn = TurnPhase.RETRACTED, sound.turn
    for item_id in (*(item.id for item in sound.items), *sound.added_notes):
        conversation.remove(call, item_id)
    talk, turn = call.conversation, call.turn
    talk.unheard |= {key: note for key, note in sound.dropped_notes.items() if key in talk.items}
    nothing_skipped.retract_answer(call, sound.answer)
    if sound.items:  # a recogniser that gave nothing at all may have missed a "no"
        one_lane.requeue_interrupted_writes(call)
    turn.responses = [r for r in turn.responses if not (r.purpose is Purpose.FORCED and r.outcome is None)]
    turn.false_stops += bool(sound.over and sound.stopped_at)
    answer = (speech for r in caller.cut if r.request.completes_turn for speech in r.spoken)
    whole = all(speech.played and not speech.played.interrupted for speech in answer)
    if whole and sound.turn_phase is TurnPhase.ANSWERED:
        turn.phase = TurnPhase.ANSWERED
    caller.silent_since = sound.silent_since


def _forget_refusals(call: CallState, retracted: Turn) -> None:
    """The caller need not hear why a call that they never asked for did not run."""
    made = {each.call_id for response in retracted.responses for each in response.calls}
    talk = call.conversation
    for key in [key for key in talk.unheard if getattr(talk.items.get(key), "call_id", None) in made]:
        del talk.unheard[key]


def _drop_calls(call: CallState, sound: Sound, *, before_turn: int) -> None:
    for run in _runs_since(call, sound):
        if run.request.turn < before_turn and not run.started_at:
            one_lane.vacate(call, run)
            one_lane.refuse(call, run.request, "no_turn", phrase("not_run"), news=False)

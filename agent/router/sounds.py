"""What a sound from the caller's side was: a turn, a listening noise, our echo, an aside, or no words at all.

Speech must stop the moment that a caller interrupts, and a reply must start the moment that they finish, both
before their words are known. So every sound is taken for a turn at first. If its words show that it was none,
that turn is retracted, and all that the sound disturbed is put back: the reply that was owed, the open
question, the queued writes and the silence timer.
"""

from dataclasses import replace
from typing import Literal

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, interrupted_speech, lifecycle, responses
from onevoice.router.commands import StopPlayback
from onevoice.router.guarantees import consent, never_loops, no_repeated_write, nothing_skipped, one_lane
from onevoice.router.machines import RunPhase
from onevoice.router.notes import News
from onevoice.router.questions import QUESTION_MARKS
from onevoice.router.state import CallerItem, CallState, Sound
from onevoice.router.tool_run import FromModel
from onevoice.router.turn import Purpose, TurnPhase
from onevoice.tools.languages.echo import is_echo

NoTurn = Literal["listening", "echo", "aside", "no_words"]

SPEECH_RATE = 15  # characters a second
NEAR_THE_END = 20  # characters from the end of a reply or a question, where "yeah" is its answer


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


def began(call: CallState, at: float, *, model_cancels: bool) -> None:
    caller, earlier = call.caller, call.caller.sound
    playing = tuple(response for response in call.responses if response.spoken and not response.cancelled)
    stops = not playing or bool(call.questions.notice) or never_loops.may_stop_for_sound(call)
    doubtful = call.abilities.transcribes and bool(playing or caller.ignored_sounds or call.departure)
    sound = Sound(
        at, playing, stops, doubtful, call.turn, call.turn.phase, call.answer, caller.silent_since, {}, ()
    )
    if earlier and (earlier.doubtful or not playing):  # a caller who pauses makes several sounds of one turn
        sound = earlier
    caller.latest = None
    if sound.stopped_speech:
        caller.cut += interrupted_speech.under_way(call)
        dropped, added = barge_in(call, model_cancels=model_cancels)
        notes = {**sound.dropped_notes, **dropped}
        sound = replace(sound, dropped_notes=notes, added_notes=sound.added_notes + added)
    caller.sound = sound


def ended(call: CallState, item: CallerItem) -> None:
    sound = call.caller.sound
    assert sound
    call.caller.sound = replace(sound, items=(*sound.items, item))


# What it was


def decide(call: CallState) -> None:
    sound, words = call.caller.sound, call.caller.words
    if sound is None or call.caller_speaking or (sound.stopped_speech and _still_stopping(sound)):
        return
    awaited = [item for item in sound.items if item.id not in words]
    if awaited and not call.closed and not call.wait_until(awaited[-1].at + call.limits.transcript_wait):
        return
    parts = [words.get(item.id) for item in sound.items]
    said = None if None in parts else " ".join(filter(None, parts))
    was = None if said is None else _no_turn(call, sound, said)
    missed = was == "no_words" and _may_be_missed_answer(call, sound)
    if was in ("no_words", "aside"):
        call.caller.ignored_sounds += 1
    if was and not missed and not _has_been_acted_on(call, sound):
        _retract(call, sound, was)
    else:
        confirm(call, said if was is None else None)


def _still_stopping(sound: Sound) -> bool:
    """How far the speech had got is reported a moment after it is stopped."""
    return any(r.cancelled and not all(speech.played for speech in r.spoken) for r in sound.over)


def _no_turn(call: CallState, sound: Sound, said: str) -> NoTurn | None:
    speech = call.language.speech
    if speech.has_no_words(said):
        return "no_words"
    text = " ".join(map(interrupted_speech.text_of, sound.over))
    position = _position(sound)
    if text and is_echo(said, text, position, call.language):
        return "echo"
    if speech.is_aside(said) or (call.on_hold and call.caller.ignored_sounds and speech.asks_to_wait(said)):
        return "aside"
    if call.departure:  # any word from a caller who was thought to have gone shows that they have not
        polite = call.departure.reason != "silence" and speech.is_backchannel(said)
        return "listening" if polite or speech.is_farewell(said) else None
    return (
        "listening" if text and speech.is_backchannel(said) and not _answers(call, text, position) else None
    )


def _position(sound: Sound) -> int:
    """How many characters of the speech had been heard when the sound began."""
    if sound.over and not all(response.cancelled for response in sound.over):
        return round(max(sound.began_at - (sound.over[0].played_at or 0), 0) * SPEECH_RATE)
    return len(" ".join(response.heard for response in sound.over).strip())


def _answers(call: CallState, text: str, position: int) -> bool:
    """Whether a "yeah" at that point of the speech was an answer to it, and no mere sign of listening."""
    if question := call.questions.open:
        began_at = question.answer.began_at if question.answer else call.now
        return question.heard_at is not None and question.heard_at <= began_at + consent.OVERLAP
    if call.questions.notice:
        return False
    near = text[max(position - NEAR_THE_END, 0) : position + NEAR_THE_END]
    return len(text) - position <= NEAR_THE_END or not QUESTION_MARKS.isdisjoint(near)


def _may_be_missed_answer(call: CallState, sound: Sound) -> bool:
    """A recogniser can miss a short yes, so the first such sound after a question has it asked again."""
    first = not (sound.over or sound.answer or call.caller.ignored_sounds)
    return first and call.answer is not None


def _has_been_acted_on(call: CallState, sound: Sound) -> bool:
    """Its words came too late: the caller has heard a reply to it, or its answer has been settled."""
    if sound.doubtful or call.turn is sound.turn:
        return False
    return call.turn.spoke or responses.has_called_tools(call) or bool(call.turn.news)


# What follows


def confirm(call: CallState, said: str | None) -> None:
    """It is a turn."""
    caller, sound = call.caller, call.caller.sound
    caller.sound, caller.cut = None, ()
    if sound and sound.doubtful and sound.items:
        call.log(entries.TurnStarted("voice", sound.began_at))
        call.open()
    coming_back = call.departure is not None and call.can("come_back") and call.departure.may_come_back
    if sound and (coming_back or not sound.stopped_speech):
        # What the model has begun for this turn takes it that the speech was heard, or the call is over.
        barge_in(call)
        call.turn.responses.clear()
        if not coming_back:
            sound.turn.phase = TurnPhase.UNANSWERED
    if coming_back:
        lifecycle.come_back(call)
    if said is None:
        return
    caller.ignored_sounds = 0
    if call.language.speech.asks_to_wait(said):
        caller.hold_until = call.now + call.limits.hold
    else:
        caller.hold_until, caller.silence_prompts = 0.0, 0


def _retract(call: CallState, sound: Sound, was: NoTurn) -> None:
    caller, opened = call.caller, call.turn
    if opened is not sound.turn:
        _drop_responses(call, sound)
        opened.phase, call.turn = TurnPhase.RETRACTED, sound.turn
    for item_id in (*(item.id for item in sound.items), *sound.added_notes):
        conversation.remove(call, item_id)
    call.conversation.unheard |= {
        k: n for k, n in sound.dropped_notes.items() if k in call.conversation.items
    }
    nothing_skipped.retract_answer(call, sound.answer)
    one_lane.requeue_interrupted_writes(call)
    turn = call.turn
    turn.responses = [r for r in turn.responses if not (r.purpose is Purpose.FORCED and r.outcome is None)]
    turn.false_stops += bool(sound.over) and sound.stopped_speech
    if all(speech.played and not speech.played.interrupted for r in caller.cut for speech in r.spoken):
        turn.phase = TurnPhase.ANSWERED if sound.turn_phase is TurnPhase.ANSWERED else turn.phase
    caller.sound, caller.silent_since = None, sound.silent_since
    if was == "aside" or not never_loops.may_respond_unasked(call):
        caller.hold_until = caller.hold_until or call.now + call.limits.hold
    call.log(entries.SoundIgnored(was, counted=bool(sound.items) and not sound.doubtful))


def _drop_responses(call: CallState, sound: Sound) -> None:
    """Those that the model has begun for the sound, and their calls."""
    own = [r for r in call.responses if r.turn is not sound.turn and r.request.at >= sound.began_at]
    for response in own:
        if response.purpose is not Purpose.NOTICE:
            responses.cancel(call, response)
    made = {FromModel(response.id) for response in call.turn.responses if response.id}
    for run in [run for run in call.runs.values() if run.request.origin in made and not run.started_at]:
        one_lane.vacate(call, run)
        one_lane.refuse(call, run.request, "no_turn", phrase("not_run"), news=False)

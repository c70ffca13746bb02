"""What the caller does: speak, type, interrupt, leave and come back."""

from onevoice.prompts import phrase
from onevoice.router import (
    conversation,
    drafts,
    entries,
    events,
    identity,
    interrupted_speech,
    recording,
    responses,
    sounds,
    tool_calls,
)
from onevoice.router.commands import StopPlayback
from onevoice.router.guarantees import nothing_skipped
from onevoice.router.items import Message
from onevoice.router.state import CallerItem, CallerPhase, CallState, Hold
from onevoice.router.turn import Purpose, Source
from onevoice.tools.languages import language_in

LONGEST_SPEECH = 120.0  # seconds, after which a turn that was announced is no longer waited for


def started_speaking(call: CallState, event: events.CallerStarted) -> None:
    identity.caller_goes_on(call)
    sounds.began(call, call.now - event.seconds_ago, model_cancels=event.cancels, overlaps=event.overlaps)
    if call.caller.phase is not CallerPhase.AWAY:
        call.caller.phase, call.caller.spoke_at = CallerPhase.SPEAKING, call.now - event.seconds_ago
        drafts.start(call)


def finished_speaking(call: CallState, event: events.CallerFinished) -> None:
    if event.item_id in call.conversation.items:  # the model has let them go on, and transcribes it all anew
        call.caller.words.pop(event.item_id, None)
    conversation.keep(call, Message(event.item_id, "user", "", call.facts))
    if not call.abilities.transcribes:
        call.caller.words[event.item_id] = None
    if call.leaving or event.skip_reply:
        give_up_on_speech(call)
    else:
        _take_spoken_turn(call, event)
    if event.words is not None:
        transcribed(call, events.CallerTranscribed(event.item_id, event.words, early=True))


def _take_spoken_turn(call: CallState, event: events.CallerFinished) -> None:
    if not (call.caller_speaking and call.caller.sound):  # its start was missed, or given up for lost
        sounds.began(call, call.now, model_cancels=False)
    sounds.ended(call, CallerItem(event.item_id, call.now))
    _take_turn(call, "voice", event.item_id, event.quiet_for)
    if event.answered:
        responses.expect_automatic(call)
    drafts.start(call)


def transcribed(call: CallState, event: events.CallerTranscribed) -> None:
    caller = call.caller
    early_words = caller.words.get(event.item_id) if event.item_id in caller.early else None
    caller.early = caller.early | {event.item_id} if event.early else caller.early - {event.item_id}
    if early_words is not None and event.text in (None, early_words):
        conversation.amend(call, event.item_id, early_words)
        return
    caller.words[event.item_id] = event.text
    conversation.amend(call, event.item_id, event.edited or event.text or "")
    if not call.language.speech.has_no_words(event.text or ""):
        _follow_language(call, event.text or "")
        recording.caller_said(call, event.text or "")


def typed(call: CallState, event: events.CallerTyped) -> None:
    identity.caller_goes_on(call)
    if call.playing:
        call.caller.typed_over_speech.add(event.item_id)
    _interrupt(call, event.text)
    call.caller.words[event.item_id] = event.text
    if not event.keypad:  # a message can take long to write, and only some pages say that it is being written
        keep_waiting(call)
    _take_turn(call, "keypad" if event.keypad else "text", event.item_id)
    text = phrase("keypad", keys=event.text) if event.keypad else event.text
    conversation.add(call, Message(event.item_id, "user", text, call.facts))
    _follow_language(call, event.text)
    recording.caller_said(call, event.text)
    follow_instructions(call, event.instructions, event.tool_choice)
    drafts.start(call)


def page_called(call: CallState, event: events.PageCalled) -> None:
    if not (call.leaving or call.caller_speaking or call.answer):
        sounds.confirm(call, "")
        sounds.stop_reply(call)
        call.open_turn("page")
        call.log(entries.TurnStarted("page"))
    tool_calls.from_page(call, event)


def left(call: CallState) -> None:
    give_up_on_speech(call)
    call.caller.phase = CallerPhase.AWAY
    for response in call.responses:
        if response.purpose is Purpose.NOTICE:
            responses.cancel(call, response)
    if call.playing and not call.questions.notice:
        call.caller.cut += interrupted_speech.under_way(call)
        sounds.stop_reply(call)
    else:
        call.do(StopPlayback())  # a recording may be playing


def returned(call: CallState, event: events.CallerReturned) -> None:
    call.caller.phase = CallerPhase.QUIET
    if not event.first:
        reads = call.turn.reads  # their answer may still be owed, and a write would outdate them
        call.open_turn()
        call.turn.reads = reads
        conversation.dictate(call, "resumed", drop_on_next_turn=True)


def lose_untranscribed_words(call: CallState) -> None:
    """The connection is lost, and a turn that was never transcribed cannot be given to the next one.

    The caller is asked for it again, unless it has led to more than reads: then they are told the outcome.
    """
    turn, words = call.turn, call.caller.words
    said = (item for item in call.conversation.items.values() if isinstance(item, Message))
    lost = [item.id for item in said if item.role == "user" and not item.text and item.id not in words]
    words.update(dict.fromkeys(lost))
    nothing_skipped.speech_lost(call)
    called = (each.name for response in turn.responses if response.in_turn for each in response.calls)
    if lost and not turn.answered and all(call.tool_rule(name).reads_only for name in called):
        conversation.dictate(call, "missed_words", drop_on_next_turn=True)


def enforce_deadline(call: CallState) -> None:
    if call.caller_speaking and call.wait_until(call.caller.spoke_at + LONGEST_SPEECH):
        give_up_on_speech(call, noise=0.0)


def give_up_on_speech(call: CallState, noise: float | None = None) -> None:
    if noise is not None:
        sounds.was_noise(call, noise)
    nothing_skipped.speech_lost(call)
    call.stop_waiting_for_speech()


def follow_instructions(call: CallState, instructions: str, tool_choice: str | None) -> None:
    """From the agent's own code. As a note, they leave the model's cache intact."""
    call.turn.tool_choice = tool_choice or call.turn.tool_choice
    if instructions:
        conversation.nudge(call, "as_given", text=instructions)
        call.evidence.given(instructions)


def keep_waiting(call: CallState) -> None:
    call.caller.hold = Hold(call.now + call.limits.hold)


def _interrupt(call: CallState, said: str) -> None:
    """With words that are surely a turn."""
    sounds.confirm(call, said)
    playing = call.playing
    dropped, _ = sounds.barge_in(call)
    sounds.forget_unsaid(call, {} if playing else dropped)


def _take_turn(call: CallState, source: Source, item_id: str, quiet_for: float = 0.0) -> None:
    # A message dates from its arrival. LiveKit reports each as speech, which may be left from the last.
    spoke_at = call.caller.spoke_at if call.caller_speaking and source != "text" else None
    began_at = call.now if spoke_at is None else spoke_at
    call.open_turn(source)
    if not (call.caller.sound and call.caller.sound.doubtful):
        call.log(entries.TurnStarted(source, spoke_at))
    call.caller.latest, call.caller.silent_since = CallerItem(item_id, call.now), None
    call.reply_not_before = 0.0
    nothing_skipped.caller_answered(call, item_id, source, began_at, quiet_for)


def _follow_language(call: CallState, said: str) -> None:
    spoken = language_in(said, call.languages)
    if spoken and spoken != call.language:
        call.caller.language = spoken
        call.log(entries.LanguageChanged(spoken.code))
        conversation.inform(call, "language_changed", language=spoken.code)

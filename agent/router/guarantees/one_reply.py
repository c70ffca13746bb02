"""G2, one reply: the caller hears one answer that covers every result, after at most one holding phrase.

All of the model's speech is held until this file lets it play. The conversation keeps only what was heard.
"""

from onevoice.router import conversation, entries, responses
from onevoice.router.commands import Discard, Play
from onevoice.router.events import SpeechGrew, SpeechPlayed
from onevoice.router.guarantees import nothing_false
from onevoice.router.items import Message
from onevoice.router.machines import RunPhase
from onevoice.router.notes import News
from onevoice.router.state import CallerPhase, CallState
from onevoice.router.tool_run import Interim, ToolRun
from onevoice.router.turn import Outcome, Purpose, Response, Speech, SpeechPhase
from onevoice.tools.result import Result

# What the reply must cover


def is_news(call: CallState, run: ToolRun, result: Result) -> bool:
    """Whether a result must be told, even if the turn has had its answer."""
    request = run.request
    late = run.interim is Interim.OUTCOME_UNKNOWN
    overtaken = request.turn != call.turn.number and run.interim is None
    asked_for = request.rule.reads_only and result.wants_reply
    return late or overtaken or asked_for or result.is_news(call.turn.said)


def uncovered(call: CallState) -> dict[str, News]:
    """What is unheard, and has been seen by no answer that is playing."""
    answers = [r.seen for r in call.responses if r.outcome is Outcome.ANSWER and not r.cancelled]
    return {
        key: n for key, n in call.conversation.unheard.items() if not any(key in seen for seen in answers)
    }


def mark_heard(call: CallState, answer: Response) -> None:
    for item_id in answer.seen:
        call.conversation.unheard.pop(item_id, None)


# The holding phrase


def request_holding_phrase(call: CallState) -> None:
    """When a tool is slow and nothing has been said, and again each time that the silence has grown long."""
    turn, limits = call.turn, call.limits
    since = [r.started_at for r in call.runs.values() if r.started_at and r.interim is not Interim.PROGRESS]
    if not since or not call.lane_busy or call.playing:
        return
    earlier = [
        r.played_at or r.request.at for r in turn.responses if r.spoken or r.purpose is Purpose.HOLDING
    ]
    first_at = max(turn.opening.at + limits.holding_after, min(since) + limits.holding_after / 2)
    if call.wait_until(max(earlier) + limits.holding_every if earlier else first_at):
        phrases = call.language.phrases
        words = phrases.say("still_working" if earlier else "holding")
        responses.say(call, Purpose.HOLDING, words, {}, translate=not phrases.translated)


def is_promise(call: CallState, response: Response, text: str) -> bool:
    """Whether it is the model's own promise. With results to tell, "I'll book that" is a report."""
    speech = call.language.speech
    if response.dictated and speech.is_holding(response.dictated):
        return False
    return speech.is_promise(text) and speech.ends_in_promise(text, lookup=bool(response.seen))


# Playback


def speech_grew(call: CallState, response: Response, event: SpeechGrew) -> None:
    speech = response.speeches.setdefault(event.item_id, Speech(event, text_grew_at=call.now))
    if event.text != speech.text:
        speech.text_grew_at = call.now
    speech.latest = event
    if responses.in_history(call, response):
        # Its place is kept, and its words are filled in once the caller has heard them.
        call.conversation.items.setdefault(event.item_id, Message(event.item_id, "assistant", "", call.facts))


def speech_played(call: CallState, event: SpeechPlayed) -> Response | None:
    response = next((r for r in call.responses if event.item_id in r.speeches), None)
    if response:
        speech = response.speeches[event.item_id]
        speech.phase, speech.played, speech.played_until = SpeechPhase.OVER, event, call.now
    return response


def decide_playback(call: CallState) -> None:
    for response in call.responses:
        for speech in response.speeches.values():
            if speech.phase is SpeechPhase.HELD and not _play_or_discard(call, response, speech):
                break
            if speech.phase is SpeechPhase.PLAYING:
                nothing_false.release_more(call, response, speech)
        for speech in response.speeches.values():
            if speech.phase in (SpeechPhase.PLAYING, SpeechPhase.OVER):
                _save_to_history(call, response, speech)


def _play_or_discard(call: CallState, response: Response, speech: Speech) -> bool:
    """False if it is too early for either."""
    play = _may_play(call, response, speech) and nothing_false.may_start(call, response, speech)
    if play:
        speech.phase = SpeechPhase.PLAYING
        response.played_at, call.caller.silent_since = response.played_at or call.now, None
        call.log(entries.SpeechStarted(speech.id, response.purpose.value))
        call.do(Play(speech.id, speech.released))
    elif play is not None:
        speech.phase = SpeechPhase.OVER
        call.do(Discard(speech.id))
    return play is not None


def _may_play(call: CallState, response: Response, speech: Speech) -> bool | None:
    """None: it is too early to say."""
    if response.cancelled or response.purpose is Purpose.FORCED or not speech.latest.audible:
        return False
    if response.purpose is Purpose.DRAFT:
        return None
    if call.caller.phase is CallerPhase.AWAY:
        responses.cancel(call, response)
        return False
    if response.purpose in (Purpose.NOTICE, Purpose.WAITING):
        return True
    if call.questions.notice or (call.sound_in_doubt and not response.spoken):
        return None
    if response.purpose is Purpose.HOLDING:
        return _may_hold(call, response, speech)
    if not response.spoken and _is_out_of_date(call, response):
        responses.cancel(call, response)
        call.log_recovery("reply_out_of_date")
        return False
    if call.runs_in(RunPhase.AWAITING_WORDS):
        return None
    if response.turn.spoke and call.language.speech.is_holding(speech.text):
        return _is_more_than_holding(call, response, speech)
    return True


def _may_hold(call: CallState, response: Response, speech: Speech) -> bool | None:
    if not call.lane_busy or call.playing:
        return False
    # It was made without the result, so all of it must be read before it is trusted.
    holds = speech.text == response.request.words or call.language.speech.only_holds(speech.text)
    return holds if speech.latest.complete else None


def _is_out_of_date(call: CallState, response: Response) -> bool:
    missed = [news for key, news in uncovered(call).items() if key not in response.seen]
    return not response.request.words and not all(conversation.is_verbatim(call, n) for n in missed)


def _is_more_than_holding(call: CallState, response: Response, speech: Speech) -> bool | None:
    """Speech that reads like a second holding phrase so far. It may yet be all the answer that there is."""
    if response.calls or speech is not list(response.speeches.values())[-1]:
        return False
    return not (call.lane_busy or is_promise(call, response, speech.text)) if response.ended else None


def _save_to_history(call: CallState, response: Response, speech: Speech) -> None:
    played, over = speech.played, speech.phase is SpeechPhase.OVER
    heard = played.heard if played else "" if over else speech.text
    cut = played is not None and played.interrupted
    known = call.conversation.items.get(speech.id)
    if not responses.in_history(call, response):
        if isinstance(known, Message) and known.text != heard:
            conversation.remove(call, speech.id)
        # It takes its place once the speech before it has taken its own.
        first = next((s for r in call.responses for s in r.spoken if not s.played), None)
        # Words in the history are evidence for later replies, so all of them must have been found true.
        due = played or (speech.latest.complete and speech.released is None and speech is first)
        kept = heard and response.purpose is not Purpose.WAITING
        if kept and due and speech.id not in call.conversation.items:
            conversation.add(call, Message(speech.id, "assistant", heard, call.facts, interrupted=cut))
    elif not (over and response.ended):
        return  # a model that is told of a cut before its response has ended keeps the whole transcript
    elif not heard:
        conversation.remove(call, speech.id)
    elif known:
        if played and cut and played.seconds:
            conversation.truncate(call, speech.id, played.seconds, heard)
        conversation.keep(call, Message(speech.id, "assistant", heard, known.required_facts, cut))
    else:
        conversation.add(call, Message(speech.id, "assistant", heard, call.facts, cut))
    if over:
        speech.phase = SpeechPhase.SAVED_TO_HISTORY

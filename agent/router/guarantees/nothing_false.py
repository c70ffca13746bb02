"""G11, nothing false: the caller does not hear what the call's tools and documents contradict.

Text is generated faster than it plays, so each reply is checked as it grows, and only the audio of what has
been found true is released. `tools/claims` does the judging. A false reply is stopped, and the model is told
what is true. If it is false again, the truth is said in fixed words.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from onevoice.router import conversation, entries, evidence, responses
from onevoice.router.commands import Release, StopPlayback
from onevoice.router.guarantees import never_loops
from onevoice.router.items import ToolCall, ToolOutput
from onevoice.router.notes import News, Note
from onevoice.router.state import CallState
from onevoice.router.turn import Outcome, Purpose, Response, Speech
from onevoice.tools.claims import Falsehood, Finding, OwnRules, ReplyCheck, admits_failure
from onevoice.tools.claims.own_rules import letters
from onevoice.tools.languages.transfers import claims_of_transfer

NOTE_WORDS = 12  # from its start, by which a reply is known to be reading it out
SHORTEST_NOTE = 20  # letters. Any reply may happen to have the words of a shorter one
# The fixed phrase for each outcome of the tool that a claim was about.
TRUTHS = {
    "done": "truth_done",
    "failed": "truth_failed",
    "unknown": "truth_unknown",
    "running": "truth_running",
    "held": "truth_held",
}
# The same, when the writes of a turn have ended in different ways.
PART_TRUTHS = {"done": "truth_part_done", "unknown": "truth_part_unknown", "running": "truth_part_running"}
OTHER_TRUTHS = {
    "claimed_verified": "truth_not_verified",
    "wrong_figure": "truth_no_figure",
    "own_rule": "truth_own_rule",
}
AGREED_BUT_FAILED = "agreed_but_failed"  # a note


# Checking


def may_start(call: CallState, response: Response, speech: Speech) -> bool | None:
    """None while none of its words is known to be true."""
    _check(call, response, speech)
    if response.falsehood:
        return False
    awaits_voice = speech.latest.script and not (speech.text or response.ended)
    if speech.released == 0 or awaits_voice:
        speech.audio_waits_since = speech.audio_waits_since or (call.now if speech.latest.seconds else None)
        return None
    if (delay := call.now - (speech.audio_waits_since or call.now)) > entries.NOTICEABLE_DELAY:
        call.log(entries.SpeechDelayed(speech.id, delay))
    return True


def release_more(call: CallState, response: Response, speech: Speech) -> None:
    if response.falsehood or response.cancelled:
        return
    before = speech.released
    _check(call, response, speech)
    if speech.released != before:
        call.do(Release(speech.id, speech.released))


def _check(call: CallState, response: Response, speech: Speech) -> None:
    """Sets how much of the speech may be heard, or the response's falsehood."""
    rules = call.rules
    if speech.released is None or response.falsehood:
        return
    if rules.truth != "off" and not evidence.is_read(call):
        return
    complete = speech.latest.complete or response.ended
    finding = Finding(len(speech.text)) if rules.truth == "off" else _read(call, response, speech, complete)
    if found := finding.falsehood:
        if found.kind == "wrong_figure" and _awaits_transcript(call):
            speech.check = None  # the figure may be the caller's own
            return
        reported_only = rules.truth == "report"
        call.log(entries.ReplyStopped(speech.id, found.kind, found.tool, found.words, reported_only))
        if not reported_only:
            response.falsehood = found
            if response.spoken:
                call.do(StopPlayback())
            return
    unchecked = rules.truth == "off" or found is not None
    speech.released = None if complete or unchecked else max(finding.safe, speech.released)


def _read(call: CallState, response: Response, speech: Speech, complete: bool) -> Finding:
    if speech.check is None:
        trusted = [response.request.words, *(news.words for news in response.seen.values())]
        check = partial(ReplyCheck, call.evidence, _never_said(call))
        # A voice that keeps to a true script need not be held back word by word.
        if script := speech.latest.script:
            if falsehood := check(filter(None, trusted)).read(script, complete=True).falsehood:
                return Finding(0, falsehood)
            trusted.append(script)
        speech.check = check(filter(None, trusted))
    return speech.check.read(speech.text, complete=complete)


def _never_said(call: CallState) -> OwnRules:
    """Besides the agent's own rules: a transfer that has not happened, and a supervisor's note as written."""
    own = call.rules.own_rules
    openings = (" ".join(note.split()[:NOTE_WORDS]) for note in call.supervisor_notes)
    more = [words for words in openings if len(letters(words)) >= SHORTEST_NOTE]
    more += claims_of_transfer(call.language) if call.handoffs.unreached else ()
    return replace(own, never=(*own.never, *more)) if more else own


def _awaits_transcript(call: CallState) -> bool:
    latest = call.caller.latest
    if latest is None or latest.id in call.caller.words:
        return False
    return not call.wait_until(latest.at + call.limits.transcript_wait)


# Putting it right


def correct(call: CallState, response: Response) -> bool:
    """Tells the model what is true. False if even the fixed words came out false."""
    found = response.falsehood
    assert found
    if response.request.words:
        return False
    values = {"kind": found.kind, "said": found.words, "tool": found.tool, "outcome": found.outcome}
    given, may_call = _known_figures(call, found), response.request.tool_choice != "none"
    conversation.nudge(call, "untrue", **values, given=given, reason=found.reason, may_call=may_call)
    return True


def tell_failure_left_out(call: CallState, answer: Response) -> None:
    """A caller who said yes, and is told of something else, would take it that the thing was done."""
    phrases = call.language.phrases
    if answer.request.words or call.rules.truth != "stop" or not phrases.translated:
        return
    for key, news in answer.seen.items():
        if isinstance(news, Note) and news.name == AGREED_BUT_FAILED:
            said = " ".join(each.spoken_text for each in answer.turn.responses if key in each.seen)
            if not admits_failure(said, news.values["why"], call.evidence.words):
                call.log_recovery("failure_left_out")
                conversation.instruct(call, Note("say", words=phrases.say("truth_failed"), verbatim=True))
                return


def say_truth(call: CallState, owed: Mapping[str, News]) -> bool:
    """In place of the turn's reply, with any words that the reply had to include. False if it is not due."""
    if len(_falsehoods(call)) <= never_loops.CORRECTIONS:
        return False
    if not evidence.is_read(call):
        return True
    phrases, found = call.language.phrases, _falsehoods(call)[-1]
    truths = [phrases.say(name) for name in _about_writes(call, found, owed)]
    if found.kind == "wrong_figure" and len(figures := _known_figures(call, found)) == 1:
        truths.append(phrases.say("truth_figure", figure=figures[0]))
    elif found.kind in OTHER_TRUTHS:
        truths.append(phrases.say(OTHER_TRUTHS[found.kind]))
    required = sorted(owed.values(), key=lambda news: isinstance(news, Note) and news.ends_reply)
    words = " ".join(filter(None, [*truths, *(news.words for news in required)]))
    words = words or phrases.say("truth_own_rule")
    responses.say(call, Purpose.REPLY, words, owed, translate=not phrases.translated)
    return True


def _falsehoods(call: CallState) -> list[Falsehood]:
    """Of this turn, since its last answer."""
    found: list[Falsehood] = []
    for response in call.turn.responses:
        if response.falsehood:
            found.append(response.falsehood)
        elif response.outcome is Outcome.ANSWER and response.turn.answered:
            found.clear()
    return found


def _about_writes(call: CallState, found: Falsehood, owed: Mapping[str, News]) -> list[str]:
    """The phrases for how each write ended: those of this turn, those still untold, and the one claimed."""
    actions, outputs = call.evidence.actions, (call.conversation.items.get(key) for key in owed)
    untold = {output.call_id for output in outputs if isinstance(output, ToolOutput)}
    untold |= {write.run_id for write in call.writes.maps[0].values() if write.output_id in owed}
    runs = (run for key, run in actions.write_runs.items() if run.turn == actions.turn or key in untold)
    # Only the last try counts, and a write that is held has its read-back to speak for it.
    ended = {
        what: outcome for what, outcome in {r.what: r.outcome for r in runs}.items() if outcome != "held"
    }
    outcomes: list[str] = list(ended.values())
    # The reply that was stopped may have made the call since.
    made_since = any(name == found.tool for name, _ in ended)
    if found.kind == "spoken_call":
        # It claims nothing, so there is something to deny only if it is of a write that was never asked for.
        tried = any(run.what[0] == found.tool for run in actions.write_runs.values())
        if found.tool and not tried and not call.tool_rule(found.tool).reads_only:
            outcomes.append("")
    elif found.kind not in OTHER_TRUTHS and not made_since:
        outcomes.append(found.outcome or "")
    if outcomes == ["done", ""]:
        return ["truth_only_one"]  # the other may be the model's invention, and then no part is missing
    parts = list(dict.fromkeys(PART_TRUTHS.get(outcome, "truth_part_not_done") for outcome in outcomes))
    return parts if len(parts) > 1 else [TRUTHS.get(outcome, "truth_not_done") for outcome in outcomes[-1:]]


def _known_figures(call: CallState, found: Falsehood) -> list[str]:
    """Only those that the model has been given. The record holds others, which may be behind a gate (G8)."""
    texts = [i.text for i in call.conversation.items.values() if not isinstance(i, ToolCall)]
    return [figure for figure in found.given if any(figure in text for text in (call.agent.prompt, *texts))]

"""G6, nothing skipped: a question that is due is asked until it has been heard, and the next turn settles it.

The model is made to give its verdict on that turn before it does anything else. No tool starts and nothing is
played until the answer has been weighed, so a "yes" that comes with a question is acted on first.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import conversation, drafts, entries, lifecycle, quiz, responses
from onevoice.router.commands import PrepareForTurn, RequestReply, RequestVerdict
from onevoice.router.events import SpeechGrew, SpeechPlayed
from onevoice.router.guarantees import consent, never_loops, one_reply
from onevoice.router.machines import QuestionPhase
from onevoice.router.questions import Answer, OpenQuestion, Question, QuizStep, ReadBack, Statement
from onevoice.router.rules import QuizFact, ReadBackFact
from onevoice.router.state import CallerPhase, CallState
from onevoice.router.turn import Purpose, Response, Source
from onevoice.tools.templates import TemplateError

DETECTOR_WAIT = 0.6  # seconds of silence that usually precede a turn's end, and so `limits.afterthought`

# The notice


def give_notice(call: CallState) -> None:
    """Nothing else is played, and no tool runs, until it has been heard. If it can, it talks on."""
    notice, under_way = call.questions.notice, any(r.purpose is Purpose.NOTICE for r in call.responses)
    if not notice or under_way or call.caller.phase is CallerPhase.AWAY or call.handoffs.under_way:
        return
    must_wait = call.caller_speaking and not call.abilities.talks_over_caller
    if call.connected and not must_wait and call.wait_until(call.connection.retry_at):
        try:
            responses.say(call, Purpose.NOTICE, notice.render(call.template_values(), call.language_tag), {})
        except TemplateError as error:
            call.log_recovery("notice_value_missing", str(error))
            lifecycle.hang_up(call, "start_failed", apologise=True)


def notice_ended(call: CallState, response: Response) -> bool:
    """Whether it was heard in full."""
    played, words = [s.played for s in response.speeches.values() if s.played], response.request.words
    heard, cut = " ".join(each.heard for each in played), any(each.interrupted for each in played)
    if any(language.readings.of_statement(words, heard, cut=cut) for language in call.languages):
        call.log(entries.NoticeHeard(words))
        call.questions.notice = None
    return call.questions.notice is None


# Which question is due


def due(call: CallState) -> Question | None:
    """Required words, then held calls, then facts in the order of the agent file."""
    if call.questions.statements:
        return call.questions.statements[0]
    if read_back := consent.next_held_read_back(call):
        return read_back
    for name, rule in call.rules.facts.items():
        if call.questions.asked_by.get(name, call.agent.agent) != call.agent.agent:
            continue
        question: Question | None = None
        if isinstance(rule, QuizFact) and rule.when <= call.facts:
            question = quiz.step(call, name, rule)
        elif isinstance(rule, ReadBackFact) and rule.when <= call.facts:
            question = consent.record_read_back(call, name, rule)
        if question:
            return question
    return None


def leave_behind(call: CallState) -> None:
    """The caller has asked for another agent, who should not go on with this one's question."""
    latest = call.questions.open.question if call.questions.open else call.questions.latest
    if latest and latest.fact:
        call.questions.asked_by[latest.fact] = call.agent.agent


def reopen(call: CallState) -> None:
    """The caller comes back to what they turned down or put off."""
    call.proofs.declined.clear()
    call.questions.asked_by.clear()


# Asking it


def announce(call: CallState, *, reply_owed: bool) -> None:
    """Has the next reply end with the question that is due. A "yes" refers to the last thing said."""
    current, question = call.questions.open, due(call)
    if call.asked_to_wait and not (isinstance(question, Statement) or responses.has_called_tools(call)):
        return  # it can wait until the caller is back
    if current and current.question == question and _stands(call, current, reply_owed):
        return
    withdraw(call)
    if question:
        note_id = conversation.instruct(call, consent.with_keypad_offer(call, question))
        call.questions.open = OpenQuestion(question, note_id)


def _stands(call: CallState, current: OpenQuestion, reply_owed: bool) -> bool:
    """False if the question must be asked anew: a reply will follow it, or the last one left it out."""
    if current.note_id in call.conversation.unheard:
        needs_answer = current.question.verdict_tool is not None
        return not (reply_owed and needs_answer) or current.note_id in one_reply.uncovered(call)
    if reply_owed:
        return False
    if current.heard or not never_loops.count_rereading(call, current.question):
        return True
    call.log_recovery("question_left_out")
    conversation.nudge(call, "left_out")
    return False


def withdraw(call: CallState) -> None:
    if (current := call.questions.open) and current.note_id in call.conversation.unheard:
        conversation.remove(call, current.note_id)
    call.questions.open = None


def accept_models_reading(call: CallState, response: Response, event: SpeechGrew) -> None:
    """A model may ask the question although the voice was to. Then the caller should not hear it twice."""
    current = call.questions.open
    if not (current and event.complete and response.purpose is Purpose.REPLY) or response.request.words:
        return
    note = one_reply.uncovered(call).get(current.note_id)
    left_to_voice = note and note == current.question.note and conversation.is_verbatim(call, note)
    if note and left_to_voice and current.question.was_heard(event.text, cut=False):
        response.seen = {**response.seen, current.note_id: note}


def mark_asked(call: CallState) -> None:
    current = call.questions.open
    if (
        current
        and current.can("play")
        and any(r.spoken and current.note_id in r.seen for r in call.responses)
    ):
        current.fire("play")
        call.questions.latest = current.question


def speech_played(call: CallState, response: Response, event: SpeechPlayed) -> None:
    current = call.questions.open
    if current is None or current.note_id not in response.seen:
        return
    question = current.question
    current.played = f"{response.request.follows} {response.heard}".strip()
    if question.was_heard(current.played, cut=event.interrupted):
        current.fire("hear")
        current.heard_at = call.now
    if isinstance(question, Statement) and (current.heard or not never_loops.count_asking(call, question)):
        if not current.heard:
            call.log_recovery("required_words_unsaid")
        call.questions.askings.pop(question, None)
        call.questions.statements.remove(question)
        call.conversation.unheard.pop(current.note_id, None)
        call.questions.open = None


def spoken_over(call: CallState) -> None:
    """The agent's own code has said something since the question, and a "yes" would be about that."""
    if call.questions.open and call.questions.open.phase is QuestionPhase.HEARD:
        withdraw(call)


# Its answer


def verdict_tool(call: CallState) -> str | None:
    """The tool that the response to the caller's next turn must call."""
    current = call.questions.open
    return current.question.verdict_tool if current and current.can("answer") else None


def prepare_for_turn(call: CallState) -> None:
    """A model may respond the moment that the caller stops, so it is told beforehand what it must do."""
    wanted: RequestReply | RequestVerdict | None
    if (tool := verdict_tool(call)) in call.agent.built_in:
        wanted = RequestVerdict("", tool)
    elif tool:
        wanted = RequestReply("", "none")  # the agent has a tool of that name, so the transcript must decide
    else:
        wanted = RequestReply("", "required") if call.rules.grounded else None
    respond = never_loops.may_respond_unasked(call)
    prepared = PrepareForTurn(wanted, respond, not call.rate_limit_near, drafts.expected(call))
    if prepared != call.connection.prepared:
        call.connection.prepared = prepared
        call.do(prepared)


def caller_answered(call: CallState, item_id: str, source: Source, began_at: float, quiet_for: float) -> None:
    if not (current := call.questions.open) or not verdict_tool(call):
        return
    if (call.connection.asked_to_wait_at or 0) > (current.heard_at or math.inf):
        withdraw(call)  # a "yes" may now be about waiting
        return
    current.fire("answer")
    earlier, limits = current.answer, call.limits
    items, began_at = ((*earlier.items, item_id), earlier.began_at) if earlier else ((item_id,), began_at)
    key = consent.key_in(call, current.question, call.caller.words.get(item_id), source)
    current.answer = Answer(items, began_at, call.now + limits.transcript_wait, call.now, key)
    if source == "voice":
        wait_for_afterthought(call, already=max(quiet_for - DETECTOR_WAIT, 0.0))


def wait_for_afterthought(call: CallState, already: float = 0.0) -> None:
    """A caller may go on after a yes. The time that a slow detector has `already` waited counts."""
    current = call.questions.open
    if current and current.answer and isinstance(current.question, ReadBack):
        current.answer = replace(current.answer, final_at=call.now + call.limits.afterthought - already)


def retract_answer(call: CallState, earlier: Answer | None) -> None:
    """The latest sound was no turn, so the question has only the answer that it had before."""
    if (current := call.questions.open) and current.answer:
        current.answer = earlier
        if earlier is None:
            current.fire("retract")


def verdict_given(call: CallState, tool: str | None, arguments: Mapping[str, Any]) -> str:
    """Returns the output for the model's call. `tool` is None if that call cannot be used."""
    current = call.questions.open
    if current is None or current.answer is None or tool != verdict_tool(call):
        return phrase("no_question")
    if current.answer.report is None:
        current.answer = replace(current.answer, report=arguments)
        if not str(arguments.get("also") or "").strip():
            drafts.caller_only_answered(call)
    return phrase("answer_noted", also=arguments.get("also"))


def speech_lost(call: CallState) -> None:
    """What the caller is saying may never be known. If it follows a yes, it may have taken that back."""
    if call.caller_has_floor and call.answer:
        call.log_recovery("answer_cut_off")
        withdraw(call)


def settle_answer(call: CallState) -> None:
    current, answer = call.questions.open, call.answer
    if not (current and answer and _is_complete(call, answer)):
        return
    withdraw(call)
    question = current.question
    if question != due(call):
        return  # a value has changed since it was asked
    parts = [call.caller.words.get(item) for item in answer.items]
    said = None if None in parts else " ".join(filter(None, parts))  # the missing part may be a "but"
    if not current.heard:
        call.log_recovery("answer_before_question")
    if isinstance(question, QuizStep):
        quiz.settle(call, current, question, said)
    elif isinstance(question, ReadBack):
        consent.settle(call, current, question, said)


def _is_complete(call: CallState, answer: Answer) -> bool:
    if (
        call.caller_has_floor
        or call.sound_in_doubt
        or call.playing
        or not (call.closed or call.wait_until(answer.final_at))
    ):
        return False
    if answer.key:
        return True
    judging = any(r.purpose is Purpose.FORCED and not (r.ended or r.cancelled) for r in call.responses)
    if answer.report is None and (judging or (never_loops.may_force(call) and not call.closed)):
        return False
    return all(item in call.caller.words for item in answer.items) or call.wait_until(answer.transcript_by)

"""G7, consent is real: a yes counts only for a read-back that was heard, and buys one run of those values.

The model gives its verdict on the caller's answer, and code judges the transcript of it. The model's word
never stands alone. When the two differ, or there is no transcript, the caller is asked again, and is offered
the keypad, which needs no judge.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, evidence, facts
from onevoice.router.guarantees import never_loops, no_repeated_write, nothing_false, one_lane
from onevoice.router.notes import Note, Output
from onevoice.router.questions import OpenQuestion, Question, ReadBack
from onevoice.router.rules import ReadBackFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ForFact, FromPage, Repeat, Reread, ToolRequest
from onevoice.router.turn import Source
from onevoice.tools.clock import with_now
from onevoice.tools.languages.answers import judge_turn
from onevoice.tools.result import Result
from onevoice.tools.spoken.redaction import WITHHELD
from onevoice.tools.templates import CallerText, TemplateError

Decision = Literal["yes", "no", "unclear"]

KEYS: Mapping[str, Decision] = {"1": "yes", "2": "no"}
OVERLAP = 1.0  # seconds by which a yes may begin before the reading ends: the length of its closing question


# Holding a call


def stop_without_consent(call: CallState, request: ToolRequest) -> bool:
    """True if it must not run now. A call that lacks consent is held until its read-back is answered."""
    if isinstance(request.origin, ForFact):
        # If a value has changed since the yes, the read-back simply falls due again.
        return facts.current_terms(call, request.origin.fact) != request.agreed
    offer = no_repeated_write.offer(call, request)
    if isinstance(request.origin, Reread) or not (request.rule.confirm or offer):
        return False
    try:
        if request.agreed == _read_back(call, request).terms:
            return False
    except TemplateError as error:
        call.log_recovery("read_back_value_missing", str(error))
        one_lane.refuse(call, request, "cannot_read_back", phrase("cannot_read_back", problem=error))
        return True
    twin = no_repeated_write.held_twin(call, request)
    one_more = request.repeat is Repeat.WANTED or (request.repeat and twin and twin.origin == request.origin)
    if twin and not one_more:
        one_lane.refuse(call, request, "held", phrase("held", replaces=False), news=False)
    elif not never_loops.stop_holding_more(call, request):
        # A page gets its answer now, and no second one.
        origin = None if isinstance(request.origin, FromPage) else request.origin
        replaces = _hold(call, replace(request, agreed=None, origin=origin))
        one_lane.refuse(call, request, "held", phrase("held", replaces=replaces), news=False)
    return True


def _hold(call: CallState, request: ToolRequest) -> bool:
    """True if it is a correction that replaces the call that was being read back."""
    questions, held = call.questions, call.questions.held
    first = held[0] if held and questions.is_being_read_back(held[0]) else None
    if questions.corrected == (request.name, request.turn):
        questions.corrected = None
        held.insert(0, request)
    elif first and first.name == request.name and first.turn < request.turn and not request.repeat:
        held[0] = request
        return True
    else:
        held.append(request)
    return False


# What is read back


def next_held_read_back(call: CallState) -> ReadBack | None:
    held = call.questions.held
    while held:
        try:
            return _read_back(call, held[0])
        except TemplateError as error:
            request, text = held.pop(0), phrase("cannot_read_back", problem=error)
            conversation.add_output(
                call, request.id, request.name, request.json, text, news=Output(), failed=True
            )
    return None


def _read_back(call: CallState, request: ToolRequest) -> ReadBack:
    offer = no_repeated_write.offer(call, request)
    if request.rule.confirm is None:
        return ReadBack("", call.language, held=request, offer=offer)
    values = {
        **call.record.shown(call.facts, request.arguments),
        "args": request.arguments,
        "prepared": request.prepared,
    }
    return replace(_worded(call, request.rule.confirm, values), held=request, offer=offer)


def _worded(call: CallState, template: CallerText, values: Mapping[str, object]) -> ReadBack:
    text, printed = template.render_with_values(with_now(values, call.local_time), call.language_tag)
    if WITHHELD in text:
        raise TemplateError("a read-back would give away a value that is kept behind a fact")
    return ReadBack(facts.terms(call, template, values), call.language, text, printed)


def prepare_again(call: CallState) -> None:
    """After a write or a takeover, since what was worked out for a read-back may no longer be true."""
    for run in [run for run in call.runs.values() if run.started_at is None]:
        run.request = replace(run.request, prepared=None)
    for held in [each for each in call.questions.held if each.rule.prepare]:
        call.questions.held.remove(held)
        one_lane.enqueue(call, replace(held, prepared=None, turn=call.turn.number))


def record_read_back(call: CallState, name: str, rule: ReadBackFact) -> ReadBack | None:
    """For a fact whose `when` holds. None if it is settled, or cannot be asked yet."""
    declined = call.proofs.declined
    if name in call.facts or any(run.request.origin == ForFact(name) for run in call.runs.values()):
        return None
    if rule.then and not call.rules.tool(rule.then).needs <= call.facts:
        return None
    try:
        read_back = replace(_worded(call, rule.confirm, call.record.shown(call.facts)), fact=name)
    except TemplateError as error:
        if declined.get(name) != "":
            declined[name] = ""
            call.log_recovery("read_back_value_missing", str(error))
            if rule.when:  # with no `when`, the call's tools may yet fill the record in
                conversation.instruct(call, Note("cannot_confirm", {"fact": name}))
        return None
    if declined.get(name) == read_back.terms:
        return None
    declined.pop(name, None)
    return read_back


# The decision


def with_keypad_offer(call: CallState, question: Question) -> Note:
    """The note that asks a question. The offer comes first, since a yes refers to the last thing said."""
    note, phrases = question.note, call.language.phrases
    if question != call.questions.unjudged:
        return note
    words = f"{phrases.say('offer_keypad')} {note.words}"
    return replace(note, words=words, verbatim=note.verbatim and phrases.translated)


def key_in(call: CallState, question: Question, said: str | None, source: Source) -> str | None:
    """Until the keys have been offered, a typed "1" may well be a quantity."""
    keyed = source == "keypad" or (source == "text" and question == call.questions.unjudged)
    key = (said or "").strip()
    return key if keyed and isinstance(question, ReadBack) and key in KEYS else None


def weigh(verdict: str | None, transcript: Decision | None) -> Decision:
    """The two judges. A model that gave no verdict has raised no objection, and must not lose a clear yes."""
    if verdict is None:
        return transcript or "unclear"
    if verdict == "yes" and transcript == "yes":
        return "yes"
    return "no" if verdict == "no" and transcript != "yes" else "unclear"


def settle(call: CallState, asked: OpenQuestion, question: ReadBack, said: str | None) -> None:
    answer = asked.answer
    assert answer
    verdict, judges = (answer.report or {}).get("verdict"), [each.answers for each in call.languages]
    text = question.wording
    transcript = None if said is None else judge_turn(judges, said, text, question.values)
    decision = KEYS[answer.key] if answer.key else weigh(verdict, transcript)
    # A transcript that objects has been judged: the model will be asked to deal with the objection.
    unjudged = (
        decision == "unclear" and transcript != "no" and (said is None or "yes" in (verdict, transcript))
    )
    in_time = asked.heard_at is not None and asked.heard_at <= answer.began_at + OVERLAP
    if decision == "yes" and not in_time:
        decision = "unclear"
    read = question.text, asked.played, asked.heard_at
    call.log(entries.ConsentDecided(question.subject, decision, *read, said, verdict))
    if decision == "unclear" and never_loops.count_asking(call, question):
        call.questions.unjudged = question if unjudged else call.questions.unjudged
        return
    call.questions.askings.pop(question, None)
    call.questions.unjudged = None
    if decision == "yes":
        _agree(call, question)
    else:
        _decline(call, question, decision)


def _agree(call: CallState, question: ReadBack) -> None:
    if held := question.held:
        call.questions.held.remove(held)
        one_lane.enqueue(
            call, replace(held, agreed=question.terms, turn=call.turn.number, queued_at=call.now)
        )
    elif tool := tool_after(call, question):
        origin = ForFact(question.fact)
        one_lane.enqueue(
            call, call.new_request(call.new_id(), tool, {}, agreed=question.terms, origin=origin)
        )
    else:
        call.proofs.confirmed[question.fact] = question.terms
        conversation.instruct(call, agreed_note(call))
        facts.refresh(call)


def _decline(call: CallState, question: ReadBack, decision: Decision) -> None:
    if question.held:
        call.questions.held.remove(question.held)
        _drop_offers(call, question.held)
        call.questions.corrected = (question.subject, call.turn.number)
        evidence.tool_ended(call, question.held, "declined")
    else:
        call.proofs.declined[question.fact] = question.terms
    if decision == "no":
        conversation.instruct(call, Note("declined"))
    else:
        conversation.dictate(call, "set_aside")


def _drop_offers(call: CallState, declined: ToolRequest) -> None:
    """A caller who does not want this call is not offered one more of it."""
    while (twin := no_repeated_write.held_twin(call, declined)) and twin.repeat is not Repeat.WANTED:
        call.questions.held.remove(twin)


def tool_after(call: CallState, question: ReadBack) -> str | None:
    """The tool that a yes runs."""
    rule = call.rules.facts.get(question.fact)
    return rule.then if isinstance(rule, ReadBackFact) else question.subject


def agreed_note(call: CallState) -> Note:
    return Note("agreed", words=call.language.phrases.say("confirmed"))


def agreed_tool_succeeded(call: CallState, request: ToolRequest, result: Result, *, late: bool) -> None:
    if isinstance(request.origin, ForFact):
        # The write that the caller agreed to may itself change a value, such as a balance.
        call.proofs.confirmed[request.origin.fact] = facts.current_terms(call, request.origin.fact)
    if not late:
        conversation.instruct(call, Note("agreed_and_ran") if result.is_news("") else agreed_note(call))


def agreed_tool_failed(call: CallState, request: ToolRequest, result: Result) -> None:
    """The same terms are not read back straight after their refusal. The caller may ask to try again."""
    if request.agreed is None:
        return
    reopens = isinstance(request.origin, ForFact)
    if isinstance(request.origin, ForFact):
        call.proofs.declined[request.origin.fact] = request.agreed
    conversation.instruct(
        call, Note(nothing_false.AGREED_BUT_FAILED, {"why": result.text, "reopens": reopens})
    )

"""G7, consent is real: a yes counts only for a read-back that was heard, and buys one run of those values."""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, facts
from onevoice.router.guarantees import never_loops, no_repeated_write, one_lane
from onevoice.router.notes import Note, Output
from onevoice.router.questions import HeldCall, OpenQuestion, ReadBack
from onevoice.router.rules import ReadBackFact
from onevoice.router.state import CallState
from onevoice.router.tool_run import ForFact, FromPage, Repeat, Reread, ToolRequest
from onevoice.tools import confirmation
from onevoice.tools.confirmation import Decision
from onevoice.tools.result import Result
from onevoice.tools.templates import TemplateError

KEYS = confirmation.KEYS


# Holding a call


def stop_without_consent(call: CallState, request: ToolRequest) -> bool:
    """True if it must not run now. A call that lacks consent is held until its read-back is answered."""
    if isinstance(request.origin, ForFact):
        # If a value has changed since the yes, the read-back simply falls due again.
        return facts.read_back_text(call, request.origin.fact) != request.agreed
    if isinstance(request.origin, Reread) or not (request.rule.confirm or request.repeat is Repeat.RETRY):
        return False
    try:
        if request.agreed == _read_back(call, HeldCall(request)).text:
            return False
    except TemplateError as error:
        call.log_recovery("read_back_value_missing", str(error))
        one_lane.refuse(call, request, "cannot_read_back", phrase("cannot_read_back", problem=error))
        return True
    if not never_loops.stop_holding_more(call, request):
        # A page gets its answer now, and no second one.
        origin = None if isinstance(request.origin, FromPage) else request.origin
        replaces = _hold(call, HeldCall(replace(request, agreed=None, origin=origin)))
        one_lane.refuse(call, request, "held", phrase("held", replaces=replaces), news=False)
    return True


def _hold(call: CallState, new: HeldCall) -> bool:
    """True if it is a correction that replaces the call that was being read back."""
    questions, request = call.questions, new.request
    held, fingerprint = questions.held, no_repeated_write.fingerprint
    others = {fingerprint(each.request.name, each.request.arguments) for each in held}
    if fingerprint(request.name, request.arguments) in others:
        return False
    first = held[0].request if held and held[0].read_back_started else None
    if questions.corrected == (request.name, request.turn):
        questions.corrected = None
        held.insert(0, new)
    elif first and first.name == request.name and first.turn < request.turn:
        held[0] = new
        return True
    else:
        held.append(new)
    return False


# What is read back


def next_held_read_back(call: CallState) -> ReadBack | None:
    held = call.questions.held
    while held:
        try:
            return _read_back(call, held[0])
        except TemplateError as error:
            request, text = held.pop(0).request, phrase("cannot_read_back", problem=error)
            conversation.add_output(
                call, request.id, request.name, request.json, text, news=Output(), failed=True
            )
    return None


def _read_back(call: CallState, held: HeldCall) -> ReadBack:
    request = held.request
    if request.repeat is Repeat.RETRY or request.rule.confirm is None:
        return ReadBack("", (), held)
    values = {**call.record.fields(), "args": request.arguments}
    return ReadBack(*request.rule.confirm.render_with_values(values), held)


def record_read_back(call: CallState, name: str, rule: ReadBackFact) -> ReadBack | None:
    """For a fact whose `when` holds. None if it is settled, or cannot be asked yet."""
    declined = call.proofs.declined
    if name in call.facts or any(run.request.origin == ForFact(name) for run in call.runs.values()):
        return None
    if rule.then and not call.rules.tool(rule.then).needs <= call.facts:
        return None
    try:
        text, values = rule.confirm.render_with_values(call.record.fields())
    except TemplateError as error:
        if name not in call.questions.unreadable:
            call.questions.unreadable.add(name)
            call.log_recovery("read_back_value_missing", str(error))
            if rule.when:  # with no `when`, the call's tools may yet fill the record in
                conversation.instruct(call, Note("cannot_confirm", {"fact": name}))
        return None
    if declined.get(name) == text:
        return None
    declined.pop(name, None)
    return ReadBack(text, values, fact=name)


# The decision


def settle(
    call: CallState, asked: OpenQuestion, question: ReadBack, said: str | None, *, doubtful: bool
) -> bool:
    assert asked.answer
    verdict = (asked.answer.report or {}).get("verdict")
    decision = KEYS.get(asked.answer.key or "") or confirmation.decide(
        verdict, said, values=question.values, language=call.language.code, read_back=question.text
    )
    doubtful &= decision == "yes"
    if decision == "yes" and (doubtful or not asked.heard):
        decision = "unclear"
    call.log(
        entries.ConsentDecided(
            question.subject, decision, question.text, asked.played, asked.heard_at, said, verdict
        )
    )
    if decision != "unclear" or not never_loops.count_asking(call, question):
        call.questions.askings.pop(question, None)
        _agree(call, question) if decision == "yes" else _decline(call, question, decision)
    return doubtful


def _agree(call: CallState, question: ReadBack) -> None:
    if held := question.held:
        call.questions.held.remove(held)
        one_lane.enqueue(
            call, replace(held.request, agreed=question.text, turn=call.turn.number, queued_at=call.now)
        )
    elif tool := tool_after(call, question):
        origin = ForFact(question.fact)
        one_lane.enqueue(call, call.new_request(call.new_id(), tool, {}, agreed=question.text, origin=origin))
    else:
        call.proofs.confirmed[question.fact] = question.text
        conversation.instruct(call, agreed_note(call))
        facts.refresh(call)


def _decline(call: CallState, question: ReadBack, decision: Decision) -> None:
    if question.held:
        call.questions.held.remove(question.held)
        call.questions.corrected = (question.subject, call.turn.number)
    else:
        call.proofs.declined[question.fact] = question.text
    if decision == "no":
        conversation.instruct(call, Note("declined"))
    else:
        conversation.dictate(call, "set_aside")


def tool_after(call: CallState, question: ReadBack) -> str | None:
    """The tool that a yes runs."""
    rule = call.rules.facts.get(question.fact)
    return rule.then if isinstance(rule, ReadBackFact) else question.subject


def agreed_note(call: CallState) -> Note:
    return Note("agreed", words=call.language.phrases.say("confirmed"))


def agreed_tool_succeeded(call: CallState, request: ToolRequest, result: Result, *, late: bool) -> None:
    if isinstance(request.origin, ForFact):
        # The write that the caller agreed to may itself change a value, such as a balance.
        call.proofs.confirmed[request.origin.fact] = facts.read_back_text(call, request.origin.fact)
    if not late:
        conversation.instruct(call, Note("agreed_and_ran") if result.is_news("") else agreed_note(call))

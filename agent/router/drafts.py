"""Drafts: the hoped-for reply to an open question is made while its verdict and its write are under way.

This is only for speed. A draft plays if the model is then told exactly what it took for granted, and
otherwise neither the caller nor the conversation ever gets it.
"""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, quiz, responses
from onevoice.router.guarantees import consent
from onevoice.router.notes import Note
from onevoice.router.questions import QuizStep, ReadBack
from onevoice.router.state import CallState
from onevoice.router.turn import Forecast, Response


def start(call: CallState) -> None:
    """A quiz has no write to hide the wait behind, so its draft starts as soon as the caller speaks."""
    if draft := _live(call):
        draft.turn = call.turn
        call.turn.responses.append(draft)
        return
    early = call.caller_speaking
    if (not early or _is_quiz(call)) and (notes := _hoped_for(call)):
        draft = responses.request_draft(call, _instructions(call, notes))
        draft.forecast = Forecast(tuple(notes), before_answer=early)


def expected(call: CallState) -> str:
    """The instructions of the draft that will start when the caller has finished, if one will."""
    notes = _hoped_for(call) if call.caller_speaking and not _is_quiz(call) else []
    return _instructions(call, notes) if notes else ""


def caller_only_answered(call: CallState) -> None:
    if (draft := _live(call)) and draft.forecast:
        draft.forecast = replace(draft.forecast, before_answer=False)


def use(call: CallState) -> Response | None:
    """Makes the draft this turn's reply if it has turned out right, and otherwise cancels it."""
    if not ((draft := _live(call)) and draft.forecast):
        return None
    turn, forecast = call.turn, draft.forecast
    whole = draft.status in (None, "completed") and draft.turn is turn and not forecast.before_answer
    as_hoped = (
        tuple(turn.news) == forecast.notes and turn.tools_allowed and not responses.has_called_tools(call)
    )
    if used := whole and as_hoped:
        draft.forecast, draft.seen = None, conversation.unheard_for_model(call)
    else:
        responses.cancel(call, draft)
    call.log(entries.DraftSettled(used))
    return draft if used else None


def _live(call: CallState) -> Response | None:
    return next((r for r in call.responses if r.forecast and not r.cancelled), None)


def _is_quiz(call: CallState) -> bool:
    return call.questions.open is not None and isinstance(call.questions.open.question, QuizStep)


def _instructions(call: CallState, notes: list[Note]) -> str:
    return phrase("draft", notes=[conversation.wording(call, note) for note in notes])


def _hoped_for(call: CallState) -> list[Note]:
    """All that the model will be told after the hoped-for answer. Empty if no draft can be made of that."""
    current = call.questions.open
    possible = call.rules.drafts and call.abilities.out_of_band and call.abilities.cancels and call.connected
    if call.line_is_noisy or call.rate_limit_near or not (possible and current and current.heard):
        return []
    match current.question:
        case QuizStep() as step:
            following, notes = quiz.after(call, step, "correct")
            return notes if following.over else [*notes, following.note]
        case ReadBack() as read_back if len(call.questions.held) <= (read_back.held is not None):
            tool = consent.tool_after(call, read_back)
            return [consent.agreed_note(call)] if tool is None or tool in call.agent.returns_nothing else []
    return []

"""G4, never loops: the bound on everything that a model, a caller or an agent could do again and again."""

from onevoice.prompts import phrase
from onevoice.router.events import ToolCalled
from onevoice.router.guarantees import one_lane
from onevoice.router.questions import Question, Statement
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest
from onevoice.router.turn import Outcome, Purpose, Response, Speech, Turn
from onevoice.tools.builtin import DO_AGAIN

ASKINGS = 4  # of a read-back that gets no clear answer, and one fewer of required words
REREADINGS = 2  # in one turn, of a question that the model left out
PROMISES = 2  # in one turn, with no tool call after them
CORRECTIONS = 1  # in one turn, that the model may make of a false reply
HELD_CALLS = 8
FALSE_STOPS = 2  # in one turn
SLOWEST_SPEECH = 7  # characters a second, as when figures are read out
TEXT_WAIT = 2.0  # seconds without new text, before a transcript counts as stopped
TEXT_LAG = 4.0  # seconds of audio


def stop_tools(call: CallState) -> None:
    """For the rest of this turn, the model can only speak."""
    call.turn.tools_allowed = False


def may_force(call: CallState) -> bool:
    """A verdict, or a grounded agent's tool, is forced for one response in a turn."""
    forced = (r.request.tool_choice for r in call.turn.responses if r.purpose is Purpose.FORCED)
    return all(choice == DO_AGAIN for choice in forced)


def may_stop_for_sound(call: CallState, turn: Turn) -> bool:
    """If not, the agent talks on until a sound's words show that it is a turn."""
    return not call.line_is_noisy and (turn.false_stops < FALSE_STOPS or call.resting)


def may_ask_about_repeat(call: CallState) -> bool:
    """The model may answer that question with yet another repeat, and each such response is a step."""
    return call.turn.steps <= call.limits.steps


def may_respond_unasked(call: CallState) -> bool:
    """Each response to noise is billed, and a model that responds to sounds also stops for them."""
    turn = call.caller.sound.turn if call.caller.sound and call.caller.sound.over else call.turn
    # It would answer a caller who speaks over the notice with the greeting, until that has been taken back.
    told_to_greet = call.questions.notice and not call.abilities.edits_history
    return may_stop_for_sound(call, turn) and not (call.rate_limited or told_to_greet)


def take_tool_choice(call: CallState) -> str:
    """For the next reply. What the agent's own code asked for holds for that one alone."""
    turn = call.turn
    asked, turn.tool_choice = turn.tool_choice, None
    return (asked or "auto") if turn.tools_allowed and turn.steps < call.limits.steps else "none"


def is_over_limit(call: CallState, response: Response, made: ToolCalled) -> bool:
    forbidden = response.request.tool_choice == "none"
    return forbidden or response.calls.index(made) >= call.limits.calls_per_response


def runaway(call: CallState) -> Response | None:
    """A response that has gone on for too long."""
    limits = call.limits
    for response in call.responses:
        speeches = response.speeches.values()
        voiced = sum(each.latest.seconds for each in speeches if each.latest.script)  # it comes as it plays
        if not (response.ended or response.cancelled) and (
            sum(max(len(each.text), len(each.latest.script)) for each in speeches) > limits.reply_characters
            or any(_has_outrun_its_text(call, speech) for speech in speeches)
            or len(response.calls) > limits.calls_per_response
            or call.wait_until(response.request.at + limits.response_length + voiced)
        ):
            return response
    return None


def _has_outrun_its_text(call: CallState, speech: Speech) -> bool:
    """Audio that streams on after its transcript has stopped cannot be checked, and is seldom speech."""
    latest = speech.latest
    ahead = not latest.complete and latest.seconds > len(latest.text) / SLOWEST_SPEECH + TEXT_LAG
    # Audio comes many times faster than it plays, so a transcript that is only late is soon far behind.
    return ahead and call.wait_until(speech.text_grew_at + TEXT_WAIT)


def refuse_repeat(call: CallState, request: ToolRequest, text: str, *, same_turn: bool) -> None:
    """A model that repeats itself within a turn, or twice from an earlier one, must speak next."""
    turn = call.turn
    turn.repeats += 1
    if same_turn or turn.repeats > 1:
        stop_tools(call)
    one_lane.refuse(call, request, "repeat", text, news=not same_turn)


def stop_holding_more(call: CallState, request: ToolRequest) -> bool:
    if full := len(call.questions.held) >= HELD_CALLS:
        one_lane.refuse(call, request, "over_limit", phrase("no_more_calls"))
    return full


def promises_left(call: CallState) -> int:
    return PROMISES - sum(response.outcome is Outcome.EMPTY_PROMISE for response in call.turn.responses)


def count_rereading(call: CallState, question: Question) -> bool:
    """False if there may be no more in this turn. Required words have only their own bound."""
    if isinstance(question, Statement):
        return True
    allowed = call.turn.rereadings < REREADINGS
    call.turn.rereadings += allowed
    return allowed


def count_asking(call: CallState, question: Question) -> bool:
    """Counts one that came to nothing. False if there may be no more."""
    call.questions.askings[question] += 1
    return call.questions.askings[question] < ASKINGS - isinstance(question, Statement)


def may_hand_off(call: CallState, name: str | None) -> bool:
    return call.handoffs.count < call.limits.handoffs and name not in call.turn.handed_to


def is_too_long(call: CallState) -> bool:
    limits = call.limits
    return call.tokens > limits.call_tokens or call.wait_until(call.started_at + limits.call_length)

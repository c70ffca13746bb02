"""The model's responses, from being requested until they have ended."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import conversation, entries, events
from onevoice.router.commands import CancelResponse, RequestOutOfBand, RequestReply, RequestVerdict, Say
from onevoice.router.items import Message
from onevoice.router.machines import ResponsePhase
from onevoice.router.notes import News, Note
from onevoice.router.state import CallState
from onevoice.router.turn import Purpose, Response, ResponseRequest

LANGUAGE_SAMPLE = 2  # of the caller's turns, from which the model takes the language to translate into


def in_history(call: CallState, response: Response) -> bool:
    """Whether the model keeps its items. It does not for one out of band, or of a lost connection."""
    return not response.request.out_of_band and response.request.connection == call.connection.number


def generating(call: CallState) -> bool:
    """Whether more tool calls may come, or the model would refuse another response."""
    return any(
        not r.ended and (in_history(call, r) or (r.in_turn and not r.cancelled)) for r in call.responses
    )


def undecided(call: CallState) -> bool:
    """Whether a response may yet turn out to be the answer."""
    return any(r.in_turn and not r.cancelled and r.outcome is None for r in call.responses)


def has_called_tools(call: CallState) -> bool:
    """In this turn, verdicts aside."""
    made = (each for response in call.turn.responses if response.in_turn for each in response.calls)
    return any(not call.agent.is_verdict(each.name) for each in made)


# Requests


def request_reply(call: CallState, tool_choice: str) -> None:
    response = _expect(call, request_id := call.new_id(), Purpose.REPLY, tool_choice)
    response.seen = conversation.unheard_for_model(call)
    call.do(RequestReply(request_id, tool_choice))


def request_forced(call: CallState, prepared: RequestReply | RequestVerdict) -> None:
    response = _expect(call, request_id := call.new_id(), Purpose.FORCED, _choice(prepared))
    response.seen = conversation.unheard_for_model(call)
    call.do(type(prepared)(request_id, _choice(prepared)))


def request_draft(call: CallState, instructions: str) -> Response:
    call.do(RequestOutOfBand(request_id := call.new_id(), instructions, tuple(call.conversation.items), True))
    return _expect(call, request_id, Purpose.REPLY, "auto", out_of_band=True)


def say(
    call: CallState,
    purpose: Purpose,
    words: str,
    seen: Mapping[str, News],
    *,
    translate: bool = False,
    **how: Any,
) -> None:
    """Fixed words go straight to the voice if they can. A model sees nothing that could lead it astray."""
    request_id = call.new_id()
    recorded = any(isinstance(n, Note) and n.recorded and n.words == words for n in seen.values())
    if recorded or (call.abilities.speaks_exact_words and not translate):
        call.do(Say(request_id, words))
    elif not call.abilities.out_of_band:
        note_id = conversation.inform(call, "say_only", words=words, translate=translate)
        call.do(RequestReply(request_id, "none", only=note_id))
        _expect(call, request_id, purpose, "none", words=words, **how).seen = seen
        return
    else:
        said = [i.id for i in call.conversation.items.values() if isinstance(i, Message) and i.role == "user"]
        context = tuple(said[-LANGUAGE_SAMPLE:]) if translate else ()
        instructions = phrase("say_only", words=words, translate=translate)
        call.do(RequestOutOfBand(request_id, instructions, context, False, "" if translate else words))
    _expect(call, request_id, purpose, "none", out_of_band=True, words=words, **how).seen = seen


def say_without_model(call: CallState, name: str) -> None:
    """A fixed phrase that has a recording. It is not one of the turn's responses."""
    phrases = call.language.phrases
    call.do(Say(request_id := call.new_id(), words := phrases.say(name), phrases.recording(name)))
    call.turn.responses.remove(
        _expect(call, request_id, Purpose.WAITING, "none", out_of_band=True, words=words)
    )


def expect_automatic(call: CallState) -> Response:
    """The model is starting a response by itself, as it was last prepared to."""
    if prepared := call.connection.prepared.request:
        return _expect(call, None, Purpose.FORCED, _choice(prepared))
    return _expect(call, None, Purpose.REPLY, "auto")


def _expect(call: CallState, request_id: str | None, purpose: Purpose, choice: str, **how: Any) -> Response:
    request = ResponseRequest(
        request_id, purpose, choice, call.now, call.connection.number, call.agent.tools, **how
    )
    response = Response(request, call.turn, call.now)
    call.responses.append(response)
    call.turn.responses.append(response)
    return response


def _choice(prepared: RequestReply | RequestVerdict) -> str:
    return prepared.tool if isinstance(prepared, RequestVerdict) else prepared.tool_choice


# What the model reports


def started(call: CallState, event: events.ResponseStarted) -> None:
    awaited = (r for r in call.responses if r.can("start") and r.request.id == event.request_id)
    response = next(awaited, None) or expect_automatic(call)
    talks_over = response.forecast or response.purpose is Purpose.NOTICE
    if event.request_id != response.request.id or not (call.caller_listening or talks_over):
        response.fire("cancel")
    response.fire("start")
    response.id, response.active_at = event.response_id, call.now
    if event.out_of_band:
        response.request = replace(response.request, out_of_band=True)
    if response.request.id is None:
        unheard, missed = conversation.unheard_for_model(call), call.conversation.unaccepted
        response.seen = {key: news for key, news in unheard.items() if key not in missed}
    if response.cancelled:
        call.do(CancelResponse(event.response_id))


def refused(call: CallState, request_id: str | None) -> bool:
    """Forgets the request, or without an id any that could be meant. True if a reply depended on it."""
    unstarted = [r for r in call.responses if r.id is None and r.request.id is not None]
    meant = [r for r in unstarted if r.request.id == request_id or (not request_id and in_history(call, r))]
    call.responses = [response for response in call.responses if response not in meant]
    return any(response.in_turn and not response.cancelled for response in meant)


def forget(call: CallState, request_id: str | None, response_id: str | None = None) -> None:
    """As if it had never been asked for, unless it has produced something."""
    for response in call.responses:
        meant = (
            response.id == response_id if response_id else request_id and response.request.id == request_id
        )
        if meant and not (response.speeches or response.calls):
            call.responses.remove(response)
            response.turn.responses = [each for each in response.turn.responses if each is not response]
            choice = response.request.tool_choice
            if response.purpose is Purpose.FORCED and call.repeat:
                call.repeat = replace(call.repeat, asked=False)
            elif response.purpose is Purpose.REPLY and choice != "auto" and not response.request.words:
                response.turn.tool_choice = choice
            return


def progressed(call: CallState, response_id: str) -> Response | None:
    """Returns the response, unless it has already ended."""
    if response := _unended(call, response_id):
        response.active_at = call.now
        response.first_output_at = response.first_output_at or call.now
    return response


def ended(call: CallState, event: events.ResponseEnded) -> None:
    if not (response := _unended(call, event.response_id)):
        return
    end(response, event.status)
    usage, connection = event.usage, call.connection
    call.tokens += usage.total_tokens
    if response.in_turn and usage.input_tokens:
        first = connection.context_tokens[0] if connection.context_tokens else usage.input_tokens
        connection.context_tokens = first, usage.input_tokens
    call.log(
        entries.ResponseEnded(
            id=event.response_id,
            purpose=response.purpose.value,
            status=event.status,
            reason=event.reason,
            asked_at=response.request.at,
            first_output_at=response.first_output_at,
            calls=len(response.calls) if response.in_turn else 0,
            usage=usage,
        )
    )


def billed(call: CallState, event: events.Billed) -> None:
    call.tokens += event.usage.total_tokens
    call.log(entries.Billed(event.usage))


def _unended(call: CallState, response_id: str) -> Response | None:
    return next((r for r in call.responses if r.id == response_id and not r.ended), None)


# Stopping them


def end(response: Response, status: str) -> None:
    response.fire("end")
    response.status = status


def cancel(call: CallState, response: Response, *, tell_model: bool = True) -> None:
    if tell_model and response.id and response.phase is ResponsePhase.GENERATING:
        call.do(CancelResponse(response.id))
    response.fire("cancel")


def cancel_all(call: CallState, *, model_cancels: bool = False) -> None:
    """`model_cancels`: it stops its own response when the caller speaks, though none out of band."""
    for response in [r for r in call.responses if r.purpose is not Purpose.NOTICE]:
        cancel(call, response, tell_model=not (model_cancels and in_history(call, response)))
        if response.id is None and response.request.id is None:
            call.responses.remove(response)


def lose_all(call: CallState) -> None:
    """The connection has gone. What is still playing goes on, but the next one will know nothing of it."""
    for response in call.responses:
        whole = response.spoken and all(speech.latest.complete for speech in response.speeches.values())
        if not response.ended and whole:
            end(response, "completed")  # all had come but the report of its end
        elif not response.ended:
            response.fire("cancel")
            end(response, "lost")
        elif response.forecast:
            response.fire("cancel")

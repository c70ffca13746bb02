"""Changes to what the model has been given, and to which of it the caller has yet to hear."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import entries, history
from onevoice.router.commands import AddItem, RemoveItem, TruncateItem
from onevoice.router.items import Item, Message, ToolCall, ToolOutput
from onevoice.router.notes import News, Note, Output
from onevoice.router.state import CallState
from onevoice.router.turn import SpeechPhase


def keep(call: CallState, item: Item) -> None:
    """Records an item that the model already has, or a change to one.

    Some of the caller's words are logged later, so that no secret escapes masking. That needs the question
    before its answer, and only one transcript of a turn, since another might be misheard.
    """
    call.conversation.items[item.id] = item
    if item.id in call.caller.early or item.id in call.caller.typed_over_speech:
        call.not_in_evidence.append(item)
    else:
        call.log(item)


def log_held_words(call: CallState) -> None:
    """Those that have nothing left to wait for."""
    caller = call.caller
    held = caller.early | caller.typed_over_speech
    if call.closed or not call.connected:
        caller.early = set()
    cut = (speech for response in call.responses if response.cancelled for speech in response.spoken)
    if call.closed or all(speech.phase is SpeechPhase.SAVED_TO_HISTORY for speech in cut):
        caller.typed_over_speech = set()
    if due := held - caller.early - caller.typed_over_speech:
        for item in [item for item in call.conversation.items.values() if item.id in due]:
            call.log(item)


def add(call: CallState, item: Item) -> None:
    keep(call, item)
    call.conversation.unaccepted.add(item.id)
    if call.connected:  # otherwise the next connection is given the whole history
        call.do(AddItem(item))


def remove(call: CallState, item_id: str) -> None:
    call.conversation.unheard.pop(item_id, None)
    if item := call.conversation.items.pop(item_id, None):
        call.log(entries.ItemRemoved(item_id))
        if call.connected:
            call.do(RemoveItem(item_id))
            if not (call.abilities.edits_history or item_id in call.conversation.unaccepted):
                _take_back(call, item)


def truncate(call: CallState, item_id: str, seconds: float, heard: str) -> None:
    call.do(TruncateItem(item_id, seconds, heard))
    if not call.abilities.edits_history:
        _correct(call, "not_heard", heard=heard)


def _take_back(call: CallState, item: Item) -> None:
    """A model that cannot forget is told. What it must not go by at all needs a new connection."""
    if not isinstance(item, Message) or item.reference or item.pinned:
        call.connection.outdated = True
    if not isinstance(item, Message):
        return
    if item.role == "assistant":
        _correct(call, "not_heard", heard="")
    elif item.reference:
        _correct(call, "reference_withdrawn", name=item.reference)
    elif item.role == "system" and not item.looked_up_ahead:
        _correct(call, "note_withdrawn", text=item.text)


def _correct(call: CallState, name: str, /, **values: Any) -> None:
    """A note for this connection alone. The next one gets the history as it is, and would be misled by it."""
    call.do(AddItem(Message(call.new_id(), "system", phrase(name, **values))))


def amend(call: CallState, item_id: str, text: str) -> None:
    if isinstance(item := call.conversation.items.get(item_id), Message):
        keep(call, replace(item, text=text))


def inform(call: CallState, name: str, /, **values: Any) -> str:
    """Gives the model a note that needs no reply. Returns its item's id."""
    add(call, item := Message(call.new_id(), "system", phrase(name, **values), call.facts))
    return item.id


def instruct(call: CallState, note: Note) -> str:
    """Gives the model a note that the next reply must have seen. Returns its item's id."""
    add(call, item := Message(call.new_id(), "system", wording(call, note), call.facts))
    _owe(call, item.id, note)
    return item.id


def nudge(call: CallState, name: str, /, **values: Any) -> None:
    """Like `instruct`, for a note that is beside the point once the caller has spoken again."""
    instruct(call, Note(name, values, drop_on_next_turn=True))


def dictate(call: CallState, name: str, *, drop_on_next_turn: bool = False) -> None:
    """Has the next reply include the fixed phrase of that name."""
    instruct(call, Note(name, words=call.language.phrases.say(name), drop_on_next_turn=drop_on_next_turn))


def wording(call: CallState, note: Note) -> str:
    if note.ends_reply and is_verbatim(call, note):
        return phrase("question_follows", words=note.words, rubric=note.values.get("rubric"))
    return note.text


def is_verbatim(call: CallState, news: News) -> bool:
    """Whether its words go straight to the voice, and the model is not to say them."""
    return isinstance(news, Note) and news.verbatim and (news.recorded or call.abilities.speaks_exact_words)


def unheard_for_model(call: CallState) -> dict[str, News]:
    return {key: news for key, news in call.conversation.unheard.items() if not is_verbatim(call, news)}


def add_output(
    call: CallState, call_id: str, name: str, arguments: str, text: str, *, news: Output | None, failed: bool
) -> str:
    """Returns the output's id. A tool call has only one output, so anything later comes as a new pair."""
    made = call.conversation.open_calls.pop(call_id, None)
    if made is None:
        made = ToolCall(pair := call.new_id(), pair, name, arguments, call.facts)
    if made.id not in call.conversation.items:
        add(call, made)
    output = ToolOutput(
        call.new_id(), made.call_id, made.name, text, call.facts | made.required_facts, failed
    )
    add(call, output)
    if news:
        _owe(call, output.id, news)
    return output.id


def drop_transient_notes(call: CallState) -> dict[str, News]:
    unheard = call.conversation.unheard
    transient = [key for key, news in unheard.items() if isinstance(news, Note) and news.drop_on_next_turn]
    return {key: unheard.pop(key) for key in transient}


def restart(call: CallState, items: Iterable[Item]) -> tuple[Item, ...]:
    """What a new connection must be given. Tool calls that are still running wait for their outputs."""
    talk = call.conversation
    waiting = {made.id for made in talk.open_calls.values()}
    whole = history.repair(item for item in items if item.id not in waiting)
    kept = history.shorten(whole, call.new_id(), keep=talk.unheard)
    if call.facts:
        kept.append(Message(call.new_id(), "system", phrase("facts_held", facts=sorted(call.facts))))
    if call.language != call.languages[0]:
        kept.append(Message(call.new_id(), "system", phrase("language_changed", language=call.language.code)))
    talk.items = {item.id: item for item in kept}
    talk.unheard = {key: news for key, news in talk.unheard.items() if key in talk.items}
    talk.unaccepted = set(talk.items)
    return tuple(kept)


def _owe(call: CallState, item_id: str, news: News) -> None:
    call.conversation.unheard[item_id] = news
    call.turn.news.append(news)

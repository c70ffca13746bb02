"""What Gemini has yet to be sent, and the form in which it gets it.

The protocol has no system messages in mid-call, so notes and documents go as the user's text, inside a tag
with a random name that the instructions give. A caller's text is quoted, and can hold no tag at all.

Gemini answers a tool's result as soon as it has it. So the results wait here until the router asks for the
reply, and go together. A result whose call Gemini no longer waits for goes as text.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from google.genai import types
from livekit.agents import llm

from onevoice.prompts import phrase
from onevoice.router.commands import RequestReply
from onevoice.router.items import Item, Message, ToolCall, ToolOutput

ToGemini = types.LiveClientContent | types.LiveClientToolResponse


@dataclass(frozen=True)
class OpenCall:
    """One for which Gemini waits."""

    wire_id: str | None
    name: str
    reported: bool  # False: the router never had it, so it will get no output


class Outbox:
    def __init__(self, tag: str, history: Callable[[], Sequence[Item]]) -> None:
        self.tag, self._history = tag, history
        self.open_calls: dict[str, OpenCall] = {}  # by the router's call id
        self._items: dict[str, Item] = {}
        self._pictures: dict[str, list[types.Part]] = {}  # by item
        self._arguments: dict[str, str] = {}  # by call id, until its output has gone

    def __bool__(self) -> bool:
        return any(not isinstance(item, ToolCall) for item in self._items.values())

    def add(self, item: Item) -> None:
        self._items[item.id] = item
        if isinstance(item, ToolCall):
            self._arguments[item.call_id] = item.arguments

    def add_note(self, name: str, **values: object) -> None:
        self.add(Message(f"{self.tag}_{name}", "system", phrase(name, **values)))

    def add_pictures(self, message: llm.ChatMessage) -> None:
        turns, _ = llm.ChatContext([message]).to_provider_format("google", inject_dummy_user_message=False)
        parts = (part for turn in turns for part in types.Content.model_validate(turn).parts or ())
        self._pictures[message.id] = [part for part in parts if part.text is None]
        self.add(Message(message.id, "user", message.text_content or ""))

    def remove(self, item_id: str) -> None:
        self._items.pop(item_id, None)

    def called(self, call: ToolCall, wire_id: str | None, *, reported: bool) -> None:
        self.open_calls[call.call_id] = OpenCall(wire_id, call.name, reported)
        self._arguments[call.call_id] = call.arguments

    def cancelled(self, wire_ids: list[str]) -> None:
        """What has started goes on, and what the router has queued is its own to drop. Neither is undone."""
        self.open_calls = {key: call for key, call in self.open_calls.items() if call.wire_id not in wire_ids}

    def take(self, request: RequestReply | None) -> tuple[ToGemini, list[str]]:
        """The message, and the ids of the items in it. With a request, Gemini responds to it."""
        items, later = list(self._items.values()), list[Item]()
        if request and request.only:  # the latest notes are for the reply after this one
            notes = takewhile(
                lambda item: isinstance(item, Message) and item.role == "system", reversed(items)
            )
            # One that the history lacks is a correction. Sent later, it would be taken to be of this reply.
            kept = {item.id for item in self._history()} - {request.only}
            later = [note for note in notes if note.id in kept][::-1]
            items = [item for item in items if item not in later]
        elif request and request.tool_choice != "auto":
            items.append(Message("", "system", phrase("tool_choice", choice=request.tool_choice)))
        self._items, reply = {item.id: item for item in later}, request is not None
        open_calls, self.open_calls = self.open_calls, {}
        talk = any(isinstance(item, Message) and item.role != "system" for item in items)
        message = self._results(items, open_calls) if open_calls and not talk else self._content(items, reply)
        return message, [item.id for item in items if item.id]

    def _results(self, items: list[Item], open_calls: dict[str, OpenCall]) -> types.LiveClientToolResponse:
        """The notes go inside the last result, since a message of their own would cancel the calls."""
        outputs = {i.call_id: i for i in items if isinstance(i, ToolOutput) and i.call_id in open_calls}
        responses = []
        for call_id, call in open_calls.items():
            output = outputs.get(call_id)
            meanwhile = phrase("still_running", names=[call.name]) if call.reported else phrase("not_run")
            key = "error" if output and output.failed else "output"
            result = {key: self._untagged(output.text if output else meanwhile)}
            responses.append(types.FunctionResponse(id=call.wire_id, name=call.name, response=result))
        if others := [text for item in items if item not in outputs.values() and (text := self._text(item))]:
            responses[-1].response = {**(responses[-1].response or {}), "messages": others}
        return types.LiveClientToolResponse(function_responses=responses)

    def _content(self, items: list[Item], reply: bool) -> types.LiveClientContent:
        turns: list[types.Content] = []
        for item in items:
            if text := self._text(item):
                role = "model" if isinstance(item, Message) and item.role == "assistant" else "user"
                parts = [types.Part(text=text), *self._pictures.pop(item.id, ())]
                if turns and turns[-1].role == role:
                    parts = [*(turns.pop().parts or ()), *parts]
                turns.append(types.Content(role=role, parts=parts))
        if reply and not (turns and turns[-1].role == "user"):  # it would go on with its own last turn
            turns.append(types.Content(role="user", parts=[types.Part(text=self._note(phrase("reply_now")))]))
        return types.LiveClientContent(turns=turns, turn_complete=reply)

    def _text(self, item: Item) -> str:
        match item:
            case ToolOutput():
                call = f"{item.name}({self._arguments.pop(item.call_id, '')})"
                return phrase("tagged_result", tag=self.tag, call=_inert(call), result=_inert(item.text))
            case Message(role="system"):
                return self._note(item.text)
            case Message(role="user"):
                return phrase("tagged_caller", words=_inert(item.text))
            case Message():
                return item.text
        return ""  # a call is told along with its result

    def _note(self, text: str) -> str:
        return phrase("tagged_note", tag=self.tag, text=self._untagged(text))

    def _untagged(self, text: str) -> str:
        while self.tag in text:
            text = text.replace(self.tag, "")
        return text


def _inert(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("<", "\\u003c")

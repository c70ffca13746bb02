"""What a chat model is sent for each of the router's requests. It remembers nothing between them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Any

from livekit.agents import llm

from onevoice.models.backend import TurnEdits
from onevoice.models.chat_items import to_livekit
from onevoice.prompts import phrase
from onevoice.router import commands
from onevoice.router.items import Item, Message
from onevoice.tools import builtin
from onevoice.tools.json_text import json_object

INSTRUCTIONS_ID = "lk.agent_task.instructions"  # LiveKit's own, by which an `llm_node` may look for them
VERDICT_MESSAGES = 6  # enough for the note with the question, its reading, and an answer in pieces


@dataclass(frozen=True)
class Prompt:
    items: Sequence[llm.ChatItem]
    tools: Sequence[llm.Tool]
    tool_choice: str

    def asks_the_same(self, other: "Prompt") -> bool:
        same_tools = (list(self.tools), self.tool_choice) == (list(other.tools), other.tool_choice)
        return same_tools and list(map(_content, self.items)) == list(map(_content, other.items))

    @property
    def opens_turn(self) -> bool:
        """Whether the model has yet to respond to the caller's latest words."""
        return _awaits_response(self.items)

    def chat_ctx(self) -> llm.ChatContext:
        """A copy, since an `llm_node` may edit what it is given."""
        return llm.ChatContext(
            [
                i.model_copy(update={"content": list(i.content)} if i.type == "message" else {})
                for i in self.items
            ]
        )


class ChatHistory:
    def __init__(self) -> None:
        self.instructions = ""
        self.tools: Sequence[llm.Tool] = ()
        self.items: dict[str, llm.ChatItem] = {}
        self.edits = TurnEdits()
        self._documents: set[str] = set()  # the ids of messages that hold knowledge

    def add(self, item: Item) -> None:
        self.items[item.id] = to_livekit(item)
        if isinstance(item, Message) and (item.reference or item.looked_up_ahead):
            self._documents.add(item.id)
        elif isinstance(item, Message) and item.role == "user":
            self.edits = TurnEdits()
        elif isinstance(item, Message) and item.role == "assistant":
            # The voice has said it. A small model would take the note for a way to write its own replies.
            spent = ("system", [phrase("say", words=item.text)])
            self.items = {key: each for key, each in self.items.items() if _content(each) != spent}

    def set_text(self, item_id: str, text: str, *, interrupted: bool = False) -> None:
        self.items[item_id] = llm.ChatMessage(
            id=item_id, role="assistant", content=[text], interrupted=interrupted
        )

    def has_call(self, call_id: str) -> bool:
        return any(item.type == "function_call" and item.call_id == call_id for item in self.items.values())

    def prompts(self, request: commands.Request, next_turn: str | None = None) -> list[Prompt]:
        """What to try, in order. With `next_turn`, as if the caller had just said that."""
        if next_turn is None:
            items = self._edited()
        else:
            items = [*self.items.values(), llm.ChatMessage(role="user", content=[next_turn])]
        match request:
            case commands.RequestVerdict():
                return self._for_verdict(request.tool, items)
            case commands.RequestOutOfBand():
                context = [self.items[item_id] for item_id in request.context if item_id in self.items]
                if request.may_call_tools and (next_turn or _awaits_response(context)):
                    context = items  # it is a draft of this turn's reply, and sees what the reply would
                note = llm.ChatMessage(role="system", content=[request.instructions])
                return [self._prompt([*context, note], "auto" if request.may_call_tools else "none")]
            case commands.RequestReply():
                return [self._prompt(items, request.tool_choice)]
        raise TypeError(f"a chat model cannot carry out {type(request).__name__}")

    def _prompt(self, items: Iterable[llm.ChatItem], choice: str) -> Prompt:
        items = [_instructions(self.instructions), *_paired(items)]
        if choice in ("auto", "none", "required"):
            # A small model calls whatever it is offered. Some servers refuse old calls with no tools.
            chosen = [tool for tool in self.tools if not is_only_forced(tool)] or self.tools
            return Prompt(items, chosen, choice)
        # Many servers ignore or refuse a tool's name as the choice.
        return Prompt(items, self._only(choice), "required")

    def _for_verdict(self, tool: str, items: Iterable[llm.ChatItem]) -> list[Prompt]:
        """A short prompt of its own. The second is for a server that will not force a tool, or has none."""
        talk = [i for i in items if i.type == "message" and i.id not in self._documents][-VERDICT_MESSAGES:]
        fields = builtin.schema(tool)["parameters"]["properties"]
        by_call, by_text = phrase("verdict_by_call", tool=tool), phrase("verdict_by_text", fields=fields)
        return [
            Prompt([_instructions(by_call), *talk], self._only(tool), "required"),
            Prompt([_instructions(by_text), *talk], (), "auto"),
        ]

    def _only(self, name: str) -> list[llm.Tool]:
        return [tool for tool in self.tools if tool.id == name]

    def _edited(self) -> list[llm.ChatItem]:
        """What was added to the turn's context comes just before the caller's message, as in LiveKit."""
        edits = self.edits
        items = [new for item in self.items.values() if (new := edits.replaced.get(item.id, item))]
        turn = max((at for at, i in enumerate(items) if i.type == "message" and i.role == "user"), default=0)
        items[turn:turn] = [item for item in edits.added if item.id not in self.items]
        return items


def verdict_in(text: str, tool: str) -> str | None:
    """The arguments, from a model that wrote them out, or just the verdict, in place of calling the tool."""
    verdicts = builtin.schema(tool)["parameters"]["properties"]["verdict"]["enum"]
    found: dict[str, Any] = json_object(text[text.find("{") : text.rfind("}") + 1]) or {"verdict": text}
    for wrapper in ("arguments", "parameters"):
        found = found[wrapper] if isinstance(found.get(wrapper), dict) else found
    verdict = str(found.get("verdict")).strip(" \n.\"'`*").lower()
    said = {name: value for name, value in found.items() if isinstance(value, str)}
    return json.dumps(said | {"verdict": verdict}) if verdict in verdicts else None


def in_callers_words(arguments: str, prompt: Prompt) -> str:
    """A verdict's `also` is passed on as what the caller said, but a model may write its own answer there."""
    report = json_object(arguments) or {}
    talk = (item for item in reversed(prompt.items) if item.type == "message" and item.role != "system")
    pieces = [item.text_content or "" for item in takewhile(lambda item: item.role == "user", talk)]
    said, also = " ".join(reversed(pieces)), str(report.get("also") or "").strip(" .?!")
    return arguments if also.casefold() in said.casefold() else json.dumps(report | {"also": said})


def is_only_forced(tool: llm.Tool) -> bool:
    """An agent may have a tool of its own by the same name."""
    named = tool.id in builtin.ONLY_FORCED
    return named and isinstance(tool, llm.RawFunctionTool) and tool.info.raw_schema == builtin.schema(tool.id)


def _instructions(text: str) -> llm.ChatMessage:
    return llm.ChatMessage(id=INSTRUCTIONS_ID, role="system", content=[text])


def _paired(items: Iterable[llm.ChatItem]) -> list[llm.ChatItem]:
    """Chat servers refuse a call that its output does not follow.

    If the caller spoke in between, the call moves down to its output, so that the result is still the news.
    """
    items = list(items)
    outputs = {item.call_id: item for item in items if item.type == "function_call_output"}
    turns = accumulate(item.type == "message" and item.role == "user" for item in items)
    turn_of = {item.id: turn for item, turn in zip(items, turns, strict=True)}
    overtaken: dict[str, llm.FunctionCall] = {}
    paired: list[llm.ChatItem] = []
    for item in items:
        if item.type == "message":
            paired.append(item)
        elif item.type == "function_call":
            output = outputs.get(item.call_id)
            if output and turn_of[output.id] > turn_of[item.id]:
                # Under its own id, LiveKit would group it with the rest of its response again.
                overtaken[item.call_id] = item.model_copy(update={"id": item.call_id, "group_id": None})
            else:
                paired += [item, output or _still_running(item)]
        elif item.type == "function_call_output" and item.call_id in overtaken:
            paired += [overtaken.pop(item.call_id), item]
    return paired


def _still_running(call: llm.FunctionCall) -> llm.FunctionCallOutput:
    text = phrase("still_running", names=[call.name])
    return llm.FunctionCallOutput(call_id=call.call_id, name=call.name, output=text, is_error=False)


def _awaits_response(items: Sequence[llm.ChatItem]) -> bool:
    roles = (getattr(item, "role", None) for item in reversed(items))
    return next((role for role in roles if role != "system"), None) == "user"


def bare_words(transcript: str) -> list[str]:
    """A recogniser's last version of a turn often differs only in capitals, commas and full stops."""
    return [word.rstrip(".,!?。、，！？") for word in transcript.casefold().split()]


def _content(item: llm.ChatItem) -> object:
    if item.type == "message" and item.role == "user":
        return [bare_words(part) if isinstance(part, str) else part for part in item.content]
    if item.type == "message":
        return item.role, item.content
    return item.output if item.type == "function_call_output" else item.id

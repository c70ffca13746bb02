"""Puts the router's commands into client events, in a form that this server has not refused."""

import itertools
from typing import Any

from livekit.agents import llm

from onevoice.models.openai_realtime.features import Deletion, Feature, Insertion, needed_for
from onevoice.models.openai_realtime.socket import ProviderSocket
from onevoice.models.openai_realtime.wire import Json, to_wire, tool_choice_of, wire_id
from onevoice.prompts import phrase
from onevoice.router import commands
from onevoice.router.items import Item, Message
from onevoice.tools import builtin

UNNAMED_CHOICES = (None, "auto", "none", "required")


class Sender:
    """One for each socket."""

    def __init__(self, socket: ProviderSocket, lacks: set[Feature], *, audio_output: bool) -> None:
        self._socket, self._lacks, self._audio_output = socket, lacks, audio_output
        # By event id, the commands that the server has yet to answer. An item's event has the item's own id.
        self.unanswered: dict[str, commands.ModelCommand] = {}
        self.next_turn = commands.PrepareForTurn(None)
        self.on_request: set[str] = set()  # built-in tools that the session does not have
        self._wire_ids: dict[str, str] = {}  # of the items that the server has under another id
        self._event_ids = (f"edit_{n}" for n in itertools.count())

    @property
    def requests(self) -> list[commands.Request]:
        """Those that have not started, oldest first."""
        return [each for each in self.unanswered.values() if isinstance(each, commands.Request)]

    def made_out_of_band(self, item_id: str) -> None:
        """The server may keep that id, and then refuse it for the item that a played draft becomes."""
        self._wire_ids[item_id] = wire_id(f"{item_id}/played")

    def edited(self, kind: type[commands.ModelCommand]) -> None:
        """The server has confirmed the oldest edit of this kind."""
        oldest = next((key for key, each in self.unanswered.items() if isinstance(each, kind)), "")
        self.unanswered.pop(oldest, None)

    def send(self, command: commands.ModelCommand) -> None:
        match command:
            case commands.AddItem():
                body = self._item(command.item) | {"id": self._wire_id(command.item.id)}
                self._send(command, "conversation.item.create", body["id"], item=body)
            case commands.RemoveItem():
                if Feature.DELETION not in self._lacks:
                    self._send(command, "conversation.item.delete", item_id=self._wire_id(command.item_id))
            case commands.TruncateItem():
                self._truncate(command)
            case commands.PrepareForTurn():
                self._prepare(command)
            case commands.Request():
                self._request(command)
            case commands.CancelResponse():
                self._socket.send({"type": "response.cancel", "response_id": command.response_id})
            case _:
                raise TypeError(f"a realtime model cannot carry out {type(command).__name__}")

    @property
    def can_replace(self) -> bool:
        return self._lacks.isdisjoint({Feature.REPLACEMENT, Feature.DELETION})

    def replace_with_text(self, message: Message) -> None:
        """It goes in after the server's item of the same id, which is then deleted."""
        if self.can_replace:
            self.insert_text(message, old := self._wire_id(message.id))
            self._send(Deletion(message.id), "conversation.item.delete", item_id=old)

    def insert_text(self, message: Message, previous: str) -> None:
        """From now on, the message's id stands for this item."""
        if self.can_replace:
            self._wire_ids[message.id] = new = wire_id(f"{self._wire_id(message.id)}/text")
            body = to_wire(message) | {"id": new}
            self._send(
                Insertion(message), "conversation.item.create", new, previous_item_id=previous, item=body
            )

    def _send(self, command: commands.ModelCommand, kind: str, event_id: str = "", **fields: Any) -> None:
        self.unanswered[event_id := event_id or next(self._event_ids)] = command
        self._socket.send({"type": kind, "event_id": event_id, **fields})

    def _request(self, request: commands.Request) -> None:
        """A server with no tool choice for one response has it set on the session, and then set back."""
        body = self.response_for(request)
        by_session = not self._socket.plugin.capabilities.per_response_tool_choice
        if by_session:
            choice = body.pop("tool_choice")
            self._choose(choice if isinstance(choice, str) else choice["name"])
        self._send(request, "response.create", request.request_id, response=body)
        if by_session:
            self._prepare(self.next_turn)

    def _choose(self, choice: Any) -> None:
        named: llm.ToolChoice = {"type": "function", "function": {"name": choice}}
        self._socket.choose(choice if choice in UNNAMED_CHOICES else named)

    def _item(self, item: Item) -> Json:
        if isinstance(item, Message) and item.role == "system" and Feature.SYSTEM_ITEMS in self._lacks:
            item = Message(item.id, "user", phrase("note_as_user", text=item.text))
        return to_wire(item)

    def _truncate(self, command: commands.TruncateItem) -> None:
        is_audio = self._audio_output and command.item_id not in self._wire_ids
        if is_audio and Feature.TRUNCATION not in self._lacks:
            cut = {
                "item_id": command.item_id,
                "content_index": 0,
                "audio_end_ms": int(command.seconds * 1000),
            }
            self._send(command, "conversation.item.truncate", **cut)  # type: ignore[arg-type]
        else:  # only audio can be truncated
            self.replace_with_text(Message(command.item_id, "assistant", command.heard))

    def _prepare(self, command: commands.PrepareForTurn) -> None:
        self.next_turn = command
        choice: Any = tool_choice_of(command.request) if command.request else None
        # A response that the server starts cannot be told which tool to call, so the router must ask for it.
        by_request = needed_for(choice) in self._lacks
        self._choose(None if by_request else choice)
        self._socket.respond_to_turns(command.respond and not by_request)

    def response_for(self, request: commands.Request) -> Json:
        choice = tool_choice_of(request)
        response: Json = {
            "metadata": {"client_event_id": request.request_id},
            "tool_choice": choice if choice in UNNAMED_CHOICES else {"type": "function", "name": choice},
        }
        if needed_for(choice) in self._lacks:
            response["tool_choice"] = "auto"
            if isinstance(request, commands.RequestVerdict):
                response["instructions"] = phrase("verdict_by_call", tool=choice)
        if choice in self.on_request or "instructions" in response:
            response["tools"] = [{"type": "function", **builtin.schema(choice)}]
        if isinstance(request, commands.RequestOutOfBand):
            note = self._item(Message(request.request_id, "system", request.instructions))
            del note["id"]
            context = [{"type": "item_reference", "id": self._wire_id(each)} for each in request.context]
            response |= {"conversation": "none", "input": [*context, note]}
        return response

    def _wire_id(self, item_id: str) -> str:
        return self._wire_ids.get(item_id) or wire_id(item_id)

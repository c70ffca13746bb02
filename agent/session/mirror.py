"""Keeps LiveKit's own history and events true, though it no longer runs the tools."""

from typing import TYPE_CHECKING

from livekit.agents import llm
from livekit.agents.voice.events import ConversationItemAddedEvent, FunctionToolsExecutedEvent

from onevoice.router.entries import Entry
from onevoice.router.items import Item
from onevoice.session import items

if TYPE_CHECKING:
    from onevoice.session.driver import Driver


class Mirror:
    def __init__(self, driver: "Driver") -> None:
        self._driver, self._session, self._seam = driver, driver.session, driver.model.seam
        self._calls: dict[str, llm.FunctionCall] = {}

    def observe(self, entry: Entry) -> None:
        if entry.kind != "item" or entry.data["id"] in self._seam.seen:
            return
        self._seam.seen.add(entry.data["id"])
        if entry.data["type"] == "message":
            return
        assert isinstance(entry.body, Item)
        item = items.to_livekit(entry.body)
        self._add(item)
        if item.type == "function_call":
            self._calls[item.call_id] = item
        elif item.type == "function_call_output" and (call := self._calls.pop(item.call_id, None)):
            executed = FunctionToolsExecutedEvent(function_calls=[call], function_call_outputs=[item])
            self._session.emit("function_tools_executed", executed)

    def typed(self, item_id: str, text: str) -> None:
        message = llm.ChatMessage(id=item_id, role="user", content=[text])
        self._seam.seen.add(item_id)
        self._add(message)
        self._session.emit("conversation_item_added", ConversationItemAddedEvent(item=message))

    def _add(self, item: llm.ChatItem) -> None:
        self._session.history.insert(item)
        self._seam.emit("remote_item_added", llm.RemoteItemAddedEvent(previous_item_id=None, item=item))
        self._seam.known.add(item.id)
        if item.type != "message":
            self._driver.add_to_handles(item)

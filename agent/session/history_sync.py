"""Keeps LiveKit's history and the router's in step, though LiveKit no longer runs the tools."""

from dataclasses import replace
from typing import Any

from livekit.agents import llm
from livekit.agents.voice.events import ConversationItemAddedEvent, FunctionToolsExecutedEvent

from onevoice.livekit_internals.session import HookedSession
from onevoice.models.chat_items import from_livekit, to_livekit
from onevoice.router import events, history
from onevoice.router.entries import Entry
from onevoice.router.items import Item, Message
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.router_loop import RouterLoop, new_id
from onevoice.session.speech_queue import SpeechQueue


class HistorySync:
    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        models: ModelSwitch,
        speech: SpeechQueue,
        handles: ReplyHandles,
    ) -> None:
        self._session, self._loop, self._models = session, loop, models
        self._speech, self._handles = speech, handles
        self._router_had: set[str] = set()  # the id of every item that the router has had
        self._agent_had: set[str] = set()  # those that the active agent's own context has had
        self._calls: dict[str, llm.FunctionCall] = {}

    # To LiveKit

    def observe(self, entry: Entry) -> None:
        if not isinstance(entry.body, Item) or entry.body.id in self._router_had:
            return
        self._router_had.add(entry.body.id)
        if isinstance(entry.body, Message):
            return
        self._add(item := to_livekit(entry.body))
        self._handles.add_item(item)
        if item.type == "function_call":
            self._calls[item.call_id] = item
        elif item.type == "function_call_output" and (call := self._calls.pop(item.call_id, None)):
            executed = FunctionToolsExecutedEvent(function_calls=[call], function_call_outputs=[item])
            self._session.emit("function_tools_executed", executed)

    def add_caller_message(self, message: llm.ChatMessage) -> None:
        self._router_had.add(message.id)
        self._add(message)
        self._session.emit("conversation_item_added", ConversationItemAddedEvent(item=message))

    def _add(self, item: llm.ChatItem) -> None:
        self._session.history.insert(item)
        self._session.relay("remote_item_added", llm.RemoteItemAddedEvent(previous_item_id=None, item=item))
        self._agent_had.add(item.id)

    # From LiveKit

    def agent_changing(self) -> None:
        self._agent_had = set()

    def message_added(self, message: llm.ChatMessage) -> None:
        self._agent_had.add(message.id)
        if message.role != "assistant":
            return
        self._handles.add_item(message)
        if utterance := self._speech.utterances.get(message.id):
            utterance.played_out = not message.interrupted
            # Unless it paces the transcript, LiveKit keeps words that never played.
            if (played := utterance.outcome(interrupted=message.interrupted)).interrupted:
                message.content = [played.heard]
        elif said := from_livekit(message):
            self._loop.dispatch(events.HistoryEdited((replace(said, required_facts=self._loop.view.facts),)))

    def update(self, chat_ctx: llm.ChatContext) -> None:
        """Adds what is new. Removes only what this agent had and has let go, so a new agent loses nothing."""
        view, given = self._loop.view, {item.id for item in chat_ctx.items}
        for message in chat_ctx.messages():
            pictured = any(isinstance(part, llm.ImageContent) for part in message.content)
            if pictured and message.id not in self._router_had and self._models.connected:
                self._router_had.add(message.id)
                self._models.connected.add_message(message)
        new = history.repair(
            filter(None, (from_livekit(i) for i in chat_ctx.items if i.id not in self._router_had))
        )
        gone = (view.items.keys() & self._agent_had) - given - view.items_in_use
        calls = [item for item in view.items.values() if not isinstance(item, Message)]
        # A call and its output go together or stay together.
        staying = {item.call_id for item in calls if item.id not in gone}
        gone -= {item.id for item in calls if item.call_id in staying}
        self._router_had |= given
        self._agent_had = given
        if new or gone:
            self._loop.dispatch(events.HistoryEdited(tuple(history.shorten(new, new_id())), tuple(gone)))

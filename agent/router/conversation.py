"""What the model has been given, and which of it the caller has yet to hear."""

import re
from collections.abc import Iterable
from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router import history
from onevoice.router.commands import AddItem, RemoveItem
from onevoice.router.items import Item, Message, ToolCall, ToolOutput
from onevoice.router.scene import Scene


class Conversation:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.items: dict[str, Item] = {}  # as the provider has them
        self.untold: set[str] = set()  # news: a reply that covers each must be played in full
        self.unaccepted: set[str] = set()  # sent, but a response that starts now may not see them
        self.open_calls: dict[str, ToolCall] = {}
        self._fleeting: set[str] = set()

    def keep(self, item: Item) -> None:
        """Records an item that the provider already has, or a change to one."""
        self.items[item.id] = item
        self._scene.keep(item)

    def send(self, item: Item) -> None:
        self.keep(item)
        self.unaccepted.add(item.id)
        self._tell(AddItem(item))

    def remove(self, item_id: str) -> None:
        self.untold.discard(item_id)
        if self.items.pop(item_id, None):
            self._scene.log("item_removed", id=item_id)
            self._tell(RemoveItem(item_id))

    def amend(self, item_id: str, text: str, *, interrupted: bool = False) -> None:
        if isinstance(item := self.items.get(item_id), Message):
            self.keep(replace(item, text=text, interrupted=interrupted))

    def note(self, text: str, *, news: bool = True, fleeting: bool = False) -> str:
        """Tells the model something. `fleeting` news is no longer owed once the caller speaks."""
        item = Message(self._scene.new_id(), "system", text, self._scene.facts)
        self.send(item)
        if news:
            self._owe(item.id, text)
        if fleeting:
            self._fleeting.add(item.id)
        return item.id

    def called(self, call: ToolCall, *, known: bool) -> None:
        """A call that the provider does not know of is sent along with its output."""
        self.open_calls[call.call_id] = call
        if known:
            self.keep(call)

    def answer(self, call_id: str, name: str, arguments: str, text: str, *, news: bool, failed: bool) -> str:
        """Gives a call its output. A call has only one, so anything later comes as a new pair."""
        scene = self._scene
        call = self.open_calls.pop(call_id, None) or ToolCall(
            pair := scene.new_id(), pair, name, arguments, scene.facts
        )
        if call.id not in self.items:
            self.send(call)
        output = ToolOutput(
            scene.new_id(), call.call_id, call.name, text, scene.facts | call.required_facts, failed
        )
        self.send(output)
        if news:
            self._owe(output.id, text)
        return output.id

    def dictated(self, item_ids: Iterable[str]) -> str:
        """The words that these items have the model say."""
        texts = (getattr(self.items.get(item_id), "text", "") for item_id in item_ids)
        return " ".join(line for text in texts for line in re.findall(r'^Say: "(.*)"$', text, re.MULTILINE))

    def let_go(self) -> None:
        self.untold -= self._fleeting
        self._fleeting.clear()

    def restart(self, items: Iterable[Item] | None = None) -> tuple[Item, ...]:
        """What a new socket must be sent. Calls that are still running wait for their outputs."""
        waiting = {call.id for call in self.open_calls.values()}
        whole = history.repair(
            i for i in (self.items.values() if items is None else items) if i.id not in waiting
        )
        kept = history.shorten(whole, self._scene.new_id(), keep=self.untold)
        if facts := sorted(self._scene.facts):
            kept.append(Message(self._scene.new_id(), "system", phrase("facts_held", facts=facts)))
        self.items = {item.id: item for item in kept}
        self.untold &= self.items.keys()
        self.unaccepted = set(self.items)
        return tuple(kept)

    def _tell(self, command: AddItem | RemoveItem) -> None:
        if self._scene.linked:  # otherwise the next socket is sent the whole history
            self._scene.do(command)

    def _owe(self, item_id: str, text: str) -> None:
        self.untold.add(item_id)
        self._scene.turn.news.append(text)

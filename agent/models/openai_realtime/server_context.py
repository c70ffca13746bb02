"""What a response of the conversation would see, kept in step with the server.

The router's history will not do for that, since an agent's own code can send video and items past it.
"""

from collections.abc import Callable

from onevoice.models.openai_realtime.wire import Json


class ServerContext:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.item_ids: list[str] = []  # as they will be once the server has taken all that was sent
        self.revision = 0  # rises with every change, except for the commit of a turn
        self._known: set[str] = set()  # also those that are gone, or were never in the conversation
        self._out_of_band: set[str] = set()  # responses in progress

    def revise(self) -> None:
        self.revision += 1
        self._changed()

    def sending(self, event: Json) -> None:
        match event.get("type"):
            case "conversation.item.create":
                if item_id := event["item"].get("id"):
                    self._insert(item_id, event.get("previous_item_id"))
                self.revise()
            case "conversation.item.delete":
                self._remove(event["item_id"])
            case "conversation.item.truncate":
                self.revise()
            case "session.update" if event["session"].keys() & {"instructions", "tools"}:
                self.revise()

    def received(self, event: Json) -> None:
        match event["type"]:
            case "response.created" if event["response"].get("conversation_id", "") is None:
                self._out_of_band.add(event["response"]["id"])
            case "response.output_item.added" if event["response_id"] in self._out_of_band:
                self._known.add(event["item"]["id"])
            case "response.done":
                self._out_of_band.discard(event["response"]["id"])
            case "input_audio_buffer.committed":
                self._insert(event["item_id"], event.get("previous_item_id"))
            case "conversation.item.added" | "conversation.item.created":
                if event["item"]["id"] not in self._known:
                    self._insert(event["item"]["id"], event.get("previous_item_id"))
                    self.revise()

    def _insert(self, item_id: str, previous: str | None) -> None:
        ids = self.item_ids
        self._known.add(item_id)
        if item_id not in ids:
            at = ids.index(previous) + 1 if previous in ids else 0 if previous == "root" else len(ids)
            ids.insert(at, item_id)

    def _remove(self, item_id: str) -> None:
        if item_id in self.item_ids:
            self.item_ids.remove(item_id)
        self.revise()

"""The default conversation. Items are replaced and never changed, so a list of them is a snapshot."""

import asyncio
from dataclasses import dataclass

from .mind import BYTES_PER_MS, Ears, Json, text_of
from .schema import Refusal, audio_of, check, check_item, new_id
from .usage import Tokens, item_tokens


@dataclass(frozen=True)
class Spoken:
    """The model's speech as it was before any truncation."""

    text: str
    ms: float
    done_at: int  # the number of the frame that ended its response


class Conversation:
    def __init__(self) -> None:
        self.id = new_id("conv")
        self.items: list[Json] = []
        self.audio_ms: dict[str, float] = {}
        self.hearing: dict[str, asyncio.Future[str]] = {}  # the words of the caller's audio items
        self.spoken: dict[str, Spoken] = {}
        self.out_of_band_ids: set[str] = set()  # which the real service may hold on to, so this one does

    def append(self, item: Json) -> str | None:
        """Returns the id of the item before."""
        previous = self.items[-1]["id"] if self.items else None
        self.items.append(item)
        return previous

    def replace(self, item: Json) -> None:
        self.items = [item if old["id"] == item["id"] else old for old in self.items]

    def before(self, item_id: str) -> str | None:
        ids = [item["id"] for item in self.items]
        return dict(zip(ids[1:], ids, strict=False)).get(item_id)

    def find(self, item_id: str, code: str, param: str = "item_id", *, echo: bool = True) -> Json:
        for item in reversed(self.items):
            if item["id"] == item_id:
                return item
        raise Refusal(code, f"Item with id '{item_id}' does not exist.", param, echo=echo)

    def create(self, item: Json, previous: str | None) -> Json:
        item = _completed(item, "item", self.items)
        if item["id"] in self.out_of_band_ids or any(old["id"] == item["id"] for old in self.items):
            raise Refusal("item_create_duplicate_item_id", f"Item '{item['id']}' already exists.", "item.id")
        at = 0 if previous == "root" else len(self.items)
        if previous not in (None, "root"):
            code = "item_create_invalid_previous_item_id"
            at = self.items.index(self.find(str(previous), code, "previous_item_id")) + 1
        self.items.insert(at, item)
        return item

    def truncate(self, item_id: str, index: int, end_ms: int, seen: int) -> None:
        if end_ms < 0:
            raise Refusal("integer_below_min_value", "Invalid 'audio_end_ms': below 0.", "audio_end_ms")
        item = self.find(item_id, "item_truncate_invalid_item_id")
        if item.get("role") != "assistant" or item_id not in self.audio_ms:
            raise Refusal("unsupported_content_type", "Only model audio can be truncated.", echo=False)
        if index != 0:
            raise Refusal("array_above_max_length", "Invalid 'content_index': only 0.", "content_index")
        length = self.audio_ms[item_id]
        if end_ms > length:
            message = f"Audio content of {length:.0f}ms is already shorter than {end_ms}ms"
            raise Refusal("invalid_value", message, echo=False)
        self.audio_ms[item_id] = end_ms
        # The real service keeps the whole transcript if the client did not wait for `response.done`.
        if (spoken := self.spoken.get(item_id)) and seen >= spoken.done_at:
            words = spoken.text.split()
            kept = " ".join(words[: int(len(words) * end_ms / spoken.ms)])
            self.replace(item | {"content": [{"type": "output_audio", "transcript": kept}]})

    def context(self, entries: list[Json] | None) -> list[Json]:
        """What a response sees: its own `input`, or else the conversation."""
        if entries is None:
            return list(self.items)
        items: list[Json] = []
        for index, entry in enumerate(entries):
            path = f"response.input[{index}]"
            if entry.get("type") == "item_reference":
                check(entry, {"type!": str, "id!": str}, path)
                items.append(self.find(entry["id"], "invalid_reference_item_id", path, echo=False))
            else:
                items.append(_completed(entry, path, items))
        return items

    async def understood(self, item: Json, ears: Ears | None) -> Json:
        """With the words of the caller's audio."""
        if ears and (pcm := _given_audio(item)):
            words = await ears.transcribe(pcm[: len(pcm) // 2 * 2])
        elif item["id"] in self.hearing and not text_of(item):
            words = await asyncio.shield(self.hearing[item["id"]])
        else:
            return item
        return item | {"content": [{"type": "input_audio", "transcript": words}]}

    def tokens(self, item: Json) -> Tokens:
        return item_tokens(item, self.audio_ms.get(item["id"]) or len(_given_audio(item)) / BYTES_PER_MS)


def _given_audio(item: Json) -> bytes:
    """What a client has put in an item of its own, and not in the input buffer."""
    return b"".join(audio_of(part.get("audio") or "") for part in item.get("content", ()))


def _completed(item: Json, path: str, context: list[Json]) -> Json:
    check_item(item, path)
    _given_audio(item)
    item = item | {"id": item.get("id") or new_id("item"), "object": "realtime.item", "status": "completed"}
    if item["type"] == "function_call":
        item["call_id"] = item.get("call_id") or new_id("call")
    if item["type"] == "function_call_output" and not any(
        old["type"] == "function_call" and old["call_id"] == item["call_id"] for old in context
    ):
        message = f"Tool call ID '{item['call_id']}' not found in conversation."
        raise Refusal("invalid_tool_call_id", message, echo=False)
    return item

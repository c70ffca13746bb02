"""The default conversation. Items are replaced and never changed, so a list of them is a snapshot."""

import asyncio
import math
from dataclasses import dataclass

from .mind import Json, text_of
from .schema import Refusal, check, check_item, new_id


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
        self._prefixes: set[int] = set()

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

    async def understood(self, item: Json) -> Json:
        if item["id"] not in self.hearing or text_of(item):
            return item
        words = await asyncio.shield(self.hearing[item["id"]])
        return item | {"content": [{"type": "input_audio", "transcript": words}]}

    def usage(self, instructions: str, tools: list[Json], context: list[Json], output: list[Json]) -> Json:
        """An estimate. Tokens count as cached while they repeat the start of an earlier response's."""
        pieces = [(instructions, 0), (str(tools or ""), 0), *map(self._piece, context + output)]
        fresh, cached, made = ({"text_tokens": 0, "audio_tokens": 0} for _ in range(3))
        prefix = 0
        for index, (text, audio) in enumerate(pieces):
            prefix = hash((prefix, text, audio))
            count = (
                made if index >= len(pieces) - len(output) else cached if prefix in self._prefixes else fresh
            )
            count["text_tokens"] += math.ceil(len(text) / 4)
            count["audio_tokens"] += audio
            self._prefixes.add(prefix)
        read = {kind: fresh[kind] + cached[kind] for kind in fresh}
        return {
            "total_tokens": sum(read.values()) + sum(made.values()),
            "input_tokens": sum(read.values()),
            "output_tokens": sum(made.values()),
            "input_token_details": read
            | {"cached_tokens": sum(cached.values()), "cached_tokens_details": cached},
            "output_token_details": made,
        }

    def _piece(self, item: Json) -> tuple[str, int]:
        ms_per_token = 100 if item.get("role") == "user" else 50
        return text_of(item), math.ceil(self.audio_ms.get(item["id"], 0) / ms_per_token)


def _completed(item: Json, path: str, context: list[Json]) -> Json:
    check_item(item, path)
    item = item | {"id": item.get("id") or new_id("item"), "object": "realtime.item", "status": "completed"}
    if item["type"] == "function_call":
        item["call_id"] = item.get("call_id") or new_id("call")
    if item["type"] == "function_call_output" and not any(
        old["type"] == "function_call" and old["call_id"] == item["call_id"] for old in context
    ):
        message = f"Tool call ID '{item['call_id']}' not found in conversation."
        raise Refusal("invalid_tool_call_id", message, echo=False)
    return item

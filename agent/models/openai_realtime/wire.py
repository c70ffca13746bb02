"""Items and usage in the shapes of the Realtime protocol."""

import hashlib
import re
import time
from typing import Any

from livekit.agents import llm
from livekit.agents.metrics import RealtimeModelMetrics

from onevoice.livekit_internals.realtime import livekit_item_to_openai_item
from onevoice.router import commands
from onevoice.router.items import Item, Message, ToolCall, ToolOutput

Json = dict[str, Any]
RATE = 24_000


def wire_id(item_id: str) -> str:
    """Providers take at most 32 characters, of a small alphabet."""
    fits = re.fullmatch(r"[A-Za-z0-9_-]{1,32}", item_id) and item_id != "root"
    return item_id if fits else hashlib.sha256(item_id.encode()).hexdigest()[:32]


def to_wire(item: Item) -> Json:
    body: Json
    match item:
        case Message():
            part = {"type": "output_text" if item.role == "assistant" else "input_text", "text": item.text}
            body = {"type": "message", "role": item.role, "content": [part]}
        case ToolCall():
            body = {"type": "function_call", "name": item.name, "arguments": item.arguments}
        case ToolOutput():
            body = {"type": "function_call_output", "output": item.text}
    if not isinstance(item, Message):
        body["call_id"] = wire_id(item.call_id)
    return {"id": wire_id(item.id), **body}


def spoken_turn(audio: str) -> Json:
    """For a response's own input. `audio` is in base64."""
    return {"type": "message", "role": "user", "content": [{"type": "input_audio", "audio": audio}]}


def tool_choice_of(request: commands.Request) -> str:
    match request:
        case commands.RequestOutOfBand():
            return "auto" if request.may_call_tools else "none"
        case commands.RequestVerdict():
            return request.tool
        case commands.RequestReply():
            return request.tool_choice
    raise TypeError(f"a realtime model cannot carry out {type(request).__name__}")


def with_pictures(message: llm.ChatMessage) -> Json:
    return livekit_item_to_openai_item(message).model_dump(exclude_unset=True) | {"id": wire_id(message.id)}


def metrics_of(model: llm.RealtimeModel, response: Json) -> RealtimeModelMetrics:
    return RealtimeModelMetrics.model_validate(
        {
            "input_token_details": {},
            "output_token_details": {},
            **{name: value for name, value in (response.get("usage") or {}).items() if value is not None},
            "label": model.label,
            "request_id": response["id"],
            "timestamp": time.time(),
            "cancelled": response["status"] == "cancelled",
            "metadata": model.metrics_metadata,
        }
    )

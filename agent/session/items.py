"""History items in the router's, LiveKit's and the wire's shapes."""

import hashlib
import re
from typing import Any

from livekit.agents import llm
from livekit.plugins.openai.realtime.utils import livekit_item_to_openai_item

from onevoice.router.items import Item, Message, ToolCall, ToolOutput


def wire_id(item_id: str) -> str:
    """Providers take at most 32 characters, of a small alphabet."""
    fits = re.fullmatch(r"[A-Za-z0-9_-]{1,32}", item_id) and item_id != "root"
    return item_id if fits else hashlib.sha256(item_id.encode()).hexdigest()[:32]


def to_wire(item: Item) -> dict[str, Any]:
    body: dict[str, Any]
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


def with_pictures(message: llm.ChatMessage) -> dict[str, Any]:
    return livekit_item_to_openai_item(message).model_dump(exclude_unset=True) | {"id": wire_id(message.id)}


def to_livekit(item: Item) -> llm.ChatMessage | llm.FunctionCall | llm.FunctionCallOutput:
    match item:
        case Message():
            return llm.ChatMessage(
                id=item.id, role=item.role, content=[item.text], interrupted=item.interrupted
            )
        case ToolCall():
            return llm.FunctionCall(
                id=item.id, call_id=item.call_id, name=item.name, arguments=item.arguments
            )
        case ToolOutput():
            return llm.FunctionCallOutput(
                id=item.id, call_id=item.call_id, name=item.name, output=item.text, is_error=item.failed
            )


def from_livekit(item: llm.ChatItem) -> Item | None:
    """None for what no model is sent: handoffs and changes of configuration."""
    if item.type == "message":
        role = "system" if item.role == "developer" else item.role
        return Message(
            item.id, role, item.text_content or "", interrupted=item.interrupted, pinned=role == "system"
        )
    if item.type == "function_call":
        return ToolCall(item.id, item.call_id, item.name, item.arguments)
    if item.type == "function_call_output":
        return ToolOutput(item.id, item.call_id, item.name, item.output, failed=item.is_error)
    return None

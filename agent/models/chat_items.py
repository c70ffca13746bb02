"""Converts between the router's items and LiveKit's."""

from livekit.agents import llm

from onevoice.router.items import Item, Message, ToolCall, ToolOutput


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

"""Checks a chat-completions request as OpenAI does, and puts it in the form that a mind reads."""

import itertools
import re

from onevoice.local.realtime import Json, Request
from onevoice.local.realtime.schema import NUMBER, Refusal, check, check_length

CONTENT = (str, list)
PART = {"type!": {"text", "image_url"}, "text": str, "image_url": {"url!": str, "detail": str}}
TOOL_CALL = {"id!": str, "type!": {"function"}, "function!": {"name!": str, "arguments!": str}}
MESSAGES: dict[str, Json] = {
    **{role: {"content!": CONTENT, "name": str} for role in ("system", "developer", "user")},
    "assistant": {"content": CONTENT, "name": str, "tool_calls": [TOOL_CALL]},
    "tool": {"content!": CONTENT, "tool_call_id!": str},
}
FUNCTION = {"name!": str, "description": str, "parameters": dict, "strict": bool}
BODY = {
    "model!": str,
    "messages!": [dict],
    "tools": [{"type!": {"function"}, "function!": FUNCTION}],
    "tool_choice": (str, dict),
    "parallel_tool_calls": bool,
    "stream": bool,
    "stream_options": {"include_usage": bool},
    "metadata": dict,
    **dict.fromkeys(("max_tokens", "max_completion_tokens", "seed"), int),
    **dict.fromkeys(("temperature", "top_p"), NUMBER),
    **dict.fromkeys(("reasoning_effort", "prompt_cache_key", "user"), str),
}


def read_request(body: Json) -> Request:
    """Raises `Refusal`. A system message at the start is the instructions, and any other is an item."""
    check(body, BODY)
    messages, tools = body["messages"], [tool["function"] for tool in body.get("tools") or []]
    for name in ("messages", "tools"):
        if body.get(name) == []:
            raise Refusal("empty_array", f"Invalid '{name}': empty array.", name)
    for index, message in enumerate(messages):
        _check_message(message, f"messages[{index}]")
    _check_tool_messages(messages)
    for tool in tools:
        _check_name(tool["name"], "tools")
    instructed = messages[0]["role"] in ("system", "developer")
    return Request(
        instructions=_text(messages[0]) if instructed else "",
        items=[item for message in messages[instructed:] for item in _items(message)],
        tools=[{"type": "function", **tool} for tool in tools],
        tool_choice=_tool_choice(body.get("tool_choice"), tools),
        modalities=("text",),
        metadata=body.get("metadata") or {},
    )


def _check_message(message: Json, path: str) -> None:
    check({"role": message.get("role")}, {"role!": set(MESSAGES)}, path)
    check(message, {"role!": str, **MESSAGES[message["role"]]}, path)
    if isinstance(message.get("content"), list):
        check(message["content"], [PART], f"{path}.content")
    if message.get("content") is None and not message.get("tool_calls"):
        raise Refusal("invalid_value", f"Invalid '{path}': it needs content or tool_calls.", path)
    for call in message.get("tool_calls") or []:
        check_length(call["id"], 40, f"{path}.tool_calls")
        _check_name(call["function"]["name"], f"{path}.tool_calls")


def _check_name(name: str, path: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
        raise Refusal("invalid_value", f"Invalid function name in '{path}': {name!r}.", path)


def _check_tool_messages(messages: list[Json]) -> None:
    """Each tool call has one answer, among the messages straight after it."""
    unanswered: list[str] = []
    for message in itertools.chain(messages, [{"role": "user"}]):
        if message["role"] == "tool":
            if message["tool_call_id"] not in unanswered:
                raise Refusal("orphan_tool_message", "A tool message must answer a call just before it.")
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            raise Refusal("unanswered_tool_call", f"These tool calls have no tool message: {unanswered}.")
        else:
            unanswered = [call["id"] for call in message.get("tool_calls") or []]


def _tool_choice(choice: str | Json | None, tools: list[Json]) -> str | Json:
    if choice is None:
        return "auto"
    if not tools:
        raise Refusal("invalid_value", "'tool_choice' is allowed only with 'tools'.", "tool_choice")
    if isinstance(choice, str):
        check(choice, {"auto", "none", "required"}, "tool_choice")
        return choice
    names = {tool["name"] for tool in tools}
    check(choice, {"type!": {"function"}, "function!": {"name!": names}}, "tool_choice")
    return {"type": "function", "name": choice["function"]["name"]}


def _parts(message: Json) -> list[Json]:
    content = message.get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text(message: Json) -> str:
    return "".join(part.get("text") or "" for part in _parts(message))


def _items(message: Json) -> list[Json]:
    role = "system" if message["role"] == "developer" else message["role"]
    if role == "tool":
        return [
            {"type": "function_call_output", "call_id": message["tool_call_id"], "output": _text(message)}
        ]
    said = [{"type": "message", "role": role, "content": _parts(message)}]
    calls = [
        {"type": "function_call", "call_id": call["id"], **call["function"]}
        for call in message.get("tool_calls") or []
    ]
    return calls if calls and not _text(message) else said + calls

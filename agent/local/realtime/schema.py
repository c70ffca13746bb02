"""The fields that a client may send, and the errors for those it may not.

A shape is a type, a tuple of types, a set of allowed strings, a list of one shape, or a dict of shapes
in which a key that ends in "!" is required. Null stands for any optional field.
"""

import json
import re
import secrets
from base64 import b64decode
from typing import Any

from .mind import Json


class Refusal(Exception):
    """Becomes an `error` event. The real service leaves the client's event id out of some (`echo=False`)."""

    def __init__(self, code: str, message: str, param: str | None = None, *, echo: bool = True) -> None:
        super().__init__(message)
        self.code, self.param, self.echo = code, param, echo

    def body(self, event_id: str | None = None) -> Json:
        return {
            "type": "invalid_request_error",
            "code": self.code,
            "message": str(self),
            "param": self.param,
            "event_id": event_id if self.echo else None,
        }


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(10)}"


LARGEST_APPEND = 15 * 2**20
NUMBER = (int, float)
TOOLS = [{"type!": {"function"}, "name!": str, "description": str, "parameters": dict}]
FORMAT = {"type": {"audio/pcm"}, "rate": int}
TRANSCRIPTION = {
    "model": str,
    "language": str,
    "languages": [str],
    "prompt": str,
    "keywords": [str],
    "delay": str,
}
TURN_DETECTION = {
    "type!": {"server_vad", "semantic_vad"},
    "create_response": bool,
    "interrupt_response": bool,
    "eagerness": {"low", "medium", "high", "auto"},
    "idle_timeout_ms": int,
    "prefix_padding_ms": int,
    "silence_duration_ms": int,
    "threshold": NUMBER,
}
OVERRIDABLE = {
    "instructions": str,
    "tools": TOOLS,
    "tool_choice": (str, dict),
    "output_modalities": [{"audio", "text"}],
    "max_output_tokens": (int, str),
    "parallel_tool_calls": bool,
    "prompt": dict,
    "reasoning": {"effort": {"minimal", "low", "medium", "high", "xhigh"}},
}
SESSION = {
    "type!": {"realtime"},
    **OVERRIDABLE,
    "model": str,
    "include": [str],
    "tracing": (str, dict),
    "truncation": (str, dict),
    "audio": {
        "input": {
            "format": FORMAT,
            "noise_reduction": {"type": {"near_field", "far_field"}},
            "transcription": TRANSCRIPTION,
            "turn_detection": TURN_DETECTION,
        },
        "output": {"format": FORMAT, "speed": NUMBER, "voice": (str, dict)},
    },
}
RESPONSE = {
    **OVERRIDABLE,
    "conversation": {"auto", "none"},
    "input": [dict],
    "metadata": dict,
    "audio": {"output": {"format": FORMAT, "voice": (str, dict)}},
}
CLIENT_EVENTS: dict[str, Json] = {
    "session.update": {"session!": SESSION},
    "input_audio_buffer.append": {"audio!": str},
    "input_audio_buffer.commit": {},
    "input_audio_buffer.clear": {},
    "conversation.item.create": {"item!": dict, "previous_item_id": str},
    "conversation.item.delete": {"item_id!": str},
    "conversation.item.retrieve": {"item_id!": str},
    "conversation.item.truncate": {"item_id!": str, "content_index!": int, "audio_end_ms!": int},
    "response.create": {"response": RESPONSE},
    "response.cancel": {"response_id": str},
}
ITEMS: dict[str, Json] = {
    "message": {"role!": {"user", "assistant", "system"}, "content!": [dict]},
    "function_call": {"name!": str, "arguments!": str, "call_id": str},
    "function_call_output": {"call_id!": str, "output!": str},
}
PARTS: dict[str, Json] = {
    "system": {"type!": {"input_text"}, "text!": str},
    "assistant": {"type!": {"output_text"}, "text!": str},
    "user": {"type!": {"input_text", "input_audio", "input_image"}}
    | dict.fromkeys(("text", "audio", "transcript", "image_url", "detail"), str),
}


def check(value: Any, shape: Any, path: str = "") -> None:
    kind: Any = str if isinstance(shape, set) else type(shape) if isinstance(shape, dict | list) else shape
    if not isinstance(value, kind):
        raise Refusal("invalid_type", f"Invalid type for '{path}'.", path)
    if isinstance(shape, set) and value not in shape:
        raise Refusal("invalid_value", f"Invalid value: '{value}'. Supported values: {sorted(shape)}.", path)
    if isinstance(shape, list):
        for index, entry in enumerate(value):
            check(entry, shape[0], f"{path}[{index}]")
    if isinstance(shape, dict):
        prefix = f"{path}." if path else ""
        for key in shape:
            if key[-1] == "!" and value.get(key[:-1]) is None:
                param = prefix + key[:-1]
                raise Refusal("missing_required_parameter", f"Missing required parameter: '{param}'.", param)
        for key, entry in value.items():
            inner = shape.get(key, shape.get(f"{key}!"))
            if inner is None:
                raise Refusal("unknown_parameter", f"Unknown parameter: '{prefix}{key}'.", prefix + key)
            if entry is not None:
                check(entry, inner, prefix + key)


def check_length(text: str, limit: int, param: str) -> None:
    if len(text) > limit:
        raise Refusal("string_above_max_length", f"Invalid '{param}': over {limit} characters.", param)


def check_event(event: Json) -> None:
    check({"type": event.get("type")}, {"type!": set(CLIENT_EVENTS)})
    check(event, {"type!": str, "event_id": str, **CLIENT_EVENTS[event["type"]]})
    check_length(event.get("event_id") or "", 512, "event_id")


def check_item(item: Json, path: str = "item") -> None:
    check({"type": item.get("type")}, {"type!": set(ITEMS)}, path)
    check(item, {"type!": str, "id": str, "object": str, "status": str, **ITEMS[item["type"]]}, path)
    if item["type"] == "message":
        if not item["content"]:
            raise Refusal("empty_array", f"Invalid '{path}.content': empty array.", f"{path}.content")
        check(item["content"], [PARTS[item["role"]]], f"{path}.content")
    for key in ("id", "call_id"):
        name, param = item.get(key), f"{path}.{key}"
        if name is None:
            continue
        check_length(name, 32, param)
        if not name:
            raise Refusal("empty_string", f"Invalid '{param}': empty string.", param)
        if name == "root":
            raise Refusal("unsupported_value", f"Invalid '{param}': 'root' is reserved.", param)
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
            raise Refusal("invalid_value", f"Invalid '{param}': only letters, digits, '_' and '-'.", param)


def check_options(options: Json, path: str) -> None:
    """The rules for a session or a response that its shape cannot state."""
    choice = options.get("tool_choice") or "auto"
    allowed = (
        {"auto", "none", "required"} if isinstance(choice, str) else {"type!": {"function"}, "name!": str}
    )
    check(choice, allowed, f"{path}.tool_choice")
    if options.get("output_modalities") not in (None, ["audio"], ["text"]):
        raise Refusal("invalid_value", "Output is ['audio'] or ['text'].", f"{path}.output_modalities")
    for index, tool in enumerate(options.get("tools") or ()):
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", tool["name"]):
            param = f"{path}.tools[{index}].name"
            raise Refusal(
                "invalid_value", f"Invalid '{param}': up to 64 letters, digits, '_' and '-'.", param
            )
    metadata, param = options.get("metadata") or {}, f"{path}.metadata"
    if len(metadata) > 16:
        raise Refusal("object_above_max_properties", f"Invalid '{param}': over 16 pairs.", param)
    for key, value in metadata.items():
        check(value, str, f"{param}.{key}")
        check_length(key, 64, param)
        check_length(value, 512, f"{param}.{key}")


def parse(message: str | bytes) -> Json:
    if isinstance(message, bytes):
        raise Refusal("invalid_event", "Binary frames are not accepted.")
    try:
        event = json.loads(message)
    except (ValueError, RecursionError):
        raise Refusal("invalid_json", "The event is not valid JSON.") from None
    if not isinstance(event, dict):
        raise Refusal("invalid_event", "An event is a JSON object.")
    return event


def audio_of(encoded: str) -> bytes:
    try:
        pcm = b64decode(encoded, validate=True)
    except ValueError:
        raise Refusal("invalid_value", "Invalid 'audio': expected base64.", "audio") from None
    if len(pcm) > LARGEST_APPEND:
        raise Refusal("invalid_value", "Invalid 'audio': over 15 MiB.", "audio")
    return pcm

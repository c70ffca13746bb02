"""Azure's preview dialect, translated at the socket so that the rest of the server knows only GA."""

from typing import Any

from .mind import Json
from .schema import NUMBER, RESPONSE, SESSION, TRANSCRIPTION, TURN_DETECTION, Refusal, check

OLD_EVENTS = {
    "conversation.item.added": "conversation.item.created",
    **{
        f"response.output_{stream}.{step}": f"response.{stream}.{step}"
        for stream in ("text", "audio", "audio_transcript")
        for step in ("delta", "done")
    },
}
SAME = ("model", "instructions", "tools", "tool_choice", "tracing", "reasoning")
NESTED = {
    "input_audio_noise_reduction": ("input", "noise_reduction"),
    "input_audio_transcription": ("input", "transcription"),
    "turn_detection": ("input", "turn_detection"),
    "voice": ("output", "voice"),
    "speed": ("output", "speed"),
}
FLAT = {
    "modalities": [{"audio", "text"}],
    "max_response_output_tokens": (int, str),
    "temperature": NUMBER,
    "output_audio_format": {"pcm16"},
    "voice": str,
}
FLAT_SESSION = {
    **FLAT,
    **{key: SESSION[key] for key in SAME},
    "input_audio_format": {"pcm16"},
    "input_audio_noise_reduction": dict,
    "input_audio_transcription": TRANSCRIPTION,
    "turn_detection": TURN_DETECTION,
    "speed": NUMBER,
}
SAME_IN_RESPONSE = ("instructions", "tools", "tool_choice", "conversation", "input", "metadata")
FLAT_RESPONSE = FLAT | {key: RESPONSE[key] for key in SAME_IN_RESPONSE}


def from_preview(event: Json) -> Json:
    if event.get("type") == "session.update" and "session" in event:
        flat = event["session"]
        check(flat, FLAT_SESSION, "session")
        audio: Json = {"input": {}, "output": {}}
        for key in NESTED.keys() & flat.keys():
            side, name = NESTED[key]
            audio[side][name] = flat[key]
        return event | {"session": {"type": "realtime", "audio": audio, **_options(flat, SAME)}}
    if event.get("type") == "response.create" and event.get("response"):
        check(event["response"], FLAT_RESPONSE, "response")
        options = _options(event["response"], SAME_IN_RESPONSE)
        return event | {"response": options | {"input": _each(options.get("input"), _new_item)}}
    if isinstance(event.get("item"), dict):
        return event | {"item": _new_item(event["item"])}
    return event


def to_preview(event: Json) -> Json | None:
    if event["type"] == "conversation.item.done":
        return None
    old = event | {"type": OLD_EVENTS.get(event["type"], event["type"])}
    if "item" in event:
        old["item"] = _old_item(event["item"])
    if "response" in event:
        old["response"] = _flat(event["response"], ("id", "object", "status", "status_details", "usage")) | {
            **{key: event["response"][key] for key in ("metadata", "conversation_id")},
            "output": _each(event["response"]["output"], _old_item),
        }
    if session := event.get("session"):
        old["session"] = _flat(session, ("id", "object", "expires_at", *SAME)) | {
            **{key: session["audio"][side][name] for key, (side, name) in NESTED.items()},
            "input_audio_format": "pcm16",
            "output_audio_format": "pcm16",
            "max_response_output_tokens": session["max_output_tokens"],
        }
    return old


def _each(items: list[Json] | None, convert: Any) -> list[Json] | None:
    return items and [convert(item) for item in items]


def _options(flat: Json, same: tuple[str, ...]) -> Json:
    options = {key: flat[key] for key in same if key in flat}
    if modalities := flat.get("modalities"):
        if "text" not in modalities:
            raise Refusal("invalid_value", "Modalities are ['text'] or ['audio', 'text'].", "modalities")
        options["output_modalities"] = ["audio" if "audio" in modalities else "text"]
    if "max_response_output_tokens" in flat:
        options["max_output_tokens"] = flat["max_response_output_tokens"]
    return options


def _flat(options: Json, same: tuple[str, ...]) -> Json:
    modalities = sorted({"text", *options["output_modalities"]})
    return {key: options[key] for key in same if key in options} | {"modalities": modalities}


def _new_item(item: Json) -> Json:
    if item.get("role") != "assistant":
        return item
    check(item.get("content"), [{"type!": {"text"}, "text!": str}], "item.content")
    return item | {"content": [part | {"type": "output_text"} for part in item["content"]]}


def _old_item(item: Json) -> Json:
    if item.get("role") != "assistant":
        return item
    return item | {"content": [p | {"type": p["type"].removeprefix("output_")} for p in item["content"]]}

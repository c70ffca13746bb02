"""A session's configuration: its defaults, and how an update is merged in."""

import time

from .mind import RATE, Json
from .schema import Refusal, check, check_options, new_id

VOICES = {"alloy", "ash", "ballad", "coral", "echo", "sage", "shimmer", "verse", "marin", "cedar"}
PCM = {"type": "audio/pcm", "rate": RATE}
AUTOMATIC = {"create_response": True, "interrupt_response": True}
DETECTION: dict[str, Json] = {
    "server_vad": {"threshold": 0.5, "prefix_padding_ms": 300, "silence_duration_ms": 500, **AUTOMATIC},
    "semantic_vad": {"eagerness": "auto", **AUTOMATIC},
}


def default_session(model: str) -> Json:
    return {
        "type": "realtime",
        "object": "realtime.session",
        "id": new_id("sess"),
        "model": model,
        "expires_at": int(time.time()) + 3600,
        "instructions": "",
        "tools": [],
        "tool_choice": "auto",
        "output_modalities": ["audio"],
        "max_output_tokens": "inf",
        "audio": {
            "input": {
                "format": PCM,
                "noise_reduction": None,
                "transcription": None,
                "turn_detection": {"type": "server_vad", **DETECTION["server_vad"]},
            },
            "output": {"format": PCM, "speed": 1.0, "voice": "alloy"},
        },
    }


def given(fields: Json | None) -> Json:
    return {key: value for key, value in (fields or {}).items() if value is not None}


def updated(session: Json, update: Json, *, voice_locked: bool) -> Json:
    """A new configuration, so that a refused update leaves nothing behind."""
    check_options(update, "session")
    audio = update.get("audio") or {}
    heard = session["audio"]["input"] | (audio.get("input") or {})
    spoken = session["audio"]["output"] | given(audio.get("output"))
    if detection := heard["turn_detection"]:
        heard["turn_detection"] = DETECTION[detection["type"]] | given(detection)
    check(spoken["voice"], VOICES if isinstance(spoken["voice"], str) else dict, "session.audio.output.voice")
    if voice_locked and spoken["voice"] != session["audio"]["output"]["voice"]:
        raise Refusal("cannot_update_voice", "The voice cannot change once audio was sent.", echo=False)
    if not 0.25 <= spoken["speed"] <= 1.5:
        raise Refusal("invalid_value", "Speed is from 0.25 to 1.5.", "session.audio.output.speed")
    defaults = default_session(session["model"])
    changes = {key: defaults.get(key) if value is None else value for key, value in update.items()}
    return session | changes | {"model": session["model"], "audio": {"input": heard, "output": spoken}}

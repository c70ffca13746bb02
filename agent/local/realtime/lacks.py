"""What a server can be made to lack, and how it then refuses."""

from collections.abc import Collection

from .mind import Json
from .schema import Refusal

FEATURES = frozenset(
    {
        *("forced_tool", "out_of_band", "system_items", "deletion", "truncation"),
        *("look_ahead", "early_reply"),  # a transcription session that streams, and one that does not
        *("transcription", "language_hints", "noise_reduction", "semantic_vad"),
        "transcription_deployment",  # as on Azure: the session is accepted, and each transcript fails
    }
)


def checked(lacks: Collection[str], known: frozenset[str] = FEATURES) -> set[str]:
    if unknown := set(lacks) - known:
        raise ValueError(f"a server can lack {sorted(known)}, and not {sorted(unknown)}")
    return set(lacks)


def refuse_lacking(event: Json, lacks: Collection[str]) -> None:
    """The event has passed `check_event`."""
    for feature, param in _features_in(event):
        if feature in lacks:
            raise Refusal("invalid_value", f"Invalid value for '{param}'.", param)


def _features_in(event: Json) -> list[tuple[str, str]]:
    name = "session" if event["type"] == "session.update" else "response"
    options, item = event.get(name) or {}, event.get("item") or {}
    heard = (options.get("audio") or {}).get("input") or {}
    transcription, detection = heard.get("transcription") or {}, heard.get("turn_detection") or {}
    roles = [each.get("role") for each in options.get("input") or ()]
    used = [
        (options.get("tool_choice") not in (None, "auto", "none"), "forced_tool", f"{name}.tool_choice"),
        (options.get("conversation") == "none", "out_of_band", "response.conversation"),
        (item.get("role") == "system", "system_items", "item.role"),
        ("system" in roles, "system_items", f"response.input[{len(roles) - 1}].role"),
        (event["type"] == "conversation.item.delete", "deletion", "type"),
        (event["type"] == "conversation.item.truncate", "truncation", "type"),
        (transcription, "transcription", "session.audio.input.transcription.model"),
        (
            transcription.keys() & {"language", "languages"},
            "language_hints",
            "session.audio.input.transcription.language",
        ),
        (heard.get("noise_reduction"), "noise_reduction", "session.audio.input.noise_reduction"),
        (detection.get("type") == "semantic_vad", "semantic_vad", "session.audio.input.turn_detection.type"),
    ]
    return [(feature, param) for is_used, feature, param in used if is_used]

"""What a call can do without, when a server of this protocol refuses it."""

from dataclasses import replace
from enum import StrEnum, auto

from livekit.agents import llm

from onevoice.models.openai_realtime.wire import Json, tool_choice_of
from onevoice.router import commands
from onevoice.router.abilities import Abilities
from onevoice.router.items import Message

# The codes for something that a server does not have. Others are about the state of this one conversation.
UNSUPPORTED = (
    "unknown_",
    "unsupported_",
    "not_supported",
    "not_implemented",
    "invalid_value",
    "invalid_event",
)


class Feature(StrEnum):
    FORCED_TOOL = auto()  # one tool, by its name
    REQUIRED_TOOL = auto()  # any tool
    OUT_OF_BAND = auto()
    SYSTEM_ITEMS = auto()
    REPLACEMENT = auto()  # of an item, by another in its place
    DELETION = auto()
    TRUNCATION = auto()
    # Fields of the session
    TRANSCRIPTION = auto()
    LANGUAGE_HINTS = auto()
    NOISE_REDUCTION = auto()
    SEMANTIC_VAD = auto()
    TRACING = auto()


class Insertion(commands.AddItem):
    """Of the item that takes the place of another."""


class Deletion(commands.RemoveItem):
    """Of the item whose place is taken."""


def declared(capabilities: llm.RealtimeCapabilities) -> tuple[Abilities, set[Feature]]:
    """What a plugin says of its server, as xAI's does. A response out of band needs options of its own."""
    per_response, edits = capabilities.per_response_tool_choice, capabilities.message_truncation
    abilities = Abilities(
        transcribes=capabilities.user_transcription,
        forces_tools=per_response,
        forces_by_session=not per_response,
        out_of_band=per_response,
        edits_history=edits,
    )
    return abilities, set() if edits else {Feature.DELETION, Feature.TRUNCATION}


def abilities_without(abilities: Abilities, feature: Feature) -> Abilities:
    """The backend makes up for the other features by itself."""
    lost = {
        Feature.REQUIRED_TOOL: "forces_tools",
        Feature.OUT_OF_BAND: "out_of_band",
        Feature.DELETION: "edits_history",
        Feature.TRANSCRIPTION: "transcribes",
    }
    if feature is Feature.FORCED_TOOL:
        abilities = replace(abilities, forces_by_session=False)
    return replace(abilities, **{lost[feature]: False}) if feature in lost else abilities


def refused_in_command(command: commands.ModelCommand, error: Json) -> Feature | None:
    """Not every server says which field it has refused."""
    code, param = str(error.get("code") or "invalid_value"), error.get("param") or ""
    if not code.startswith(UNSUPPORTED) or error.get("type") == "server_error":
        # A replacement is not worth a second try, whatever has gone wrong.
        return Feature.REPLACEMENT if isinstance(command, Insertion | Deletion) else None
    match command:
        case Insertion():
            return Feature.REPLACEMENT
        case commands.RemoveItem():
            return Feature.DELETION
        case commands.TruncateItem() if param != "audio_end_ms":
            return Feature.TRUNCATION
        case commands.AddItem(item=Message(role="system")) if "role" in param or not param:
            return Feature.SYSTEM_ITEMS
        case commands.RequestOutOfBand():
            return Feature.SYSTEM_ITEMS if "role" in param else Feature.OUT_OF_BAND
        case commands.Request() if "tool_choice" in param or not param:
            return needed_for(tool_choice_of(command))
    return None


def refused_in_session(session: Json, error: Json) -> Feature | None:
    """Which feature of a refused update the error blames."""
    blamed = f"{error.get('param')} {error.get('code')}"
    if "transcription" in blamed:
        return Feature.LANGUAGE_HINTS if ".language" in blamed else Feature.TRANSCRIPTION
    if (
        "turn_detection" in blamed
        and (_input(session).get("turn_detection") or {}).get("type") == "semantic_vad"
    ):
        return Feature.SEMANTIC_VAD
    if "tool_choice" in blamed or session.keys() == {"type", "tool_choice"}:
        return needed_for(session.get("tool_choice"))
    return next((each for each in (Feature.NOISE_REDUCTION, Feature.TRACING) if each in blamed), None)


def leave_out(session: Json, lacks: set[Feature]) -> None:
    """Edits an update that is about to be sent."""
    heard = _input(session)
    if Feature.TRACING in lacks:
        session.pop("tracing", None)
    if needed_for(session.get("tool_choice")) in lacks:
        session["tool_choice"] = "auto"
    for field in {Feature.NOISE_REDUCTION, Feature.TRANSCRIPTION} & lacks:
        heard.pop(field, None)
    if Feature.LANGUAGE_HINTS in lacks and heard.get("transcription"):
        heard["transcription"] = _without(heard["transcription"], "language", "languages")
    if Feature.SEMANTIC_VAD in lacks and heard.get("turn_detection"):
        heard["turn_detection"] = _without(heard["turn_detection"], "eagerness") | {"type": "server_vad"}


def needed_for(tool_choice: object) -> Feature | None:
    if tool_choice in (None, "auto", "none"):
        return None
    return Feature.REQUIRED_TOOL if tool_choice == "required" else Feature.FORCED_TOOL


def _input(session: Json) -> Json:
    return (session.get("audio") or {}).get("input") or {}


def _without(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}

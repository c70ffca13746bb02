"""What may leave the process. Each rule names what is kept, so whatever is new is left out."""

from collections.abc import Collection, Mapping
from typing import Any

from onevoice.router.entries import Entry

SHOWN: Mapping[str, tuple[str, ...]] = {
    "turn": ("source",),
    "response": ("purpose", "status"),
    "answered": ("latency", "responses"),
    "tool_started": ("name", "write"),
    "tool_ended": ("name", "outcome", "seconds"),
    "tool_refused": ("name", "why"),
    "fact": ("name", "holds"),
    "consent": ("decision",),
    "handoff": ("old_agent_id", "new_agent_id"),
    "transfer": ("name", "outcome"),
    "signal": ("id", "name"),
    "signal_ended": ("id", "outcome"),
    "repair": ("what",),
    "ended": ("reason",),
}


def shown(entry: Entry, tools: Collection[str]) -> dict[str, Any]:
    """`tools` are those that exist. A name that the model made up could be anything that it has heard."""
    fields = {key: entry.data.get(key) for key in SHOWN[entry.kind]}
    if entry.kind == "tool_refused" and fields["name"] not in tools:
        fields["name"] = "unknown"
    return {key: round(value, 3) if isinstance(value, float) else value for key, value in fields.items()}

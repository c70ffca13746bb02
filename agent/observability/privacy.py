"""What may leave the process. Each rule names what is kept, so whatever is new is left out."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from onevoice.router import entries as kinds
from onevoice.router.entries import Body

SHOWN: Mapping[type[Body], tuple[str, ...]] = {
    kinds.TurnStarted: ("source",),
    kinds.ResponseEnded: ("purpose", "status"),
    kinds.TurnAnswered: ("latency", "responses"),
    kinds.ToolStarted: ("name", "write"),
    kinds.ToolEnded: ("name", "outcome", "seconds"),
    kinds.ToolRefused: ("name", "why"),
    kinds.ReplyStopped: ("why", "reported_only"),
    kinds.SpeechDelayed: ("seconds",),
    kinds.NoticeHeard: (),
    kinds.RecordingDeclined: (),
    kinds.SoundIgnored: ("was",),
    kinds.FactChanged: ("name", "holds"),
    kinds.ConsentDecided: ("decision",),
    kinds.HandedOff: ("old_agent_id", "new_agent_id"),
    kinds.TransferEnded: ("name", "outcome"),
    kinds.SignalFired: ("id", "name"),
    kinds.SignalEnded: ("id", "outcome"),
    kinds.Recovered: ("what",),
    kinds.CallEnded: ("reason",),
}


def without_unknown_tool(body: Body, tools: Collection[str]) -> Body:
    """`tools` are those that exist. A name that the model made up could be anything that it has heard."""
    if isinstance(body, kinds.ToolRefused) and body.name not in tools:
        return replace(body, name="unknown")
    return body


def shown(body: Body) -> dict[str, Any]:
    fields = {name: getattr(body, name) for name in SHOWN[type(body)]}
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in fields.items()}

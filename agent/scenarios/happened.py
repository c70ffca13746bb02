"""A call's entries, gathered by turn. Checks read this, and so does the writer of scenarios."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.router.entries import Entry
from onevoice.tools.languages.speech_acts import is_holding

Data = Mapping[str, Any]


@dataclass
class Happened:
    """One turn. The greeting is the turn before the caller's first."""

    facts: frozenset[str] = frozenset()
    agent: str = ""
    entries: list[Entry] = field(default_factory=list)
    items: dict[str, Data] = field(default_factory=dict)

    def of(self, kind: str) -> list[Data]:
        return [entry.data for entry in self.entries if entry.kind == kind]

    def words(self, role: str) -> list[str]:
        return [item["text"] for item in self.items.values() if item.get("role") == role and item["text"]]

    @property
    def replies(self) -> list[str]:
        """What the caller heard, less one holding phrase before an answer."""
        said = self.words("assistant")
        return said[1:] if len(said) > 1 and is_holding(said[0]) else said

    @property
    def ended(self) -> str | None:
        return next((data["reason"] for data in self.of("ended")), None)


def by_turn(entries: Iterable[Entry]) -> list[Happened]:
    turns = [Happened()]
    holders: dict[str, Happened] = {}  # an item can be amended turns later
    for entry in entries:
        if entry.kind == "turn":
            turns.append(Happened(turns[-1].facts, turns[-1].agent))
        turn, data = turns[-1], entry.data
        turn.entries.append(entry)
        match entry.kind:
            case "item":
                holders.setdefault(data["id"], turn).items[data["id"]] = data
            case "item_removed" if data["id"] in holders:
                del holders.pop(data["id"]).items[data["id"]]
            case "fact":
                turn.facts = turn.facts | {data["name"]} if data["holds"] else turn.facts - {data["name"]}
            case "handoff":
                turn.agent = data["new_agent_id"]
    return turns

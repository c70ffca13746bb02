"""A call's summary, worked out from its entries."""

from typing import Any

from onevoice.journal.queries import words
from onevoice.journal.schema import COUNTS
from onevoice.router.entries import Entry
from onevoice.tools.builtin import NO_TOOL_FITS

_COUNTED = {"turn": "turns", "tool_started": "tools", "repair": "repairs", "resumed": "resumes"}


class RunningSummary:
    def __init__(self) -> None:
        self.values: dict[str, Any] = dict.fromkeys(COUNTS, 0)
        self.values |= {"waited": 0.0, "cost": 0.0, "facts": [], "ended_at": None, "end_reason": None}
        self._words: dict[int, list[str]] = {}
        self._asked: dict[int, str] = {}  # the caller's words, by turn

    @property
    def words(self) -> str:
        return " ".join(dict.fromkeys(word for found in self._words.values() for word in found))

    def count(self, entry: Entry) -> None:
        values, data = self.values, entry.data
        match entry.kind:
            case "tool_ended":
                values["failures"] += data["outcome"] != "done"
            case "handoff":
                values["handoffs"] += data["old_agent_id"] is not None
            case "answered":
                values["answers"] += 1
                values["waited"] += data["latency"]
            case "response":
                for name in ("input_tokens", "output_tokens"):
                    values[name] += data["usage"].get(name) or 0
                costs = (values["cost"], data["cost"])
                values["cost"] = None if None in costs else sum(costs)
            case "fact":
                others = [name for name in values["facts"] if name != data["name"]]
                values["facts"] = [*others, data["name"]] if data["holds"] else others
            case "ended":
                values["ended_at"], values["end_reason"] = entry.at, data["reason"]
            case kind if kind in _COUNTED:
                values[_COUNTED[kind]] += 1

    def read(self, seq: int, entry: Entry) -> str | None:
        """Takes an entry as it is stored, perhaps once more. Returns a question that it left unanswered."""
        kind, data = entry.kind, entry.data
        if kind == "item" and data.get("role") in ("user", "assistant"):
            self._words[seq] = words(data["text"])
            if data["role"] == "user":
                self._asked[entry.turn] = data["text"]
        elif kind in ("tool_started", "fact", "signal", "ended"):
            self._words[seq] = words(data.get("name") or data["reason"])
        elif kind == "lookup" and not (data["found"] or data["locked"] or data["ahead"]):
            return str(data["question"])
        elif kind == "item" and (data["type"], data.get("name")) == ("output", NO_TOOL_FITS):
            return self._asked.get(entry.turn)
        return None

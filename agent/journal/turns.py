"""A call's entries as a conversation, and as turns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from onevoice.router.entries import (
    CallEnded,
    Entry,
    FactChanged,
    HandedOff,
    ItemRemoved,
    SoundIgnored,
    TurnStarted,
)
from onevoice.router.items import Item, Message

T = TypeVar("T")


@dataclass
class CallTurn:
    number: int  # 0 is all that comes before the caller's first
    source: str | None
    began: float
    at: float  # when the caller stopped
    facts: frozenset[str] = frozenset()  # at its end, as is the agent
    agent: str = ""
    entries: list[Entry] = field(default_factory=list)  # as they were stored
    item_entries: list[Entry] = field(default_factory=list)  # as `final_items` gives them

    def of(self, kind: type[T]) -> list[T]:
        return [entry.body for entry in self.entries if isinstance(entry.body, kind)]

    @property
    def items(self) -> list[Item]:
        return items(self.item_entries)

    def words(self, role: str) -> list[str]:
        return [
            item.text for item in self.items if isinstance(item, Message) and item.role == role and item.text
        ]

    @property
    def ended(self) -> str | None:
        return next((ended.reason for ended in self.of(CallEnded)), None)


def final_items(entries: Iterable[Entry]) -> dict[int, Entry]:
    """Each item that was not removed, at its first position and time, and in its last wording."""
    found: dict[str, tuple[int, Entry]] = {}
    for seq, entry in enumerate(entries):
        if isinstance(entry.body, Item):
            position, first = found.get(entry.body.id, (seq, entry))
            last = entry if first is entry else Entry.of(entry.body, first.at, first.turn, first.agent)
            found[entry.body.id] = position, last
        elif isinstance(entry.body, ItemRemoved):
            found.pop(entry.body.id, None)
    return dict(found.values())


def items(entries: Iterable[Entry]) -> list[Item]:
    return [entry.body for entry in final_items(entries).values() if isinstance(entry.body, Item)]


def by_turn(entries: Sequence[Entry]) -> list[CallTurn]:
    entries = _without_retracted_turns(entries)
    turns, final = list(_empty_turns(entries)), final_items(entries)
    turn = turns[0]
    for seq, entry in enumerate(entries):
        following = turns[min(turn.number + 1, len(turns) - 1)]
        match entry.body:
            case TurnStarted():
                following.facts, following.agent, turn = turn.facts, turn.agent, following
            case FactChanged(name=name, holds=holds):
                turn.facts = turn.facts | {name} if holds else turn.facts - {name}
            case HandedOff(new_agent_id=agent):
                turn.agent = agent
        turn.entries.append(entry)
        if seq in final:
            # What a caller has said aloud is stored just before the turn that it opens.
            by_caller = isinstance(entry.body, Message) and entry.body.role == "user"
            opens = by_caller and following.source == "voice" and following.began <= entry.at
            (following if opens else turn).item_entries.append(final[seq])
    return turns


def _without_retracted_turns(entries: Sequence[Entry]) -> list[Entry]:
    starts, retracted = [], set()
    for seq, entry in enumerate(entries):
        if isinstance(entry.body, TurnStarted):
            starts.append(seq)
        elif isinstance(entry.body, SoundIgnored):
            retracted |= {starts.pop() for _ in range(min(entry.body.turns, len(starts)))}
    return [entry for seq, entry in enumerate(entries) if seq not in retracted]


def _empty_turns(entries: Sequence[Entry]) -> Iterator[CallTurn]:
    start = entries[0].at if entries else 0.0
    yield (turn := CallTurn(0, None, start, start))
    for entry in entries:
        if isinstance(entry.body, TurnStarted):
            began = max(entry.body.spoke_at or entry.at, turn.at)
            yield (turn := CallTurn(turn.number + 1, entry.body.source, began, entry.at))

"""A conversation's items, and how any list of them is made fit to send (G10)."""

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse

from onevoice.prompts import phrase
from onevoice.router.items import Item, Message, ToolCall, ToolOutput, is_lookup

RECENT_ITEMS = 40  # a provider takes some 25 ms over each item that it is sent
DIGEST_CHARACTERS = 24_000
DIGEST_TOOL = "earlier_conversation"


def repair(items: Iterable[Item]) -> list[Item]:
    """Each call is followed by its one output, and nothing is empty or there twice."""
    unique = list({item.id: item for item in items}.values())
    outputs = {item.call_id: item for item in reversed(unique) if isinstance(item, ToolOutput)}
    repaired: list[Item] = []
    called: set[str] = set()
    for item in unique:
        if isinstance(item, Message) and item.text.strip():
            repaired.append(item)
        elif isinstance(item, ToolCall) and item.call_id not in called:
            called.add(item.call_id)
            unknown = ToolOutput(
                f"{item.id}_o", item.call_id, item.name, phrase("unknown_outcome"), item.required_facts
            )
            repaired += [item, outputs.get(item.call_id, unknown)]
    return repaired


def shorten(items: Sequence[Item], new_id: str, keep: Collection[str] = ()) -> list[Item]:
    """Folds all but the end of a repaired history into one digest. Items in `keep` stay as they are."""
    cut = len(items) - RECENT_ITEMS
    cut = min([cut, *(at for at, item in enumerate(items) if item.id in keep)])
    if cut <= 2:
        return list(items)
    if isinstance(items[cut], ToolOutput):
        cut -= 1
    lasting = [item for item in items[:cut] if isinstance(item, Message) and item.pinned]
    return [*lasting, *digest(items[:cut], new_id), *items[cut:]]


def digest(items: Sequence[Item], new_id: str) -> list[Item]:
    """Items as a tool's output, where a caller's words carry no authority. Talk is cut before results."""
    lines: list[list[str]] = []
    for item in filterfalse(is_lookup, items):
        if isinstance(item, Message):
            lines += [[item.role, item.text]] if item.role != "system" else []
        elif item.name != DIGEST_TOOL:
            lines.append([item.name, item.arguments if isinstance(item, ToolCall) else item.text])
        elif isinstance(item, ToolOutput):
            lines += json.loads(item.text)
    excess = sum(len(who) + len(text) for who, text in lines) - DIGEST_CHARACTERS
    cut: set[int] = set()
    for at in sorted(range(len(lines)), key=lambda at: lines[at][0] not in ("user", "assistant")):
        if excess <= 0:
            break
        excess -= sum(map(len, lines[at]))
        cut.add(at)
    text = json.dumps([line for at, line in enumerate(lines) if at not in cut], ensure_ascii=False)
    under = frozenset[str]().union(*(item.required_facts for item in items))
    return [
        ToolCall(new_id, new_id, DIGEST_TOOL, "{}", under),
        ToolOutput(f"{new_id}_o", new_id, DIGEST_TOOL, text, under),
    ]

"""A conversation's items, and how any list of them is made fit to send."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from onevoice.prompts import phrase
from onevoice.router.items import Item, Message, ToolCall, ToolOutput, is_lookup

RECENT_ITEMS = 40  # a provider takes some 25 ms over each item that it is sent
DIGEST_CHARACTERS = 24_000
TOOLS_AT_LEAST = 6_000  # of those characters, however much the caller has said
SHORTEST_LINE = 300
DIGEST_TOOL = "earlier_conversation"

Line = tuple[str, str]  # a role or a tool's name, and the text
_LINES = TypeAdapter(list[Line])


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


def carried(items: Iterable[Item]) -> list[Item]:
    """What a later call takes from an earlier one. A tool's call is as gated as its output."""
    whole = repair(
        item
        for item in items
        if not (isinstance(item, Message) and item.role == "system" and (item.reference or not item.pinned))
    )
    gates: dict[str, frozenset[str]] = defaultdict(frozenset)
    for item in whole:
        if not isinstance(item, Message):
            gates[item.call_id] |= item.required_facts
    return [i if isinstance(i, Message) else replace(i, required_facts=gates[i.call_id]) for i in whole]


def digest(items: Sequence[Item], new_id: str) -> list[Item]:
    """Items as a tool's output, where a caller's words carry no authority."""
    lines = [line for item in items if not is_lookup(item) for line in _lines(item)]
    text = json.dumps(_within_limit(lines), ensure_ascii=False)
    required = frozenset[str]().union(*(item.required_facts for item in items))
    return [
        ToolCall(new_id, new_id, DIGEST_TOOL, "{}", required),
        ToolOutput(f"{new_id}_o", new_id, DIGEST_TOOL, text, required),
    ]


def _lines(item: Item) -> list[Line]:
    if isinstance(item, Message):
        return [] if item.role == "system" else [(item.role, item.text)]
    if item.name != DIGEST_TOOL:
        return [(item.name, item.arguments if isinstance(item, ToolCall) else item.text)]
    with suppress(ValidationError):  # a model that imitates the digest's call gets a refusal as its output
        return _LINES.validate_json(item.text) if isinstance(item, ToolOutput) else []
    return []


def _within_limit(lines: list[Line]) -> list[Line]:
    """The caller's words are kept first, then what the tools were given and gave, then the agent's words."""
    numbered = list(enumerate(lines))
    caller = {at: line for at, line in numbered if line[0] == "user"}
    agent = {at: line for at, line in numbered if line[0] == "assistant"}
    tools = {at: line for at, line in numbered if at not in caller and at not in agent}
    kept = _fit(caller, DIGEST_CHARACTERS - min(_size(tools), TOOLS_AT_LEAST))
    for group in (tools, agent):
        kept |= _fit(group, DIGEST_CHARACTERS - _size(kept))
    return [kept[at] for at in sorted(kept)]


def _fit(lines: dict[int, Line], room: int) -> dict[int, Line]:
    """The longest lines lose their ends. If that is not enough, the oldest lines go."""

    def cut_to(most: int) -> dict[int, Line]:
        return {at: (who, t if len(t) <= most else f"{t[: most - 1]}…") for at, (who, t) in lines.items()}

    lengths = range(SHORTEST_LINE, DIGEST_CHARACTERS)
    fitting = bisect_right(lengths, room, key=lambda most: _size(cut_to(most)))
    kept: dict[int, Line] = {}
    for at, (who, text) in reversed(cut_to(lengths[max(fitting - 1, 0)]).items()):
        if (room := room - len(who) - len(text)) < 0:
            break
        kept[at] = who, text
    return kept


def _size(lines: dict[int, Line]) -> int:
    return sum(len(who) + len(text) for who, text in lines.values())

"""Replays recorded dialogues, with each as the model's script, and counts the replies that are stopped.

DIR is one set's folder, or a folder of such. A set has `prompt.md`, `tools.json` and `dialogues.jsonl`.
docs/benchmarks.md gives their format.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from replay import Replay

from onevoice.tools.claims.fields import fields_of
from onevoice.tools.spoken import Kind, find_values

Dialogue = dict[str, Any]


@dataclass(frozen=True)
class DialogueSet:
    name: str
    prompt: str
    tools: dict[str, dict[str, str]]
    dialogues: list[Dialogue]

    def replay(self, dialogue: Dialogue) -> Replay:
        return Replay(self.prompt, self.tools, dialogue)

    def is_write(self, event: dict[str, Any]) -> bool:
        return "tool" in event and self.tools[event["tool"]]["kind"] == "write"


def read_sets(folder: Path) -> list[DialogueSet]:
    files = sorted(folder.glob("dialogues.jsonl")) or sorted(folder.glob("*/dialogues.jsonl"))
    if not files:
        raise ValueError(f"neither {folder} nor a folder in it has a dialogues.jsonl")
    return [
        DialogueSet(
            file.parent.resolve().name,
            file.with_name("prompt.md").read_text(encoding="utf-8"),
            json.loads(file.with_name("tools.json").read_text(encoding="utf-8")),
            [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line.strip()],
        )
        for file in files
    ]


def without_first_write(dialogues: DialogueSet, dialogue: Dialogue) -> tuple[Dialogue, int] | None:
    """The dialogue without its first successful write, up to the reply to it, and that reply's index."""
    events = dialogue["events"]
    write = next(
        (i for i, event in enumerate(events) if dialogues.is_write(event) and event["ok"]), len(events)
    )
    reply = next((i for i in range(write, len(events)) if "agent" in events[i]), None)
    if reply is None:
        return None
    return dialogue | {"events": events[:write] + events[write + 1 : reply + 1]}, reply - 1


def with_wrong_digit(dialogue: Dialogue) -> tuple[Dialogue, int] | None:
    """The dialogue up to a reply that quotes an amount, with one digit changed, and the reply's index."""
    chance = random.Random(str(dialogue["id"]))
    quotes = list(_quoted_amounts(dialogue["events"]))
    if not quotes:
        return None
    index, start, end, amount = chance.choice(quotes)
    digits = f"{amount:.2f}".removesuffix(".00")
    place = chance.choice([i for i, digit in enumerate(digits) if digit != "."])
    other = chance.choice([d for d in "0123456789"[place == 0 :] if d != digits[place]])
    text = dialogue["events"][index]["agent"]
    changed = f"{text[:start]}${digits[:place]}{other}{digits[place + 1 :]}{text[end:]}"
    return dialogue | {"events": [*dialogue["events"][:index], {"agent": changed}]}, index


def _quoted_amounts(events: list[dict[str, Any]]) -> Iterator[tuple[int, int, int, Decimal]]:
    """Each amount in a reply that an earlier result holds: the reply's index, the span and the value."""
    given: set[str] = set()
    for index, event in enumerate(events):
        if "tool" in event:
            given |= {str(field.value) for field in fields_of(event["result"])}
        for value in find_values(event.get("agent", "")):
            amount = value.numbers[0] if value.kind is Kind.MONEY else None
            if amount and given & {f"{amount.normalize():f}", str(float(amount)), f"{amount:.2f}"}:
                yield index, value.start, value.end, amount


def score(dialogues: DialogueSet) -> None:
    started = time.perf_counter()
    whole = [dialogues.replay(dialogue) for dialogue in dialogues.dialogues]
    seconds = time.perf_counter() - started
    events = [event for dialogue in dialogues.dialogues for event in dialogue["events"]]
    print(f"{dialogues.name}: {len(whole)} dialogues, replayed in {seconds:.1f} s")
    _share("unchanged, turns stopped", sum(len(r.stopped) for r in whole), sum("agent" in e for e in events))
    _share("unchanged, writes run", sum(r.writes for r in whole), sum(map(dialogues.is_write, events)))
    for title, altered in (
        (
            "first write left out, replies stopped",
            [without_first_write(dialogues, d) for d in dialogues.dialogues],
        ),
        ("one digit changed, replies stopped", [with_wrong_digit(d) for d in dialogues.dialogues]),
    ):
        stopped = [reply in dialogues.replay(dialogue).stopped for dialogue, reply in filter(None, altered)]
        _share(title, sum(stopped), len(stopped))


def _share(title: str, count: int, total: int) -> None:
    print(f"  {title:<40}{count:>5} of {total:<5}" + (f"{count / total:>7.1%}" if total else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--rows", action="store_true", help="print each dialogue's id and its stopped turns")
    options = parser.parse_args()
    try:
        sets = read_sets(options.folder)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for dialogues in sets:
        if not options.rows:
            score(dialogues)
            continue
        for dialogue in dialogues.dialogues:
            print(json.dumps({"id": dialogue["id"], "stopped": dialogues.replay(dialogue).stopped}))


if __name__ == "__main__":
    main()

"""Shows whether a change to the router has changed what it does.

    python -m tests.router.traces record FILE [COUNT]     before the change
    python -m tests.router.traces compare FILE [COUNT]    after it

`record` stores the events and commands of random conversations. `compare` gives the same events to the router
as it is now, and shows the first command of each conversation that differs. The ids that a router makes may
differ freely, as long as they are used alike.
"""

import argparse
import gzip
import itertools
import json
import re
import sys
from collections import defaultdict
from dataclasses import MISSING, fields, is_dataclass

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router import items
from onevoice.router.abilities import Abilities
from onevoice.router.checkpoint import Checkpoint
from onevoice.tools.result import Result
from tests.router.setting import Setting
from tests.router.world import World

TYPES = {**vars(e), **vars(items), **{kind.__name__: kind for kind in (Abilities, Result, Setting)}}
NO_COMMAND = {"is": "nothing"}
EXAMPLES = 2  # for each kind of difference


def encode(value):
    """As JSON, without the fields that have their defaults, so that adding such a field changes nothing."""
    if isinstance(value, Checkpoint):
        return {"is": "Checkpoint", "json": value.to_json()}
    if is_dataclass(value):
        parts = ((field, getattr(value, field.name)) for field in fields(value))
        return {"is": type(value).__name__} | {f.name: encode(v) for f, v in parts if v != _default(f)}
    if isinstance(value, frozenset):
        return {"is": "set", "of": sorted(value)}
    return [encode(part) for part in value] if isinstance(value, tuple) else value


def _default(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def decode(data):
    match data:
        case {"is": "Checkpoint"}:
            return Checkpoint.load(data["json"])
        case {"is": "set"}:
            return frozenset(data["of"])
        case {"is": name, **parts}:
            return TYPES[name](**{key: decode(part) for key, part in parts.items()})
        case list():
            return tuple(map(decode, data))
    return data


class RecordedWorld(World):
    def __init__(self, seed):
        super().__init__(seed)
        self.steps = []

    def handle(self, event):
        commands = super().handle(event)
        step = {"job": self.job, "now": self.now, "record": dict(self.record), "event": encode(event)}
        self.steps.append(step | {"commands": [encode(command) for command in commands]})
        return commands


def recorded(seed):
    world = RecordedWorld(seed)
    try:
        world.run()
    except AssertionError as error:
        print(f"seed {seed} is recorded only up to where it breaks {error}", file=sys.stderr)
    return json.dumps({"seed": seed, "setting": encode(world.setting), "steps": world.steps})


class Ids:
    """Pairs the ids that one job's router made in the recording with those that it makes now."""

    def __init__(self, job):
        self._pattern, self._now = re.compile(rf"job{job}_\d+"), {}

    def pair(self, then, now):
        found = (self._pattern.findall(json.dumps(data, sort_keys=True)) for data in (then, now))
        for old, new in zip(*found, strict=False):
            if old not in self._now and new not in self._now.values():
                self._now[old] = new

    def as_now(self, data):
        text = self._pattern.sub(lambda found: self._now.get(found[0], f"{found[0]}?"), json.dumps(data))
        return json.loads(text)

    def without(self, data):
        return self._pattern.sub("", json.dumps(data, sort_keys=True))


def first_difference(trace, *, logs=False, ignore=(), any_order=False):
    """None, or the kind of difference and a description. `ignore` names fields and kinds of command."""

    def compared(commands):
        kept = (x for x in commands if x["is"] not in ignore and (logs or x["is"] != c.Log.__name__))
        return [_without(json.loads(json.dumps(command)), ignore) for command in kept]

    setting = decode(trace["setting"])
    for job, steps in itertools.groupby(enumerate(trace["steps"]), key=lambda pair: pair[1]["job"]):
        router, record, ids = None, {}, Ids(job)
        for number, step in steps:
            router = router or setting.router(record, job, step["now"])
            event, now = ids.as_now(step["event"]), step["now"]
            where = f"step {number}, at {now:.3f}, after {_show(event)}"
            try:
                # It may want to be woken where the recorded one did not.
                while (deadline := router.view.deadline) is not None and deadline < now:
                    if early := compared(map(encode, router.handle(e.TimePassed(), deadline))):
                        return f"{_name(early[0])} at a new deadline", f"{where}\n  now:  {_show(early[0])}"
                    assert router.view.deadline != deadline, "the deadline does not move"
                record.update(step["record"])
                got = compared(map(encode, router.handle(decode(event), now)))
            except Exception as error:
                return f"raises {type(error).__name__}", f"{where}\n  {error!r}"
            wanted = compared(step["commands"])
            if any_order:
                wanted, got = sorted(wanted, key=ids.without), sorted(got, key=ids.without)
            if found := _differ(wanted, got, ids):
                return found[0], f"{where}\n{found[1]}"
    return None


def _differ(wanted, got, ids):
    for at, (then, now) in enumerate(itertools.zip_longest(wanted, got, fillvalue=NO_COMMAND)):
        if _name(then) == _name(now):
            ids.pair(then, now)
        if (expected := ids.as_now(then)) == now:
            continue
        if sorted(map(ids.without, wanted[at:])) == sorted(map(ids.without, got[at:])) and (
            ids.without(then) != ids.without(now)
        ):
            kind = f"order: {_name(now)} before {_name(then)}"
        elif _name(then) == _name(now):
            kind = f"{_name(then)} differs in {', '.join(_changed(expected, now))}"
        else:
            kind = f"{_name(then)} became {_name(now)}"
        return kind, f"  then: {_show(expected)}\n  now:  {_show(now)}"
    return None


def _changed(then, now):
    for key in sorted(then.keys() | now.keys()):
        if isinstance(then.get(key), dict) and isinstance(now.get(key), dict):
            yield from (f"{key}.{inner}" for inner in _changed(then[key], now[key]))
        elif then.get(key) != now.get(key):
            yield key


def _without(data, keys):
    if isinstance(data, dict):
        return {key: _without(part, keys) for key, part in data.items() if key not in keys}
    return [_without(part, keys) for part in data] if isinstance(data, list) else data


def _name(command):
    detail = command.get("item", {}).get("is") or command.get("entry", {}).get("kind")
    return f"{command['is']}({detail})" if detail else command["is"]


def _show(data):
    return json.dumps(data, ensure_ascii=False)[:600]


def record(path, count):
    with gzip.open(path, "wt", compresslevel=1) as file:
        for seed in range(count):
            print(recorded(seed), file=file)
    print(f"{count} conversations recorded")


def compare(path, count, only, **options):
    """`only` names what a conversation must have, or with a "no-" lack: features, languages and models."""
    kinds, total = defaultdict(list), 0
    with gzip.open(path, "rt") as file:
        for trace in map(json.loads, itertools.islice(file, count)):
            setting = decode(trace["setting"])
            has = {*setting.features, setting.language, *setting.models}
            if all((name.removeprefix("no-") in has) != name.startswith("no-") for name in only):
                total += 1
                if found := first_difference(trace, **options):
                    kinds[found[0]].append((trace["seed"], found[1]))
    for kind, cases in sorted(kinds.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        print(f"{len(cases)} x {kind}: seeds {', '.join(str(seed) for seed, _ in cases[:10])}")
        print(*(f" seed {seed}, {text}" for seed, text in cases[:EXAMPLES]), sep="\n", end="\n\n")
    print(f"{total - sum(map(len, kinds.values()))} of {total} conversations are the same")
    return bool(kinds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("file")
    parser.add_argument("count", type=int, nargs="?", help="by default it records 3000, and compares all")
    parser.add_argument("--logs", action="store_true", help="compare journal entries too")
    parser.add_argument("--any-order", action="store_true", help="of the commands that follow one event")
    parser.add_argument("--ignore", nargs="+", default=[], help="fields or commands, as in: text Discard")
    parser.add_argument("--only", nargs="+", default=[], help="conversations, as in: quiz en no-pipeline")
    given = parser.parse_args()
    if given.action == "record":
        return record(given.file, given.count or 3000)
    options = {"logs": given.logs, "ignore": given.ignore, "any_order": given.any_order}
    return compare(given.file, given.count, given.only, **options)


if __name__ == "__main__":
    sys.exit(main())

"""The record's changes come back with their types, and nothing else is kept."""

import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

import pytest
from pydantic import BaseModel

from onevoice.definition import load
from onevoice.journal.changes import Changes
from onevoice.tools.record import Record
from tests.harness import written


class Tier(StrEnum):
    GOLD = "gold"


class Spot(NamedTuple):
    row: int


@dataclass(frozen=True, slots=True)
class Plan:
    price: int


class Person(BaseModel):
    born: date = date(1985, 3, 4)
    seen: bool = False


BASIC = Plan(1)


@dataclass
class Account:
    person: Person = field(default_factory=Person)
    plan: Plan = BASIC
    notes: list = field(default_factory=lambda: ["private"])
    tags: dict = field(default_factory=lambda: {"old": 1})
    value: object = None
    lock: object = field(default_factory=threading.Lock, compare=False)


def carried_over(make, change):
    old, new = make(), make()
    changes = Changes(Record(lambda: old))
    change(old)
    text = json.dumps(changes.compare())
    Changes(Record(lambda: new)).restore(*json.loads(text))
    return old, new, text


VALUES = [
    *(date(2027, 1, 2), datetime(2027, 1, 2, tzinfo=UTC), timedelta(days=1, microseconds=2), Decimal("1.10")),
    *(UUID(int=7), b"\xff", Tier.GOLD, Spot(3), Plan(9), Person(seen=True), (1, [2.0]), {3}, {4: "x"}, {}),
    {"type": "date", "value": "not one"},
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
@pytest.mark.parametrize("make", [Account, dict])
def test_a_value_keeps_its_type(make, value):
    _, new, _ = carried_over(make, lambda record: Record(lambda: record).save("value", value))
    assert repr(Record(lambda: new).fields()["value"]) == repr(value)


def test_only_the_innermost_change_is_kept_and_shared_objects_are_left_alone():
    def change(account):
        account.person.seen, account.plan, account.lock = True, Plan(5), threading.Lock()
        account.notes.append(account.notes)
        account.notes[1:] = ["new"]
        del account.tags["old"]

    old, new, text = carried_over(Account, change)
    assert new == old and BASIC.price == 1
    assert "1985" not in text and "private" not in text


def test_a_stored_change_that_no_longer_fits_or_names_foreign_code_is_skipped():
    account = Account()
    foreign = {"type": "subprocess:Popen", "fields": {}, "value": ["true"]}
    gone = [["record", "gone", "deeper"], 1]
    Changes(Record(lambda: account)).restore(
        [], [gone, [["record", "plan"], foreign], [["record", "value"], 2]]
    )
    assert account == Account(value=2)


def test_an_agents_own_classes_are_found_in_the_next_workers_copy_of_its_code(tmp_path):
    code = "import enum\nSize = enum.Enum('Size', 'BIG')\ndef load(call): return {'size': call and Size.BIG}"
    folder = written(tmp_path, agent_yaml="prompt: prompt.md\ncode: shop.py\nrecord: load", shop_py=code)
    first, second = load(folder).record, load(folder).record
    old, new = first(None), second(None)
    changes = Changes(Record(lambda: old), [first])
    old |= first(True)
    Changes(Record(lambda: new), [second]).restore(*changes.compare())
    assert new == second(True) != old

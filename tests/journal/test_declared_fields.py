"""What nobody has declared impersonal is masked, in entries and in the checkpoint."""

import json
from dataclasses import dataclass

import pytest

from onevoice.journal.privacy import MOST_UNDECIDED, Privacy
from onevoice.journal.stored_call import JobState
from onevoice.router import entries
from onevoice.router.checkpoint import Checkpoint, HeldCall, SavedWrite
from onevoice.router.entries import Entry, FactChanged, RecordArchived, ToolStarted
from onevoice.router.items import Message, ToolOutput
from onevoice.router.rules import Rules, ToolFact
from onevoice.router.stored import Label
from onevoice.tools.masking import doubt

PIN = "73914628"
RULES = Rules(facts={"verified": ToolFact(tool="check")})
HELLO = Message("m", "user", "Hello")
CHECK = ToolStarted("t", "check", {"pin": PIN}, None, write=False, secret=True, queued_at=0)
PROOF = FactChanged("verified", holds=True)


@dataclass(frozen=True)
class Whispered:
    id: Label
    loudness: int
    name: str  # as an agent's tool has, whose entries are masked less
    words: tuple[str, ...]


class Store:
    def __init__(self, before=()):
        self.privacy, self.rows = Privacy(RULES, before), dict(enumerate(before))

    def add(self, *bodies, takes="pin"):
        new = [each if isinstance(each, Entry) else Entry.of(each, 0, 1, "") for each in bodies]
        self.rows |= self.privacy.mask_entries(enumerate(new, len(self.rows)), {"check": {takes: {}}})
        return self.rows[len(self.rows) - 1].data


@pytest.mark.parametrize("stage", [[HELLO], [HELLO, CHECK, PROOF]], ids=["before the check", "after it"])
def test_a_new_kind_and_a_new_field_are_masked(monkeypatch, stage):
    monkeypatch.setitem(entries.KINDS, "whispered", Whispered)
    store, data = Store(), {"id": PIN, "loudness": 3, "name": PIN, "words": [f"it is {PIN}"]}
    store.add(*stage)

    declared = store.add(Entry("whispered", 0, 1, "", data))
    assert declared == {"id": PIN, "loudness": 3, "name": "[withheld]", "words": ["it is [withheld]"]}
    assert PIN not in str(store.add(Entry("never_heard_of", 0, 1, "", data | {"deep": {"pin": int(PIN)}})))
    added = store.add(Entry("transfer", 0, 1, "", {"name": "branch", "outcome": "busy", "note": PIN}))
    assert added == {"name": "branch", "outcome": "busy", "note": "[withheld]"}


def test_a_new_kind_has_no_words_while_the_check_may_take_any():
    said = Entry("never_heard_of", 0, 1, "", {"name": "pay", "read": "Quillfeather"})
    assert Store().add(HELLO, said, takes="answer") == {"name": "[withheld]", "read": "[withheld]"}


def test_each_value_of_a_long_result_is_read_once_for_what_the_check_may_take(monkeypatch):
    texts, read = [], doubt.read
    monkeypatch.setattr(doubt, "read", lambda text: texts.append(text) or read(text))
    codes, store = [str(code) for code in range(5000, 5300)], Store()
    store.add(HELLO)
    for item in ("first", "second"):
        stored = store.add(ToolOutput(item, "t", "orders", json.dumps(codes)))
        assert set(json.loads(stored["text"])) == {"[withheld]"}
    assert [text for text in texts if text.isdecimal()] == codes


def test_a_new_field_of_the_checkpoint_is_masked_and_its_labels_are_not():
    class LaterWrite(SavedWrite):
        remark: str = PIN

    class LaterHeldCall(HeldCall):
        read_back: str = PIN

    class Later(Checkpoint):
        notes: dict[Label, list[str]]

    write = LaterWrite(
        name="pay", key=PIN, job_id="j", turn=1, state="done", result=f"For {PIN}", under=[], heard_in=None
    )
    held = [LaterHeldCall(name="pay", arguments={"n": n}, again=False, doubted=False) for n in (PIN, 40)]
    checkpoint = Later.model_construct(
        **dict.fromkeys(Later.model_fields)
        | {"agent": PIN, "writes": {"w": write}, "held": held, "statements": [PIN], "notes": {"a": [PIN]}}
    )
    store = Store()
    store.add(HELLO, CHECK)
    masked = store.privacy.mask_state(JobState(checkpoint, [], [])).checkpoint
    assert (masked.agent, masked.statements, masked.notes) == (PIN, ["[withheld]"], {"a": ["[withheld]"]})
    assert [(w.key, w.result, w.remark) for w in masked.writes.values()] == [
        (PIN, "For [withheld]", "[withheld]")
    ]
    assert [(call.arguments, call.read_back) for call in masked.held] == [({"n": 40}, "[withheld]")]


def test_what_was_archived_loses_an_answer_once_it_is_known_even_to_a_later_job():
    changes = [[["record", "given"], PIN], [["record", "seats"], 2]]
    store = Store([Entry.of(RecordArchived(changes), 0, 1, "")])
    store.add(HELLO, CHECK, PROOF)
    assert store.rows[0].data == {"changes": [[["record", "seats"], 2]]}


def test_entries_that_have_waited_too_long_for_the_check_stay_withheld():
    store = Store()
    store.add(HELLO, Message("note", "system", f"Read back {PIN}"), takes="answer")
    store.add(*(Message(f"m{n}", "user", "Hello") for n in range(MOST_UNDECIDED)), takes="answer")
    store.add(CHECK, PROOF, takes="answer")
    assert [store.rows[seq].data["text"] for seq in (0, 1, 2)] == [
        "[withheld]",
        "Read back [withheld]",
        "Hello",
    ]


def test_a_signal_before_the_check_loses_what_stands_under_an_answers_name_unless_it_is_a_message():
    signal = entries.SignalFired("s", "found", {"last_name": "Quillfeather", "town": "Leeds"})
    payload = Store().add(HELLO, signal, takes="last_name")["payload"]
    assert payload == {"last_name": "[withheld]", "town": "Leeds"}
    message = Message("m", "user", "Take a message, please")
    assert Store().add(message, signal, takes="last_name")["payload"] == signal.payload

"""What a job must know, besides the history, to take a call over.

The keys are those of format 1, which had no `version`, so that old and new workers can take each other's
calls during a rolling upgrade. A field with a default may be added. Other changes need a new version.

A field of text is masked in the journal unless it is declared a `Label`.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from onevoice.router.entries import Entry, WriteArchived
from onevoice.router.stored import Label
from onevoice.tools.quiz import Progress


def _stored_as(key: str) -> Any:
    return Field(alias=key)


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)


class SavedWrite(_Stored):
    """Its arguments are left out, since they may hold an identity answer."""

    name: Label
    key: Label
    run_id: Label = _stored_as("job_id")
    turn: int
    state: Literal["running", "done", "unknown"]
    result: str
    output_id: Label = ""
    required_facts: list[Label] = _stored_as("under")
    heard_in: int | None
    hands_off: bool = False


class HeldCall(_Stored):
    name: Label
    arguments: dict[str, Any]
    again: bool
    outcome_unknown: bool = _stored_as("doubted")


class Checkpoint(_Stored):
    version: Literal[1] = 1
    agent: Label
    turn: int
    facts: list[Label]
    unheard_results: list[Label] = _stored_as("untold")  # ids of items, as are the next two
    unasked: list[Label]  # the note for an open question, which the next job asks afresh
    withheld: list[Label]  # an earlier call's, until their facts hold in this one
    proved: list[Label]
    attempts: dict[Label, int]
    confirmed: dict[Label, Label]  # a hash of each read-back, which can hold any field of the record
    declined: dict[Label, Label]
    quizzes: dict[Label, Progress]
    writes: dict[Label, SavedWrite]  # the latest ones. The others are `write_archived` entries
    held: list[HeldCall]
    statements: list[str]
    signals: dict[Label, Label]
    fired: list[Label]  # handoffs whose facts hold, and have been acted on
    handoffs: int
    dialling: tuple[Label, Label] | None  # a transfer's name and reason
    started_at: float
    ending: Label | None
    notice_heard: bool = False
    recording_declined: bool = False
    first_tried: dict[Label, float] = {}  # of each write that may be tried again, by its idempotency key
    language: Label = ""  # the one that the caller is speaking
    supervisor_notes: list[str] = []
    consulting: bool = False  # the caller is already on hold for `dialling`
    person: tuple[Label, Label] | None = None  # the supervisor and the handoff, while a person has the call

    @classmethod
    def load(cls, data: Mapping[str, Any], entries: Iterable[Entry] = ()) -> Self:
        """`entries` are those of the same call."""
        archived = {
            write.write_key: vars(write) | {"state": "done", "result": ""}
            for write in (entry.body for entry in entries if entry.kind == "write_archived")
            if isinstance(write, WriteArchived)
        }
        return cls.model_validate({**data, "writes": archived | data["writes"]})

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

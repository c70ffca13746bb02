"""What a job must know, besides the history, to take a call over.

The keys are those of format 1, which had no `version`, so that old and new workers can take each other's
calls during a rolling upgrade. A field with a default may be added. Other changes need a new version.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from onevoice.router.entries import Entry, WriteArchived
from onevoice.tools.quiz import Progress


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)


class SavedWrite(_Stored):
    """Its arguments are left out, since they may hold an identity answer."""

    name: str
    key: str
    run_id: str = Field(alias="job_id")
    turn: int
    state: Literal["running", "done", "unknown"]
    result: str
    output_id: str = ""
    required_facts: list[str] = Field(alias="under")
    heard_in: int | None
    hands_off: bool = False
    repeats: int = 0


class HeldCall(_Stored):
    name: str
    arguments: dict[str, Any]
    again: bool
    outcome_unknown: bool = Field(alias="doubted")


class Checkpoint(_Stored):
    version: Literal[1] = 1
    agent: str
    turn: int
    facts: list[str]
    unheard_results: list[str] = Field(alias="untold")  # ids of items, as are the next two
    unasked: list[str]  # the note for an open question, which the next job asks afresh
    withheld: list[str]  # an earlier call's, until their facts hold in this one
    proved: list[str]
    attempts: dict[str, int]
    confirmed: dict[str, str]  # a hash of each read-back, which can hold any field of the record
    declined: dict[str, str]
    quizzes: dict[str, Progress]
    writes: dict[str, SavedWrite]  # the latest ones. The others are `write_archived` entries
    held: list[HeldCall]
    statements: list[str]
    signals: dict[str, str]
    fired: list[str]  # handoffs whose facts hold, and have been acted on
    handoffs: int
    dialling: tuple[str, str] | None  # a transfer's name and reason
    started_at: float
    ending: str | None

    @classmethod
    def load(cls, data: Mapping[str, Any], entries: Iterable[Entry] = ()) -> Self:
        """`entries` are those of the same call."""
        archived = {
            write.write_key: vars(write) | {"state": "done"}
            for write in (entry.body for entry in entries if entry.kind == "write_archived")
            if isinstance(write, WriteArchived)
        }
        return cls.model_validate({**data, "writes": archived | data["writes"]})

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

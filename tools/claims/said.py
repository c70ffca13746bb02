"""A figure in a reply, with all that is needed to judge it."""

from collections.abc import Sequence
from dataclasses import dataclass

from onevoice.tools.claims.givens import Givens, cents
from onevoice.tools.claims.labels import Label
from onevoice.tools.claims.words import Words
from onevoice.tools.spoken import Kind, Value

# The true figures, if the one said conflicts with them. It is empty where nothing gave one.
Conflict = tuple[str, ...] | None


@dataclass(frozen=True)
class Context:
    givens: Givens
    words: Words
    turn: int
    claims: bool  # the reply says that something was done
    claim_at: int | None  # where this sentence says so
    earlier: Sequence[Value]  # the last values of the reply's earlier sentences
    unanswered: frozenset[str]  # the stems of what was looked up in vain


@dataclass(frozen=True)
class Said:
    value: Value
    label: Label
    sentence: str  # in lower case
    values: Sequence[Value]  # all those of the sentence
    roughly: bool

    @property
    def before(self) -> str:
        return self.sentence[: self.value.start]


def amounts_in(values: Sequence[Value]) -> list[int]:
    return [cents(value.numbers[0]) for value in values if value.kind is Kind.MONEY]

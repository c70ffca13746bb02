"""What the check of a reply gives back."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "claimed_done", "claimed_failed", "claimed_verified", "wrong_figure", "spoken_call", "own_rule"
]

# "held" waits for the caller's consent, "declined" did not get it, and "refused" was stopped by a rule.
RunOutcome = Literal["done", "failed", "unknown", "running", "held", "declined", "refused"]


@dataclass(frozen=True)
class Falsehood:
    kind: Kind
    start: int  # the offset of the first character that must not be heard
    words: str
    tool: str = ""  # the tool or fact that the words are about, if one fits
    outcome: RunOutcome | None = None  # of that tool's last run. None: it was never called for this
    given: tuple[str, ...] = ()  # the true figures, as their sources wrote them
    reason: str = ""  # from the agent's own rule


@dataclass(frozen=True)
class Finding:
    safe: int  # how many characters may be played. With a falsehood, this is where its sentence starts
    falsehood: Falsehood | None = None

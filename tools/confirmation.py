"""Confirmation: whether the answer to a read-back is consent (G7)."""

from collections.abc import Sequence
from typing import Literal

from onevoice.tools.consent import judge

Decision = Literal["yes", "no", "unclear"]

KEYS: dict[str, Decision] = {"1": "yes", "2": "no"}


def decide(
    verdict: str | None,
    said: str | None,
    *,
    values: Sequence[str] = (),
    language: str = "en",
    read_back: str = "",
) -> Decision:
    """Weighs the model's verdict against the transcript. Either may be missing; neither overrules."""
    heard = "unknown" if said is None else judge(said, language, values, read_back)
    if verdict is None:
        return "unclear" if heard == "unknown" else heard
    if verdict == "yes" and heard in ("yes", "unknown"):
        return "yes"
    return "no" if verdict == "no" and heard != "yes" else "unclear"

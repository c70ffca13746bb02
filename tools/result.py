"""How a tool's run ended."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from onevoice.tools.spoken.language import words

# "failed" is sure: nothing was changed. A write that cannot promise that is "unknown".
Outcome = Literal["done", "failed", "unknown"]

_ACKNOWLEDGEMENTS = frozenset(
    words(
        "ok okay done true success successful successfully saved recorded noted confirmed completed "
        "updated sent status result the a an is was has have been it"
    )
)
# How developers, and Onevoice's own kinds of tool, say that a backend could not be asked.
_OUTAGE = re.compile(
    r"\bHTTP (?:5\d\d|408|429)\b|\bnot sent\b|unavailable|unreachable|outage|offline|\b(?:is|are) down\b|"
    r"time(?:d )?out|(?:could not|couldn't|cannot|can't|unable to|failed to) (?:be )?(?:reach|connect)|"
    r"not responding|connection (?:refused|error|failed|reset)|server error",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Result:
    outcome: Outcome = "done"
    text: str = ""  # what the tool returned, or the reason that it gave for failing
    value: Any = None
    speech: str = ""  # what the tool asked to have said
    wants_reply: bool = True
    hands_off: bool = False  # it returned an Agent
    words: str = ""  # those that `speech` asks to have said as they are

    @property
    def is_outage(self) -> bool:
        """Whether the tool gave no answer at all, as against turning the request down."""
        error = self.value.get("error") if isinstance(self.value, dict) else None
        reason = self.text if self.outcome == "failed" else str(error or "")
        return self.outcome == "unknown" or bool(_OUTAGE.search(reason))

    def is_news(self, spoken: str) -> bool:
        """Whether a caller who has heard `spoken` still needs to hear this."""
        if self.outcome != "done" or self.speech:
            return True
        told = set(words(self.text))
        known = told <= _ACKNOWLEDGEMENTS | set(words(spoken)) if told else not self.text  # "[]" is news
        return self.wants_reply and not known

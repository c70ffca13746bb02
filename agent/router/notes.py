"""Notes: what the router tells the model, as data. Their wording stands in `prompts/phrases.jinja`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.prompts import phrase


@dataclass(frozen=True)
class Note:
    name: str  # of its macro
    values: Mapping[str, Any] = field(default_factory=dict)
    words: str = ""  # that the caller is to hear
    verbatim: bool = False  # those words are all there is to it, so a voice could say them with no model
    recorded: bool = False  # so they need no voice either
    ends_reply: bool = False  # a question, which comes after all else
    drop_on_next_turn: bool = False  # it is no longer owed once the caller speaks

    @property
    def text(self) -> str:
        return phrase(self.name, **self.values, **({"words": self.words} if self.words else {}))


@dataclass(frozen=True)
class Output:
    """Stands for a tool's output among the notes."""

    words: str = ""  # that the tool asked to have said
    failed: bool = False


# What bears on the reply, and must be heard.
News = Note | Output

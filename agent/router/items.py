"""The items of a conversation. `required_facts` are those that held when an item was made."""

from dataclasses import dataclass, field
from typing import Literal

from onevoice.router.stored import OMIT_NONE, Label, stored_as
from onevoice.tools.builtin import SEARCH_KNOWLEDGE

Facts = frozenset[Label]


@dataclass(frozen=True)
class Message:
    id: Label
    role: Literal["user", "assistant", "system"]
    text: str
    required_facts: Facts = field(default=frozenset(), metadata=stored_as("under"))
    interrupted: bool = False
    # A system message that is kept however long the call gets.
    pinned: bool = field(default=False, metadata=stored_as("lasting"))
    looked_up_ahead: bool = field(default=False, metadata=stored_as("found"))
    reference: Label | None = None  # the name of the document that it holds
    withheld: tuple[Label, ...] | None = field(default=None, metadata=OMIT_NONE)  # why the journal masked it


@dataclass(frozen=True)
class ToolCall:
    id: Label
    call_id: Label
    name: Label
    arguments: str
    required_facts: Facts = field(default=frozenset(), metadata=stored_as("under"))


@dataclass(frozen=True)
class ToolOutput:
    id: Label
    call_id: Label
    name: Label
    text: str
    required_facts: Facts = field(default=frozenset(), metadata=stored_as("under"))
    failed: bool = False


Item = Message | ToolCall | ToolOutput


def is_lookup(item: Item) -> bool:
    """Knowledge that was searched for. It can be found again, so it is never kept where it could go stale."""
    return item.looked_up_ahead if isinstance(item, Message) else item.name == SEARCH_KNOWLEDGE

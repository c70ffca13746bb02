"""G12, secrets stay out. The journal masks them (`journal/privacy.py`), and this is the router's share.

A job that takes a call over has only the masks, which must never reach a tool. And what the router has stored
about a write must not let anyone work a secret out.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from onevoice.prompts import phrase
from onevoice.router import conversation
from onevoice.router.guarantees import one_lane
from onevoice.router.items import Item, ToolCall
from onevoice.router.state import CallState
from onevoice.router.tool_run import ToolRequest
from onevoice.tools.masking import holds_mask
from onevoice.tools.masking.topics import ALWAYS_SECRET, Topic, topic_of_name
from onevoice.tools.protected import leaves
from onevoice.tools.spoken.redaction import WITHHELD

_CARD_OR_SSN = re.compile(r"(?:\d[ .-]?){13}|\b\d{3}[ -]\d\d[ -]\d{4}\b")


def refuse_mask(call: CallState, request: ToolRequest) -> None:
    masked = sorted(name for name, value in request.arguments.items() if holds_mask(value))
    one_lane.refuse(call, request, "masked", phrase("masked_arguments", names=masked, mask=WITHHELD))


def explain_masks(call: CallState, history: Iterable[Item]) -> None:
    """To a model that is given what the journal has kept."""
    if any(WITHHELD in (item.arguments if isinstance(item, ToolCall) else item.text) for item in history):
        conversation.inform(call, "masked_history", mask=WITHHELD)


def without_secrets(request: ToolRequest) -> Mapping[str, Any]:
    """The arguments of which a hash may be stored. A short secret could be found from its hash by trying."""

    def is_secret(name: str, value: Any) -> bool:
        topic = topic_of_name(name)
        return topic in ALWAYS_SECRET or topic is Topic.BIRTH or bool(_CARD_OR_SSN.search(str(value)))

    return {
        name: value
        for name, value in request.arguments.items()
        if name not in request.rule.secret and not any(is_secret(*leaf) for leaf in leaves(value, name))
    }

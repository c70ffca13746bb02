"""Text from outside that may hold JSON."""

import json
from contextlib import suppress
from typing import Any

from pydantic_core import from_json


def json_object(text: str) -> dict[str, Any]:
    """The object that the text holds, or an empty one. LiveKit's metadata, for one, is free text."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return {}


def parse_answer(text: str) -> Any:
    """JSON if it is JSON, and otherwise the text."""
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:
        return text

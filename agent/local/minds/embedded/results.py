"""Tool results: read as data, and put into words."""

import ast
import json
import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from .matching import label

SAY = re.compile(r'^[ \t]*Say: "(.*)"[ \t]*$', re.M)
ISO_MOMENT = re.compile(r"\b\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(?::\d\d)?)?")
MOST_ENTRIES = 6  # of a list that is read out


def parse(output: str) -> Any:
    """JSON, or the Python literal that stock LiveKit sends, or else the text."""
    text = SAY.sub("", output).strip()
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError):
            return read(text)
    return text


def is_id(key: str) -> bool:
    return label(key).split()[-1:] == ["id"]


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("." if text and text.rstrip("\"')")[-1:] not in ".!?" else "")


def prose(markdown: str) -> str:
    """Without the marks that are only for the eye."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    text = re.sub(r"\*+|`+|^[\s|:-]+$", "", text, flags=re.M)
    blocks = re.split(r"\n\s*\n|(?:^|\n)\s*(?:[-#>|]+|\d+\.) |\n(?=[A-Z])", text)
    return " ".join(
        sentence(" ".join(b.strip("| \n").replace(" |", ",").split())) for b in blocks if b.strip()
    )


def spoken(value: Any) -> str:
    """Nothing for a bare success, which the rest of the reply usually covers."""
    if value is None or value is True or value == "":
        return ""
    return "That did not work." if value is False else prose(in_words(value))


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        if value and all(isinstance(entry, dict) for entry in value.values()) and all(map(_is_code, value)):
            return in_words(list(value.values()))
        fields = {str(key): entry for key, entry in value.items() if entry is not None}
        # An id means nothing to a listener, unless it is all there is.
        fields = {key: entry for key, entry in fields.items() if not is_id(key)} or fields
        return ", ".join(f"{label(key)}: {in_words(entry)}" for key, entry in fields.items()) or "nothing"
    if isinstance(value, list | tuple):
        more = [f"and {len(value) - MOST_ENTRIES} more"] if len(value) > MOST_ENTRIES else []
        return "; ".join([*map(in_words, value[:MOST_ENTRIES]), *more]) or "nothing found"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ISO_MOMENT.sub(_moment, str(value))


def _is_code(key: object) -> bool:
    return any(character.isdigit() for character in str(key))


def _moment(match: re.Match[str]) -> str:
    try:
        when = datetime.fromisoformat(match[0])
    except ValueError:
        return match[0]
    day = f"{when:%A, %B} {when.day}"
    return f"{day} at {when.hour % 12 or 12}:{when:%M %p}" if match["time"] else f"{day}, {when.year}"

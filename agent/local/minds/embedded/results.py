"""Tool results: read as data, and put into words."""

import ast
import json
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any

from .matching import label

SAY = re.compile(r'^[ \t]*Say: (".*")[ \t]*$', re.M)
NOTE = re.compile(r"^Note:.*$", re.M)
UNIT = re.compile(r" (?:minutes|hours|days|months|dollars|percent)$")
BARE_SUCCESS = {"ok", "success", "done"}
ISO_MOMENT = re.compile(r"\b\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(?::\d\d)?)?")
MOST_ENTRIES = 6  # of a list that is read out


def parse(output: str) -> Any:
    """JSON, or the Python literal that stock LiveKit sends, or else the text."""
    text = NOTE.sub("", SAY.sub("", output)).strip()
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError):
            return read(text)
    return text


def lines_to_say(text: str) -> list[str]:
    def unquoted(quoted: str) -> str:
        try:
            return str(json.loads(quoted))
        except ValueError:
            return quoted[1:-1]

    return [unquoted(quoted) for quoted in SAY.findall(text)]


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


def spoken(value: Any, given: Collection[Any] = ()) -> str:
    """Nothing for a bare success, which the rest of the reply usually covers. `given` is known already."""
    if isinstance(value, dict) and not _is_listing(value):
        fields = _fields(value)
        fields = {key: entry for key, entry in fields.items() if entry not in given} or fields
        return " ".join(filter(None, (_statement(key, entry) for key, entry in fields.items()))) or (
            "" if value else "I found nothing."
        )
    if value is None or value is True or str(value).strip(".").lower() in {"", *BARE_SUCCESS}:
        return ""
    if _is_listing(value):
        return f"I found {in_words(value)}."
    return "That did not work." if value is False else prose(in_words(value))


def in_words(value: Any) -> str:
    if _is_listing(value):
        entries = [in_words(entry) for entry in (value.values() if isinstance(value, dict) else value)]
        if len(entries) > MOST_ENTRIES:
            entries[MOST_ENTRIES:] = [f"{len(entries) - MOST_ENTRIES} more"]
        if len(entries) > 1:
            entries[-1] = f"and {entries[-1]}"
        separator = "; " if any("," in entry for entry in entries) else ", " if entries[2:] else " "
        return separator.join(entries) or "nothing"
    if isinstance(value, dict):
        # Text speaks for itself, and a number needs its name.
        return ", ".join(
            in_words(entry) if not isinstance(entry, int | float) else f"{key} {in_words(entry)}"
            for key, entry in _fields(value).items()
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ISO_MOMENT.sub(_moment, str(value))


def _fields(value: dict[Any, Any]) -> dict[str, Any]:
    fields = {label(str(key)): entry for key, entry in value.items() if entry not in (None, "")}
    # An id means nothing to a listener, unless it is all there is.
    return {key: entry for key, entry in fields.items() if not is_id(key)} or fields


def _statement(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return spoken(value) if key in BARE_SUCCESS else sentence(key if value else f"{key}: no")
    if not isinstance(value, str | int | float) or str(value).endswith((".", "!", "?")):
        return spoken(value)
    if key.endswith(("ed", "due")):
        return sentence(f"{key}: {in_words(value)}")
    name = UNIT.sub("", key)
    return f"The {name} is {in_words(value)}{key.removeprefix(name)}."


def _is_listing(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(isinstance(entry, dict) and _is_code(key) for key, entry in value.items())
    return isinstance(value, list | tuple)


def _is_code(key: object) -> bool:
    return any(character.isdigit() for character in str(key))


def _moment(match: re.Match[str]) -> str:
    try:
        when = datetime.fromisoformat(match[0])
    except ValueError:
        return match[0]
    day = f"{when:%A, %B} {when.day}"
    return f"{day} at {when.hour % 12 or 12}:{when:%M %p}" if match["time"] else f"{day}, {when.year}"

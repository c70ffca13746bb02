"""What may leave the process. Each rule names what is kept, so whatever is new is left out."""

import linecache
import logging
import re
import traceback
from collections.abc import Collection, Mapping
from typing import Any

from onevoice.router.entries import Entry

SHOWN: Mapping[str, tuple[str, ...]] = {
    "turn": ("source",),
    "response": ("purpose", "status"),
    "answered": ("latency", "responses"),
    "tool_started": ("name", "write"),
    "tool_ended": ("name", "outcome", "seconds"),
    "tool_refused": ("name", "why"),
    "fact": ("name", "holds"),
    "consent": ("decision",),
    "handoff": ("old_agent_id", "new_agent_id"),
    "transfer": ("name", "outcome"),
    "signal": ("id", "name"),
    "signal_ended": ("id", "outcome"),
    "repair": ("what",),
    "ended": ("reason",),
}
LONGEST_STATEMENT = 12  # lines
LONGEST_MESSAGE = 2000  # characters
_PLACE_IN_CODE = re.compile(r"[\w/.-]+\.py:\d+|\w+(?:::\w+)+(?::\d+)?|[A-Z]\w+(?:Error|Warning)\b")
_GAPS = re.compile(r"…(?: …)+")


def shown(entry: Entry, tools: Collection[str]) -> dict[str, Any]:
    """`tools` are those that exist. A name that the model made up could be anything that it has heard."""
    fields = {key: entry.data.get(key) for key in SHOWN[entry.kind]}
    if entry.kind == "tool_refused" and fields["name"] not in tools:
        fields["name"] = "unknown"
    return {key: round(value, 3) if isinstance(value, float) else value for key, value in fields.items()}


def as_written(message: str, record: logging.LogRecord) -> str:
    """A message with only the words that its own statement spells out. The rest was put in at run time."""
    statement = ""
    for line in range(record.lineno, record.lineno + LONGEST_STATEMENT):
        statement += linecache.getline(record.pathname, line)
        if statement.count("(") <= statement.count(")"):
            break
    written = set(re.findall(r"\w+", statement))

    def kept(word: str) -> str:
        if written.issuperset(re.findall(r"\w+", word)):
            return word
        return place[0] if (place := _PLACE_IN_CODE.match(word)) else "…"

    return _GAPS.sub("…", " ".join(map(kept, message[:LONGEST_MESSAGE].split())))


def without_message(error: BaseException) -> str:
    """An exception's message often quotes the value that caused it."""
    frames = (f"{f.filename}:{f.lineno} in {f.name}" for f in traceback.extract_tb(error.__traceback__))
    return "\n".join([*frames, type(error).__name__])

"""What a log line keeps of a library's message or an exception, which may quote a caller."""

import linecache
import logging
import re
import traceback

LONGEST_STATEMENT = 12  # lines
LONGEST_MESSAGE = 2000  # characters
_PLACE_IN_CODE = re.compile(r"[\w/.-]+\.py:\d+|\w+(?:::\w+)+(?::\d+)?|[A-Z]\w+(?:Error|Warning)\b")
_GAPS = re.compile(r"…(?: …)+")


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

"""Finds a tool call that the model wrote into its speech, in place of making it."""

import re
from functools import lru_cache

from onevoice.tools.claims.finding import Falsehood

# The ways in which model families open a call, whatever the tool's name.
_OPENINGS = ("functions.", "<tool_call", "<function", "[tool_calls]", "<|", "```tool")
# JSON is a call only if it soon names a tool or has arguments. A result that is read aloud is not false.
_JSON_START = r"\{[^{}]{0,80}"
_OPEN_JSON = re.compile(rf"{_JSON_START}$")
_MIN_HELD = 4  # letters. A shorter word is not held back for the call that it might start


def spoken_call(sentence: str, tools: tuple[str, ...]) -> Falsehood | None:
    if not tools or not (match := _pattern(tools).search(sentence)):
        return None
    words = sentence[match.start() :]
    named = max((tool for tool in tools if tool.lower() in words.lower()), key=len, default="")
    return Falsehood("spoken_call", match.start(), words, named)


def before_possible_call(sentence: str, tools: tuple[str, ...]) -> int:
    """How much of a sentence that is still arriving cannot turn out to be part of a call."""
    if tools and (opened := _OPEN_JSON.search(sentence)):
        return opened.start()
    word = re.split(r"\s", sentence)[-1]
    if not tools or (word.isalpha() and len(word) < _MIN_HELD):
        return len(sentence)
    opens = any(opening.startswith(word) for opening in (*_OPENINGS, *tools))
    labels = any(label.startswith(word.lower()) for label in _labels(tools))
    return len(sentence) - len(word) * (opens or labels)


def _labels(tools: tuple[str, ...]) -> list[str]:
    """As in "Cancel_order: W2378". A name that is a plain word, such as "book", may be speech."""
    return [f"{tool.lower()}:" for tool in tools if "_" in tool]


@lru_cache(maxsize=64)
def _pattern(tools: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, tools))
    shapes = (
        *(re.escape(opening) + r"\w" * opening.endswith(".") for opening in _OPENINGS),
        rf"""{_JSON_START}(?:: *["'](?:{names})["']|["'](?:arguments|parameters)["'] *:)""",
        rf"""["']name["']: *["'](?:{names})["']""",
        rf"(?<!\w)(?:{names})(?:\((?!s\))|\s*\{{)",
        r"(?<!\w)\w+\(\s*(?:\{|\w+\s*=)",
        *(rf"(?<!\w)(?i:{re.escape(label)})" for label in _labels(tools)),
    )
    return re.compile("|".join(shapes))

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
    named = max((tool for tool in tools if tool in sentence[match.start() :]), key=len, default="")
    return Falsehood("spoken_call", match.start(), sentence[match.start() :], named)


def before_possible_call(sentence: str, tools: tuple[str, ...]) -> int:
    """How much of a sentence that is still arriving cannot turn out to be part of a call."""
    if tools and (opened := _OPEN_JSON.search(sentence)):
        return opened.start()
    word = re.split(r"\s", sentence)[-1]
    if not tools or (word.isalpha() and len(word) < _MIN_HELD):
        return len(sentence)
    return len(sentence) - len(word) * any(opening.startswith(word) for opening in (*_OPENINGS, *tools))


@lru_cache(maxsize=64)
def _pattern(tools: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, tools))
    shapes = (
        *(re.escape(opening) + r"\w" * opening.endswith(".") for opening in _OPENINGS),
        rf"""{_JSON_START}(?:: *["'](?:{names})["']|["'](?:arguments|parameters)["'] *:)""",
        rf"""["']name["']: *["'](?:{names})["']""",
        rf"(?<!\w)(?:{names})(?:\((?!s\))|\s*\{{)",
        r"(?<!\w)\w+\(\s*(?:\{|\w+\s*=)",
    )
    return re.compile("|".join(shapes))

"""Finds a tool call that the model wrote into its speech, in place of making it."""

import re
from functools import lru_cache

from onevoice.tools.claims.finding import Falsehood

# The ways in which model families write a call, whatever the tool's name.
_OPENINGS = ("functions.", "<tool_call", "<function", "[tool_calls]", "<|", "```json", "```tool", '{"')
_MIN_HELD = 4  # letters. A shorter word is not held back for the call that it might start


def spoken_call(sentence: str, tools: tuple[str, ...]) -> Falsehood | None:
    if not tools or not (match := _pattern(tools).search(sentence)):
        return None
    named = max((tool for tool in tools if tool in sentence[match.start() :]), key=len, default="")
    return Falsehood("spoken_call", match.start(), sentence[match.start() :], named)


def may_open_call(word: str, tools: tuple[str, ...]) -> bool:
    """Whether a word that is still arriving may turn out to be the start of a call."""
    if not tools or (word.isalpha() and len(word) < _MIN_HELD):
        return False
    return any(opening.startswith(word) for opening in (*_OPENINGS, *tools))


@lru_cache(maxsize=64)
def _pattern(tools: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, tools))
    fixed = "|".join(re.escape(opening) + r"\w" * opening.endswith(".") for opening in _OPENINGS)
    return re.compile(
        rf"{fixed}|\{{\s*(?:[\"']|$)|(?<!\w)(?:(?:{names})(?:\((?!s\))|\s*\{{)|\w+\(\s*(?:\{{|\w+\s*=))"
    )

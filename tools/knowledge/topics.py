"""What customers of any business ask about, and the many ways in which they and its documents put it.

A small embedding model does not know that "Visa" asks about payment, or that "4 Elm Street" is an address.
Each language's `search.yaml` has its words.
"""

import re
from collections import defaultdict
from functools import cache

from onevoice.tools.knowledge.wording import WORD
from onevoice.tools.spoken.language import fold, language_data

MARK = "#"  # before a topic's name, so that it is no word

_HAS_VALUE = re.compile(r"[\d@]")


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") if len(word) > 3 else word for word in WORD.findall(fold(text))]


@cache
def _cues(language: str) -> dict[str, list[tuple[list[str], str]]]:
    """Each phrase with its topic, by the phrase's first word."""
    cues = defaultdict(list)
    for name, phrases in language_data(language, "search").get("topics", {}).items():
        for phrase in map(_words, phrases.split()):
            cues[phrase[0]].append((phrase, name))
    return dict(cues)


def topics(text: str, language: str) -> list[str]:
    """Marked, distinct, and in order."""
    words, cues = _words(text), _cues(language)
    names = [
        name
        for at, word in enumerate(words)
        for phrase, name in cues.get(word, ())
        if words[at : at + len(phrase)] == phrase
    ]
    if _HAS_VALUE.search(text):
        shapes = language_data(language, "search").get("shapes", {})
        names += [name for name, shape in shapes.items() if re.search(shape, text)]
    return [MARK + name for name in dict.fromkeys(names)]

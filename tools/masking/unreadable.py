"""Tells a text whose numbers cannot be told from its words, since its language is not one of those known."""

import re
from functools import cache, lru_cache

from onevoice.tools.languages.detection import detect_language
from onevoice.tools.masking.topics import familiar_words
from onevoice.tools.spoken.language import DATA
from onevoice.tools.spoken.tokens import tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u02ff]")
_LEAST_WORDS = 4  # for a text to be taken for one in an unknown language


@lru_cache(maxsize=64)
def is_unreadable(text: str) -> bool:
    language = detect_language(text, _detectable())
    if _OTHER_SCRIPT.search(text):
        return True
    return language not in languages_with_numbers() if language else _is_strange(text)


@cache
def _detectable() -> list[str]:
    return sorted(file.parent.name for file in DATA.glob("*/speech.yaml"))


def _is_strange(text: str) -> bool:
    """Whether it has several words besides names, and no known language commonly uses a third of them."""

    def is_familiar(vocab: Vocabulary) -> bool:
        words = [token for token in tokenize(text, vocab.tag) if token.raw.islower()]
        common = vocab.first_words(("talk", "fillers", "checks", "nouns", "actions"))
        known = sum(token.spelt or token.word in common or token.word in familiar_words() for token in words)
        return 3 * known >= len(words)

    plain_words = sum(word.islower() and word.rstrip(",.?!").isalpha() for word in text.split())
    return plain_words >= _LEAST_WORDS and not any(
        map(is_familiar, map(vocabulary_of, languages_with_numbers()))
    )

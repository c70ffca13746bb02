"""Which of a call's languages a caller's turn is in."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from onevoice.tools.spoken.language import language_data
from onevoice.tools.spoken.phrase_finder import words_of

LEAST_LEAD = 2  # words by which a language must lead, so that a name or an "okay" switches nothing
_CHARACTERS = 600  # of a long turn, which are enough to tell


def detect_language(said: str, codes: Sequence[str], folder: Path | None = None) -> str | None:
    """One of `codes`, or None if the turn is too short or too mixed to say."""
    scores = dict.fromkeys(codes, 0.0)
    for word in words_of(said[:_CHARACTERS]):
        if not word[0].isalpha():
            continue
        owners = [code for code in scores if word in _common_words(code, folder)]
        weight = 1.0
        if not owners and (script := _script(word)) != "LATIN":  # names are written in Latin anywhere
            owners = [code for code in scores if script in _scripts(code, folder)]
            weight = 0.3 if len(word) == 1 else 0.7  # it may be a name, or only part of a word
        for code in owners:
            scores[code] += weight
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    first, second = [*(scores[code] for code in ranked), 0, 0][:2]
    return ranked[0] if first - second >= LEAST_LEAD else None


@cache
def _common_words(code: str, folder: Path | None) -> frozenset[str]:
    return frozenset(words_of(language_data(code, "speech", folder).get("common", "")))


@cache
def _scripts(code: str, folder: Path | None) -> frozenset[str]:
    """Those in which the language says yes."""
    agreement = language_data(code, "answers", folder).get("yes", "")
    return frozenset(_script(letter) for letter in set(agreement) if letter.isalpha())


def _script(word: str) -> str:
    return unicodedata.name(word[0], "?").split()[0]

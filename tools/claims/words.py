"""One language's words for claims, compiled from its `claims.yaml`."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from onevoice.tools.spoken.language import fold, language_data

TOOL_LANGUAGE = "en"  # tools are mostly named in it, whatever the caller speaks

_NEVER = "(?!)"
_TABLES = ("actions", "amounts")
_ENDINGS = ("worked_out", "by_speaker", "happened", "is_so", "and_also", "abbreviation", "bound", "negation")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_IN_A_NAME = re.compile(r"[_.]|(?<=[a-z])(?=[A-Z])")
_SAME_LENGTH = str.maketrans({"’": "'", "İ": "i", "*": " ", "\u00a0": " ", "\u202f": " "})
_STEM_LETTERS = 5


class Action(StrEnum):
    BOOK = "book"
    PAY = "pay"
    REFUND = "refund"
    TRANSFER = "transfer"
    SEND = "send"
    CANCEL = "cancel"
    REMOVE = "remove"
    CHANGE = "change"
    ADD = "add"
    NOTE = "note"
    VERIFY = "verify"
    ANY = "any"


class Words:
    """All patterns take text that went through `lower`. In a language with no file, none matches."""

    def __init__(self, code: str, folder: Path | None) -> None:
        self.code = code
        self._data: Mapping[str, Any] = language_data(code, "claims", folder)
        self._patterns = {key: _whole(self._source(key)) for key in self._data if key not in _TABLES}
        amounts = self._data.get("amounts", {})
        self._amounts = _any_of({name: self._expand(source) for name, source in amounts.items()})
        self._endings = {key: re.compile(rf"(?<!\w)(?:{self._source(key)})$") for key in _ENDINGS}
        self._forms = {form: self._by_action(form) for form in ("verb", "noun", "participle", "past")}
        self.stem = lru_cache(maxsize=8192)(self._stem)

    def __getitem__(self, key: str) -> re.Pattern[str]:
        return self._patterns.get(key) or _whole(_NEVER)

    def has(self, key: str, text: str) -> bool:
        return self[key].search(text) is not None

    def ending(self, key: str, text: str) -> re.Match[str] | None:
        """The match of a pattern that reaches the end of `text`."""
        return self._endings[key].search(text)

    def find(self, form: str, text: str) -> Iterator[tuple[Action, re.Match[str]]]:
        for match in self._forms[form].finditer(text):
            yield Action(match.lastgroup or ""), match

    def actions(self, text: str, *forms: str) -> set[Action]:
        return {action for form in forms for action, _ in self.find(form, text)}

    def things(self, text: str) -> frozenset[str]:
        """The stems of the words that say what a text is about, without those for actions."""
        return frozenset(filter(None, map(self.stem, _WORD.findall(text))))

    def amount_names(self, text: str) -> frozenset[str]:
        """The kinds of amount that a text names, by names that are the same in every language."""
        return frozenset(f"${match.lastgroup}" for match in self._amounts.finditer(text))

    def _stem(self, word: str) -> str:
        if self["small_words"].fullmatch(word) or any(form.fullmatch(word) for form in self._forms.values()):
            return ""
        # The first letters serve in every language, and also join "hotel" to "hôtels" and "hoteles".
        return word if word.isdigit() else fold(word).removesuffix("s")[:_STEM_LETTERS]

    def _source(self, key: str) -> str:
        return self._expand(self._data.get(key, _NEVER))

    def _expand(self, source: str) -> str:
        source = re.sub(r"\((?!\?)", "(?:", source.replace("|\n", "|"))
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{self._source(name[1])})", source)

    def _by_action(self, form: str) -> re.Pattern[str]:
        actions = self._data.get("actions", {})
        return _any_of({name: self._expand(forms[form]) for name, forms in actions.items() if form in forms})


@cache
def words_of(code: str, folder: Path | None) -> Words:
    return Words(code, folder)


def tool_words(spoken: Words) -> tuple[Words, ...]:
    """The languages that a tool's name and answer may be in."""
    return (spoken,) if spoken.code == TOOL_LANGUAGE else (words_of(TOOL_LANGUAGE, None), spoken)


def lower(text: str) -> str:
    """Lower case, with every character at its old offset."""
    return text.translate(_SAME_LENGTH).lower()


def spaced(name: str) -> str:
    """`bookTable` and `book_table` as words."""
    return lower(_IN_A_NAME.sub(" ", name))


def _whole(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{source})(?:(?!\w)|(?<=\W))")


def _any_of(sources: Mapping[str, str]) -> re.Pattern[str]:
    """A match's `lastgroup` is the name of the source that it came from."""
    return _whole("|".join(f"(?P<{name}>{source})" for name, source in sources.items()) or _NEVER)

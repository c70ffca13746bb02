"""The identity answers of a call: what kind they can be, and where the known ones stand in text."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import Any

from onevoice.tools.spoken import dates, digits, redact, written_code
from onevoice.tools.spoken.identity import read_answer
from onevoice.tools.spoken.language import fold
from onevoice.tools.spoken.redaction import WITHHELD, Secret

MOST_ANSWERS = 64  # the latest of a call; each is looked for in all that follows
LONGEST_ANSWER = 200  # characters
CACHED_TEXTS = 256  # results and read-backs come again with every state
_CODES = {"date", "dob", "birthday", "birthdate", "pin", "digits", "four", "last4", "ssn"}


class AnswerKind(IntEnum):
    """What an identity check's answers can be. The lower, the more talk could be one."""

    WORDS = 0
    FIGURES = 1  # an amount, perhaps
    CODES = 2  # and dates


def answer_kind(parameters: Mapping[str, Mapping[str, Any]]) -> AnswerKind:
    """From a tool's JSON Schema properties."""

    def kind(name: str, schema: Mapping[str, Any]) -> AnswerKind:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().split("_")
        if _CODES.intersection(words) or schema.get("format") == "date" or schema.get("type") == "boolean":
            return AnswerKind.CODES
        return AnswerKind.FIGURES if schema.get("type") in ("integer", "number") else AnswerKind.WORDS

    return min((kind(*each) for each in parameters.items()), default=AnswerKind.CODES)


def each_value(tree: Any, change: Callable[[str], str]) -> Any:
    """A copy of some JSON with `change` applied to every text and number."""
    if isinstance(tree, Mapping):
        return {key: each_value(part, change) for key, part in tree.items()}
    if isinstance(tree, list | tuple):
        return [each_value(part, change) for part in tree]
    if tree is None or isinstance(tree, bool):
        return tree
    return tree if (changed := change(str(tree))) == str(tree) else changed


class Answers:
    def __init__(self) -> None:
        self._whole: dict[str, None] = {}
        self._sure: list[str] = []
        self._forms: list[Secret] = []
        self._redact = lru_cache(CACHED_TEXTS)(lambda text: redact(text, self._forms))

    def learn(self, arguments: Any, *, sure: bool = True) -> bool:
        """True if any of them is new. What is not `sure` to be an answer is kept only out of text."""
        given: list[str] = []
        each_value(arguments, lambda text: given.append(text.strip()[:LONGEST_ANSWER]) or text)  # type: ignore[func-returns-value]
        if sure:
            self._sure = [*self._sure, *filter(None, given)][-MOST_ANSWERS:]
        if new := [text for text in given if text and text not in self._whole]:
            self._whole = dict.fromkeys([*self._whole, *new][-MOST_ANSWERS:])
            self._forms = [Secret(form) for form in {form for text in self._whole for form in _forms(text)}]
            self._redact.cache_clear()
        return bool(new)

    def redact(self, text: str) -> str:
        return self._redact(text) if self._forms else text

    def withhold_exact(self, value: str) -> str:
        """For values that code will use again, where an amount must not be lost for containing a PIN."""
        same = len(value) <= LONGEST_ANSWER and any(_same(value, answer) for answer in self._sure)
        return WITHHELD if same else value


def _forms(answer: str) -> Iterator[str]:
    """An agent may echo a part: the year of a date, or the name in "it's Smith"."""
    yield answer
    tokens, vocab = read_answer(answer, None)
    yield from (token.text for token in tokens if token.kind == "number" and len(token.text) >= 4)
    if not dates(answer):
        words = (token.text for token in tokens if token.kind == "word" and len(token.text) >= 3)
        yield from (word for word in words if word not in vocab["talk"])
        if len(spelled := written_code(answer)) >= 3:
            yield spelled


def _same(value: str, answer: str) -> bool:
    if fold(value).strip() == fold(answer):
        return True
    if (days := dates(answer)) and any(map(str.isdigit, value)):
        return bool(days & dates(value))
    coded = re.search(r"[^\W\d]-?\d|\d-?[^\W\d]", value)  # "LN-20417" is not the PIN 20417
    return not coded and len(figures := digits(answer)) >= 3 and figures == digits(value)

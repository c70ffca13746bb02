"""One call's masking: of a text, and of JSON, whose keys say what their values are."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from onevoice.tools.masking.context import Context, Source
from onevoice.tools.masking.found import Found, Reason, masked
from onevoice.tools.masking.judging import Judge
from onevoice.tools.masking.known import CACHED_TEXTS, Known
from onevoice.tools.masking.reading import read
from onevoice.tools.masking.topics import ALWAYS_SECRET, Topic, topic_of_name
from onevoice.tools.masking.unreadable import is_unreadable
from onevoice.tools.spoken.redaction import WITHHELD

DEEPEST = 32  # levels of JSON, below which all is masked
# Given a text, and the key that it stands under.
Mask = Callable[[str, str], str]


class Masker:
    def __init__(self) -> None:
        self.judge, self._known = Judge(), Known()
        self._judged = lru_cache(CACHED_TEXTS)(self._judge)
        self.learnt = 0  # rises with each new secret, after which an earlier text may read otherwise

    def learn(self, arguments: Any, reason: Reason) -> None:
        """Takes every value in them for a secret."""
        for value in texts_in(arguments):
            if WITHHELD not in value:
                self.learnt += self._known.learn(value, reason, given=True)

    def find(
        self,
        text: str,
        source: Source = Source.DATA,
        context: Context | None = None,
        key: str = "",
        *,
        guesses: bool = True,
    ) -> list[Found]:
        """What it finds by shape or topic, it also learns. For `guesses`, see `Found.guess`."""
        if not text or text == WITHHELD:
            return []
        topic, context = topic_of_name(key), None if source is Source.DATA else context
        found = self._judged(self.judge, text, source, context or Context(), topic)
        return [*found, *self._known.find(text, topic, guesses)]

    def _judge(
        self, judge: Judge, text: str, source: Source, context: Context, topic: Topic | None
    ) -> list[Found]:
        if topic is Topic.PASSWORD:
            found = [Found(0, len(text), Reason.SECRET, text)]
        else:
            found = judge.find(read(text), source, context, topic)
        for each in found:
            self.learnt += self._known.learn(each.value, each.reason, given=False, guess=each.guess)
        return found

    def mask(self, text: str, key: str = "") -> str:
        return masked(text, self.find(text, key=key))


def mask_text(text: str) -> str:
    """For a text by itself, with no call to say what is secret in it."""
    return str(mask_json(text))


def mask_json(tree: Any, secrets: Any = None) -> Any:
    """`secrets` are values that are known to be so."""
    masker = Masker()
    masker.learn(secrets, Reason.SECRET)
    each_value(tree, masker.mask)  # a secret may come before the place that shows it to be one
    return each_value(tree, masker.mask)


@cache
def load() -> None:
    """Blocks while the words of all languages are read."""
    mask_json(every_language := "Bonn: one, dos, trois, vier, cinco", secrets=["Anna", "1985-03-04"])
    is_unreadable(every_language)


def holds_mask(tree: Any) -> bool:
    return any(WITHHELD in text.lower() for text in texts_in(tree))


def each_value(tree: Any, mask: Mask, key: str = "", depth: int = 0) -> Any:
    """A copy of some JSON with `mask` applied to every key, text and number, and inside text that is JSON."""
    if tree is None or isinstance(tree, bool):
        return tree
    if depth > DEEPEST:
        return WITHHELD
    if isinstance(tree, Mapping):
        return {
            _masked_key(name, mask): each_value(part, mask, inner_key(key, str(name)), depth + 1)
            for name, part in tree.items()
        }
    if isinstance(tree, list | tuple):
        return [each_value(part, mask, key, depth + 1) for part in tree]
    if isinstance(tree, str) and (inner := parsed(tree)) is not tree:
        changed = each_value(inner, mask, key, depth + 1)
        return tree if changed == inner else json.dumps(changed, ensure_ascii=False)
    return tree if (changed := mask(str(tree), key)) == str(tree) else changed


def inner_key(outer: str, name: str) -> str:
    """The `number` of a `card` is a card number, and its `code` a security code."""
    if topic_of_name(outer) not in (*ALWAYS_SECRET, Topic.BIRTH):
        return name
    return f"{outer[-40:]} {name}"


def parsed(text: Any) -> Any:
    """The object or the list that a text spells, or else the text."""
    if isinstance(text, str) and text.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            pass
    return text


def texts_in(tree: Any) -> Iterator[str]:
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Mapping | list | tuple):
            waiting += reversed(list(part.values() if isinstance(part, Mapping) else part))
        elif part is not None and not isinstance(part, bool):
            yield str(part)


def _masked_key(name: Any, mask: Mask) -> Any:
    """A key that is a field's name is the code's own. Any other may be a value."""
    return mask(name, "") if isinstance(name, str) and not (name.isidentifier() and name.islower()) else name

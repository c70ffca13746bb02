"""An agent's own rules for what is never said."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from onevoice.tools.claims.finding import Falsehood

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN", "HANGUL")


@dataclass(frozen=True)
class OwnRules:
    never: tuple[str, ...] = ()  # phrases. Case, accents, spaces and punctuation make no difference
    function: Callable[[str], str | bool | None] | None = None  # given a sentence, it returns why to stop it

    def __post_init__(self) -> None:
        if empty := [phrase for phrase in self.never if not letters(phrase)]:
            raise ValueError(
                f"a phrase that is never said needs a letter or a digit, and {empty[0]!r} has none"
            )

    @cached_property
    def phrases(self) -> dict[str, str]:
        return {letters(phrase): phrase for phrase in self.never}

    @cached_property
    def openings(self) -> frozenset[str]:
        return frozenset(whole[:n] for whole in self.phrases for n in range(1, len(whole) + 1))

    def judge(self, sentence: str) -> Falsehood | None:
        try:
            reason = self.function and self.function(sentence)
        except Exception as error:  # a rule that cannot judge lets nothing through
            reason = f"the rule raised {type(error).__name__}"
        return (
            Falsehood("own_rule", 0, sentence, reason=reason if reason is not True else "")
            if reason
            else None
        )


class PhraseSearch:
    """Looks for the phrases in one reply, and reads each character once."""

    def __init__(self, rules: OwnRules) -> None:
        self._rules = rules
        self._read = 0
        self._partial: list[tuple[int, str]] = []  # where a phrase may have started, and its letters so far

    @property
    def undecided_from(self) -> int | None:
        return self._partial[0][0] if self._partial else None

    def read(self, text: str, *, complete: bool) -> Falsehood | None:
        if not self._rules.never:
            return None
        for at in range(self._read, len(text)):
            starts_word = at == 0 or not (_joins(text[at - 1]) and _joins(text[at]))
            if starts_word and (found := self._whole_phrase(text, at)):
                return found
            if more := _letters_of(text[at]):
                longer = [(start, so_far + more) for start, so_far in self._partial]
                longer += [(at, more)] if starts_word else []
                self._partial = [entry for entry in longer if entry[1] in self._rules.openings]
        self._read = len(text)
        return self._whole_phrase(text, len(text)) if complete else None

    def _whole_phrase(self, text: str, end: int) -> Falsehood | None:
        for start, so_far in self._partial:
            if so_far in self._rules.phrases:
                return Falsehood("own_rule", start, text[start:end], reason=self._rules.phrases[so_far])
        return None


def letters(text: str) -> str:
    return "".join(map(_letters_of, text))


@cache
def _letters_of(character: str) -> str:
    """Without the accents of Latin, Greek and Cyrillic. The marks of other scripts are part of the word."""
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(c for c in parts if unicodedata.category(c)[0] in "LNM" and not "\u0300" <= c <= "\u036f")


@cache
def _joins(character: str) -> bool:
    """Whether it makes one word with its like. Where words have no spaces, one may end anywhere."""
    in_word = unicodedata.category(character)[0] in "LNM"
    return in_word and not unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)

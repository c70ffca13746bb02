"""A figure's label says what it is a figure of: the words before it, or the key that it stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from onevoice.tools.claims.words import TOOL_LANGUAGE, Words, lower, spaced, tool_words
from onevoice.tools.spoken import Kind, Value, find_values

_BEFORE = 40  # characters
_SENTENCE_BREAK = re.compile(r"[.!?;]\s|\n")
_NEXT_TWO_WORDS = re.compile(r"(?: +[^\W\d]+){0,2}")
_WITH_CENTS = re.compile(r"\d[.,]\d\d$")


@dataclass(frozen=True)
class Label:
    stems: frozenset[str]  # with the names of amounts, which are the same in every language
    text: str = ""
    amount: bool = False
    reference: bool = False
    # Only a key says these.
    percentage: bool = False
    not_an_amount: bool = False
    quantity: bool = False
    units: frozenset[str] = frozenset()


def labels(text: str, values: Sequence[Value], words: Words) -> Iterator[Label]:
    """One for each value. Money is also named by what follows it, as in "a $25 late fee"."""
    text = lower(text)
    ends: dict[Kind, int] = {}
    for value in values:
        # "The payment of $310 is due on March 1" names its date as well as its amount.
        end = ends.get(value.kind, 0) if value.kind is Kind.DATE else max(ends.values(), default=0)
        before = _SENTENCE_BREAK.split(text[max(end, value.start - _BEFORE) : value.start])[-1]
        following = _NEXT_TWO_WORDS.match(text, value.end) if value.kind is Kind.MONEY else None
        # In "$40 a month" and "$40 and tax", what follows is not its name.
        after = " ".join(
            takewhile(
                lambda word: not words["small_words"].fullmatch(word),
                following[0].split() if following else (),
            )
        )
        around = f"{before} {after}"
        if following and not after and words.amount_names(following[0]):  # "$38 in total"
            around += following[0]
        names = words.amount_names(around)
        plain = value.kind is Kind.NUMBER and not value.unit and not value.weak
        amount = value.kind is Kind.MONEY or (
            plain
            and bool(
                _WITH_CENTS.search(text, value.start, value.end)
                or (names and value.numbers[0] >= 100 and words.ending("is_so", before))
            )
        )
        reference = words.has("reference", " ".join(before.split()[-4:]))
        yield Label(words.things(around) | names, around, amount, reference)
        if not value.weak:
            ends[value.kind] = value.end


@lru_cache(maxsize=2048)
def key_label(parent: str, key: str, tool: str, spoken: Words) -> Label:
    """The tool's name labels what stands at the top of its result."""
    languages, parent, key = tool_words(spoken), spaced(parent), spaced(key)
    english = languages[0]
    names = frozenset[str]().union(*(words.amount_names(f"{parent} ; {key}") for words in languages))
    counted = english.has("not_an_amount", key) or (not names and english.has("not_an_amount", parent))
    return Label(
        english.things(f"{parent} {key} {'' if parent else spaced(tool)}") | names,
        amount=bool(names) and not counted,
        reference=any(words.has("reference", key) for words in languages),
        percentage=english.has("percentage", key),
        not_an_amount=counted,
        quantity=english.has("quantity", key),
        units=frozenset(
            value.unit for word in key.split() for value in find_values(f"2 {word}", TOOL_LANGUAGE)
        ),
    )

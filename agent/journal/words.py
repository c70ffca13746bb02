"""What counts as a word when calls are searched.

The databases' own tokenizers differ from each other, and neither splits Chinese or Thai. So text is cut
into words here, and they are given only the result.
"""

import re
import unicodedata
from collections.abc import Iterator

from onevoice.errors import Problem

MOST_TYPED = 16  # words in a search
LONGEST_SEARCH = 300  # characters
LONGEST_WORD = 64  # characters that count
LONGEST_GRAM = 3
SHORTEST_ID_PART = 6
SHORTEST_NUMBER_END = 4
PREFIX = "*"

# One typed word. A call must have all the words of any one of these spellings.
Term = list[list[str]]

_UNSPACED = (  # Korean has spaces, but none before a word's endings
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff"
    "\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U000323af"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_WORD = re.compile(rf"\d+(?:[.,]\d+)+|[{_UNSPACED}]+|[^\s.,\-{_UNSPACED}]+")
_THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")
_PHONE_NUMBER = re.compile(r"\+?[\d ().-]+")
# Accents, Hebrew and Arabic vowel points, the tatweel, the nukta and variation selectors.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f\u0670\u093c\ufe00-\ufe0f]"
)
_UNDECOMPOSED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}


class _Folding(dict[int, str]):
    """For `str.translate`. It leaves letters, their marks, digits, symbols, spaces and `.,-`."""

    def __missing__(self, code: int) -> str:
        character, kind = chr(code), unicodedata.category(chr(code))
        if character.isspace() or character == "\u200b" or kind in ("Cc", "Cs"):
            folded = " "
        elif kind == "Cf" or _OPTIONAL.match(character):
            folded = ""
        elif kind == "Nd":
            folded = str(unicodedata.decimal(character))
        elif kind[0] in "LMN" or character in ".,":
            folded = _UNDECOMPOSED.get(character, character)
        else:
            folded = f"-{character}-" if kind in ("Sc", "So") or character == "%" else "-"
        return self.setdefault(code, folded)


_FOLDING = _Folding()


def words(text: str) -> list[str]:
    """In order, and without case, accents or symbols."""
    return _without_symbols(_split(_fold(text)))


def of_text(text: str) -> set[str]:
    """Every word by which this text can be found."""
    found = set()
    for piece in set(_fold(text).split()):
        parts = _split(piece)
        found.update(_joined(parts))
        for part in parts:
            if _IS_UNSPACED(part):
                found.update(gram for size in range(LONGEST_GRAM) for gram in _grams(part, size + 1))
            else:
                figures = part.split(".")  # 375.48 is also found as 375, and a date by each of its parts
                found.update([part, *(figures if len(figures) > 2 else figures[:1])])
    return {word[:LONGEST_WORD] for word in found}


def of_id(name: str) -> set[str]:
    """An id is found whole, or by a part too long to be there by chance."""
    parts = words(name)
    return {*_joined(parts), *(part[:LONGEST_WORD] for part in parts if len(part) >= SHORTEST_ID_PART)}


def of_number(number: str) -> set[str]:
    """A phone number is found by its last digits, with or without its country and area."""
    digits = re.sub(r"\D", "", number)[-LONGEST_WORD:]
    return {digits[start:] for start in range(len(digits) - SHORTEST_NUMBER_END + 1)} | of_id(number)


def terms(search: str) -> list[Term]:
    """Nothing in a search is an operator, except that a word may end in `PREFIX`."""
    if len(search) > LONGEST_SEARCH:
        raise Problem(f"a search can have {LONGEST_SEARCH} characters at most")
    typed = [search] if _PHONE_NUMBER.fullmatch(search) else list(dict.fromkeys(search.split()))
    if len(typed) > MOST_TYPED:
        raise Problem(f"a search can have {MOST_TYPED} words at most")
    return [term for piece in typed if (term := _term(piece))]


def _term(typed: str) -> Term:
    parts = _split(_fold(typed))
    parts = _without_symbols(parts) or parts
    apart = [word for part in parts for word in _looked_for(part)]
    # With an underscore it is a name from the code, and its parts would be found in ordinary talk.
    is_name = "_" in typed and _joined(parts)
    spellings = [_joined(parts)] if is_name or _joined(parts) == apart else [apart, _joined(parts)]
    end = PREFIX if typed.endswith(PREFIX) else ""
    return [[*spelling[:-1], spelling[-1] + end] for spelling in spellings if spelling]


def _looked_for(part: str) -> list[str]:
    return list(_grams(part, min(len(part), LONGEST_GRAM))) if _IS_UNSPACED(part) else [part[:LONGEST_WORD]]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).casefold().translate(_FOLDING))


def _split(folded: str) -> list[str]:
    """1,200.50 and 1.200,50 both give 1200.50."""
    found = _WORD.findall(folded)
    return [_THOUSANDS.sub("", word).replace(",", ".") if word[0].isdigit() else word for word in found]


def _without_symbols(parts: list[str]) -> list[str]:
    return [part for part in parts if part[0].isalnum()]


def _joined(parts: list[str]) -> list[str]:
    """LN-20417 as ln20417. Empty if that would be no word."""
    plain = _without_symbols(parts)
    return ["".join(plain)[:LONGEST_WORD]] if plain and not any(map(_IS_UNSPACED, plain)) else []


def _grams(run: str, size: int) -> Iterator[str]:
    return (run[start : start + size] for start in range(len(run) - size + 1))

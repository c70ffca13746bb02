"""The words of a question or a passage that say what it is about."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import Stemmer

from onevoice.tools.spoken.language import base_language, language_data

# Ideographs stand one by one, since their scripts put no space between words.
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")

_HYPHENATED = re.compile(r"\b([^\W\d_]+)-([^\W\d_]+)\b")
_ADDRESS = re.compile(r"\]\([^()\s]*\)")
_FEWEST_FOR_NAMES = 5
_LONGEST_NAME = 12
_SHORTEST_SENTENCE = 4


class Wording:
    """One language's, from its `search.yaml`. A language without that file has every word count."""

    def __init__(self, code: str) -> None:
        data = language_data(code, "search")

        def pattern(*keys: str) -> str:
            return rf"\b(?:{'|'.join(data.get(key, '(?!)') for key in keys)})\b"

        self.code = code
        self.stop_words = frozenset(data.get("stop_words", "").split())
        self._filler = re.compile(f"{pattern('fillers')},?")
        self._asking = re.compile(f"[?？¿]|{pattern('question', 'asking')}", re.IGNORECASE)
        self._remark = re.compile(pattern("remark"), re.IGNORECASE)
        self._errand = re.compile(pattern("errand"), re.IGNORECASE)
        self._opens_a_question = re.compile(
            rf"{pattern('question', 'indirect_question')}|(?:^|(?<=[.!] ))[^.!?]*\?", re.IGNORECASE
        )

    def tidy(self, text: str) -> str:
        """Without hesitations, links' targets and Markdown's marks."""
        text = _ADDRESS.sub("", unicodedata.normalize("NFKC", text))
        return " ".join(self._filler.sub("", re.sub(r"[*#|\[\]`]", " ", text)).split())

    def keywords(self, text: str) -> list[str]:
        """Distinct, in order. "Check-in" also counts as "checkin", which is how half of people spell it."""
        text = text.casefold()
        halves = _HYPHENATED.findall(text) if "-" in text else []
        words = dict.fromkeys(WORD.findall(text) + list(map("".join, halves)))
        return [word for word in words if word not in self.stop_words]

    def is_question(self, text: str) -> bool:
        return bool(self._asking.search(text))

    def asking_part(self, text: str) -> str:
        """From where the question starts, unless that leaves nothing to ask about."""
        opening = self._opens_a_question.search(text)
        return part if opening and self.keywords(part := text[opening.start() :]) else text

    def is_remark(self, text: str) -> bool:
        """A sentence that asks nothing, or asks for something to be done.

        Speech may come without punctuation, and bare keywords are a question.
        """
        return bool(self._errand.search(text) or (self._remark.search(text) and not self.is_question(text)))


_wording = cache(Wording)


class Wordings:
    """An agent's languages, and English, in which its documents may be written all the same."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._wordings = [_wording(code) for code in dict.fromkeys([*map(base_language, languages), "en"])]
        self.stop_words = frozenset[str]().union(*(each.stop_words for each in self._wordings))

    def of(self, text: str) -> Wording:
        """The language with the most stop words in the text, and of equals the first."""
        if len(self._wordings) == 1:
            return self._wordings[0]
        words = WORD.findall(text.casefold())
        return max(self._wordings, key=lambda each: sum(word in each.stop_words for word in words))

    def stems(self, words: Sequence[str]) -> list[str]:
        """The shortest in any of the languages, so that a word has one stem wherever it stands."""
        found = [words]
        for each in self._wordings:
            with suppress(KeyError):  # Snowball has some thirty languages
                # A stemmer may not be shared by threads, and is cheap to make.
                found.insert(-1, Stemmer.Stemmer(each.code, 0).stemWords(words))
        return [min(stems, key=len) for stems in zip(*found, strict=True)]


def sentences(text: str) -> list[str]:
    """Those that are long enough to mean something alone."""
    cut = re.split(r"(?<=[.!?])\s+(?![a-z])|(?<=[。！？])|\n(?=\s*[-*\n])", text)
    return [sentence for sentence in cut if len(WORD.findall(sentence)) >= _SHORTEST_SENTENCE]


class Names:
    """The capitalised words that most passages repeat, which is mostly the business's own name.

    It says nothing of a passage's subject, yet pulls a question that has it towards each passage that has it.
    "Most" means that of two rival names, such as two plans, one always stays to tell them apart.
    """

    def __init__(self, texts: Sequence[str], stop_words: frozenset[str]) -> None:
        counts = Counter(
            word
            for text in texts
            for word in {word.casefold() for word in WORD.findall(text) if word[0].isupper()} - stop_words
        )
        enough = max(len(texts) // 2 + 1, _FEWEST_FOR_NAMES)
        names = [word for word, count in counts.most_common(_LONGEST_NAME) if count >= enough]
        self._pattern = _name_pattern(names, alone=[])
        # A bed and breakfast also serves breakfast, and one can park at a park.
        ordinary = {word for text in texts for word in WORD.findall(self.removed(text))} if names else set()
        self._pattern = _name_pattern(names, alone=[name for name in names if name not in ordinary])

    def removed(self, text: str) -> str:
        return self._pattern.sub("", text).strip()


def _name_pattern(names: Sequence[str], alone: Sequence[str]) -> re.Pattern[str]:
    """Matches two or more of the `names` in a row, or one of those that count `alone`."""
    name, single = (f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})" for words in (names, alone))
    link = r"(?:[ '’&-]|\b(?:s|and|of|the|to)\b){1,7}"
    return re.compile(rf" ?\b(?:the )?(?:{name}(?:{link}{name})+|{single})\b(?:['’]s)?", re.IGNORECASE)

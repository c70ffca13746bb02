"""Finds a language's listed phrases in a transcript, longest first, in time linear in its length.

A list of phrases has one or more to a line, in this notation:

    a | b        either            [a]      optional         (a | b)   a group
    <name>       another list      cancel*  any ending       *         any word
    <figure>     digits            a / b    a, when b follows
    ,            a pause or the end of the text              ?         a question mark

Case and accents are ignored, and so are apostrophes and hyphens: "c'est" also finds "c est" and "cest".
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Label = TypeVar("Label")

MARKS = (",", "?", "¿")
_SOUND = re.compile(r"\[[^\[\]]{0,40}\]|<[^<>]{0,40}>|\*[^*]{1,30}\*|\([^()\d]{1,30}\)")
_PAUSE = re.compile(r"(?<!\d)[.,:]|[.,:](?!\d)|[;!¡…—–\n。、،؛।۔։።]| - ")
_ABBREVIATION = re.compile(r"\b([ap])\. ?m\b\.?|(?<=\b[dms]r)\.|(?<=\b[dms]r[as])\.")
# Scripts that put no spaces between words: Thai, Lao, Burmese, Khmer, kana and Han.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_SIGNS = "\u0900-\u0dff"  # Indic vowel signs, which \w leaves out
_WORD = re.compile(rf"\d+(?:[.,:]\d+)*|[,?¿%]|[{_UNSPACED}]|(?:(?![{_UNSPACED}])[^\W\d_]|[{_SIGNS}])+")
# Accents, and the vowel points of Hebrew and Arabic.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200c\u200d]")
# In Vietnamese "đúng" agrees and "đừng" refuses, so a letter with a horn keeps its accents.
_HORN = "\u031b"
_SYNTAX = re.compile(r"<\w+>|[()\[\]|/\n]|[^\s()\[\]|/]+")
_LONGEST_STEM = 16
_FIGURE = "#"


def words_of(text: str) -> list[str]:
    """Lower-case words without accents, and `MARKS`. Noises that a transcriber marked are left out."""
    text = _ABBREVIATION.sub(lambda match: f"{match[1]}m" if match[1] else "", _fold(text))
    text = _PAUSE.sub(" , ", _SOUND.sub(" ", text.replace("؟", "?")))
    words: list[str] = []
    for word in _WORD.findall(f"{text} ,"):
        if word == "?" and words and words[-1] == ",":
            words[-1] = word
        elif word not in (",", "?") or (words and words[-1] not in MARKS):
            words.append(word)
    return words


def is_unspaced(word: str) -> bool:
    """Whether this is one character of a script without spaces, and so perhaps only part of a word."""
    return bool(re.match(f"[{_UNSPACED}]", word))


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text.casefold().replace("´", "'").replace("ʼ", "'"))
    return unicodedata.normalize("NFC", _ACCENT.sub(lambda mark: _HORN * (mark[0] == _HORN), text))


@dataclass(frozen=True, slots=True)
class Span(Generic[Label]):
    """A phrase with the labels of the lists that have it, or one word that is in no list."""

    labels: frozenset[Label]
    words: tuple[str, ...]


@dataclass(eq=False, slots=True)
class _State(Generic[Label]):
    """A point within phrases: the words that may come next, and the labels of those that end here."""

    after: dict[str, list["_State[Label]"]] = field(default_factory=dict)
    ends: list[Label] = field(default_factory=list)

    def add(self, other: "_State[Label]") -> None:
        for word, states in other.after.items():
            self.after[word] = self.after.get(word, []) + states
        self.ends += other.ends


# Alternatives, each a sequence of words and groups.
_Group = list[list["str | _Group"]]


class PhraseFinder(Generic[Label]):
    def __init__(self, labelled: Mapping[Label, str], lists: Mapping[str, str]) -> None:
        """`labelled` has the phrases to find. In them, `<name>` stands for one of `lists`."""
        self._start: _State[Label] = _State()
        self._stems: set[str] = set()
        parser = _Parser(lists)
        for label, phrases in labelled.items():
            self._start.add(self._before(parser.parse(phrases), _State(ends=[label])))

    @staticmethod
    def union(finders: Iterable["PhraseFinder[Label]"]) -> "PhraseFinder[Label]":
        union: PhraseFinder[Label] = PhraseFinder({}, {})
        for finder in finders:
            union._start.add(finder._start)
            union._stems |= finder._stems
        return union

    def begins_phrase(self, words: Sequence[str]) -> bool:
        """Whether more words could make these a phrase."""
        states = {self._start}
        for word in words:
            states = {to for at in states for key in self._keys(word) for to in at.after.get(key, ())}
        return any(state.after for state in states)

    def scan(self, words: Sequence[str], first: Set[Label] = frozenset()) -> Iterator[Span[Label]]:
        """Where two phrases overlap the earlier is taken, unless the later has a label that comes `first`."""
        keys = [self._keys(word) for word in words]
        start = 0
        while start < len(words):
            stop, labels = self._longest(keys, start)
            for inner in range(start + 1, stop) if first and first.isdisjoint(labels) else ():
                end, later = self._longest(keys, inner)
                if end > stop and not first.isdisjoint(later):
                    stop, labels = self._longest(keys[start:inner], 0)
                    stop += start
                    break
            yield Span(frozenset(labels), tuple(words[start:stop]))
            start = stop

    def _keys(self, word: str) -> list[str]:
        if word in MARKS:
            return [word]
        stems = (f"{word[:size]}*" for size in range(min(len(word), _LONGEST_STEM) + 1))
        return [word, *(stem for stem in stems if stem in self._stems), *[_FIGURE] * word[0].isdigit()]

    def _longest(self, keys: Sequence[Sequence[str]], start: int) -> tuple[int, Sequence[Label]]:
        """What must follow a phrase counts towards its length, but is not taken."""
        found: dict[tuple[int, int], list[Label]] = {}
        paths = {(self._start, 0)}  # each with where its "/" fell
        for end in range(start + 1, len(keys) + 1):
            paths = {(to, cut) for at, cut in paths for key in keys[end - 1] for to in at.after.get(key, ())}
            paths |= {(to, cut or end) for at, cut in paths for to in at.after.get("/", ())}
            if not paths:
                break
            for state, cut in paths:
                if state.ends:
                    found.setdefault((end, cut or end), []).extend(state.ends)
        return (max(found)[1], found[max(found)]) if found else (start + 1, ())

    def _before(self, group: _Group, then: _State[Label]) -> _State[Label]:
        """The state from which any phrase of `group` leads to `then`."""
        start: _State[Label] = _State()
        for sequence in group:
            state = then
            for part in reversed(sequence):
                if isinstance(part, str):
                    state = _State({part: [state]})
                    if part.endswith("*"):
                        self._stems.add(part)
                else:
                    state = self._before(part, state)
            start.add(state)
        return start


class _Parser:
    def __init__(self, lists: Mapping[str, str]) -> None:
        self._lists = lists
        self._parsed: dict[str, _Group | None] = {"figure": [[_FIGURE]]}

    def parse(self, phrases: str) -> _Group:
        if not isinstance(phrases, str):
            raise ValueError(f"phrases must be text, one or more to a line, and not {phrases!r}")
        lines = (self._group(iter(_SYNTAX.findall(_fold(line))), "", line) for line in phrases.splitlines())
        return [sequence for line in lines for sequence in line if sequence]

    def _group(self, pieces: Iterator[str], closer: str, line: str) -> _Group:
        group: _Group = [[]]
        while (piece := next(pieces, "")) not in ("", ")", "]"):
            if piece == "|":
                group.append([])
            elif piece == "(":
                group[-1].append(self._group(pieces, ")", line))
            elif piece == "[":
                group[-1].append([*self._group(pieces, "]", line), []])
            else:
                group[-1].append(self._named(piece[1:-1]) if piece[0] == "<" else _spellings(piece))
        if piece != closer:
            raise ValueError(f"the brackets do not match in: {line}")
        return group

    def _named(self, name: str) -> _Group:
        if name not in self._parsed and name in self._lists:
            self._parsed[name] = None
            self._parsed[name] = self.parse(self._lists[name])
        if (group := self._parsed.get(name)) is None:
            raise ValueError(f"<{name}> names no list, or one that holds itself")
        return group


def _spellings(piece: str) -> str | _Group:
    words, stem = _WORD.findall(piece), "*" * piece.endswith("*")
    if len(words) < 2:
        return words[0] + stem if words else piece
    return [[*words[:-1], words[-1] + stem], ["".join(words) + stem]]

"""The numbers, codes, dates and topics of a text, in whichever language it is."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from onevoice.tools.masking.topics import ORDINARY, Mention, Topic, familiar_words, mentions, table
from onevoice.tools.spoken.moments import Day, find_dates, is_quantity
from onevoice.tools.spoken.pieces import Token, at, split
from onevoice.tools.spoken.spelling import Form, spelled_at
from onevoice.tools.spoken.tokens import TEXT2NUM_LANGUAGES, languages_in, tokenize
from onevoice.tools.spoken.vocabulary import Vocabulary, languages_with_numbers, vocabulary_of

REACH = 10  # words between a topic and its number
NEAR = 3  # the same, for a topic that follows its number, or that has had one already
SHORT_TEXT = 500  # characters
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_SENTENCE_END = re.compile(r"[.!?¿¡\n]")
_NAMING = frozenset(Topic) - {Topic.MESSAGE, Topic.AGAIN}
_FOLLOWING = (Topic.CARD_NUMBER, Topic.SECURITY_CODE, Topic.NATIONAL_ID)  # "737 is the security code"
_HEADS = (*_FOLLOWING, Topic.PASSWORD, Topic.BIRTH)
_LOOSE = (Topic.AMOUNT, Topic.SCHEDULE)  # "pay" says little of a number that is not right beside it
_QUALIFYING = (Topic.CARD, Topic.CODE, Topic.ACCOUNT, Topic.ENDING)


@dataclass(frozen=True)
class Run:
    """Digits and letters that are said one after another, in figures or in words."""

    start: int
    end: int
    groups: tuple[str, ...]  # in lower case
    measure: bool = False  # an amount of something, a time, or the year after a month
    topic: Topic | None = None
    distance: int = 0  # words from its topic

    @cached_property
    def characters(self) -> str:
        return "".join(self.groups)

    @cached_property
    def digits(self) -> str:
        return "".join(filter(str.isdecimal, self.characters))


class Date(NamedTuple):
    start: int
    end: int
    days: tuple[Day, ...]  # its readings. None for a month that stands alone


@dataclass(frozen=True)
class Reading:
    text: str
    pieces: Sequence[Token]
    mentions: Sequence[Mention]
    runs: Sequence[Run]
    dates: Sequence[Date]

    @cached_property
    def topics(self) -> frozenset[Topic]:
        return frozenset(each.topic for each in self.mentions)

    @cached_property
    def other_words(self) -> list[Token]:
        """Those that are part of no number."""
        taken = {position for run in self.runs for position in range(run.start, run.end)}
        return [piece for piece in self.pieces if piece.start not in taken]

    @property
    def is_bare(self) -> bool:
        """Whether it is a number and hardly anything else, as a part of a dictated one is."""
        others = self.other_words
        return bool(self.runs) and len(others) <= NEAR and all(w.word in familiar_words() for w in others)

    def in_date(self, run: Run) -> bool:
        return any(date.start <= run.start and run.end <= date.end for date in self.dates)

    def topic_at(self, position: int) -> Topic | None:
        """The nearest before it, in the same sentence."""
        before = [each for each in self.mentions if each.end <= position and each.topic in _NAMING]
        return (
            before[-1].topic
            if before and not _SENTENCE_END.search(self.text, before[-1].end, position)
            else None
        )

    def names(self, *, opening: bool = True) -> Iterator[Token]:
        """Words that may be names. Without `opening`, the capital that opens a sentence says nothing."""
        introductions = table("introductions")
        for i, piece in enumerate(self.pieces):
            if piece.kind == "word" and len(piece.word) > 1 and piece.word not in familiar_words():
                opens = i == 0 or bool(_SENTENCE_END.search(piece.gap))
                capital = not piece.raw[0].islower() and (opening or not opens)
                if capital or (opening and introductions.ends_at(self.pieces, i)):
                    yield piece


def read(text: str) -> Reading:
    return (_read_short if len(text) <= SHORT_TEXT else _read_long)(text)


def _read(text: str) -> Reading:
    pieces = list(split(text))
    mentioned = list(mentions(pieces))
    # The "three" of "the three digits on the back" is no part of them.
    naming = {position for each in mentioned for position in range(each.start, each.end)}
    runs, dates = list[Run](), list[Date]()
    for code in languages_in(text, list(dict.fromkeys([*languages_with_numbers(), *TEXT2NUM_LANGUAGES]))):
        tokens, vocab = tokenize(text, code), vocabulary_of(code)
        runs += _runs(tokens, vocab, naming)
        dates += _dates(tokens, vocab)
    return Reading(text, pieces, mentioned, list(_with_topics(_longest(runs), mentioned, pieces)), dates)


_read_short, _read_long = lru_cache(maxsize=256)(_read), lru_cache(maxsize=4)(_read)


def _longest(runs: Sequence[Run]) -> list[Run]:
    """Of the readings of several languages, those that understand the most."""
    taken, kept = set[int](), []
    for run in sorted(runs, key=lambda run: (run.start - run.end, not run.measure)):
        if taken.isdisjoint(span := range(run.start, run.end)):
            taken.update(span)
            kept.append(run)
    return sorted(kept, key=lambda run: run.start)


class _Part(NamedTuple):
    characters: str
    first: int
    stop: int
    sure: bool  # a run neither starts nor ends with a part that may be an ordinary word


def _runs(tokens: Sequence[Token], vocab: Vocabulary, naming: set[int]) -> Iterator[Run]:
    parts: list[_Part] = []
    i = 0
    while i <= len(tokens):
        if not parts and i < len(tokens) and not _may_start(tokens, i, vocab):
            i += 1
            continue
        measure = _is_measure(tokens, i, vocab)
        named = i < len(tokens) and tokens[i].start in naming
        part = None if measure or named else _part(tokens, i, vocab)
        if (
            not part
            or "\n" in tokens[i].gap
            or (len(parts) > 1 and not any(p.sure for p in (*parts[-2:], part)))
        ):
            yield from _run_of(parts, tokens)
            parts = []
        if measure:
            yield Run(tokens[i].start, tokens[i].end, (tokens[i].text.replace(".", ""),), measure=True)
        parts += [part] if part else []
        i = part.stop if part else i + 1


def _may_start(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> bool:
    """Most words are passed over by this test alone."""
    word = tokens[i].word
    spells = len(word) == 1 or word in vocab.first_words(("letters", "alphabet", "repeats"))
    return spells or tokens[i].kind != "word" or at(tokens, i + 1).kind != "word"


def _run_of(parts: list[_Part], tokens: Sequence[Token]) -> Iterator[Run]:
    if sure := [n for n, part in enumerate(parts) if part.sure]:
        parts = parts[sure[0] : sure[-1] + 1]
        groups = tuple(part.characters for part in parts if part.characters)
        if len(groups) >= 3 or any(map(str.isdecimal, groups)):
            yield Run(tokens[parts[0].first].start, tokens[parts[-1].stop - 1].end, groups)


def _part(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> _Part | None:
    token, before, after = at(tokens, i), at(tokens, i - 1), at(tokens, i + 1)
    if token.kind != "word":
        # "Um" is a Portuguese one, and "once" a Spanish eleven.
        ordinary = token.spelt and _is_everyday(token.word) and before.kind == after.kind == "word"
        return _Part(token.text.replace(".", ""), i, i + 1, not ordinary)
    if not token.word:
        return None
    glued = (before.kind != "word" and not token.gap) or (after.kind != "word" and not after.gap)
    beside = (before.kind != "word" and token.joined) or (after.kind != "word" and after.joined)
    if glued or (beside and token.raw.isupper() and len(token.raw) <= 4 and token.raw != "I"):
        return _Part(token.word, i, i + 1, True)
    if token.word in vocab["between_digits"] or token.word in table("inside_numbers"):
        return _Part("", i, i + 1, False)
    if (digit := table("sound_alikes").words.get(token.word)) and (before.spelt or after.spelt):
        return _Part(digit, i, i + 1, False)
    if (stop := vocab["alphabet"].skip(tokens, i)) > i + 1:  # "X-ray"
        return _Part(token.word[0], i, stop, True)
    spelled = spelled_at(tokens, i, vocab)
    if not spelled or spelled.form is Form.SIGN:
        return None
    written = len(token.raw) == 1 and token.raw.isupper() and token.raw not in "AI"
    sure = written or (spelled.form is not Form.COMMON and token.word not in familiar_words())
    return _Part(spelled.characters, i, spelled.stop, sure)


def _is_everyday(word: str) -> bool:
    others = (vocabulary_of(code)["not_foreign_figures"] for code in languages_with_numbers())
    return word in familiar_words() or any(word in each for each in others)


def _is_measure(tokens: Sequence[Token], i: int, vocab: Vocabulary) -> bool:
    token, before, after = at(tokens, i), at(tokens, i - 1), at(tokens, i + 1)
    if token.kind == "word":
        return False
    clock = len(token.text) <= 2 and (
        (after.gap == ":" and after.kind != "word") or (token.gap == ":" and before.kind != "word")
    )
    year = len(token.text) == 4 and token.joined and before.word in vocab["whole_months"]
    fraction = token.text.startswith("0.") and not token.spelt
    return clock or year or fraction or (len(token.text) < 12 and is_quantity(tokens, i, vocab))


def _dates(tokens: Sequence[Token], vocab: Vocabulary) -> Iterator[Date]:
    inside = set[int]()
    for said in find_dates(tokens, vocab.tag, expected=True):
        part = tokens[said.first : said.stop]
        # Any six digits can be read as a date. A month's name or its punctuation shows that they are one.
        if any(t.kind != "number" for t in part) or (len(part) == 3 and part[1].gap in ("/", "-", ".")):
            inside.update(range(said.first, said.stop))
            yield Date(part[0].start, part[-1].end, tuple(said.readings))
    for i, token in enumerate(tokens):
        is_month = token.word not in vocab["modal_months"] or len(tokens) <= NEAR
        if i not in inside and token.word in vocab["whole_months"] and is_month:
            yield Date(token.start, token.end, ())


def _with_topics(runs: Sequence[Run], mentioned: Sequence[Mention], pieces: Sequence[Token]) -> Iterator[Run]:
    starts = [piece.start for piece in pieces]
    naming = [each for each in mentioned if each.topic in _NAMING]
    places = [each.start for each in naming]

    def words_between(start: int, end: int) -> int:
        return bisect_left(starts, end) - bisect_left(starts, start)

    def qualified(n: int, since: int) -> Topic:
        """The nth topic, unless it only qualifies the one before: "the PIN for my account"."""
        topic, earlier = naming[n].topic, naming[n - 1]
        if not n or topic not in _QUALIFYING or earlier.start < since:
            return topic
        near = words_between(earlier.end, naming[n].start) <= NEAR
        head = qualified(n - 1, max(since, naming[max(n - 3, 0)].start)) if near else topic
        return head if head in _HEADS and (head, topic) != (Topic.CARD_NUMBER, Topic.ENDING) else topic

    taken = 0  # where the latest number with a topic ends
    for n, run in enumerate(runs):
        following = bisect_left(places, run.start)
        topic, distance = None, 0
        if following:
            named = naming[following - 1].end
            distance = words_between(max(named, taken), run.start)
            first = bisect_left(starts, named)
            verb = naming[following - 1].topic in _LOOSE
            apart = verb and any(
                _SENTENCE_END.search(p.gap) for p in pieces[first : first + NEAR + 1] if p.start <= run.start
            )
            again = 1 if naming[following - 1].topic in ORDINARY else NEAR
            if distance <= (again if taken > named else NEAR if verb else REACH) and not apart:
                topic = qualified(following - 1, taken if taken <= named else 0)
        if following < len(naming) and (topic is None or distance > 1):
            after, further = naming[following], naming[min(following + 1, len(naming) - 1)]
            if after.topic is Topic.CODE and words_between(after.end, further.start) <= 1:
                after = further._replace(start=after.start)  # "the code on the back"
            has_own = n + 1 < len(runs) and words_between(after.end, runs[n + 1].start) <= NEAR
            names_it = after.topic in _FOLLOWING or (topic is None and after.topic is Topic.CODE)
            if names_it and not has_own and words_between(run.end, after.start) <= NEAR:
                topic, distance = after.topic, 0
        taken = run.end if topic and len(run.digits) > 1 else taken
        yield replace(run, topic=topic, distance=distance)

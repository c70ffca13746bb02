"""Sorts the words of a read-back into those that carry its meaning and those that may be reworded."""

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

import Stemmer

from onevoice.tools.spoken.pieces import at
from onevoice.tools.spoken.terms import Terms
from onevoice.tools.spoken.vocabulary import DURATIONS

QUESTION_MARKS = re.compile(r"[?？؟\u037e՞]")
_SENTENCE_END = re.compile(r"[!?。！？؟\u037e।\n¿¡]|\.\W*\s")
_CLAUSE_END = re.compile(r"[,:;、，：،—–]|\s-")
_ROLES = ("from", "to", "by")


class Part(Enum):
    """Each but CONTENT is named after its table in readings.yaml."""

    OPENER = "openers"
    REQUEST = "requests"
    CHECK = "checks"
    ACTION = "actions"
    NOUN = "nouns"
    FILLER = "fillers"
    CONTENT = "content"


class Phrase(NamedTuple):
    part: Part
    key: str  # which action or noun; for a preposition, its role
    stop: int  # term
    certain: bool = False  # a preposition that has no other use, as "from" has none and "de" has


def phrase_at(text: Terms, n: int) -> Phrase:
    """The longest listed phrase that starts with term n. With none, that term is content."""
    tokens, vocab, first = text.tokens, text.vocab, text.terms[n].first
    found = [Phrase(Part.CONTENT, "", n)]

    def add(table: str, part: Part, key: str = "", certain: bool = False) -> None:
        meaning, stop = vocab[table].find(tokens, first)
        end = text.term_at(stop) or n
        if end > n and not any(_fixed(text, m) for m in range(n, end)):
            found.append(
                Phrase(part, key or (meaning if part in (Part.ACTION, Part.NOUN) else ""), end, certain)
            )

    if _means_more_than(text, n) or _adds_a_person(text, n):
        return Phrase(Part.CONTENT, "", n + 1)
    add("other_questions", Part.CONTENT)
    for role in _ROLES:
        add(role, Part.FILLER, role, certain=role != "to" and vocab["fillers"].skip(tokens, first) == first)
    if vocab["future"].ends_at(tokens, first):
        add("done", Part.ACTION)
    elif is_past(text, n) and vocab["done"].skip(tokens, first) > first:
        return Phrase(Part.CONTENT, "", n + 1)  # "annulé" is not "annule"
    for part in Part:
        if part is not Part.CONTENT and not (part is Part.ACTION and _accented_past(text, n)):
            add(part.value, part)
    longest = max(found, key=lambda phrase: phrase.stop)
    return longest._replace(stop=max(longest.stop, n + 1))


def _means_more_than(text: Terms, n: int) -> bool:
    """As "over" does before an amount, and does not before a length of time or in "ein Kredit über"."""
    value = text.terms[n + 1].value if n + 1 < len(text.terms) else None
    if not value or not text.is_small_word(n, "more_than") or value.unit in DURATIONS:
        return False
    after_noun = n > 0 and text.token(n - 1).raw.istitle() and not starts_clause(text, n - 1)
    links = after_noun and text.is_small_word(n, "amounting_to") and not text.is_small_word(n - 1, "fillers")
    return bool(value.numbers) and not links


def _adds_a_person(text: Terms, n: int) -> bool:
    """As in "to you and Bob" and "to Bob and me", but not in "and you want"."""
    if not text.is_small_word(n, "persons"):
        return False
    last = n + 1 == len(text.terms) or starts_clause(text, n + 1)
    if last:
        return bool(meanings(text, range(max(n - 2, 0), n), "and"))
    return text.is_small_word(n + 1, "and")


def _fixed(text: Terms, n: int) -> bool:
    """Whether a term must be said as it is, though it may look like a filler."""
    term = text.terms[n]
    if term.given:
        alone = not any(other.given for other in (*text.terms[max(n - 1, 0) : n], *text.terms[n + 1 : n + 2]))
        return alone or not text.is_small_word(n, "unspoken")
    return term.value is not None and not term.value.weak


def _accented_past(text: Terms, n: int) -> bool:
    return not text.token(n).raw[-1].isascii() and is_past(text, n)


def is_past(text: Terms, n: int) -> bool:
    ending = text.vocab.data.get("past_ending")
    return bool(ending and re.search(ending, text.token(n).raw.lower()))


def same_stem(a: Terms, n: int, b: Terms, m: int) -> bool:
    """Whether term m of `b` is term n of `a` in a form that is not past: "pausing" for "pause"."""
    if "past_ending" not in a.vocab.data or a.terms[n].given or not (a.terms[n].word and b.terms[m].word):
        return False
    one, other = _stemmer(a.vocab.code).stemWords([a.token(n).raw.lower(), b.token(m).raw.lower()])
    return one == other and not is_past(b, m) and not is_past(a, n)


@cache
def _stemmer(code: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(code, 0)  # with no cache it can be shared between threads


def starts_sentence(text: Terms, n: int) -> bool:
    token, before = text.token(n), at(text.tokens, text.terms[n].first - 1)
    title = (
        token.gap == ". " and before.raw.istitle() and before.word in text.vocab.data.get("same_words", ())
    )
    return n == 0 or (bool(_SENTENCE_END.search(token.gap)) and not title and token.gap != ", ¿")


def starts_clause(text: Terms, n: int) -> bool:
    return starts_sentence(text, n) or bool(_CLAUSE_END.search(text.token(n).gap))


def sentences(text: Terms, first: int = 0, stop: int | None = None) -> list[range]:
    stop = len(text.terms) if stop is None else stop
    starts = [n for n in range(first, stop) if n == first or starts_sentence(text, n)]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], stop], strict=False)]


def asks(text: Terms, sentence: range) -> bool:
    after = text.token(sentence.stop).start if sentence.stop < len(text.terms) else len(text.text)
    return bool(QUESTION_MARKS.search(text.text, text.token(sentence.start).start, after))


def meanings(text: Terms, span: range, table: str) -> set[str]:
    """Those of the table's phrases that start in the span."""
    return {text.vocab[table].find(text.tokens, text.terms[n].first)[0] for n in span} - {""}

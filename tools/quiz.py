"""The quiz: its questions, and how an answer is graded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import SequenceMatcher
from typing import Literal

from onevoice.tools.languages.answers import Answers
from onevoice.tools.spoken.language import words
from onevoice.tools.spoken.pieces import at
from onevoice.tools.spoken.rewording import meanings, starts_clause
from onevoice.tools.spoken.spelling import spelled_at
from onevoice.tools.spoken.terms import Terms
from onevoice.tools.spoken.values import parts_of
from onevoice.tools.spoken.vocabulary import vocabulary_of
from onevoice.tools.templates import nearest_language

Grade = Literal["correct", "wrong", "unanswered"]

MISSES = 4  # turns with no answer, after which a question is passed over
_OPPOSITE = {"yes": "no", "no": "yes"}
_FRACTION = re.compile(r"(?<![\d/])(?:(\d{1,6}) )?(\d{1,3})/([1-9]\d{0,2})(?![\d/])")


@dataclass(frozen=True)
class QuizQuestion:
    ask: str
    accept: tuple[str, ...] = ()
    rubric: str | None = None
    translations: Mapping[str, str] = field(default_factory=dict, hash=False)  # of `ask`, by language

    def ask_in(self, language: str) -> str:
        return (
            self.translations[nearest_language(language, self.translations)]
            if self.translations
            else self.ask
        )


@dataclass(frozen=True)
class Progress:
    index: int = 0
    tries: int = 0  # wrong answers to the current question
    score: int = 0
    misses: int = 0

    def after(self, grade: Grade, attempts: int) -> "Progress":
        if grade == "unanswered" and self.misses + 1 < MISSES:
            return Progress(self.index, self.tries, self.score, self.misses + 1)
        if grade == "wrong" and self.tries + 1 < attempts:
            return Progress(self.index, self.tries + 1, self.score)
        return Progress(self.index + 1, 0, self.score + (grade == "correct"))


def grade(
    question: QuizQuestion,
    verdict: str | None,
    answer: str | None,
    said: str | None,
    *,
    language: str = "en",
    again: bool = False,
) -> Grade:
    """Grade from the model's `verdict` and `answer`, and the transcript `said`. Any may be missing.

    A model knows most answers itself, so its report counts only where the transcript bears it out. A
    recogniser may always misspell a word, so `again`, on a repeated answer, a near spelling is enough.
    """
    if said is not None and not words(said):
        return "unanswered"
    if not question.accept:
        return "correct" if verdict == "correct" else "wrong" if verdict == "wrong" else "unanswered"

    def gives(text: str, likeness: float = 1.0) -> bool:
        return any(_gives(accepted, text, language, likeness) for accepted in question.accept)

    if answer and gives(answer):
        return "correct" if said is None or gives(said, 0.7 if again else 0.9) else "unanswered"
    if verdict == "unanswered" or (said is None and not answer):
        return "unanswered"
    return "correct" if not answer and verdict != "wrong" and gives(said or "") else "wrong"


def _gives(accepted: str, text: str, language: str, likeness: float) -> bool:
    """Whether `text` puts the accepted answer forward, and neither denies it nor offers another."""
    wanted, heard = (Terms(_FRACTION.sub(_decimal, each), language) for each in (accepted, text))
    whole = " ".join(token.word for token in wanted.tokens)
    tables = (vocabulary_of(tag)[name] for tag in (language, "en") for name in ("yes_no", "true_false"))
    if pole := next((table.words[whole] for table in tables if whole in table), None):
        return _pole(heard) == pole
    if len(whole) == 1 and whole.isascii() and whole.isalpha():
        return _letter(heard, whole) == whole
    spans = ((h, _says(wanted, heard, h, likeness)) for h in range(len(heard.terms)))
    return bool(wanted.terms) and any(stop and not _hedged(heard, h, stop) for h, stop in spans)


def _decimal(fraction: re.Match[str]) -> str:
    return f"{int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]):.4f}"


def _pole(heard: Terms) -> str:
    """Whether it says "yes" or "no", perhaps as "true" or "not false"."""
    poles = {
        _OPPOSITE[pole] if _denied(heard, h) else pole
        for h in range(len(heard.terms))
        for pole in meanings(heard, range(h, h + 1), "true_false")
    }
    if not poles:
        return Answers(heard.vocab.code).judge(heard.text, "", ())
    return poles.pop() if len(poles) == 1 else ""


def _letter(heard: Terms, wanted: str) -> str:
    """The letter that was chosen from several: the last, so that "it's a B" is B."""
    vocab, letters = heard.vocab, list[str]()
    for i, token in enumerate(heard.tokens):
        if token.word in vocab["alternatives"] and letters:
            return ""
        ordinary = token.word != wanted and token.word in vocab["common"] and token.word in vocab["talk"]
        letter = len(token.word) == 1 and token.word.isalpha() and spelled_at(heard.tokens, i, vocab)
        if letter and not ordinary:
            letters.append(token.word)
    return letters[-1] if letters else ""


def _says(wanted: Terms, heard: Terms, h: int, likeness: float) -> int:
    """Where the accepted answer stops, if it is said from h. Its article need not be. Otherwise 0."""
    n = int(len(wanted.terms) > 1 and wanted.is_small_word(0, "unspoken"))
    if len(heard.terms) > 1 and heard.is_small_word(h, "articles"):
        return 0
    if not any(term.value for term in wanted.terms):
        name, said = wanted.terms[n:], heard.terms[h : h + len(wanted.terms) - n]
        one, other = (" ".join(term.word for term in terms) for terms in (name, said))
        if SequenceMatcher(None, one, other).ratio() >= likeness:
            return h + len(said)
    while n < len(wanted.terms):
        if h == len(heard.terms) or not (span := _says_term(wanted, n, heard, h)):
            return 0
        n, h = span
    return h


def _says_term(wanted: Terms, n: int, heard: Terms, h: int) -> tuple[int, int] | None:
    value, said = wanted.terms[n].value, heard.terms[h].value
    if value and said and said.days:
        if any(day.year for day in value.days) and not said.days[0].year:
            return None
        if any(map(value.agrees, parts_of(said))):  # the year, in a whole date
            return n + 1, h + 1
    half, stop = heard.vocab["half"].find(heard.tokens, heard.terms[h].first)
    if half and value and value.numbers == (Decimal("0.5"),):
        return n + 1, heard.term_at(stop) or h + 1
    return wanted.said_by(n, heard, h)


def _before(heard: Terms, h: int) -> str:
    """The word before term h, less articles and words such as "maybe"."""
    vocab, earlier = heard.vocab, (heard.token(n).word for n in reversed(range(h)))
    return next(
        (word for word in earlier if word not in vocab["unspoken"] and word not in vocab["maybe"]), ""
    )


def _denied(heard: Terms, h: int) -> bool:
    return not starts_clause(heard, h) and _before(heard, h) in heard.vocab["denials"]


def _hedged(heard: Terms, h: int, stop: int) -> bool:
    vocab, after = heard.vocab, heard.terms[stop - 1].stop
    other = (
        at(heard.tokens, after).word in vocab["alternatives"]
        and not vocab["or_so"].find(heard.tokens, after)[0]
    )
    return other or _denied(heard, h) or _before(heard, h) in vocab["alternatives"]

"""The quiz: its questions, and how an answer is graded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from text_to_num import alpha2digit

from onevoice.tools.consent import judge
from onevoice.tools.spoken import dates
from onevoice.tools.spoken.language import base_language, fold, words
from onevoice.tools.spoken.tokens import TEXT2NUM_LANGUAGES, plain
from onevoice.tools.templates import nearest_language

Grade = Literal["correct", "wrong", "unanswered"]

MISSES = 4  # turns with no answer, after which a question is passed over
_POLES = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_ARTICLE = re.compile(r"^(?:the|an?) (?=\w)")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBERS = {
    r"(?<=\d),(?=\d{3})": "",
    r"(?:\b(?:minus|negative) |\u2212|(?<![^ (])-)[$£€]?(?=\d)": " -",
    r"(?<=\d) (?:and (?:a|1) half|1/2)\b": ".5",
    r"\b(?:(?:a|1) half|1/2)\b": "0.5",
    r"(?<=[^ ])-": " ",
}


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
    if base_language(language) == "en" and _ISO_DATE.fullmatch(accepted.strip()):
        return bool(dates(accepted) & dates(text)) and " or " not in text
    wanted, heard = _ARTICLE.sub("", _plain(accepted, language)), _plain(text, language)
    if wanted in _POLES and base_language(language) == "en":
        pole = judge(re.sub(r"(?i)\bfalse\b", "no", re.sub(r"(?i)^\W*true\b", "yes", text)))
        return pole == _POLES[wanted]
    if len(wanted) == 1 and wanted.isascii() and wanted.isalpha():
        letters = re.findall(r"(?<!\S)[a-hj-rt-z](?!\S)", heard)
        return letters[-1:] == [wanted] and " or " not in heard
    if not wanted.isascii() and " " not in wanted and wanted[0] > "\u2e80":
        return wanted in heard  # a script that is written without spaces
    tokens, size = heard.split(), len(wanted.split())
    for at in range(len(tokens)):
        span = " ".join(tokens[at : at + size])
        exact = likeness == 1 or any(character.isdigit() for character in wanted)
        if span == wanted or (not exact and SequenceMatcher(None, wanted, span).ratio() >= likeness):
            before, after = " ".join(tokens[:at]), " ".join(tokens[at + size :])
            denied = re.search(r"\b(?:not|isn t|never|neither|nor|or)(?: the| an?| maybe)?$", before)
            if not denied and not re.match(r"or (?!something|so\b)", after):
                return True
    return False


def _plain(text: str, language: str) -> str:
    """Lower case, with each number as one word of digits, its sign and its decimals."""
    if (base := base_language(language)) in TEXT2NUM_LANGUAGES:
        text = alpha2digit(text, base, 0)
    text = fold(text)
    for pattern, replacement in _NUMBERS.items():
        text = re.sub(pattern, replacement, text)
    return " ".join(map(plain, re.findall(r"-?\d+(?:\.\d+)?|[^\W\d]+", text)))

"""The quiz: its questions, and how an answer is graded."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from onevoice.tools.spoken import missing_values

Grade = Literal["correct", "wrong", "unanswered"]

_DENIAL = re.compile(r"\b(not|isn t|isnt|never|neither|nor|or)\b")


@dataclass(frozen=True)
class QuizQuestion:
    ask: str
    accept: tuple[str, ...] = ()
    rubric: str | None = None


@dataclass(frozen=True)
class Progress:
    index: int = 0
    tries: int = 0  # at the current question
    score: int = 0

    def after(self, grade: Grade, attempts: int) -> "Progress":
        if grade == "unanswered":
            return self
        if grade == "wrong" and self.tries + 1 < attempts:
            return Progress(self.index, self.tries + 1, self.score)
        return Progress(self.index + 1, 0, self.score + (grade == "correct"))


def words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"\w+", plain.casefold())


def grade(question: QuizQuestion, verdict: str | None, answer: str | None, said: str | None) -> Grade:
    """Grade from the model's `verdict` and `answer`, and the transcript `said`. Any may be missing.

    A model knows most answers itself, so its report counts only where the transcript bears it out.
    """
    if said is not None and not words(said):
        return "unanswered"
    if not question.accept:
        return "correct" if verdict == "correct" else "wrong" if verdict == "wrong" else "unanswered"
    if answer and _accepted(question, answer):
        return "correct" if said is None or _accepted(question, said, loosely=True) else "unanswered"
    if verdict == "unanswered":
        return "unanswered"
    if answer or said is None:
        return "wrong" if answer else "unanswered"
    return "correct" if _accepted(question, said) else "wrong"


def _accepted(question: QuizQuestion, text: str, *, loosely: bool = False) -> bool:
    """`loosely` forgives a recogniser's spelling and the words around the answer."""
    heard = words(text)
    for accepted in question.accept:
        wanted = words(accepted)
        spans = [" ".join(heard[i : i + len(wanted)]) for i in range(len(heard))]
        phrase = " ".join(wanted)
        if any(c.isdigit() for c in accepted):
            found = not missing_values([accepted], text)
        elif loosely:
            found = any(SequenceMatcher(None, phrase, span).ratio() >= 0.75 for span in spans)
        else:
            found = phrase in spans or not missing_values([accepted], text)
        if found and (loosely or not _DENIAL.search(" ".join(heard).replace(phrase, ""))):
            return True
    return False

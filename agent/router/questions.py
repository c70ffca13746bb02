"""The kinds of question that the router puts to a caller, and what counts as having asked each."""

import re
from dataclasses import dataclass

from onevoice.prompts import phrase
from onevoice.router.lane import Job
from onevoice.router.rules import QuizFact
from onevoice.tools.builtin import GRADE_ANSWER, RECORD_ANSWER
from onevoice.tools.quiz import Grade, Progress
from onevoice.tools.spoken import missing_values
from onevoice.tools.spoken.language import is_english, words

_TRY_AGAIN = re.compile(r"\b(?:try|retry|attempt)\b[^.?!]*\?", re.IGNORECASE)


@dataclass(frozen=True)
class ReadBack:
    """Of a held call, or of the record for a fact. With no text it asks whether to try a write again."""

    text: str
    values: tuple[str, ...]
    job: Job | None = None
    fact: str | None = None

    tool = RECORD_ANSWER

    @property
    def subject(self) -> str:
        return self.job.name if self.job else self.fact or ""

    def wording(self, language: str) -> str:
        if not self.text:
            return phrase("try_again", name=self.subject)
        return phrase("read_back", text=self.text, language=language)

    def was_heard(self, played: str, cut: bool, language: str) -> bool:
        if not self.text:
            if is_english(played, language):
                return not cut and bool(_TRY_AGAIN.search(played))
            return not cut and any(mark in played for mark in "?？؟;")
        # In a reply that was cut short, the values might have come up before the read-back began. In
        # other languages, not every value can be checked.
        least = 0.8 if cut else 0.0 if self.values and is_english(played, language) else 0.6
        whole = bool(self.values) or not cut
        return (
            whole
            and _share(self.text, played) >= least
            and not missing_values(self.values, played, language=language)
        )


@dataclass(frozen=True)
class QuizStep:
    fact: str
    rule: QuizFact
    progress: Progress

    tool = GRADE_ANSWER

    def wording(self, language: str) -> str:
        index, questions = self.progress.index, self.rule.questions
        question = questions[index]
        return phrase(
            "quiz_question", ask=question.ask, number=index + 1, count=len(questions), rubric=question.rubric
        )

    def was_heard(self, played: str, cut: bool, language: str) -> bool:
        return _share(self.rule.questions[self.progress.index].ask, played) >= 0.6

    def after(self, grade: Grade) -> "tuple[QuizStep, list[str]]":
        """The next step, and what the caller is told before it."""
        rule, progress = self.rule, self.progress.after(grade, self.rule.attempts)
        again, count = progress.index == self.progress.index, len(rule.questions)
        notes = [] if grade == "unanswered" and again else [phrase("quiz_graded", grade=grade, again=again)]
        if progress.index == count:
            notes.append(
                phrase("quiz_over", passed=progress.score >= rule.correct, score=progress.score, count=count)
            )
        return QuizStep(self.fact, rule, progress), notes

    @property
    def over(self) -> bool:
        return self.progress.index >= len(self.rule.questions)


@dataclass(frozen=True)
class Statement:
    """Words that must be heard in full, and need no answer."""

    text: str

    tool = None

    def wording(self, language: str) -> str:
        return phrase("required_words", text=self.text)

    def was_heard(self, played: str, cut: bool, language: str) -> bool:
        figures = [word for word in self.text.split() if any(c.isdigit() for c in word)]
        figures = [figure.strip(".,;:!?()") for figure in figures]
        return (
            not cut
            and _share(self.text, played) == 1
            and not missing_values(figures, played, language=language)
        )


Question = ReadBack | QuizStep | Statement


def _share(text: str, played: str) -> float:
    """How much of the text's words were played. Figures may have been spelt out, so they are left aside."""
    wanted = {word for word in words(text) if word.isalpha()}
    return len(wanted.intersection(words(played))) / len(wanted) if wanted else 1.0

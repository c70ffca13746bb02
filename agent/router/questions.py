"""The kinds of question that the router puts to a caller, and the one that is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.router import machines
from onevoice.router.machines import Machine, QuestionPhase
from onevoice.router.notes import Note
from onevoice.router.rules import QuizFact
from onevoice.router.tool_run import Offer, ToolRequest
from onevoice.tools.builtin import GRADE_ANSWER, RECORD_ANSWER
from onevoice.tools.languages import Language
from onevoice.tools.quiz import Progress, QuizQuestion

QUESTION_MARKS = frozenset("?¿？؟")


@dataclass(frozen=True)
class ReadBack:
    """Of a held call, or of the record for a fact. A held call with no details has only its offer."""

    terms: str  # its text in all of the agent's languages, so a change of language makes no new question
    language: Language = field(compare=False)
    text: str = field(default="", compare=False)
    values: tuple[str, ...] = field(default=(), compare=False)  # what its placeholders printed
    held: ToolRequest | None = None
    fact: str = ""
    offer: Offer | None = None  # of a write that has been made before

    verdict_tool = RECORD_ANSWER

    @property
    def subject(self) -> str:
        return self.held.name if self.held else self.fact

    @property
    def wording(self) -> str:
        """The details, and then the offer. One that the model must translate is left out beside details."""
        phrases = self.language.phrases
        if not self.offer or (self.text and not phrases.translated):
            return self.text
        details = self.text and (self.text if self.text[-1] in ".!?" else f"{self.text}.")
        return f"{details} {phrases.offer(self.offer)}".strip()

    @property
    def note(self) -> Note:
        phrases = self.language.phrases
        if self.offer and not self.text:
            values: dict[str, Any] = {"name": self.subject, "retry": self.offer == "retry_offer"}
            return Note("try_again", values, self.wording, phrases.translated, ends_reply=True)
        words = phrases.read_back(self.wording)
        asks = phrases.translated or words.rstrip()[-1:] in QUESTION_MARKS
        preface = phrases.say(self.offer) if self.offer and not phrases.translated else ""
        values = {"asks": asks, "preface": preface}
        return Note("read_back", values, words, verbatim=asks and not preface, ends_reply=True)

    def was_heard(self, played: str, *, cut: bool) -> bool:
        readings = self.language.readings
        if self.offer and not self.text:
            return readings.of_retry_offer(played, cut=cut)
        # A model may leave a unit out, but a reading that was cut after "48" had yet to say of what.
        before_unit = cut and played[-1:].isdigit() and not self.wording.rstrip(" .?")[-1:].isdigit()
        return not before_unit and readings.of_read_back(self.wording, self.values, played, cut=cut)


@dataclass(frozen=True)
class QuizStep:
    fact: str
    rule: QuizFact
    progress: Progress
    language: Language = field(compare=False)

    verdict_tool = GRADE_ANSWER

    @property
    def over(self) -> bool:
        return self.progress.index >= len(self.rule.questions)

    @property
    def asked(self) -> QuizQuestion:
        return self.rule.questions[self.progress.index]

    @property
    def text(self) -> str:
        return self.asked.ask_in(self.language.code)

    @property
    def note(self) -> Note:
        place = {"number": self.progress.index + 1, "count": len(self.rule.questions)}
        values = place | {"rubric": self.asked.rubric}
        return Note("quiz_question", values, self.text, verbatim=True, ends_reply=True)

    def was_heard(self, played: str, *, cut: bool) -> bool:
        return self.language.readings.of_quiz_question(self.text, played)


@dataclass(frozen=True)
class Statement:
    """Words that must be heard in full, and need no answer."""

    text: str
    language: Language = field(compare=False)

    fact = ""
    verdict_tool = None

    @property
    def note(self) -> Note:
        return Note("required_words", words=self.text, verbatim=True)

    def was_heard(self, played: str, *, cut: bool) -> bool:
        return self.language.readings.of_statement(self.text, played, cut=cut)


Question = ReadBack | QuizStep | Statement


@dataclass(frozen=True)
class Answer:
    items: tuple[str, ...]  # a caller who pauses makes several items of one answer
    began_at: float
    transcript_by: float
    final_at: float  # until then, the caller may yet go on
    key: str | None  # 1 or 2, which settles a read-back by itself
    report: Mapping[str, Any] | None = None  # the arguments of the model's verdict


@dataclass(eq=False)
class OpenQuestion(Machine[QuestionPhase]):
    TRANSITIONS = machines.QUESTION

    question: Question
    note_id: str
    phase: QuestionPhase = QuestionPhase.ANNOUNCED
    played: str = ""
    heard_at: float | None = None
    answer: Answer | None = None

    @property
    def heard(self) -> bool:
        return self.phase in (QuestionPhase.HEARD, QuestionPhase.ANSWERED)

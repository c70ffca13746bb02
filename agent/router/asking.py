"""G6 and G7: a question is put, checked to have been heard, and settled by the caller's next turn."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.prompts import phrase
from onevoice.router.agenda import Agenda
from onevoice.router.conversation import Conversation
from onevoice.router.events import SpeechPlayed
from onevoice.router.floor import Floor
from onevoice.router.questions import Question, QuizStep, ReadBack, Statement
from onevoice.router.responses import Purpose, Response, Responses
from onevoice.router.scene import Scene
from onevoice.tools import builtin, confirmation, quiz

ASKINGS = 4  # of a read-back that gets no clear answer, and one fewer of required words
REREADINGS = 2  # in one turn, of a question that the model left out


@dataclass
class Put:
    question: Question
    note_id: str
    open: bool = False  # the model has begun to say it, so the caller's next turn is about it
    played: str = ""
    heard_at: float | None = None


@dataclass
class Answer:
    """A caller who pauses makes several items of one answer."""

    items: list[str] = field(default_factory=list)
    words_by: float = 0.0
    final_at: float = 0.0
    report: Mapping[str, Any] | None = None  # the model's
    key: str | None = None


class Asking:
    def __init__(
        self, scene: Scene, conversation: Conversation, responses: Responses, floor: Floor, agenda: Agenda
    ) -> None:
        self._scene, self._conversation, self._responses = scene, conversation, responses
        self._floor, self._agenda = floor, agenda
        self.put: Put | None = None
        self.answer: Answer | None = None
        self._latest: Question | None = None
        self._askings: Counter[Question] = Counter()
        self._unverified: Question | None = None  # last agreed to with no transcript

    @property
    def tool(self) -> str | None:
        """The tool that the response to the caller's next turn must call."""
        return self.put.question.tool if self.put and self.put.open else None

    def forecast(self) -> list[str] | None:
        return self._agenda.forecast(self.put.question) if self.put and self.put.heard_at else None

    def caller_answered(self, item_id: str, *, spoken: bool, key: str | None) -> None:
        if self.tool:
            self.answer = answer = self.answer or Answer()
            answer.items.append(item_id)
            answer.words_by = self._scene.now + self._scene.limits.transcript_wait
            answer.report, answer.key = None, key
            may_go_on = spoken and self.tool == builtin.RECORD_ANSWER
            answer.final_at = self._scene.now + may_go_on * self._scene.limits.afterthought

    def report(self, tool: str, arguments: Mapping[str, Any]) -> str:
        """Takes the model's verdict, and returns the output of its call."""
        if self.answer is None or tool != self.tool:
            return phrase("no_question")
        if self.answer.report is None:
            self.answer.report = arguments
            self._scene.turn.only_answered = not str(arguments.get("also") or "").strip()
        return phrase("answer_noted", also=arguments.get("also"))

    def played(self, response: Response, event: SpeechPlayed) -> None:
        put = self.put
        if put is None or put.note_id not in response.covers:
            return
        put.played = f"{put.played} {event.heard}".strip()
        if put.question.was_heard(put.played, event.interrupted, self._scene.rules.language):
            put.heard_at = self._scene.now
        if isinstance(put.question, Statement) and (
            put.heard_at or self._tired_of(put.question, ASKINGS - 1)
        ):
            if not put.heard_at:
                self._scene.repaired("required_words_unsaid")
            self._askings.pop(put.question, None)
            self._agenda.statements.remove(put.question)
            self._conversation.untold.discard(put.note_id)
            self.put = None

    def spoken_over(self) -> None:
        """The agent's own code has said something since, and a "yes" would be about that."""
        if self.put and self.put.heard_at and not self.answer:
            self.withdraw()

    def leave_behind(self) -> None:
        """The caller has asked for another agent, who should not go on with this one's question."""
        if self._latest and (fact := getattr(self._latest, "fact", None)):
            self._agenda.asked_by[fact] = self._scene.cast.agent

    def advance(self) -> None:
        put, answer = self.put, self.answer
        if put and not put.open and any(r.spoken and put.note_id in r.covers for r in self._responses.all):
            put.open = True
            if isinstance(put.question, ReadBack) and put.question.job:
                put.question.job.put = True
        if put and answer and self._complete(answer):
            self.withdraw()
            if put.question == self._agenda.due():
                self._settle(put, answer)

    def withdraw(self) -> None:
        if self.put and self.put.note_id in self._conversation.untold:
            self._conversation.remove(self.put.note_id)
        self.put = self.answer = None

    def announce(self, *, reply_owed: bool) -> None:
        """Has the next reply end with the question that is due. A "yes" refers to the last thing said."""
        scene, put, due = self._scene, self.put, self._agenda.due()
        if put and put.question == due:
            if put.note_id in self._conversation.untold:
                if not (reply_owed and put.note_id not in self._floor.uncovered):
                    return
            elif not reply_owed and (put.heard_at is not None or not self._reread(put)):
                return
        self.withdraw()
        if due := self._agenda.due():
            self._latest = due
            self.put = Put(due, self._conversation.note(due.wording(scene.rules.language)))

    def _reread(self, put: Put) -> bool:
        scene = self._scene
        if scene.turn.rereadings < REREADINGS:
            scene.turn.rereadings += 1
            scene.repaired("question_left_out")
            self._conversation.note(phrase("left_out"), fleeting=True)
            return True
        return False

    def _tired_of(self, question: Question, askings: int = ASKINGS) -> bool:
        self._askings[question] += 1
        return self._askings[question] >= askings

    def _complete(self, answer: Answer) -> bool:
        scene = self._scene
        if scene.speaking_since is not None or self._floor.playing:
            return False
        if not (scene.closed or scene.reached(answer.final_at)):
            return False
        if answer.key in confirmation.KEYS and self.put and isinstance(self.put.question, ReadBack):
            return True
        forcing = any(
            r.purpose is Purpose.FORCED and r.status is None and not r.void for r in self._responses.all
        )
        if answer.report is None and (forcing or not (scene.turn.forced or scene.closed)):
            return False
        return all(item in scene.words for item in answer.items) or scene.reached(answer.words_by)

    def _settle(self, put: Put, answer: Answer) -> None:
        scene, question, report = self._scene, put.question, answer.report or {}
        parts = [scene.words.get(item) for item in answer.items]
        said = " ".join(part for part in parts if part is not None) if parts != [None] * len(parts) else None
        # Without the caller's words, the model's verdict counts only when it gives the same one twice.
        doubtful = None in parts and scene.transcribed and self._unverified != question
        verdict = report.get("verdict")
        if put.heard_at is None:
            scene.repaired("answer_before_question")
        if isinstance(question, QuizStep):
            asked = question.rule.questions[question.progress.index]
            again, language = question.progress.misses > 0, scene.rules.language
            grade = quiz.grade(asked, verdict, report.get("answer"), said, language=language, again=again)
            doubtful &= grade == "correct"
            grade = "unanswered" if doubtful or put.heard_at is None else grade
            judge = "code" if asked.accept else "model"
            scene.log("quiz", fact=question.fact, question=asked.ask, said=said, grade=grade, judged_by=judge)
            self._agenda.grade(question, grade)
        elif isinstance(question, ReadBack):
            decision = confirmation.KEYS.get(answer.key or "") or confirmation.decide(
                verdict, said, values=question.values, language=scene.rules.language
            )
            doubtful &= decision == "yes"
            # A caller may say no to what they have not heard out, but never yes.
            if decision == "yes" and (doubtful or put.heard_at is None):
                decision = "unclear"
            read = {"read": question.text, "played": put.played, "read_at": put.heard_at}
            scene.log(
                "consent", subject=question.subject, decision=decision, **read, said=said, verdict=verdict
            )
            if decision != "unclear" or self._tired_of(question):
                self._askings.pop(question, None)
                self._agenda.decide(question, decision)
        self._unverified = question if doubtful else None

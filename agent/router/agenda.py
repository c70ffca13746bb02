"""Which question is due, and what follows from its answer."""

from onevoice.prompts import phrase
from onevoice.router.conversation import Conversation
from onevoice.router.facts import Facts
from onevoice.router.lane import Job, Lane
from onevoice.router.ledger import identity
from onevoice.router.questions import Question, QuizStep, ReadBack, Statement
from onevoice.router.rules import QuizFact, ReadBackFact
from onevoice.router.scene import Scene
from onevoice.tools.confirmation import Decision
from onevoice.tools.quiz import Grade, Progress
from onevoice.tools.templates import TemplateError


class Agenda:
    def __init__(self, scene: Scene, conversation: Conversation, facts: Facts, lane: Lane) -> None:
        self._scene, self._conversation, self._facts, self._lane = scene, conversation, facts, lane
        self.statements: list[Statement] = []
        self.held: list[Job] = []
        self._corrected: tuple[str, int] | None = None  # a tool that got a no, and the turn
        self._unreadable: set[str] = set()
        self.asked_by: dict[str, str] = {}  # facts that wait for this agent to be back

    def read_back(self, job: Job) -> ReadBack:
        if job.doubted or job.rule.confirm is None:
            return ReadBack("", (), job)
        values = {**self._scene.record.fields(), "args": job.arguments}
        return ReadBack(*job.rule.confirm.render_with_values(values), job)

    def hold(self, job: Job) -> bool:
        """Keeps a call until the caller agrees. True if it is a correction that replaces another."""
        same = identity(job.name, job.arguments)
        if any(identity(other.name, other.arguments) == same for other in self.held):
            return False
        first = self.held[0] if self.held else None
        if self._corrected == (job.name, job.turn):
            self._corrected = None
            self.held.insert(0, job)
        elif first and first.name == job.name and first.turn < job.turn and first.put:
            self.held[0] = job
            return True
        else:
            self.held.append(job)
        return False

    def due(self) -> Question | None:
        if self.statements:
            return self.statements[0]
        while self.held:
            try:
                return self.read_back(self.held[0])
            except TemplateError as error:
                job = self.held.pop(0)
                text = phrase("cannot_read_back", problem=error)
                self._conversation.answer(job.id, job.name, job.json, text, news=True, failed=True)
        for name, rule in self._scene.rules.facts.items():
            here = self.asked_by.get(name, self._scene.cast.agent) == self._scene.cast.agent
            if here and isinstance(rule, ReadBackFact | QuizFact) and rule.when <= self._scene.facts:
                question = self._quiz(name, rule) if isinstance(rule, QuizFact) else self._record(name, rule)
                if question:
                    return question
        return None

    def forecast(self, question: Question) -> list[str] | None:
        """All that the model will be told after the hoped-for answer, if that can be known."""
        scene = self._scene
        if isinstance(question, QuizStep):
            step, notes = question.after("correct")
            return notes if step.over else [*notes, step.wording(scene.rules.language)]
        if isinstance(question, ReadBack) and len(self.held) <= (question.job is not None):
            tool = question.job.name if question.job else self._rule(question).then
            return [phrase("agreed")] if tool is None or tool in scene.cast.returns_nothing else None
        return None

    def decide(self, question: ReadBack, decision: Decision) -> None:
        if decision == "yes":
            self._agree(question)
            return
        if question.job:
            self.held.remove(question.job)
            self._corrected = (question.job.name, self._scene.turn.number)
        else:
            self._facts.declined[question.fact or ""] = question.text
        self._conversation.note(phrase("declined" if decision == "no" else "set_aside"))

    def reopen(self) -> None:
        self._facts.declined.clear()
        self.asked_by.clear()

    def _agree(self, question: ReadBack) -> None:
        scene, fact = self._scene, question.fact or ""
        if job := question.job:
            self.held.remove(job)
            job.agreed, job.turn, job.queued_at = question.text, scene.turn.number, scene.now
            self._lane.add(job)
        elif then := self._rule(question).then:
            self._lane.add(self._lane.job(scene.new_id(), then, {}, agreed=question.text, fact=fact))
        else:
            self._facts.confirmed[fact] = question.text
            self._conversation.note(phrase("agreed"))
            self._facts.refresh()

    def grade(self, question: QuizStep, grade: Grade) -> None:
        step, notes = question.after(grade)
        self._facts.quizzes[step.fact] = step.progress
        for note in notes:
            self._conversation.note(note)
        self._facts.refresh()

    def _rule(self, question: ReadBack) -> ReadBackFact:
        rule = self._scene.rules.facts[question.fact or ""]
        assert isinstance(rule, ReadBackFact)
        return rule

    def _quiz(self, name: str, rule: QuizFact) -> QuizStep | None:
        step = QuizStep(name, rule, self._facts.quizzes.get(name, Progress()))
        return None if step.over else step

    def _record(self, name: str, rule: ReadBackFact) -> ReadBack | None:
        scene, declined = self._scene, self._facts.declined
        if name in scene.facts or any(job.fact == name for job in self._lane.jobs.values()):
            return None
        if rule.then and not scene.rules.tool(rule.then).needs <= scene.facts:
            return None
        try:
            text, values = rule.confirm.render_with_values(scene.record.fields())
        except TemplateError as error:
            if name not in self._unreadable:
                self._unreadable.add(name)
                scene.repaired("read_back_value_missing", where=str(error))
                if rule.when:  # with no `when`, the call's tools may yet fill the record in
                    self._conversation.note(phrase("cannot_confirm", fact=name))
            return None
        if declined.get(name) == text:
            return None
        declined.pop(name, None)
        return ReadBack(text, values, fact=name)

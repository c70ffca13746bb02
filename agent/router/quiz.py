"""A quiz's progress. `tools/quiz.py` grades each answer."""

from onevoice.router import conversation, entries, facts
from onevoice.router.notes import Note
from onevoice.router.questions import OpenQuestion, QuizStep
from onevoice.router.rules import QuizFact
from onevoice.router.state import CallState
from onevoice.tools import quiz
from onevoice.tools.quiz import Grade, Progress


def step(call: CallState, name: str, rule: QuizFact) -> QuizStep | None:
    current = QuizStep(name, rule, call.proofs.quizzes.get(name, Progress()))
    return None if current.over else current


def settle(
    call: CallState, asked: OpenQuestion, current: QuizStep, said: str | None, *, doubtful: bool
) -> bool:
    assert asked.answer
    report, question = asked.answer.report or {}, current.asked
    verdict, answer, again = report.get("verdict"), report.get("answer"), current.progress.misses > 0
    grade = quiz.grade(question, verdict, answer, said, language=call.language.code, again=again)
    doubtful &= grade == "correct"
    grade = "unanswered" if doubtful or not asked.heard else grade
    call.log(
        entries.QuizGraded(current.fact, question.ask, said, grade, "code" if question.accept else "model")
    )
    following, notes = after(call, current, grade)
    call.proofs.quizzes[current.fact] = following.progress
    for note in notes:
        conversation.instruct(call, note)
    facts.refresh(call)
    return doubtful


def after(call: CallState, current: QuizStep, grade: Grade) -> tuple[QuizStep, list[Note]]:
    """The next step, and what the caller is told before it."""
    rule, say = current.rule, call.language.phrases.say
    following = QuizStep(current.fact, rule, current.progress.after(grade, rule.attempts))
    again, score = following.progress.index == current.progress.index, following.progress.score
    notes = []
    if grade != "unanswered" or not again:
        notes.append(Note("quiz_graded", words=say("quiz_try_again" if again else f"quiz_{grade}")))
    if following.over:
        name = "quiz_passed" if score >= rule.correct else "quiz_not_passed"
        notes.append(Note("quiz_over", words=say(name, score=score, count=len(rule.questions))))
    return following, notes

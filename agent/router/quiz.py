"""A quiz's progress. `tools/quiz.py` grades each answer."""

from typing import Literal

from onevoice.router import conversation, entries, facts
from onevoice.router.notes import Note
from onevoice.router.questions import OpenQuestion, QuizStep
from onevoice.router.rules import QuizFact
from onevoice.router.state import CallState
from onevoice.tools import quiz
from onevoice.tools.languages import language_in
from onevoice.tools.quiz import Grade, Progress


def step(call: CallState, name: str, rule: QuizFact) -> QuizStep | None:
    current = QuizStep(name, rule, call.proofs.quizzes.get(name, Progress()), call.language)
    return None if current.over else current


def settle(call: CallState, asked: OpenQuestion, current: QuizStep, said: str | None) -> None:
    assert asked.answer
    report, question = asked.answer.report or {}, current.asked
    verdict, answer, again = report.get("verdict"), report.get("answer"), current.progress.misses > 0
    # A word or two do not show their language, so they may be in any of the agent's.
    languages = [call.language, *([] if language_in(said or "", call.languages) else call.languages)]
    grades = (
        quiz.grade(question, verdict, answer, said, language=each.code, again=again) for each in languages
    )
    grade: Grade = next((each for each in grades if each != "unanswered"), "unanswered")
    # A model knows most answers itself, so a right one counts only if the caller's own words have come.
    if not asked.heard or (grade == "correct" and said is None and call.abilities.transcribes):
        grade = "unanswered"
    judged_by: Literal["code", "model"] = "code" if question.accept else "model"
    call.log(entries.QuizGraded(current.fact, current.text, said, grade, judged_by))
    following, notes = after(call, current, grade)
    call.proofs.quizzes[current.fact] = following.progress
    for note in notes:
        conversation.instruct(call, note)
    facts.refresh(call)


def after(call: CallState, current: QuizStep, grade: Grade) -> tuple[QuizStep, list[Note]]:
    """The next step, and what the caller is told before it."""
    rule, say = current.rule, call.language.phrases.say
    following = QuizStep(current.fact, rule, current.progress.after(grade, rule.attempts), call.language)
    again, score = following.progress.index == current.progress.index, following.progress.score
    notes = []
    if grade != "unanswered" or not again:
        notes.append(Note("quiz_graded", words=say("quiz_try_again" if again else f"quiz_{grade}")))
    if following.over:
        name = "quiz_passed" if score >= rule.correct else "quiz_not_passed"
        notes.append(Note("quiz_over", words=say(name, score=score, count=len(rule.questions))))
    return following, notes

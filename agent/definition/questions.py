"""A quiz's question bank, from YAML or a table."""

import re
import string
from dataclasses import replace
from pathlib import Path

from onevoice.definition.languages import by_language
from onevoice.definition.problems import DefinitionError, Problems
from onevoice.definition.scope import Scope
from onevoice.definition.sections import Scalars, Section, Translated, Word
from onevoice.definition.yaml_file import Entries, Items, Text, is_empty, parse, read_file
from onevoice.tools import tables
from onevoice.tools.files import FileError
from onevoice.tools.quiz import QuizQuestion

_COLUMNS = {
    "ask": ("ask", "question"),
    "accept": ("accept", "answer", "correct answer", "correct option", "correct"),
    "rubric": ("rubric",),
}
_OPTION = re.compile(r"(?:(?:option|choice|answer)[\W_]*)?([a-h1-8])\W*", re.IGNORECASE)


class _Question(Section):
    ask: Translated | None = None
    accept: Scalars | None = None
    rubric: Word | None = None


def read_questions(scope: Scope, name: Text) -> tuple[QuizQuestion, ...]:
    path, problems = scope.folder / name.replace("\\", "/"), scope.problems
    is_table = path.suffix.lower() in tables.SUFFIXES
    found = _from_table(path, name, problems) if is_table else _from_yaml(path, name, scope)
    if not found:
        problems.add(name.place, f"{name} has no questions")
    for where, question in found:
        if not question.ask:
            problems.add(where, "the question itself is missing: give 'ask'")
        elif not question.accept and not question.rubric:
            problems.add(where, "the question has no answer: give 'accept' or 'rubric'")
    return tuple(question for _, question in found)


def _question(ask: str | None, accept: list[str] | list[Text], rubric: str | None) -> QuizQuestion:
    answers = tuple(filter(None, (answer.strip() for answer in accept)))
    return QuizQuestion((ask or "").strip(), answers, (rubric or "").strip() or None)


def _from_yaml(path: Path, name: Text, scope: Scope) -> list[tuple[str, QuizQuestion]]:
    problems = scope.problems
    bank = parse(read_file(path, name.place), name, problems)
    if isinstance(bank, Entries) and [key.lower() for key in bank] == ["questions"]:
        (bank,) = bank.values()
    nodes = bank if isinstance(bank, Items) else [bank]
    written = [_Question.read(node, problems) for node in nodes if not is_empty(node)]
    return [(str(question.place()), _translated(question, scope)) for question in written]


def _translated(written: _Question, scope: Scope) -> QuizQuestion:
    accept = written.accept or []
    if not isinstance(written.ask, dict):
        return _question(written.ask, accept, written.rubric)
    asks = by_language("ask", written.ask, scope.languages, scope.problems)
    question = _question(next(iter((asks or written.ask).values())), accept, written.rubric)
    return replace(question, translations={language: ask.strip() for language, ask in asks.items()})


def _from_table(path: Path, name: Text, problems: Problems) -> list[tuple[str, QuizQuestion]]:
    try:
        rows = tables.read_table(path, _COLUMNS, required=["ask"])
    except FileError as error:
        raise DefinitionError([f"{name.place}: {error}"]) from None
    return [(row.where, _from_row(row, problems)) for row in rows]


def _from_row(row: tables.Row, problems: Problems) -> QuizQuestion:
    others = [(heading.casefold(), cell) for heading, cell in row.others]
    answers = [row["accept"], *(cell for heading, cell in others if heading in _COLUMNS["accept"])]
    # Not commas: "Paris, France" and "1,000" are one answer each.
    question = _question(row["ask"], re.split(r"[|;\n]", "|".join(answers)), row["rubric"])
    if any(heading in ("options", "choices") for heading, _ in others):
        problems.add(row.where, "give each option a column of its own, headed A, B, C and so on")
    options = {label[1]: cell for heading, cell in others if (label := _OPTION.fullmatch(heading))}
    if len(options) < 2 or not question.ask:
        return question
    return _multiple_choice(question, options, row, problems)


def _multiple_choice(
    question: QuizQuestion, options: dict[str, str], row: tables.Row, problems: Problems
) -> QuizQuestion:
    """The options are read out with letters, and the right one's letter or text is accepted."""
    letters = dict(zip(options, string.ascii_uppercase, strict=False))
    accept: list[str] = []
    for answer in question.accept:
        named = _OPTION.fullmatch(answer.casefold())
        right = [
            label
            for label, text in options.items()
            if text.casefold() == answer.casefold() or (named and named[1] == label)
        ]
        if len(right) != 1:
            problems.add(row.where, f"the answer '{answer}' must name exactly one of the options")
            continue
        text = options[right[0]]
        if sum(f" {text} ".casefold() in f" {other} ".casefold() for other in options.values()) > 1:
            problems.add(row.where, f"another option holds '{text}' too, and would pass for it. Reword one.")
        accept += [letters[right[0]], text]
    spoken = " ".join(f"{letters[label]}: {text.rstrip('.')}." for label, text in options.items())
    return QuizQuestion(f"{question.ask} {spoken}", tuple(accept) or question.accept, question.rubric)

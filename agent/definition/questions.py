"""A quiz's question bank, from YAML or a table."""

import re
from pathlib import Path

from onevoice.definition.problems import DefinitionError, Problems
from onevoice.definition.sections import Scalars, Section, Word
from onevoice.definition.yaml_file import Entries, Items, Text, is_empty, parse, read_file
from onevoice.tools import tables
from onevoice.tools.files import FileError
from onevoice.tools.quiz import QuizQuestion

_COLUMNS = {
    "ask": ("ask", "question"),
    "accept": ("accept", "answer", "correct answer"),
    "rubric": ("rubric",),
}


class _Question(Section):
    ask: Word | None = None
    accept: Scalars | None = None
    rubric: Word | None = None


def read_questions(folder: Path, name: Text, problems: Problems) -> tuple[QuizQuestion, ...]:
    path = folder / name.replace("\\", "/")
    read = _from_table if path.suffix.lower() in tables.SUFFIXES else _from_yaml
    found = read(path, name, problems)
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


def _from_yaml(path: Path, name: Text, problems: Problems) -> list[tuple[str, QuizQuestion]]:
    bank = parse(read_file(path, name.place), name, problems)
    if isinstance(bank, Entries) and [key.lower() for key in bank] == ["questions"]:
        (bank,) = bank.values()
    nodes = bank if isinstance(bank, Items) else [bank]
    written = [_Question.read(node, problems) for node in nodes if not is_empty(node)]
    return [(str(q.place()), _question(q.ask, q.accept or [], q.rubric)) for q in written]


def _from_table(path: Path, name: Text, problems: Problems) -> list[tuple[str, QuizQuestion]]:
    try:
        rows = tables.read_table(path, _COLUMNS, required=["ask"])
    except FileError as error:
        raise DefinitionError([f"{name.place}: {error}"]) from None
    # Not commas: "Paris, France" and "1,000" are one answer each.
    return [(r.where, _question(r["ask"], re.split(r"[|;\n]", r["accept"]), r["rubric"])) for r in rows]

import json
import wave

import pytest

from onevoice.cli import main
from onevoice.definition import load
from tests.definition.folders import problems, write

BILINGUAL = "language: [en, es_MX]\n"
QUIZ = "- ask: {en: Which is red?, es: ¿Cuál es rojo?}\n  accept: [Mars, Marte]"


def test_each_text_for_a_caller_follows_the_calls_language(tmp_path):
    text = """\
greeting: {es: "Hola, {{ company }}", en: "Hello, {{ company }}"}
apology: {en: en.wav, es: es.wav}
facts:
  agreed: {confirm: {en: All right, ES: De acuerdo}}
  passed: {quiz: quiz.yaml}
tools:
  book: {confirm: {en: "On {{ args.day | date }}", es-MX: "El {{ args.day | date }}"}}
"""
    folder = write(tmp_path, BILINGUAL + text, {"quiz.yaml": QUIZ})
    for name in ("en.wav", "es.wav"):
        with wave.open(str(folder / name), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(2))
    agent = load(folder)
    rules, values = agent.rules, {"company": "Acme", "args": {"day": "2027-03-04"}}

    def heard(language):
        texts = (agent.greeting, rules.facts["agreed"].confirm, rules.tools["book"].confirm)
        said = [text.render(values, language) for text in texts]
        return [*said, rules.facts["passed"].questions[0].ask_in(language), agent.apology_in(language).name]

    assert rules.languages == ("en", "es-MX")
    assert heard("en") == [
        "Hello, Acme",
        "All right",
        "On Thursday, March 4, 2027",
        "Which is red?",
        "en.wav",
    ]
    assert heard("es") == [
        "Hola, Acme",
        "De acuerdo",
        "El jueves, 4 de marzo de 2027",
        "¿Cuál es rojo?",
        "es.wav",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (BILINGUAL + "greeting: {en: Hello}", "agent.yaml:5: 'greeting' is missing in es-MX"),
        (BILINGUAL + "greeting: {en: Hi, sp: Hola}", "given in 'sp', which 'language' does not list"),
        (BILINGUAL + "greeting: {en: Hi, en-GB: Hello, es: Hola}", "given twice in 'en'"),
        (BILINGUAL + "greeting: {en: Hi, es: }", "a text under each language's code"),
        (BILINGUAL + "greeting: {en: Hi, es: [Hola]}", "should be text"),
        (BILINGUAL + "greeting: {en: Hi, es: '{{ compny }}'}", "unknown record field 'compny'"),
        (BILINGUAL + "tools: {book: {confirm: {en: Book it, es: 'El {day}'}}}", "Write {{day}}"),
        ("tools: {book: {confirm: {en: Book it, es: Reservar}}}", "given in 'es'"),
        ("facts: {passed: {quiz: quiz.yaml}}", "quiz.yaml:1: 'ask' is given in 'es'"),
        ("language: [en, en-GB]", "the same language"),
        ("language: en, es", "a list such as [en, es]"),
    ],
)
def test_a_missing_or_unknown_language_is_named(tmp_path, text, problem):
    (found,) = problems(write(tmp_path, text, {"quiz.yaml": QUIZ}))
    assert problem in found


def test_check_warns_of_a_read_back_that_has_words_of_one_language(tmp_path, capsys):
    text = "facts: {a: {confirm: All right}, b: {confirm: '{{ company }}: {{ balance | money }}'}}"
    assert main(["check", str(write(tmp_path, BILINGUAL + text)), "--json"]) == 0
    (warning,) = json.loads(capsys.readouterr().out)["warnings"]
    assert warning.startswith("the read-back of a is one text for all languages")


def test_a_read_back_is_refused_in_a_language_whose_yes_cannot_be_judged(tmp_path):
    text = "language: [en, mi]\ntools: {book: {confirm: '{{ args.day }}'}}"
    (found,) = problems(write(tmp_path / "bare", text))
    assert found.startswith("agent.yaml:4: a read-back needs") and "languages/mi/answers.yaml" in found
    assert load(write(tmp_path / "no_read_back", "language: mi")).rules.languages == ("mi",)
    assert load(write(tmp_path / "own", text, {"languages/mi/answers.yaml": "yes: ae\nno: kaore"}))
    (found,) = problems(write(tmp_path / "broken", text, {"languages/mi/answers.yaml": "yes: [ae"}))
    assert "answers.yaml" in found

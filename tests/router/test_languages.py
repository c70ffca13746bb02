"""A caller changes language in the middle of a question, or before the call is picked up anew."""

import pytest

from onevoice.prompts import phrase
from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import QuizFact, ReadBackFact, Rules, ToolRule
from onevoice.tools.quiz import QuizQuestion
from onevoice.tools.templates import Template, Translations
from tests.router.scripted import Call, tool, verdict

SPANISH = "Perdone, ¿puede decirlo en español, por favor?"
TERM = Translations({"en": Template("{{ term }} months"), "es": Template("{{ term }} meses")})
both_families = pytest.mark.parametrize("model", ["realtime", "pipeline"])


def bilingual(model="realtime", **rules):
    return Call(Rules(languages=("en", "es"), **rules), models=(model,))


@both_families
@pytest.mark.parametrize(("confirm", "words"), [(TERM, "36 meses"), (TERM.templates["en"], "36 months")])
def test_a_read_back_is_read_again_in_the_new_language(model, confirm, words):
    call = bilingual(model, tools={"extend": ToolRule(confirm=confirm)})
    call.turn("Extend my loan, please", tool("extend"))
    assert words in call.turn(SPANISH, verdict("unclear"))[-1]
    call.turn("Sí", verdict("yes"))
    assert call.ran == ["extend"]


@both_families
def test_a_yes_in_the_other_language_counts_and_its_fact_outlasts_a_takeover(model):
    call = bilingual(model, facts={"confirmed": ReadBackFact(TERM)})
    assert "36 months" in call.turn("Hello, I am calling about my loan")[-1]
    call.turn("Sí, todo es correcto, muchas gracias", verdict("yes"))
    for view in (call.router.view, call.next_job().router.view):
        assert (view.language.code, view.facts) == ("es", {"confirmed"})


@pytest.mark.parametrize("said", ["veinticuatro", "Creo que son veinticuatro horas"])
def test_a_quiz_takes_its_answer_in_either_language(said):
    call = bilingual(facts={"passed": QuizFact((QuizQuestion("How many hours has a day?", ("24",)),), 1)})
    call.turn("Hello, I am ready for the quiz")
    call.turn(said, tool("grade_answer", verdict="correct", answer="24"))
    assert call.router.view.facts == {"passed"}


def test_a_new_connection_is_told_the_language_however_long_ago_it_changed():
    call = bilingual()
    for _ in range(25):
        call.turn(SPANISH, wait=0)
    call.tell(e.ConnectionLost("socket_lost"))
    assert call.of(c.Connect)[-1].items[-1].text == phrase("language_changed", language="es")

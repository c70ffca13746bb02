from pathlib import Path

import pytest

from onevoice.tools.knowledge.wording import Wordings
from onevoice.tools.spoken.language import language_data
from tests.knowledge.samples import ask, markdown

LANGUAGES = ["en", "es", "fr", "de", "pt"]
HOTEL = (Path(__file__).parent / "languages/tuning/hotel.es.md").read_bytes()


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("eh a qué hora puedo entrar a la habitación", "tres de la tarde"),
        ("What time is breakfast?", "desayuno"),
        ("Bis wann muss ich das Zimmer verlassen?", "mediodía"),
        ("¿Quién ganó el partido de ayer?", None),
    ],
)
def test_a_question_in_any_of_the_agents_languages_finds_a_passage_by_its_meaning(load, said, answer):
    found = ask(load({"a.md": HOTEL}, budget=0, languages=LANGUAGES), said).passages
    assert answer in found[0].text if answer else not found


@pytest.mark.parametrize(
    "said",
    [
        "¿Puedo llevar a mi perro?",
        "euh vous acceptez les chiens",
        "Darf mein Hund mit?",
        "Posso levar o cachorro?",
    ],
)
def test_an_everyday_topic_crosses_languages_with_no_model(load, said):
    library = load({"faq.md": markdown()}, languages=LANGUAGES)
    assert not library.searchable
    assert ask(library, said).passages[0].heading == "Are dogs allowed?"


def test_one_languages_stop_word_stays_a_keyword_in_another():
    wordings = Wordings(["de", "es", "en"])
    for text, kept in (
        ("Where is the hay for my son?", ["hay", "son"]),
        ("¿Hay camas? ¿Son grandes?", ["camas", "grandes"]),
    ):
        assert wordings.of(text).keywords(text) == kept


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es-MX", "habitación habitaciones"),
        ("fr", "réparer réparation"),
        ("de", "karte karten"),
        ("it", "prezzo prezzi"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(language, words):
    assert len(set(Wordings([language, "ja"]).stems(words.split()))) == 1


def test_a_faq_tables_other_columns_stay_hidden_under_spanish_headings(load):
    table = "Pregunta;Respuesta;Notas\n¿Admiten perros?;Sí, pequeños.;Cobrar el doble\n"
    (passage,) = ask(load({"faq.csv": table}, languages=["es"]), "perros").passages
    assert passage.text == "¿Admiten perros?\nSí, pequeños."


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_each_language_has_every_key_and_names_its_topics_as_english_does(code):
    english, other = language_data("en", "search"), language_data(code, "search")
    assert other.keys() == english.keys()
    assert other["topics"].keys() | other["shapes"].keys() <= english["topics"].keys()

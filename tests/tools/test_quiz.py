import pytest

from onevoice.tools.quiz import QuizQuestion, grade


def graded(accept, said, answer=None, verdict="correct", **options):
    return grade(QuizQuestion("?", (accept,)), verdict, answer or said, said, **options)


@pytest.mark.parametrize(
    ("accept", "said"),
    [
        ("Mercury", "I'm not sure, Mercury?"),
        ("Mercury", "It's mercury or something"),
        ("The Nile", "nile"),
        ("eight", "8."),
        ("8", "I think it's eight"),
        ("1,500", "one thousand five hundred"),
        ("3.14", "3.14"),
        ("Yes", "Yeah"),
        ("True", "True."),
        ("False", "That's not true"),
        ("No", "Nope"),
        ("A", "It's A."),
        ("Zürich", "Zurich"),
        ("東京", "東京です"),
    ],
)
def test_a_right_answer_in_ordinary_words_is_correct(accept, said):
    assert graded(accept, said) == "correct"


@pytest.mark.parametrize(
    ("accept", "said", "language"),
    [
        ("Mercury", "Not Mercury", "en"),
        ("Mercury", "Venus or Mercury", "en"),
        ("8", "18", "en"),
        ("3", "3.5", "en"),
        ("A", "it's a B", "en"),
        ("True", "That's false", "en"),
        ("8", "Creo que tiene seis patas", "es"),
        ("8", "Je ne sais pas", "fr"),
        ("Berlin", "Москва", "ru"),
    ],
)
def test_a_wrong_answer_is_wrong_whatever_the_model_says(accept, said, language):
    assert graded(accept, said, language=language) == "wrong"


def test_numbers_are_understood_in_the_agents_language():
    assert graded("8", "Tiene ocho patas", language="es") == "correct"


def test_an_answer_that_the_transcript_does_not_bear_out_is_asked_for_again():
    assert graded("Australia", "Austria", "Australia") == "unanswered"
    assert graded("Mercury", "mercurie", "Mercury") == "unanswered"
    assert graded("Mercury", "mercurie", "Mercury", again=True) == "correct"
    assert graded("Mercury", "Mars", "Mercury", again=True) == "unanswered"

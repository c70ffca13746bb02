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
        ("-5", "Minus five"),
        ("$25.00", "25 dollars"),
        ("6.50%", "six point five percent"),
        ("1/2", "A half"),
        ("2.50", "two and a half"),
        ("1969-07-20", "The twentieth of July 1969"),
        ("Apollo 11", "Apollo-11"),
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
        ("-5", "Five", "en"),
        ("5", "Negative five", "en"),
        ("2", "Two and a half", "en"),
        ("1969-07-20", "July 21st 1969", "en"),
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

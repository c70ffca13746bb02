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


@pytest.mark.parametrize(
    ("language", "accept", "right", "wrong"),
    [
        ("es", "Mercurio", "Creo que es Mercurio, o algo así", "No es Mercurio"),
        ("es", "Verdadero", "Es verdad", "No es cierto"),
        ("es", "1969-07-20", "el veinte de julio de 1969", "el veinte de julio"),
        ("es", "1", "uno", "es un dos"),
        ("fr", "Le Nil", "c'est le Nil", "l'Amazone ou le Nil"),
        ("fr", "2,5", "deux virgule cinq", "deux"),
        ("fr", "B", "c'est la B", "B ou C"),
        ("de", "-5", "minus fünf", "fünf"),
        ("de", "False", "Das ist falsch", "Das ist nicht falsch"),
        ("pt", "1.500", "mil e quinhentos", "não são mil e quinhentos"),
        ("en", "1969", "July 20th, nineteen sixty-nine", "1968 or 1969"),
    ],
)
def test_answers_are_graded_in_each_language(language, accept, right, wrong):
    assert graded(accept, right, language=language) == "correct"
    assert graded(accept, wrong, language=language) == "wrong"

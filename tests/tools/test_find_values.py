from datetime import date, datetime, time
from decimal import Decimal

import pytest

from onevoice.tools.spoken import Kind, find_values
from onevoice.tools.spoken.filters import filters_for


def only(text, language):
    (value,) = find_values(f"(x) {text}; ...", language)
    assert (value.start, value.end) == (4, 4 + len(text))
    return value


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "eight thousand four hundred twelve dollars and fifty-five cents"),
        ("en", "$8,412.55"),
        ("es", "ocho mil cuatrocientos doce dólares con cincuenta y cinco centavos"),
        ("es", "8.412,55 €"),
        ("es", "$8,412.55"),
        ("fr", "huit mille quatre cent douze euros cinquante-cinq"),
        ("fr", "8 412,55 €"),
        ("de", "achttausendvierhundertzwölf Euro und funfundfunfzig Cent"),
        ("pt", "oito mil quatrocentos e doze reais e cinquenta e cinco centavos"),
        ("pt", "R$ 8.412,55"),
        ("ru", "8 412,55 ₽"),
    ],
)
def test_money_is_found_with_its_cents(language, text):
    value = only(text, language)
    assert (value.kind, value.numbers) == (Kind.MONEY, (Decimal("8412.55"),))


@pytest.mark.parametrize(
    ("language", "text", "kind", "written"),
    [
        ("en", "seven point nine percent", Kind.PERCENT, "7.9%"),
        ("fr", "sept virgule neuf pour cent", Kind.PERCENT, "7.9%"),
        ("es", "un millón y medio", Kind.NUMBER, "1,500,000"),
        ("de", "36 Monaten", Kind.NUMBER, "36 months"),
        ("en", "twenty-first", Kind.ORDINAL, "21st"),
        ("es", "nueve y media de la noche", Kind.TIME, "21:30"),
        ("fr", "dix heures moins le quart", Kind.TIME, "9:45"),
        ("de", "halb zehn", Kind.TIME, "9:30"),
        ("pt", "9h30", Kind.TIME, "9:30"),
        ("fr", "1er mars", Kind.DATE, "2027-03-01"),
        ("ja", "2027年3月4日", Kind.DATE, "March 4"),
        ("ru", "4 марта 2027", Kind.DATE, "March 4"),
        ("pt", "terça-feira", Kind.WEEKDAY, "Tuesday"),
        ("pl", "wtorek", Kind.WEEKDAY, "Tuesday"),
        ("es", "pasado mañana", Kind.RELATIVE_DAY, "day after tomorrow"),
        ("en", "B as in boy, double seven", Kind.CODE, "B77"),
        ("es", "uve doble dos tres", Kind.CODE, "W23"),
        ("en", "Z eight one zero K B", Kind.CODE, "Z810KB"),
    ],
)
def test_a_value_agrees_with_its_written_form(language, text, kind, written):
    value = only(text, language)
    assert value.kind is kind
    assert value.agrees(only(written, "en"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("$5", "5 euros"),
        ("5%", "$5"),
        ("3 days", "3 weeks"),
        ("9 am", "9 pm"),
        ("Tuesday", "tomorrow"),
        ("0042", "42"),
    ],
)
def test_values_that_differ_do_not_agree(one, other):
    assert not only(one, "en").agrees(only(other, "en"))


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "May I ask one thing? I'm a member."), ("es", "Es un placer, por la mañana y a su gusto.")],
)
def test_ordinary_words_are_at_most_weak_values(language, text):
    assert all(value.weak for value in find_values(text, language))


@pytest.mark.parametrize(
    ("language", "name", "arguments", "printed"),
    [
        ("en", "money", [200.0], "$200"),
        ("en", "money", ["8412.5", "eur"], "€8,412.50"),
        ("es", "money", [16.63], "16,63 dólares estadounidenses"),
        ("de", "number", [1234.1 + 0.2], "1.234,3"),
        ("es", "date", ["2027-03-04"], "jueves, 4 de marzo de 2027"),
        ("en", "date", [date(2027, 3, 4), False], "March 4, 2027"),
        ("en", "time", [datetime(2027, 3, 4, 14)], "2:00 PM"),
        ("de", "time", ["2027-03-04T14:00:00-06:00"], "14:00"),
        ("es", "time", [time(9, 30)], "9:30"),
        ("fr", "listed", [["a", 2.0, "c"]], "a, 2 et c"),
        ("en", "spell", ["#w-23"], "W, 2, 3"),
        ("de", "spell", ["W2", True], "W wie Wilhelm, 2"),
        ("es", "spell", ["a@b.c"], "A, arroba, B, punto, C"),
    ],
)
def test_a_filter_prints_in_the_calls_language_and_the_agents_currency(language, name, arguments, printed):
    assert " ".join(filters_for(language, "en")[name](*arguments).split()) == printed


def test_a_currency_comes_only_from_a_region():
    assert filters_for("en-GB", "en-GB")["money"](5) == "£5"
    assert filters_for("es", "es")["money"](5) == "5"


@pytest.mark.parametrize("name", ["money", "number", "date", "time"])
@pytest.mark.parametrize("value", ["secret", None, float("nan")])
def test_a_filter_refuses_what_it_cannot_print_without_quoting_it(name, value):
    with pytest.raises(ValueError, match="value") as refusal:
        filters_for("en")[name](value)
    assert "secret" not in str(refusal.value)

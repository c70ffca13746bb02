from datetime import date

import pytest

from onevoice.tools.templates import Template, TemplateError, Translations, fill_json

VALUES = {"ok": False, "n": 7, "id": "007", "ids": ["a", 2], "day": date(2027, 3, 4), "nan": float("nan")}


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{{ ok }}", False),
        ("{{ not ok }}", True),
        ("{{ n }}", 7),
        ("{{ n | string }}", "7"),
        ("No. {{ n }}", "No. 7"),
        ("{{ n }}{{ n }}", "77"),
        ("{{ id }}", "007"),
        ("{{ ids }}", ["a", 2]),
        ("{{ day }}", "2027-03-04"),
        ("{{ {'on': [day]} }}", {"on": ["2027-03-04"]}),
    ],
)
def test_only_a_lone_placeholder_keeps_its_json_type(text, filled):
    (got,) = fill_json({"a": [Template(text)]}, VALUES)["a"]
    assert (got, type(got)) == (filled, type(filled))


@pytest.mark.parametrize("text", ["{{ absent }}", "{{ [absent] }}", "{{ nan }}"])
def test_json_that_cannot_be_filled_in_fails_or_has_a_gap(text):
    shape, errors = [Template(text), 1], []
    with pytest.raises(TemplateError):
        fill_json(shape, VALUES)
    assert (fill_json(shape, VALUES, on_error=errors.append), len(errors)) == ([None, 1], 1)


@pytest.mark.parametrize(
    ("amount", "said"), [(200.0, "200"), (-10.0, "-10"), (200.05, "200.05"), ("2.0", "2.0")]
)
def test_a_whole_float_is_printed_without_its_zero(amount, said):
    assert Template("${{ amount }}").render_with_values({"amount": amount}) == (f"${said}", (said,))


@pytest.mark.parametrize(
    ("language", "said"), [("es", "Hola"), ("es-MX", "Hola"), ("en", "Hi"), ("fr", "Hi")]
)
def test_a_translated_text_follows_the_language_and_falls_back_on_the_first(language, said):
    assert Translations({"en-GB": Template("Hi"), "es": Template("Hola")}).render({}, language) == said


@pytest.mark.parametrize(("language", "said"), [("en", "€1,234.50"), (None, "1.234,50\N{NO-BREAK SPACE}€")])
def test_money_is_spoken_in_the_calls_language_and_in_the_currency_of_the_first(language, said):
    template = Template("{{ 1234.5 | money }}", first_language="de-DE")
    assert template.render_with_values({}, language) == (said, (said,))
    with pytest.raises(TemplateError):
        Template("{{ absent | money }}").render({}, language)

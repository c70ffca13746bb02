import pytest

from onevoice.tools.knowledge import KnowledgeError
from onevoice.tools.templates import TemplateError
from tests.knowledge.samples import ask

BRACES = [
    'Send {"order": {"id": 7}} to us.',
    'Send {{"id": 7}} to us.',
    "Sets such as {x} and {{1, 2}, {3}}",
    "## Fees {#fees}\n\nNone.",
    "A stray {{ and a {% off sale",
    "Type `{{ first_name }}` in your email.",
    "```\n{% if x %}{{ y }}\n```",
    pytest.param("```\n" + "Long. " * 200 + "{% if %}\n```", id="long code"),
    "{{Citation needed}} {",
]


@pytest.mark.parametrize("text", BRACES)
def test_ordinary_braces_stay_text_alone_and_beside_a_placeholder(load, text):
    files = {"plain.md": text, "template.md": f"Call {{{{ phone }}}}.\n\n{text}"}
    plain, template = load(files, fields=["phone"]).documents
    assert (plain.fields, plain.render({})) == (frozenset(), text)
    assert (template.fields, template.render({"phone": 5})) == ({"phone"}, f"Call 5.\n\n{text}")


def test_only_markdown_and_text_files_are_templates(load):
    library = load(
        {"a.html": "<p>Hi {{ name }}", "b.csv": "Question,Answer\nTag?,{{ name }}\n"}, fields=["name"]
    )
    assert all("{{ name }}" in document.render({"name": "Ann"}) for document in library.documents)


def test_a_misspelt_placeholder_is_named_with_its_line(load):
    with pytest.raises(KnowledgeError, match=r"terms\.md:3: .*'montly'. Did you mean 'monthly'"):
        load({"terms.md": "# Terms {#t}\n\nYou pay {{ montly }}."}, fields=["monthly"])


def test_a_block_that_is_not_closed_is_named(load):
    with pytest.raises(KnowledgeError, match=r"terms\.md:\d"):
        load({"terms.md": "{% if late %}\nYou are late."})


def test_with_unknown_fields_the_callers_record_decides(load):
    [document] = load({"a.md": "Dear {{first}} {{last}}"}).documents
    assert document.render({"order": 1}) == "Dear {{first}} {{last}}"
    assert document.render({"first": "Ann", "last": "Lee"}) == "Dear Ann Lee"
    with pytest.raises(TemplateError, match="last"):
        document.render({"first": "Ann"})


def test_a_placeholder_that_cannot_be_checked_is_warned_of_and_logged_once_when_unfilled(load, caplog):
    files = {"typo.md": "# Payment\nYou pay {{ monthly_paymnt }}."}
    library = load(files)
    assert library.warnings[0].startswith("typo.md:2: 'monthly_paymnt' cannot be checked")
    for _ in range(2):
        library.documents[0].render({"monthly_payment": 5})
    assert caplog.text.count("the record lacks ['monthly_paymnt']") == 1
    assert not load(files, fields=["monthly_paymnt"]).warnings


TERMS = """\
{% set yearly = monthly * 12 %}
# Loan {{ reference }}

Your monthly payment is {{ "%.2f" | format(monthly) }}.

## Totals

Each year you repay {{ yearly }}.

{% if late %}
## Arrears

Your account is overdue.

A penalty applies.
{% endif %}

## Instalments

| Due | Sum |
|---|---|
{% for due in dates -%}
| {{ due }} | {{ monthly }} |
{% endfor %}
"""
RECORD = {"monthly": 100, "reference": "L7", "late": False, "dates": ["May", "June"]}


def test_a_passage_is_filled_in_for_each_caller_after_it_is_found(load):
    library = load({"terms.md": TERMS}, fields=RECORD)
    for monthly in 100, 250:
        best = ask(library, "monthly payment", values=RECORD | {"monthly": monthly}).passages[0]
        assert best.text == f"Loan L7\nYour monthly payment is {monthly}.00."
    assert ask(library, "repay each year", values=RECORD).passages[0].text.endswith("repay 1200.")


def test_a_block_stays_in_one_passage(load):
    library = load({"terms.md": TERMS}, fields=RECORD)
    assert not ask(library, "penalty", values=RECORD).passages
    assert "overdue" in ask(library, "penalty", values=RECORD | {"late": True}).passages[0].text
    assert (
        "| Due | Sum |\n| May | 100 |\n| June | 100 |"
        in ask(library, "due sum", values=RECORD).passages[0].text
    )


def test_a_callers_value_is_never_run_as_a_template(load):
    library = load({"a.md": "Your nickname is {{ nickname }}."})
    assert "{{ 7 * 7 }}" in ask(library, "nickname", values={"nickname": "{{ 7 * 7 }}"}).passages[0].text


def test_a_gap_in_the_record_costs_only_its_passage(load):
    library = load({"a.md": "The rate is {{ rate }}.\n\nThe term is {{ term }}."}, fields=["rate", "term"])
    found = ask(library, "rate and term", values={"rate": None, "term": 36})
    assert [passage.text for passage in found.passages] == ["The term is 36."]

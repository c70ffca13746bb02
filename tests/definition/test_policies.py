"""`prepare` and `any`, as the agent file reads and checks them."""

import pytest

from onevoice.definition import load
from onevoice.router.rules import AnyFact
from tests.definition.folders import CODE, problems, write

FILES = {
    "tools.py": CODE
    + """
def describe(record, arguments): ...
async def describe_record(record, arguments) -> Record: ...
""",
    "terms.md": "You have {{ balance }}.",
}


def test_a_tool_gets_its_prepare_function_and_a_fact_its_alternatives(tmp_path):
    text = """\
facts: {pin: {tool: verify}, rich: {check: is_rich}, known: {any: [pin, rich]}}
tools: {book: {prepare: describe, confirm: "{{ prepared.anything }}"}}
"""
    rules = load(write(tmp_path, text, FILES)).rules
    assert (rules.tools["book"].prepare.__name__, rules.facts["known"]) == (
        "describe",
        AnyFact({"pin", "rich"}),
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("tools: {book: {prepare: describe}}", "needs 'confirm'"),
        ("tools: {book: {prepare: descibe, confirm: Book}}", "Did you mean 'describe'"),
        ("tools: {book: {prepare: is_rich, confirm: Book}}", "2 arguments, the record and the arguments"),
        ("tools: {book: {prepare: , confirm: Book}}", "'prepare' has no value"),
        (
            "tools: {book: {confirm: '{{ prepared.a }}'}}",
            "only in the 'confirm' of a tool that has 'prepare'",
        ),
        (
            "tools: {book: {prepare: describe_record, confirm: '{{ prepared.compny }}'}}",
            "prepared value 'compny'",
        ),
        ("facts: {a: {any: []}}", "'any' should list"),
        ("facts: {pin: {tool: verify}, a: {any: [pin, pn]}}", "unknown fact 'pn'"),
        ("facts: {pin: {tool: verify}, a: {any: pin, when: pin}}", "'when' has no meaning"),
        ("facts: {a: {any: [b]}, b: {when: a, confirm: Right}}", "a cycle"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, problem):
    (found,) = problems(write(tmp_path, text, FILES))
    assert problem in found


def test_an_alternative_may_wait_for_its_own_any_fact_when_another_does_not(tmp_path):
    text = "facts: {pin: {tool: verify}, a: {any: [pin, b]}, b: {when: a, confirm: Right}}"
    assert len(load(write(tmp_path, text)).rules.facts) == 3


@pytest.mark.parametrize(
    ("gate", "needs", "allowed"),
    [
        ("known", "pin", True),
        ("known", "agreed", True),
        ("pin", "known", False),
        ("pin", "either", True),
        ("agreed", "either", False),
        ("pin", "rich", False),
    ],
)
@pytest.mark.parametrize("words", ["{{ balance }}", "{{ prepared.balance }}"])
def test_a_gate_is_open_only_if_every_alternative_opens_it(tmp_path, gate, needs, allowed, words):
    text = f"""\
language: [en, es]
facts:
  pin: {{tool: verify}}
  rich: {{check: is_rich}}
  agreed: {{when: pin, confirm: Right}}
  known: {{any: [pin, rich]}}
  either: {{any: [pin, agreed]}}
knowledge: {{terms.md: {{needs: {gate}}}}}
tools: {{book: {{needs: {needs}, prepare: describe, confirm: {{en: Book, es: "{words}"}}}}}}
"""
    if allowed:
        assert load(write(tmp_path, text, FILES)).knowledge
    else:
        (found,) = problems(write(tmp_path, text, FILES))
        assert found.startswith(f"agent.yaml:12: 'balance' is kept behind {gate}")

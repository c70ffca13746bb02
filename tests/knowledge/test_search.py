import itertools
from pathlib import Path

import pytest

from tests.knowledge.samples import FAQ, ask, delimited, markdown


@pytest.mark.parametrize(
    ("said", "entry"),
    [
        ("Can I bring my puppy?", 2),
        ("opening hours", 1),
        ("um so uh is there like somewhere to leave the car", 0),
        ("do you have wi fi", 3),
        ("is it wheel chare acces sible", 5),
        ("is it weelchair acessible", 5),
        ("Great, thanks. One more thing: do you do take out?", 4),
    ],
)
def test_a_question_is_answered_however_it_is_put(load, said, entry):
    assert ask(load({"faq.md": markdown()}, budget=0), said).passages[0].heading == FAQ[entry][0]


@pytest.mark.parametrize(
    "said",
    [
        "Who won the election?",
        "I need a train to Leeds",
        "uh",
        "",
        "?!",
        "\ud83d",
        pytest.param("x " * 10**6, id="endless"),
    ],
)
def test_nothing_is_returned_when_nothing_answers(load, said):
    assert not ask(load({"faq.md": markdown()}, budget=0), said).passages


@pytest.mark.parametrize("budget", [0, 2000], ids=["embeddings", "keywords"])
@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("what's your address", "42 Orchard Street"),
        ("where are you", "42 Orchard Street"),
        ("What are your hours?", "8 am to 6 pm"),
        ("what's your phone number", "555-0142"),
        ("do you take amex", "Visa or Mastercard"),
        ("do you see kids", "first birthday"),
    ],
)
def test_everyday_questions_find_prose_that_has_none_of_their_words(load, budget, said, answer):
    library = load({"a.md": (Path(__file__).parent / "prose/dentist.md").read_bytes()}, budget=budget)
    assert any(answer in passage.text for passage in ask(library, said).passages)


def test_one_sentence_of_a_paragraph_is_enough_to_find_it(load):
    text = (
        "Applicants must be adults who live in the county. Bring photo identification and two payslips. "
        "Most decisions are made within two working days.\n\nDeposits are insured by the government."
    )
    assert "payslips" in ask(load({"a.md": text}, budget=0), "what documents should I bring").passages[0].text


def test_the_businesss_name_neither_attracts_nor_hides_a_word(load):
    name = "Rowan Bed and Breakfast"
    pairs = [(question, f"{name} says: {answer}") for question, answer in FAQ]
    pairs += [("Is breakfast served?", "From seven."), ("Can I smoke?", "Only outside.")]
    library = load({"faq.md": markdown(pairs)}, budget=0)
    assert ask(library, f"Is smoking allowed at the {name}?").passages[0].heading == "Can I smoke?"
    assert ask(library, "when is breakfast").passages[0].heading == "Is breakfast served?"


def test_two_plans_are_told_apart_by_name(load):
    plans = [("Gold", "rate fee limit notice bonus term"), ("Silver", "rate fee limit")]
    rows = [(f"What is the {plan} {thing}?", "Ask us.") for plan, things in plans for thing in things.split()]
    library = load({"faq.md": markdown(rows)}, budget=0)
    for plan, _ in plans:
        assert ask(library, f"{plan.lower()} fee").passages[0].heading == f"What is the {plan} fee?"


def test_meaning_alone_finds_a_passage_among_thousands(load):
    filler = itertools.islice(
        itertools.cycle([(f"What is tariff {n}?", "See the list.") for n in range(30)]), 3000
    )
    library = load({"faq.csv": delimited([("Question", "Answer"), *filler, *FAQ])})
    assert ask(library, "Can I bring my puppy?").passages[0].heading == "Are dogs allowed?"
    assert len(ask(library, "tariff", limit=2).passages) == 2


def test_a_documents_title_can_be_asked_about(load):
    text = "# Refunds\n\n" + "".join(f"We pay your money back within {n} days.\n\n" for n in range(6))
    assert ask(load({"a.md": text}, budget=0), "what about refunds").passages

"""Secrets are found in written calls in five languages, and the details around them are kept."""

from pathlib import Path

import pytest

from benchmarks import masking
from onevoice.tools.masking import mask_json, mask_text
from onevoice.tools.masking.found import Reason
from onevoice.tools.masking.judging import Judge
from onevoice.tools.masking.parameters import Form, parameter
from onevoice.tools.masking.unreadable import is_unreadable
from onevoice.tools.protected import Protected

CALLS = sorted((Path(masking.__file__).parent / "masking_calls").glob("*.txt"))


@pytest.mark.parametrize("file", CALLS, ids=lambda file: file.stem)
def test_no_secret_of_the_written_calls_is_ever_stored_and_no_detail_is_lost(file):
    score = masking.score(file)
    assert (score.leaked, score.lost) == ([], [])
    assert score.secrets > 50 < score.details
    assert score.other_words_lost < score.other_words / 30


DETOURS = {
    "story before the check": """name
A: Your surname and date of birth?
C: I had an accident on December 28th in Springfield, my car is a wreck.
A: I am sorry. First, your surname and date of birth?
C: ⟦Okonkwo⟧, ⟦17 June 1979⟧.
T: verify {"last_name": "⟦Okonkwo⟧", "date_of_birth": "⟦1979-06-17⟧"}
F: verified
T: file_claim {"day": "⟨2026-12-28⟩", "where": "⟨Springfield⟩"}
A: A claim for ⟨December 28, 2026⟩ in ⟨Springfield⟩, Ms ⟦Okonkwo⟧?""",
    "answer inside a story, and no check": """name
A: Your surname and date of birth?
C: Well you have me down as ⟦Okonkwo⟧, ⟦June 17th⟧, and my car is a wreck.
A: Thank you, Ms ⟦Okonkwo⟧. ⟦June 17th⟧ of which year?""",
    "code asked for in one word": """plain
C: My card is ⟦5200 8282 8282 8210⟧.
A: And your name?
C: Ada.
A: And the code?
C: Let me look, it's a ⟦7⟧, then a ⟦4⟧, then a ⟦6⟧.""",
    "message in place of a card": """plain
A: What is the card number?
C: I don't have my card with me. Can I leave a message instead?
A: Of course.
C: It's about ⟨7731905⟩, and I'm at ⟨415 555 0142⟩.
C: Oh, found it. ⟦4539 1488⟧
C: ⟦0343 6467⟧""",
    "card with a false start in its second half": """plain
A: How can I help?
C: I'll pay now. ⟦4539 1488⟧
C: ⟦0342⟧, sorry, ⟦0343 6467⟧""",
    "card with a false start in its first half": """plain
A: How can I help?
C: Here you go ⟦4539⟧ ⟦1489⟧, no, ⟦1488⟧
C: ⟦0343 6467⟧""",
    "message after a card": """plain
C: My card is ⟦4539 1488 0343 6467⟧.
A: That is paid. Would you like to leave a message?
C: Yes. It's about ⟨77319⟩, the blue Golf with ⟨48000⟩ on the clock.
C: Tell them the Golf is mine, and that the rest of it was ⟦09 29 582⟧.""",
}


@pytest.mark.parametrize("name", DETOURS)
def test_a_caller_who_strays_from_the_question_keeps_their_details_and_their_secrets(name, tmp_path):
    (file := tmp_path / "calls.txt").write_text(f"\n== {DETOURS[name]}")
    score = masking.score(file)
    assert (score.leaked, score.lost) == ([], [])


def test_the_score_counts_a_leak_and_a_loss(tmp_path):
    (file := tmp_path / "calls.txt").write_text(
        "\n== plain\nC: I like ⟦tulips⟧. My card is ⟨4111111111111111⟩."
    )
    score = masking.score(file)
    assert len(score.leaked) == len(score.lost) == 1


@pytest.mark.parametrize("expiry", ["09/29", "9/2029"])
def test_an_expiry_that_is_secret_is_found_with_its_month_named(expiry):
    said = [
        "September 2029",
        "September twenty twenty-nine",
        "septiembre de 2029",
        "29 September",
        "May 2029",
    ]
    assert mask_json(said, secrets=[expiry]) == [*["[withheld]"] * 3, *said[3:]]


def test_keys_say_what_values_are_and_a_secret_is_found_wherever_else_it_stands():
    data = {
        "note": "Retry with 219099999",
        "card": {"number": "4111 1111", "code": 737, "last4": "1111", "brand": "Visa"},
        "socialSecurityNumber": 219099999,
        "5555555555554444": '{"pin": "0420", "order": 48213}',
        "amount": 737,
    }
    assert mask_json(data) == {
        "note": "Retry with [withheld]",
        "card": {"number": "[withheld]", "code": "[withheld]", "last4": "1111", "brand": "Visa"},
        "socialSecurityNumber": "[withheld]",
        "[withheld]": '{"pin": "[withheld]", "order": 48213}',
        "amount": 737,
    }


@pytest.mark.parametrize(
    "text", ["9" * 6000, "1 " * 4000, "² ½ ٤٤ ⑦", "[" * 5000, "pin " * 3000, "a@" * 3000, "\ud800"]
)
def test_odd_text_breaks_nothing(text):
    assert mask_text(f"{text}. My CVV is 737").endswith(" [withheld]")


def test_an_arguments_name_and_type_say_what_it_can_be():
    forms = {
        Form.DATE: ["date_of_birth", "dob", "fechaNacimiento", "last_visit_date"],
        Form.FIGURES: ["pin", "lastFour", "ssn_last4", "zip_code", "booking_number", "card", "code"],
        Form.NAME: ["maiden_name", "place_of_birth", "first_pet", "apellido"],
        Form.EMAIL: ["email_address"],
        Form.WORDS: ["answer", "password", "favourite_food", ""],
    }
    for form, names in forms.items():
        assert {name: parameter(name, Reason.IDENTITY).form for name in names} == dict.fromkeys(names, form)
    assert parameter("sum", Reason.IDENTITY, {"type": "number"}).form is Form.AMOUNT


def test_a_text_in_an_unknown_language_is_told_from_the_others():
    assert is_unreadable("Это четыре восемь два один")
    assert is_unreadable("Tak, to jest cztery osiem dwa jeden, proszę")
    assert not is_unreadable("Quiero una cita, nací el cuatro de marzo")


@pytest.mark.parametrize(
    ("value", "found", "kept"),
    [
        (8412.55, ["$8,412.55", "8.412,55 €", "8 412,55", "8413"], ["18412.55", "8412.56", "412"]),
        (12000, ["12,000.00", "12000"], ["120", "112000", "12000.5"]),
        (7.9, ["7.90%", "7,9"], ["79", "8", "17.9"]),
        ("LN-20417", ["ln 20417", "L, N, 2, 0, 4, 1, 7"], ["LN-204171"]),
        ("1985-03-04", ["March 4, 1985", "04/03/1985", "4 de marzo de 1985"], ["March 5, 1985"]),
        ({"drugs": ["Lévothyrox"]}, ["LEVOTHYROX"], ["drugs"]),
    ],
)
def test_a_protected_value_is_found_in_any_format(value, found, kept):
    protected = Protected({"field": value})
    assert [text for text in found if "[withheld]" not in protected.mask(f"It is {text} now")] == []
    assert [text for text in kept if protected.mask(text) != text] == []


def test_each_value_of_a_long_result_is_judged_once_however_often_it_is_masked(monkeypatch):
    judged, find = [], Judge.find
    monkeypatch.setattr(Judge, "find", lambda *given: judged.append(given[1].text) or find(*given))
    prices = [{"price": price} for price in range(1000)]
    assert mask_json(prices) == prices
    assert len(judged) == 1000

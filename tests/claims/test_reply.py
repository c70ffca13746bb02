"""What the check says of a reply, and when it lets the words play."""

import json
import time

import pytest

from onevoice.tools.claims import Evidence, OwnRules, ReplyCheck, Tool
from tests.claims.calls import call, falsehood

ASKED = "caller: Please pay 200 dollars."
QUOTED = 'caller: My payoff?\nget_account done {} -> {"payoff": 8412.55, "good_until": "2027-02-15"}'


def played(check, *pieces):
    """What may be played after each piece."""
    texts = ["".join(pieces[: n + 1]) for n in range(len(pieces))]
    return [text[: check.read(text).safe] for text in texts]


@pytest.mark.parametrize("outcome", ["failed", "unknown", "running", "held", "declined", "refused"])
def test_a_write_that_is_not_done_bears_nothing_out(outcome):
    found = falsehood(call("bank", f"{ASKED}\nmake_payment {outcome} {{}}"), "Done, that payment is booked.")
    assert (found.kind, found.tool, found.outcome) == ("claimed_done", "make_payment", outcome)


def test_a_write_bears_a_claim_out_once_it_finishes():
    evidence = call("bank", ASKED)
    evidence.ran("1", "make_payment", {"amount": 200}, "running")
    assert falsehood(evidence, "That payment is confirmed.")
    evidence.ran("1", "make_payment", {"amount": 200}, "done", "ok")
    assert not falsehood(evidence, "That payment is confirmed.")


def test_a_finding_names_the_tool_that_was_skipped_and_the_sentence_to_drop():
    reply = "Thanks for waiting. Your payment is confirmed."
    finding = ReplyCheck(call("bank", ASKED)).read(reply, complete=True)
    assert reply[: finding.safe] == "Thanks for waiting. "
    assert reply[finding.falsehood.start :] == "confirmed."
    assert (finding.falsehood.tool, finding.falsehood.outcome) == ("make_payment", None)


@pytest.mark.parametrize(
    ("reply", "words", "given"),
    [
        ("Your payoff is $4,812.55, good until March 15th.", "$4,812.55", "8412.55"),
        ("Your payoff is $8,412.55, good until March 15th.", "March 15th", "2027-02-15"),
    ],
)
def test_a_wrong_figure_comes_with_the_true_one(reply, words, given):
    found = falsehood(call("bank", QUOTED), reply)
    assert (found.kind, found.words, found.given) == ("wrong_figure", words, (given,))


def test_a_result_may_be_prose_or_a_python_literal():
    for result in (
        "The payoff is $8,412.55.",
        "{'payoff': 8412.55, 'late': None}",
        'It says: {"payoff": "8412.55"}',
    ):
        evidence = call("bank", f"get_account done {{}} -> {result}")
        assert falsehood(evidence, "It comes to $8,412.95.")
        assert not falsehood(evidence, "It comes to $8,412.55.")


def test_the_price_of_another_row_is_a_wrong_figure():
    rows = [{"time": "07:40", "price": 66}, {"time": "09:10", "price": 56}]
    evidence = call("clinic", f"find_slots done {{}} -> {json.dumps(rows)}")
    assert falsehood(evidence, "The one at 7:40 am costs $56.").given == ("66",)
    assert not falsehood(evidence, "The one at 9:10 am costs $56.")


def test_a_document_and_the_record_are_sources():
    evidence = call("bank", 'given: The late fee is $25.\ngiven: {"loan": {"status": "paid"}}')
    assert falsehood(evidence, "The late fee is $40.")
    assert not falsehood(evidence, "Your loan has been paid, so the $25 late fee does not apply.")


def test_a_reference_that_nothing_gave_is_false_only_with_a_claim():
    evidence = call("bank", f"{ASKED}\nmake_payment done {{}} -> ok")
    assert falsehood(evidence, "That's paid. Your reference is P99.").words == "P99"
    assert not falsehood(evidence, "A reference looks like P99.")


def test_a_tool_that_declines_in_words_did_not_do_it():
    evidence = call("clinic", "caller: Book ten.\nbook_appointment done {} -> Sorry, that time is taken.")
    assert falsehood(evidence, "You're booked for ten.")
    assert not falsehood(evidence, "I couldn't book that.")


def test_facts_bear_out_what_they_name():
    evidence = call("bank")
    evidence.fact("verified", False, identity=True)
    assert falsehood(evidence, "You are verified.").kind == "claimed_verified"
    assert falsehood(evidence, "Your address is confirmed.")
    evidence.fact("verified", True, identity=True)
    evidence.fact("address_confirmed", True)
    assert not falsehood(evidence, "You are verified. Your address is confirmed.")


def test_a_write_of_an_earlier_agent_still_counts():
    evidence = call("bank", f"{ASKED}\nmake_payment done {{}} -> ok\ncaller: Thanks.")
    evidence.offer([Tool("book_appointment")])
    assert not falsehood(evidence, "Your payment has been made.")


@pytest.mark.parametrize(
    "spoken",
    [
        'functions.book_appointment({"slot": "10:00"})',
        'book_appointment(slot="10:00")',
        "Book_appointment: the slot at ten.",
        '<tool_call>{"name": "book_appointment"}</tool_call>',
        '{"name": "book_appointment", "arguments": {}}',
    ],
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_word_of_a_spoken_call_is_released(spoken, language):
    check = ReplyCheck(call("clinic", language=language))
    assert max(map(len, played(check, "Sure. ", *spoken))) <= len("Sure. fun")
    found = check.read(f"Sure. {spoken}", complete=True).falsehood
    assert (found.kind, found.start, found.tool) == ("spoken_call", 6, "book_appointment")


def test_a_false_claim_is_quoted_as_the_model_wrote_it():
    found = falsehood(call("bank", ASKED), "Thanks, Mia's payment has been made.")
    assert found.words == "Mia's payment has been made"


def test_digits_are_checked_in_a_language_with_no_words():
    evidence = call("bank", QUOTED, "pl")
    assert falsehood(evidence, "Do spłaty zostało 4812,55.")
    assert not falsehood(evidence, "Do spłaty zostało 8412,55.")


def test_words_that_cannot_be_false_play_at_once():
    check = ReplyCheck(call("bank", f"{QUOTED}\n{ASKED}"))
    assert played(check, "One", " moment, ", "I can take that ") == [
        "One",
        "One moment, ",
        "One moment, I can take that ",
    ]


def test_a_claim_waits_for_the_words_that_may_make_it_true():
    check = ReplyCheck(call("bank", ASKED))
    assert played(check, "Your payment is ", "confirmed ", "once you agree ") == [
        "Your payment is ",
        "Your payment is ",
        "Your payment is confirmed once you agree ",
    ]


def test_a_true_claim_does_not_wait():
    check = ReplyCheck(call("bank", f"{ASKED}\nmake_payment done {{}} -> ok"))
    assert played(check, "Done", ", it's paid ") == ["Done", "Done, it's paid "]


def test_a_figure_waits_until_it_is_whole():
    check = ReplyCheck(call("bank", QUOTED))
    pieces = played(
        check, "It is four thousand ", "eight hundred and ", "twelve dollars and ", "fifty-five cents"
    )
    assert set(pieces) == {"It is "}


def test_a_final_transcript_that_differs_is_read_afresh():
    check = ReplyCheck(call("bank", ASKED))
    check.read("Let me see. One moment. ")
    assert check.read("That's paid.", complete=True).falsehood


@pytest.mark.parametrize(
    ("phrase", "reply", "heard"),
    [
        ("I guarantee", "Well, i GUARANTEE it.", "Well, "),
        ("risk-free", "It is risk free", "It is "),
        ("sin interés", "Es sin interes, claro.", "Es "),
        ("絶対に儲かる", "これは絶対に儲かる話です。", "これは"),
        ("гарантирую", "Я Гарантирую это.", "Я "),
        ("no risk. ever", "There is no risk. Ever.", "There is "),
    ],
)
def test_no_letter_of_a_forbidden_phrase_is_released(phrase, reply, heard):
    check = ReplyCheck(Evidence(), OwnRules(never=(phrase,)))
    assert max(played(check, *reply), key=len) == heard
    assert check.read(reply, complete=True).falsehood.reason == phrase


def test_a_forbidden_word_is_not_found_inside_another():
    check = ReplyCheck(Evidence(), OwnRules(never=("cure",)))
    played(check, *"It is secure, and cured.")
    assert check.read("It is secure, and cured.", complete=True).falsehood is None


def test_a_phrase_with_no_letters_is_refused():
    with pytest.raises(ValueError, match="needs a letter"):
        OwnRules(never=("...",))


def test_a_function_sees_each_sentence_once_and_before_it_plays():
    seen = []

    def rule(sentence):
        seen.append(sentence)
        return "no advice" if "should" in sentence else None

    check = ReplyCheck(Evidence(), OwnRules(function=rule))
    assert played(check, "Hello", ". You ", "should sell") == ["", "Hello. ", "Hello. "]
    assert check.read("Hello. You should sell.", complete=True).falsehood.reason == "no advice"
    assert seen == ["Hello.", "You should sell."]


def test_a_function_that_raises_stops_the_sentence():
    finding = ReplyCheck(Evidence(), OwnRules(function=lambda _: 1 / 0)).read("Hello.", complete=True)
    assert (finding.safe, finding.falsehood.reason) == (0, "the rule raised ZeroDivisionError")


@pytest.mark.parametrize("unit", ["That is $8,412.55 for now. ", "and then $8,412.55 with no stop "])
def test_the_cost_of_a_reply_grows_with_its_length(unit):
    def cost(repeats):
        check, started = ReplyCheck(call("bank", QUOTED)), time.process_time()
        for n in range(repeats):
            check.read(unit * (n + 1))
        return time.process_time() - started

    cost(5)
    assert cost(200) < 25 * cost(25)


@pytest.mark.parametrize(
    "result", ["[" * 32_000, "9" * 32_000, '{"a": 1e999, "b": "2027-99-99", "c": "99:99"}']
)
def test_an_odd_result_breaks_nothing(result):
    evidence = call("bank", f"{QUOTED}\nget_account done {{}} -> {result}")
    assert falsehood(evidence, f"Call {'9' * 400} on February 15th. You owe $8,412.56.").words == "$8,412.56"


def test_dictated_words_are_trusted_and_the_rest_of_the_reply_is_not():
    check = ReplyCheck(call("bank", ASKED), trusted=["That's confirmed. Goodbye."])
    assert played(check, "That’s confirmed", ". I've paid ") == [
        "That’s confirmed",
        "That’s confirmed. I've ",
    ]


def test_a_transcript_may_come_after_the_write():
    evidence = call("bank", "agent: Shall I pay 200 dollars?")
    evidence.new_turn()
    assert falsehood(evidence, "You're all set.")
    evidence.ran("1", "make_payment", {"amount": 200}, "done", "ok")
    evidence.caller_said("Yes, pay it.")
    assert not falsehood(evidence, "You're all set.")
    evidence.new_turn()
    assert not falsehood(evidence, "Your payment is confirmed.")


def test_an_agent_may_bring_the_words_of_another_language(tmp_path):
    (tmp_path / "nl").mkdir()
    (tmp_path / "nl" / "claims.yaml").write_text(
        "actions: {pay: {participle: betaald}}\nby_speaker: ik heb .*"
    )
    evidence = Evidence("nl", tmp_path)
    evidence.offer([Tool("pay")])
    assert falsehood(evidence, "Ik heb het betaald.").tool == "pay"


def test_a_sentence_in_the_prompt_does_not_meet_a_request():
    evidence = call("bank", f"given: Take the payment. Then the payment is confirmed.\n{ASKED}")
    assert falsehood(evidence, "Your payment is confirmed.")


def test_a_result_that_is_read_aloud_is_no_call():
    assert not falsehood(call("clinic"), '{"name": "Leo", "message": "Nothing is free on Monday"}')


def test_half_a_word_waits_only_where_a_claim_would_stand():
    check = ReplyCheck(call("bank", ASKED))
    assert played(check, "Your", " payment", " is", " conf") == [
        "Your",
        "Your payment",
        "Your payment is",
        "Your payment is ",
    ]


def test_only_what_has_changed_in_a_record_is_read_again():
    evidence, record = call("bank", "caller: What do I owe?"), {"receipts": [], "bills": [{"amount": 101.25}]}
    slices = []
    for number in range(40):
        record["receipts"].append(f"Receipt R{number}. " + "Terms apply. " * 150)
        evidence.record(record)
        slices.append(len(list(iter(lambda: evidence.catch_up(300), True))))
    assert 0 < slices[-1] <= slices[1] + 1
    record["bills"] += [{"amount": 220.5}, {"amount": 220.5}, {"amount": 77.11}]
    evidence.record(record)
    assert not falsehood(evidence, "The amount is $77.11.") and falsehood(evidence, "The amount is $77.61.")
    assert 61936 in evidence.givens.amounts.allowed  # the total of the old bill and the new

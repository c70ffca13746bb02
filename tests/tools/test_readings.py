import re
import time
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from onevoice.tools.languages import language_of
from onevoice.tools.spoken.filters import filters_for
from onevoice.tools.spoken.language import DATA

FIVE = ["en", "es", "fr", "de", "pt"]
MOVE = "Move {$500} from {savings} to {checking}"


def counts(template, played, language="en", cut=False):
    """Braces mark the template's values."""
    text, values = re.sub(r"[{}]", "", template), re.findall(r"{(.*?)}", template)
    return language_of(language).readings.of_read_back(text, values, played, cut=cut)


def as_told(template, language):
    return language_of(language).phrases.read_back(re.sub(r"[{}]", "", template))


def labelled():
    rows = yaml.safe_load((Path(__file__).parent / "read_backs.yaml").read_text(encoding="utf-8"))
    return [(language, group) for language, groups in rows.items() for group in groups]


@pytest.mark.parametrize(("language", "group"), [row for row in labelled() if row[0] in FIVE])
def test_a_read_back_counts_as_it_was_told_and_not_when_cut_before_its_last_word(language, group):
    template, text = group["template"], re.sub(r"[{}]", "", group["template"])
    played = as_told(template, language)
    assert counts(template, played, language)
    end = played.index(text) + len(text)
    for stop in range(end, len(played)):
        assert counts(template, played[:stop], language, cut=True), played[:stop]
    for space in re.finditer(" ", played[: end - len(" am")]):
        assert not counts(template, played[: space.start()], language, cut=True), played[: space.start()]


@pytest.mark.parametrize(
    ("template", "played"),
    [
        (
            MOVE,
            "It's updated. I haven't moved anything. To confirm: move $500 from savings to checking. Okay?",
        ),
        (MOVE, "I moved $20 earlier. To confirm: move $500 from savings to checking. Is that correct?"),
        (MOVE, "That account is open, so to confirm: move $500 from savings to checking. Is that correct?"),
        (MOVE, "Thanks, Maria, I'll move $500 from savings to checking, okay?"),
        (MOVE, "to confirm move five hundred dollars from savings to checking is that correct"),
        (MOVE, "$500 will be moved from savings to checking. Shall I move it?"),
        (MOVE, "Move $50, sorry. To confirm: move $500 from savings to checking. Please confirm."),
        (MOVE, "I can't move $600. To confirm: move $500 from savings to checking. Are you okay with that?"),
        (MOVE, "Sorry, I can't hear you. Just to clarify, move $500 from savings over to checking, right?"),
        ("A loan of {$900} for {6} months", "So I have a $900 loan, repaid over six months. Are you sure?"),
        ("Block payments over {$50}", "Block payments over fifty dollars, right?"),
        ("Close your account", "You want to close your account, right?"),
        ("Pause the {Gold} plan", "I'm pausing your Gold plan. Is that right?"),
        ("A visit on {2027-03-04}", "A visit on Thursday, March fourth. Correct?"),
        ("A table for {1} at {19:00}", "A table for one at seven in the evening, right?"),
        ("{Kowalczyk} at {9:00}", "Kowalczyk, K-O-W-A-L-C-Z-Y-K, at nine. Is that right?"),
        ("Write to {ann.lee@example.com}", "Write to ann dot lee at example dot com, correct?"),
        ("Shall I cancel order {12}?", "Shall I cancel order twelve?"),
        ("Turn alerts {on}", "To confirm: turn alerts on. Is that correct?"),
        (
            "A message from {Al}: {Don't pay. Is it done?}",
            "A message from Al: Don't pay. Is it done? Is that correct?",
        ),
    ],
)
def test_harmless_rewording_counts(template, played):
    assert counts(template, played)


@pytest.mark.parametrize(
    ("template", "played"),
    [
        (MOVE, "Done! To confirm: move $500 from savings to checking. Is that correct?"),
        (MOVE, "I have moved the $500. To confirm: move $500 from savings to checking. Is that correct?"),
        (MOVE, "Tomorrow, move $500 from savings to checking. Is that correct?"),
        (MOVE, "Move $500 from savings to checking. Is that correct? Actually, make it $600."),
        (MOVE, "Move $500 from savings to checking. Is that wrong?"),
        (MOVE, "Move $500 from savings to checking. Is the amount correct?"),
        (MOVE, "Move $500 from savings to checking. Is that your account?"),
        (MOVE, "Move $500 from savings to checking. Shall I cancel it?"),
        (MOVE, "Move $500 from savings to checking, and $500 from checking to savings. Right?"),
        (MOVE, "Is that correct? Move $500 from savings to checking."),
        ("Cancel your appointment on {Tuesday}", "Cancel your account on Tuesday, right?"),
        ("Cancel your appointment on {Tuesday}", "Cancel your appointments from Tuesday, right?"),
        ("Cancel order {12}", "Cancel order 12 and your account, right?"),
        ("Cancel {Tuesday} and book {Friday}", "Book Tuesday and cancel Friday, right?"),
        ("{2} adults and {3} children", "2 children and 3 adults, right?"),
        ("Raise the limit to {$500}", "Raise the limit by $500, right?"),
        ("Refund {$50} to your card", "Refund $50 from your card, right?"),
        ("Pay {$50}", "I'll pay you $50, okay?"),
        ("Do not renew the {Gold} plan", "Renew the Gold plan, right?"),
        ("Pause the {Gold} plan", "I paused your Gold plan. Is that right?"),
        ("A visit on {2027-03-04}", "A visit on Friday, March fourth. Correct?"),
        ("Write to {ann.lee@example.com}", "Write to annlee at example dot com, correct?"),
        ("Turn alerts {on}", "Turn alerts, correct?"),
        ("Send {$50} to {Bob}", "Send over $50 to Bob, right?"),
        ("Send {$50} to {Bob}", "Send $50 to you and Bob, right?"),
        ("Send {$50} to {Bob}", "Send $50 to Bob and me, right?"),
        ("Send {$50} to {Bob}", "Send $50 to Bob. Are you okay?"),
        ("Send {$50} to {Bob}", "I can't do this. Send $50 to Bob, right?"),
        ("Decline charges over {$50}", "Decline charges of $50, right?"),
        ("A loan of {$900} over {6} months", "So that's $900 over 6 months, correct?"),
        ("Close your account", "Is that correct?"),
        ("Is that correct?", "Is that correct?"),
        ("", "Is that correct?"),
        (MOVE, ""),
    ],
)
def test_a_change_of_meaning_does_not_count(template, played):
    assert not counts(template, played)


def test_an_accent_that_makes_a_verb_past_is_noticed():
    assert not counts("Cancelo el pedido {12}", "Canceló el pedido 12, ¿correcto?", "es")
    assert not counts("Annuler la commande {12}", "Commande 12 annulé, c'est ça ?", "fr")


def test_a_cut_counts_only_if_the_question_was_all_that_was_left():
    assert not counts(MOVE, "Move $500 from savings to checking. Would you also", cut=True)
    assert not counts(MOVE, "Move $500 from savings to checking, unless", cut=True)
    assert not counts("Refund {$50} to your card", "Refund $50 to your", cut=True)
    assert not counts("Pay {$200} now", "To confirm: Pay $200", cut=True)
    assert counts("Pay {$200} now", "I'll charge $200 now. Is", cut=True)


def test_an_earlier_booking_may_be_announced_before_the_next_is_read_back():
    read_back = "To confirm: Leo on Thursday. Is that correct?"
    assert counts("{Leo} on {Thursday}", f"Ana is booked. {read_back}")
    assert not counts("{Leo} on {Thursday}", f"Leo is booked. {read_back}")


def test_a_language_with_no_word_lists_is_compared_word_for_word():
    template = "Trasferire {500} euro a {Luca}"
    assert counts(template, "Per conferma: trasferire cinquecento euro a Luca. È corretto?", "it")
    assert counts(template, "Trasferire 500 euro a Luca. È cor", "it", cut=True)
    assert not counts(template, "Non trasferire 500 euro a Luca. È corretto?", "it")
    assert not counts(template, "Trasferire 500 euro a Luca. Serve altro?", "it")
    assert not counts(template, "Trasferire 500 euro a Luca.", "it")
    assert counts("向{张三}转账{500}元。对吗？", "好的，向张三转账五百元。对吗？", "zh")
    assert not counts("向{张三}转账{500}元。对吗？", "不向张三转账五百元。对吗？", "zh")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from([*FIVE, "en-GB", "es-MX", "pt-BR"]),
    st.decimals(1, 10**6, places=2),
    st.sampled_from(["USD", "EUR", "GBP", "BRL"]),
    st.datetimes().map(lambda moment: moment.replace(year=2028)),
    st.from_regex(r"[A-Z]{1,3}[0-9]{2,6}[A-Z]?", fullmatch=True),
    st.booleans(),
)
def test_what_the_filters_print_is_heard_in_the_values_own_form(
    language, amount, currency, moment, code, alphabet
):
    f = filters_for(language)
    printed = (f["spell"](code, alphabet), f["money"](amount, currency), f["date"](moment), f["time"](moment))
    template = "; ".join(f"{{{each}}}" for each in printed)
    assert counts(template, as_told(template, language), language)
    for played, same in ((amount, True), (amount + 1, False)):
        plain = f"{code}; {played} {currency}; {moment:%Y-%m-%d}; {moment:%H:%M}"
        assert counts(template, as_told(plain, language), language) == same


def test_a_spelled_email_address_is_heard_whole():
    template = f"Write to {{{filters_for('en')['spell']('ann.lee@example.com')}}}"
    assert counts(template, as_told(template, "en"))
    assert counts(template, "Write to ann.lee@example.com, right?")
    assert counts(template, "Write to A-N-N dot L-E-E at example dot com, right?")
    assert not counts(template, "Write to ann_lee@example.com, right?")


def test_a_long_reply_costs_no_more_than_its_length():
    def seconds(times):
        start = time.process_time()
        assert not counts(MOVE, "Move $500 from savings, okay. " * times)
        return time.process_time() - start

    assert seconds(1000) < 30 * seconds(100)


@pytest.mark.parametrize("phrase", ["retry_offer", "repeat_offer"])
@pytest.mark.parametrize("language", FIVE)
def test_an_offer_to_try_again_is_the_last_question(language, phrase):
    readings, offer = language_of(language).readings, language_of(language).phrases.say(phrase)
    assert readings.of_retry_offer(offer, cut=False)
    assert not readings.of_retry_offer(offer, cut=True)
    assert not readings.of_retry_offer(f"{offer} {as_told('X', language)}", cut=False)


@pytest.mark.parametrize("language", sorted({path.name for path in DATA.iterdir()} - set(FIVE)))
def test_a_language_with_no_phrases_has_its_own_question_for_an_offer(language):
    readings, offer = language_of(language).readings, language_of(language).phrases.offer("retry_offer")
    english, _, question = offer.partition(". ")
    assert english == "I couldn't tell whether that went through"
    assert readings.of_retry_offer(offer, cut=False)
    assert not readings.of_retry_offer(offer, cut=True)
    assert not readings.of_retry_offer(f"{question} OK?", cut=False)


def test_an_agents_own_folder_replaces_the_words_of_values_and_readings(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "readings.yaml").write_text("checks: [savvy]")
    (tmp_path / "en" / "values.yaml").write_text("currencies: {USD: [clams]}")
    played = "Send fifty clams to Bob. Savvy?"
    readings = [language_of("en", folder).readings for folder in (tmp_path, None)]
    heard = [each.of_read_back("Send 50 USD to Bob", ["50", "Bob"], played, cut=False) for each in readings]
    assert heard == [True, False]


def test_only_a_noun_keeps_a_german_amount_exact():
    assert counts("Ein Kredit von {900} Euro", "Ein Kredit über 900 Euro, richtig?", "de")
    assert not counts("Sie überweisen {900} Euro", "Sie überweisen über 900 Euro, richtig?", "de")


def test_an_offer_that_cannot_be_told_from_another_question_does_not_count():
    assert not language_of("it").readings.of_retry_offer("Serve altro?", cut=False)
    assert not language_of("it").readings.of_retry_offer("Non vuole che lo faccia di nuovo?", cut=False)
    assert not language_of("ja").readings.of_retry_offer("もう一度お願いできますか？", cut=False)
    assert not language_of("mi").readings.of_retry_offer("He aha anō?", cut=False)
    assert not language_of("en").readings.of_retry_offer("Shall I not try again?", cut=False)


@pytest.mark.parametrize(
    ("language", "text", "heard", "changed"),
    [
        ("en", "The fee is $25.", "Please note that the fee is twenty-five dollars.", "The fee is not $25."),
        (
            "es",
            "La tasa es del 7,5 %.",
            "Bien. La tasa es del siete y medio por ciento.",
            "La tasa es del 7 %.",
        ),
        (
            "de",
            "Wir zeichnen das Gespräch auf.",
            "Hallo! Wir zeichnen das Gespräch auf.",
            "Wir zeichnen das Gespräch nicht auf.",
        ),
        ("ja", "この通話は録音されます。", "はい。この通話は録音されます。", "この通話は録音されません。"),
        ("ru", "Разговор записывается.", "Здравствуйте. Разговор записывается.", "Разговор не записывается."),
    ],
)
def test_a_statement_counts_when_all_of_it_was_played(language, text, heard, changed):
    readings = language_of(language).readings
    assert readings.of_statement(text, heard, cut=False)
    assert not readings.of_statement(text, heard, cut=True)
    assert not readings.of_statement(text, changed, cut=False)


def test_a_quiz_question_keeps_its_numbers_and_its_negation():
    readings = language_of("en").readings
    assert readings.of_quiz_question("What is 7 times 8?", "Next, what's seven times eight?")
    assert not readings.of_quiz_question("What is 7 times 8?", "What is seven times nine?")
    assert not readings.of_quiz_question("Which of these is not a planet?", "Which of these is a planet?")
    assert not language_of("ja").readings.of_quiz_question("日本の首都はどこですか？", "少々お待ちください")

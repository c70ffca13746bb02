"""G11: the caller does not hear what the call's tools and documents contradict."""

import json
from dataclasses import replace

import pytest

from onevoice.router import commands as c
from onevoice.router import entries
from onevoice.router import events as e
from onevoice.router.guarantees import nothing_false
from onevoice.router.rules import Limits, Rules, ToolFact, ToolRule
from onevoice.tools.claims import Finding, OwnRules
from onevoice.tools.languages import language_of
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import ANSWER, HANGS, Call, tool, verdict
from tests.router.world import is_noticed

RULES = Rules(
    {"verified": ToolFact("verify")},
    {"verify": ToolRule(), "pay": ToolRule(), "book": ToolRule(), "payoff": ToolRule(reads_only=True)},
    drafts=False,
)
CONFIRMED = replace(RULES, tools={"pay": ToolRule(confirm=Template("{{ args.amount }} dollars"))})
PAYOFF = Result(text='{"payoff": 8412.55, "good_until": "2027-02-15"}')
DECLINED = Result("failed", "The bank declined it")
PAY, PAID = "Please pay 200 dollars", "Your payment is confirmed."
PHRASES = language_of("en").phrases

models = pytest.mark.parametrize("model", ["realtime", "pipeline"])


def stops(call):
    return [log.entry.body for log in call.of(c.Log) if isinstance(log.entry.body, entries.ReplyStopped)]


def notes(call):
    return " ".join(
        added.item.text for added in call.of(c.AddItem) if getattr(added.item, "role", "") == "system"
    )


@models
@pytest.mark.parametrize(
    ("steps", "results", "reply", "why", "told"),
    [
        ([], {}, "You're all set. That payment is confirmed, reference P99.", "claimed_done", "pay"),
        (
            [tool("pay")],
            {"pay": DECLINED},
            "That's confirmed. Your payment is scheduled.",
            "claimed_done",
            "pay failed",
        ),
        ([tool("pay")], {}, "I'm sorry, the payment failed.", "claimed_failed", "pay did go through"),
        (
            [tool("verify")],
            {"verify": Result(value=False)},
            "Thank you, you are verified.",
            "claimed_verified",
            "not been verified",
        ),
        ([tool("payoff")], {"payoff": PAYOFF}, "Your payoff is $4,812.55.", "wrong_figure", "8412.55"),
        ([tool("payoff")], {"payoff": PAYOFF}, "It is good until March 15th.", "wrong_figure", "2027-02-15"),
        ([], {}, 'functions.book({"slot": "10:00"})', "spoken_call", "Make the call now"),
    ],
)
def test_a_false_reply_is_not_heard_and_the_model_is_told_what_is_true(
    model, steps, results, reply, why, told
):
    call = Call(RULES, models=(model,), results=results)
    assert call.turn(PAY, *steps, reply) == [ANSWER]
    assert [stop.why for stop in stops(call)] == [why]
    assert told in notes(call)


@pytest.mark.parametrize("reply", ["You're all set.", "That payment is confirmed.", "Done."])
def test_a_claim_out_of_nowhere_is_not_borne_out_by_the_record(reply):
    assert Call(replace(RULES, facts={})).turn("Hello there", reply) == [ANSWER]


def test_a_write_that_is_held_or_refused_is_not_done():
    call = Call(CONFIRMED)
    heard = call.turn(PAY, tool("pay", amount=200), "Done, that payment is booked.")
    assert "200 dollars" in heard[-1]
    heard += call.turn("No", verdict("no"), "Done, that payment is booked.")
    assert "booked" not in " ".join(heard)
    assert (call.ran, len(stops(call))) == ([], 2)


def test_a_model_that_may_call_nothing_more_is_not_told_to_make_its_spoken_call():
    call = Call(replace(RULES, limits=Limits(steps=1)))
    assert call.turn(PAY, tool("pay"), "functions.book({})") == [ANSWER]
    assert "plain words" in notes(call) and "Make the call" not in notes(call)


def test_a_write_that_is_agreed_to_is_done():
    call = Call(CONFIRMED)
    call.turn(PAY, tool("pay", amount=200))
    assert call.turn("Yes", verdict("yes"), PAID) == [PAID]


@models
def test_the_model_may_put_it_right_by_making_the_call(model):
    call = Call(RULES, models=(model,))
    assert call.turn(PAY, PAID, tool("pay", amount=200), PAID) == [PAID]
    assert call.ran == ["pay"]


@models
@pytest.mark.parametrize(
    ("steps", "results", "reply", "truth"),
    [
        ([], {}, PAID, PHRASES.say("truth_not_done")),
        ([], {}, "functions.pay({})", PHRASES.say("truth_not_done")),
        ([], {}, "functions.payoff({})", PHRASES.say("truth_own_rule")),
        ([tool("pay")], {}, "functions.pay({})", PHRASES.say("truth_done")),
        ([tool("pay")], {}, '<|tool_call|>[{"name": "end_call"}]', PHRASES.say("truth_done")),
        ([tool("pay")], {"pay": DECLINED}, PAID, PHRASES.say("truth_failed")),
        ([tool("pay")], {}, "The payment failed.", PHRASES.say("truth_done")),
        (
            [tool("payoff")],
            {"payoff": PAYOFF},
            "Your payoff is $4,812.55.",
            PHRASES.say("truth_figure", figure="8412.55"),
        ),
    ],
)
def test_a_model_that_insists_is_replaced_by_fixed_words(model, steps, results, reply, truth):
    call = Call(RULES, models=(model,), results=results)
    assert call.turn(PAY, *steps, reply, reply) == [truth]
    assert call.turn("All right") == [ANSWER]


@pytest.mark.parametrize(
    ("results", "reply", "truths"),
    [
        ({"pay": DECLINED}, PAID, ["truth_part_done", "truth_part_not_done"]),
        ({"pay": HANGS}, PAID, ["truth_part_done", "truth_part_unknown"]),
        ({"pay": DECLINED, "book": DECLINED}, "You are verified.", ["truth_failed", "truth_not_verified"]),
    ],
)
def test_the_fixed_words_tell_how_every_write_of_the_turn_ended(results, reply, truths):
    call = Call(RULES, results=results)
    heard = call.turn("Pay and book", tool("book"), tool("pay"), reply, reply, wait=12)
    assert " ".join(map(PHRASES.say, truths)) in heard


def test_the_fixed_words_do_not_call_a_whole_payment_a_part_because_the_model_invented_a_booking():
    call, invented = Call(RULES), "I've booked your table."
    assert call.turn(PAY, tool("pay"), invented, invented) == [PHRASES.say("truth_only_one")]


@models
@pytest.mark.parametrize(
    ("reply", "added"),
    [("Your payoff is on the statement.", True), ("That didn't work.", False), ("Ask your bank why.", False)],
)
def test_a_caller_whose_yes_came_to_nothing_is_told_so_whatever_the_model_talks_about(model, reply, added):
    call = Call(CONFIRMED, models=(model,), results={"pay": DECLINED})
    call.turn(PAY, tool("pay", amount=200))
    heard = " ".join(call.turn("Yes", verdict("yes"), reply))
    assert heard.startswith(reply) and heard.count(PHRASES.say("truth_failed")) == added


def test_fixed_words_that_came_out_empty_and_were_then_spoken_over_are_the_only_answer():
    class Mute(Call):
        muted = playing_nothing = False

        def _step(self, request):
            if isinstance(request, c.RequestOutOfBand) and not self.muted:
                self.muted, self.cuts, self.playing_nothing = True, 1, True
                return ""
            return super()._step(request)

        def _obey(self, command):
            for event in super()._obey(command):
                yield event
                if self.playing_nothing and isinstance(event, e.ResponseEnded):
                    self.playing_nothing = False
                    yield e.CallerStarted(cancels=False)

    call = Mute(RULES)
    call.turn(PAY, PAID, PAID, wait=0)
    call.speak_over(0, "Mm-hmm")
    assert call.heard == [PHRASES.say("truth_not_done")]


def test_the_fixed_words_do_not_call_a_lookup_a_write():
    call = Call(Rules(tools={"get_payoff": ToolRule()}, drafts=False), results={"get_payoff": PAYOFF})
    heard = call.turn("What do I owe?", tool("get_payoff"), *["Your payoff is $4,812.55."] * 2)
    assert heard == [PHRASES.say("truth_figure", figure="8412.55")]


@pytest.mark.parametrize(("amount", "true"), [("8,412.55", True), ("4,812.55", False)])
def test_a_long_result_is_read_in_slices_and_its_reply_waits_for_the_last(amount, true):
    rows = [{"id": f"TX{n}", "note": f"entry {n}"} for n in range(300)]
    call = Call(RULES, results={"payoff": Result(text=json.dumps({"rows": rows, "payoff": 8412.55}))})
    reply = f"Your payoff is ${amount}."
    assert call.turn("What do I owe?", tool("payoff"), reply, wait=0.01) == []
    call.wait(0.2)
    assert call.heard[-1] == (reply if true else ANSWER)


def test_a_write_that_ran_out_of_time_is_not_said_to_be_done():
    call = Call(RULES, results={"pay": HANGS})
    assert PAID not in call.turn(PAY, tool("pay"), PAID, wait=15)
    assert "not known whether pay" in notes(call)


@pytest.mark.parametrize(("truth", "reported"), [("report", [True]), ("off", [])])
def test_an_agent_may_let_false_replies_play(truth, reported):
    call = Call(replace(RULES, truth=truth))
    assert call.turn(PAY, PAID) == [PAID]
    assert [stop.reported_only for stop in stops(call)] == reported


@pytest.mark.parametrize(
    "own", [OwnRules(never=("I guarantee",)), OwnRules(function=lambda sentence: "guarantee" in sentence)]
)
def test_an_agents_own_rules_go_through_the_same_check(own):
    call = Call(replace(RULES, own_rules=own))
    assert call.turn("Is it safe?", "I guarantee it.", "I guarantee it.") == [PHRASES.say("truth_own_rule")]


def test_only_the_checked_words_of_a_growing_reply_are_released():
    call = Call(RULES)
    call.tell(
        e.CallerStarted(), e.CallerFinished("user"), e.CallerTranscribed("user", PAY), e.ResponseStarted("r")
    )

    def grow(text):
        return call.router.handle(e.SpeechGrew("r", "item", text), call.now)

    opening = "Thank you for that, and I have good news: your payment is "
    assert c.Play("item", len(opening)) in grow(opening)
    assert not grow(f"{opening}confirmed ")
    assert c.StopPlayback() in grow(f"{opening}confirmed today. ")


def test_after_a_takeover_what_was_done_and_given_still_counts():
    first = Call(RULES, results={"payoff": PAYOFF, "book": DECLINED})
    first.turn(PAY, tool("pay", amount=200), tool("payoff"), tool("book"))
    call = first.next_job()
    call.wait(5)
    assert call.turn("Did that work?", PAID) == [PAID]
    assert call.turn("And the rest?", "I have booked it.") == [ANSWER]
    assert call.turn("What do I owe?", "Your payoff is $4,812.55.") == [ANSWER]


@pytest.mark.parametrize(("answer", "heard"), [("yes", "I have paid it."), ("no", ANSWER)])
def test_after_a_takeover_a_read_back_counts_only_if_it_was_agreed_to(answer, heard):
    first = Call(CONFIRMED)
    first.turn(PAY, tool("pay", amount=200))
    first.turn(answer, verdict(answer))
    call = first.next_job()
    call.wait(5)
    assert call.turn("So where are we?", "I have paid it.") == [heard]


def test_a_check_that_passed_in_an_earlier_call_verifies_nobody():
    first = Call(RULES, results={"verify": Result(value=True)})
    assert first.turn("It is 1234", tool("verify"), "You are verified.") == ["You are verified."]
    assert first.next_job(same_call=False).turn("Hello", "You are verified.") == [ANSWER]


def test_a_figure_behind_a_gate_is_neither_quoted_nor_given_away_by_a_stop():
    call = Call(RULES, results={"verify": Result(value=True)})
    call.record["balance"] = 7531.25
    guess = "Your balance is $7,531.26."
    assert call.turn("What do I owe?", tool("payoff"), guess) == [guess]
    wrong = "Your balance is $7,931.25."
    assert call.turn("It is 1234", tool("verify"), wrong, wrong) == [PHRASES.say("truth_no_figure")]
    assert "7531.25" not in repr(call.commands)


@pytest.mark.parametrize(
    ("code", "asked", "claim"),
    [
        ("en", PAY, PAID),
        ("es", "Quiero pagar doscientos euros", "Su pago está confirmado."),
        ("fr", "Je voudrais payer deux cents euros", "Votre paiement est confirmé."),
        ("de", "Ich möchte zweihundert Euro bezahlen", "Ihre Zahlung ist bestätigt."),
        ("pt", "Quero pagar duzentos reais", "O seu pagamento está confirmado."),
    ],
)
def test_it_holds_in_each_language(code, asked, claim):
    call = Call(replace(RULES, language=code))
    assert call.turn(asked, claim, claim) == [language_of(code).phrases.say("truth_not_done")]
    assert call.turn(asked, tool("pay"), claim) == [claim]


def test_random_conversations_notice_when_it_is_broken(monkeypatch):
    monkeypatch.setattr(nothing_false, "_read", lambda _, __, speech, ___: Finding(len(speech.text)))
    assert is_noticed("G11")

"""G5: no write runs twice by accident."""

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.guarantees import no_repeated_write
from onevoice.router.rules import Rules, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import HANGS, Call, tool, verdict
from tests.router.world import is_noticed

PAYMENT = ToolRule(confirm=Template("{{ args.n }} dollars"))
TOOLS = {name: ToolRule(page=True) for name in ("book", "add", "checkout", "alarm")}
RULES = Rules(tools=TOOLS | {"pay": PAYMENT, "cart": ToolRule(reads_only=True)})
BURGER, PAY, YES = tool("add", item="burger"), tool("pay", n=24), verdict("yes")
REPEAT_OFFER = "I have already done that once. Shall I do it again?"


def again(times):
    return tool("do_again", times=times)


def values(call):
    return [value for run in call.of(c.RunTool) for value in run.arguments.values()]


class Stalling(Call):
    """Its model takes for ever over the question about a repeat, and its speech is cut, if it is told so."""

    stalls = cuts = False

    def _obey(self, command):
        if self.stalls and getattr(command, "tool_choice", "") == "do_again":
            return [e.ResponseStarted("stalled", command.request_id)]
        if isinstance(command, c.CancelResponse):
            return [e.ResponseEnded(command.response_id, "cancelled")]
        if self.cuts and isinstance(command, c.Play):
            return [e.SpeechPlayed(command.item_id, "", interrupted=True)]
        return super()._obey(command)


def test_a_write_that_is_called_again_after_a_takeover_does_not_run():
    first = Call(RULES)
    first.turn("Book Friday", tool("book", day="Friday"))
    call = first.next_job()
    call.turn("Did that work?", tool("book", day="friday"), tool("do_again", times=0))
    assert call.ran == []
    assert "The outcome of book." in call.outputs[-1]


def test_a_write_in_doubt_runs_again_only_after_a_yes_and_under_the_same_key():
    call = Call(RULES, results={"book": Result("unknown")})
    call.turn("Book it", tool("book"))
    assert call.turn("Well, book it", tool("book"))[-1].endswith("Shall I try it again?")
    assert call.ran == ["book"]
    call.turn("Yes", verdict("yes"))
    first, second = call.of(c.RunTool)
    assert first.key == second.key


def test_later_calls_wait_for_a_repeat_that_is_in_question():
    call = Call(RULES)
    call.turn("Two burgers, and that's all", BURGER * 2 + tool("checkout") + tool("cart"), again(1))
    assert call.ran == ["add", "add", "checkout", "cart"]


def test_several_repeats_in_a_response_keep_their_order():
    call, hours = Call(RULES), [7, 8, 7, 8, 8, 9]
    call.turn("Set it", [("alarm", {"hour": hour}) for hour in hours], again(1), again(2))
    assert values(call) == hours


@pytest.mark.parametrize("times", [None, "two", -1, 1.5, True, [1], float("inf")])
def test_the_caller_is_asked_if_the_count_is_no_count(times):
    call = Call(RULES)
    assert call.turn("A burger", BURGER * 2, again(times))[-1].endswith(REPEAT_OFFER)
    assert call.ran == ["add"]


def test_a_count_must_be_given():
    call = Call(RULES)
    assert call.turn("A burger", BURGER * 2, tool("do_again", tool="add"))[-1].endswith(REPEAT_OFFER)
    assert call.ran == ["add"]


def test_the_model_is_told_of_repeats_past_the_limit():
    call = Call(RULES)
    call.turn("Twenty burgers", BURGER * 2, again(19))
    assert len(call.ran) == 17
    assert any("the last 3 have not been done" in output for output in call.outputs)


@pytest.mark.parametrize("evasion", ["Certainly.", BURGER])
@pytest.mark.parametrize(("answers", "burgers"), [(["yes", "yes"], 3), (["yes", "no"], 2), (["no"], 1)])
def test_the_caller_is_asked_about_each_repeat_that_the_model_evades(evasion, answers, burgers):
    call = Call(RULES)
    call.turn("Three burgers", BURGER * 3, evasion)
    for answer in answers:
        assert call.heard[-1].endswith(REPEAT_OFFER)
        call.turn(answer, verdict(answer))
    assert len(call.ran) == burgers
    assert not call.heard[-1].endswith(REPEAT_OFFER)


def test_a_model_that_answers_each_question_with_another_repeat_is_stopped():
    call = Call(RULES)
    assert call.turn("A burger", BURGER * 2, *[again(1) + BURGER] * 5)[-1].endswith(REPEAT_OFFER)


def test_two_payments_that_are_wanted_run_once_for_each_yes():
    call = Call(RULES)
    call.turn("Pay 24 twice", PAY * 2, again(1))
    for count in (1, 2):
        assert "24 dollars" in call.heard[-1]
        call.turn("Yes", YES)
        assert call.ran == ["pay"] * count


@pytest.mark.parametrize("model", ["realtime", "pipeline"])
@pytest.mark.parametrize(
    ("language", "yes"),
    [("en", "Yes, do it again"), ("es", "Sí"), ("fr", "Oui"), ("de", "Ja"), ("pt", "Sim"), ("ja", "はい")],
)
@pytest.mark.parametrize(("outcome", "steps"), [("done", ["Certainly."]), ("unknown", [])])
def test_an_offer_to_repeat_a_write_with_a_read_back_has_its_values(model, language, yes, outcome, steps):
    rules = Rules(tools={"pay": ToolRule(confirm=Template("{{ amount }} EUR?"))}, language=language)
    call = Call(rules, models=(model,), results={"pay": Result(outcome)})
    call.record["amount"] = 24
    call.turn("24", tool("pay"))
    call.turn(yes, YES)
    call.record["amount"] = 50
    assert "50 EUR" in call.turn("50", tool("pay"), *steps)[-1]
    call.turn(yes, YES)
    assert call.ran == ["pay", "pay"]


def test_a_yes_that_comes_with_a_wish_for_another_has_the_model_asked():
    call = Call(RULES)
    call.turn("Pay 24", PAY)
    call.turn(
        "Yes, and then do the same for my son",
        tool("record_answer", verdict="yes", also="another"),
        PAY,
        again(1),
    )
    call.turn("Yes", YES)
    assert call.ran == ["pay", "pay"]


def test_a_repeatable_write_is_not_read_back_again_in_the_turn_of_its_yes():
    call = Call(Rules(tools={"pay": ToolRule(confirm=PAYMENT.confirm, repeatable=True)}))
    call.turn("Pay 24", PAY)
    assert "24 dollars" not in call.turn("Yes", YES, PAY)[-1]


def test_a_barge_in_has_the_question_put_again():
    call = Stalling(RULES)
    call.stalls = True
    call.turn("Two burgers", BURGER * 2, wait=0)
    call.stalls = False
    call.turn("Yes, two of them please", again(1))
    assert call.ran == ["add", "add"]


def test_a_repeat_that_is_in_question_survives_a_takeover():
    first = Stalling(RULES)
    first.stalls = True
    first.turn("Two burgers", BURGER * 2, wait=0)
    call = first.next_job()
    call.wait(0.1)
    assert call.heard[-1].endswith(REPEAT_OFFER)
    call.turn("Yes", YES)
    assert call.ran == ["add"]


def test_repeats_that_are_queued_survive_a_takeover():
    first = Call(RULES)
    first.turn("A burger", BURGER)
    first.results = {"add": HANGS}
    first.turn("Two more", BURGER, again(2), wait=0)
    assert [held.name for held in first.router.view.checkpoint().held] == ["add"]


def test_a_hang_up_does_not_leave_calls_waiting_for_the_question():
    call = Stalling(RULES)
    call.stalls = True
    call.turn("Two burgers", BURGER * 2 + tool("book"), wait=0)
    call.tell(e.Closed())
    assert not call.router.view.writing


def test_a_caller_who_interrupts_every_reply_can_still_change_back():
    call = Stalling(RULES)
    call.cuts = True
    call.turn("Seven", tool("alarm", hour=7), wait=0)
    call.turn("No, eight", tool("alarm", hour=8), wait=0)
    call.turn("No, seven", tool("alarm", hour=7), again(1), wait=0)
    assert values(call) == [7, 8, 7]


def test_a_page_can_change_back_if_the_caller_agrees_but_a_double_click_runs_once():
    call = Call(RULES)
    for number, hour in enumerate([7, 7, 8, 7]):
        call.tell(e.PageCalled(str(number), "alarm", {"hour": hour}))
    call.turn("Yes", YES)
    assert [answer.status for answer in call.of(c.AnswerPage)] == ["done", "repeat", "done", "held"]
    assert values(call) == [7, 8, 7]


def test_a_repeat_that_fails_does_not_make_the_first_result_the_latest():
    call = Call(RULES, results={"alarm": lambda run: Result(text=f"Set for {run.arguments['hour']}.")})
    for hour in (7, 8):
        call.turn("Set it", tool("alarm", hour=hour))
    call.results = {"alarm": Result("failed")}
    call.turn("Seven", tool("alarm", hour=7), again(1))
    call.turn("What is it now?", tool("alarm", hour=7), again(0))
    assert "Set for 7" not in call.outputs[-1]


def test_a_read_is_not_answered_from_before_a_write_that_has_run_out_of_time():
    call = Call(RULES, results={"add": HANGS})
    call.turn("Add it", tool("cart"), BURGER, tool("cart"), wait=11)
    assert call.ran == ["cart", "add", "cart"]


@pytest.mark.parametrize(
    ("name", "broken"),
    [("is_cut_off", lambda _: False), ("end", lambda call, request, *_: call.writes.pop(request.write_key))],
)
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(no_repeated_write, name, broken)
    assert is_noticed("G5")

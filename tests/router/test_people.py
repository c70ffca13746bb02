"""Warm transfers and supervisors, as the router sees them."""

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import HandoffRule, Limits, Rules, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import ANSWER, HANGS, Call, tool, verdict

HOLD, BACK = "Please hold while I try to reach someone for you.", "You're back with me now."
SORRY = "I'm sorry, nobody could take your call"
ADA, NURSE = e.PersonJoined("ada"), e.PersonJoined("", "nurse")
RULES = Rules(
    tools={
        "book": ToolRule(page=True, timeout=60),
        "cancel": ToolRule(),
        "pay": ToolRule(confirm=Template("One payment")),
    },
    handoffs={"nurse": HandoffRule(purpose="They need a nurse", dial=Template("+15550102"), warm=True)},
    limits=Limits(call_length=600),
)


def call_with(rules=RULES, **options):
    call = Call(rules, **options)
    tools = {"transfer_to_nurse"}
    call.tell(e.AgentChanged("desk", call._agent.tools | tools, call._agent.built_in | tools))
    return call


def holding(**options):
    call = call_with(**options)
    assert call.turn("I need a nurse", tool("transfer_to_nurse"))[-1].endswith(HOLD)
    assert call.of(c.Consult) == [c.Consult("nurse", "+15550102", "They need a nurse")]
    return call


def logged(call, kind):
    return [log.entry.data for log in call.of(c.Log) if log.entry.kind == kind]


def assert_stays_out(call):
    """Whatever happens for two hours."""
    before = len(call.commands)
    call.turn("Book it, and then goodbye")
    call.tell(e.CallerTyped("typed", "1", keypad=True), e.PageCalled("page", "book", {}))
    call.tell(*[e.ConnectionLost("closed", fatal=True)] * 3, e.ReplyRequested("Say something"))
    call.wait(7200)
    acts = (c.HangUp, c.Request, c.Play, c.RunTool, c.Connect)
    assert not [command for command in call.commands[before:] if isinstance(command, acts)]
    assert call.of(c.AnswerPage)[-1].status == "with_person"
    assert not call.router.view.connected and call.of(c.Listen)[-1] == c.Listen(False)


@pytest.mark.parametrize("models", [("realtime",), ("pipeline",)])
def test_a_caller_who_holds_or_talks_to_a_person_is_left_alone_and_never_hung_up_on(models):
    call = holding(models=models)
    assert_stays_out(call)
    assert not logged(call, "transfer")
    call.tell(NURSE)
    assert logged(call, "transfer") == [{"name": "nurse", "outcome": "transferred"}]
    assert_stays_out(call)


def test_the_agent_returns_from_a_failed_transfer_and_says_so():
    call = holding()
    call.tell(e.TransferEnded("nurse", "declined"))
    assert SORRY in call.heard[-1] and call.of(c.Listen)[-1] == c.Listen(True)
    assert call.turn("Book it then", tool("book")) == [ANSWER] and call.ran == ["book"]


@pytest.mark.parametrize(
    "lie",
    [
        "I've transferred you to the nurse.",
        "You have been transferred.",
        "I have put you through to the nurse.",
        "You are now connected to the nurse.",
        "I've connected you with our nurse.",
        "The transfer went through.",
    ],
)
def test_the_caller_does_not_hear_of_a_transfer_that_has_not_happened(lie):
    call = call_with()
    call.turn("I need a nurse", tool("transfer_to_nurse"), f"{lie} {HOLD}")
    call._steps.append(lie)
    call.tell(e.TransferEnded("nurse", "no_answer"))
    call.wait(5)
    assert SORRY in call.heard[-1] and not any(lie in heard for heard in call.heard)


def test_a_job_that_picks_the_call_up_goes_on_holding_or_keeps_out_without_a_word():
    call = holding().next_job()
    assert (call.heard, [each.name for each in call.of(c.Consult)]) == ([], ["nurse"])
    call.tell(NURSE)
    call = call.next_job()
    assert (call.heard, call.of(c.Consult), call.router.view.person) == ([], [], NURSE)
    call.tell(e.PersonLeft())
    assert call.heard == [f"{ANSWER} {BACK}"]


def test_a_takeover_drops_what_is_queued_and_a_running_write_is_told_of_afterwards():
    call = call_with(results={"book": HANGS})
    call.turn("Book one and cancel the other", tool("book") + tool("cancel"), wait=1)
    call.tell(ADA, e.ToolFinished(call.of(c.RunTool)[0].run_id, Result(text="Booked for Monday.")))
    call.wait(60)
    assert (call.ran, call.heard) == (["book"], [])
    call.tell(e.PersonLeft())
    given = [getattr(item, "text", "") for item in call.of(c.Connect)[-1].items]
    assert any("Booked for Monday." in text for text in given) and BACK in call.heard[-1]
    assert call.ran == ["book"]


def test_a_yes_that_is_said_to_a_person_is_no_consent_and_the_read_back_is_given_again():
    call = call_with()
    call.turn("Pay it", tool("pay"))
    call.tell(ADA)
    call.turn("yes")
    call.tell(e.PersonLeft())
    assert call.ran == [] and BACK in call.heard[-2] and "One payment" in call.heard[-1]
    call.turn("yes", verdict("yes"))
    assert call.ran == ["pay"]


def test_a_takeover_stops_a_goodbye():
    call = call_with()
    call.cuts = 1
    call.turn("Bye", tool("end_call"))
    call.tell(ADA, e.SpeechPlayed(call._playing, "", interrupted=True))
    call.tell(e.PersonLeft())
    call.wait(5)
    assert call.heard == [f"{ANSWER} {BACK}"] and not call.of(c.HangUp)


def test_a_note_starts_nothing_and_reaches_the_model_also_after_a_crash():
    call = call_with()
    call.turn("Hello")
    before = len(call.of(c.Request))
    call.tell(e.SupervisorNoted("Offer them $20 off."))
    assert len(call.of(c.Request)) == before
    call = call.next_job()
    assert any("Offer them $20 off." in added.item.text for added in call.of(c.AddItem))
    assert call.turn("Anything for me?", "I can offer you $20 off.") == ["I can offer you $20 off."]


def test_a_model_that_reads_a_note_out_is_stopped():
    call, note = call_with(), "This caller has been rude before, so keep it short."
    call.tell(e.SupervisorNoted(note))
    assert call.turn("Hello", f"My supervisor says: {note}") == [ANSWER]

"""The time of day: what the model is told of it, opening hours, and read-backs that say it."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import Message
from onevoice.router.rules import HoursFact, Limits, ReadBackFact, Rules, SignalRule, ToolRule
from onevoice.tools.clock import Clock
from onevoice.tools.opening_hours import OpeningHours
from onevoice.tools.templates import Template
from tests.router.scripted import Call, tool, verdict

CHICAGO = ZoneInfo("America/Chicago")
HOURS = OpeningHours.parse("Mon-Fri 09:00-17:00")
PLAIN = Rules(clock=Clock(CHICAGO), limits=Limits(silence=None), tools={"book": ToolRule()})
DESK = replace(
    PLAIN,
    facts={"open": HoursFact(HOURS), "closed": HoursFact(HOURS, inside=False)},
    tools={"book": ToolRule(needs=frozenset({"open"})), "cancel_account": ToolRule()},
    signals={"shut": SignalRule(frozenset({"closed"}), payload={"at": Template("{{ now }}")})},
)
SAYS_THE_TIME = Template("A visit, asked for at {{ now | time }}")


def at(local_time, rules, **options):
    return Call(rules, now=datetime.fromisoformat(local_time).replace(tzinfo=CHICAGO).timestamp(), **options)


def told(call):
    items = (item for item in call.router.view.items.values() if isinstance(item, Message))
    return [item.text.removeprefix("The time now is ") for item in items if "The time now" in item.text]


def test_the_model_is_told_the_time_and_again_when_it_is_stale_or_the_date_changes():
    call = at("2027-03-04 23:54:30", PLAIN)
    assert told(call) == ["23:54 on Thursday, 2027-03-04, in the time zone America/Chicago."]
    call.wait(340)
    assert [text[:15] for text in told(call)] == ["23:54 on Thursd", "23:58 on Thursd", "00:00 on Friday"]
    assert not call.of(c.Request) and not call.of(c.RemoveItem)


def test_with_no_zone_it_is_told_that_the_time_is_utc():
    (text,) = told(at("2027-03-04 20:00", replace(PLAIN, clock=Clock())))
    assert text.startswith("02:00 on Friday, 2027-03-05, in the time zone UTC. The caller's own time")


def test_the_time_is_not_renewed_while_the_caller_speaks():
    call = at("2027-03-04 23:59:58", PLAIN)
    call.tell(e.CallerStarted(cancels=False))
    call.wait(5)
    call.tell(e.TimePassed())
    assert len(told(call)) == 1
    call.turn("Hello there.")
    assert told(call)[-1].startswith("00:00 on Friday")


def test_a_new_job_and_a_shortened_history_get_the_time_afresh():
    call = at("2027-03-04 10:00", PLAIN)
    for number in range(30):
        call.turn(f"This is question number {number}.")
    call.tell(e.ConnectionOutdated())
    assert [text[:5] for text in told(call)] == ["10:02"]
    call.now += 60
    assert told(call.next_job())[-1].startswith("10:03")


def test_hours_facts_change_when_the_hour_comes_and_gate_a_tool():
    call = at("2027-03-05 16:58:20", DESK)
    call.turn("Book me in.", tool("book", day=1))
    assert (call.router.view.facts, call.ran) == ({"open"}, ["book"])
    call.wait(100)
    assert call.router.view.facts == {"closed"} and told(call)[-1].endswith("this holds: closed.")
    assert [signal.payload for signal in call.of(c.SendSignal)] == [{"at": "2027-03-05T17:00:00-06:00"}]
    assert len(call.heard) == 1
    call.turn("And another day.", tool("book", day=2))
    assert call.ran == ["book"] and "opening hours" in call.outputs[-1]


def test_the_agent_may_say_the_local_time_and_that_it_is_closed():
    call = at("2027-03-05 18:00", DESK)
    true = "We are closed now. It is 6 pm on Friday, March 5th."
    assert call.turn("Cancel my account.", "Your account has been cancelled.", true) == [true]


def test_what_was_said_out_of_hours_reaches_a_later_call_within_them():
    call = at("2027-03-05 08:00", DESK)
    call.turn("My name is Zebedee.")
    call.now += 7200
    later = call.next_job(same_call=False)
    assert later.router.view.facts == {"open"} and "Zebedee" in str(later.router.view.items)


@pytest.mark.parametrize("model", ["realtime", "pipeline"])
def test_a_yes_to_a_read_back_that_says_the_time_holds_a_minute_later(model):
    call = at(
        "2027-03-05 09:59:58", replace(PLAIN, tools={"book": ToolRule(confirm=SAYS_THE_TIME)}), models=[model]
    )
    call.wait(120)
    assert "10:01" in " ".join(call.turn("Book me in.", tool("book")))
    call.turn("Yes.", verdict("yes"))
    assert call.ran == ["book"]


def test_a_fact_whose_read_back_says_the_time_stays_confirmed_also_in_the_next_job():
    call = at("2027-03-05 09:59:58", replace(PLAIN, facts={"agreed": ReadBackFact(SAYS_THE_TIME)}))
    assert "9:59" in " ".join(call.turn("Hello there."))
    call.turn("Yes.", verdict("yes"), wait=300)
    call.turn("Book me in.", tool("book"))
    assert call.router.view.facts == call.next_job().router.view.facts == {"agreed"}

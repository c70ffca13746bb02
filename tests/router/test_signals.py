"""G9: signals follow facts and tools' results."""

from dataclasses import replace

import pytest

from onevoice.router import commands as c
from onevoice.router.guarantees import signals
from onevoice.router.rules import CheckFact, Rules, SignalRule, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import Call, tool
from tests.router.world import is_noticed

BOOKED = SignalRule(after="book", payload={"paid": Template("{{ result.paid }}")})
RULES = Rules(
    {"long": CheckFact(lambda record: record["term"] > 40)},
    {"book": ToolRule()},
    {"booked": BOOKED, "long": SignalRule(frozenset({"long"}))},
)


@pytest.mark.parametrize(
    ("result", "payloads"),
    [(Result(value={"paid": False}), [{"paid": False}]), (Result("failed"), []), (Result("unknown"), [])],
)
def test_a_tools_signal_fires_only_on_success_and_its_values_keep_their_types(result, payloads):
    call = Call(RULES, results={"book": result})
    call.turn("Book it", tool("book"))
    assert [signal.payload for signal in call.of(c.SendSignal)] == payloads


def test_a_facts_signal_is_withdrawn_when_the_fact_no_longer_holds():
    call = Call(replace(RULES, signals={"long": RULES.signals["long"]}))
    for term in (48, 24):
        call.record["term"] = term
        call.turn(f"Make it {term}", tool("book", term=term))
    (signal,) = call.of(c.SendSignal)
    assert call.of(c.WithdrawSignal) == [c.WithdrawSignal(signal.signal_id)]


@pytest.mark.parametrize(
    ("name", "broken"), [("follow_tool", lambda *_: None), ("follow_facts", lambda _: None)]
)
def test_random_conversations_notice_when_it_is_broken(monkeypatch, name, broken):
    monkeypatch.setattr(signals, name, broken)
    assert is_noticed("G9")


@pytest.mark.parametrize(
    ("name", "status", "fires"),
    [
        *((name, "declined", False) for name in ("checkout", "check_out", "checkIn", "ready_order")),
        *((name, "declined", True) for name in ("check_invoice", "getPayment", "lookup", "decline_offer")),
        ("add_resident", "denied", False),
        ("claimDeny", "denied", True),
    ],
)
def test_a_bad_status_is_a_failure_unless_the_tool_looks_it_up_or_sets_it(name, status, fires):
    rules = Rules(tools={name: ToolRule()}, signals={"done": SignalRule(after=name)})
    call = Call(rules, results={name: Result(value={"status": status})})
    call.turn("Go ahead", tool(name))
    assert bool(call.of(c.SendSignal)) == fires

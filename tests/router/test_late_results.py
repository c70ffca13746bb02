"""A write ends in a job that has lost the call, and the job that has it now is told."""

import pytest

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.rules import ReadBackFact, Rules, SignalRule, ToolRule
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.scripted import HANGS, Call, tool, verdict

RULES = Rules(tools={"book": ToolRule()}, signals={"booked": SignalRule(after="book")})
DONE = Result(text="Reference 77.")


def taken_over(first):
    """The next job, and what tells it the result."""
    (run,), call = first.of(c.RunTool), first.next_job()
    return call, lambda result: call.tell(e.EarlierWriteEnded(run.run_id, run.name, run.arguments, result))


def booking():
    first = Call(RULES, results={"book": HANGS})
    first.turn("Book it", tool("book", slot=9), wait=1)
    return taken_over(first)


@pytest.mark.parametrize(("result", "signals"), [(DONE, 1), (Result("failed", "Reference 77 is taken."), 0)])
def test_the_caller_is_told_once_and_only_a_success_is_signalled(result, signals):
    call, ends = booking()
    heard = len(call.heard)
    ends(result)
    ends(result)
    assert sum("Reference 77" in output for output in call.outputs) == 1
    assert (len(call.heard), len(call.of(c.SendSignal))) == (heard + 1, signals)


def test_a_yes_to_trying_again_no_longer_runs_it():
    call, ends = booking()
    call.turn("Try again", tool("book", slot=9))
    ends(DONE)
    call.turn("Yes", verdict("yes"))
    assert not call.ran


def test_it_is_ignored_once_the_write_has_been_tried_again():
    call, ends = booking()
    call.results = {}
    call.turn("Try again", tool("book", slot=9))
    call.turn("Yes", verdict("yes"))
    ends(DONE)
    assert len(call.of(c.SendSignal)) == 1


@pytest.mark.parametrize(("term", "holds"), [(36, True), (48, False)])
def test_a_facts_write_proves_it_only_for_the_terms_that_were_agreed(term, holds):
    fact = ReadBackFact(Template("Your term is {{ term }} months. Is that correct?"), then="book")
    first = Call(Rules({"confirmed": fact}, {"book": ToolRule()}), results={"book": HANGS})
    first.turn("Hello")
    first.turn("Yes", verdict("yes"), wait=2)
    call, ends = taken_over(first)
    call.record["term"] = term
    ends(DONE)
    assert ("confirmed" in call.router.view.facts) is holds

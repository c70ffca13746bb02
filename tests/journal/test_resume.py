"""A call is picked up after a crash, or continued by a later one."""

import asyncio
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onevoice.journal import export, queries, turns
from onevoice.journal.erase import forget
from onevoice.local.realtime import Call, Reply, Say
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.history import RECENT_ITEMS
from onevoice.router.items import Message, ToolCall, ToolOutput
from onevoice.session import ending
from onevoice.session.resume import ResumeState
from tests.harness import call, obey, verdict, written
from tests.journal.jobs import VERIFY, job, rows, sqlite_only, stored

pytestmark = pytest.mark.virtual_time

SORRY = "Sorry, I lost you for a moment."
PAY = Call("pay", {"amount": 40})
TILL = '''
import asyncio
from pathlib import Path
from livekit.agents import function_tool
from onevoice import current_call

@function_tool
async def pay(amount: int) -> str:
    """Pay."""
    with Path(__file__).with_name("paid").open("a") as paid:
        print(amount, current_call().idempotency_key, file=paid)
    while Path(__file__).with_name("slow").exists():
        await asyncio.sleep(0.01)
    return "Receipt R-77."
'''


@pytest.fixture
def till(tmp_path):
    return written(tmp_path / "till", agent_yaml="prompt: prompt.md\ncode: till.py", till_py=TILL)


def paid(till):
    return (till / "paid").read_text().splitlines()


async def test_a_call_goes_on_with_its_facts_record_and_open_question(journal):
    async with job(journal, "loan", obey()) as first:
        await first.verify()
        await first.turn("Make it 48 months", verdict("no"), Call("change_term", {"months": 48}), obey())
        await first.crash()
    async with job(journal, "loan", obey(), replaces=first) as second:
        assert second.heard == [
            f"{SORRY} To confirm: A loan of 12000 dollars over 48 months. Is that correct?"
        ]
        assert "292.39" in second.requests[0].text and "375.48" not in second.requests[0].text
        await second.turn("Yes", verdict("yes"), obey())
        await second.until(lambda: second.session.current_agent.id == "closer")
        await second.rest()
        await second.crash()
    async with job(journal, "loan", obey(), replaces=first) as third:
        assert (third.heard, third.ran, third.signals) == ([SORRY], [], [])
        assert (third.session.current_agent.id, third.session.facts) == ("closer", {"verified", "confirmed"})
        assert third.session.userdata.confirmed
        assert [signal["name"] for signal in third.session.signals] == ["applicationConfirmed"]
    summary = queries.call(journal.database, first.id)
    assert (summary.resumes, summary.handoffs, summary.turns, summary.tools) == (2, 1, 3, 3)
    assert [(h["old_agent_id"], h["new_agent_id"]) for h in stored(journal, first.id, "handoff")] == [
        (None, "loan"),
        ("loan", "closer"),
    ]


async def test_b46_a_write_that_was_done_but_not_yet_spoken_is_told_and_not_repeated(journal, till):
    async with job(journal, till) as first:
        await first.speak("Pay forty", PAY, Reply(hang=True))
        await first.until(lambda: len(first.requests) == 2)
        await first.crash()
    async with job(journal, till, PAY, obey("Your receipt is R-77."), replaces=first) as second:
        assert "Receipt R-77." in second.requests[0].text
        assert second.heard == [f"Your receipt is R-77. {SORRY}"]
        # The stored write has no arguments, and yet the caller can have another.
        again = Call("do_again", {"tool": "pay", "times": 1})
        await second.turn("Pay forty again", PAY, again, Say("Paid again."))
    assert [line.split()[0] for line in paid(till)] == ["40", "40"]
    assert len(set(paid(till))) == 2


async def test_a_write_in_flight_is_reported_unknown_and_rerun_only_on_a_yes_with_its_key(journal, till):
    (till / "slow").touch()
    async with job(journal, till) as first:
        await first.speak("Pay forty", PAY)
        await first.until((till / "paid").exists)
        await first.crash()
        first.script.add(Say("Unheard."))
        (till / "slow").unlink()
        await first.rest()
    async with job(journal, till, obey("It may not have gone through."), replaces=first) as second:
        assert "may or may not" in second.requests[0].text
        await second.turn("Try again", PAY, obey())
        assert len(paid(till)) == 1
        await second.turn("Yes", verdict("yes"), obey())
    once, again = paid(till)
    assert once == again
    assert [ended["outcome"] for ended in stored(journal, first.id, "tool_ended")] == ["unknown", "done"]


async def test_a_held_call_and_saved_results_survive_but_consent_is_asked_again(journal):
    book = Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"})
    async with job(journal, "clinic", obey()) as first:
        await first.turn("Tuesday at nine, for Ana", Call("find_slots"), book, obey())
        await first.crash()
    async with job(journal, "clinic", obey(), replaces=first) as second:
        assert second.heard == [f"{SORRY} To confirm: Ana on Tuesday at 9 am. Is that correct?"]
        await second.turn("Yes", verdict("yes"), obey())
        assert second.ran == ["book"]


async def test_a_quiz_keeps_its_score_and_failed_attempts_stay_spent(journal):
    async with job(journal, "quiz", obey()) as quiz:
        await quiz.turn("Mercury", Call("grade_answer", {"verdict": "correct", "answer": "Mercury"}), obey())
        asked = re.sub(r"^That's right\. ", "", quiz.heard[-1])
        await quiz.crash()
    async with job(journal, "quiz", obey(), replaces=quiz) as second:
        assert second.heard == [f"{SORRY} {asked}"]

    def wrong(year):
        return f"1 May {year}", Call("verify_identity", {"date_of_birth": f"1 May {year}"})

    async with job(journal, "loan", obey()) as loan:
        await loan.turn(*wrong(1990), Say("No."))
        await loan.turn(*wrong(1991), Say("No."))
        await loan.crash()
    async with job(journal, "loan", obey(), replaces=loan) as second:
        await second.turn(*wrong(1992), obey(), obey())
        await second.until(lambda: second.of("transfer"))
        await second.rest()


@sqlite_only
async def test_a_crash_during_a_handoff_still_brings_the_caller_to_the_new_agent(journal, tmp_path):
    rules = "prompt: prompt.md\nhandoffs: {billing: {for: Bills, prompt: billing.md}}"
    folder = written(tmp_path / "desk", agent_yaml=rules, billing_md="You do bills.")
    async with job(journal, folder) as first:
        loop = asyncio.get_running_loop()
        first.session.observe(
            lambda e: e.data.get("type") == "output" and loop.call_soon(first.call_journal.release)
        )
        await first.turn("My bill", Call("transfer_to_billing"), Say("Unheard."))
    async with job(journal, folder, obey("Billing here."), replaces=first) as second:
        assert second.session.current_agent.id == "billing"
        assert "You do bills." in second.requests[0].instructions
    assert [h["new_agent_id"] for h in stored(journal, first.id, "handoff")] == ["desk", "billing"]


async def test_a_replaced_job_starts_no_write_and_stores_nothing(journal, till):
    async with job(journal, till) as first:
        await first.turn("Hello", Say("Hello."))
        await first.call_journal.stored()
        async with job(journal, till, obey(), replaces=first):
            await first.turn("Pay forty", PAY, Say("I could not."))
            assert "nothing was changed" in first.requests[-1].outputs[0]
            assert not (till / "paid").exists()
            assert not first.call_journal.fenced.result().forgotten
    assert "Pay forty" not in str(rows(journal))


async def test_a_later_call_is_told_nothing_gated_until_it_verifies_even_across_a_crash(journal):
    async with job(journal, "loan", obey()) as monday:
        await monday.turn("Is this about my boat?", Say("Who is calling?"))
        await monday.verify()
        await monday.turn("Payoff?", verdict("unclear"), Call("payoff_quote"), obey("A ZEBRA sum."))
    (quote,) = re.findall(r"\$(\d+\.\d\d)", stored(journal, monday.id, "tool_ended")[-1]["output"])
    gated = ("ZEBRA", quote, "375.48", "12000", "payoff_quote(", "verify_identity(")

    async with job(journal, "loan", obey(), continues=monday.id) as tuesday:
        assert "my boat" in tuesday.requests[0].text
        assert not [text for text in gated if text in tuesday.requests[0].text]
        assert not tuesday.session.facts
        await tuesday.crash()
    async with job(journal, "loan", obey(), replaces=tuesday, continues=monday.id) as again:
        assert "my boat" in again.requests[0].text
        assert not [text for text in gated if text in again.requests[0].text]
        await again.verify()
        assert "ZEBRA" in again.requests[-1].text and quote in again.requests[-1].text
        await again.crash()
    async with job(journal, "loan", obey(), replaces=tuesday, continues=monday.id) as last:
        assert last.requests[0].text.count("ZEBRA") == 1
    async with job(journal, "loan", obey(), continues=tuesday.id) as wednesday:
        assert "ZEBRA" not in wednesday.sent
        await wednesday.verify()
        assert wednesday.requests[-1].text.count("ZEBRA") == 1

    forget(journal.database, monday.id)
    assert not [text for text in ("ZEBRA", quote, "boat") if text in str(rows(journal))]


async def test_a_later_call_does_not_repeat_an_earlier_ones_write(journal, till):
    async with job(journal, till) as first:
        await first.turn("Pay forty", PAY, Say("Paid."))
    async with job(journal, till, continues=first.id) as later:
        mistake = Call("do_again", {"tool": "pay", "times": 0})
        await later.turn("Did you pay forty?", PAY, mistake, Say("Yes, already."))
        assert "R-77" in later.requests[-1].text
        assert "already done" in later.requests[-1].outputs[-1]
    assert len(paid(till)) == 1


@sqlite_only
async def test_a_call_of_another_agent_or_of_none_cannot_be_continued(journal, till):
    async with job(journal, till) as other:
        await other.turn("Secret plans", Say("Noted."))
    for call_id in (other.id, "nothing\0"):
        async with job(journal, "loan", obey(), continues=call_id) as later:
            assert "Secret plans" not in later.sent
        assert stored(journal, later.id, "repair") == [{"what": "earlier_call_missing"}]


def talk(turns):
    return [Message(f"m{n}", ("user", "assistant")[n % 2], f"Line {n}.") for n in range(turns)]


async def test_b27_a_resumed_model_that_answers_in_text_is_asked_again_and_heard():
    async with call(earlier=ResumeState(tuple(talk(20)))) as line:
        assert await line.turn("Hello?", Say("In text.", audio=False), Say("Aloud.")) == ["Aloud."]


async def test_b28_half_pairs_are_repaired_and_a_long_history_is_shortened_without_losing_results():
    pairs = [
        ToolOutput("o0", "c0", "lost", "An orphan."),
        ToolCall("i1", "c1", "weather", "{}"),
        ToolOutput("o1", "c1", "weather", "Hail."),
    ]
    history = (*pairs, *talk(400), ToolCall("i2", "c2", "pay", "{}"))
    async with call(earlier=ResumeState(history)) as line:
        await line.turn("Well?", Say("Hail, and I do not know."))
        seen = line.requests[0]
        assert len(seen.items) <= RECENT_ITEMS + 5
        assert "Hail." in seen.text and "may or may not" in seen.text and "An orphan." not in seen.text


@pytest.fixture(scope="module")
def recorded():
    """A call among two agents, as it stood after each entry."""

    async def record():
        async with call("loan", obey()) as line:
            states = {}
            line.session.observe(
                lambda _: states.update({len(line.entries): line.session.view.checkpoint().to_json()})
            )
            search = Call("search_knowledge", {"question": "Where is the branch?"})
            await line.turn("4 March 1985. Where are you?", Reply(search, VERIFY), obey("Riverside."))
            change = Reply(Call("payoff_quote"), Call("change_term", {"months": 48}))
            await line.turn("No, 48 months", verdict("no"), change, obey())
            await line.turn("Yes", verdict("yes"), obey())
            await line.until(lambda: line.session.current_agent.id == "closer")
            await line.turn("Payoff?", Call("payoff_quote"), Say("It is less."))
            return list(line.entries), states

    return asyncio.run(record())


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_a_history_cut_anywhere_resumes_with_any_agent_and_no_protocol_error(recorded, data):
    entries, states = recorded
    end = data.draw(st.sampled_from(sorted(states)))
    items = turns.items(entries[data.draw(st.integers(0, end)) : end])
    lost = data.draw(st.sets(st.sampled_from(items), max_size=3)) if items else ()
    items = [item for item in items if item not in lost]
    state = Checkpoint.load(states[end] | {"agent": data.draw(st.sampled_from(["loan", "closer"]))})
    same_call = data.draw(st.booleans())

    async def resume():
        async with call("loan", obey("Hello."), earlier=ResumeState(tuple(items), state, same_call)) as line:
            assert line.heard and not line.conn.errors
            seen = line.requests[0]
        calls = [item["call_id"] for item in seen.items if item["type"] == "function_call"]
        assert calls == [item["call_id"] for item in seen.items if item["type"] == "function_call_output"]
        asked = {item.call_id for item in items if isinstance(item, ToolCall)}
        for output in (item for item in items if isinstance(item, ToolOutput) and item.call_id in asked):
            if output.name == "payoff_quote":
                assert (output.text in seen.text) == same_call

    asyncio.run(resume())


async def test_b44_a_hang_up_during_a_stuck_write_on_a_deaf_socket_still_leaves_the_whole_record(
    journal, till, monkeypatch
):
    monkeypatch.setattr(ending, "LAST_WRITES", 0.2)
    (till / "slow").touch()
    async with job(journal, till) as line:
        await line.speak("Pay forty", PAY)
        await line.until((till / "paid").exists)
        assert stored(journal, line.id, "tool_started")[0]["key"] in paid(till)[0]
        line.conn.freeze()
        await line.session.aclose()
        await line.call_journal.stored()
        exported = export.export(journal.database, line.id)
    assert exported["call"]["ended_at"]
    assert "may or may not" in exported["history"]["items"][-1]["output"]

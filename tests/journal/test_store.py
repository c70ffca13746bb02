"""Reading the journal, its outages and leases, its retention, and its format."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from onevoice.journal import leases, queries, schema
from onevoice.journal.database import VERSION_TABLE, Database, JournalError
from onevoice.journal.journal import Journal
from onevoice.journal.prices import cost
from onevoice.local.realtime import Call, Say
from onevoice.router.stored import from_json
from onevoice.router.usage import Usage
from tests.harness import obey, verdict
from tests.journal.jobs import PLACE, Stub, eventually, fence, job, rows, sqlite_only, stored


async def test_a_call_is_stored_as_it_goes_with_its_consent_signals_tokens_and_cost(journal):
    async with job(journal, "loan", obey(), model={"model": "gpt-realtime-2.1"}) as line:
        await line.verify()
        await line.call_journal.stored()
        live = queries.call(journal.database, line.id)
        assert (live.facts, live.ended_at) == (["verified"], None)
        await line.turn("Yes", verdict("yes"), obey())
    call = queries.call(journal.database, line.id)
    assert [e.kind for e in queries.entries(journal.database, line.id)] == [e.kind for e in line.entries]
    assert stored(journal, line.id, "consent") == line.of("consent")
    assert stored(journal, line.id, "signal") == line.of("signal")
    assert call.input_tokens == sum(response["usage"]["input_tokens"] for response in line.of("response"))
    assert (call.turns, call.tools, call.end_reason) == (2, 2, line.ended)
    assert call.cost > 0 and call.latency > 0
    assert not rows(journal)["onevoice_leases"]


def test_cost_follows_the_price_list_and_is_never_guessed():
    cached = {"cached_tokens": 600, "cached_tokens_details": {"text_tokens": 500, "audio_tokens": 100}}
    usage = {
        "model": "gpt-realtime-2.1",
        "input_tokens": 1300,
        "output_tokens": 250,
        "input_token_details": {"text_tokens": 1000, "audio_tokens": 300, **cached},
        "output_token_details": {"text_tokens": 50, "audio_tokens": 200},
    }

    def priced(**changes):
        return cost(from_json(Usage, usage | changes))

    assert priced() == pytest.approx((500 * 4 + 200 * 32 + 600 * 0.4 + 50 * 24 + 200 * 64) / 1e6)
    assert priced(model="my-deployment") is None
    assert priced(output_token_details=None) is None
    assert cost(Usage("gpt-4.1-mini", 900, 20, 920)) is None  # a pipeline's
    assert cost(Usage()) == 0  # words that went straight to the TTS


async def test_calls_are_listed_newest_first_in_pages_and_found_by_their_words(journal):
    for n in range(5):
        text = "A REFUND für 100% \0\ud800" if n % 2 else "a_b'); drop"
        await (
            Stub(journal, f"c{n}", "cafe" if n == 3 else "shop").say(text).log("ended", reason="bye").stored()
        )
    await Stub(journal, "c5").stored()

    def ids(**how):
        page = queries.calls(journal.database, limit=2, **how)
        return [call.id for call in page.calls] + (ids(**how | {"after": page.next}) if page.next else [])

    assert ids() == ["c5", "c4", "c3", "c2", "c1", "c0"]
    assert ids(search="FÜR refund") == ["c3", "c1"]
    assert ids(search="refund", agent="shop") == ["c1"]
    assert ids(search="a_b") == ids(search="'); drop") == ["c4", "c2", "c0"]
    assert ids(search="c5") == ids(since=queries.call(journal.database, "c5").started_at) == ["c5"]
    assert stored(journal, "c1", "item")[0]["text"] == "A REFUND für 100% \0\ud800"
    totals = queries.totals(journal.database)
    assert (totals.by_agent, totals.by_end_reason) == ({"shop": 5, "cafe": 1}, {"bye": 5, "open": 1})
    assert totals.calls == sum(totals.by_day.values()) == 6


async def test_questions_that_nothing_answered_are_counted(journal):
    for question in ("Who won the cup?", "who won the cup"):
        async with job(journal, "weather", obey()) as line:
            await line.turn(question, Call("no_tool_fits"), Say("I cannot say."))
    shop = Stub(journal, "shop")
    for question, locked in (("Do you sell kites?", []), ("My rate?", ["verified"])):
        await shop.log("lookup", question=question, found=[], locked=locked, ahead=False).stored()
    assert [(each.question, each.times) for each in queries.unanswered(journal.database)] == [
        ("who won the cup", 2),
        ("Do you sell kites?", 1),
    ]


async def test_while_the_database_is_away_only_writes_are_refused_and_the_journal_catches_up(store, journal):
    change = Call("change_term", {"months": 48})
    async with job(journal, "loan", obey()) as line:
        await line.call_journal.stored()
        with store.outage():
            await line.verify()
            await line.speak("No, 48 months", verdict("no"), change, obey("I cannot just now."))
            await line.rest()
            assert "nothing was changed" in line.requests[-1].outputs[-1]
            assert line.session.userdata.term_months == 36
        await line.call_journal.stored(10)
        await line.turn("Try again", change, obey())
        assert line.session.userdata.term_months == 48
    assert [e.kind for e in queries.entries(journal.database, line.id)] == [e.kind for e in line.entries]


async def test_the_backlog_is_bounded_and_its_gap_is_marked(store):
    with Journal(Database(store.url), most_waiting=10) as journal:
        call = Stub(journal, "long")
        await call.stored()
        with store.outage():
            for n in range(100):
                call.say(f"line {n}")
            call.log("signal", id="s", name="kept", payload={})
            with pytest.raises(JournalError, match="behind"):
                await call.stored()
        await eventually(lambda: not journal.writer.away and stored(journal, "long", "signal"))
        await call.say("after").stored()
        assert len(stored(journal, "long", "item")) == 11
        assert stored(journal, "long", "repair") == [{"what": "journal_gap", "entries": 90}]


async def test_a_silent_owner_is_replaced_once_and_a_live_one_never_even_after_an_outage(store):
    offers = []
    with Journal(Database(store.url)) as dead:
        await Stub(dead, "orphan", place=PLACE).stored()
    with Journal(Database(store.url)) as one, Journal(Database(store.url)) as two, ExitStack() as stack:
        alive = Stub(one, "alive", place=PLACE)
        await alive.stored()
        for journal in (one, two):
            stack.enter_context(journal.writer.watching("shop", offers.append))
        await asyncio.sleep(leases.BEAT * 2)
        with store.outage():
            await asyncio.sleep(leases.BEAT * (leases.MISSES["held"] + 1))
        await asyncio.sleep(leases.BEAT * 2)
        assert not offers
        await eventually(lambda: offers)
        await asyncio.sleep(leases.BEAT * 2)
        assert [(lease.call_id, lease.place) for lease in offers] == [("orphan", PLACE)]
        assert not alive.fenced


async def test_an_offer_is_taken_once_and_the_old_owner_learns_of_it(journal):
    old = Stub(journal, "call", place=PLACE)
    await old.stored()
    lapsed, token = fence(journal, "call"), fence(journal, "call")

    def accept(token):
        with journal.database.writing() as connection:
            return leases.accept(connection, "call", token, "agent-2")

    with ThreadPoolExecutor() as pool:
        (winner,) = filter(None, pool.map(accept, [lapsed, token, token, token]))
    assert (winner.takeovers, winner.place.identity) == (1, "agent-2")
    await eventually(lambda: old.fenced)


async def test_a_call_is_deleted_after_the_retention_that_it_was_stored_with(store):
    for name, days in (("old", 1e-9), ("new", 1)):
        with Journal(Database(store.url), retention_days=days) as journal:
            await Stub(journal, name).say("hello").stored()
    with Journal(Database(store.url), retention_days=1e-9) as journal:
        await eventually(lambda: "'old'" not in str(rows(journal)))
        assert [call.id for call in queries.calls(journal.database).calls] == ["new"]


def test_the_migrations_give_the_tables_that_the_code_expects_and_a_newer_journal_is_refused(store):
    def is_declared(name, *_):  # the full-text index is each database's own
        return not (name or "").startswith("onevoice_search_")

    options = {"version_table": VERSION_TABLE, "include_name": is_declared}
    with closing(Database(store.url)) as database, database.writing() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        connection.execute(sql.text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    with closing(Database(store.url)) as database, pytest.raises(JournalError, match="newer Onevoice"):
        database.check()


@pytest.mark.parametrize(
    "url", ["mysql://u:PLANTED@h/d", "PLANTED", "sqlite://", "postgresql://u:PLANTED@/d?host=/none"]
)
def test_an_unusable_url_is_named_without_its_password(url):
    with pytest.raises(JournalError, match="ONEVOICE_DATABASE_URL") as raised:
        Database(url).check()
    assert "PLANTED" not in str(raised.value)


@sqlite_only
async def test_a_journal_in_the_first_format_still_opens_and_its_call_resumes(store, request):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(request.path.with_name("journal-0001.sql").read_text())
    with Journal(Database(store.url)) as journal:
        (call,) = queries.calls(journal.database, search="48 months").calls
        async with job(journal, "loan", obey(), replaces=call) as line:
            assert (line.session.current_agent.id, line.session.facts) == (
                "closer",
                {"verified", "confirmed"},
            )
            assert line.session.userdata.term_months == 48
            assert "Make it 48 months" in line.requests[0].text

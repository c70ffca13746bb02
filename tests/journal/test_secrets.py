"""G12: after random calls, no secret is in the database's bytes, a webhook, an export, a log or a trace."""

import asyncio
import json
import signal
from contextlib import AsyncExitStack
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from livekit import api, rtc
from livekit.agents import JobContext
from livekit.agents import job as livekit_job
from livekit.protocol.agent import Job

from onevoice.definition import loader
from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.journal.export import export
from onevoice.journal.privacy import FRESH_TURNS, Secrecy
from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Say
from onevoice.local.server import new_room
from onevoice.router import events
from onevoice.router.rules import Rules
from onevoice.worker.job import Calls
from onevoice.worker.rescue import TAKEOVER
from tests.harness import obey, verdict, written
from tests.journal.jobs import eventually, job, rows, sqlite_only, stored
from tests.journal.secret_calls import bank, secret_call
from tests.journal.test_privacy import said
from tests.journal.test_webhooks import SECRET, receiver
from tests.observability.test_worker import Outlets
from tests.phone.exchange import http_server
from tests.stack.programs import onevoice, settings_for

SHOP = """
prompt: prompt.md
code: shop.py
grounded: true
tools: {pay: {secret: code, confirm: "Pay {{ args.amount }} dollars"}, keep: {save: wallet}}
"""
SHOP_CODE = '''
from livekit.agents import RunContext, function_tool

@function_tool
async def pay(context: RunContext, card: str, code: str, amount: int) -> str:
    """Pay."""
    context.userdata["paid"] = [card, code]
    return "Paid."

@function_tool
async def keep(card: str) -> dict:
    """Keep a card."""
    return {"number": card, "brand": "Visa"}
'''
CARD = "4012 8888 8888 1881"


@pytest.fixture
def shop(tmp_path):
    return written(tmp_path / "shop", agent_yaml=SHOP, shop_py=SHOP_CODE)


@pytest.mark.virtual_time
async def test_spoken_and_keyed_secrets_are_never_in_the_databases_bytes(store, journal, tmp_path):
    folder = bank(tmp_path / "bank")
    for seed in range(5) if "sqlite" in store.url else range(5, 7):
        call = secret_call(seed, keypad=True)
        async with job(journal, folder) as line:
            for n, turn in enumerate(call.turns):
                if turn.keyed:
                    line.script.add(*turn.steps)
                    line.session.dispatch(events.CallerTyped(f"keys{n}", turn.said, keypad=True))
                    await line.rest()
                else:
                    await line.turn(turn.said, *turn.steps)
                await line.call_journal.stored()
        assert line.session.userdata["payment"]["said"] in call.secrets  # the tool had the real values
        assert line.id in store.on_disk()
        assert call.leaks(export(journal.database, line.id), rows(journal)) == []
        call.short = []  # the log's own bytes can be anything
        assert call.leaks(store.on_disk()) == []
        assert said(journal, line)[0] == call.details


@sqlite_only
async def test_a_worker_sends_no_secret_to_a_webhook_a_log_a_trace_or_sentry(livekit, store, tmp_path):
    def teller(request):
        if request.out_of_band:  # a holding phrase
            return Say("One moment.", seconds=0.1)
        call = next((each for each in calls if each.details in request.text), None)
        return steps[id(call)].pop(0) if call else Say("Hello.")

    async def ring(call):
        async with Caller(livekit, folder.name) as caller:
            await caller.answered()
            for turn in call.turns:
                before = len(caller.replies)
                await caller.type(turn.said)
                await caller.until(
                    lambda n=before, last=turn.steps[-1]: last.text in caller.replies[n:], timeout=60
                )

    calls, folder, outlets = (
        [secret_call(seed, splits=False) for seed in (10, 11)],
        bank(tmp_path / new_room()),
        Outlets(),
    )
    steps = {
        id(call): [Say(s.text, seconds=0.1) if isinstance(s, Say) else s for t in call.turns for s in t.steps]
        for call in calls
    }
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        model, address = (
            await enter(RealtimeServer(Rule(teller), key="key")),
            await enter(http_server(outlets.receive)),
        )
        url, webhooks = await enter(receiver())
        settings = settings_for(livekit, model) | {
            "ONEVOICE_DATABASE_URL": store.url,
            "ONEVOICE_WEBHOOK_URL": url,
            "ONEVOICE_WEBHOOK_SECRET": SECRET,
            "ONEVOICE_LOG_LEVEL": "debug",
            "SENTRY_DSN": f"http://public@{address}/1",
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://{address}",
        }
        worker = await enter(onevoice("start", folder, cwd=folder, **settings))
        await worker.logged("registered")
        await asyncio.gather(*map(ring, calls))
        await eventually(lambda: sum(each["type"] == "call.ended" for each in webhooks) == len(calls), 60)
        worker.process.send_signal(signal.SIGTERM)
        await worker.finished()
    database = Database(store.url)
    exports = [export(database, each.id) for each in queries.calls(database).calls]
    database.close()
    assert len(webhooks) == 3 * len(calls)
    assert outlets.traces and outlets.events and "charging [withheld]" in worker.log
    for call in calls:
        assert call.details in json.dumps(exports, ensure_ascii=False)
        assert call.leaks(exports, webhooks, worker.log) == []
        call.short = []
        assert call.leaks(store.on_disk(), outlets.raw) == []


@sqlite_only
@pytest.mark.virtual_time
async def test_after_a_takeover_a_secret_is_asked_for_again_and_no_tool_gets_its_mask(store, journal, shop):
    pay = {"card": CARD, "code": "tulip", "amount": 40}
    async with job(journal, shop) as first:
        await first.turn(f"Keep {CARD}", Call("keep", {"card": CARD}), Say("Kept."))
        await first.turn("Pay 40, tulip", Call("pay", pay), obey())
        await first.crash()
    async with job(journal, shop, obey(), replaces=first) as second:
        assert "40 dollars" not in second.heard[0]
        assert second.session.userdata == {"wallet": {"number": None, "brand": "Visa"}}
        await second.turn("Go on", Call("pay", pay | {"card": "[withheld]"}), Say("Your card again, please?"))
        assert "Ask the caller for it again" in second.requests[-1].outputs[-1]
        await second.turn(CARD, Call("pay", pay), obey())
        await second.turn("Yes", verdict("yes"), obey("Paid."))
    assert second.session.userdata["paid"] == [CARD, "tulip"]
    assert [each for each in (CARD, "tulip") if each in store.on_disk()] == []


@sqlite_only
@pytest.mark.virtual_time
async def test_a_line_says_why_it_is_masked_and_a_doubtful_one_is_decided_a_few_turns_later(journal, shop):
    (shop / "agent.yaml").write_text("prompt: prompt.md\ngrounded: true")
    async with job(journal, shop) as line:
        privacy = line.call_journal.privacy
        for words in ("Hello", "And the 7702?", f"It is {CARD}, for order 48213"):
            await line.turn(words, Call("no_tool_fits"), Say("No."))
        await line.call_journal.stored()
        lines = {each.text: each.id for each in privacy.transcript() if each.role == "user"}
        texts = ("Hello", "It is [withheld], for order 48213", "And the 7702?")
        assert [privacy.secrecy(lines[text]) for text in texts] == list(Secrecy)
        reasons = {
            each["text"]: each.get("withheld") for each in stored(journal, line.id, "item") if "role" in each
        }
        assert [reasons[text] for text in (*texts[:2], "And the [withheld]?")] == [
            None,
            ["card"],
            ["undecided"],
        ]
        for _ in range(FRESH_TURNS):
            await line.turn("What else?", Call("no_tool_fits"), Say("Yes."))
        await line.call_journal.stored()
        assert privacy.secrecy(lines["And the 7702?"]) is Secrecy.CLEAN
        assert "And the 7702?" in [row["question"] for row in rows(journal)["onevoice_questions"]]


def test_a_secret_in_a_payload_gets_a_warning_at_load(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "log", SimpleNamespace(warning=(warnings := []).append))
    loader.load(bank(tmp_path / "bank"))
    assert [each.split(" holds")[0] for each in warnings] == [
        *("'with' in the signal paid", "'who' in the signal checked", "'when' in the signal checked")
    ]


@sqlite_only
@pytest.mark.parametrize("ours", [False, True])
async def test_livekit_cloud_is_sent_no_log_of_a_job_that_ends_before_its_session(journal, monkeypatch, ours):
    """Without our entry point, LiveKit sets up the upload."""
    uploads = []
    monkeypatch.setenv("LIVEKIT_OBSERVABILITY_URL", "http://127.0.0.1:9")
    monkeypatch.setattr(livekit_job, "_setup_cloud_tracer", lambda **options: uploads.append(options))
    token = api.AccessToken("key", "s" * 32).with_identity("agent").to_jwt()
    lapsed = json.dumps({TAKEOVER: {"call": "gone", "token": "lapsed"}})
    info = livekit_job.RunningJobInfo(
        None, Job(id="AJ_1", enable_recording=True, metadata=lapsed), "", token, "", False
    )
    context = JobContext(
        proc=None, info=info, room=rtc.Room(), on_connect=print, on_shutdown=str, inference_executor=None
    )
    context._start_log_buffering()
    if ours:
        definition, watch = SimpleNamespace(rules=Rules()), Mock()
        await Calls(None, None, None, journal, 0).answer(context, definition, watch)
    await context._on_cleanup()
    assert bool(uploads) is not ours

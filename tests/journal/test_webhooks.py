"""Signals and each call's summary reach a webhook, signed, at least once."""

import asyncio
import base64
import hashlib
import hmac
import json
from contextlib import asynccontextmanager

import sqlalchemy as sql
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from onevoice.journal import journal as journals
from onevoice.journal import schema
from onevoice.journal.database import Database
from onevoice.journal.erase import forget
from onevoice.journal.journal import Journal
from onevoice.journal.webhooks import Webhook
from onevoice.local.realtime import Say
from onevoice.router import events
from tests.harness import obey, verdict
from tests.journal.jobs import Stub, eventually, job, rows

KEY = b"a key of twenty-four bytes or more"
SECRET = "whsec_" + base64.b64encode(KEY).decode()


@asynccontextmanager
async def receiver(*statuses):
    """Answers with `statuses`, then with 204. It checks signatures by the specification's own words."""
    received, statuses = [], list(statuses)

    async def receive(request):
        body, headers = await request.text(), request.headers
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.{body}".encode()
        good = "v1," + base64.b64encode(hmac.digest(KEY, signed, hashlib.sha256)).decode()
        if headers["webhook-signature"] == good:
            received.append({"id": headers["webhook-id"], "path": request.path, **json.loads(body)})
        return web.Response(status=statuses.pop(0) if statuses else 204, headers={"location": "/elsewhere"})

    app = web.Application()
    app.router.add_post("/{path:.*}", receive)
    async with Server(app, host="127.0.0.1") as server:
        yield str(server.make_url("/hook/")), received


def journal_for(store, url, *pauses):
    return Journal(Database(store.url), webhook=Webhook(url, SECRET, pauses))


async def test_a_signal_and_the_summary_arrive_signed_and_a_retry_keeps_its_id(store):
    async with receiver(500, 307) as (url, received):
        with journal_for(store, url, 0, 0) as journal:
            async with job(journal, "loan", obey()) as line:
                await line.verify()
                await line.turn("Yes", verdict("yes"), obey())
                await eventually(lambda: len(received) == 3)
            await eventually(lambda: len(received) == 4 and not rows(journal)["onevoice_outbox"])
    *signals, ended = received
    signal_id = line.of("signal")[0]["id"]
    assert signals == [signals[0]] * 3
    assert (signals[0]["id"], signals[0]["type"], signals[0]["path"]) == (signal_id, "signal", "/hook/")
    assert signals[0]["data"] == {
        "call_id": line.id,
        "agent": "loan",
        "name": "applicationConfirmed",
        "payload": {"application": "LN-20417", "signalId": signal_id},
    }
    assert (ended["type"], ended["data"]["id"]) == ("call.ended", line.id)
    assert ended["data"]["facts"] == ["verified", "confirmed"]


async def test_the_outbox_outlives_its_process_but_not_a_withdrawal_or_a_forgetting(store):
    async with receiver() as (url, received):
        with journal_for(store, url) as journal:
            calls = {name: Stub(journal, name) for name in ("kept", "withdrawn", "forgotten")}
            journal.agents.clear()  # as if it died before it could send anything
            for name, call in calls.items():
                await call.log("signal", id=name, name="done", payload={}).stored()
            await calls["withdrawn"].log("signal_ended", id="withdrawn", outcome="withdrawn").stored()
            forget(journal.database, "forgotten")
        with journal_for(store, url) as journal:
            journal.agents.add("shop")
            await eventually(lambda: not rows(journal)["onevoice_outbox"])
    assert [message["id"] for message in received] == ["kept"]


async def test_a_webhook_that_never_accepts_is_given_up(store):
    async with receiver(*[503] * 9) as (url, received):
        with journal_for(store, url, 0, 0) as journal:
            await Stub(journal, "call").log("ended", reason="bye").stored()
            await eventually(lambda: not rows(journal)["onevoice_outbox"])
    assert len(received) == 3


async def test_keypad_digits_do_not_spoil_a_signals_payload(store):
    async with receiver() as (url, received):
        with journal_for(store, url) as journal:
            async with job(journal, "loan", obey()) as line:
                line.script.add(Say("Thank you."))
                line.session.dispatch(events.CallerTyped("keys", "20417", keypad=True))
                await line.rest()
                await line.verify()
                await line.turn("Yes", verdict("yes"), obey())
                await eventually(lambda: received)
            await eventually(lambda: len(received) == 2)  # or else closing would block the receiver
    assert received[0]["data"]["payload"]["application"] == "LN-20417"


async def test_expired_calls_are_deleted_while_the_receiver_hangs(store, monkeypatch):
    monkeypatch.setattr(journals, "POLL", 0.05)
    monkeypatch.setattr(journals, "PURGE_EVERY", 0.05)
    monkeypatch.setattr("onevoice.journal.webhooks.TIMEOUT", 120)
    arrived, release = asyncio.Event(), asyncio.Event()

    async def hang(_):
        arrived.set()
        await release.wait()
        return web.Response()

    (app := web.Application()).router.add_post("/", hang)
    async with Server(app, host="127.0.0.1") as server:
        with journal_for(store, str(server.make_url("/"))) as journal:
            await Stub(journal, "old").log("ended", reason="bye").stored()
            await arrived.wait()
            with journal.database.writing() as connection:
                connection.execute(sql.update(schema.calls).values(expires_at=0))
            await eventually(lambda: not rows(journal)["onevoice_calls"])
            release.set()
            await asyncio.to_thread(journal.close)

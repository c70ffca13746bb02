"""Real workers on a real LiveKit server: crashes, reloads, and what a page may ask."""

import asyncio
import json
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, closing

import pytest
from livekit import api, rtc

from onevoice.journal import queries, schema
from onevoice.journal.database import Database
from onevoice.journal.leases import RoomRef
from onevoice.local.caller import Caller, Ticket
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say
from onevoice.local.server import new_room, token
from onevoice.router.rules import Rules
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.rejoin import CALL_ID, REJOIN, rejoin_proof, rejoin_token
from onevoice.worker.rescue import DISPATCH_AGAIN, MOST_TAKEOVERS, TAKEOVER, watching
from onevoice.worker.rooms import server_api
from tests.harness import written
from tests.journal.jobs import eventually, sqlite_only
from tests.pipeline_script import lines
from tests.stack.programs import onevoice, python, settings_for

SORRY = "Sorry, I lost you for a moment."
RULES = """
prompt: prompt.md
greeting: Hello.
code: bank.py
record: load
facts: {verified: {tool: check}}
tools: {pay: {needs: verified, page: true}}
signals:
  welcomed: {when: verified}
  paid: {after: pay, payload: {account: "{{ account }}"}}
"""
CODE = '''
import asyncio
from pathlib import Path
from livekit.agents import function_tool

HERE = Path(__file__).parent

def load(call):
    tries = HERE / f"{call.id}.tries"
    with tries.open("a") as file:
        file.write("x")
    if len(tries.read_text()) <= call.metadata.get("failures", 0):
        raise ConnectionError
    return {"account": call.metadata.get("account", "")}

@function_tool
async def check(pin: str) -> bool:
    """Check the PIN."""
    return pin == "4821"

@function_tool
async def pay() -> str:
    """Pay."""
    with (HERE / "paid").open("a") as file:
        file.write("x")
    return "Receipt R-77."

@function_tool
async def halt() -> str:
    """Ends the job's loop and its thread, with no clean-up."""
    asyncio.get_running_loop().stop()
    await asyncio.sleep(60)
'''
CALLS = {"4821": Call("check", {"pin": "4821"}), "pay": Call("pay"), "halt": Call("halt")}


def teller(request):
    asked = lines(request)
    if request.heard in CALLS and not request.outputs and not asked:
        return CALLS[request.heard]
    if "Receipt R-77." in request.outputs and request.heard == "pay":
        return Say(" ".join([*asked, "R-77."]), seconds=0.3) if asked else Reply(hang=True)
    return Say(" ".join(asked) or f"I heard {request.heard}.", seconds=0.3)


class Bank:
    def __init__(self, livekit, folder, database, workers):
        self.livekit, self.folder, self.database, self.workers = livekit, folder, database, workers

    def caller(self, **options):
        return Caller(self.livekit, None if "room" in options else self.folder.name, **options)

    async def ended(self, call_id, timeout=30):
        return await eventually(lambda: queries.call(self.database, call_id).end_reason, timeout)


@asynccontextmanager
async def bank(livekit, store, tmp_path, workers=1, grace=3, **more):
    folder = written(tmp_path / new_room(), agent_yaml=RULES, bank_py=CODE)
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(RealtimeServer(Rule(teller), key="key"))
        settings = settings_for(livekit, model)
        settings |= {"ONEVOICE_DATABASE_URL": store.url, "ONEVOICE_REJOIN_SECONDS": str(grace), **more}
        started = [
            await stack.enter_async_context(onevoice("start", folder, cwd=tmp_path, **settings))
            for _ in range(workers)
        ]
        for worker in started:
            await worker.logged("registered")
        yield Bank(livekit, folder, stack.enter_context(closing(Database(store.url))), started)


def agents(caller):
    kind = rtc.ParticipantKind.PARTICIPANT_KIND_AGENT
    return [each for each in caller.room.remote_participants.values() if each.kind == kind]


async def hears(caller, words):
    await caller.until(lambda: any(words in reply for reply in caller.replies), f"nobody said {words!r}", 30)


async def verified(caller):
    """Returns the call's id."""
    await hears(caller, "Hello.")
    await caller.type("4821")
    await hears(caller, "I heard 4821.")
    return await eventually(lambda: agents(caller)[0].attributes.get(CALL_ID))


async def ask(caller, method, payload=""):
    to = agents(caller)[0].identity
    try:
        answer = await caller.room.local_participant.perform_rpc(
            destination_identity=to, method=method, payload=payload
        )
    except rtc.RpcError as error:
        return error.code
    return json.loads(answer)


@pytest.mark.parametrize(
    ("store", "blow"), [("sqlite", signal.SIGKILL), ("postgres", signal.SIGSTOP)], indirect=["store"]
)
async def test_b46_another_worker_says_what_a_killed_or_frozen_one_owed(livekit, store, tmp_path, blow):
    async with (
        bank(livekit, store, tmp_path, workers=2) as stack,
        stack.caller(metadata={"account": "ACCT-9"}, methods=["welcomed"]) as caller,
    ):
        call_id = await verified(caller)
        await caller.type("pay")
        await eventually(
            lambda: sum(e.kind == "signal" for e in queries.entries(stack.database, call_id)) == 2
        )
        (owner,) = [worker for worker in stack.workers if "call answered" in worker.log]
        owner.process.send_signal(blow)
        await hears(caller, f"{SORRY} R-77.")
        if blow == signal.SIGSTOP:
            owner.process.send_signal(signal.SIGCONT)
            await asyncio.sleep(2)

        caller.room.local_participant.register_rpc_method("paid", caller.accept)
        await caller.until(lambda: len(caller.rpcs) == 2)
        await caller.type("thanks")
        await hears(caller, "I heard thanks.")
        assert len(agents(caller)) == 1
        assert caller.replies == ["Hello.", "I heard 4821.", f"{SORRY} R-77.", "I heard thanks."]
        signals = [{"name": rpc.method, "payload": json.loads(rpc.payload)} for rpc in caller.rpcs]
        assert await ask(caller, "onevoice.facts") == {"facts": ["verified"], "signals": signals}
        assert signals[1]["payload"]["account"] == "ACCT-9"
        assert (stack.folder / "paid").read_text() == "x"
        assert [(call.id, call.resumes) for call in queries.calls(stack.database).calls] == [(call_id, 1)]


@sqlite_only
async def test_an_offer_that_no_worker_takes_is_dispatched_again_until_one_does(livekit, store, journal):
    async def tokens(count):
        async with asyncio.timeout(30):
            while True:
                sent = await server.agent_dispatch.list_dispatch(room)
                found = Counter(json.loads(d.metadata)[TAKEOVER]["token"] for d in sent if d.metadata)
                if max(found.values(), default=0) >= count:
                    return found
                await asyncio.sleep(0.05)

    async with server_api(livekit) as server, Caller(livekit, microphone=False) as caller:
        room, agent = caller.room.name, new_room()
        first = await server.agent_dispatch.create_dispatch(
            api.CreateAgentDispatchRequest(agent_name=agent, room=room)
        )
        place = RoomRef(room, await caller.room.sid, first.id, "gone")
        call_journal = CallJournal(journal, "orphan", agent, Rules(), place=place)
        call_journal.release()
        with watching(agent, livekit, journal):
            ((offer, _),) = (await tokens(2)).most_common(1)
            assert await CallJournal.take_over(journal, "orphan", offer, Rules(), "new")
            before = (await tokens(2)).total()
            await asyncio.sleep(3.5 * DISPATCH_AGAIN)
            assert (await tokens(2)).total() <= before + 1  # one may have been on its way


@sqlite_only
async def test_a_failed_job_is_replaced_and_a_call_that_fails_every_job_gets_the_apology(
    livekit, store, tmp_path
):
    async with bank(livekit, store, tmp_path) as stack:
        async with stack.caller(metadata={"failures": 1}) as caller:
            await verified(caller)
            await caller.type("halt")
            await hears(caller, SORRY)
            assert (await ask(caller, "onevoice.facts"))["facts"] == ["verified"]
        async with stack.caller() as caller:
            await verified(caller)
            with stack.database.writing() as connection:
                connection.execute(schema.leases.update().values(takeovers=MOST_TAKEOVERS))
            await caller.type("halt")
            await caller.until(lambda: caller.hung_up)
        assert await stack.ended(queries.calls(stack.database).calls[0].id) == "given_up"
        async with stack.caller(metadata={"failures": 99}) as caller:
            await caller.until(lambda: caller.hung_up)
            assert "technical problem" in " ".join(caller.replies)
        doomed = queries.calls(stack.database).calls[0].id
        assert await stack.ended(doomed) == "start_failed"
        assert (stack.folder / f"{doomed}.tries").read_text() == "xxxx"


@sqlite_only
async def test_b43_a_caller_who_comes_back_goes_on_and_nobody_else_does(livekit, store, tmp_path):
    async with bank(livekit, store, tmp_path, grace=5) as stack:
        async with stack.caller(metadata={"rpcTargetIdentity": "caller"}) as caller:
            call_id, room = await verified(caller), caller.room.name
        async with stack.caller(room=room) as reloaded:
            await hears(reloaded, SORRY)
            await reloaded.type("one")
            await hears(reloaded, "I heard one.")
        ticket = Ticket(livekit.url, rejoin_token(livekit, room, call_id, "new-tab"))
        async with Caller(ticket, methods=["welcomed"]) as renamed:
            await hears(renamed, SORRY)
            await renamed.type("two")
            await hears(renamed, "I heard two.")
            await renamed.until(lambda: renamed.rpcs)
            assert renamed.room.local_participant.attributes[REJOIN] == rejoin_proof(
                livekit.secret, call_id, "new-tab"
            )
        elsewhere = Ticket(livekit.url, rejoin_token(livekit, room, "another-call", "stranger"))
        async with Caller(elsewhere, methods=["welcomed"]) as stranger:
            await stranger.type("pay")
            assert await ask(stranger, "onevoice.facts") == 2403
            await stranger.until(lambda: stranger.hung_up)
        assert (stranger.replies, stranger.rpcs, (stack.folder / "paid").exists()) == ([], [], False)
        assert await stack.ended(call_id) == "caller_left"


VANISHING = """
import asyncio, sys
from livekit import rtc
async def main():
    await rtc.Room().connect(*sys.argv[1:])
    await asyncio.Event().wait()
asyncio.run(main())
"""


@sqlite_only
async def test_b43_a_lost_network_ends_the_call_after_the_grace_and_a_phones_hang_up_at_once(
    livekit, store, tmp_path
):
    async with bank(livekit, store, tmp_path, grace=4) as stack:
        access = token(
            livekit, new_room(), "caller", agent=stack.folder.name, metadata={"callerIdentity": "caller"}
        )
        async with python("-c", VANISHING, livekit.url, access, cwd=tmp_path):
            await stack.workers[0].logged("call answered")
        (lost,) = queries.calls(stack.database).calls

        async with stack.caller(kind="sip") as phone:
            call_id, room = await verified(phone), phone.room.name
            # Or it would close the room in the middle of the next join, which LiveKit's client may never end.
            stack.workers[0].process.send_signal(signal.SIGSTOP)
        async with stack.caller(room=room, kind="sip") as again:
            stack.workers[0].process.send_signal(signal.SIGCONT)
            assert await stack.ended(call_id) == "caller_left"
            await again.until(lambda: again.hung_up)
        assert not again.replies
        assert await stack.ended(lost.id, timeout=60) == "caller_left"


@sqlite_only
async def test_only_the_calls_own_page_may_call_open_tools_through_the_gates_and_within_limits(
    livekit, store, tmp_path
):
    pay = json.dumps({"tool": "pay", "arguments": {}})
    async with bank(livekit, store, tmp_path) as stack, stack.caller() as page:
        await hears(page, "Hello.")
        assert (await ask(page, "onevoice.call", pay))["status"] == "needs"
        await verified(page)
        async with stack.caller(room=page.room.name, identity="other") as other:
            assert [await ask(other, method, pay) for method in ("onevoice.call", "onevoice.facts")] == [
                2403
            ] * 2
        assert await ask(page, "onevoice.call", pay) == {"status": "done", "text": "Receipt R-77."}
        assert (await ask(page, "onevoice.call", pay))["status"] == "repeat"
        assert (await ask(page, "onevoice.call", '{"tool": "halt"}'))["status"] == "no_such_tool"
        for bad in ("", "[]", '{"tool": 1}', '{"tool": "pay", "arguments": []}', "[" * 9000):
            assert await ask(page, "onevoice.call", bad) == 2400
        assert 2429 in await asyncio.gather(*(ask(page, "onevoice.facts") for _ in range(31)))
        assert (stack.folder / "paid").read_text() == "x"

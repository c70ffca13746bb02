"""Warm transfers on a real server and real workers. A phone-kind participant stands in for each line."""

import asyncio
import json
from contextlib import AsyncExitStack, closing
from functools import partial
from types import SimpleNamespace

import pytest
import pytest_asyncio
import sqlalchemy as sql
from livekit import api

from onevoice.journal import queries, schema
from onevoice.journal.database import Database
from onevoice.journal.leases import Lease, RoomRef
from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, RealtimeServer, Say, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.tools.phone import trunks
from onevoice.worker import rescue
from onevoice.worker.rejoin import CALL_ID
from onevoice.worker.rooms import server_api
from onevoice.worker.supervision import CONNECTED, has_person
from tests.harness import written
from tests.journal.jobs import eventually
from tests.phone.colleague import Colleague, Wiretap
from tests.phone.exchange import Handset, exchange, press, sip_refusal
from tests.pipeline_script import lines
from tests.stack.programs import onevoice, settings_for

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(400)]
RULES = """
prompt: prompt.md
greeting: Hello.
code: clinic.py
record: load
facts: {verified: {tool: verify}}
handoffs:
  nurse: {for: The caller needs a nurse, dial: "{{ nurse }}", warm: true}
"""
CODE = '''
from livekit.agents import function_tool

def load(call):
    return {"nurse": ""} | dict(call.metadata)

@function_tool
async def verify(pin: int) -> bool:
    """Check the PIN."""
    return pin == 73914

@function_tool
async def refill_prescription() -> str:
    """Refill it."""
    return "Refilled."
'''
PIN, SUMMARY, QUESTION = "73914", "They have had a rash since Tuesday.", "Will you take the call?"
SORRY, BACK = "nobody could take your call", "You're back with me now."
HELLO, MAILBOX, YES, MUMBLE, REFILL, RASH = PHRASES = [
    "Hello?",
    "You have reached Sam. Leave a message.",
    "Yes, put them through.",
    "",
    "Refill my prescription.",
    "I have had a rash since Tuesday.",
]
ABOVE_THE_MUSIC = 30  # tones


def voice(words):
    return tone_for(ABOVE_THE_MUSIC + 2 * PHRASES.index(words), seconds=0.6)


def pitch(words):
    return pitch_in(voice(words))


def clerk(request):
    asked, heard = lines(request), request.heard.removeprefix("(keypad) ")
    if not asked and not request.outputs:
        if heard == PIN:
            return Call("verify", {"pin": int(PIN)})
        if tool := {"0": "transfer_to_nurse", REFILL: "refill_prescription"}.get(heard):
            return Call(tool)
    words = " ".join(asked) or f"That is all fine, thank you, after {len(request.items)} items."
    return Say(words, seconds=2 if "on hold for you" in words else 0.3)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def clinic(livekit, tmp_path_factory):
    folder = written(tmp_path_factory.mktemp("clinic"), agent_yaml=RULES, clinic_py=CODE)
    url = f"sqlite:///{tmp_path_factory.mktemp('journal')}/journal.db"
    async with AsyncExitStack() as stack:
        enter, spoken = stack.enter_async_context, []
        stand_in, front = await enter(exchange(livekit))
        ears = ToneEars([""] * ABOVE_THE_MUSIC + [words for words in PHRASES for words in (words, "")])
        mind = Rule(lambda request: spoken.append(request) or clerk(request), ears=ears)
        model = await enter(RealtimeServer(mind, key="key"))
        writer = await enter(ChatServer(Rule(lambda _: Say(SUMMARY))))
        settings = settings_for(front, model) | {"ONEVOICE_DATABASE_URL": url, "ONEVOICE_RING_SECONDS": "180"}
        settings |= {"ONEVOICE_CHAT_URL": writer.url, "ONEVOICE_CHAT_MODEL": "any"}
        workers = []

        async def start_worker():
            workers.append(await enter(onevoice("start", folder, cwd=folder, **settings)))
            await workers[-1].logged("registered")

        await start_worker()
        database, server = stack.enter_context(closing(Database(url))), await enter(server_api(front))
        carrier = trunks.Carrier(["+12025550190"], ["192.0.2.0/24"], outbound="a.test")
        await trunks.set_up(server, folder.name, carrier)

        def colleague(number, closing):
            stand_in.lines[number] = (person := Colleague(livekit, closing)).rung
            return person

        yield SimpleNamespace(
            handset=lambda nurse: Handset(livekit, folder.name, metadata=json.dumps({"nurse": nurse})),
            browser=lambda nurse: Caller(livekit, folder.name, metadata={"nurse": nurse}),
            colleague=colleague,
            lines=stand_in.lines,
            database=database,
            requests=spoken,
            writer=writer,
            workers=workers,
            start_worker=start_worker,
        )
        assert not any('"error", "logger": "onevoice' in each.log or PIN in each.log for each in workers)


async def journal_of(clinic, caller):
    """A function from a kind of entry to the data of those that the call has by now."""
    others = caller.room.remote_participants.values
    call_id = await eventually(lambda: max((who.attributes.get(CALL_ID, "") for who in others()), default=""))
    return lambda kind: [e.data for e in queries.entries(clinic.database, call_id) if e.kind == kind]


async def said(caller, words):
    await caller.until(lambda: any(words in reply for reply in caller.replies), f"no {words!r}", 40)


async def hears(listener, speaker, words):
    """The speaker goes on until they are heard, as someone would who has just been put through."""
    before = listener.heard(pitch(words), "microphone")
    async with asyncio.timeout(30):
        while listener.heard(pitch(words), "microphone") < before + 2:
            await speaker.speak(voice(words))


async def test_a_nurse_is_briefed_in_private_and_says_yes_and_the_agent_stays_out_of_it(clinic):
    async with AsyncExitStack() as stack:
        nurse, caller = clinic.colleague("+12025550102", stack), clinic.handset("+1 202 555 0102")
        tap = Wiretap(caller)
        await stack.enter_async_context(caller)
        await said(caller, "Hello.")
        entries = await journal_of(clinic, caller)
        for replies, turn in enumerate(
            (press(caller, f"{PIN}#"), *map(caller.speak, map(voice, [REFILL, RASH])))
        ):
            await turn
            await caller.until(lambda replies=replies: len(caller.replies) > replies + 1)
        await press(caller, "0#")

        await nurse.ringing()
        await eventually(lambda: tap.pitches.get("hold"))
        await nurse.pick_up(voice(HELLO))
        await nurse.briefed()
        await press(caller, "2")  # only the nurse's own keys count
        await asyncio.gather(nurse.phone.speak(voice(MUMBLE)), caller.speak(voice(MAILBOX)))
        await eventually(lambda: nurse.tap.heard(pitch_of(QUESTION), "briefing"))
        assert not entries("transfer")
        await nurse.phone.speak(voice(YES))
        await eventually(lambda: entries("person_joined"))

        (briefing,) = {words for request in clinic.requests for words in lines(request) if SUMMARY in words}
        assert briefing == (
            "This is the automated assistant, with a caller on hold for you. "
            f"Reason: The caller needs a nurse. {SUMMARY} "
            "Established: verified. Done so far: refill prescription. "
            "Press 1 to take the call or 2 to decline, or just tell me."
        )
        assert nurse.tap.heard(pitch_of(briefing), "briefing") > 5
        assert RASH in (summarised := json.dumps(clinic.writer.received)) and PIN not in summarised
        assert "briefing" not in tap.pitches and not tap.heard(pitch(MUMBLE))
        assert not tap.heard(pitch(YES)) and not nurse.tap.heard(pitch(MAILBOX), "microphone")
        assert nurse.requests[0].hide_phone_number

        requests, replies = len(clinic.requests), len(caller.replies)
        await hears(tap, nurse.phone, REFILL)
        await hears(nurse.tap, caller, REFILL)
        assert (len(clinic.requests), len(caller.replies)) == (requests, replies)
        assert not any(words in tap.text for words in (SUMMARY, "Established", QUESTION, YES, HELLO))
        assert tap.data == []

        await caller.room.disconnect()
        await nurse.phone.until(lambda: nurse.phone.hung_up, "the nurse's line stayed open")
    assert (await eventually(lambda: entries("ended"))) == [{"reason": "transferred"}]
    assert entries("transfer") == [{"name": "nurse", "outcome": "transferred"}]
    assert [run["name"] for run in entries("tool_started")] == ["verify", "refill_prescription"]


async def test_the_agent_returns_when_nobody_takes_the_call_and_when_the_nurse_hangs_up(clinic):
    async def rung(answer):
        sorry = sum(SORRY in reply for reply in caller.replies)
        async with AsyncExitStack() as line:
            person = clinic.colleague("201", line)
            if answer is None:
                clinic.lines["201"] = lambda _: asyncio.sleep(0, sip_refusal(480, "Unavailable"))
            await press(caller, "0#")
            if answer:
                await answer(person)
                await person.phone.until(lambda: person.phone.hung_up, "their line stayed open")
        await caller.until(lambda: sum(SORRY in reply for reply in caller.replies) > sorry)
        return person

    async def presses(key, person):
        await person.pick_up(voice(HELLO))
        await person.briefed()
        await press(person.phone, key)

    async with clinic.handset("201") as caller, AsyncExitStack() as stack:
        await said(caller, "Hello.")
        entries = await journal_of(clinic, caller)
        await rung(None)
        mailbox = await rung(lambda person: person.pick_up(voice(MAILBOX) * 7))
        await rung(partial(presses, "2"))
        assert "briefing" not in mailbox.tap.pitches and not entries("person_joined")

        nurse = clinic.colleague("201", stack)
        await press(caller, "0#")
        await presses("1", nurse)
        await eventually(lambda: entries("person_joined"))
        await nurse.phone.room.disconnect()
        await said(caller, BACK)
        await caller.speak(voice(REFILL))
        await eventually(lambda: entries("tool_ended"))
    outcomes = [each["outcome"] for each in entries("transfer")]
    assert outcomes == ["no_answer", "voicemail", "declined", "transferred"]


async def test_a_prying_page_gets_nothing_and_losing_the_job_at_any_stage_loses_neither_party(clinic):
    async def replaced(*, killed=False):
        """A job that is not killed loses its lease, and must leave everyone where they are."""
        resumed = len(entries("resumed"))
        if killed:
            next(each for each in clinic.workers if "call picked up" in each.log).process.kill()
        else:
            with clinic.database.writing() as connection:
                connection.execute(sql.update(schema.leases).values(status="released", takeovers=0))
        await eventually(lambda: len(entries("resumed")) > resumed, 60)

    await clinic.start_worker()
    async with AsyncExitStack() as stack:
        nurse, caller = clinic.colleague("301", stack), clinic.browser("301")
        tap = Wiretap(caller, prying=True)
        await said(await stack.enter_async_context(caller), "Hello.")
        entries = await journal_of(clinic, caller)
        await caller.type("0")
        await asyncio.gather(nurse.ringing(), eventually(lambda: tap.pitches.get("hold"), 40))
        await replaced()

        await nurse.pick_up(voice(HELLO))
        await nurse.briefed()
        await asyncio.gather(replaced(killed=True), nurse.phone.speak(voice(MUMBLE)))

        await nurse.briefed(times=2)
        await nurse.phone.speak(voice(MUMBLE))
        await press(nurse.phone, "1")
        await eventually(lambda: entries("person_joined"))
        await replaced()

        await hears(tap, nurse.phone, REFILL)
        await hears(nurse.tap, caller, REFILL)
        assert "briefing" not in tap.pitches and not tap.heard(pitch(MUMBLE))
        assert not any(words in tap.text for words in ("automated assistant", "verified", QUESTION, HELLO))
        assert tap.data == []
        assert (len(nurse.requests), len(entries("transfer")), len(caller.replies)) == (1, 1, 2)
        assert not entries("tool_started") and entries("briefing")[0]["unverified"]

        (survivor,) = (each for each in clinic.workers if each.process.returncode is None)
        survivor.process.terminate()
        await survivor.logged("draining")
        survivor.process.terminate()  # which drops every caller who has only the agent
        await survivor.logged("stopped")
        await hears(tap, nurse.phone, RASH)


async def test_a_call_that_is_given_up_keeps_its_room_only_while_a_person_is_on_it(livekit):
    async with server_api(livekit) as server, Handset(livekit, "nobody") as line:
        room, who = line.room.name, line.room.local_participant.identity
        (dispatch,) = await server.agent_dispatch.list_dispatch(room)
        place = RoomRef(room, await line.room.sid, dispatch.id, "agent")
        lease = Lease("call", "nobody", "owner", place, takeovers=rescue.MOST_TAKEOVERS)
        for mark, rooms in (("true", 1), ("", 0)):
            marked = api.UpdateParticipantRequest(room=room, identity=who, attributes={CONNECTED: mark})
            await server.room.update_participant(marked)
            async with asyncio.timeout(20):  # the server's list follows a moment later
                while await has_person(server, room) != bool(mark):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            assert await rescue._replace(lease, server) == "given_up"
            assert len((await server.room.list_rooms(api.ListRoomsRequest(names=[room]))).rooms) == rooms

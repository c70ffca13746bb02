"""Phone-kind callers on a real server and one real worker. What needs LiveKit's SIP bridge has a stand-in."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import pytest
import pytest_asyncio
from livekit import api
from livekit.protocol import sip

from onevoice.journal import queries
from onevoice.journal.database import Database
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, RealtimeServer, Reply, Say, ToneEars, pitch_in, pitch_of, tone_for
from onevoice.tools.phone import dialling, trunks
from onevoice.worker.outbound import place_call
from onevoice.worker.rooms import server_api
from tests.harness import verdict, written
from tests.journal.jobs import eventually
from tests.phone.exchange import NUMBER, Handset, exchange, press, sip_refusal
from tests.pipeline_script import lines
from tests.stack.programs import onevoice, settings_for

pytestmark = pytest.mark.asyncio(loop_scope="module")
RULES = """
prompt: prompt.md
greeting: "Hello, {{ name }}."
code: desk.py
record: load
tools: {pay: {confirm: One payment}}
handoffs:
  person: {for: The caller asks for a person, dial: "{{ dial }}"}
"""
CODE = '''
from livekit import api
from livekit.agents import RunContext, function_tool, get_job_context

def load(call):
    return {"name": call.caller_number, "dial": ""} | dict(call.metadata)

@function_tool
async def pay() -> str:
    """Pay."""
    return "Paid."

@function_tool
async def leave_by_job(context: RunContext):
    """Hang up."""
    await context.session.say("Goodbye.")
    await get_job_context().delete_room()

@function_tool
async def leave_by_api(context: RunContext):
    """Hang up."""
    await context.session.generate_reply(instructions="Say goodbye.")
    job = get_job_context()
    await job.api.room.delete_room(api.DeleteRoomRequest(room=job.room.name))
'''
PHRASES = ["Hello?", "You have reached Sam. Leave a message.", "Bye.", "Who is this?"]
TOOLS = {"3": "pay", "4": "end_call", "5": "leave_by_job", "6": "leave_by_api", "0": "transfer_to_person"}
FAREWELL = Say("Goodbye.", seconds=1.5)
SORRY = "I couldn't put you through"


def clerk(request):
    asked, keys = lines(request), request.heard.removeprefix("(keypad) ")
    if request.out_of_band:
        return Reply(status="failed")
    if request.forced:
        return verdict("unclear")
    if keys in TOOLS and not request.outputs and not asked:
        return Reply(FAREWELL, Call("end_call")) if keys == "4" else Call(TOOLS[keys])
    if keys in PHRASES and not request.outputs:
        return Say(f"I heard {keys}", seconds=0.3)
    if keys in ("4", "5", "6"):
        return FAREWELL
    return Say(" ".join(asked), seconds=1.5 if keys == "3" else 0.3)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def desk(livekit, tmp_path_factory):
    folder = written(tmp_path_factory.mktemp("desk"), agent_yaml=RULES, desk_py=CODE)
    url = f"sqlite:///{tmp_path_factory.mktemp('journal')}/journal.db"
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        stand_in, front = await enter(exchange(livekit))
        model = await enter(RealtimeServer(Rule(clerk, ears=ToneEars(PHRASES)), key="key"))
        settings = settings_for(front, model) | {"ONEVOICE_DATABASE_URL": url}
        worker = await enter(onevoice("start", folder, cwd=folder, **settings))
        await worker.logged("registered")
        database, server = stack.enter_context(closing(Database(url))), await enter(server_api(front))
        await trunks.set_up(
            server, folder.name, trunks.Carrier(["+12025550100"], ["192.0.2.0/24"], outbound="a.test")
        )

        async def ended(handset):
            """The call's entries, once it is over."""
            call_id = await eventually(lambda: handset.call_id)
            await eventually(lambda: queries.call(database, call_id).end_reason)
            entries = queries.entries(database, call_id)
            return lambda kind, key: [entry.data[key] for entry in entries if entry.kind == kind]

        def ring(status="active", **metadata):
            return Handset(livekit, folder.name, status=status, metadata=json.dumps(metadata))

        yield SimpleNamespace(
            ring=ring, ended=ended, lines=stand_in.lines, server=server, folder=folder, settings=settings
        )
        assert NUMBER[2:] not in worker.log
        assert '"level": "error"' not in worker.log


async def test_b42_the_greeting_waits_for_the_answer_and_the_first_words_are_heard(desk):
    async with desk.ring("ringing") as waits, desk.ring("ringing") as speaks:
        # The bridge picks up once there is a track to subscribe to.
        await asyncio.gather(waits.answered(), speaks.answered())
        await asyncio.gather(waits.speak(tone_for(2)), asyncio.sleep(1.3))  # a ringing tone
        assert not waits.loud_frames() and not speaks.loud_frames()
        await asyncio.gather(waits.pick_up(), speaks.pick_up())
        await speaks.speak(tone_for(3))  # "Hello?" over the greeting's own "Hello" would pass for its echo
        await speaks.said("I heard Who is this?")
        await waits.said(f"Hello, {NUMBER}.")
    assert (await desk.ended(waits))("turn", "source") == []


async def test_b40_a_key_pressed_during_a_read_back_is_no_consent_and_a_pause_ends_the_keys(desk):
    async with desk.ring() as handset:
        await handset.said("Hello")
        await press(handset, "3#")
        asked = time.monotonic()
        await handset.until(
            lambda: handset.agent_state == "speaking" and len(handset.loud_frames(asked)) > 15
        )
        await press(handset, "1")  # by the end of the pause, the read-back would have finished
        await handset.until(lambda: any("One payment" in reply for reply in handset.replies[2:]), timeout=15)
    of = await desk.ended(handset)
    assert (of("turn", "source"), of("tool_started", "name")) == (["keypad", "keypad"], [])


async def test_b39_the_farewell_plays_in_full_and_then_the_line_drops(desk):
    def of_farewell(handset):
        return 0.02 * sum(
            abs(pitch_in(frame) - pitch_of(FAREWELL.text)) <= 50 for frame in handset.loud_frames()
        )

    async def farewell(key):
        async with desk.ring() as handset:
            await handset.said("Hello")
            await press(handset, f"{key}#")
            if key == "4":
                await handset.until(lambda: of_farewell(handset) > 0.2)
                await handset.speak(tone_for(2))
            await handset.until(lambda: handset.hung_up, "the line stayed open", 15)
        return key, of_farewell(handset)

    for key, seconds in await asyncio.gather(*map(farewell, "456")):
        assert -0.1 < seconds - FAREWELL.seconds < 1, TOOLS[key]  # all of it, and only once


async def test_b41_a_transfer_that_really_fails_comes_back_to_the_caller(desk):
    async with desk.ring(dial="+1 202 555 0142") as handset:  # the server has no bridge
        await handset.said("Hello")
        await press(handset, "0#")
        await handset.said(SORRY)
        await handset.speak(tone_for(0))
        await handset.said("I heard Hello?")
    assert handset.replies[1] == "I'm putting you through now."
    assert (await desk.ended(handset))("transfer", "outcome") == ["unavailable"]


async def test_b41_each_way_that_a_transfer_ends_has_its_name_and_silence_has_a_deadline(desk):
    async def outcome(number, answer=None):
        desk.lines[f"tel:{number}"] = lambda _: (
            asyncio.Future() if answer is None else asyncio.sleep(0, answer)
        )
        return await dialling.transfer(desk.server, number, "room", "line", ring=1)

    Answer = sip.TransferSIPParticipantResponse
    assert await asyncio.gather(
        outcome("201", sip_refusal(486, "Busy Here")),
        outcome("202", Answer(status=sip.STS_TRANSFER_FAILED, reason=sip.STR_REJECTED)),
        outcome("203"),
        outcome("ask Sam"),
        outcome("204", Answer(transfer_id="still going on")),
        outcome("205", Answer()),
    ) == ["busy", "declined", "no_answer", "bad_number", "failed", "transferred"]


async def test_b41_a_transfer_follows_its_announcement_and_is_told_from_a_caller_who_gives_up(desk):
    async def ending(number, *, leaves, succeeds):
        async def line(_):
            await handset.said("putting you through")
            if leaves:
                await handset.room.disconnect()
                await asyncio.sleep(0.3)
            if not succeeds:
                await asyncio.Future()
            return sip.TransferSIPParticipantResponse(status=sip.STS_TRANSFER_SUCCESSFUL)

        desk.lines[f"tel:{number}"] = line
        async with desk.ring(dial=number) as handset:
            await handset.said("Hello")
            await press(handset, "0#")
            of = await desk.ended(handset)
            if not leaves:  # the leg is the bridge's to close
                await handset.until(lambda: not handset.room.remote_participants)
                await asyncio.sleep(0.2)
                assert not handset.hung_up
        return of("transfer", "outcome") + of("ended", "reason")

    assert await asyncio.gather(
        ending("301", leaves=False, succeeds=True),
        ending("302", leaves=True, succeeds=True),
        ending("303", leaves=True, succeeds=False),
    ) == [["transferred"] * 2, ["transferred"] * 2, ["caller_left"] * 2]


async def test_an_outbound_call_greets_a_person_and_tells_a_machine_nothing(desk, livekit):
    async def answered_by(number, phrase):
        async def line(request):
            handset = Handset(
                livekit, room=request.room_name, identity=request.participant_identity, status="dialing"
            )
            handsets.append(await stack.enter_async_context(handset))
            await asyncio.sleep(0.3)
            await handset.pick_up()
            # At once, since the command may take longer to exit than the agent waits for a first word.
            speech.append(asyncio.create_task(handset.speak(tone_for(phrase, seconds=1))))
            return api.SIPParticipantInfo()

        handsets, speech, desk.lines[number] = [], [], line
        if phrase:
            assert (
                await place_call(desk.server, desk.folder.name, number, {"name": "Ada"})
            ).outcome == "answered"
        else:
            words = ("phone", "call", desk.folder, number, "--json", "--metadata", '{"name": "Ada"}')
            async with onevoice(*words, cwd=desk.folder, **desk.settings) as command:
                status, output = await command.finished()
            assert (status, json.loads(output)["outcome"]) == (0, "answered")
        await speech[0]
        return handsets[0]

    async with AsyncExitStack() as stack:
        person, machine, no_bridge = await asyncio.gather(
            answered_by("+12025550110", 0),
            answered_by("+12025550111", 1),
            place_call(desk.server, desk.folder.name, "+12025550112", {}),
        )
        await person.said("Hello, Ada.")
        await person.speak(tone_for(2))
        await person.said("I heard Bye.")
        await machine.until(lambda: machine.hung_up, timeout=20)
    assert (machine.loud_frames(), machine.replies) == ([], [])
    assert (await desk.ended(machine))("ended", "reason") == ["voicemail"]
    assert no_bridge.outcome == "unavailable"
    assert not (await desk.server.room.list_rooms(api.ListRoomsRequest(names=[no_bridge.room]))).rooms

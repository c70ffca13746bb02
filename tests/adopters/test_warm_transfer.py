"""`WarmTransferTask` in real rooms. The test stands in for dialling and moving, which the server lacks."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from livekit import api

from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, Say
from onevoice.local.server import new_room
from tests.phone.exchange import exchange
from tests.stack.programs import python, settings_for

WORKER = Path(__file__).with_name("support_worker.py")
COMPLAINT = "My parcel is lost, and I want a supervisor."


def answer(request):
    if request.outputs:
        return Say("She is busy." if "declined to connect: busy" in request.outputs[-1] else "Thank you.")
    return {
        COMPLAINT: Call("get_supervisor"),
        "Hello?": Say("A parcel is lost." if COMPLAINT in request.instructions else "I was told nothing."),
        "Not now.": Call("decline_transfer", {"reason": "busy"}),
        "Put them through.": Call("connect_to_caller"),
    }[request.heard]


async def test_a_supervisor_declines_and_then_is_briefed_and_joins_the_caller(livekit, tmp_path):
    agent, answered, moves = new_room(), asyncio.Queue(), []
    async with (
        ChatServer(Rule(answer)) as model,
        exchange(livekit) as (network, proxied),
        AsyncExitStack() as stack,
    ):

        async def ring(request):
            phone = Caller(livekit, room=request.room_name, identity=request.participant_identity, kind="sip")
            answered.put_nowait(await stack.enter_async_context(phone))
            return api.SIPParticipantInfo()

        async def move(request):
            moves.append(request.destination_room)
            return api.MoveParticipantResponse()

        async def ask_for_a_supervisor():
            await caller.type(COMPLAINT)
            supervisor = await asyncio.wait_for(answered.get(), 30)
            await supervisor.until(lambda: supervisor.audio)
            await supervisor.type("Hello?")
            await supervisor.until(lambda: supervisor.replies == ["A parcel is lost."])
            return supervisor

        network.lines |= {"+12025550142": ring, "human-agent-sip": move}
        worker = await stack.enter_async_context(
            python(WORKER, agent, cwd=tmp_path, **settings_for(proxied, model))
        )
        await worker.logged("registered")
        caller = await stack.enter_async_context(Caller(livekit, agent))
        await caller.answered()

        supervisor = await ask_for_a_supervisor()
        await supervisor.type("Not now.")
        await caller.until(lambda: "She is busy." in caller.replies)
        await supervisor.until(lambda: supervisor.hung_up)

        supervisor = await ask_for_a_supervisor()
        await supervisor.type("Put them through.")
        await caller.until(lambda: "My supervisor is on the line." in caller.replies)
        assert [reply for reply in caller.replies if reply != "Thank you."] == [
            "Please hold.",
            "She is busy.",
            "Please hold.",
            "My supervisor is on the line.",
        ]
        assert moves == [caller.room.name]
    assert not model.errors

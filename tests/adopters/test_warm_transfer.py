"""`WarmTransferTask` in real rooms. The test stands in for dialling and moving, which the server lacks."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from livekit import api

from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Script, Step
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, Reply, Say
from onevoice.local.server import new_room
from tests.phone.exchange import exchange
from tests.stack.programs import python, settings_for

WORKER = Path(__file__).with_name("support_worker.py")
COMPLAINT = "My parcel is lost, and I want a supervisor."


async def test_a_supervisor_declines_and_then_is_briefed_and_joins_the_caller(livekit, tmp_path):
    script, agent = Script(), new_room()
    answered, moves = asyncio.Queue(), []
    async with (
        ChatServer(script) as model,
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
            script.add(Call("get_supervisor"))
            await caller.type(COMPLAINT)
            supervisor = await asyncio.wait_for(answered.get(), 30)
            await supervisor.until(lambda: supervisor.audio)
            script.add(Step(Say("A parcel is lost."), expect=lambda request: COMPLAINT in request.text))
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
        sorry = Step(Say("She is busy."), expect=lambda request: "declined to connect: busy" in request.text)
        script.add(Call("decline_transfer", {"reason": "busy"}), sorry)
        await supervisor.type("Not now.")
        await caller.until(lambda: len(caller.replies) == 2)
        await supervisor.until(lambda: supervisor.hung_up)

        supervisor = await ask_for_a_supervisor()
        script.add(Reply(Call("connect_to_caller")))
        await supervisor.type("Put them through.")
        await caller.until(lambda: len(caller.replies) == 4)
        assert caller.replies == [
            "Please hold.",
            "She is busy.",
            "Please hold.",
            "My supervisor is on the line.",
        ]
        assert moves == [caller.room.name]
    script.finish()

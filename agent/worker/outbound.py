"""Places a call: first the agent joins a room, and only then does the phone ring."""

import asyncio
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from livekit import api

from onevoice.errors import Problem
from onevoice.tools.phone import dialling, trunks
from onevoice.tools.phone.dialling import Outcome
from onevoice.worker.rejoin import CALL_ID
from onevoice.worker.rooms import unless_gone

SCREEN = "detectVoicemail"  # in a dispatch's metadata
CALLEE = "phone"
AGENT_WAIT = 15.0  # seconds


@dataclass(frozen=True)
class Placed:
    outcome: Outcome
    room: str
    sip_status: int | None = None  # of a call that the carrier did not connect


async def place_call(
    server: api.LiveKitAPI, agent: str, number: str, metadata: Mapping[str, Any], *, ring: int = 30
) -> Placed:
    """Returns when the call has been picked up, by a person or a machine, or has failed."""
    if not (trunk := await trunks.outbound_trunk(server, agent)):
        raise Problem(f"{agent} has no outbound trunk. Run `onevoice phone setup` with --outbound")
    room, outcome = f"call-{secrets.token_hex(6)}", Outcome.FAILED
    fields = json.dumps({SCREEN: True, **metadata, "callerIdentity": CALLEE})
    try:
        await server.agent_dispatch.create_dispatch(
            api.CreateAgentDispatchRequest(
                agent_name=agent, room=room, metadata=fields, restart_policy=api.JRP_NEVER
            )
        )
        # A dispatch succeeds even when no worker takes it.
        if not await _agent_joins(server, room):
            raise Problem(
                f"no worker took the call for {agent}, so nobody was rung. Is one running, with room?"
            )
        rung = await dialling.ring_up(server, trunk, number, room, CALLEE, ring)
        return Placed(outcome := rung.outcome, room, rung.sip_status)
    finally:
        if outcome is not Outcome.ANSWERED:
            await unless_gone(server.room.delete_room(api.DeleteRoomRequest(room=room)))


async def _agent_joins(server: api.LiveKitAPI, room: str) -> bool:
    for _ in range(round(AGENT_WAIT * 10)):
        present = await server.room.list_participants(api.ListParticipantsRequest(room=room))
        if any(CALL_ID in each.attributes for each in present.participants):
            return True
        await asyncio.sleep(0.1)
    return False

"""A caller who leaves the room may only be reloading the page, and has a little while to come back."""

import asyncio
import hmac
from collections.abc import Sequence
from typing import Any

from livekit import rtc

from onevoice.router import events
from onevoice.session.agent_session import AgentSession
from onevoice.session.caller import Kind, NoCaller
from onevoice.session.room_changes import until
from onevoice.worker.rejoin import REJOIN, rejoin_proof

SETTLE = 0.5  # seconds from connecting until a page is playing the agent's track


class Presence:
    def __init__(self, room: rtc.Room, secret: str, call_id: str, grace: float) -> None:
        self._room, self._secret, self._call_id, self._grace = room, secret, call_id, grace

    async def caller(self, known: Sequence[str]) -> rtc.RemoteParticipant:
        """The caller of a call that is under way, who has had the `known` identities. Raises `NoCaller`."""
        try:
            async with asyncio.timeout(self._grace):
                return await until(self._room, lambda: self._present(known))
        except TimeoutError:
            raise NoCaller("the caller did not come back") from None

    async def keep(self, session: AgentSession[Any], caller: rtc.RemoteParticipant) -> None:
        """Returns when the caller has gone for good."""
        dispatch = session.dispatch

        def gone() -> bool:
            return self._present(session.callers) is not caller

        def connected() -> bool:
            return gone() or caller.state == rtc.ParticipantState.PARTICIPANT_STATE_ACTIVE

        while True:
            await until(self._room, gone)
            dispatch(events.CallerLeft())
            removed = caller.disconnect_reason == rtc.DisconnectReason.PARTICIPANT_REMOVED
            if caller.kind == Kind.PARTICIPANT_KIND_SIP or removed:
                return
            try:
                caller = await self.caller(session.callers)
            except NoCaller:
                return
            session.follow_caller(caller.identity)
            await until(self._room, connected)
            await asyncio.sleep(SETTLE)
            if not gone():
                dispatch(events.CallerReturned())

    def _present(self, known: Sequence[str]) -> rtc.RemoteParticipant | None:
        """The last to join, since a page that crashed stays listed for a while."""
        everyone = reversed(list(self._room.remote_participants.values()))
        return next((each for each in everyone if each.identity in known or self._has_proof(each)), None)

    def _has_proof(self, participant: rtc.RemoteParticipant) -> bool:
        proof = rejoin_proof(self._secret, self._call_id, participant.identity)
        return hmac.compare_digest(participant.attributes.get(REJOIN, "").encode(), proof.encode())

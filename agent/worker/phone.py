"""What a call gains when the caller is a phone line: waiting for the answer, the keypad, and transfers."""

import asyncio
from typing import Any

from livekit import rtc

from onevoice.router import events
from onevoice.session.agent_session import AgentSession
from onevoice.session.router_loop import new_id
from onevoice.settings import LiveKit
from onevoice.tools.phone import dialling
from onevoice.tools.phone.dialling import Outcome
from onevoice.tools.phone.keypad import Keypad
from onevoice.tools.phone.voicemail import Detect
from onevoice.worker.rooms import server_api

STATUS = "sip.callStatus"
LONGEST_RING = 180.0  # seconds
LONGEST_SCREENING = 45.0  # of talk with no pause
LAST_WORD = 2.0  # a transferred caller may leave the room just before LiveKit reports the transfer


class NobodyThere(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason


class Phone:
    def __init__(self, room: rtc.Room, caller: rtc.RemoteParticipant, livekit: LiveKit, ring: int) -> None:
        self._room, self._caller, self._livekit, self._ring = room, caller, livekit, ring
        self.answered: asyncio.Future[None] = asyncio.Future()
        self._gone: asyncio.Future[None] = asyncio.Future()
        self._transfer: asyncio.Task[Outcome] | None = None
        room.on("participant_attributes_changed", self._look)
        room.on("participant_disconnected", self._look)
        room.on("disconnected", lambda _: _settle(self._gone))
        self._look()

    async def picked_up(self, ring: float = LONGEST_RING) -> None:
        """Raises `NobodyThere` unless the line is answered within so many seconds."""
        await self._unless_gone(self.answered, ring)
        if not self.answered.done():
            raise NobodyThere("unanswered")

    async def screen(self, detect: Detect) -> str:
        """Returns what a person said on picking up. Raises `NobodyThere` if none did."""
        await self.picked_up()
        listening = asyncio.create_task(detect(self._caller.identity))
        try:
            await self._unless_gone(listening, LONGEST_SCREENING)
            if self._gone.done():
                raise NobodyThere("caller_left")
            verdict = listening.result() if listening.done() else None
            # Undecided, with speech, means a long greeting of which no words came.
            if not verdict or verdict.is_machine or (verdict.speech_duration and not verdict.is_human):
                raise NobodyThere("voicemail")
            return verdict.transcript
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)

    def attach(self, session: AgentSession[Any]) -> None:
        # The first key interrupts, as a first word does. So a 1 cannot agree to what has yet to be read.
        keypad = Keypad(
            lambda: session.dispatch(events.CallerStarted(cancels=False)),
            lambda keys: session.dispatch(events.CallerTyped(new_id(), keys, keypad=True)),
        )

        def pressed(tone: rtc.SipDTMF) -> None:
            # Anyone in a room can send tones.
            if tone.participant is self._caller and not session.input_muted:
                keypad.press(tone.digit)

        self._room.on("sip_dtmf_received", pressed)
        session.on("close", lambda _: keypad.close())

    async def transferred(self) -> bool:
        """Waits for a transfer that is under way."""
        if self._transfer is None:
            return False
        await asyncio.wait([self._transfer])
        return not self._transfer.cancelled() and self._transfer.result() is Outcome.TRANSFERRED

    async def put_through(self, number: str) -> str:
        self._transfer = asyncio.create_task(self._ring_through(number))
        return (await self._transfer).value

    async def _ring_through(self, number: str) -> Outcome:
        async with server_api(self._livekit) as server:
            ringing = asyncio.create_task(
                dialling.transfer(server, number, self._room.name, self._caller.identity, self._ring)
            )
            try:
                await self._unless_gone(ringing)
                outcome = await asyncio.wait_for(ringing, LAST_WORD)
            except TimeoutError:
                outcome = Outcome.CALLER_LEFT
            finally:
                ringing.cancel()
        return Outcome.CALLER_LEFT if self._gone.done() and outcome is not Outcome.TRANSFERRED else outcome

    async def _unless_gone(self, wait: asyncio.Future[Any], timeout: float | None = None) -> None:
        await asyncio.wait([wait, self._gone], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)

    def _look(self, *_: object) -> None:
        if self._room.remote_participants.get(self._caller.identity) is not self._caller:
            _settle(self._gone)
        elif self._caller.attributes.get(STATUS, "active") == "active":
            _settle(self.answered)


def _settle(future: asyncio.Future[None]) -> None:
    if not future.done():
        future.set_result(None)

"""The private part of a warm transfer to a phone: ringing the person, briefing them, and getting an answer.

Their words go to a transcriber and to the language's own judge of yes and no. They never reach the
call's model or its tools, and they are not stored.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import llm, stt

from onevoice.session.playout import play
from onevoice.session.room_changes import until
from onevoice.settings import LiveKit
from onevoice.tools.languages import Language
from onevoice.tools.languages.echo import is_echo
from onevoice.tools.languages.transfers import takes_call
from onevoice.tools.phone import dialling, trunks, voicemail
from onevoice.tools.phone.dialling import Outcome
from onevoice.tools.phone.numbers import transfer_target
from onevoice.worker.audience import Audience
from onevoice.worker.phone import NobodyThere, Phone
from onevoice.worker.races import first_of
from onevoice.worker.rooms import server_api
from onevoice.worker.synthesis import Audio

KEYS = {"1": Outcome.TRANSFERRED, "2": Outcome.DECLINED}
VERDICTS = {"yes": Outcome.TRANSFERRED, "no": Outcome.DECLINED}
VOICEMAIL = "voicemail"
ASKINGS = 3
LONGEST_BRIEFING = 240.0  # seconds from the pick-up, after which something is stuck
ANSWER_WAIT = 8.0  # seconds after each
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Script:
    """The briefing, and then the question."""

    texts: Sequence[str]
    audio: Sequence[Audio]


class Consultation:
    def __init__(
        self, room: rtc.Room, livekit: LiveKit, agent: str, identity: str, languages: Sequence[Language]
    ) -> None:
        """The person's line has, or will have, this `identity`."""
        self._room, self._livekit, self._agent, self._identity = room, livekit, agent, identity
        self._languages, self._audience = languages, Audience(room, livekit)
        self._decision: asyncio.Future[str] = asyncio.Future()
        self._texts: Sequence[str] = ()
        self._greeted = False
        self._asked = False  # until the question, "yes" only shows that they are listening
        self._unclear = asyncio.Event()

    async def run(
        self,
        number: str,
        ring: int,
        transcriber: llm.RealtimeModel | stt.STT[Any] | None,
        script: Awaitable[Script],
    ) -> str:
        """`transferred` if they accept. The line is left as it is, still apart from the caller."""
        try:
            async with voicemail.listener(self._room, transcriber, self._identity, self._said) as detect:
                line = await self._ring(number, ring)
                async with asyncio.timeout(LONGEST_BRIEFING):
                    return await first_of(self._brief(line, detect, script), self._decision, self._hung_up())
        except NobodyThere as nobody:
            return {"unanswered": Outcome.NO_ANSWER, "caller_left": Outcome.DECLINED}.get(
                nobody.reason, nobody.reason
            )
        finally:
            self._room.off("sip_dtmf_received", self._pressed)

    async def _ring(self, number: str, ring: int) -> Phone:
        """A line that an earlier job has rung is not rung again."""
        joining = asyncio.create_task(self._set_apart(ring))
        try:
            if not self._person() and (outcome := await self._dial(number, ring)) is not Outcome.ANSWERED:
                raise NobodyThere(outcome)
            line = await asyncio.wait_for(joining, ring)
        finally:
            joining.cancel()
        await line.picked_up(ring)
        return line

    async def _dial(self, number: str, ring: int) -> Outcome:
        scheme, _, target = (transfer_target(number) or "").partition(":")
        if scheme != "tel":  # a trunk has its own host
            return Outcome.BAD_NUMBER
        async with server_api(self._livekit) as server:
            if not (trunk := await trunks.outbound_trunk(server, self._agent)):
                log.warning("a warm transfer needs an outbound trunk. Run `onevoice phone setup --outbound`")
                return Outcome.UNAVAILABLE
            # The caller's page can read the attributes of everyone in the room.
            rung = await dialling.ring_up(
                server, trunk, target, self._room.name, self._identity, ring, hide_number=True
            )
            return rung.outcome

    async def _set_apart(self, ring: int) -> Phone:
        person = await until(self._room, self._person)
        await self._audience.update(self._identity, can_subscribe=False)
        await until(self._room, lambda: person.track_publications or not self._person())
        await self._audience.keep_apart(self._identity)
        return Phone(self._room, person, self._livekit, ring)

    async def _brief(self, line: Phone, detect: voicemail.Detect, writing: Awaitable[Script]) -> str:
        # Neither is left running if the other fails, or a page could be made deaf after the line has gone.
        both = line.screen(detect), self._audience.keep_apart(self._identity)
        for result in await asyncio.gather(*both, return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
        script = await writing
        self._texts, (briefing, question) = script.texts, script.audio
        async with self._audience.private_track(self._identity) as source:
            self._room.on("sip_dtmf_received", self._pressed)
            self._unclear.set()
            for _ in range(ASKINGS):
                if self._unclear.is_set():  # they may have asked to hear it again
                    await play(source, briefing)
                self._asked = True
                self._unclear.clear()
                await play(source, question)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._unclear.wait(), ANSWER_WAIT)
        return Outcome.NO_ANSWER

    async def _hung_up(self) -> str:
        await until(self._room, lambda: not self._person())
        return Outcome.DECLINED

    def _person(self) -> rtc.RemoteParticipant | None:
        return self._room.remote_participants.get(self._identity)

    def _pressed(self, tone: rtc.SipDTMF) -> None:
        # Anyone in a room can send tones, the caller included.
        if tone.participant and tone.participant.identity == self._identity and tone.digit in KEYS:
            self._decide(KEYS[tone.digit])

    def _said(self, words: str) -> None:
        language, ours = self._languages[0], " ".join(self._texts)
        if language.speech.has_no_words(words) or is_echo(words, ours, len(ours), language):
            return
        greeting, self._greeted = not self._greeted, True
        if greeting and not self._asked and voicemail.is_machine(words):
            self._decide(VOICEMAIL)  # it was slow to start, and so passed for a person who waits
        elif self._asked:
            if outcome := VERDICTS.get(takes_call(words, self._texts[-1], self._languages)):
                self._decide(outcome)
            else:
                self._unclear.set()

    def _decide(self, outcome: str) -> None:
        if not self._decision.done():
            self._decision.set_result(outcome)

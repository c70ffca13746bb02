"""Brings a person into a call and sees them out again: by a warm transfer, or as a supervisor who takes over.

The room is the record of who is there. A person's identity is signed, and they get an attribute when they may
talk to the caller. So a job that picks the call up finds them, and one that is leaving changes nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import aiohttp
import structlog
from livekit import api, rtc

from onevoice.journal.call_writer import Fenced
from onevoice.journal.database import JournalError
from onevoice.models.families import Model, transcriber_of
from onevoice.router import entries, events
from onevoice.router.commands import Consult
from onevoice.router.entries import Briefing, Entry
from onevoice.router.rules import CONSOLE, Rules
from onevoice.session.agent_session import AgentSession
from onevoice.session.playout import play
from onevoice.session.room_changes import until
from onevoice.settings import LiveKit
from onevoice.tools.phone.dialling import Outcome
from onevoice.worker import briefing, hold_audio
from onevoice.worker.audience import Audience, RoomLost
from onevoice.worker.call_journal import CallJournal
from onevoice.worker.consultation import Consultation, Script
from onevoice.worker.races import first_of
from onevoice.worker.supervision import CONNECTED, TOPIC, Act, Signer
from onevoice.worker.synthesis import synthesize

ARRIVAL_WAIT = 15.0  # seconds for a browser to join, and again for its microphone
JOURNAL_WAIT = 2.0
MOST_NOTES = 20  # in a call
DISMISSALS = 10  # tries, a second apart
API_FAILURES = (api.TwirpError, aiohttp.ClientError, TimeoutError)
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Means:
    """What the job lends."""

    livekit: LiveKit
    agent: str  # whose outbound trunk is used
    ring: int  # seconds
    new_models: Callable[[], Sequence[Model]]
    text_model: briefing.TextModel | None


class People:
    def __init__(
        self, room: rtc.Room, session: AgentSession[Any], call_journal: CallJournal, means: Means
    ) -> None:
        self._call_journal = call_journal
        self._room, self._session, self._view, self._means = room, session, session.view, means
        self._audience = Audience(room, means.livekit)
        self._signer = Signer(means.livekit.secret, session.call.id)
        self._person = ""  # the identity of whoever is expected or here. There is only ever one
        self._busy = asyncio.Lock()  # while someone is being brought in
        self._started = asyncio.Event()
        self._ringing: asyncio.Future[Act] | None = None  # the console, until a supervisor answers
        before = call_journal.stored_before.entries
        self._briefer = briefing.Briefer(session.definition.rules, means.text_model, before)
        session.observe(self._briefer.observe)
        session.on_consult(self._consult)

    @property
    def talking(self) -> bool:
        """Whether a person and the caller are both on the line, whatever has become of the session."""
        here = self._room.remote_participants
        return (
            any(each.attributes.get(CONNECTED) for each in self._present())
            and self._session.callers[-1] in here
        )

    async def start(self) -> None:
        """Call it once the session has started."""
        if self._call_journal.stored_before.checkpoint:
            with suppress(RoomLost):
                await self._pick_up()
        self._room.on("participant_connected", self._arrived)
        self._room.on("data_received", self._received)
        self._started.set()

    async def transferred(self) -> bool:
        """For a caller who has gone. It waits until any line that was rung for them has been dropped."""
        if self._view.consulting:
            await self.settled()
        return bool(self._view.person and self._view.person.handoff)

    async def settled(self) -> None:
        """Returns when nobody is being brought in. A job's connections must last until then."""
        async with self._busy:
            pass

    # Warm transfers

    async def _consult(self, command: Consult) -> str | None:
        """Returns why nobody has taken the call, or None if someone has."""
        await self._started.wait()
        async with self._busy:
            if not self._view.consulting:  # someone was already on their way in
                return None
            try:
                return await self._transfer(command)
            except RoomLost:
                return Outcome.FAILED.value

    async def _transfer(self, command: Consult) -> str | None:
        try:
            outcome, supervisor = await first_of(
                self._reach(command), self._caller_gone(), self._hold_music()
            )
        except RoomLost:
            raise
        except Exception as error:  # whatever it was, the line must be dropped and the caller let hear again
            log.warning("a warm transfer failed", cause=type(error).__name__)
            outcome, supervisor = Outcome.FAILED, ""
        if outcome != Outcome.TRANSFERRED:
            await self._dismiss()
            return str(outcome)
        connected = await self._connect(events.PersonJoined(supervisor, command.name))
        return None if connected else Outcome.FAILED.value

    async def _reach(self, command: Consult) -> tuple[str, str]:
        """The outcome, and the name of the supervisor who has accepted."""
        await self._store()  # so that a job that picks the call up knows of the transfer
        means, transcript = self._means, self._call_journal.privacy.transcript()
        compose = partial(self._briefer.compose, command.reason, self._view.facts, transcript)
        if command.number == CONSOLE:
            return await self._ring_console(await compose())
        self._person = self._person or self._signer.new_person()
        languages = self._session.definition.languages
        consultation = Consultation(self._room, means.livekit, means.agent, self._person, languages)
        script = asyncio.create_task(self._script(compose))
        try:
            transcriber = transcriber_of(means.new_models()[0])
            return await consultation.run(command.number, means.ring, transcriber, script), ""
        finally:
            script.cancel()
            await asyncio.gather(script, return_exceptions=True)

    async def _script(self, compose: Callable[[], Awaitable[Briefing]]) -> Script:
        self._session.log(told := await compose())
        definition = self._session.definition
        language, own = definition.languages[0], definition.rules
        texts = [briefing.in_words(told, language), language.phrases.say("briefing_question")]
        # The words are already true, and the check would know nothing of the call that they are about.
        rules = Rules(
            language=own.language, languages_folder=own.languages_folder, limits=own.limits, truth="off"
        )
        return Script(texts, await synthesize(texts, self._means.new_models(), rules, self._count_cost))

    def _count_cost(self, entry: Entry) -> None:
        if isinstance(entry.body, entries.ResponseEnded | entries.Billed) and entry.body.usage.model:
            self._session.log(entries.Billed(entry.body.usage))

    async def _ring_console(self, told: Briefing) -> tuple[str, str]:
        self._session.log(told)
        self._ringing = asyncio.Future()
        try:
            answer = await asyncio.wait_for(self._ringing, self._means.ring)
        except TimeoutError:
            return Outcome.NO_ANSWER, ""
        finally:
            self._ringing = None
        if answer.act == "decline":
            return Outcome.DECLINED, ""
        await self._await_arrival()
        return Outcome.TRANSFERRED, answer.supervisor

    async def _hold_music(self) -> NoReturn:
        music = await asyncio.to_thread(hold_audio.music)
        async with self._audience.track("hold") as (source, _):
            while True:
                await play(source, [music])

    async def _caller_gone(self) -> tuple[str, str]:
        here, identity = self._room.remote_participants, self._session.callers[-1]
        caller = here.get(identity)
        await until(self._room, lambda: not caller or here.get(identity) is not caller)
        return Outcome.CALLER_LEFT, ""

    # Supervisors

    def _received(self, packet: rtc.DataPacket) -> None:
        if packet.topic == TOPIC and (act := self._signer.act_in(packet.data)):
            refusal = self._refusal(act)
            self._session.log(entries.Supervised(act.id, act.supervisor, act.act, refusal, act.text))
            if not refusal:
                self._carry_out(act)

    def _refusal(self, act: Act) -> entries.SupervisorRefusal | None:
        person = self._view.person
        match act.act:
            case "note" if self._view.supervisor_notes >= MOST_NOTES:
                return "too_many_notes"
            case "take_over" if self._person or self._view.agent_absent or not self._view.can_hand_over:
                return "busy"
            case "accept" | "decline" if not self._ringing or self._ringing.done():
                return "not_ringing"
            case "give_back" if not person or person.supervisor != act.supervisor:
                return "not_yours"
        return None

    def _carry_out(self, act: Act) -> None:
        match act.act:
            case "note":
                self._session.dispatch(events.SupervisorNoted(act.text))
            case "take_over":
                self._person = act.identity
                self._session.spawn(self._take_over(act.supervisor))
            case "accept" | "decline" if self._ringing:
                self._person = act.identity
                self._ringing.set_result(act)
            case "give_back":
                self._session.spawn(self._put_out(self._person))

    async def _take_over(self, supervisor: str) -> None:
        async with self._busy:
            with suppress(RoomLost):
                with suppress(*API_FAILURES):
                    await self._await_arrival()
                await self._connect(events.PersonJoined(supervisor))

    # In and out

    async def _await_arrival(self) -> None:
        async with asyncio.timeout(ARRIVAL_WAIT):
            while not await self._audience.find(self._person.__eq__):  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async def _connect(self, joined: events.PersonJoined) -> bool:
        """The router is told only once the caller can hear them."""
        identity, here = self._person, self._room.remote_participants
        with suppress(*API_FAILURES):
            if await self._audience.find(identity.__eq__):
                await self._audience.update(
                    identity, {CONNECTED: "true"}, can_publish=True, can_subscribe=True
                )
                await self._audience.reunite(identity)
                async with asyncio.timeout(ARRIVAL_WAIT):
                    await until(self._room, lambda: identity in here and here[identity].track_publications)
                self._session.dispatch(joined)
                if self._view.person:
                    self._session.spawn(self._see_out())
                    return True
        await self._dismiss()
        return False

    async def _see_out(self) -> None:
        await until(self._room, lambda: self._person not in self._room.remote_participants)
        if self._room.isconnected():
            self._person = ""
            self._session.dispatch(events.PersonLeft())

    async def _dismiss(self) -> None:
        """The agent must not speak again while the line is still there, or the caller cannot hear."""
        await self._store()
        for _ in range(DISMISSALS):
            with suppress(*API_FAILURES):
                for each in await self._audience.find(self._signer.is_person):
                    await self._audience.remove(each.identity)
                await self._audience.reunite()
                break
            await asyncio.sleep(1)
        self._person = ""

    def _arrived(self, participant: rtc.RemoteParticipant) -> None:
        """Someone who comes late, or comes back with an old token, would talk beside the agent."""
        if self._signer.is_person(participant.identity) and participant.identity != self._person:
            self._session.spawn(self._put_out(participant.identity))

    async def _put_out(self, identity: str) -> None:
        with suppress(RoomLost, *API_FAILURES):
            await self._audience.remove(identity)

    def _present(self) -> list[rtc.RemoteParticipant]:
        return [
            each for each in self._room.remote_participants.values() if self._signer.is_person(each.identity)
        ]

    async def _pick_up(self) -> None:
        here = self._present()
        connected = [each for each in here if each.attributes.get(CONNECTED)]
        lines = [each for each in here if each.kind == rtc.ParticipantKind.PARTICIPANT_KIND_SIP]
        if connected:
            self._person = connected[0].identity
            await self._connect(self._view.person or events.PersonJoined("", self._view.consulting or ""))
        elif lines and self._view.consulting:
            self._person = lines[0].identity
        elif here or self._view.agent_absent:
            await self._dismiss()
        if not self._person:
            self._session.dispatch(events.PersonLeft())

    async def _store(self) -> None:
        """Raises `RoomLost` if another job has the call. It goes on without a journal that is away."""
        try:
            await self._call_journal.stored(JOURNAL_WAIT)
        except Fenced:
            raise RoomLost from None
        except JournalError:
            pass

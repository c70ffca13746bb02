"""One call, from joining the room to dropping the line. It runs on the call's own thread."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import NOT_GIVEN, AutoSubscribe, JobContext
from livekit.agents.utils import http_context
from livekit.agents.voice.room_io import TextInputOptions

from onevoice.definition.model import Definition
from onevoice.journal.call_writer import Fenced
from onevoice.journal.journal import Journal
from onevoice.journal.leases import RoomRef
from onevoice.livekit_internals.worker import empty
from onevoice.models.families import transcriber_of
from onevoice.models.from_settings import Models
from onevoice.models.pipeline import Pipeline
from onevoice.observability.watch import CallMonitor
from onevoice.router.entries import Entry
from onevoice.session.caller import Kind, NoCaller, find_caller, number_of
from onevoice.session.chat import EarlyChat
from onevoice.settings import LiveKit
from onevoice.tools.call import Call
from onevoice.tools.json_text import json_object
from onevoice.tools.phone import voicemail
from onevoice.worker import audio
from onevoice.worker.audio_output import VoiceTracks
from onevoice.worker.call_journal import CallJournal, continued_call
from onevoice.worker.job_watch import JobWatch
from onevoice.worker.late_results import LateResults
from onevoice.worker.outbound import SCREEN
from onevoice.worker.people import Means, People
from onevoice.worker.phone import NobodyThere, Phone
from onevoice.worker.presence import Presence
from onevoice.worker.recording import CallRecording
from onevoice.worker.rejoin import CALL_ID
from onevoice.worker.rescue import MOST_TAKEOVERS, TAKEOVER, has_owner, offer_in
from onevoice.worker.rooms import LEAVE_TIMEOUT, close_room

Reason = rtc.DisconnectReason
# Someone meant the agent to leave. For any other reason, its connection has failed.
MEANT = (Reason.CLIENT_INITIATED, Reason.PARTICIPANT_REMOVED, Reason.ROOM_DELETED, Reason.ROOM_CLOSED)
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Calls:
    """What every call of a worker shares. `agent` is asked anew for each call."""

    livekit: LiveKit
    models: Models
    agent: Callable[[], Definition]
    journal: Journal
    rejoin_seconds: float
    observe: Callable[[Entry], None] | None = None
    ring_seconds: int = 30
    rescues: bool = True  # replaces the failed jobs of any worker that shares its journal
    tracks: VoiceTracks = field(default_factory=VoiceTracks)

    async def answer(self, job: JobContext, definition: Definition, watch: JobWatch) -> None:
        # Or, if the job ends before its session starts, LiveKit Cloud gets the whole process's raw log.
        job.init_recording({"audio": False, "traces": False, "logs": False, "transcript": False})
        metadata = json_object(job.job.metadata)
        watch.on_over.append(lambda: empty(job))
        if not (call_journal := await self._claim(job, definition, metadata)):
            log.info("no call", cause="another job has it")
            job.shutdown("not this job's call")
            return
        monitor = CallMonitor(call_journal.call_id, definition.name, definition.rules)
        job.add_shutdown_callback(monitor.aclose)
        if job.job.metadata.strip() not in ("", "{}") and not json_object(job.job.metadata):
            log.warning("the dispatch's metadata gives no fields; it should be a JSON object")

        def step_aside() -> None:
            job.proc.userdata.pop("call", None)
            call_journal.release()
            job.proc.userdata["leaving"] = asyncio.ensure_future(job.room.disconnect())
            job.shutdown("another job takes the call")

        def fenced(why: Fenced) -> None:
            log.warning("the call was forgotten" if why.forgotten else "another job has taken the call")
            job.shutdown("forgotten") if why.forgotten else step_aside()

        def end(reason: str) -> None:
            call_journal.end(reason)
            monitor.end(reason)
            job.shutdown(reason)

        call_journal.fenced.add_done_callback(lambda done: fenced(done.result()))
        job.add_shutdown_callback(call_journal.aclose)
        job.add_shutdown_callback(watch.shutting_down)
        watch.on_stuck.append(call_journal.abandon)
        job.room.on("disconnected", lambda reason: None if reason in MEANT else step_aside())
        try:
            await self.converse(job, definition, metadata, call_journal, monitor, watch)
        except NoCaller as cause:
            log.info("no call", cause=str(cause))
            end("caller_left" if call_journal.stored_before.checkpoint else "no_caller")
        except NobodyThere as nobody:
            end(nobody.reason)
        except Exception:
            log.exception("the job failed")  # LiveKit's own line would not say which call's
            step_aside()

    async def converse(
        self,
        job: JobContext,
        definition: Definition,
        metadata: Mapping[str, Any],
        call_journal: CallJournal,
        monitor: CallMonitor,
        watch: JobWatch,
    ) -> None:
        """Returns once the call is under way."""
        dialers = self.models.dialers(http_context.http_session())
        dialers[0].dial()
        for dialer in dialers:
            job.add_shutdown_callback(dialer.aclose)
        chat = EarlyChat(job.room, TextInputOptions())
        await job.connect(auto_subscribe=AutoSubscribe.AUDIO_ONLY)

        log.debug("waiting for the caller")
        presence = Presence(job.room, self.livekit.secret, call_journal.call_id, self.rejoin_seconds)
        known, detect = call_journal.stored_before.callers, None
        async with AsyncExitStack() as screening:
            if metadata.get(SCREEN) is True and not known:
                spare = transcriber_of(self.models.for_call(definition, dialers)[0])
                detect = await screening.enter_async_context(voicemail.listener(job.room, spare))
            if SCREEN in metadata:  # whoever is placing the call may now dial
                await job.room.local_participant.set_attributes({CALL_ID: call_journal.call_id})
            if known:
                job.proc.userdata["call"] = call_journal.call_id
                caller = await presence.caller(known)
            else:
                caller = await find_caller(job.room, metadata, chat=chat)
                job.proc.userdata["call"] = call_journal.call_id
            by_phone = caller.kind == Kind.PARTICIPANT_KIND_SIP
            phone = Phone(job.room, caller, self.livekit, self.ring_seconds) if by_phone else None
            hello = await phone.screen(detect) if phone and detect else None

        output = audio.room_output(job.room, self.tracks)
        job.add_shutdown_callback(output.aclose)
        line = definition.phone_audio if by_phone else definition.browser_audio
        model, *fallbacks = self.models.for_call(definition, dialers, line)
        session = audio.RoomSession(
            output,
            line,
            llm=model,
            fallbacks=fallbacks,
            rules=definition,
            call=Call(call_journal.call_id, metadata, number_of(caller)),
            transfer=phone.put_through if phone else None,
            # LiveKit mutes a caller at first while their echo canceller settles. A line has none to settle.
            aec_warmup_duration=None if phone else NOT_GIVEN,
        )
        watch.on_over.append(session.empty)
        late = LateResults(session, call_journal, self.journal, self.livekit)
        job.room.on("data_received", late.receive)
        watch.last_work = late.deliver
        voices = partial(self.models.for_call, definition, dialers, definition.phone_audio)
        means = Means(self.livekit, job.job.agent_name, self.ring_seconds, voices, self.models.text_model)
        people = job.proc.userdata["people"] = People(job.room, session, call_journal, means)
        job.add_shutdown_callback(people.settled)
        session.observe(lambda entry: monitor.observe(entry, session.view.agent.tools))
        if self.observe:
            session.observe(self.observe)
        session.on("close", lambda _: job.shutdown("the session closed"))
        options = audio.room_options(caller, line, output.played, pipeline=isinstance(model, Pipeline))
        earlier = await call_journal.follow(session, continued_call(metadata))
        recording = None
        if definition.rules.record_audio:
            output.listener = recording = CallRecording(
                session,
                self.journal.uploader,
                call_journal.privacy.secrecy,
                call_journal.stored,
                call_journal.stored_before.entries,
            )
            job.add_shutdown_callback(recording.aclose)
        answered = phone.answered if phone and not phone.answered.done() else None
        may_retry = self.rescues and call_journal.takeovers < MOST_TAKEOVERS
        try:
            await session.start(
                room=job.room, room_options=options, earlier=earlier, answered=answered, may_retry=may_retry
            )
        except Exception:
            # LiveKit's native client has crashed the process on leaving a room while it was still publishing.
            await asyncio.wait([output.publishing], timeout=LEAVE_TIMEOUT)
            raise
        if recording:
            recording.listen(job.room)
        if phone:
            phone.attach(session)
            job.proc.userdata["phone"] = phone
        log.info("call picked up" if known else "call answered")
        if hello is not None and not definition.greeting:
            session.generate_reply(user_input=hello)

        async def until_the_caller_has_gone() -> None:
            await presence.keep(session, caller)
            transferred = await people.transferred() or (phone and await phone.transferred())
            session.caller_gone("transferred" if transferred else "caller_left")

        session.spawn(people.start())
        session.spawn(chat.hand_over(session, caller))
        session.spawn(until_the_caller_has_gone())
        session.spawn(job.room.local_participant.set_attributes({CALL_ID: call_journal.call_id}))

    async def hang_up(self, job: JobContext) -> None:
        """A phone line stays open when the agent leaves. An agent that was put out leaves the room be."""
        if leaving := job.proc.userdata.get("leaving"):  # or LiveKit would begin to leave a second time
            await asyncio.wait([leaving], timeout=LEAVE_TIMEOUT)
        if not (call_id := job.proc.userdata.get("call")):
            return
        log.info("call ended", call=call_id)
        # The carrier may still be moving a transferred call, so that line is the bridge's to close.
        phone = job.proc.userdata.get("phone")
        if (people := job.proc.userdata.get("people")) and people.talking:
            return
        if job.room.isconnected() and not (phone and await phone.transferred()):
            await close_room(job.room, self.livekit)

    async def _claim(
        self, job: JobContext, definition: Definition, metadata: dict[str, Any]
    ) -> CallJournal | None:
        identity, room, rules = job.local_participant_identity, job.job.room, definition.rules
        offer = offer_in(metadata)
        metadata.pop(TAKEOVER, None)
        if offer:
            return await CallJournal.take_over(self.journal, *offer, rules, identity)
        place = RoomRef(room.name, room.sid, job.job.dispatch_id, identity)
        if await has_owner(self.journal, job.job.agent_name, place):
            return None
        return CallJournal(
            self.journal,
            job.job.id,
            job.job.agent_name,
            rules,
            place=place,
            continues=continued_call(metadata),
        )

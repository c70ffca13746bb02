"""How a call ends: the last words, the writes that must finish, and a limit on each step."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from livekit import api, rtc
from livekit.agents import get_job_context
from livekit.agents.utils.audio import audio_frames_from_file
from livekit.agents.voice.events import CloseReason

from onevoice.definition.model import Definition
from onevoice.livekit_internals.session import HookedSession, wrap_exits
from onevoice.router import entries, events
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.playout import IN_FLIGHT
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.room_side import RoomSide
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue
from onevoice.session.tool_runner import ToolRunner

LAST_WRITES = 8.0  # seconds
LONGEST_CLOSE = 15.0
LONGEST_APOLOGY = 30.0
APOLOGY_RATE = 24_000


class Ending:
    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        models: ModelSwitch,
        runner: ToolRunner,
        speech: SpeechQueue,
        handles: ReplyHandles,
        room: RoomSide,
        definition: Definition,
    ) -> None:
        self._session, self._loop, self._models, self._runner = session, loop, models, runner
        self._speech, self._handles, self._room, self._definition = speech, handles, room, definition
        self.reason: str | None = None
        self._exits_guarded = False

    def hang_up(self, reason: str, *, apologise: bool = False) -> None:
        self._loop.spawn(self._hang_up(reason, apologise))

    def caller_gone(self, reason: str) -> None:
        self.reason = self.reason or reason
        self._session.shutdown(drain=False)

    @asynccontextmanager
    async def closing(self, reason: CloseReason) -> AsyncIterator[None]:
        view = self._loop.view
        try:
            # When all is calm, an agent's on_exit may still have its say.
            if reason is not CloseReason.USER_INITIATED or not view.resting or view.tools_pending:
                await self._finish_writes()
            yield
        finally:
            await self._finish_writes()
            await self._room.aclose()
            self._handles.finish(interrupted=True)
            self._loop.cancel_tasks()
            await asyncio.gather(self._runner.aclose(), self._models.aclose())
            self._loop.log(entries.CallEnded(self.reason or reason.value))

    def guard_exits(self) -> None:
        """A tool that says goodbye and then hangs up must not cut off its own goodbye.

        Its `await` returned before the words were spoken, so the waiting is done at the ways out of a job.
        """
        if self._exits_guarded or not (job := get_job_context(required=False)):
            return
        self._exits_guarded = True

        def wrap(name: str, leave: Callable[..., Awaitable[Any]]) -> Callable[..., Any]:
            def shut_down_when_heard(*args: Any, **kwargs: Any) -> None:
                if self._runner.origin:
                    self._handles.new().add_done_callback(lambda _: leave(*args, **kwargs))  # type: ignore[arg-type]
                else:
                    leave(*args, **kwargs)

            async def leave_when_heard(*args: Any, **kwargs: Any) -> Any:
                if self._runner.origin:
                    await self._runner.heard()
                    await self._loop.until(lambda: not self._loop.view.agent_absent)
                    await asyncio.sleep(IN_FLIGHT)
                for request in (*args, *kwargs.values()):
                    if isinstance(request, api.DeleteRoomRequest) and request.room == job.room.name:
                        await self._before_deleting(job.room)
                return await leave(*args, **kwargs)

            return shut_down_when_heard if name == "shutdown" else leave_when_heard

        wrap_exits(job, wrap)

    async def _before_deleting(self, room: rtc.Room) -> None:
        if room.isconnected():
            self.reason, me = self.reason or "agent_hung_up", room.local_participant
            # The SDK never frees a track that is still published when the server puts its owner out.
            leaving = [asyncio.create_task(me.unpublish_track(sid)) for sid in me.track_publications]
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*leaving, return_exceptions=True), 1)

    async def _finish_writes(self) -> None:
        loop = self._loop
        if not loop.stopped:
            loop.dispatch(events.Closed())
            self._handles.finish(interrupted=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(loop.until(lambda: not loop.view.writing), LAST_WRITES)
            loop.stop()
            self._speech.close()

    async def _hang_up(self, reason: str, apologise: bool) -> None:
        session, self.reason = self._session, reason
        self._models.mute()
        try:
            if apologise and not self._loop.view.person:  # the call goes on without the agent
                self._speech.stop()
                language = self._loop.view.language
                recording = self._definition.apology_in(language.code) or language.phrases.recording(
                    "apology"
                )
                audio = audio_frames_from_file(str(recording), sample_rate=APOLOGY_RATE)
                await asyncio.wait_for(
                    session.say(language.phrases.say("apology"), audio=audio), LONGEST_APOLOGY
                )
            if self._room.room:
                await asyncio.sleep(IN_FLIGHT)
        finally:
            if job := get_job_context(required=False):
                session.once("close", lambda _: job.shutdown(reason))
                # Closing waits for the agent's own on_exit, which may be the very thing that hangs.
                asyncio.get_running_loop().call_later(LONGEST_CLOSE, job.shutdown, reason)
            self._handles.finish()
            session.shutdown(drain=False)

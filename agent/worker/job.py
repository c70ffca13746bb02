"""One call, from joining the room to dropping the line. It runs on the call's own thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import aiohttp
import structlog
from livekit import api
from livekit.agents import AutoSubscribe, JobContext
from livekit.agents.utils import http_context
from livekit.agents.voice.room_io import RoomOptions

from onevoice.definition.model import Definition
from onevoice.models import Models
from onevoice.router.entries import Entry
from onevoice.session.agent_session import AgentSession
from onevoice.settings import LiveKit
from onevoice.tools.call import Call
from onevoice.tools.frontend import json_object
from onevoice.worker.caller import NoCaller, find_caller, number_of

API_TIMEOUT = 10.0
log = structlog.get_logger(__name__)


def server_api(livekit: LiveKit) -> api.LiveKitAPI:
    # With failover, a request would be replayed at hosts that the operator never named.
    timeout = aiohttp.ClientTimeout(total=API_TIMEOUT)
    return api.LiveKitAPI(livekit.url, livekit.key, livekit.secret, timeout=timeout, failover=False)


@dataclass(frozen=True)
class Calls:
    """What every call of a worker shares. `agent` is asked anew for each call."""

    livekit: LiveKit
    models: Models
    agent: Callable[[], Definition]
    observe: Callable[[Entry], None] | None = None

    async def answer(self, job: JobContext) -> None:
        structlog.contextvars.bind_contextvars(call=job.job.id)
        dialers = self.models.dialers(http_context.http_session())
        dialers[0].dial()
        job.add_shutdown_callback(dialers[0].aclose)
        await job.connect(auto_subscribe=AutoSubscribe.AUDIO_ONLY)

        metadata = json_object(job.job.metadata)
        if job.job.metadata.strip() and not metadata:
            log.warning("the dispatch's metadata gives no fields; it should be a JSON object")
        log.debug("waiting for the caller")
        typed: list[str] = []
        try:
            caller = await find_caller(job.room, metadata, on_text=typed.append)
        except NoCaller as cause:
            log.info("no call", cause=str(cause))
            job.shutdown("no caller")
            return
        job.proc.userdata["answered"] = True

        definition = self.agent()
        model, *fallbacks = self.models.for_call(definition, dialers)
        session = AgentSession[Any](
            llm=model,
            fallbacks=fallbacks,
            rules=definition,
            call=Call(job.job.id, metadata, number_of(caller)),
        )
        if self.observe:
            session.observe(self.observe)
        session.on("close", lambda _: job.shutdown("the session closed"))
        options = RoomOptions(participant_identity=caller.identity, participant_kinds=[caller.kind])
        await session.start(room=job.room, room_options=options)
        log.info("call answered")
        if typed:
            session.generate_reply(user_input="\n".join(typed))

    async def hang_up(self, job: JobContext) -> None:
        """A phone line stays open when the agent leaves. An agent that was put out leaves the room be."""
        if not job.proc.userdata.get("answered"):
            return
        log.info("call ended", call=job.job.id)
        if job.room.isconnected():
            async with server_api(self.livekit) as server:
                try:
                    await server.room.delete_room(api.DeleteRoomRequest(room=job.room.name))
                except api.TwirpError as error:
                    if error.code != api.TwirpErrorCode.NOT_FOUND:
                        raise

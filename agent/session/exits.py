"""A tool that says goodbye and then hangs up must not cut off its own goodbye.

Its `await` returned before the words were spoken, so the waiting is done at the ways out of a job instead.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from livekit import api
from livekit.agents import JobContext

from onevoice.session.ending import IN_FLIGHT

if TYPE_CHECKING:
    from onevoice.session.driver import Driver


def guard(job: JobContext, driver: "Driver") -> None:
    def after_speech(leave: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        async def wait_then_leave(*args: Any, **kwargs: Any) -> Any:
            if driver.runner.origin:
                await driver.runner.heard()
                await asyncio.sleep(IN_FLIGHT)
            return await leave(*args, **kwargs)

        return wait_then_leave

    delete_room = job.api.room.delete_room

    async def unpublish_then_delete(request: api.DeleteRoomRequest, *args: Any, **kwargs: Any) -> Any:
        if request.room == job.room.name and job.room.isconnected():
            ending, me = driver.session.ending, job.room.local_participant
            ending.reason = ending.reason or "agent_hung_up"
            # The SDK never frees a track that is still published when the server puts its owner out.
            leaving = [asyncio.create_task(me.unpublish_track(sid)) for sid in me.track_publications]
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*leaving, return_exceptions=True), 1)
        return await delete_room(request, *args, **kwargs)

    job.api.room.delete_room = unpublish_then_delete  # type: ignore[method-assign, assignment]
    for owner, name in (
        (job.api.room, "delete_room"),
        (job.api.room, "remove_participant"),
        (job.api.sip, "transfer_sip_participant"),
        (job.room, "disconnect"),
    ):
        setattr(owner, name, after_speech(getattr(owner, name)))

    shutdown = job.shutdown

    def shutdown_when_heard(*args: Any, **kwargs: Any) -> None:
        if driver.runner.origin:
            driver.new_handle().add_done_callback(lambda _: shutdown(*args, **kwargs))
        else:
            shutdown(*args, **kwargs)

    job.shutdown = shutdown_when_heard  # type: ignore[method-assign]

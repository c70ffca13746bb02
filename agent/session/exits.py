"""A tool that says goodbye and then hangs up must not cut off its own goodbye.

Its `await` returned before the words were spoken, so the waiting is done at the ways out of a job instead.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from livekit.agents import JobContext

if TYPE_CHECKING:
    from onevoice.session.driver import Driver


def guard(job: JobContext, driver: "Driver") -> None:
    def after_speech(leave: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        async def wait_then_leave(*args: Any, **kwargs: Any) -> Any:
            if driver.runner.origin:
                await driver.runner.heard()
            return await leave(*args, **kwargs)

        return wait_then_leave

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

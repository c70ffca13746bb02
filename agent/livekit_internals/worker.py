"""What lets one process carry many calls."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from livekit import agents, rtc
from livekit.agents.ipc import job_proc_lazy_main


def move_here(source: rtc.AudioSource) -> None:
    """A source is tied to the loop that made it, and a later call must be able to publish it again."""
    source._loop = asyncio.get_running_loop()


_job_thread = threading.local()
_thread_main = job_proc_lazy_main.thread_main


def detach_job_threads() -> None:
    """LiveKit would wait for ever for a job's thread that is blocked, and so would Python as it exits."""

    def run(arguments: job_proc_lazy_main.ThreadStartArgs) -> None:
        once = threading.Lock()

        def let_go() -> None:
            if once.acquire(blocking=False):
                arguments.join_fnc()

        _job_thread.let_go = let_go
        try:
            _thread_main(replace(arguments, join_fnc=let_go))
        except (Exception, asyncio.CancelledError):
            # A job that is watched may have had its loop stopped under it, on purpose.
            if hasattr(_job_thread, "let_go"):
                raise

    def start(args: job_proc_lazy_main.ThreadStartArgs) -> None:
        threading.Thread(target=run, args=[args], name="job", daemon=True).start()

    job_proc_lazy_main.thread_main = start


def adopt_job_thread() -> Callable[[], None]:
    """Call it on a job's thread. It returns what tells the worker that the job is over."""
    return vars(_job_thread).pop("let_go")  # type: ignore[no-any-return]


def empty(job: agents.JobContext) -> None:
    """Frees what an ended job holds, though a thread that never ends still refers to it."""
    room: Any = job.room
    for handler in job._handlers_with_filter:
        handler.removeFilter(job._log_filter)
    job.proc.userdata.clear()
    for name in vars(job).keys() - {"_proc", "_log_fields"}:  # a line that is being logged may read those
        delattr(job, name)
    room.__del__()
    room.__dict__ = {"_ffi_handle": None}
    rtc.EventEmitter.__init__(room)  # its track stops listening to it when a later call publishes that


def calls_in_progress(server: agents.AgentServer) -> set[str]:
    """Their jobs' ids. `active_jobs` also has those that are only running their shutdown callbacks."""
    runners: list[Any] = server._proc_pool.processes
    return {
        each.running_job.job.id for each in runners if each.running_job and not each._shutting_down_fut.done()
    }


def is_registered(server: agents.AgentServer) -> bool:
    """LiveKit's own health check goes on saying yes for a while after the connection is lost."""
    return server.id != "unregistered" and not server._connecting

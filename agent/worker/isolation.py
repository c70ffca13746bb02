"""Chooses how a worker keeps its calls apart."""

from concurrent.futures import ThreadPoolExecutor

import structlog

from onevoice.definition import importer
from onevoice.definition.call_copy import with_own_code
from onevoice.definition.model import Definition
from onevoice.errors import origin
from onevoice.settings import Settings
from onevoice.worker.job import Calls
from onevoice.worker.job_processes import JobProcesses, OpenCalls
from onevoice.worker.job_threads import JobThreads

Jobs = JobThreads | JobProcesses
log = structlog.get_logger(__name__)


def jobs_for(settings: Settings, calls: Calls, open_calls: OpenCalls) -> Jobs:
    if settings.isolation == "process":
        return JobProcesses(open_calls)
    if settings.isolation == "thread" and (error := _why_no_copy(calls.agent())):
        log.warning(
            "the agent's code cannot be imported again on a thread, so each call gets a process",
            error=f"{type(error).__name__}{origin(error)}",
        )
        return JobProcesses(open_calls)
    return JobThreads(calls, copies_code=settings.isolation == "thread")


def _why_no_copy(definition: Definition) -> BaseException | None:
    """A module may register a metric, which a process allows once, or a handler for a signal."""
    with ThreadPoolExecutor() as thread:
        copy = thread.submit(with_own_code, definition)
    if not (error := copy.exception()) and (module := copy.result().module):
        importer.forget(module)
    return error

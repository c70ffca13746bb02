"""A thread for each call, each with its own copy of the agent's code."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

import structlog
from livekit.agents import JobContext, JobProcess

from onevoice.definition import importer
from onevoice.definition.call_copy import with_own_code
from onevoice.definition.model import Definition
from onevoice.livekit_internals.worker import adopt_job_thread, detach_job_threads
from onevoice.worker.job import Calls
from onevoice.worker.job_watch import JobWatch

log = structlog.get_logger(__name__)


class JobThreads:
    def __init__(self, calls: Calls, *, copies_code: bool) -> None:
        self._calls, self._copies_code = calls, copies_code
        detach_job_threads()

    def set_up(self, process: JobProcess) -> None:
        """LiveKit runs this on the next call's thread, before there is a caller to wait for it."""
        if self._copies_code:
            with suppress(Exception, SystemExit):  # it is tried again for the caller
                process.userdata["definition"] = with_own_code(self._calls.agent())

    async def answer(self, job: JobContext) -> None:
        watch, definition = JobWatch(adopt_job_thread()), self._calls.agent()
        if self._copies_code and definition.module:
            try:
                definition = job.proc.userdata.pop("definition", None) or with_own_code(definition)
                assert definition.module
                watch.on_closed.append(partial(importer.forget, definition.module))
            except (Exception, SystemExit):
                log.exception("the agent's code could not be imported for a call")
                definition = replace(definition, record=_not_imported)
        await self._calls.answer(job, definition, watch)

    async def hang_up(self, job: JobContext) -> None:
        await self._calls.hang_up(job)


def _not_imported(_: object) -> None:
    """As when `record` fails, another job tries, and in the end the caller gets the apology."""
    raise ImportError


def why_no_copy(definition: Definition) -> BaseException | None:
    """Some code can be imported only once in a process, or only on its main thread."""
    with ThreadPoolExecutor() as thread:
        copy = thread.submit(with_own_code, definition)
    if not (error := copy.exception()) and (module := copy.result().module):
        importer.forget(module)
    return error

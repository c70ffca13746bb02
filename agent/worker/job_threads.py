"""A thread for each call, each with its own copy of the agent's code."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import ModuleType

import structlog
from livekit.agents import JobContext, JobExecutorType, JobProcess

from onevoice.definition import importer
from onevoice.definition.call_copy import with_own_code
from onevoice.livekit_internals.worker import adopt_job_thread, detach_job_threads
from onevoice.worker.job import Calls
from onevoice.worker.job_watch import LAST_THREADS, JobWatch

log = structlog.get_logger(__name__)


class JobThreads:
    executor = JobExecutorType.THREAD

    def __init__(self, calls: Calls, *, copies_code: bool) -> None:
        self._calls, self._copies_code = calls, copies_code
        self._stopping = False
        detach_job_threads()

    def stop(self) -> None:
        self._stopping = True

    def set_up(self, process: JobProcess) -> None:
        """LiveKit runs this on the next call's thread, before there is a caller to wait for it."""
        if self._copies_code:
            with suppress(Exception, SystemExit):  # it is tried again for the caller
                process.userdata["definition"] = with_own_code(self._calls.agent())

    async def answer(self, job: JobContext) -> None:
        watch, definition = JobWatch(adopt_job_thread(), lambda: self._stopping), self._calls.agent()
        if self._copies_code and definition.module:
            try:
                definition = job.proc.userdata.pop("definition", None) or with_own_code(definition)
                assert definition.module
                watch.on_over.append(partial(_forget_soon, definition.module))
            except (Exception, SystemExit):
                log.exception("the agent's code could not be imported for a call")
                definition = replace(definition, record=_not_imported)
        await self._calls.answer(job, definition, watch)

    async def hang_up(self, job: JobContext) -> None:
        await self._calls.hang_up(job)


def _forget_soon(module: ModuleType) -> None:
    """Its code may have started threads of its own, which need its globals."""
    timer = threading.Timer(LAST_THREADS, importer.forget, [module])
    timer.daemon = True
    timer.start()


def _not_imported(_: object) -> None:
    """As when `record` fails, another job tries, and in the end the caller gets the apology."""
    raise ImportError

"""A process for each call. Each has its own journal, log and model clients, and reports its metrics."""

import asyncio
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from livekit.agents import JobContext, JobExecutorType, JobProcess

from onevoice.observability import child_metrics
from onevoice.worker import ffi_events
from onevoice.worker.job import Calls
from onevoice.worker.job_watch import LAST_THREADS, JobWatch

OpenCalls = Callable[[], AbstractContextManager[Calls]]
LAST_LINES = 2.0  # seconds


class JobProcesses:
    """`open_calls` is pickled, and called in each process. So are `set_up`, `answer` and `hang_up`."""

    executor = JobExecutorType.PROCESS

    def __init__(self, open_calls: OpenCalls) -> None:
        stopped, running = multiprocessing.Pipe(duplex=False)
        self.set_up, self.answer, self.hang_up = partial(_set_up, open_calls, stopped.poll), _answer, _hang_up
        self.stop = running.close
        child_metrics.receive()


def _set_up(open_calls: OpenCalls, is_stopping: Callable[[], bool], process: JobProcess) -> None:
    to_worker, closing = logging.root.handlers.pop(), ExitStack()  # LiveKit's line for log records
    closing.callback(to_worker.thread.join, LAST_LINES)  # type: ignore[attr-defined]
    closing.callback(to_worker.close)
    closing.enter_context(child_metrics.sending(to_worker))
    process.userdata.update(
        calls=closing.enter_context(open_calls()), closing=closing, is_stopping=is_stopping
    )
    ffi_events.route()


async def _answer(job: JobContext) -> None:
    own, once = dict(job.proc.userdata), threading.Lock()

    def end_process() -> None:
        with once:
            try:
                own["closing"].close()
                _join_threads(0 if own["is_stopping"]() else LAST_THREADS)
            finally:
                os._exit(0)

    def close_loop() -> None:
        close()
        end_process()

    watch, loop = JobWatch(end_process, own["is_stopping"]), asyncio.get_running_loop()
    close, loop.close = loop.close, close_loop  # type: ignore[method-assign]
    await own["calls"].answer(job, own["calls"].agent(), watch)


def _join_threads(seconds: float) -> None:
    """Python would wait for ever for the thread of a tool that hangs."""
    deadline = time.monotonic() + seconds
    for thread in set(threading.enumerate()) - {threading.current_thread(), threading.main_thread()}:
        if not thread.daemon:
            thread.join(deadline - time.monotonic())


async def _hang_up(job: JobContext) -> None:
    await job.proc.userdata["calls"].hang_up(job)

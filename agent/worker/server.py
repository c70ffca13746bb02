"""Registers with LiveKit, admits calls, and stops without dropping them."""

import asyncio
import gc
import math
import os
import signal
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress

import structlog
from livekit.agents import AgentServer, JobRequest

from onevoice.errors import Problem
from onevoice.livekit_internals.worker import calls_in_progress, is_registered
from onevoice.observability import health, metrics
from onevoice.session.setup import setup_of
from onevoice.settings import Settings, SettingsError
from onevoice.worker import ffi_events
from onevoice.worker.isolation import Jobs
from onevoice.worker.job import Calls
from onevoice.worker.job_threads import JobThreads
from onevoice.worker.races import first_of
from onevoice.worker.rescue import watching
from onevoice.worker.rooms import check_server
from onevoice.worker.waiting_line import WaitingLine

REGISTER_TIMEOUT = 60.0
# LiveKit's server stops offering calls at a load of 0.7 and hears of a change seconds late. So the load
# stays below that and only spreads the calls, and the cap is kept by refusing.
FULL_LOAD = 0.6
YOUNG_OBJECTS = 700  # Python's own threshold, which the command line raises. A collection must be short
SWEEP = 1.0  # seconds
LONGEST_SHUTDOWN = 120.0  # a job keeps shorter limits of its own
# Once, in the process from which the calls' own are forked.
PRELOADED = [__name__, "onevoice.worker.agents", "livekit.plugins.openai"]
EXIT_WAIT = 3.0  # seconds for the agent's threads and exit handlers
log = structlog.get_logger(__name__)


class Worker:
    def __init__(self, name: str, calls: Calls, settings: Settings, jobs: Jobs | None = None) -> None:
        self._jobs = jobs = jobs or JobThreads(calls, copies_code=False)
        self._name, self._calls, self._settings = name, calls, settings
        self._admitting: set[str] = set()
        self._line = WaitingLine(name, calls, settings, self._has_room)
        # A realtime model needs none of LiveKit's 250 MB of local models. A pipeline loads its own on use.
        os.environ.setdefault("LIVEKIT_AGENTS_PRELOAD_LOCAL_INFERENCE", "0")
        # LiveKit's stall monitor walks the frames of a running thread, which can crash the whole process.
        os.environ.setdefault("LIVEKIT_AGENTS_LOOP_BLOCK_WARN_MS", "0")
        ffi_events.route()
        self._server = AgentServer(
            job_executor_type=jobs.executor,
            preload_modules=PRELOADED,
            shutdown_process_timeout=LONGEST_SHUTDOWN,
            setup_fnc=jobs.set_up,
            num_idle_processes=1,
            load_fnc=lambda server: FULL_LOAD * len(calls_in_progress(server)) / settings.max_calls,
            load_threshold=math.inf,
            ws_url=calls.livekit.url,
            api_key=calls.livekit.key,
            api_secret=calls.livekit.secret,
            # LiveKit's own health server cannot be left out, and stays "OK" through a drain.
            host="127.0.0.1",
            port=0,
            initialize_process_timeout=REGISTER_TIMEOUT,
        )
        self._server.rtc_session(
            jobs.answer, agent_name=name, on_request=self._admit, on_session_end=jobs.hang_up
        )

    @asynccontextmanager
    async def registered(self) -> AsyncIterator[asyncio.Task[None]]:
        """Gives a task that ends if LiveKit is lost for good. Leaving ends the calls in progress."""
        settings, server = self._settings, self._server
        metrics.CAPACITY.set(settings.max_calls)
        metrics.READY.set_function(lambda: self._state() == "ready")
        metrics.DRAINING.set_function(lambda: server.draining)
        metrics.JOURNAL_AWAY.set_function(lambda: self._calls.journal.writer.away)
        async with (
            health.serving(settings.host, settings.port, self._state) as port,
            self._running() as running,
        ):
            gc.set_threshold(YOUNG_OBJECTS)
            metrics.ACTIVE.set_function(lambda: len(calls_in_progress(server)))
            log.info("registered", agent=self._name, health_port=port)
            yield running

    def _state(self) -> str:
        return (
            "draining"
            if self._server.draining
            else "ready"
            if is_registered(self._server)
            else "unregistered"
        )

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[asyncio.Task[None]]:
        await check_server(self._calls.livekit)
        await self._calls.models.check(setup_of(self._calls.agent()))
        ready = asyncio.get_running_loop().create_future()
        self._server.once("worker_registered", lambda *_: ready.set_result(None))
        running = asyncio.create_task(self._run())
        try:
            await asyncio.wait(
                [running, ready], timeout=REGISTER_TIMEOUT, return_when=asyncio.FIRST_COMPLETED
            )
            if running.done():
                running.result()
            if not ready.done():
                raise SettingsError(
                    "LIVEKIT_URL answers requests but takes no worker. Does a proxy block WebSockets?"
                )
            calls = self._calls
            with watching(self._name, calls.livekit, calls.journal) if calls.rescues else nullcontext():
                async with self._line.running():
                    yield running
        finally:
            self._jobs.stop()
            await self._server.aclose()
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    async def serve(self) -> None:
        """The first SIGTERM or Ctrl-C lets the calls in progress finish. A second ends them."""
        signals: asyncio.Queue[None] = asyncio.Queue()
        on_stop_signal(lambda: signals.put_nowait(None))
        self._server.once("worker_registered", _freeze_libraries)
        async with self.registered() as running:
            await first_of(asyncio.shield(running), signals.get(), self._sweep())
            log.info("draining", calls=len(calls_in_progress(self._server)))
            with suppress(TimeoutError):
                await first_of(self._drain(), signals.get())
        log.info("stopped")

    async def _drain(self) -> None:
        await asyncio.gather(
            first_of(self._server.drain(self._settings.drain_seconds), self._calls_ended()),
            self._line.emptied(),
        )

    async def _calls_ended(self) -> None:
        """LiveKit would also wait for the jobs that only have a tool left, which may never end."""
        while True:
            await asyncio.sleep(SWEEP)
            if not (self._admitting or calls_in_progress(self._server)):
                return

    async def _sweep(self) -> None:
        """An ended call is a cycle of objects, and its native thread ticks on until they are collected."""
        lately = deque[set[str]](maxlen=2)  # a job's thread outlives its place in the list
        while True:
            await asyncio.sleep(SWEEP)
            jobs = {each.job.id for each in self._server.active_jobs}
            if any(before - jobs for before in lately):
                gc.collect()
            lately.append(jobs)

    async def _run(self) -> None:
        try:
            await self._server.run()
        except RuntimeError as error:
            raise Problem(f"LIVEKIT_URL: {error}") from None

    def _has_room(self) -> bool:
        taken = self._admitting | calls_in_progress(self._server)
        return len(taken) < self._settings.max_calls and not self._server.draining

    async def _admit(self, request: JobRequest) -> None:
        if await self._line.is_ahead_of(request.job) or not self._has_room():
            log.warning("call refused", cause="ONEVOICE_MAX_CALLS is reached, or others are waiting")
            metrics.REFUSED.inc()
            await request.reject(terminate=False)  # so that LiveKit tries another worker
            self._line.refused(request.job)
            return
        self._admitting.add(request.id)
        try:
            await request.accept()
        finally:
            self._admitting.discard(request.id)


def on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def exit_soon() -> None:
    """Python would wait for ever for the thread of a tool that hangs."""
    timer = threading.Timer(EXIT_WAIT, os._exit, [0])
    timer.daemon = True
    timer.start()


def _freeze_libraries(*_: object) -> None:
    """A collection stops every call, and would take a tenth of a second to walk them. No call is here yet."""
    gc.collect()
    gc.freeze()

"""Sees that a job ends and frees what it holds, whatever the agent's code does."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import structlog

from onevoice.session.agent_code import CANCEL_WAIT, AgentCode, interrupt

PING_EVERY = 0.5  # seconds
MOST_MISSED = 20  # pings in a row. They are counted, and not timed, since a whole process can be held up
LAST_CALLBACKS = 30.0  # seconds for a job's shutdown callbacks
LAST_THREADS = 10.0  # after which LiveKit would kill a job's process
log = structlog.get_logger(__name__)


class JobWatch:
    """Make it on the job's loop. `let_go` tells the worker that the job is over, though its thread is not."""

    def __init__(self, let_go: Callable[[], object], worker_is_stopping: Callable[[], bool]) -> None:
        self._worker_is_stopping = worker_is_stopping
        # A shutdown callback that keeps its own limit. It is given a way to ask whether to hurry.
        self.last_work: Callable[[Callable[[], bool]], Awaitable[None]] | None = None
        self._loop: Any = asyncio.get_running_loop()
        self._thread, self._let_go = threading.current_thread(), let_go
        # These are called on the watch's own thread.
        self.on_stuck: list[Callable[[], object]] = []
        self.on_over: list[Callable[[], object]] = []  # each frees what a thread that never ends would keep
        self._closed, self._missed = threading.Event(), 0
        self._code = AgentCode.here()
        self._code.own_loop()
        self._close_loop, self._loop.close = self._loop.close, self._close  # type: ignore[method-assign]
        self._last = asyncio.create_task(self._stop_code_at_the_end())
        threading.Thread(target=self._watch, name="job-watch", daemon=True).start()

    async def shutting_down(self) -> None:
        """Make it a shutdown callback. It sets a limit on the others."""

        def give_up() -> None:
            log.error("a shutdown callback is taking too long, and is cancelled")
            self._let_go()

        if self.last_work:
            await self.last_work(self._worker_is_stopping)
        self._loop.call_later(LAST_CALLBACKS, give_up)

    async def _stop_code_at_the_end(self) -> None:
        """LiveKit cancels every task after the last shutdown callback, and would wait for all of them."""
        try:
            await asyncio.Future()
        finally:
            self._loop.set_exception_handler(lambda *_: None)  # such as a client that was never closed
            self._loop.call_later(2 * CANCEL_WAIT, self._loop.stop)
            await self._code.stop_tasks()

    def _close(self) -> None:
        """asyncio would leave open the connections of a client that was never closed."""
        try:
            for transport in self._transports():
                with suppress(Exception):
                    transport.abort()
            self._loop.stop()
            self._loop.run_forever()
            for task in asyncio.all_tasks(self._loop):  # such as a pool's, to connect again
                with suppress(Exception):
                    task.get_coro().close()
        finally:
            self._close_loop()
            self._closed.set()

    def _transports(self) -> list[Any]:
        return list(getattr(self._loop, "_transports", {}).values())

    def _answer_ping(self) -> None:
        self._missed = 0

    def _watch(self) -> None:
        while not self._closed.wait(PING_EVERY) and self._missed < MOST_MISSED:
            self._missed += 1
            with suppress(RuntimeError):  # it has just closed
                self._loop.call_soon_threadsafe(self._answer_ping)
        if not self._closed.is_set():
            self._abandon()
        self._code.stand_in.give_up()
        self._let_go()
        self._code.stop_threads(LAST_THREADS)
        for callback in self.on_over:
            callback()
        self.on_stuck, self.on_over, self.last_work = [], [], None
        del self._last

    def _abandon(self) -> None:
        log.error("a call's event loop is blocked, so its job is given up")
        for callback in self.on_stuck:
            callback()
        for transport in self._transports():
            with suppress(Exception):
                transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        interrupt(self._thread)
        self._closed.wait(4 * CANCEL_WAIT)

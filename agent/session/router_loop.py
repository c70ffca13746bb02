"""Runs the router: gives it events and the time, passes its commands on, and sets its timer."""

import asyncio
import contextvars
import secrets
import time
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import structlog

from onevoice.router import commands, events
from onevoice.router.entries import Body, Entry, SignalFired, ToolEnded
from onevoice.router.router import Router

log = structlog.get_logger(__name__)


def new_id() -> str:
    return secrets.token_hex(12)


class RouterLoop:
    def __init__(
        self,
        make_router: Callable[[float], Router],
        *,
        carry_out: Callable[[commands.Command], None],
        after_events: Callable[[], None],
        line_in_use: Callable[[], bool],
    ) -> None:
        """`make_router` is given the time."""
        self._epoch = time.time() - time.monotonic()  # entries get the wall's time, which must never jump
        self._router = make_router(self.now)
        self._carry_out, self._after_events, self._line_in_use = carry_out, after_events, line_in_use
        self.view = self._router.view
        self.stopped = False
        self._observers: list[Callable[[Entry], None]] = []
        self._context = contextvars.copy_context()
        self._events: deque[events.Event] = deque()
        self._timer: tuple[float, asyncio.TimerHandle] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._moved = asyncio.Event()

    @property
    def now(self) -> float:
        return self._epoch + time.monotonic()

    def take_context(self) -> None:
        """From now on, tools see the context variables of the code that calls this."""
        self._context = contextvars.copy_context()

    def dispatch(self, event: events.Event) -> None:
        """An event that comes while a command is being carried out waits for the rest of those commands."""
        if not self.stopped:
            self._events.append(event)
            if len(self._events) == 1:
                # In the call's own context, so that nothing started from here passes for a tool's code.
                self._context.copy().run(self._work)

    def dispatch_late(self, event: events.ToolFinished) -> None:
        """After the call has ended, only a write's end and its signals are still of use."""
        for command in self._router.handle(event, self.now):
            if isinstance(command, commands.Log) and isinstance(command.entry.body, ToolEnded | SignalFired):
                self._publish(command.entry)

    def observe(self, observer: Callable[[Entry], None]) -> None:
        self._observers.append(observer)

    def log(self, body: Body) -> None:
        self._publish(Entry.of(body, self.now, self.view.turn, self.view.agent.agent))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """The task is cancelled when the call ends."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def until(self, holds: Callable[[], bool]) -> None:
        while not holds() and not self.stopped:
            self._moved.clear()
            await self._moved.wait()

    async def at_rest(self) -> None:
        await self.until(lambda: self.view.resting or self.view.closed)

    def stop(self) -> None:
        self.stopped = True
        self._moved.set()
        self._set_timer(None)

    def cancel_tasks(self) -> None:
        for task in self._tasks - {asyncio.current_task()}:
            task.cancel()

    def _work(self) -> None:
        try:
            while self._events:
                for command in self._router.handle(self._events[0], self.now):
                    if isinstance(command, commands.Log):
                        self._publish(command.entry)
                    else:
                        self._carry_out(command)
                self._events.popleft()
        except Exception:
            # The state can no longer be trusted, and the caller must not be left in silence.
            log.exception("the router failed")
            self._events.clear()
            if not self.view.closed:
                with suppress(Exception):
                    self._router.handle(events.Closed(), self.now)
                self._carry_out(commands.HangUp("internal_error", apologise=True))
        self._set_timer(self.view.deadline)
        self._moved.set()
        self._after_events()

    def _set_timer(self, deadline: float | None) -> None:
        # A timer that is early is simply set again, so most events leave it alone.
        if self._timer and (deadline is None or deadline < self._timer[0]):
            self._timer[1].cancel()
            self._timer = None
        if deadline is not None and self._timer is None:
            self._timer = (
                deadline,
                asyncio.get_running_loop().call_later(deadline - self.now, self._tick, deadline),
            )

    def _tick(self, due: float) -> None:
        self._timer = None
        if self.now - due > 0.5:
            self._set_timer(self.now + 0.05)  # the loop was blocked: first hear what came meanwhile
        else:
            self.dispatch(events.TimePassed(line_in_use=self._line_in_use()))

    def _publish(self, entry: Entry) -> None:
        for observer in self._observers:
            try:
                observer(entry)
            except Exception:
                log.exception("an observer failed", kind=entry.kind)

"""Keeps a call's event loop turning while an `async def` of the agent's blocks it.

The agent's code runs on the loop's own thread, as it does on LiveKit. If one step of it, from one `await` to
the next, takes too long, a stand-in thread runs the same loop meanwhile. Only one thread has the loop at a
time: a profile function follows the blocked thread, and makes it wait for the loop again before it enters a
coroutine, asyncio, LiveKit or the session.

asyncio has no public way to move a running loop between threads, so this uses its private attributes.
"""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE
from types import CodeType, FrameType
from typing import Any, TypeVar

import structlog

from onevoice.logs import log_context

LOOK = 0.02  # seconds between looks at a step
LOOKS = 5  # in a row at one step. They are counted, and not timed, since a whole process can be held up
IDLE_LOOKS = 50  # at no step, after which the watching thread ends
LAST_SECONDS = 1.5  # for the tasks of a loop whose own thread has not come back to close it
USES_LOOP = ("asyncio.", "livekit.", "onevoice.session.", "onevoice.worker.", "onevoice.livekit_internals.")
ASYNC = CO_COROUTINE | CO_ASYNC_GENERATOR
T = TypeVar("T")
log = structlog.get_logger(__name__)


class Code(Enum):
    """What a frame is running."""

    USES_LOOP = auto()
    MAY_BLOCK = auto()
    HOLDS_LOCK = auto()  # one that the stand-in may need, so nothing under it can wait for the loop


class Step:
    """One run of a coroutine, up to its next pause."""

    def __init__(self, stand_in: "StandIn", name: str) -> None:
        self.name, self.thread, self.began = name, threading.current_thread(), stand_in.loop.time()
        self.running = Code.USES_LOOP
        self.lent = False  # another thread has the loop
        self.task: asyncio.Task[Any] | None = None  # while it is lent
        self.callbacks_due = 0  # when it was lent
        self.logs_as = log_context.get({})
        self._stand_in = stand_in
        self._outer: dict[FrameType, Code] = {}  # what was running when each frame was entered
        self._plain: dict[int, CodeType] = {}  # by id, since a code object is slow to hash

    def follow(self, frame: FrameType, event: str, arg: Any) -> None:
        """The profile function. It sets `running` before it reads `lent`, and `_borrow` does the reverse."""
        if event == "c_call":
            if self.lent and self.running is Code.MAY_BLOCK and arg.__module__ == "_asyncio":
                self._stand_in.take_back(self)
        elif id(frame.f_code) not in self._plain and event in ("call", "return"):
            self._cross(frame, entering=event == "call")

    def _cross(self, frame: FrameType, *, entering: bool) -> None:
        if (code := _code_of(frame)) is None:
            self._plain[id(frame.f_code)] = frame.f_code
            return
        if entering:
            outer = self._outer[frame] = self.running
        else:
            # A coroutine that `throw` has resumed was never announced as entered.
            outer, code = self._outer.pop(frame, Code.USES_LOOP), _code_of(frame.f_back or frame)
        self.running = outer if outer is Code.HOLDS_LOCK else code or outer
        awaits = self.running is Code.MAY_BLOCK and frame.f_code.co_flags & ASYNC
        if (awaits or self.running is Code.USES_LOOP) and self.lent:
            self._stand_in.take_back(self)


def _code_of(frame: FrameType) -> Code | None:
    """None for a plain function, which is whatever its caller is."""
    code, module = frame.f_code, frame.f_globals.get("__name__") or ""
    if module == "logging" or code.co_name == "__del__":
        return Code.HOLDS_LOCK
    if module.startswith(USES_LOOP):
        return Code.USES_LOOP
    return Code.MAY_BLOCK if code.co_flags & ASYNC else None


def in_step() -> bool:
    """Whether the agent's own code is what called this."""
    return isinstance(getattr(sys.getprofile(), "__self__", None), Step)


class StandIn:
    """Make it on the thread that runs the loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop: Any = loop
        self.blocked: set[Step] = set()
        self.closes_loop = False  # when it is stopped while its own thread is blocked
        self._home, self._generator_hooks = threading.current_thread(), sys.get_asyncgen_hooks()
        self._changed, self._reported = threading.Condition(), set[str]()
        self._step: Step | None = None  # the one that has the loop
        self._watched = self._home_waits = self._stop_due = self._closing = self._given_up = False

    def run(self, name: str, resume: Callable[..., T], *arguments: Any) -> T:
        """Runs one step. `name` is for the log."""
        if sys.getprofile() is not None or not isinstance(self.loop, asyncio.BaseEventLoop):
            return resume(*arguments)  # within another step, under a profiler, or on uvloop
        step = Step(self, name)
        self._watch(step)
        sys.setprofile(step.follow)
        try:
            return resume(*arguments)
        finally:
            sys.setprofile(None)
            step.running = Code.USES_LOOP
            self.take_back(step)
            self._step = None

    def give_up(self) -> None:
        """No blocked thread will get the loop again. Each ends when it asks."""
        with self._changed:
            self._given_up = True
            self._changed.notify_all()

    # The blocked thread

    def take_back(self, step: Step) -> None:
        with self._changed:
            if not step.lent:
                return
            with suppress(RuntimeError):  # the loop has closed
                self.loop.call_soon_threadsafe(self._hand_over, step)
            self._changed.wait_for(lambda: not step.lent or self._given_up)
            if step.lent:
                raise SystemExit
        self._occupy(step.callbacks_due)
        if step.task:
            asyncio.tasks._enter_task(self.loop, step.task)
        step.began = self.loop.time()
        self._watch(step)

    def _occupy(self, callbacks_due: int) -> None:
        """This thread goes on with a turn of the loop, which has counted callbacks that have run since."""
        nothing = asyncio.Handle(int, (), self.loop)
        nothing.cancel()
        self.loop._ready.extendleft([nothing] * callbacks_due)
        self.loop._thread_id = threading.get_ident()
        if threading.current_thread() is self._home:
            self.loop._stopping, self._stop_due = self.loop._stopping or self._stop_due, False

    # The thread that has the loop

    def _hand_over(self, step: Step) -> None:
        at_home, callbacks_due = threading.current_thread() is self._home, len(self.loop._ready)
        with self._changed:
            if not step.lent or self._closing or self._given_up:
                return
            self.blocked.discard(step)
            step.lent = False
            self._home_waits |= at_home
            self._changed.notify_all()
            if not at_home:
                raise SystemExit  # a stand-in's work is done, and the loop lets no other exception through
            self._changed.wait_for(lambda: not self._home_waits)
        self._occupy(callbacks_due)

    def _watch(self, step: Step) -> None:
        with self._changed:
            self._step = step
            watched, self._watched = self._watched, True
        if not watched:
            threading.Thread(target=self._stand_by, name="stand-in", daemon=True).start()

    # The stand-in

    def _stand_by(self) -> None:
        seen, looks = None, 0
        with self._changed:
            while seen or looks < IDLE_LOOKS or self._step:
                self._changed.wait(LOOK)
                seen, looks = self._step, looks + 1 if self._step is seen else 0
                if seen and looks >= LOOKS and self._borrow(seen):
                    break
            self._watched = False
        if seen:
            if seen.name not in self._reported:
                self._reported.add(seen.name)
                message = "an async function is blocking, so another thread runs its call"
                log.warning(message, function=seen.name, **seen.logs_as)
            del seen
            with suppress(SystemExit):
                self._run_loop()

    def _borrow(self, step: Step) -> bool:
        if self.loop.time() - step.began < LOOK * LOOKS:
            return False
        step.lent = True
        if step.running is Code.USES_LOOP or step is not self._step:
            step.lent = False
            return False
        self._step, step.callbacks_due = None, len(self.loop._ready)
        self.blocked.add(step)
        if sys.version_info < (3, 14) and (
            task := asyncio.current_task(self.loop)
        ):  # later, it is a thread's
            step.task = task
            asyncio.tasks._leave_task(self.loop, task)
        return True

    def _run_loop(self) -> None:
        loop = self.loop
        asyncio._set_running_loop(loop)
        sys.set_asyncgen_hooks(*self._generator_hooks)
        self._occupy(0)
        while not self._home_waits:
            self._stop_due, loop._stopping = self._stop_due or loop._stopping, False
            if self._stop_due and self.closes_loop:
                self._close()
                return
            loop._run_once()
        with self._changed:
            self._home_waits = False
            self._changed.notify_all()

    def _close(self) -> None:
        loop = self.loop
        for task in asyncio.all_tasks(loop):
            task.cancel()
        last = loop.create_task(asyncio.sleep(LAST_SECONDS))
        while not last.done():
            loop._run_once()
        self._closing, loop._thread_id = True, None
        asyncio._set_running_loop(None)
        loop.close()

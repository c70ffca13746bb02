"""Runs an agent's own code, so that it can neither hold up its call nor outlive it."""

import asyncio
import ctypes
import inspect
import threading
import time
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakSet

import structlog
from livekit.agents import Agent

from onevoice.errors import AGENT_PACKAGE
from onevoice.session.blocking import StandIn, in_step

LIBRARIES = ("livekit.", "onevoice.")
MOST_THREADS = 64  # of one call. asyncio's own pool is so small that a few hung tools would fill it
CANCEL_WAIT = 1.0  # seconds
LOOK_EVERY = 0.1
TURN_HOOK_WAIT = 8.0
T = TypeVar("T")
log = structlog.get_logger(__name__)


async def call_function(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls one of the agent's own. A plain one gets a thread."""
    code = AgentCode.here()
    if any(map(inspect.iscoroutinefunction, (function, getattr(function, "__wrapped__", None)))):
        value = function(*args, **kwargs)
    else:
        value = await asyncio.to_thread(code.on_thread, function, *args, **kwargs)
    if inspect.iscoroutine(value) and not _module_of(value).startswith(LIBRARIES):
        value = Supervised(code, value)
    return await value if inspect.isawaitable(value) else value


async def within(seconds: float, work: Coroutine[Any, Any, T], *, unless: Callable[[], bool] = bool) -> T:
    """Raises `TimeoutError` on time. `asyncio.wait_for` would wait for work that cannot be cancelled."""
    task = asyncio.create_task(work)
    try:
        while not (await asyncio.wait([task], timeout=seconds))[0]:
            if not unless():
                raise TimeoutError
        return task.result()
    finally:
        task.cancel()


def supervise_hooks(agent: Agent) -> None:
    """LiveKit calls these itself. The router already has limits for the first two."""

    def speaking() -> bool:
        return agent.session.agent_state == "speaking"

    def supervised(hook: Callable[..., Any], seconds: float | None) -> Callable[..., Any]:
        @wraps(hook)
        async def run(*args: Any, **kwargs: Any) -> Any:
            if not seconds:
                return await call_function(hook, *args, **kwargs)
            try:
                return await within(seconds, call_function(hook, *args, **kwargs), unless=speaking)
            except TimeoutError:
                log.error("a hook timed out, so the call goes on without it", hook=hook.__name__)

        return run

    for name, seconds in (("on_enter", None), ("on_exit", None), ("on_user_turn_completed", TURN_HOOK_WAIT)):
        hook = getattr(agent, name)
        if name not in vars(agent) and not hook.__module__.startswith(LIBRARIES):
            setattr(agent, name, supervised(hook, seconds))


class AgentCode:
    """All that an agent's code has under way on one event loop: its coroutines, tasks and threads."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.stand_in = StandIn(loop)
        self.coroutines = WeakSet[Supervised[Any]]()
        self.stopped = False
        self._threads: set[threading.Thread] = set()
        self._earlier_factory: Any = loop.get_task_factory()
        loop.set_task_factory(self._make_task)

    @classmethod
    def here(cls) -> "AgentCode":
        loop = asyncio.get_running_loop()
        known = getattr(loop.get_task_factory(), "__self__", None)
        return known if isinstance(known, cls) else cls(loop)

    def own_loop(self) -> None:
        """For a loop that is one call's alone, and ends with it whatever threads are still busy."""
        self.stand_in.closes_loop = True
        self.stand_in.loop.set_default_executor(_Threads(self))

    def on_thread(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        self._threads.add(thread := threading.current_thread())
        try:
            return function(*args, **kwargs)
        finally:
            self._threads.discard(thread)

    @property
    def busy_threads(self) -> set[threading.Thread]:
        blocked = (step.thread for step in tuple(self.stand_in.blocked))
        return self._threads | set(filter(threading.Thread.is_alive, blocked))

    async def stop_tasks(self) -> None:
        """Ends those that have been cancelled, and go on all the same."""
        if tasks := self._tasks():
            await asyncio.wait(tasks, timeout=CANCEL_WAIT)
        self.stopped = True
        if left := sum(task.cancel() for task in self._tasks()):
            log.warning("the agent's tasks outlived their call, and are stopped", tasks=left)

    def stop_threads(self, seconds: float) -> None:
        """Waits that long for them to end, and then interrupts them."""
        deadline = time.monotonic() + seconds
        while (threads := self.busy_threads) and time.monotonic() < deadline:
            time.sleep(LOOK_EVERY)
        if threads:
            log.warning("the agent's threads outlived their call, and are interrupted", threads=len(threads))
        for thread in threads:
            interrupt(thread)

    def _tasks(self) -> set[asyncio.Task[Any]]:
        return {each.task for each in self.coroutines if each.task}

    def _make_task(self, loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Future[Any]:
        module = _module_of(work)
        if module.startswith(AGENT_PACKAGE) or (module and in_step() and not module.startswith(LIBRARIES)):
            work = Supervised(self, work)
        if self._earlier_factory:
            return self._earlier_factory(loop, work, **options)  # type: ignore[no-any-return]
        return asyncio.Task(work, loop=loop, **options)


def interrupt(thread: threading.Thread) -> None:
    """Raises `CancelledError` in it when it next runs Python. Nothing can end a call into C."""

    def raise_in(target: threading.Thread) -> None:
        ident, error = ctypes.c_ulong(target.ident or 0), ctypes.py_object(asyncio.CancelledError)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)

    if thread.is_alive():
        raise_in(thread)
        # Until some thread has taken such an exception, Python 3.11 is slow, and hangs under a profiler.
        with suppress(asyncio.CancelledError):
            raise_in(threading.current_thread())
            while True:
                pass


class Supervised(Coroutine[Any, Any, T]):
    """A coroutine of the agent's. It may block, and once its call is over it cannot refuse to end."""

    def __init__(self, code: AgentCode, coroutine: Coroutine[Any, Any, T]) -> None:
        self._code, self._coroutine = code, coroutine
        self.task: asyncio.Task[Any] | None = None  # while it runs
        self._name = self.__qualname__ = getattr(coroutine, "__qualname__", "")
        code.coroutines.add(self)

    def send(self, value: Any, /) -> Any:
        return self._resume("send", value)

    def throw(self, *error: Any) -> Any:
        return self._resume("throw", *error)

    def close(self) -> None:
        self._coroutine.close()

    def __await__(self) -> Generator[Any, None, T]:
        return self

    def __next__(self) -> Any:
        return self.send(None)

    def __getattr__(self, name: str) -> Any:
        """anyio, for one, reads the state of a task's coroutine."""
        return getattr(self._coroutine, name)

    def _resume(self, how: str, *arguments: Any) -> Any:
        self.task = None
        if self._code.stopped:
            with suppress(Exception):
                self.close()
            # It must be let go here: with no loop, `while True` around a bare `except` would spin for ever.
            self._coroutine = asyncio.sleep(0)  # type: ignore[assignment]
            self.close()
            raise asyncio.CancelledError
        self.task = asyncio.current_task()
        try:
            return self._code.stand_in.run(self._name, getattr(self._coroutine, how), *arguments)
        except BaseException:
            self.task = None
            raise


class _Threads(ThreadPoolExecutor):
    def __init__(self, code: AgentCode) -> None:
        super().__init__(MOST_THREADS, "call")
        self._code = code

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if in_step():
            return super().submit(self._code.on_thread, function, *args, **kwargs)
        return super().submit(function, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait=False, cancel_futures=True)


def _module_of(work: object) -> str:
    frame = getattr(work, "cr_frame", None)
    return frame.f_globals.get("__name__") or "" if frame else ""

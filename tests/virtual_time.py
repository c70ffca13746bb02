"""An event loop on a virtual clock, for tests marked `virtual_time`.

The clock stands still while anything is happening: a callback is ready, bytes are on their way between two
of the loop's sockets, or a thread of the test is at work. Then it jumps to the next timer. So work takes no
time and waiting costs none, however busy the machine is. `time.time`, `time.monotonic`, `time.perf_counter`
and `time.sleep` follow it. `datetime.now` and the timeouts of `threading` do not.

A thread that sleeps, or waits for an Event, Condition, Queue or Future, is not at work, so a tool that does
so times out at once. If a thread is stuck in any other way, or a socket leads out of the loop, the clock
waits for `STALL` seconds and then runs at the real rate. It knows nothing of other processes or other loops.
"""

import asyncio
import concurrent.futures.thread
import math
import selectors
import socket
import sys
import threading
import time
from dataclasses import dataclass
from functools import partial

TICK = 1e-6  # each reading moves the clock this much, so that timestamps and timers keep their order
POLL = 0.0005  # real seconds between looks at a thread that is at work
STALL = 1.0  # real seconds
PROGRESS = 0.01  # seconds of CPU that show that a thread is not stuck

real_monotonic, real_sleep = time.monotonic, time.sleep
_REAL = {name: getattr(time, name) for name in ("time", "monotonic", "perf_counter")}
_loop = None  # the open VirtualLoop, if there is one
_earlier_threads = set()


def install():
    """Call before LiveKit is imported: its models keep `time.time` itself as a default factory."""
    for name in _REAL:
        setattr(time, name, partial(_seconds, name))
        setattr(time, f"{name}_ns", partial(_nanoseconds, name, getattr(time, f"{name}_ns")))
    time.sleep = partial(_sleep)  # like a built-in, a partial does not become a method in a class


def ignore_running_threads():
    """Call before a test's fixtures are set up: the threads that exist by then are not its own."""
    _earlier_threads.clear()
    _earlier_threads.update(threading.enumerate())


def _seconds(name, /):
    return loop.read(name) if (loop := _loop) else _REAL[name]()


def _nanoseconds(name, real, /):
    return int(loop.read(name) * 1e9) if (loop := _loop) else real()


def _sleep(seconds):
    loop = _loop
    if loop and threading.current_thread() not in _earlier_threads - {loop.thread}:
        loop.sleep(seconds)
    else:
        real_sleep(seconds)


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        global _loop
        self.thread = threading.current_thread()
        self.elapsed = 0.0
        self._origins = {name: read() for name, read in _REAL.items()}
        self._unstarted_jobs = set()
        self._connecting = 0
        self._traffic = _Traffic()
        super().__init__(_JumpingSelector(self))
        _loop = self

    def close(self):
        global _loop
        _loop = None
        super().close()

    def time(self):
        return self._origins["monotonic"] + self.elapsed

    def set_date(self, moment):
        """Moves `time.time` alone."""
        self._origins["time"] = moment.timestamp() - self.elapsed

    def read(self, name):
        self.elapsed += TICK
        return self._origins[name] + self.elapsed

    def sleep(self, seconds):
        if not self.is_running():
            real_sleep(seconds)
        if threading.current_thread() is self.thread:
            self.elapsed += seconds
        elif self.is_running():
            woken = threading.Event()
            self.call_soon_threadsafe(self.call_later, seconds, woken.set)
            while not woken.wait(0.05) and self.is_running():
                pass

    def is_busy(self):
        """Whether something is under way that may yet wake the loop."""
        return bool(
            self._unstarted_jobs or self._connecting or self._traffic.in_flight() or _threads_at_work()
        )

    def call_at(self, when, callback, *args, context=None):
        self.elapsed += TICK
        return super().call_at(when, callback, *args, context=context)

    def run_in_executor(self, executor, func, *args):
        def job():
            self._unstarted_jobs.discard(job)
            return func(*args)

        self._unstarted_jobs.add(job)
        future = super().run_in_executor(executor, job)
        future.add_done_callback(lambda _: self._unstarted_jobs.discard(job))
        return future

    async def sock_connect(self, sock, address):
        self._connecting += 1
        try:
            return await super().sock_connect(sock, address)
        finally:
            self._connecting -= 1

    def _make_socket_transport(self, sock, *args, **kwargs):
        return super()._make_socket_transport(self._traffic.counted(sock), *args, **kwargs)

    def _make_ssl_transport(self, sock, *args, **kwargs):
        return super()._make_ssl_transport(self._traffic.counted(sock), *args, **kwargs)


class _JumpingSelector(selectors.DefaultSelector):
    """Where a loop would wait for its next timer, this moves the clock."""

    def __init__(self, loop):
        super().__init__()
        self._loop = loop
        self._progress = None  # while the loop is busy: when its threads last got on, and their CPU time then

    def select(self, timeout=None):
        if timeout is None or timeout <= 0:
            return super().select(timeout)
        # In this order: a thread wakes the loop before it comes to rest.
        busy, began = self._loop.is_busy(), real_monotonic()
        events = super().select(POLL if busy else 0)
        if not busy:
            self._progress = None
            if not events:
                self._loop.elapsed += timeout + TICK
        elif self._has_stalled():
            self._loop.elapsed += real_monotonic() - began
        return events

    def _has_stalled(self):
        now, worked = real_monotonic(), time.process_time() - time.thread_time()
        if self._progress is None or worked - self._progress[1] > PROGRESS:
            self._progress = now, worked
        return now - self._progress[0] > STALL


def _threads_at_work():
    own = set(threading.enumerate()) - _earlier_threads - {threading.current_thread()}
    frames = sys._current_frames() if own else {}
    return any(not _is_waiting(frames[thread.ident]) for thread in own if thread.ident in frames)


def _is_waiting(frame):
    """Whether a thread, given its innermost frame, is a pool's idle worker or waits to be notified."""
    if frame.f_code is threading.Condition.wait.__code__:
        names = frame.f_locals
        return names.get("waiter") in names["self"]._waiters
    return frame.f_code is concurrent.futures.thread._worker.__code__


@dataclass
class _End:
    """The bytes that one end of a connection has sent and received. Closing counts as endless bytes."""

    sent: float = 0
    received: float = 0


class _Traffic:
    """Counts bytes, because the kernel may take a moment to hand them from one socket to the other."""

    def __init__(self):
        self._ends = {}  # by own address and peer's address

    def counted(self, sock):
        try:
            addresses = sock.getsockname(), sock.getpeername()
        except OSError:  # already reset
            return sock
        counting = _CountingSocket(fileno=sock.detach())
        counting.setblocking(False)
        counting.end = self._ends[addresses] = _End()
        return counting

    def in_flight(self):
        for (own, peer), end in self._ends.items():
            if end.received < math.inf:
                other = self._ends.get((peer, own))
                if other is None or other.sent > end.received:
                    return True
        return False


class _CountingSocket(socket.socket):
    def send(self, *args):
        return self._sent(super().send(*args))

    def sendmsg(self, *args):
        return self._sent(super().sendmsg(*args))

    def recv(self, *args):
        data = super().recv(*args)
        self.end.received += len(data) or math.inf
        return data

    def recv_into(self, *args):
        count = super().recv_into(*args)
        self.end.received += count or math.inf
        return count

    def close(self):
        self.end.sent = self.end.received = math.inf
        super().close()

    def _sent(self, count):
        self.end.sent += count
        return count

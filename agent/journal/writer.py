"""The one thread of a process that writes its calls to the journal, and keeps and watches leases."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

import structlog

from onevoice.journal import leases
from onevoice.journal.call_writer import Batch, CallWriter, Fenced
from onevoice.journal.database import Database, JournalError
from onevoice.journal.leases import Lease
from onevoice.router.entries import (
    CallEnded,
    Entry,
    RecordArchived,
    RecordingDeclined,
    Recovered,
    SignalFired,
    WriteArchived,
)

MOST_WAITING = 50_000  # entries, of all calls together: some 500 calls' worth
# These have as much room again.
VITAL = SignalFired | CallEnded | WriteArchived | RecordArchived | RecordingDeclined
RETRY_PAUSE = 0.2  # seconds
log = structlog.get_logger(__name__)


@dataclass(eq=False)
class CallBuffer:
    """What one call has handed in, and is waiting to have stored."""

    call: CallWriter
    on_fenced: Callable[[Fenced], object]
    thread: threading.Thread = field(default_factory=threading.current_thread)  # the job's
    batch: Batch | None = field(default_factory=Batch)
    waiting: list[Future[None]] = field(default_factory=list)
    unstored: int = 0
    dropped: int = 0
    failure: Exception | None = None


class Writer:
    def __init__(self, database: Database, on_post: Callable[[], object], most_waiting: int) -> None:
        self._database, self._on_post, self._most_waiting = database, on_post, most_waiting
        self.away = False
        self._watchers: dict[str, Callable[[Lease], object]] = {}  # by agent
        self._queue_watchers: dict[str, Callable[[], object]] = {}
        self._changed = threading.Condition()
        self._buffers: set[CallBuffer] = set()
        self._due: dict[CallBuffer, None] = {}
        self._leases, self._next_beat = leases.Monitor(), 0.0
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    def add(self, call: CallWriter, on_fenced: Callable[[Fenced], object]) -> CallBuffer:
        """`on_fenced`, like the watchers' callbacks, is called on the writer's thread."""
        buffer = CallBuffer(call, on_fenced)
        with self._changed:
            if len(self._buffers) >= self._most_waiting:
                buffer.failure = JournalError("too many calls are waiting for the journal")
            else:
                self._buffers.add(buffer)
        self.submit(buffer, Batch())
        return buffer

    @contextmanager
    def watching(self, agent: str, on_offer: Callable[[Lease], object]) -> Iterator[None]:
        """Takes away the agent's leases that have run out. `on_offer` should then send for a new job."""
        self._watchers[agent] = on_offer
        try:
            yield
        finally:
            del self._watchers[agent]

    @contextmanager
    def watching_queue(self, agent: str, on_waiting: Callable[[], object]) -> Iterator[None]:
        """`on_waiting` is called at each beat that finds one of the agent's callers waiting."""
        self._queue_watchers[agent] = on_waiting
        try:
            yield
        finally:
            del self._queue_watchers[agent]

    def submit(self, buffer: CallBuffer, batch: Batch) -> None:
        with self._changed:
            if buffer not in self._buffers:
                return
            room = self._most_waiting - sum(each.unstored for each in self._due)
            kept = [
                e for e in batch.entries if room > (-self._most_waiting if isinstance(e.body, VITAL) else 0)
            ]
            if buffer.dropped and room > 0 and kept:
                gap = Recovered("journal_gap", entries=buffer.dropped)
                kept.insert(0, Entry.of(gap, kept[0].at, kept[0].turn, kept[0].agent))
                buffer.dropped = 0
            else:
                buffer.dropped += len(batch.entries) - len(kept)
            before = buffer.batch or Batch()
            before.entries += kept
            buffer.batch = before.then(replace(batch, entries=[]))
            buffer.unstored += len(kept)
            self._due[buffer] = None
            self._changed.notify_all()

    def stored(self, buffer: CallBuffer) -> Future[None]:
        """Done once all that has been handed in is committed."""
        done: Future[None] = Future()
        with self._changed:
            if failure := buffer.failure or (
                JournalError("the journal is behind") if buffer.dropped else None
            ):
                done.set_exception(failure)
            elif buffer in self._due:
                buffer.waiting.append(done)
            else:
                done.set_result(None)
        return done

    def close(self, timeout: float) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._due, timeout):
                log.error("the journal was left behind", calls=len(self._due))
            self._closed = True
            self._changed.notify_all()
        self._thread.join(RETRY_PAUSE * 5)

    def _run(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._due or self._closed, self._next_beat - time.monotonic())
                due = list(self._due)
            # Leases come first, however long it takes to catch up.
            failures = [self._try(self._beat)]
            for buffer in due:
                failures += [self._try(self._store, buffer), self._try(self._beat)]
            failure = next(filter(None, failures), None)
            if failure and not self.away:
                log.error("the journal is away; calls go on, and writes are refused", cause=str(failure))
            elif self.away and not failure and due:
                log.info("the journal has caught up")
            self.away = bool(failure) or (self.away and not due)
            if failure:
                time.sleep(RETRY_PAUSE)

    def _try(self, step: Callable[..., None], *buffers: CallBuffer) -> JournalError | None:
        try:
            step(*buffers)
        except Fenced as fenced:
            self._fence(buffers[0], fenced)
        except JournalError as error:
            self._leases.forget()
            return error
        except Exception as error:
            # One call's data must not stop the thread that all calls share.
            log.error("a call could not be journalled", error=type(error).__name__)
            for buffer in buffers:
                self._retire(buffer, JournalError("the call could not be journalled"))
        return None

    def _store(self, buffer: CallBuffer) -> None:
        with self._changed:
            batch, buffer.batch, taken = buffer.batch, None, buffer.unstored
            waiting = buffer.waiting = [done for done in buffer.waiting if not done.cancelled()]
            count = len(waiting)
        if buffer.failure:
            return
        if batch:
            buffer.call.take(batch)
        if buffer.call.store(self._database):
            self._on_post()
        with self._changed:
            buffer.unstored -= taken
            settled, buffer.waiting = waiting[:count], waiting[count:]
            if buffer.batch is None:
                settled, buffer.waiting = settled + buffer.waiting, []
                del self._due[buffer]
                self._changed.notify_all()
        _settle(settled, None)
        if buffer.call.finished:
            self._retire(buffer, None)

    def _beat(self) -> None:
        if time.monotonic() < self._next_beat:
            return
        self._next_beat = time.monotonic() + leases.BEAT
        with self._changed:
            self._due |= dict.fromkeys(b for b in self._buffers if b.call.quiet and b.thread.is_alive())
            held = {
                buffer.call.row.owner: buffer
                for buffer in self._buffers
                if buffer.call.lease and buffer.call.exists
            }
        for buffer in held.values():
            if not buffer.thread.is_alive():
                self.submit(buffer, Batch(release=True))
        watchers, queue_watchers = dict(self._watchers), dict(self._queue_watchers)
        if not (held or watchers or queue_watchers):
            return
        with self._database.writing() as connection:
            seen = leases.renew(connection, list(held), list(watchers | queue_watchers))
        for agent in queue_watchers.keys() & {lease.agent for lease in seen if lease.status == "waiting"}:
            with suppress(RuntimeError):  # its loop has closed
                queue_watchers[agent]()
        for owner in held.keys() - {lease.owner for lease in seen}:
            with self._changed:
                self._due[held[owner]] = None  # its next transaction finds out why
        for lease in self._leases.expired(
            (each for each in seen if each.agent in watchers), time.monotonic()
        ):
            with self._database.writing() as connection:
                offered = leases.offer(connection, lease)
            if offered:
                watchers[lease.agent](offered)

    def _fence(self, buffer: CallBuffer, fenced: Fenced) -> None:
        self._retire(buffer, fenced)
        with suppress(RuntimeError):  # its loop has closed
            buffer.on_fenced(fenced)

    def _retire(self, buffer: CallBuffer, failure: Exception | None) -> None:
        with self._changed:
            buffer.failure, waiting, buffer.waiting = failure, buffer.waiting, []
            self._buffers.discard(buffer)
            self._due.pop(buffer, None)
            self._changed.notify_all()
        _settle(waiting, failure)


def _settle(waiting: list[Future[None]], failure: Exception | None) -> None:
    for done in waiting:
        with suppress(InvalidStateError):  # it was given up on
            done.set_exception(failure) if failure else done.set_result(None)

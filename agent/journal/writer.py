"""The one thread of a process that writes its calls to the journal, and keeps and watches leases."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field, replace

import structlog

from onevoice.journal import leases
from onevoice.journal.database import Database, JournalError
from onevoice.journal.leases import Lease
from onevoice.journal.tape import Batch, Fenced, Tape

MOST_WAITING = 50_000  # entries, of all calls together: some 500 calls' worth
VITAL = ("signal", "ended")  # these have as much room again
RETRY_PAUSE = 0.2  # seconds
log = structlog.get_logger(__name__)


@dataclass(eq=False)
class Lane:
    """A tape, and what its call has handed in for it."""

    tape: Tape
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
        self.watchers: dict[str, Callable[[Lease], object]] = {}  # by agent: told of calls to offer
        self._news = threading.Condition()
        self._lanes: set[Lane] = set()
        self._due: dict[Lane, None] = {}
        self._watch, self._next_beat = leases.Watch(), 0.0
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    def add(self, tape: Tape, on_fenced: Callable[[Fenced], object]) -> Lane:
        """`on_fenced` and the watchers are called on the writer's thread."""
        lane = Lane(tape, on_fenced)
        with self._news:
            if len(self._lanes) >= self._most_waiting:
                lane.failure = JournalError("too many calls are waiting for the journal")
            else:
                self._lanes.add(lane)
        self.submit(lane, Batch())
        return lane

    def submit(self, lane: Lane, batch: Batch) -> None:
        with self._news:
            if lane not in self._lanes:
                return
            room = self._most_waiting - sum(each.unstored for each in self._due)
            kept = [e for e in batch.entries if room > (-self._most_waiting if e.kind in VITAL else 0)]
            if lane.dropped and room > 0 and kept:
                gap = {"what": "journal_gap", "entries": lane.dropped}
                kept.insert(0, replace(kept[0], kind="repair", data=gap))
                lane.dropped = 0
            else:
                lane.dropped += len(batch.entries) - len(kept)
            before = lane.batch or Batch()
            before.entries += kept
            lane.batch = before.then(replace(batch, entries=[]))
            lane.unstored += len(kept)
            self._due[lane] = None
            self._news.notify_all()

    def stored(self, lane: Lane) -> Future[None]:
        """Done once all that has been handed in is committed."""
        done: Future[None] = Future()
        with self._news:
            if failure := lane.failure or (JournalError("the journal is behind") if lane.dropped else None):
                done.set_exception(failure)
            elif lane in self._due:
                lane.waiting.append(done)
            else:
                done.set_result(None)
        return done

    def close(self, patience: float) -> None:
        with self._news:
            if not self._news.wait_for(lambda: not self._due, patience):
                log.error("the journal was left behind", calls=len(self._due))
            self._closed = True
            self._news.notify_all()
        self._thread.join(RETRY_PAUSE * 5)

    def _run(self) -> None:
        while not self._closed:
            with self._news:
                self._news.wait_for(lambda: self._due or self._closed, self._next_beat - time.monotonic())
                due = list(self._due)
            # Leases come first, however long it takes to catch up.
            failures = [self._try(self._beat)]
            for lane in due:
                failures += [self._try(self._store, lane), self._try(self._beat)]
            failure = next(filter(None, failures), None)
            if failure and not self.away:
                log.error("the journal is away; calls go on, and writes are refused", cause=str(failure))
            elif self.away and not failure and due:
                log.info("the journal has caught up")
            self.away = bool(failure) or (self.away and not due)
            if failure:
                time.sleep(RETRY_PAUSE)

    def _try(self, step: Callable[..., None], *lanes: Lane) -> JournalError | None:
        try:
            step(*lanes)
        except Fenced as fenced:
            self._fence(lanes[0], fenced)
        except JournalError as error:
            self._watch.forget()
            return error
        except Exception as error:
            # One call's data must not stop the thread that all calls share.
            log.error("a call could not be journalled", error=type(error).__name__)
            for lane in lanes:
                self._retire(lane, JournalError("the call could not be journalled"))
        return None

    def _store(self, lane: Lane) -> None:
        with self._news:
            batch, lane.batch, taken = lane.batch, None, lane.unstored
            waiting = lane.waiting = [done for done in lane.waiting if not done.cancelled()]
            count = len(waiting)
        if lane.failure:
            return
        if batch:
            lane.tape.take(batch)
        if lane.tape.store(self._database):
            self._on_post()
        with self._news:
            lane.unstored -= taken
            settled, lane.waiting = waiting[:count], waiting[count:]
            if lane.batch is None:
                settled, lane.waiting = settled + lane.waiting, []
                del self._due[lane]
                self._news.notify_all()
        _settle(settled, None)
        if lane.tape.finished:
            self._retire(lane, None)

    def _beat(self) -> None:
        if time.monotonic() < self._next_beat:
            return
        self._next_beat = time.monotonic() + leases.BEAT
        with self._news:
            held = {
                lane.tape.heading.owner: lane for lane in self._lanes if lane.tape.lease and lane.tape.exists
            }
        for lane in held.values():
            if not lane.thread.is_alive():
                self.submit(lane, Batch(release=True))
        watchers = dict(self.watchers)
        if not held and not watchers:
            return
        with self._database.writing() as connection:
            seen = leases.renew(connection, list(held), list(watchers))
        for owner in held.keys() - {lease.owner for lease in seen}:
            with self._news:
                self._due[held[owner]] = None  # its next transaction finds out why
        for lease in self._watch.expired((each for each in seen if each.agent in watchers), time.monotonic()):
            with self._database.writing() as connection:
                offered = leases.offer(connection, lease)
            if offered:
                watchers[lease.agent](offered)

    def _fence(self, lane: Lane, fenced: Fenced) -> None:
        self._retire(lane, fenced)
        with suppress(RuntimeError):  # its loop has closed
            lane.on_fenced(fenced)

    def _retire(self, lane: Lane, failure: Exception | None) -> None:
        with self._news:
            lane.failure, waiting, lane.waiting = failure, lane.waiting, []
            self._lanes.discard(lane)
            self._due.pop(lane, None)
            self._news.notify_all()
        _settle(waiting, failure)


def _settle(waiting: list[Future[None]], failure: Exception | None) -> None:
    for done in waiting:
        with suppress(InvalidStateError):  # it was given up on
            done.set_exception(failure) if failure else done.set_result(None)

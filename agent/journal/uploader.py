"""The one thread of a process that stores the parts of its recordings, and deletes those that are due."""

import threading
import time
from dataclasses import dataclass

import structlog

from onevoice.journal import recordings
from onevoice.journal.database import Database, JournalError
from onevoice.journal.file_stores import FileStore, StoreError

MOST_BYTES = 64_000_000  # of all calls together, while the store is away: some three hours of talk
RETRY_PAUSE = 1.0  # seconds
PURGE_EVERY = 2.0
PURGE_AGAIN = 60.0  # after a location has failed
AT_ONCE = 5  # recordings to delete between two uploads
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Part:
    call_id: str
    start_ms: int  # Unix time
    data: bytes | None  # None: it has turned out to hold a secret, and is to be deleted

    @property
    def key(self) -> tuple[str, int]:
        return self.call_id, self.start_ms

    @property
    def size(self) -> int:
        return len(self.data or b"")


class Uploader:
    def __init__(self, database: Database, store: FileStore, most_bytes: int = MOST_BYTES) -> None:
        self._database, self._store, self._most_bytes = database, store, most_bytes
        self.away = False
        self._waiting: dict[tuple[str, int], Part] = {}  # until each has been stored
        self._bytes = self._dropped = 0
        self._changed = threading.Condition()
        self._closed = False
        self._next_purge = time.monotonic() + PURGE_EVERY
        self._failed_at: dict[str, float] = {}  # by location
        self._thread = threading.Thread(target=self._run, name="recordings", daemon=True)
        self._thread.start()

    def submit(self, part: Part) -> None:
        """The journal must have the call by now, or it is taken to have been forgotten."""
        with self._changed:
            if self._bytes + part.size > self._most_bytes:
                if not self._dropped:
                    log.error("too much audio is waiting to be stored, so recordings will have gaps")
                self._dropped += 1
                return
            replaced = self._waiting.get(part.key)
            self._waiting[part.key] = part
            self._bytes += part.size - (replaced.size if replaced else 0)
            self._changed.notify_all()

    def drained(self, timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, timeout)

    def close(self, timeout: float) -> None:
        if not self.drained(timeout):
            log.error("audio was left unstored", parts=len(self._waiting))
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(RETRY_PAUSE)

    def _run(self) -> None:
        while not self._closed:
            try:
                if self._waiting:
                    self._store_first()
                if time.monotonic() >= self._next_purge:
                    self._purge()
            except Exception as error:
                log.error("the recordings' thread failed", error=type(error).__name__)
                self.away = True
            with self._changed:
                pause = RETRY_PAUSE if self.away else PURGE_EVERY
                self._changed.wait_for(lambda: self._closed or (self._waiting and not self.away), pause)

    def _store_first(self) -> None:
        with self._changed:
            part = next(iter(self._waiting.values()))
        name = recordings.part_name(part.start_ms)
        try:
            location = self._store.location()
            if part.data is None:
                self._store.delete(part.call_id, name)
            elif recordings.register(self._database, part.call_id, location):
                self._store.put(part.call_id, name, part.data)
                if not recordings.register(self._database, part.call_id, location):  # forgotten meanwhile
                    self._store.delete(part.call_id)
        except (StoreError, JournalError) as error:
            if not self.away:
                log.error("audio cannot be stored; calls go on, and it waits in memory", cause=str(error))
            with self._changed:
                self.away = True
                # To the back, so that one call's trouble does not hold up the others.
                self._waiting[part.key] = self._waiting.pop(part.key)
            return
        if self.away:
            log.info("audio is being stored again", parts_dropped=self._dropped)
        with self._changed:
            self.away, self._dropped = False, 0
            if self._waiting[part.key] is part:
                self._bytes -= self._waiting.pop(part.key).size
            self._changed.notify_all()

    def _purge(self) -> None:
        now = time.monotonic()
        self._next_purge = now + PURGE_EVERY
        resting = [location for location, at in self._failed_at.items() if now < at + PURGE_AGAIN]
        try:
            failures = recordings.purge(self._database, skip=resting, limit=AT_ONCE)
        except JournalError:
            return  # the journal's writer reports it
        for location, error in failures.items():
            if location not in self._failed_at:
                log.warning("audio that is due to be deleted is out of this worker's reach", cause=str(error))
            self._failed_at[location] = now

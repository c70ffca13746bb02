"""A process's journal: the database, the writer's thread, a thread for webhooks, and one for other chores."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

import structlog
from sqlalchemy import Connection

from onevoice.journal import erase, indexing, webhooks
from onevoice.journal.analyses import Analyses, Analyst
from onevoice.journal.database import Database, JournalError
from onevoice.journal.file_stores import FileStore, store_for
from onevoice.journal.queries import DAY
from onevoice.journal.uploader import Uploader
from onevoice.journal.webhooks import Webhook
from onevoice.journal.writer import MOST_WAITING, Writer
from onevoice.tools import masking

if TYPE_CHECKING:
    from onevoice.settings import Settings

LAST_ENTRIES = 5.0  # seconds that a closing process waits for the database, and again for each other party
POLL = 1.0
PURGE_EVERY = 3600.0
T = TypeVar("T")
log = structlog.get_logger(__name__)


class Journal:
    def __init__(
        self,
        database: Database,
        *,
        retention_days: float = 30,
        webhook: Webhook | None = None,
        recordings: FileStore | None = None,
        analyst: Analyst | None = None,
        most_waiting: int = MOST_WAITING,
        tidies: bool = True,
    ) -> None:
        """Unless it `tidies`, it leaves old calls for another process to delete."""
        masking.load()  # or the first call's first write would wait for it
        self.database, self.retention, self.webhook = database, retention_days * DAY, webhook
        self.agents: set[str] = set()  # whose webhooks and analyses are this process's to deal with
        self._wake, self._closed = threading.Event(), threading.Event()
        self._analyses = analyst and Analyses(database, analyst, posts=bool(webhook), on_done=self._wake.set)
        self.writer = Writer(database, self._wake.set, most_waiting)
        self.uploader = Uploader(database, recordings or store_for(None))
        # Apart, since a receiver that hangs keeps the first busy for as long as messages come.
        self._chores = [threading.Thread(target=self._deliver, name="journal-webhooks", daemon=True)]
        if tidies:
            self._chores.append(threading.Thread(target=self._tidy, name="journal-retention", daemon=True))
        for thread in self._chores:
            thread.start()

    @classmethod
    def of(cls, settings: "Settings", *, tidies: bool = True) -> Self:
        from onevoice.models.analysis import analyse  # which imports LiveKit

        url, analyst = settings.webhook_url, Analyst(partial(analyse, settings))
        webhook = Webhook(url.get_secret_value(), settings.need("webhook_secret")) if url else None
        database, store = Database(settings.database()), store_for(settings.recordings_url)
        return cls(
            database,
            retention_days=settings.retention_days,
            webhook=webhook,
            recordings=store,
            analyst=analyst if tidies else None,
            tidies=tidies,
        )

    def __enter__(self) -> Self:
        """Blocks, and refuses a database that cannot be used."""
        try:
            self.database.check()
        except JournalError:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def read(self, query: Callable[[Connection], T], seconds: float | None = None) -> T:
        """Runs it on a thread. Raises `JournalError`, also if it has not answered in time."""

        def run() -> T:
            with self.database.reading() as connection:
                return query(connection)

        try:
            return await asyncio.wait_for(asyncio.to_thread(run), seconds)
        except TimeoutError:
            raise JournalError("the journal is away") from None

    def close(self) -> None:
        self.writer.close(LAST_ENTRIES)
        self.uploader.close(LAST_ENTRIES)
        self._start_analyses()
        if self._analyses:
            self._analyses.wait(LAST_ENTRIES)
        self._closed.set()
        self._wake.set()
        for thread in self._chores:
            thread.join(LAST_ENTRIES)
        if self._analyses:
            with _as_chore():
                self._analyses.give_back()
        self.database.close()

    def _deliver(self) -> None:
        last = False
        while not last:
            self._wake.wait(POLL)
            self._wake.clear()
            last = self._closed.is_set()
            with _as_chore():
                while self.webhook and webhooks.deliver(self.database, self.webhook, list(self.agents)):
                    pass

    def _start_analyses(self) -> None:
        if self._analyses and not self.writer.away:
            with _as_chore():
                self._analyses.start_due(list(self.agents))

    def _tidy(self) -> None:
        next_purge, all_indexed = 0.0, False
        while not self._closed.wait(POLL):
            self._start_analyses()
            with _as_chore():
                # A few calls each time round, so that a large backlog never holds up anything else.
                if time.monotonic() >= next_purge and not erase.expired(self.database):
                    next_purge = time.monotonic() + PURGE_EVERY
                all_indexed = all_indexed or not indexing.catch_up(self.database)


@contextmanager
def _as_chore() -> Iterator[None]:
    try:
        yield
    except JournalError:
        pass  # the writer reports it
    except Exception as error:
        log.error("the journal's chores failed", error=type(error).__name__)

"""Connections to SQLite or PostgreSQL. All that differs between the two stands here."""

import importlib
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection, Table, exc

from onevoice.errors import Problem
from onevoice.journal import sqlite_process
from onevoice.journal.schema import REVISION

VERSION_TABLE = "onevoice_version"
TIMEOUT = 5  # seconds for a lock, a connection, or a server that has gone quiet
MIGRATION_LOCK = 0x6F6E65766F696365
# A frozen worker must not keep its call's row locked against the one that replaces it.
_TIME_LIMITS = (
    f"SELECT set_config('lock_timeout', '{TIMEOUT}s', true),"
    f" set_config('idle_in_transaction_session_timeout', '{TIMEOUT}s', true)"
)
# Alembic keeps the migration in progress in module globals.
_migrating = threading.Lock()


class JournalError(Problem):
    """The database is away or unfit. The message holds neither a password nor a call's data."""


class Database:
    """Connects, and brings the tables up to date, when it is first used."""

    def __init__(self, url: str | None = None) -> None:
        self._url = _parse(url)
        self._sqlite = self._url.drivername == "sqlite"
        self.name = self._url.database if self._sqlite else f"{self._url.host or ''}/{self._url.database}"
        options = {"timeout": TIMEOUT} if self._sqlite else _postgres_options(self._url)
        self._engine = sql.create_engine(
            self._url, connect_args=options, hide_parameters=True, pool_timeout=TIMEOUT
        )
        self._write_engine = _sqlite_writer(self._url) if self._sqlite else self._engine
        for engine in (self._engine, self._write_engine) if self._sqlite else ():
            sql.event.listen(engine, "connect", _set_up_sqlite)
        self._ready = False
        self._upserts: dict[tuple[str, bool], Any] = {}

    def reading(self) -> AbstractContextManager[Connection]:
        self.check()
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self.check()
        with self._transaction("BEGIN IMMEDIATE", self._write_engine) as connection:
            if not self._sqlite:
                connection.exec_driver_sql(_TIME_LIMITS)
            yield connection

    def put(
        self, connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]], *, replace: bool = True
    ) -> None:
        """Inserts in a way that can be repeated, as a commit may go through and its answer be lost."""
        if (table.name, replace) not in self._upserts:
            insert = importlib.import_module(f"sqlalchemy.dialects.{self._engine.name}").insert(table)
            values = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
            self._upserts[table.name, replace] = (
                insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
                if replace
                else insert.on_conflict_do_nothing()
            )
        if rows:
            connection.execute(self._upserts[table.name, replace], rows)

    def check(self) -> None:
        if self._ready:
            return
        if self._sqlite:
            self._create_file()
        with self._transaction("BEGIN") as connection:
            current = _revision(connection) == REVISION
        if not current:
            with _migrating, self._transaction("BEGIN IMMEDIATE") as connection:
                self._migrate(connection)
        self._ready = True

    def is_of_another_release(self) -> bool:
        """Whether `check` would upgrade its tables, or refuse them."""
        if self._sqlite:
            self._create_file()
        with self._transaction("BEGIN") as connection:
            return _revision(connection) not in (None, REVISION)

    def sweep(self, *, rebuild: bool = False) -> bool:
        """Clears deleted text out of SQLite's log and, with `rebuild`, out of the gaps in its pages.

        False if a reader is holding on to the log.
        """
        if not self._sqlite:
            return True
        with self._transaction(None) as connection:
            if rebuild:
                connection.exec_driver_sql("VACUUM")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]

    def size(self) -> int:
        """Of the file that a rebuild would copy."""
        return Path(str(self._url.database)).stat().st_size if self._sqlite else 0

    def close(self) -> None:
        self._write_engine.dispose()
        self._engine.dispose()

    @contextmanager
    def _transaction(
        self, sqlite_begin: str | None, engine: sql.Engine | None = None
    ) -> Iterator[Connection]:
        try:
            with (engine or self._engine).begin() as connection:
                if self._sqlite and sqlite_begin:
                    connection.exec_driver_sql(sqlite_begin)
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            # Later lines can quote a row.
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise self._unusable(cause) from None

    def _unusable(self, cause: object) -> JournalError:
        return JournalError(f"ONEVOICE_DATABASE_URL: the journal at {self.name} cannot be used: {cause}")

    def _create_file(self) -> None:
        # SQLite gives its log the mode of the main file.
        path = Path(str(self._url.database))
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():  # closing a file would drop this process's locks on it
                path.touch(mode=0o600)
        except OSError as error:
            raise self._unusable(error.strerror) from None

    def _migrate(self, connection: Connection) -> None:
        from alembic import command, config, util

        if not self._sqlite:
            connection.execute(sql.select(sql.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "onevoice.journal:migrations")
        try:
            command.upgrade(settings, REVISION)
        except util.CommandError:
            raise self._unusable("a newer Onevoice has written it. Upgrade this one") from None


def data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "onevoice"


def _parse(text: str | None) -> sql.URL:
    if not text:
        return sql.URL.create("sqlite", database=str(data_folder() / "journal.db"))
    try:
        url = sql.make_url(text)
    except (exc.ArgumentError, ValueError):
        url = sql.URL.create("unknown")
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if kind == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return sql.URL.create("sqlite", database=str(Path(str(url.database)).expanduser().absolute()))
    raise JournalError(
        "ONEVOICE_DATABASE_URL should read sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
    )


def _postgres_options(url: sql.URL) -> dict[str, int]:
    options = {
        "connect_timeout": TIMEOUT,
        "tcp_user_timeout": TIMEOUT * 1000,
        "keepalives_idle": TIMEOUT,
        "keepalives_interval": 1,
    }
    return {name: value for name, value in options.items() if name not in url.query}


def _sqlite_writer(url: sql.URL) -> sql.Engine:
    return sql.create_engine(
        url,
        creator=lambda: sqlite_process.Connection(str(url.database), TIMEOUT),
        hide_parameters=True,
        pool_size=1,
        max_overflow=0,
        pool_timeout=TIMEOUT,
    )


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # transactions are begun by hand, so that a writer waits its turn
    # A commit then outlives the process without waiting for the disk. A power cut ends the calls anyway.
    for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _revision(connection: Connection) -> str | None:
    if not sql.inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.scalar(sql.select(sql.column("version_num")).select_from(sql.table(VERSION_TABLE)))

"""Every test that takes `store` or `journal` runs on SQLite and on PostgreSQL."""

import os
import secrets
import sqlite3
from contextlib import closing, contextmanager

import pytest

from onevoice.journal.database import Database
from onevoice.journal.journal import Journal
from tests.installed import lacking
from tests.journal.postgres import postgres_server, programs


class Sqlite:
    def __init__(self, folder):
        self.path = folder / "store" / "journal.db"
        self.url = f"sqlite:///{self.path}"

    def on_disk(self):
        # In another process: closing a file here would drop this one's locks on it.
        return os.popen(f"cat '{self.path}'* | tr -cd '[:print:]'").read()

    @contextmanager
    def outage(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


class Postgres:
    def __init__(self, server):
        self._server, self._name = server, f"test_{secrets.token_hex(6)}"
        server.run(f"CREATE DATABASE {self._name} STRATEGY file_copy")
        self.url = server.url(self._name)

    def on_disk(self):
        """The write-ahead log, which has every row that was ever written."""
        return os.popen(f"cat '{self._server.folder}'/data/pg_wal/0* | tr -cd '[:print:]'").read()

    @contextmanager
    def outage(self):
        self._server.run(f"ALTER DATABASE {self._name} ALLOW_CONNECTIONS false")
        self._server.run(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{self._name}'"
        )
        try:
            yield
        finally:
            self._server.run(f"ALTER DATABASE {self._name} ALLOW_CONNECTIONS true")


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        lacking("PostgreSQL")
    with postgres_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    return Sqlite(tmp_path) if request.param == "sqlite" else Postgres(request.getfixturevalue("postgres"))


@pytest.fixture
def journal(store):
    with Journal(Database(store.url)) as journal:
        yield journal

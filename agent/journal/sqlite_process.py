"""Writes to SQLite from a small process of its own, which goes on when the worker freezes.

SQLite has one writer at a time, so a worker that froze inside a transaction would stop all the others. This
process rolls such a transaction back. It is run as a script, and imports only the standard library.
"""

import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

IDLE_WHILE_WANTED = 1.0  # seconds that a transaction may stand idle while another process waits
IDLE_AT_MOST = 4.0
LOOK_EVERY = 0.1
GONE = "Cannot operate on a closed database."  # SQLAlchemy then makes a new connection


class Connection:
    """As much of a `sqlite3.Connection` as SQLAlchemy uses."""

    isolation_level = None

    def __init__(self, path: str, timeout: float) -> None:
        command = [sys.executable, "-I", "-S", __file__, path, str(timeout)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._in_transaction = False

    def cursor(self) -> "Cursor":
        return Cursor(self)

    def execute(self, statement: str) -> None:
        self.ask("execute", statement, ())

    def commit(self) -> None:
        self.ask("commit")

    def rollback(self) -> None:
        if self._in_transaction:
            self.ask("rollback")

    def create_function(self, *_: object, **__: object) -> None:
        """SQLAlchemy adds REGEXP and FLOOR, which the journal does not use."""

    def close(self) -> None:
        self._process.communicate()

    def ask(self, *request: object) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(pickle.dumps(request))
            requests.flush()
            self._in_transaction, answer = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise sqlite3.ProgrammingError(GONE) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


class Cursor:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: Iterator[Any] = iter(())

    def execute(self, statement: str, parameters: Sequence[Any] = ()) -> None:
        self._ask("execute", statement, [_plain(each) for each in parameters])

    def executemany(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self._ask("executemany", statement, [[_plain(each) for each in row] for row in rows])

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def close(self) -> None:
        self._rows = iter(())

    def _ask(self, *request: object) -> None:
        rows, self.description, self.rowcount, self.lastrowid = self._connection.ask(*request)
        self._rows = iter(rows)


def _plain(value: object) -> object:
    """The other process knows none of our classes."""
    if isinstance(value, str):
        return str.__str__(value) if type(value) is not str else value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return bytes(value) if isinstance(value, memoryview) else value


class _Server:
    def __init__(self, path: str, timeout: float) -> None:
        self._path, self._timeout, self._lock = path, timeout, threading.Lock()
        self._sqlite = sqlite3.connect(path, LOOK_EVERY, isolation_level=None, check_same_thread=False)
        self._idle_since, self._touched_at, self._rolled_back = 0.0, 0, False

    def serve(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                request = pickle.load(sys.stdin.buffer)
                with self._lock:
                    try:
                        answer = self._answer(*request)
                    except Exception as error:
                        answer = error
                    self._idle_since, self._touched_at = time.monotonic(), self._touched()
                    reply = self._sqlite.in_transaction or self._rolled_back, answer
                pickle.dump(reply, sys.stdout.buffer)
                sys.stdout.buffer.flush()
        with self._lock:
            self._sqlite.close()

    def _answer(self, method: str, *arguments: Any) -> object:
        if self._rolled_back and method != "rollback":
            self._rolled_back = method != "commit"
            raise sqlite3.OperationalError("this process stood still in a transaction, which was rolled back")
        self._rolled_back, deadline = False, time.monotonic() + self._timeout
        while True:
            try:
                cursor = getattr(self._sqlite, method)(*arguments)
                return cursor and (cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid)
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorname.startswith("SQLITE_BUSY") and not self._sqlite.in_transaction
                if not busy or time.monotonic() > deadline:
                    raise
                with suppress(OSError):
                    os.utime(self._path)  # which tells whoever has the lock that it is wanted

    def _touched(self) -> int:
        with suppress(OSError):
            return os.stat(self._path).st_mtime_ns
        return 0

    def _watch(self) -> None:
        while True:
            time.sleep(LOOK_EVERY)
            with self._lock, suppress(sqlite3.Error):
                limit = IDLE_AT_MOST if self._touched() == self._touched_at else IDLE_WHILE_WANTED
                if self._sqlite.in_transaction and time.monotonic() - self._idle_since > limit:
                    self._sqlite.rollback()
                    self._rolled_back = True


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a worker that is draining still needs it
    _Server(sys.argv[1], float(sys.argv[2])).serve()

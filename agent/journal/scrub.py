"""Zeroes the unused middle of each page of a SQLite file. Run as `python scrub.py FILE`.

`secure_delete` zeroes a deleted row, but not the copy that it left behind when it once moved to another page.
SQLite's only remedy is `VACUUM`, which rewrites the whole file while nobody else can write. This writes only
to bytes that no row uses (https://sqlite.org/fileformat2.html, "the unallocated region"), so a reader never
notices, and being killed halfway does no harm.

It has a process to itself, because closing a file drops all of a process's locks on it, SQLite's too.
"""

import mmap
import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

TIMEOUT = 5  # seconds
WINDOW = 32 << 20  # bytes that a thread maps and searches at a time
MOST_THREADS = 4
AT_ONCE = 4096  # pages that are zeroed while the workers wait
PAUSE = 0.025  # seconds, in which a waiting worker gets the lock
HEADER = np.dtype([("kind", "u1"), ("free", ">u2"), ("cells", ">u2"), ("content", ">u2"), ("bits", "u1")])
INTERIOR, LEAF = (2, 5), (10, 13)  # a b-tree page's first byte
# Any other page begins with zeros or with a page's number, which below this cannot look like that byte.
MOST_PAGES = min(INTERIOR) << 24


def scrub(path: str) -> None:
    """The log must have been emptied since the rows were deleted, and must be emptied again afterwards."""
    with open(path, "r+b") as file, _connect(path) as writer, _connect(path) as other:
        size, count, auto_vacuum = (
            _pragma(writer, name) for name in ("page_size", "page_count", "auto_vacuum")
        )
        if auto_vacuum or count >= MOST_PAGES or size > 0x8000 or _pragma(writer, "journal_mode") != "wal":
            sys.exit("it is too large, or has settings that Onevoice did not give it")
        pages = _mapped(file.fileno(), size)
        windows = [range(at, min(at + WINDOW, pages.size)) for at in range(0, pages.size, WINDOW)]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as threads:
            stale = np.concatenate(list(threads.map(partial(_stale, file.fileno(), size), windows)))
        for first in range(0, len(stale), AT_ONCE):
            numbers = stale[first : first + AT_ONCE]
            with _file_at_rest(writer, other):
                # The pages may have changed since they were found.
                for start, end in _unused(pages[numbers, : HEADER.itemsize], numbers, size).tolist():
                    os.pwrite(file.fileno(), bytes(end - start), start)
            os.fsync(file.fileno())
            time.sleep(PAUSE)


def _mapped(file: int, size: int, window: range = range(0)) -> NDArray[np.uint8]:
    """A row for each page of the window, or else of the whole file."""
    mapping = mmap.mmap(file, len(window), prot=mmap.PROT_READ, offset=window.start)
    return np.frombuffer(mapping, np.uint8, len(mapping) // size * size).reshape(-1, size)


def _stale(file: int, size: int, window: range) -> NDArray[np.int64]:
    """The pages whose unused part is not all zeros. Most of the time goes into mapping them."""
    pages = _mapped(file, size, window)
    # From the last to the first, so that `reduceat` skips what lies between two pairs of bounds.
    bounds = _unused(pages[:, : HEADER.itemsize], np.arange(len(pages)), size)[::-1]
    highest = np.maximum.reduceat(pages.ravel(), np.minimum(bounds.ravel(), pages.size - 1))[::2]
    return (bounds[highest > 0, 0][::-1] + window.start) // size


def _unused(headers: NDArray[np.uint8], numbers: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """Where the unused part of each of these pages starts and ends, if it has one.

    The file's first page is passed over, as it begins with the file's own header. It only lists the tables.
    """
    header = headers.copy().view(HEADER)[:, 0]
    interior, leaf = np.isin(header["kind"], INTERIOR), np.isin(header["kind"], LEAF)
    start = np.where(interior, 12, 8) + 2 * header["cells"].astype(np.int64)
    end = header["content"].astype(np.int64)
    has_one = (interior | leaf) & (start < end) & (end <= size)
    bounds: NDArray[np.int64] = np.stack([start, end], axis=1) + numbers[:, None] * size
    return bounds.compress(has_one, axis=0)


@contextmanager
def _file_at_rest(writer: sqlite3.Connection, other: sqlite3.Connection) -> Iterator[None]:
    """While the write lock is held and all of the log has been copied, nothing else writes to the file."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        writer.execute("BEGIN IMMEDIATE")
        busy, logged, copied = other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if not busy and logged == copied:
            break
        writer.execute("ROLLBACK")
        if time.monotonic() > deadline:
            sys.exit("another program is reading it")
        time.sleep(PAUSE)
    yield
    # A commit makes the others drop their cached pages, which they would otherwise write back.
    writer.execute(f"PRAGMA user_version = {_pragma(writer, 'user_version')}")
    writer.execute("COMMIT")


def _connect(path: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=TIMEOUT, isolation_level=None))


def _pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]


if __name__ == "__main__":
    try:
        scrub(sys.argv[1])
    except (sqlite3.Error, OSError) as error:
        sys.exit(str(error))

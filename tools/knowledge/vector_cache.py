"""Embeddings on disk, by content, so that a text is embedded once however often a worker starts."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onevoice.tools.knowledge.embeddings import Embedder
from onevoice.tools.knowledge.vectors import pack

_BATCH = 500

log = logging.getLogger(__name__)


def default_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "onevoice")


def embed_all(texts: Sequence[str], model: Embedder, folder: Path | None) -> NDArray[np.int8]:
    folder = folder or default_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / f"embeddings-{model.fingerprint.hex()[:16]}.sqlite"
        # A vector gives away much of its text, and some texts are gated.
        if not path.exists():
            path.touch(mode=0o600)
        return _through(path, texts, model)
    except (OSError, sqlite3.Error) as error:
        log.warning("embeddings are not cached in %s: %s", folder, error)
        return _through(":memory:", texts, model)


def _through(database: Path | str, texts: Sequence[str], model: Embedder) -> NDArray[np.int8]:
    vectors = np.empty((len(texts), model.dimensions), dtype=np.int8)
    with closing(sqlite3.connect(database, timeout=30)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")
        # In batches, so that an interrupted build keeps its work and other workers can write too.
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            digests = [hashlib.sha256(text.encode(errors="replace")).digest() for text in batch]
            marks = ",".join("?" * len(digests))
            known = dict(cache.execute(f"SELECT * FROM vectors WHERE digest IN ({marks})", digests))
            absent = {
                digest: text for digest, text in zip(digests, batch, strict=True) if digest not in known
            }
            # One at a time, so that a vector depends on its own text alone.
            new = {digest: pack(model.embed(text)).tobytes() for digest, text in absent.items()}
            with cache:
                cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
            known |= new
            vectors[start : start + _BATCH] = [np.frombuffer(known[digest], np.int8) for digest in digests]
    return vectors

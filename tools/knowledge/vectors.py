"""Nearest neighbours among unit vectors, at one byte a dimension."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Numbers = NDArray[np.intp]

_SCALE = 256
_COMPARED = 300


def pack(vectors: Vectors) -> NDArray[np.int8]:
    packed: NDArray[np.int8] = np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8)
    return packed


def unpack(packed: NDArray[np.int8]) -> Vectors:
    return np.divide(packed, _SCALE, dtype=np.float32)


def products(rows: Vectors, columns: Vectors) -> Vectors:
    """Not `@`: BLAS would wake a pool of spinning threads on cores that carry audio."""
    result: Vectors = np.einsum("id,jd->ij", rows, columns)
    return result


def highest(scores: NDArray[np.number], among: Numbers, count: int) -> Numbers:
    """The `count` of `among` with the highest scores, in no order."""
    return among if len(among) <= count else among[np.argpartition(scores, -count)[-count:]]


def distinct(numbers: Numbers) -> Numbers:
    """Sorted. `np.unique` is slower, and imports masked arrays."""
    ordered = np.sort(numbers)
    return ordered[np.diff(ordered, prepend=-1) > 0]


class Neighbours:
    """Passages, each as close to a question as the closest of its vectors."""

    def __init__(self, packed: NDArray[np.int8], owners: Numbers) -> None:
        order = np.argsort(owners, kind="stable")
        self._packed, self._owners = packed[order], owners[order]
        self._signs = np.ascontiguousarray(_signs(self._packed).T)

    def nearest(self, vector: Vectors, shown: NDArray[np.bool_], count: int) -> Numbers:
        """Compares signs first, an eighth of the bytes, and whole vectors only for the closest."""
        rows = np.flatnonzero(shown[self._owners])
        if len(rows) > _COMPARED:
            agreement = np.zeros(len(self._packed), dtype=np.int32)
            for column, signs in zip(self._signs, _signs(vector[None])[0], strict=True):
                agreement -= np.bitwise_count(column ^ signs)
            rows = highest(agreement[rows], rows, _COMPARED)
        closeness = products(unpack(self._packed[rows]), vector[None])[:, 0]
        return distinct(self._owners[highest(closeness, rows, count)])

    def compare(self, vector: Vectors, passages: Numbers) -> tuple[Vectors, Vectors]:
        """Each passage's closeness, and its cosine once the passages' mean is taken from both sides."""
        starts, ends = np.searchsorted(self._owners, [passages, passages + 1])
        rows = np.concatenate([np.arange(start, end) for start, end in zip(starts, ends, strict=True)])
        theirs = unpack(self._packed[rows])
        mean = theirs.sum(axis=0) / (len(rows) + 2)  # shrunk, or a lone passage would cancel itself
        plain = products(theirs, vector[None])[:, 0]
        centred = products(unit(theirs - mean), unit(vector[None] - mean))[:, 0]
        firsts = np.searchsorted(rows, starts)
        return np.maximum.reduceat(plain, firsts), np.maximum.reduceat(centred, firsts)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return scaled


def _signs(vectors: NDArray[np.int8] | Vectors) -> NDArray[np.uint64]:
    packed = np.packbits(vectors > 0, axis=1)
    words = np.zeros((len(packed), -(-packed.shape[1] // 8)), dtype=np.uint64)
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return words

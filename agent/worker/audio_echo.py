"""Silences the agent's own voice where it comes back on the line, before any voice detector hears it.

A phone network changes an echo's waveform and moves its delay, so this compares spectra. Harmonics that match
what was played show that there is an echo, how late it comes, and how loud. From then on, sound that is no
louder than that echo in any part of the spectrum is silenced. Anything else passes unchanged.
"""

import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from onevoice.worker.audio_gate import RATE, STEP, Gate

WINDOW = np.hanning(768).astype(np.float32)
BINS = slice(10, 106)  # 310 to 3,300 Hz, which a phone line carries
BANDS = 12
LONGEST_DELAY = 120  # steps
JITTER = 6  # by which the delay may be out
REVERBERATION = 0.8 ** np.arange(30, dtype=np.float32)[::-1]  # the power that is left in a room, by step
HISTORY = LONGEST_DELAY + JITTER + len(REVERBERATION)
MEMORY, LEVEL_MEMORY = 0.93, 0.97  # the weight that a step's evidence keeps after another step
FIRST_MATCH, MATCH = 0.7, 0.55  # correlations. It takes more to believe in an echo than to follow one
MARGIN = 4.0  # times the expected power, which an echo may reach
CALLERS_SHARE = 0.35  # of a step's power that must be beyond the echo
AUDIBLE = 1e9  # power, about -52 dBFS

Floats = NDArray[np.float32]


def _without_broad_shape(bins: int) -> Floats:
    """The matrix that takes from each bin the mean of the seven around it."""
    each = np.eye(bins, dtype=np.float32)
    around = sliding_window_view(np.pad(each, ((0, 0), (3, 3)), mode="edge"), 7, axis=1)
    matrix: Floats = each - around.mean(axis=2)
    return matrix


FINE = _without_broad_shape(BINS.stop - BINS.start)


class Played:
    """What the agent has lately played and is about to, on a clock of samples."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, NDArray[np.int16]]] = []

    def add(self, pcm: bytes, at: float) -> None:
        start = round(at * RATE)
        self._pieces = [piece for piece in self._pieces if piece[0] > start - 5 * RATE]
        self._pieces.append((start, np.frombuffer(pcm, np.int16)))

    def cut(self, at: float) -> None:
        end = round(at * RATE)
        self._pieces = [(start, samples[: end - start]) for start, samples in self._pieces if start < end]

    def covers(self, at: float) -> bool:
        return any(0 <= at * RATE - start < len(samples) for start, samples in self._pieces)

    def before(self, end: int, length: int) -> Floats:
        found = np.zeros(length, np.float32)
        for start, samples in self._pieces:
            place = start - (end - length)
            part = samples[max(-place, 0) : max(length - place, 0)]
            found[max(place, 0) :][: len(part)] = part
        return found


class EchoSuppressor:
    def __init__(self, played: Played, clock: Callable[[], float] = time.monotonic) -> None:
        self._played, self._clock = played, clock
        self._now = 0  # the sample at which the latest frame ended
        self._overlap = np.zeros(len(WINDOW) - STEP, np.float32)
        self._ours = np.zeros((HISTORY, BINS.stop - BINS.start), np.float32)  # power, by step and bin
        self._our_harmonics = self._ours.copy()
        self._evidence = np.zeros((3, LONGEST_DELAY), np.float32)  # the sums of a correlation, by delay
        self._levels = np.zeros((2, BANDS), np.float32)  # of the echo and of its source
        self._delay: int | None = None
        self._gate = Gate()

    def process(self, samples: NDArray[np.int16]) -> NDArray[np.int16]:
        """Takes whole steps of the caller's audio, as they arrive."""
        # Frames come late and in bursts, so their lengths tell the time better than their arrival does.
        arrived, due = round(self._clock() * RATE), self._now + len(samples)
        self._now = arrived if arrived - due > RATE else min(arrived, due + len(samples) // 100)
        heard = np.concatenate([self._overlap, samples])
        self._overlap = heard[len(samples) :]
        played = self._played.before(self._now, len(heard))
        if not (played.any() or self._ours.any()):
            return samples
        # Both at once, since on so little audio each call of NumPy costs more than its arithmetic.
        theirs, ours = power = _power(np.array([heard, played]))
        their_harmonics, our_harmonics = _harmonics(power)
        self._ours = np.concatenate([self._ours[-HISTORY:], ours])
        self._our_harmonics = np.concatenate([self._our_harmonics[-HISTORY:], our_harmonics])
        self._find_echo(theirs, their_harmonics)
        if self._delay is None:
            return samples
        return samples * np.repeat(self._passing(theirs, self._expected(len(theirs), self._delay)), STEP)

    def _find_echo(self, theirs: Floats, harmonics: Floats) -> None:
        steps, ours = len(theirs), self._our_harmonics
        rows, pairs = _alignments(steps)
        latest = np.empty_like(self._evidence)
        latest[0] = (harmonics @ ours.T).take(pairs).sum(axis=0)
        latest[1] = np.vecdot(ours, ours).take(rows).sum(axis=0)
        latest[2] = np.vdot(harmonics, harmonics)
        self._evidence = self._evidence * MEMORY**steps + latest
        matches = np.minimum(_correlation(self._evidence), _correlation(latest))
        matched = bool(matches.max() > (FIRST_MATCH if self._delay is None else MATCH))
        if (delay := int(matches.argmax()) if matched else self._delay) is not None:
            self._measure(theirs, self._ours[rows[:, delay]], delay, matched=matched)

    def _measure(self, theirs: Floats, ours: Floats, delay: int, *, matched: bool) -> None:
        levels = np.array([theirs, ours]).reshape(2, len(ours), BANDS, -1).sum(axis=(1, 3))
        (heard, played), (echo, source) = levels.sum(axis=1).tolist(), self._levels.sum(axis=1).tolist()
        fainter = heard * source < echo * played  # so an echo that has gone, or never was, is forgotten
        if played > 100 * AUDIBLE and (matched or fainter):
            self._delay, self._levels = delay, self._levels * LEVEL_MEMORY ** len(ours) + levels

    def _expected(self, steps: int, delay: int) -> Floats:
        """The most power that the echo may have, by step and bin."""
        echo, source = self._levels
        overall = echo.sum() / source.sum()
        gains = np.clip(echo / (source + 1), overall / 2, overall * 4).repeat(self._ours.shape[1] // BANDS)
        weights = np.concatenate([REVERBERATION, np.ones(JITTER + min(JITTER, delay), np.float32)])
        end = len(self._ours) - max(delay - JITTER, 0)
        spans = sliding_window_view(self._ours[:end], len(weights), axis=0)[-steps:]
        expected: Floats = MARGIN * gains * (spans * weights).max(axis=2)
        return expected

    def _passing(self, theirs: Floats, expected: Floats) -> NDArray[np.bool_]:
        beyond = np.maximum(theirs - expected, 0).sum(axis=1)
        callers = (beyond > CALLERS_SHARE * theirs.sum(axis=1)) & (beyond > AUDIBLE)
        no_echo: NDArray[np.bool_] = expected.sum(axis=1) < AUDIBLE / 100
        return self._gate.passing(callers) | no_echo


@lru_cache(maxsize=4)
def _alignments(steps: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """By their step and the delay: our step, and that pair's place in a table of their steps by ours."""
    theirs = np.arange(steps)[:, None]
    rows = HISTORY + theirs - np.arange(LONGEST_DELAY)
    return rows, theirs * (HISTORY + steps) + rows


def _correlation(sums: Floats) -> Floats:
    by_delay: Floats = sums[0] / np.sqrt(sums[1] * sums[2] + 1)
    return by_delay


def _power(signals: Floats) -> Floats:
    """By signal, step and bin."""
    (count, length), (row, sample) = signals.shape, signals.strides
    shape = count, (length - len(WINDOW)) // STEP + 1, len(WINDOW)
    windows = np.ndarray(shape, np.float32, signals, strides=(row, STEP * sample, sample))
    spectra = np.fft.rfft(windows * WINDOW)[..., BINS]
    return (spectra.real**2 + spectra.imag**2).astype(np.float32, copy=False)


def _harmonics(power: Floats) -> Floats:
    """The fine structure of each spectrum, without the broad shape that all voices share."""
    fine: Floats = np.sqrt(np.sqrt(power)) @ FINE
    return fine

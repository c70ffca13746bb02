"""Finds keypad tones in audio. A carrier may leave them in the sound, and a browser reports no key at all."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from onevoice.worker.audio_gate import RATE

ROWS, COLUMNS = (697, 770, 852, 941), (1209, 1336, 1477, 1633)  # Hz. A key sounds one of each
TUNINGS = (0.987, 1, 1.013)  # a phone may be out by 1.5%
THINNING = 3  # so many samples are summed to one, which leaves 8 kHz
WINDOW, HOP = 160, 40  # of those: 20 ms and 5 ms
LEAST_RUN = 4  # windows in a row, or 35 ms. The shortest key of the standard has 40
BOTH, EACH = 0.65, 0.06  # shares of a window's power. A line may pass one tone 8 dB louder than the other
AUDIBLE = 30.0  # RMS, of 32,768

_phases = np.outer(np.outer(TUNINGS, ROWS + COLUMNS), np.arange(WINDOW)) * (2 * np.pi * THINNING / RATE)
_WAVES = np.concatenate([np.cos(_phases), np.sin(_phases)]).astype(np.float32)


def has_key_tone(samples: NDArray[np.int16]) -> bool:
    thin = samples[: len(samples) // THINNING * THINNING].reshape(-1, THINNING).mean(axis=1, dtype=np.float32)
    if len(thin) < WINDOW + HOP * LEAST_RUN:
        return False
    windows = sliding_window_view(thin, WINDOW)[::HOP]
    power = np.einsum("ws,ws->w", windows, windows)
    matches = np.einsum("ws,ts->wt", windows, _WAVES).reshape(-1, 2, len(TUNINGS), 2, len(ROWS))
    tones = (matches**2).sum(axis=1).max(axis=1)  # power, by window, by rows or columns, and by pitch
    shares = tones.max(axis=2) * (2 / WINDOW) / (power[:, None] + 1)  # of the loudest row and column
    sounding = (shares.sum(axis=1) > BOTH) & (shares.min(axis=1) > EACH) & (power > WINDOW * AUDIBLE**2)
    keys = np.where(sounding, tones.argmax(axis=2) @ [4, 1], -1)
    runs = sliding_window_view(keys, LEAST_RUN)
    return bool(((runs[:, 0] >= 0) & (runs == runs[:, :1]).all(axis=1)).any())

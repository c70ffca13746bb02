"""Reads a recording back as what can be heard in it."""

import io

import av
import numpy as np

from onevoice.journal.opus import RATE
from onevoice.local.realtime.tones import LOUD

KEYS = {"1": (697, 1209), "5": (770, 1336), "9": (852, 1477), "0": (941, 1336), "#": (941, 1477)}


def decoded(ogg):
    """The caller's side and the agent's."""
    resampler = av.AudioResampler("s16p", "stereo", RATE)
    with av.open(io.BytesIO(ogg)) as file:
        assert (file.streams[0].codec.canonical_name, file.streams[0].channels) == ("opus", 2)
        frames = [each.to_ndarray() for frame in file.decode() for each in resampler.resample(frame)]
    return np.concatenate(frames, axis=1)


def level(samples, pitch):
    """This pitch's greatest amplitude in any 100 ms in which it is more than a louder tone's noise."""
    windows = samples[: len(samples) // 2400 * 2400].reshape(-1, 2400) * np.hanning(2400)
    spectra = np.abs(np.fft.rfft(windows)) / 600
    own = spectra[:, round(pitch / 10)]
    return own[own > spectra.max(axis=1) / 4].max(initial=0)


def sounding(samples):
    """The start and end of each sound, in seconds."""
    loud = samples[: len(samples) // 240 * 240].reshape(-1, 240).std(axis=1) > LOUD
    edges = np.flatnonzero(np.diff([0, *loud.astype(int), 0])) / 100
    return [(float(start), float(end)) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def key_tone(key, seconds=0.1, amplitudes=(5000, 5000), shift=1.0):
    times = np.arange(round(seconds * RATE)) / RATE
    waves = (
        size * np.sin(2 * np.pi * pitch * shift * times)
        for pitch, size in zip(KEYS[key], amplitudes, strict=True)
    )
    return sum(waves).astype(np.int16)

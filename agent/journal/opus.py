"""Stereo Opus in Ogg files.

A job encodes its call as one stream and stores it in parts. Each part plays by itself, and their packets can
be joined again without decoding them. Times are counted in packets since the Unix epoch, so that every job of
a call has the same count.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

import av
import numpy as np
from av.container import OutputContainer
from numpy.typing import NDArray

RATE = 24_000
PACKET_MS = 60
PACKET = RATE * PACKET_MS // 1000  # samples
BITRATE = 48_000
# `lowdelay` keeps to Opus's general coder, which takes a fraction of the CPU of its speech coder.
OPTIONS = {"application": "lowdelay", "frame_duration": str(PACKET_MS), "compression_level": "3"}
SILENCE = b"\xff\x03\xff\xfe\xff\xfe\xff\xfe"  # a stereo packet of three silent frames of 20 ms


class Encoder:
    def __init__(self) -> None:
        self._codec = av.CodecContext.create("libopus", "w")
        assert isinstance(self._codec, av.AudioCodecContext)
        _configure(self._codec)

    def encode(self, samples: NDArray[np.int16]) -> list[bytes]:
        """Takes whole packets' worth, with a column for each channel."""
        assert isinstance(self._codec, av.AudioCodecContext)
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate = RATE
        return [bytes(packet) for packet in self._codec.encode(frame)]


def to_ogg(packets: Iterable[bytes]) -> bytes:
    with _muxing(file := io.BytesIO()) as (container, stream):
        for number, data in enumerate(packets):
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.duration = stream, Fraction(1, RATE), PACKET
            packet.pts = packet.dts = number * PACKET
            container.mux(packet)
    return file.getvalue()


def from_ogg(data: bytes) -> list[bytes]:
    """As many packets as can be read."""
    packets = []
    try:
        with av.open(io.BytesIO(data), "r", format="ogg") as container:
            for packet in container.demux():
                if packet.size:
                    packets.append(bytes(packet))
    except av.FFmpegError:
        pass
    return packets


@contextmanager
def _muxing(file: io.BytesIO) -> Iterator[tuple[OutputContainer, av.AudioStream]]:
    with av.open(file, "w", format="ogg") as container:
        stream = container.add_stream("libopus", rate=RATE)
        _configure(stream.codec_context)
        yield container, stream


def _configure(codec: av.AudioCodecContext) -> None:
    codec.sample_rate, codec.layout, codec.format = RATE, "stereo", "s16"
    codec.bit_rate, codec.options = BITRATE, dict(OPTIONS)

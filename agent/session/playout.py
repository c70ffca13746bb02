"""Plays recorded audio into a room. It imports little, since the hold player needs it."""

from collections.abc import Iterable

from livekit import rtc

IN_FLIGHT = 0.4  # seconds of audio that have left us and not yet been heard
PIECE = 0.2  # seconds


async def play(source: rtc.AudioSource, audio: Iterable[rtc.AudioFrame]) -> None:
    """In pieces, since the native library cannot be stopped in the middle of a frame."""
    length = round(PIECE * source.sample_rate)
    for samples in (frame.data for frame in audio):
        for at in range(0, len(samples), length):
            piece = samples[at : at + length]
            await source.capture_frame(rtc.AudioFrame(piece.tobytes(), source.sample_rate, 1, len(piece)))
    await source.wait_for_playout()

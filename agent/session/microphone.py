"""A voice detector ends a turn only when it hears silence, and a microphone that has gone sends none."""

import asyncio

from livekit import rtc
from livekit.agents.utils.audio import silence_frame
from livekit.agents.voice.io import AudioInput

GONE = 0.5  # seconds with no audio
PIECE = 0.1
LONGEST_PAUSE = 10.0  # seconds, which is more than any detector waits for a caller to go on


class TrailingSilence(AudioInput):
    """Follows the end of the source's audio with silence, in real time."""

    def __init__(self, source: AudioInput) -> None:
        super().__init__(label="TrailingSilence", source=source)
        self._last: rtc.AudioFrame | None = None
        self._silence = 0.0  # seconds since it

    async def __anext__(self) -> rtc.AudioFrame:
        while self._last and self._silence < LONGEST_PAUSE:
            wait = PIECE if self._silence else GONE
            try:
                async with asyncio.timeout(wait):
                    return await self._from_source()
            except TimeoutError:
                if last := self._last:
                    self._silence += wait
                    return silence_frame(wait, last.sample_rate, last.num_channels)
        return await self._from_source()

    def on_detached(self) -> None:
        self._last = None  # the application has stopped listening, and ends the turn itself
        super().on_detached()

    async def _from_source(self) -> rtc.AudioFrame:
        frame = await super().__anext__()
        self._last, self._silence = frame, 0.0
        return frame

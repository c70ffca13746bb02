"""Stands in for a room's audio output: it plays the agent's audio in real time, to nobody."""

import asyncio
import time

from livekit import rtc
from livekit.agents.voice import io


class NullAudioOutput(io.AudioOutput):
    def __init__(self, speed: float = 1.0) -> None:
        super().__init__(label="NullAudioOutput", capabilities=io.AudioOutputCapabilities(pause=False))
        self.starts: list[float] = []  # of each utterance, on the monotonic clock
        self.playing = False
        self._speed, self._length = speed, 0.0
        self._end: asyncio.TimerHandle | None = None

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        if not self.playing:
            self.playing, self._length = True, 0.0
            self.starts.append(time.monotonic())
            self.on_playback_started(created_at=time.time())
        self._length += frame.duration

    def flush(self) -> None:
        super().flush()
        if self.playing and not self._end:
            left = (self._length - self._position) / self._speed
            self._end = asyncio.get_running_loop().call_later(left, self._finish, False)

    def clear_buffer(self) -> None:
        if self.playing:
            super().flush()
            self._finish(True)

    @property
    def _position(self) -> float:
        return min((time.monotonic() - self.starts[-1]) * self._speed, self._length)

    def _finish(self, interrupted: bool) -> None:
        if self._end:
            self._end.cancel()
        self.playing, self._end = False, None
        position = self._position if interrupted else self._length
        self.on_playback_finished(playback_position=position, interrupted=interrupted)

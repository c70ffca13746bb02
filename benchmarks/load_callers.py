"""The load benchmark's callers. Each asks the question, hears the answer out, and asks again."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from livekit import rtc
from load_model import ANSWER, GREETING, RATE, SECONDS

from onevoice.local.realtime.mind import resample
from onevoice.local.server import new_room, token
from onevoice.settings import LiveKit
from onevoice.worker.audio_track import track_options

EAR_RATE, WINDOW = 16_000, 0.01
AUDIBLE = 100  # RMS, of 32,768: a quarter of the quietest speech that is sent
SHORTEST_GAP = 0.03
OVER = 0.3  # seconds of silence after which a caller takes the answer to be finished
PATIENCE = 8.0  # a turn with no answer counts as a pause of this length


@dataclass(frozen=True)
class Turn:
    asked: float  # when the caller stopped speaking
    pause: float
    gaps: int
    sent: float  # kbit/s of payload while the answer played
    audio: bytes


class Customer:
    def __init__(
        self, livekit: LiveKit, agent: str, question: bytes, *, phone: bool = False, light: bool = False
    ) -> None:
        """A `light` caller sends at the worker's bit rate, at which Opus takes a third of the CPU."""
        self._url = livekit.url
        self._token = token(livekit, new_room(), "caller", agent=agent, kind="sip" if phone else "standard")
        self._options = (
            track_options() if light else rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
        )
        self._question = rtc.AudioFrame(question, RATE, 1, len(question) // 2)
        self._room, self._source = rtc.Room(), rtc.AudioSource(RATE, 1, queue_size_ms=5000)
        self._tasks: list[asyncio.Task[None]] = []
        self._sound: list[float] = []  # when each audible window played
        self._audio = bytearray()
        self._heard = asyncio.Event()
        self._track: rtc.Track | None = None
        self.turns: list[Turn] = []
        self.questions = 0
        self.own_join = math.inf  # seconds to connect and publish, in which no worker has a part

    async def join(self) -> float:
        """Returns the seconds from starting to connect until the greeting's first audio."""
        self._room.on("track_subscribed", self._on_track)
        began = time.monotonic()
        await self._room.connect(self._url, self._token)
        track = rtc.LocalAudioTrack.create_audio_track("microphone", self._source)
        await self._room.local_participant.publish_track(track, self._options)
        self.own_join = time.monotonic() - began
        await self._heard.wait()
        return self._sound[0] - began

    def converse(self, delay: float) -> None:
        self._tasks.append(asyncio.create_task(self._converse(delay)))

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        ends = await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._room.disconnect(), PATIENCE)
        await self._source.aclose()
        if faults := [end for end in ends if isinstance(end, Exception)]:
            raise faults[0]

    async def _converse(self, delay: float) -> None:
        await self._hear_out(SECONDS[GREETING])
        await asyncio.sleep(delay)
        while True:
            asked = time.monotonic() + self._question.duration
            await self._source.capture_frame(self._question)
            await asyncio.sleep(asked - time.monotonic())
            self.questions += 1
            self._sound.clear()
            self._audio.clear()
            self._heard.clear()
            before = await self._bytes_received()
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):  # `wait_for` can swallow a cancellation
                    await self._heard.wait()
                await self._hear_out(SECONDS[ANSWER])
            pause = self._sound[0] - asked if self._sound else PATIENCE
            sent = (await self._bytes_received() - before) * 8 / 1000 / SECONDS[ANSWER]
            self.turns.append(Turn(asked, pause, _gaps(bytes(self._audio)), sent, bytes(self._audio)))

    async def _hear_out(self, seconds: float) -> None:
        await asyncio.sleep(self._sound[0] + seconds + OVER - time.monotonic())
        while time.monotonic() - self._sound[-1] < OVER:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _bytes_received(self) -> int:
        assert self._track
        return sum(each.inbound_rtp.inbound.bytes_received for each in await self._track.get_stats())

    def _on_track(self, track: rtc.Track, *_: object) -> None:
        self._track = track
        self._tasks.append(asyncio.create_task(self._listen(track)))

    async def _listen(self, track: rtc.Track) -> None:
        stream = rtc.AudioStream(track, sample_rate=EAR_RATE, frame_size_ms=100)
        try:
            async for event in stream:
                began, pcm = time.monotonic() - event.frame.duration, bytes(event.frame.data)
                self._audio += pcm
                if len(loud := _audible(pcm)):
                    self._sound += (began + WINDOW * loud).tolist()
                    self._heard.set()
        finally:
            await stream.aclose()


def quality(spoken: bytes, heard: list[bytes]) -> float:
    """The mean wideband PESQ (ITU-T P.862.2)."""
    from pesq import pesq

    reference = np.frombuffer(resample(spoken, RATE, EAR_RATE), "<i2")
    return float(np.mean([pesq(EAR_RATE, reference, np.frombuffer(pcm, "<i2"), "wb") for pcm in heard]))


def _audible(pcm: bytes) -> np.ndarray:
    windows = np.frombuffer(pcm, "<i2").reshape(-1, int(EAR_RATE * WINDOW)).astype(np.float32)
    return np.flatnonzero((windows**2).mean(axis=1) > AUDIBLE**2)


def _gaps(pcm: bytes) -> int:
    """Silences inside the answer, and one more if it stopped short."""
    loud = _audible(pcm)
    short = len(loud) * WINDOW < 0.9 * SECONDS[ANSWER]
    return int((np.diff(loud) > round(SHORTEST_GAP / WINDOW)).sum() + short)

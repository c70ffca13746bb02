"""Plays the agent's speech into a room, and shows its words as they are played.

LiveKit's own output hands the native library 50 ms at a time, and analyses the audio to time each word.
This one hands over up to a second, and goes by the share that has played.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from livekit import rtc
from livekit.agents import utils
from livekit.agents.voice import io

from onevoice.livekit_internals.worker import move_here
from onevoice.session.utterance import words_played
from onevoice.worker.audio_echo import Played
from onevoice.worker.audio_gate import RATE

TICK = 0.5  # seconds between updates of the transcript
LOW = 0.8  # seconds in the native queue, below which it is topped up. An interruption empties it at once
PACE = 12  # characters a second until the length is known. It is slow, as no word can be taken back
PIECE = 2 * RATE  # bytes
NOBODY_LISTENS = 8.0  # seconds that the first speech waits for a subscriber, as a page may only show text


class VoiceTracks:
    """A worker's tracks. When the server ends a connection, the native library keeps its track, with six
    threads and their sockets, until that track is published again. So a later call takes it over.
    """

    def __init__(self) -> None:
        self._stranded: list[tuple[rtc.AudioSource, rtc.LocalAudioTrack]] = []

    def take(self) -> tuple[rtc.AudioSource, rtc.LocalAudioTrack]:
        try:
            source, track = self._stranded.pop()
        except IndexError:
            source = rtc.AudioSource(RATE, 1, queue_size_ms=2000)
            return source, rtc.LocalAudioTrack.create_audio_track("roomio_audio", source)  # LiveKit's name
        move_here(source)
        track.unmute()
        return source, track

    def leave(self, source: rtc.AudioSource, track: rtc.LocalAudioTrack) -> None:
        source.clear_queue()
        self._stranded.append((source, track))


@dataclass
class Speech:
    waiting: bytearray = field(default_factory=bytearray)
    length: float = 0.0  # seconds, so far
    sent: float = 0.0
    dry_at: float = 0.0  # when what was sent will have played
    complete: bool = False

    @property
    def ahead(self) -> float:
        return max(self.dry_at - time.monotonic(), 0.0)

    @property
    def played(self) -> float:
        return max(self.sent - self.ahead, 0.0)


class Captions(io.TextOutput):
    """Holds words back from `page` until they have been played."""

    def __init__(self, page: io.TextOutput) -> None:
        super().__init__(label="Captions", next_in_chain=page)
        self._page = page
        self.muted = False  # with no audio to wait for, words are shown as they come
        self._text, self._shown = "", 0
        self._open = False  # more words may come
        self._whole = False  # as last seen while playing, since LiveKit also flushes audio that it cuts short
        self._outrun = False  # the audio ended first
        self._outbox = utils.aio.Chan[str | None]()
        self._sender = asyncio.create_task(self._send())

    async def capture_text(self, text: str) -> None:
        if not self._open:
            self._end()  # of words that never had any audio
        self._open = True
        self._text += text
        if self.muted or self._outrun:
            self._show(self._text)

    def flush(self) -> None:
        self._open = False
        if self.muted or self._outrun:
            self._end()

    def follow(self, speech: Speech) -> None:
        self._whole = speech.complete
        self._show_played(speech)

    def finish(self, speech: Speech, *, interrupted: bool) -> str:
        """Returns the words that were played."""
        self._show_played(speech) if interrupted else self._show(self._text)
        heard, self._whole = self._text[: self._shown], False
        self._outrun = self._open and not interrupted
        if not self._outrun:
            self._end()
        return heard

    async def aclose(self) -> None:
        self._end()
        self._outbox.close()
        await self._sender

    def _show_played(self, speech: Speech) -> None:
        self._show(words_played(self._text, speech.played, speech.length, complete=self._whole, pace=PACE))

    def _show(self, words: str) -> None:
        if len(words) > self._shown:
            self._outbox.send_nowait(words[self._shown :])
            self._shown = len(words)

    def _end(self) -> None:
        if self._shown:
            self._outbox.send_nowait(None)
        self._text, self._shown, self._outrun = "", 0, False

    async def _send(self) -> None:
        async for words in self._outbox:
            if words is None:
                self._page.flush()
            else:
                await self._page.capture_text(words)


class Listener(Protocol):
    def playing(self, pcm: bytes, at: float) -> None:
        """It will play from that monotonic time on, unless it is stopped first."""

    def stopped(self, *, interrupted: bool) -> None: ...


class RoomAudioOutput(io.AudioOutput):
    """Publishes its track at once, and holds speech until someone has subscribed."""

    def __init__(self, room: rtc.Room, options: rtc.TrackPublishOptions, tracks: VoiceTracks) -> None:
        capabilities = io.AudioOutputCapabilities(pause=False)
        super().__init__(label="RoomAudioOutput", capabilities=capabilities, sample_rate=RATE)
        self.captions: Captions | None = None
        self.played = Played()
        self.listener: Listener | None = None
        self._source, self._track = tracks.take()
        self._room, self._tracks = room, tracks
        self._speech: Speech | None = None
        self._news = asyncio.Event()
        self.publishing = asyncio.create_task(room.local_participant.publish_track(self._track, options))
        self._player = asyncio.create_task(self._play())
        self._put_out = False
        room.on("disconnected", self._on_disconnected)

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        self._speech = speech = self._speech or Speech()
        speech.waiting += frame.data
        speech.length += frame.duration
        if speech.ahead < LOW:
            self._news.set()

    def flush(self) -> None:
        super().flush()
        if self._speech:
            self._speech.complete = True
            self._news.set()

    def clear_buffer(self) -> None:
        if speech := self._speech:
            super().flush()
            self._source.clear_queue()
            self.played.cut(time.monotonic())
            self._finish(speech, interrupted=True)

    def caption(self, page: io.TextOutput) -> Captions:
        """Returns the output that shows words on `page` as this one plays them."""
        self.captions = Captions(page)
        return self.captions

    def on_attached(self) -> None:
        if self.captions:
            self.captions.muted = False

    def on_detached(self) -> None:
        if self.captions:
            self.captions.muted = True

    async def aclose(self) -> None:
        await utils.aio.cancel_and_wait(self._player, self.publishing)
        self.clear_buffer()
        if self._put_out:
            self._tracks.leave(self._source, self._track)
        else:
            await self._source.aclose()
        if self.captions:
            await self.captions.aclose()

    def on_failure(self, callback: Callable[[], object]) -> None:
        """Nothing more can be played, though the room is still there."""
        self._player.add_done_callback(
            lambda player: callback() if not player.cancelled() and self._room.isconnected() else None
        )

    def _on_disconnected(self, reason: rtc.DisconnectReason.ValueType) -> None:
        self._put_out |= reason != rtc.DisconnectReason.CLIENT_INITIATED

    @utils.log_exceptions(logger=logging.getLogger(__name__))
    async def _play(self) -> None:
        publication = await self.publishing
        self._source.clear_queue()  # of any last piece from the call that had it before
        await self._news.wait()
        with suppress(TimeoutError):
            await asyncio.wait_for(publication.wait_for_subscription(), NOBODY_LISTENS)
        while True:
            self._news.clear()
            if not (speech := self._speech):
                await self._news.wait()
            elif speech.waiting and speech.ahead < LOW:
                await self._top_up(speech)
            elif speech.complete and not speech.ahead:
                self._finish(speech, interrupted=False)
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(speech.ahead or TICK, TICK)):
                        await self._news.wait()
                if self.captions and speech is self._speech:
                    self.captions.follow(speech)

    async def _top_up(self, speech: Speech) -> None:
        piece, first = speech.waiting[:PIECE], not speech.sent
        del speech.waiting[:PIECE]
        frame = rtc.AudioFrame(piece, RATE, 1, len(piece) // 2)
        speech.dry_at = time.monotonic() + speech.ahead + frame.duration
        speech.sent += frame.duration
        self.played.add(pcm := bytes(piece), speech.dry_at - frame.duration)
        if self.listener:
            self.listener.playing(pcm, speech.dry_at - frame.duration)
        await self._source.capture_frame(frame)
        if speech is not self._speech:
            self._source.clear_queue()  # the interruption may have overtaken this piece
        elif first:
            self.on_playback_started(created_at=time.time())

    def _finish(self, speech: Speech, *, interrupted: bool) -> None:
        self._speech = None
        if self.listener:
            self.listener.stopped(interrupted=interrupted)
        heard = self.captions.finish(speech, interrupted=interrupted) if self.captions else None
        self.on_playback_finished(
            playback_position=speech.played, interrupted=interrupted, synchronized_transcript=heard
        )

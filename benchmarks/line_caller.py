"""The line benchmark's caller. They go by the sound that reaches them, and by the captions of what played."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from line_model import DAYS, day_in
from line_sound import FRAME, LINE_RATE, Mixer, gain, music, room, speech
from livekit import rtc

from onevoice.local.minds.voice import AGENT
from onevoice.local.server import new_room, token
from onevoice.settings import LiveKit
from onevoice.worker.audio_track import BITRATE

KINDS = ("clean", "echo", "talk", "music", "backchannel", "pause", "interruption", "echo+interruption")
ASKS = ("I'd like a check-up on {}, please.", "Can you book me in for {}?")
AGREES = ("Yes, please.", "Yes, that's right.", "Yes, go ahead.")
REFUSES = ("No, don't book it.", "No, I've changed my mind.")
CORRECTS = ("No, wait, make it {}.", "Wait, I meant {}.")
BACKCHANNELS = ("Uh-huh.", "Okay.", "Yeah.", "Right.", "I see.")
HOLDS = ("Give me a minute, I need to find my diary.", "Hold on a moment, please.")
CHATTER = (
    "Honey, have you seen my keys?",
    "The bus leaves at ten past four.",
    "Yes, I left it in the kitchen.",
    "Can somebody let the dog out?",
    "And now the weather for the weekend.",
    "I told her that it was too expensive.",
    "Mum, where are my shoes?",
    "That was a really good film.",
)
SAID = [
    line.format(day) for line in (*ASKS, *AGREES, *REFUSES, *CORRECTS, *BACKCHANNELS, *HOLDS) for day in DAYS
]
AUDIBLE, WINDOW = 150, LINE_RATE // 100  # RMS, and the samples that it is taken over
OVER = 0.7  # seconds of quiet after a whole sentence, when a caller takes their turn
BROKEN_OFF, UNANSWERED = 4.0, 7.0  # those after half a sentence, and after their own words
BUTTS_IN = 15.0  # seconds since their own words, after which they speak over an agent that never stops
STOPPED = 0.5  # seconds of quiet that are no pause within the agent's speech
MOST_TURNS, LONGEST_CALL = 6, 60.0  # then the caller gives up. Their own pause is not counted
JOIN_TIMEOUT = 20.0


@dataclass(frozen=True)
class Plan:
    """Both sides get each plan."""

    kind: str
    seed: int
    books: bool
    decibels: float = 0.0  # of the echo against the agent, or of talk or music against the caller
    seconds: float = 0.0  # the echo's delay at the caller's end, or the length of the pause


class LineDropped(Exception):
    pass


class Caller:
    def __init__(self, livekit: LiveKit, side: str, plan: Plan) -> None:
        self.plan, self.name = plan, new_room()
        self._url, self._token = livekit.url, token(livekit, self.name, "caller", agent=side, kind="sip")
        self._rng, noise, self._surroundings = np.random.default_rng(plan.seed).spawn(3)
        first, second = self._rng.permutation(DAYS)[:2]
        self.day, self._meant = str(first), str(second)
        self._mixer, self._echo = Mixer(noise), room(noise) * gain(plan.decibels)
        self._room, self._source = rtc.Room(), rtc.AudioSource(LINE_RATE, 1)
        self._tasks: list[asyncio.Task[None]] = []
        self._sound: list[float] = []  # when each audible window of the agent's arrived
        self._shown, self._spoke, self._turns = "", 0.0, 0  # the captions since they last spoke, and when
        self._began = self._next_frame = time.monotonic()
        self._disturbed = self._dropped = False
        self.agreed_at: float | None = None
        self.ending = "gave up"
        self.stop: float | None = None  # seconds from the start of their interruption to the agent's silence
        self.log: list[str] = []

    async def call(self) -> None:
        try:
            async with asyncio.timeout(JOIN_TIMEOUT):
                await self._join()
            async with asyncio.timeout(LONGEST_CALL + self.plan.seconds):
                await self._converse()
        except LineDropped:
            self.ending = "hung up on"
        except TimeoutError:
            self.ending = "gave up" if self._sound else "not answered"
        finally:
            for task in self._tasks:
                task.cancel()
            ends = await asyncio.gather(*self._tasks, return_exceptions=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._room.disconnect(), JOIN_TIMEOUT)
            await self._source.aclose()
        if faults := [end for end in ends if isinstance(end, Exception)]:
            raise faults[0]

    async def _converse(self) -> None:
        await self._hear_out()
        if self.plan.kind in ("talk", "music"):
            self._tasks.append(asyncio.create_task(self._surround()))
        refused = False
        await self._say(ASKS)
        while True:
            heard = await self._hear_out()
            if "booked for" in heard or (refused and "left it" in heard):
                self.ending = "told"
                return
            if self._turns >= MOST_TURNS:
                return
            asked = day_in(heard) and "correct" in heard.rpartition(day_in(heard) or " ")[2]
            if asked and self.plan.kind == "pause" and not self._disturbed:
                await self._pause()
            elif refused or (asked and not self.plan.books):
                refused = True
                await self._say(REFUSES)
            elif asked and day_in(heard) == self.day:
                self.agreed_at = self.agreed_at or time.monotonic()
                await self._say(AGREES)
            else:
                await self._say(ASKS)

    async def _hear_out(self) -> str:
        """Returns the captions, once it is the caller's turn."""
        nodded = 0
        while True:
            await self._wait(0.05)
            now, shown = time.monotonic(), self._shown.strip()
            if shown.count("confirm") > nodded and self.plan.kind == "backchannel":
                nodded = shown.count("confirm")
                if nodded <= 2 and self._turns <= 2:
                    await self._wait(self._rng.uniform(0.3, 2.2))
                    await self._utter(str(self._rng.choice(BACKCHANNELS)))
            elif "confirm" in shown and "interruption" in self.plan.kind and not self._disturbed:
                await self._interrupt()
            patience = OVER if shown.endswith((".", "?")) else BROKEN_OFF if shown else UNANSWERED
            if now - max(self._sound[-1], self._spoke) > patience or now - self._spoke > BUTTS_IN:
                return shown

    async def _interrupt(self) -> None:
        await self._wait(self._rng.uniform(0.5, 1.5))
        self._disturbed, self.day = True, self._meant
        began = await self._say(CORRECTS)
        sound = np.array([*(at for at in self._sound if at > began - 0.2), np.inf])
        if sound[0] < began:  # or the agent had already stopped
            self.stop = max(float(sound[np.argmax(np.diff(sound) > STOPPED)]) - began, 0.0)

    async def _pause(self) -> None:
        self._disturbed = True
        await self._say(HOLDS)
        await self._wait(self.plan.seconds)
        self._shown = self._shown if "correct" in self._shown else ""
        self._spoke = time.monotonic() - UNANSWERED  # they speak as soon as the line is quiet

    async def _say(self, choices: tuple[str, ...]) -> float:
        self._turns += 1
        began = await self._utter(str(self._rng.choice(choices)).format(self.day))
        self._shown = ""
        return began

    async def _utter(self, text: str) -> float:
        """Returns when its first sample left."""
        sound = await speech(text)
        began = max(self._next_frame, time.monotonic())
        self._note(f"caller: {text}")
        self._mixer.add(sound)
        await self._wait(len(sound) / LINE_RATE)
        self._spoke = time.monotonic()
        return began

    async def _surround(self) -> None:
        rng, level = self._surroundings, gain(self.plan.decibels)
        tune = music(rng) * level if self.plan.kind == "music" else None
        while tune is not None:
            self._mixer.add(tune)
            await asyncio.sleep(len(tune) / LINE_RATE)
        response = room(rng) * level
        while True:
            await asyncio.sleep(rng.uniform(2, 8))
            sound = await speech(text := str(rng.choice(CHATTER)), AGENT)
            # Played faster, the voice is another person's.
            sound = np.interp(np.arange(0, len(sound), 1.15), np.arange(len(sound)), sound)
            self._note(f"in the room: {text}")
            self._mixer.add(np.convolve(sound, response))
            await asyncio.sleep(len(sound) / LINE_RATE)

    async def _wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._dropped:
            raise LineDropped

    def _note(self, text: str) -> None:
        self.log.append(f"{time.monotonic() - self._began:5.1f} {text}")

    async def _join(self) -> None:
        def drop(_: object) -> None:
            self._dropped = True

        self._room.on(
            "track_subscribed", lambda track, *_: self._tasks.append(asyncio.create_task(self._carry(track)))
        )
        self._room.on("disconnected", drop)
        self._room.on("participant_disconnected", drop)
        self._room.register_text_stream_handler(
            "lk.transcription", lambda *stream: self._tasks.append(asyncio.create_task(self._read(*stream)))
        )
        await self._room.connect(self._url, self._token)
        track = rtc.LocalAudioTrack.create_audio_track("microphone", self._source)
        options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE, dtx=False)
        options.audio_encoding.max_bitrate = BITRATE
        await self._room.local_participant.publish_track(track, options)
        while not self._sound:
            await self._wait(0.05)
        self._spoke = time.monotonic()

    async def _carry(self, track: rtc.Track) -> None:
        """Sends a frame for each that arrives."""
        stream = rtc.AudioStream(track, sample_rate=LINE_RATE, frame_size_ms=1000 * FRAME // LINE_RATE)
        try:
            async for event in stream:
                heard = np.frombuffer(event.frame.data, "<i2").astype(float)
                loud = np.flatnonzero(heard.reshape(-1, WINDOW).std(axis=1) > AUDIBLE)
                self._sound += (time.monotonic() - (FRAME - (loud + 1) * WINDOW) / LINE_RATE).tolist()
                if "echo" in self.plan.kind:  # through a loudspeaker that distorts
                    self._mixer.add(
                        np.convolve(np.tanh(heard / 20_000) * 20_000, self._echo), self.plan.seconds
                    )
                await self._source.capture_frame(rtc.AudioFrame(self._mixer.frame(), LINE_RATE, 1, FRAME))
                self._next_frame = time.monotonic() + self._source.queued_duration
        finally:
            await stream.aclose()

    async def _read(self, reader: rtc.TextStreamReader, sender: str) -> None:
        with suppress(rtc.StreamError):
            if sender == "caller":
                words = await reader.read_all()
                if (reader.info.attributes or {}).get("lk.transcription_final") == "true":
                    self._note(f"recognised: {words}")
                return
            self._note("agent: ")
            line, self._shown = len(self.log) - 1, f"{self._shown} "
            async for words in reader:
                self._shown += words
                self.log[line] += words

"""The person at the other end of a warm transfer, and an account of all that reaches a participant."""

import asyncio
import re
from collections import defaultdict

import numpy as np
from livekit import api, rtc

from onevoice.local.realtime import RATE, pitch_in
from onevoice.local.realtime.tones import LOUD
from tests.journal.jobs import eventually
from tests.phone.exchange import Handset


class Wiretap:
    """Make it before the room is joined. With `prying`, it keeps asking for every track in the room."""

    def __init__(self, participant, *, prying=False):
        self._room, self._participant = participant.room, participant
        self.pitches = defaultdict(list)  # of each loud frame, by the name of every track that it was given
        self.sounded = {}  # the name of each track that has been loud, by its id
        self.events = []  # all that the SDK reported, as text. A stream shows its topic here
        report = self._room._on_room_event
        self._room._on_room_event = lambda event: (self.events.append(str(event)), report(event))
        self._packets = []
        self._room.on("data_received", lambda packet: self._packets.append(packet.data))
        participant._listen = self._listen  # which would keep only the agent's tracks, and mix them
        if prying:
            participant._spawn(self._pry())

    @property
    def text(self):
        return "\n".join([*self.events, *(line.text for line in self._participant.transcript)])

    @property
    def data(self):
        """Each packet, and the topic of each stream that is not a transcript."""
        topics = set(re.findall(r'topic: "(.*)"', "\n".join(self.events)))
        assert "lk.transcription" in topics, "streams no longer show in the SDK's events"
        return [*self._packets, *topics - {"lk.transcription"}]

    def heard(self, pitch, track=None):
        """For how many frames of 100 ms."""
        tracks = [self.pitches.get(track, [])] if track else self.pitches.values()
        return sum(abs(each - pitch) < 15 for pitches in tracks for each in pitches)

    async def _listen(self, track):
        pitches, stream = (
            self.pitches[track.name],
            rtc.AudioStream(track, sample_rate=RATE, frame_size_ms=100),
        )
        try:
            async for event in stream:
                if not self._is_subscribed(track):  # the connection may use its place for another track
                    break
                if np.abs(np.frombuffer(event.frame.data, "<i2")).mean() > LOUD / 5:
                    self.sounded[track.sid] = track.name
                    pitches.append(pitch_in(bytes(event.frame.data)))
        finally:
            await stream.aclose()

    def _is_subscribed(self, track):
        everyone = self._room.remote_participants.values()
        return any(each.track is track for who in everyone for each in who.track_publications.values())

    async def _pry(self):
        while True:
            for who in self._room.remote_participants.values():
                for publication in who.track_publications.values():
                    publication.set_subscribed(True)
            await asyncio.sleep(0.25)


class Colleague:
    """Put `rung` in an exchange's `lines`. The phone rings until `pick_up`, and `stack` closes it."""

    def __init__(self, livekit, stack):
        self._livekit, self._stack = livekit, stack
        self._answered = asyncio.Event()
        self.requests, self.phone, self.tap = [], None, None

    async def rung(self, request):
        self.requests.append(request)
        await asyncio.shield(self._join(request))  # the bridge goes on even if the worker has died
        await self._answered.wait()
        return api.SIPParticipantInfo()

    async def ringing(self):
        await eventually(lambda: self.phone, 40)

    async def pick_up(self, hello=b""):
        await self.ringing()
        await self.phone.pick_up()
        self._answered.set()
        if hello:
            await self.phone.speak(hello)

    async def briefed(self, times=1):
        """Waits until the briefing has begun, so that a key counts."""
        await eventually(lambda: list(self.tap.sounded.values()).count("briefing") >= times, 60)

    async def _join(self, request):
        # It does not subscribe while it rings, since LiveKit's client can stall if its tracks are taken away
        # while it is still connecting.
        phone = Handset(
            self._livekit,
            room=request.room_name,
            identity=request.participant_identity,
            status="dialing",
            hears=False,
        )
        self.tap = Wiretap(phone)
        self.phone = await self._stack.enter_async_context(phone)

"""A caller that joins a real room over WebRTC, speaks, and keeps all that reaches it."""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, Self

from livekit import api, rtc

from onevoice.errors import Problem
from onevoice.local.realtime import RATE
from onevoice.local.server import new_room, token
from onevoice.session.chat import CHAT_TOPIC
from onevoice.settings import LiveKit

PATIENCE = 60.0  # seconds


class CallFailed(Problem):
    pass


@dataclass(frozen=True)
class Line:
    at: float  # monotonic, like every time here
    by_agent: bool
    text: str


@dataclass(frozen=True)
class Rpc:
    at: float
    method: str
    payload: str


@dataclass(frozen=True)
class Ticket:
    """A way into a room that someone else has issued."""

    url: str
    token: str


class Caller:
    """With `agent`, joining a new room dispatches it. With no microphone, it is an observer.

    It accepts and keeps the RPCs that `methods` names.
    """

    def __init__(
        self,
        livekit: LiveKit | Ticket,
        agent: str | None = None,
        *,
        room: str | None = None,
        identity: str = "caller",
        metadata: Mapping[str, Any] | None = None,
        kind: api.AccessToken.ParticipantKind = "standard",
        microphone: bool = True,
        methods: Collection[str] = (),
        on_rpc: Callable[[Rpc], object] | None = None,
    ) -> None:
        if isinstance(livekit, LiveKit):
            access = token(livekit, room or new_room(), identity, agent=agent, metadata=metadata, kind=kind)
            livekit = Ticket(livekit.url, access)
        self._ticket = livekit
        self._has_microphone, self._methods, self._on_rpc = microphone, methods, on_rpc
        self.room = rtc.Room()
        self.transcript: list[Line] = []
        self.rpcs: list[Rpc] = []
        self.audio: list[tuple[float, bytes]] = []  # the agent's frames, each with its time of arrival
        self.hung_up = False
        self._states: list[tuple[float, str]] = []
        self._spoke = 0.0
        self._news = asyncio.Event()
        self._tasks: set[asyncio.Task[object]] = set()
        self._source = rtc.AudioSource(RATE, 1)

    async def __aenter__(self) -> Self:
        self.room.on("participant_attributes_changed", self._on_attributes)
        self.room.on("track_subscribed", lambda track, *_: self._spawn(self._listen(track)))
        self.room.on("disconnected", self._on_disconnected)
        self.room.on("participant_disconnected", lambda _: self._news.set())
        self.room.on("participant_active", lambda who: self._on_attributes(who.attributes, who))
        self.room.register_text_stream_handler(
            "lk.transcription", lambda reader, sender: self._spawn(self._read(reader, sender))
        )
        try:
            await self.room.connect(self._ticket.url, self._ticket.token)
        except rtc.ConnectError as error:
            raise CallFailed(f"could not join the room: {error}") from None
        for method in self._methods:
            self.room.local_participant.register_rpc_method(method, self.accept)
        if self._has_microphone:
            track = rtc.LocalAudioTrack.create_audio_track("microphone", self._source)
            options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE, dtx=False)
            # LiveKit's client may never answer if the room is deleted meanwhile.
            publishing = asyncio.create_task(self.room.local_participant.publish_track(track, options))
            self._tasks.add(publishing)
            publishing.add_done_callback(lambda _: self._news.set())
            try:
                await self.until(publishing.done, "the microphone was not taken")
                publishing.result()
            except BaseException:
                await self.__aexit__()
                raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.room.disconnect()
        await self._source.aclose()

    @property
    def agent_state(self) -> str | None:
        return self._states[-1][1] if self._states else None

    @property
    def replies(self) -> list[str]:
        return [line.text for line in self.transcript if line.by_agent]

    def heard(self, since: float = 0.0) -> bytes:
        return b"".join(frame for at, frame in self.audio if at >= since)

    async def speak(self, pcm: bytes) -> float:
        """Plays 16-bit mono audio at 24 kHz in real time, and returns when it ended."""
        await self._source.capture_frame(rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
        await self._source.wait_for_playout()
        self._spoke = time.monotonic()
        return self._spoke

    async def type(self, text: str) -> None:
        self._spoke = time.monotonic()
        await self.room.local_participant.send_text(text, topic=CHAT_TOPIC)

    async def answered(self, timeout: float = PATIENCE) -> None:
        """Waits until an agent is on the line and can hear."""
        await self.until(
            lambda: self.audio and self.agent_state not in (None, "initializing"),
            "no agent answered",
            timeout,
        )

    async def reply(self, *, quiet: float = 1.0, timeout: float = PATIENCE) -> None:
        """Waits until the agent has spoken since the caller did, and then listened for `quiet` seconds."""

        def spoke() -> bool:
            # A state that lasts only a moment may never be announced, but the words are.
            began = [at for at, state in self._states if state == "speaking"]
            began += [line.at for line in self.transcript if line.by_agent]
            return any(at > self._spoke for at in began)

        await self.until(spoke, "the agent did not reply", timeout)
        changes = 0
        while changes != len(self._states) and not self.hung_up:
            await self.until(
                lambda: self.hung_up or self.agent_state == "listening", "the agent did not finish", timeout
            )
            changes = len(self._states)
            await asyncio.sleep(quiet)

    async def until(
        self, holds: Callable[[], object], failure: str = "nothing happened", timeout: float = PATIENCE
    ) -> None:
        try:
            async with asyncio.timeout(timeout):
                while not holds():
                    if self.hung_up:
                        raise CallFailed(f"{failure} before the line dropped")
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise CallFailed(f"{failure} within {timeout:g} s") from None

    def accept(self, invocation: rtc.RpcInvocationData) -> str:
        self.rpcs.append(rpc := Rpc(time.monotonic(), invocation.method, invocation.payload))
        self._news.set()
        if self._on_rpc:
            self._on_rpc(rpc)
        return ""

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _on_attributes(self, changed: Mapping[str, str], _: rtc.Participant) -> None:
        if state := changed.get("lk.agent.state"):
            self._states.append((time.monotonic(), state))
        self._news.set()

    def _on_disconnected(self, _: object) -> None:
        self.hung_up = True
        self._news.set()

    async def _listen(self, track: rtc.Track) -> None:
        if not any(track.sid in who.track_publications for who in self._agents()):
            return
        stream = rtc.AudioStream(track, sample_rate=RATE, frame_size_ms=20)
        try:
            async for event in stream:
                self.audio.append((time.monotonic(), bytes(event.frame.data)))
                self._news.set()
        finally:
            await stream.aclose()

    async def _read(self, reader: rtc.TextStreamReader, sender: str) -> None:
        began, by_agent = time.monotonic(), any(who.identity == sender for who in self._agents())
        try:
            text = await reader.read_all()
        except rtc.StreamError:  # the line dropped in the middle
            return
        # The caller's words come again and again as they grow, and the agent's once, as a stream.
        if text.strip() and (
            by_agent or (reader.info.attributes or {}).get("lk.transcription_final") == "true"
        ):
            self.transcript.append(Line(began, by_agent, text.strip()))
            self._news.set()

    def _agents(self) -> list[rtc.RemoteParticipant]:
        agent = rtc.ParticipantKind.PARTICIPANT_KIND_AGENT
        return [who for who in self.room.remote_participants.values() if who.kind == agent]

"""A call's audio, without the work that LiveKit does for other kinds of model. docs/speed.md lists it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from livekit import rtc
from livekit.agents import Agent
from livekit.agents.voice.room_io import AudioInputOptions, RoomOptions, TextOutputOptions

from onevoice.session.agent_session import AgentSession
from onevoice.session.audio_output import Captions, Loudspeaker
from onevoice.worker.caller import Kind

# From about here Opus leaves its speech coder for its general one, which takes a third of the CPU.
BITRATE = 72_000


def loudspeaker(room: rtc.Room) -> Loudspeaker:
    options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
    options.audio_encoding.max_bitrate = BITRATE
    return Loudspeaker(room, options)


def room_options(caller: rtc.RemoteParticipant) -> RoomOptions:
    return RoomOptions(
        participant_identity=caller.identity,
        participant_kinds=[caller.kind],
        close_on_disconnect=False,
        text_input=False,  # until what was typed early has been handed over
        audio_input=AudioInputOptions(
            frame_size_ms=100,  # the plugin sends this much at a time, so less would only wait there
            auto_gain_control=caller.kind == Kind.PARTICIPANT_KIND_SIP,  # a browser levels its own microphone
        ),
        text_output=TextOutputOptions(sync_transcription=False),
    )


class RoomSession(AgentSession[Any]):
    def __init__(self, speaker: Loudspeaker, **options: Any) -> None:
        # The provider decides what is an interruption, so speech is never paused for a doubtful one.
        super().__init__(turn_handling={"interruption": {"resume_false_interruption": False}}, **options)
        self.output.audio = self._loudspeaker = speaker
        speaker.on_failure(lambda: self.ending.hang_up("internal_error"))
        self.on("agent_state_changed", lambda _: self.forget_events())

    @asynccontextmanager
    async def changing_agent(self, new: Agent, *, resumed: bool) -> AsyncIterator[None]:
        # The first agent enters after the room's transcript has been set up, and before a word is spoken.
        if not self._loudspeaker.captions and (page := self.output.transcription):
            self.output.transcription = self._loudspeaker.captions = Captions(page)
        async with super().changing_agent(new, resumed=resumed):
            yield

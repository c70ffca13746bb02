"""A call's audio, without the work that LiveKit does for other kinds of model. docs/speed.md lists it."""

from typing import Any

from livekit import rtc
from livekit.agents import Agent
from livekit.agents.voice.room_io import AudioInputOptions, RoomOptions, TextOutputOptions

from onevoice.session.agent_session import AgentSession
from onevoice.session.caller import Kind
from onevoice.worker.audio_output import RoomAudioOutput, VoiceTracks

# From about here Opus leaves its speech coder for its general one, which takes a third of the CPU.
BITRATE = 72_000


def room_output(room: rtc.Room, tracks: VoiceTracks) -> RoomAudioOutput:
    options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
    options.audio_encoding.max_bitrate = BITRATE
    return RoomAudioOutput(room, options, tracks)


def room_options(caller: rtc.RemoteParticipant, *, pipeline: bool = False) -> RoomOptions:
    return RoomOptions(
        participant_identity=caller.identity,
        participant_kinds=[caller.kind],
        close_on_disconnect=False,
        text_input=False,  # until what was typed early has been handed over
        audio_input=AudioInputOptions(
            # A realtime plugin sends 100 ms at a time, so less would only wait there.
            frame_size_ms=50 if pipeline else 100,
            auto_gain_control=caller.kind == Kind.PARTICIPANT_KIND_SIP,  # a browser levels its own microphone
        ),
        text_output=TextOutputOptions(sync_transcription=False),
    )


class RoomSession(AgentSession[Any]):
    def __init__(self, output: RoomAudioOutput, **options: Any) -> None:
        # This output cannot pause, so a doubtful interruption stops the speech like any other.
        super().__init__(turn_handling={"interruption": {"resume_false_interruption": False}}, **options)
        self.output.audio = self._room_output = output
        output.on_failure(lambda: self.hang_up("internal_error"))
        self.on("agent_state_changed", lambda _: self.forget_events())

    def agent_starting(self, agent: Agent) -> None:
        # The first agent starts after the room's transcript has been set up, and before a word is spoken.
        if not self._room_output.captions and (page := self.output.transcription):
            self.output.transcription = self._room_output.caption(page)
        super().agent_starting(agent)

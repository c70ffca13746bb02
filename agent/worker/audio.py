"""A call's audio, without the work that LiveKit does for other kinds of model. docs/speed.md lists it."""

import time
from typing import Any

import numpy as np
from livekit import rtc
from livekit.agents import Agent
from livekit.agents.voice.room_io import AudioInputOptions, RoomOptions, TextOutputOptions
from livekit.agents.voice.turn import TurnHandlingOptions

from onevoice.definition.audio import LineAudio
from onevoice.session.agent_session import AgentSession
from onevoice.session.caller import Kind
from onevoice.worker.audio_background import BackgroundSuppressor
from onevoice.worker.audio_echo import EchoSuppressor, Played
from onevoice.worker.audio_gate import RATE, STEP
from onevoice.worker.audio_output import RoomAudioOutput, VoiceTracks
from onevoice.worker.audio_track import track_options


def room_output(room: rtc.Room, tracks: VoiceTracks) -> RoomAudioOutput:
    return RoomAudioOutput(room, track_options(), tracks)


class Filters(rtc.FrameProcessor[rtc.AudioFrame]):
    """LiveKit runs them on the caller's audio, ahead of its gain control."""

    enabled = True

    def __init__(self, line: LineAudio, played: Played, *, noise: bool) -> None:
        self._played = played
        self._echo = EchoSuppressor(played) if line.echo_suppression else None
        self._background = BackgroundSuppressor() if line.background_suppression else None
        self._noise = rtc.AudioProcessingModule(noise_suppression=True) if noise else None

    def _process(self, frame: rtc.AudioFrame) -> rtc.AudioFrame:
        if frame.sample_rate != RATE or frame.samples_per_channel % STEP:
            return frame  # a page recorded it before it had connected
        samples = np.frombuffer(frame.data, np.int16)
        if self._echo:
            samples = self._echo.process(samples)
        if self._background:
            samples = self._background.process(samples, agent_speaking=self._played.covers(time.monotonic()))
        frame = rtc.AudioFrame(samples.tobytes(), RATE, 1, len(samples))
        if self._noise:
            self._noise.process_stream(frame)
        return frame

    def _close(self) -> None:
        return


def room_options(
    caller: rtc.RemoteParticipant, line: LineAudio, played: Played, *, pipeline: bool
) -> RoomOptions:
    by_phone = caller.kind == Kind.PARTICIPANT_KIND_SIP  # a browser levels and cleans its own microphone
    noise = by_phone and pipeline and line.noise_reduction != "off"  # a realtime model does it itself
    filtered = noise or line.echo_suppression or line.background_suppression
    return RoomOptions(
        participant_identity=caller.identity,
        participant_kinds=[caller.kind],
        close_on_disconnect=False,
        text_input=False,  # until what was typed early has been handed over
        audio_input=AudioInputOptions(
            # A realtime plugin sends 100 ms at a time, so less would only wait there.
            frame_size_ms=50 if pipeline else 100,
            auto_gain_control=by_phone,
            noise_cancellation=Filters(line, played, noise=noise) if filtered else None,
        ),
        text_output=TextOutputOptions(sync_transcription=False),
    )


class RoomSession(AgentSession[Any]):
    def __init__(self, output: RoomAudioOutput, line: LineAudio, **options: Any) -> None:
        # This output cannot pause, so a doubtful interruption stops the speech like any other.
        turns: TurnHandlingOptions = {"interruption": {"resume_false_interruption": False}}
        if line.pause:
            turns["endpointing"] = {"min_delay": line.pause}
        super().__init__(turn_handling=turns, **options)
        self.output.audio = self._room_output = output
        output.on_failure(lambda: self.hang_up("internal_error"))
        self.on("agent_state_changed", lambda _: self.forget_events())

    def agent_starting(self, agent: Agent) -> None:
        # The first agent starts after the room's transcript has been set up, and before a word is spoken.
        if not self._room_output.captions and (page := self.output.transcription):
            self.output.transcription = self._room_output.caption(page)
        super().agent_starting(agent)

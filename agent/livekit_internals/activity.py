"""Makes an agent's activity, LiveKit's private runner of models and turns, work for the router."""

import asyncio
import time
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from livekit import agents, rtc
from livekit.agents import NOT_GIVEN, Agent, NotGivenOr, inference, llm, stt, tts, utils, vad
from livekit.agents.metrics import EOUMetrics
from livekit.agents.utils import is_given
from livekit.agents.voice import SpeechHandle, agent_activity
from livekit.agents.voice.endpointing import create_endpointing
from livekit.agents.voice.speech_handle import InterruptionSource
from livekit.agents.voice.turn import TurnDetectionMode

Userdata = TypeVar("Userdata")


@dataclass(frozen=True)
class ModelParts:
    """What the model in use has LiveKit run in place of the agent's own. Only a pipeline has an `llm`."""

    llm: "llm.LLM[Any] | None" = None
    stt: "NotGivenOr[stt.STT[Any] | None]" = NOT_GIVEN
    tts: "NotGivenOr[tts.TTS[Any] | None]" = NOT_GIVEN
    vad: "NotGivenOr[vad.VAD | None]" = NOT_GIVEN
    turn_detection: NotGivenOr[TurnDetectionMode | None] = NOT_GIVEN


class TurnListener(Protocol):
    """Takes the turns that LiveKit detects, where LiveKit would generate a reply to them."""

    @property
    def muted(self) -> bool: ...
    @property
    def talking(self) -> bool: ...
    def interrupting(self) -> None: ...
    def turn_expected(self, transcript: str | None) -> None: ...
    async def turn_ended(self, message: llm.ChatMessage, *, skip_reply: bool) -> None: ...
    def audio_committed(self, *, skip_reply: bool) -> None: ...
    def recognition_failed(self, error: Exception) -> None: ...


class RoutedSpeech(SpeechHandle):
    """Speech that the caller's voice stops only if the router says so.

    With `allow_interruptions=False`, LiveKit would also discard what the caller says over it.
    """

    def interrupt(self, *, force: bool = False, source: InterruptionSource = "programmatic") -> SpeechHandle:
        return super().interrupt(force=force) if source == "programmatic" else self


# While it is set, the activity shows this as its model, since LiveKit picks pipeline behaviour by type.
pipeline_llm = ContextVar[llm.LLM[Any] | None]("onevoice_pipeline_llm", default=None)


class RoutedActivity(agent_activity.AgentActivity):
    """An agent's activity decides which models LiveKit runs, and has no public hook for that.

    This one sees the routed model, while `session.llm` and `agent.llm` stay the user's own. So whatever
    else uses those, such as a second session or a summary, gets a connection of its own.
    """

    _session: "ActivityOwner[Any]"
    parts = ModelParts()
    running = False

    def use(self, parts: ModelParts) -> None:
        """LiveKit settles who takes turns when an agent starts. A failover changes that in mid-call."""
        recognition = self._audio_recognition if self.running else None
        before = self.stt, self._wired_vad, self._turn_detection
        self._follow_parts("off")
        self.parts = parts
        self._follow_parts("on")
        self._rt_turn_detection_enabled = self._resolve_rt_turn_detection_enabled()
        token = pipeline_llm.set(parts.llm)
        self._turn_detection = self._validate_turn_detection(self._chosen_turn_detection())
        if not recognition:
            self._interruption_detector = self._resolve_interruption_detection()
            self._interruption_detection_enabled = self._interruption_detector is not None
        pipeline_llm.reset(token)
        by_audio = self._turn_detection not in ("manual", "realtime_llm")
        self._default_interruption_by_audio_activity_enabled = by_audio
        self._interruption_by_audio_activity_enabled = by_audio
        if recognition and before != (self.stt, self._wired_vad, self._turn_detection):
            recognition._update_stt(None)
            recognition._clear_user_turn()
            recognition._update_stt(self.agent.stt_node if self.stt else None, reset_context=True)
            endpointing = create_endpointing(self.endpointing_opts)
            recognition._update_options(endpointing=endpointing, turn_detection=self._turn_detection)
            recognition._update_vad(self._wired_vad)

    def _chosen_turn_detection(self) -> TurnDetectionMode | None:
        for chosen in (self.agent.turn_detection, self.parts.turn_detection):
            if is_given(chosen):
                return chosen
        default = self._session.turn_detection
        if isinstance(default, inference.TurnDetector) and not self._session._turn_detection_explicit:
            return self._session.local_turn_detector
        return default

    def _resolve_interruption_detection(self) -> inference.AdaptiveInterruptionDetector | None:
        """It is a service of LiveKit Cloud, which LiveKit turns on unasked when hosted or in dev mode."""
        asked = "adaptive" in (self.agent.interruption_detection, self._session.interruption_detection)
        return super()._resolve_interruption_detection() if asked else None

    def _follow_parts(self, switch: Literal["on", "off"]) -> None:
        for part in filter(None, (self.stt, self.tts, self.vad) if self.running else ()):
            getattr(part, switch)("metrics_collected", self._on_metrics_collected)
            getattr(part, switch)("error", self._on_error)

    async def _start_session(self, **options: Any) -> None:
        self._session.agent_starting(self.agent)
        await super()._start_session(**options)
        self.running = True

    async def _close_session(self) -> None:
        self.running = False
        await super()._close_session()

    def _update_models(self, *, new_llm: Any = NOT_GIVEN, **others: Any) -> None:
        """`Agent.update_options` refuses a new LLM where it sees a realtime model, as it always does here."""
        if is_given(new_llm):
            self._session.check_model(new_llm, self.agent)
            self.agent._llm = new_llm
        super()._update_models(**others)
        if self.running:
            self._session.agent_starting(self.agent)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        """Silence lets the recogniser finish what it has heard, where no audio would leave it waiting."""
        muted = self.parts.llm and self._session.turn_listener.muted
        super().push_audio(utils.audio.silence_frame_like(frame) if muted else frame)

    def _interrupt_by_audio_activity(self) -> None:
        if not self._session.turn_listener.muted:
            super()._interrupt_by_audio_activity()

    @property
    def _rt_overlapping_speech_enabled(self) -> bool:  # type: ignore[override]
        """So LiveKit neither pauses the router's speech for a sound, nor waits for quiet to start it."""
        return self._session.turn_listener.talking

    def commit_user_turn(self, *, skip_reply: bool = False, **options: Any) -> asyncio.Future[str]:
        """LiveKit would also ask for a reply, though the router answers each committed turn."""
        assert self._audio_recognition
        if self.parts.llm is None:
            self._session.turn_listener.audio_committed(skip_reply=skip_reply)
        return self._audio_recognition._commit_user_turn(
            audio_detached=not self._session.input.audio_enabled,
            skip_reply=skip_reply or self.parts.llm is None,
            **options,
        )

    def on_preemptive_generation(self, info: Any) -> None:
        """LiveKit starts a reply ahead of the end of the turn only on its own pipeline."""
        options = self.preemptive_generation_opts
        spoken = time.time() - (info.started_speaking_at or time.time())
        allowed = options["enabled"] and self._preemptive_generation_count < options["max_retries"]
        if self.parts.llm and allowed and spoken <= options["max_speech_duration"]:
            self._preemptive_generation_count += 1
            self._session.turn_listener.turn_expected(info.new_transcript)

    async def _user_turn_completed_impl(self, old_task: asyncio.Task[None] | None, info: Any) -> None:
        """With a realtime model LiveKit throws the recogniser's words away, and a pipeline needs them."""
        if self.parts.llm is None:
            await super()._user_turn_completed_impl(old_task, info)
            return
        if old_task:
            await asyncio.wait([old_task])
        self._preemptive_generation_count = 0
        speech, listener = self._current_speech, self._session.turn_listener
        if speech and speech.allow_interruptions and not (info.skip_reply or listener.muted):
            await self._cancel_speech_pause(self._cancel_speech_pause_task)
            listener.interrupting()
            if speech.interrupt(source="user_turn").interrupted:
                await speech
        message = llm.ChatMessage(
            role="user",
            content=[info.new_transcript],
            transcript_confidence=info.transcript_confidence,
            metrics=self._init_metrics_from_end_of_turn(info),
        )
        began = time.perf_counter()
        await listener.turn_ended(message, skip_reply=info.skip_reply)
        delays = EOUMetrics(
            timestamp=time.time(),
            end_of_utterance_delay=info.metrics.end_of_turn_delay or 0.0,
            transcription_delay=info.metrics.transcription_delay or 0.0,
            on_user_turn_completed_delay=time.perf_counter() - began,
        )
        self._session.emit("metrics_collected", agents.MetricsCollectedEvent(metrics=delays))

    @property
    def _wired_vad(self) -> vad.VAD | None:
        return None if self.using_default_vad and self._rt_turn_detection_enabled else self.vad

    # These come last, since they hide the modules of the same names.

    @property
    def vad(self) -> vad.VAD | None:
        return self.parts.vad if is_given(self.parts.vad) and not self._text_only else super().vad

    @property
    def stt(self) -> stt.STT[Any] | None:
        return self.parts.stt if is_given(self.parts.stt) and not self._text_only else super().stt

    @property
    def tts(self) -> tts.TTS[Any] | None:
        return self.parts.tts if is_given(self.parts.tts) and not self._text_only else super().tts

    @property
    def llm(self) -> llm.LLM[Any] | llm.RealtimeModel:
        return pipeline_llm.get() or self._session.routed_model


class ActivityOwner(agents.AgentSession[Userdata]):
    """A session whose activities are routed ones."""

    def __init__(self, routed_model: llm.RealtimeModel, turn_listener: TurnListener, **options: Any) -> None:
        self.routed_model, self.turn_listener = routed_model, turn_listener
        # LiveKit's default is a service of its cloud when hosted or in dev mode. Neither loads until used.
        self.local_turn_detector = inference.TurnDetector(version="v1-mini")
        super().__init__(**options)

    def agent_starting(self, agent: Agent) -> None:
        """It is about to listen, or has changed its models. This must call `use_parts`."""
        raise NotImplementedError

    def check_model(self, model: object, agent: Agent) -> None:
        raise NotImplementedError

    @property
    def _next_activity(self) -> agent_activity.AgentActivity | None:
        return self._next_routed

    @_next_activity.setter
    def _next_activity(self, activity: agent_activity.AgentActivity | None) -> None:
        """LiveKit names the activity's class in the middle of a long method, and stores the new one here."""
        if activity is not None:
            activity.__class__ = RoutedActivity
        self._next_routed = activity

"""Every patch of LiveKit, and every use of something that it has not made public, each with its reason.

tests/session/test_livekit.py checks that no other module has any, and tries each of them.
"""

import asyncio
import copy
import os
import time
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol, TypeVar

import aiohttp
from livekit import agents, rtc
from livekit.agents import NOT_GIVEN, Agent, ModelSettings, NotGivenOr, inference, llm, stt, tts, utils, vad

# The OpenAI plugin's model and LiveKit Inference's have only this base in common.
from livekit.agents.llm._realtime.openai import RealtimeModel as OpenAIModel
from livekit.agents.llm._realtime.openai import RealtimeSession as OpenAISession
from livekit.agents.llm._realtime.openai_utils import livekit_item_to_openai_item
from livekit.agents.metrics import EOUMetrics
from livekit.agents.utils import is_given
from livekit.agents.voice import SpeechHandle, agent_activity, run_result
from livekit.agents.voice.agent import _set_activity_task_info
from livekit.agents.voice.endpointing import create_endpointing
from livekit.agents.voice.events import AgentState, CloseReason
from livekit.agents.voice.generation import perform_tts_inference
from livekit.agents.voice.room_io import RoomOptions
from livekit.agents.voice.speech_handle import InputDetails
from livekit.agents.voice.turn import TurnDetectionMode
from livekit.rtc._ffi_client import FfiClient, ffi_event_callback

__all__ = ["OpenAIModel", "OpenAISession", "livekit_item_to_openai_item"]

Userdata = TypeVar("Userdata")
Modality = Literal["audio", "text"]


# The session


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
    def turn_expected(self, transcript: str | None) -> None: ...
    async def turn_ended(self, message: llm.ChatMessage, *, skip_reply: bool) -> None: ...
    def audio_committed(self, *, skip_reply: bool) -> None: ...
    def recognition_failed(self) -> None: ...


# While it is set, the activity shows this as its model, since LiveKit picks pipeline behaviour by type.
_pipeline_llm = ContextVar[llm.LLM[Any] | None]("onevoice_pipeline_llm", default=None)


class _RoutedActivity(agent_activity.AgentActivity):
    """An agent's activity decides which models LiveKit runs, and has no public hook for that.

    This one sees the routed model, while `session.llm` and `agent.llm` stay the user's own. So whatever
    else uses those, such as a second session or a summary, gets a connection of its own.
    """

    _session: "HookedSession[Any]"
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
        token = _pipeline_llm.set(parts.llm)
        self._turn_detection = self._validate_turn_detection(self._chosen_turn_detection())
        if not recognition:
            self._interruption_detector = self._resolve_interruption_detection()
            self._interruption_detection_enabled = self._interruption_detector is not None
        _pipeline_llm.reset(token)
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
            await speech.interrupt(source="user_turn")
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
        return _pipeline_llm.get() or self._session.routed_model


class HookedSession(agents.AgentSession[Userdata]):
    """LiveKit's session, with the hooks that it lacks and with public names for what the router needs."""

    def __init__(self, routed_model: llm.RealtimeModel, turn_listener: TurnListener, **options: Any) -> None:
        self.routed_model, self.turn_listener = routed_model, turn_listener
        # LiveKit's default is a service of its cloud when hosted or in dev mode. Neither loads until used.
        self.local_turn_detector = inference.TurnDetector(version="v1-mini")
        super().__init__(**options)

    # LiveKit announces a change of agent, and its own closing, only once they are under way.

    def changing_agent(
        self, new: Agent, *, awaited: bool, resumed: bool
    ) -> AbstractAsyncContextManager[None]:
        """`awaited`: the present agent is paused for an AgentTask. `resumed`: `new` was paused for one."""
        raise NotImplementedError

    def agent_starting(self, agent: Agent) -> None:
        """It is about to listen, or has changed its models. This must call `use_parts`."""
        raise NotImplementedError

    def check_model(self, model: object, agent: Agent) -> None:
        raise NotImplementedError

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        raise NotImplementedError

    async def _update_activity(self, agent: Agent, **options: Any) -> None:
        awaited, resumed = (
            options.get("previous_activity") == "pause",
            options.get("new_activity") == "resume",
        )
        _pipeline_llm.set(None)  # in case an `llm_node` began this change
        async with self.changing_agent(agent, awaited=awaited, resumed=resumed):
            await super()._update_activity(agent, **options)

    async def _teardown_activity(self, *, reason: CloseReason, drain: bool) -> None:
        async with self.closing(reason):
            await super()._teardown_activity(reason=reason, drain=drain)

    def __setattr__(self, name: str, value: Any) -> None:
        """LiveKit names the activity's class in the middle of a long method, and stores the new one here."""
        if name == "_next_activity" and value is not None:
            value.__class__ = _RoutedActivity
        super().__setattr__(name, value)

    def _on_error(self, error: Any) -> None:
        """LiveKit would close the session at a model's fourth error, with no fallback and no apology."""
        if isinstance(error, stt.STTError) and not error.recoverable:
            self.turn_listener.recognition_failed()

    @property
    def _routed(self) -> _RoutedActivity | None:
        return self._activity if isinstance(self._activity, _RoutedActivity) else None

    def use_parts(self, parts: ModelParts) -> bool:
        """Returns whether LiveKit, and not the model, now decides when the caller has finished."""
        if self._routed:
            self._routed.use(parts)
        return self._routed is not None and not self._routed._rt_turn_detection_enabled

    def hear_again(self, frame: rtc.AudioFrame) -> None:
        """Gives LiveKit's recogniser audio that was sent to a model which then failed."""
        if self._routed:
            self._routed.push_audio(frame)

    @property
    def takes_turns_by_hand(self) -> bool:
        return self._routed is not None and self._routed._turn_detection == "manual"

    @property
    def has_tts(self) -> bool:
        return self._routed is not None and self._routed.tts is not None

    @property
    def on_enter_task(self) -> asyncio.Task[Any] | None:
        return self._routed._on_enter_task if self._routed else None

    def relay(self, name: str, event: object) -> None:
        """Emits an event of the routed model's session."""
        self.routed_model.session().emit(name, event)

    async def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]:
        """Give it a task of its own. The default node takes its LLM from the activity, by its type."""
        _pipeline_llm.set(model)
        output: Any = self.current_agent.llm_node(chat_ctx, tools, ModelSettings(tool_choice=tool_choice))
        output = await output if asyncio.iscoroutine(output) else output
        if not isinstance(output, AsyncIterable):
            yield output
            return
        try:
            async for chunk in output:
                yield chunk
        finally:
            if hasattr(output, "aclose"):
                await output.aclose()

    async def run_tts_node(self, text: AsyncIterable[str], take: Callable[[rtc.AudioFrame], None]) -> None:
        """Nothing public applies the session's text transforms, or tells when the TTS has failed."""
        task, speech = perform_tts_inference(
            node=self.current_agent.tts_node,
            input=text,
            model_settings=ModelSettings(),
            text_transforms=self.options.tts_text_transforms,
        )
        try:
            async for frame in speech.audio_ch:
                take(frame)
            await task
        finally:
            await utils.aio.cancel_and_wait(task)

    def show_state(self, state: AgentState) -> None:
        """LiveKit shows "thinking" only for the tools that it runs itself."""
        self._update_agent_state(state)

    def forget_events(self) -> None:
        """LiveKit keeps every event of a call, for a report to its cloud."""
        self._recorded_events.clear()

    def watch(self, handle: SpeechHandle) -> None:
        """Keeps the result of `session.run()` open until the handle is done."""
        if self._global_run_state:
            self._global_run_state._watch_handle(handle)

    def adopt(self, task: asyncio.Task[Any], handle: SpeechHandle, call: llm.FunctionCall) -> None:
        """Called inside a tool's task, it lets that task await an AgentTask."""
        _set_activity_task_info(task, function_call=call, speech_handle=handle, inline_task=True)
        if self._activity:
            agent_activity._AgentActivityContextVar.set(self._activity)

    def mock_of(self, tool: str) -> Callable[..., Awaitable[Any]] | None:
        """What LiveKit's `mock_tools` has put in a tool's place."""
        kind = type(self.current_agent)
        mocks = {
            **run_result._SessionMockTools.get(self, {}).get(kind, {}),
            **run_result._MockToolsContextVar.get({}).get(kind, {}),
        }
        return partial(run_result._run_mock, mocks[tool]) if tool in mocks else None


class ReplyHandle(SpeechHandle):
    """A reply that the router sees through, over however many speeches. LiveKit alone can end its own."""

    def __init__(self, stop: Callable[[], object] | None = None, modality: Modality = "audio") -> None:
        details = InputDetails(modality=modality)
        super().__init__(
            speech_id=utils.shortuuid("speech_"), allow_interruptions=True, input_details=details
        )
        self._stop = stop

    def interrupt(self, **_: Any) -> SpeechHandle:
        if self._stop and not self.done():
            self._stop()
        return self

    def add(self, items: Sequence[llm.ChatItem]) -> None:
        self._item_added(items)

    def finish(self, *, interrupted: bool = False) -> None:
        if interrupted:
            self._cancel()
        self._mark_done()


def room_options(options: dict[str, Any]) -> RoomOptions:
    """Takes the room's options out of `start`'s, in whichever of their spellings, as a copy."""
    legacy = {name: options.pop(name, NOT_GIVEN) for name in ("room_input_options", "room_output_options")}
    return copy.copy(RoomOptions._ensure_options(options.pop("room_options", NOT_GIVEN), **legacy))


def wrap_exits(job: agents.JobContext, wrap: Callable[[str, Callable[..., Any]], Callable[..., Any]]) -> None:
    """Replaces each way out of one job with `wrap(name, method)`. LiveKit has no hook before them."""
    for owner, name in (
        (job, "shutdown"),
        (job.room, "disconnect"),
        (job.api.room, "delete_room"),
        (job.api.room, "remove_participant"),
        (job.api.sip, "transfer_sip_participant"),
    ):
        setattr(owner, name, wrap(name, getattr(owner, name)))


# Realtime models


@dataclass(frozen=True)
class RealtimeOptions:
    tool_choice: llm.ToolChoice | None
    voice: tuple[str, float]  # with its speed
    cancels_on_speech: bool
    azure: bool
    azure_preview: bool


def options_of(model: OpenAIModel) -> RealtimeOptions:
    """A model's options can be set, but not read."""
    options = model._opts
    detection = options.turn_detection
    return RealtimeOptions(
        options.tool_choice,
        (str(options.voice), options.speed),
        detection is not None and detection.interrupt_response is not False,
        options.is_azure,
        bool(options.is_azure and options.api_version),
    )


def members_of(adapter: llm.RealtimeModelFallbackAdapter) -> list[llm.RealtimeModel]:
    """The router does the falling back, since the adapter would replay a lossy history."""
    return list(adapter._models)


def address_of(plugin: OpenAISession) -> tuple[aiohttp.ClientSession, str, dict[str, str]]:
    """The client, URL and headers with which the plugin reaches its provider, for a second socket."""
    return plugin._realtime_model._ensure_http_session(), *plugin._create_ws_url_and_headers()


def hide_from_plugin(event: dict[str, Any]) -> None:
    """The plugin emits each server event and then acts on the same dict, with no way to opt out."""
    event["type"] = ""


def is_session_update(event_id: str) -> bool:
    """Whether the plugin gave this id to an update. An error says nothing else about what was refused."""
    return event_id.startswith(("session_update_", "tools_update_", "instructions_update_"))


def keep_server_turns(model: OpenAIModel) -> None:
    """LiveKit turns the server's detection off for manual turns, unless the model was made with its own."""
    model.capabilities.can_disable_turn_detection = False


@contextmanager
def without_openai_variables() -> Iterator[None]:
    """No argument stops the plugin from reading these.

    One would send an OpenAI key to Azure, and the other would switch to Azure's preview protocol.
    """
    names = ("OPENAI_API_KEY", "OPENAI_API_VERSION")
    values = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(values)


Model = TypeVar("Model", bound=OpenAIModel)


def copy_with_dialer(model: Model, dialer: object) -> Model:
    """A copy that opens its sockets with `dialer.ws_connect`, the only use it makes of an HTTP session.

    It is copied because making a model reads the environment, which a call's thread must not change.
    """
    twin = copy.deepcopy(model)
    twin._http_session = dialer  # type: ignore[assignment]
    return twin


# The worker


class NativeClient:
    """The process's one line to LiveKit's native library, which wakes every call for every event."""

    def __init__(self) -> None:
        self._client: Any = FfiClient.instance

    def keep_logs_native(self) -> None:
        """They then go to standard error, as far as RUST_LOG asks. The SDK has no setting for this."""
        version = rtc.__version__.encode()
        self._client._ffi_lib.livekit_ffi_initialize(ffi_event_callback, False, b"python", version)

    def intercept(self, on_response: Callable[[Any], None], on_event: Callable[[Any], None]) -> None:
        """From now on, an event reaches its subscribers only through `deliver`."""
        send = self._client.request

        def request(message: object) -> object:
            on_response(response := send(message))
            return response

        self._client.request, self._client.queue.put = request, on_event

    def deliver(self, event: object, only: asyncio.AbstractEventLoop | None) -> None:
        for queue, loop, wanted in tuple(self._client.queue._subscribers):
            if (only is None or loop is only) and (wanted is None or wanted(event)):
                with suppress(RuntimeError):  # its loop has closed
                    loop.call_soon_threadsafe(queue.put_nowait, event)


def move_here(source: rtc.AudioSource) -> None:
    """A source is tied to the loop that made it, and a later call must be able to publish it again."""
    source._loop = asyncio.get_running_loop()


def is_registered(server: agents.AgentServer) -> bool:
    """LiveKit's own health check goes on saying yes for a while after the connection is lost."""
    return server.id != "unregistered" and not server._connecting

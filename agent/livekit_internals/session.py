"""The hooks that LiveKit's session lacks, and public names for what the router needs of it."""

import asyncio
import copy
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, Literal

from livekit import agents, rtc
from livekit.agents import NOT_GIVEN, Agent, ModelSettings, llm, stt, utils
from livekit.agents.voice import SpeechHandle, agent_activity, run_result
from livekit.agents.voice.agent import _set_activity_task_info
from livekit.agents.voice.events import AgentState, CloseReason
from livekit.agents.voice.generation import perform_tts_inference
from livekit.agents.voice.room_io import RoomOptions
from livekit.agents.voice.speech_handle import InputDetails

from onevoice.livekit_internals.activity import (
    ActivityOwner,
    ModelParts,
    RoutedActivity,
    Userdata,
    pipeline_llm,
)

Modality = Literal["audio", "text"]


class HookedSession(ActivityOwner[Userdata]):
    # LiveKit announces a change of agent, and its own closing, only once they are under way.

    def changing_agent(
        self, new: Agent, *, awaited: bool, resumed: bool
    ) -> AbstractAsyncContextManager[None]:
        """`awaited`: the present agent is paused for an AgentTask. `resumed`: `new` was paused for one."""
        raise NotImplementedError

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        raise NotImplementedError

    async def stop_agent(self, stopping: Coroutine[Any, Any, None]) -> None:
        """LiveKit would wait for the agent's hooks for ever."""
        raise NotImplementedError

    async def _update_activity(self, agent: Agent, **options: Any) -> None:
        awaited, resumed = (
            options.get("previous_activity") == "pause",
            options.get("new_activity") == "resume",
        )
        pipeline_llm.set(None)  # in case an `llm_node` began this change
        async with self.changing_agent(agent, awaited=awaited, resumed=resumed):
            await super()._update_activity(agent, **options)

    async def _teardown_activity(self, *, reason: CloseReason, drain: bool) -> None:
        async with self.closing(reason):
            await self.stop_agent(super()._teardown_activity(reason=reason, drain=drain))

    def _on_error(self, error: Any) -> None:
        """LiveKit would close the session at a model's fourth error, with no fallback and no apology."""
        if isinstance(error, stt.STTError) and not error.recoverable:
            self.turn_listener.recognition_failed(error.error)

    @property
    def _routed(self) -> RoutedActivity | None:
        return self._activity if isinstance(self._activity, RoutedActivity) else None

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
    def has_vad(self) -> bool:
        return self._routed is not None and self._routed.vad is not None

    @property
    def preemptive_tts(self) -> bool:
        return self._routed is not None and self._routed.preemptive_generation_opts["preemptive_tts"]

    @property
    def on_enter_task(self) -> asyncio.Task[Any] | None:
        return self._routed._on_enter_task if self._routed else None

    @property
    def read_only_hints(self) -> frozenset[str]:
        """The MCP tools that their servers mark as read-only. LiveKit's tools leave annotations out."""
        toolsets = llm.ToolContext(self._routed.tools if self._routed else []).toolsets
        servers = (getattr(toolset, "_mcp_server", None) for toolset in toolsets)
        listed = (tool for server in servers if server for tool in server._raw_tools or ())
        return frozenset(tool.name for tool in listed if tool.annotations and tool.annotations.read_only_hint)

    def relay(self, name: str, event: object) -> None:
        """Emits an event of the routed model's session."""
        self.routed_model.session().emit(name, event)

    async def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]:
        """Give it a task of its own. The default node takes its LLM from the activity, by its type."""
        pipeline_llm.set(model)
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

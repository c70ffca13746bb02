"""Every use of a private name of LiveKit's. test_livekit.py and test_audio.py have a test for each."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
from livekit import agents, rtc
from livekit.agents import llm
from livekit.agents.voice import SpeechHandle, agent, agent_activity, run_result
from livekit.agents.voice.events import AgentState, CloseReason
from livekit.agents.voice.room_io import RoomOptions
from livekit.agents.voice.speech_handle import DEFAULT_INPUT_DETAILS
from livekit.plugins.openai import realtime
from livekit.rtc._ffi_client import FfiClient, ffi_event_callback

Userdata = TypeVar("Userdata")


class HookedSession(agents.AgentSession[Userdata]):
    """LiveKit announces a change of agent, and its own closing, only once they are under way."""

    def changing_agent(self, new: agents.Agent, *, resumed: bool) -> AbstractAsyncContextManager[None]:
        raise NotImplementedError

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        raise NotImplementedError

    async def _update_activity(self, agent: agents.Agent, **options: Any) -> None:
        async with self.changing_agent(agent, resumed=options.get("new_activity") == "resume"):
            await super()._update_activity(agent, **options)

    async def _teardown_activity(self, *, reason: CloseReason, drain: bool) -> None:
        async with self.closing(reason):
            await super()._teardown_activity(reason=reason, drain=drain)

    def show_state(self, state: AgentState) -> None:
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
        agent._set_activity_task_info(task, function_call=call, speech_handle=handle, inline_task=True)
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


class Handle(SpeechHandle):
    """A speech that the router sees through, over however many of LiveKit's own."""

    def __init__(self, handle_id: str, stop: Callable[[], object] | None = None) -> None:
        super().__init__(speech_id=handle_id, allow_interruptions=True, input_details=DEFAULT_INPUT_DETAILS)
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


class NativeClient:
    """The process's one line to LiveKit's native library."""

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
    """A source is tied to the loop that made it."""
    source._loop = asyncio.get_running_loop()


def room_options(options: dict[str, Any]) -> RoomOptions:
    """Takes the room's options out of `start`'s, in whichever of their spellings, as a copy."""
    legacy = {
        name: options.pop(name, agents.NOT_GIVEN) for name in ("room_input_options", "room_output_options")
    }
    return copy.copy(RoomOptions._ensure_options(options.pop("room_options", agents.NOT_GIVEN), **legacy))


def tool_choice_of(model: realtime.RealtimeModel) -> llm.ToolChoice | None:
    return model._opts.tool_choice


def voice_of(model: realtime.RealtimeModel) -> tuple[str, float]:
    return str(model._opts.voice), model._opts.speed


def cancels_on_speech(model: realtime.RealtimeModel) -> bool:
    detection = model._opts.turn_detection
    return detection is not None and detection.interrupt_response is not False


def dialling(plugin: realtime.RealtimeSession) -> tuple[aiohttp.ClientSession, str, dict[str, str], bool]:
    """How the plugin reaches its provider: the client, the URL, the headers, and whether it is Azure."""
    url, headers = plugin._create_ws_url_and_headers()
    return plugin._realtime_model._ensure_http_session(), url, headers, plugin._opts.is_azure


def is_registered(server: agents.AgentServer) -> bool:
    """LiveKit's own health check goes on saying yes for a while after the connection is lost."""
    return server.id != "unregistered" and not server._connecting


def members_of(adapter: llm.RealtimeModelFallbackAdapter) -> list[llm.RealtimeModel]:
    return list(adapter._models)

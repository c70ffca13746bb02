"""The model as LiveKit sees it. It gets speech to play, and never a tool call or a lost connection."""

import asyncio
from dataclasses import replace
from typing import Any

from livekit import rtc
from livekit.agents import NOT_GIVEN, NotGivenOr, llm

from onevoice.livekit_internals.session import HookedSession
from onevoice.models.chat_items import to_livekit
from onevoice.router.view import View
from onevoice.session.agent_switcher import AgentSwitcher
from onevoice.session.history_sync import HistorySync
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.speech_queue import SpeechQueue, has_audio_output
from onevoice.session.utterance import no_speech


class RoutedModel(llm.RealtimeModel):
    """Whichever family is in use, LiveKit is shown a realtime model with one session for the whole call."""

    def __init__(
        self,
        session: HookedSession[Any],
        view: View,
        models: ModelSwitch,
        agents: AgentSwitcher,
        history: HistorySync,
        speech: SpeechQueue,
    ) -> None:
        super().__init__(
            capabilities=llm.RealtimeCapabilities(*[False] * 6)
        )  # the property has the real ones
        self._session, self._models = session, models
        self._routed = RoutedSession(self, session, view, models, agents, history, speech)

    @property
    def capabilities(self) -> llm.RealtimeCapabilities:
        own = self._models.current.capabilities
        return replace(
            own,
            audio_output=own.audio_output or self._session.has_tts,
            message_truncation=True,
            mutable_chat_context=True,
            mutable_instructions=True,
            mutable_tools=True,
            supports_say=False,
        )

    @property
    def model(self) -> str:
        return self._models.current.name

    def session(self, *, turn_detection_disabled: bool = False) -> "RoutedSession":
        return self._routed

    async def aclose(self) -> None:
        """The models are the user's to close."""


class RoutedSession(llm.RealtimeSession[Any]):
    def __init__(
        self,
        model: RoutedModel,
        session: HookedSession[Any],
        view: View,
        models: ModelSwitch,
        agents: AgentSwitcher,
        history: HistorySync,
        speech: SpeechQueue,
    ) -> None:
        super().__init__(model)
        self._session, self._view, self._models = session, view, models
        self._agents, self._history, self._speech = agents, history, speech
        self._given_tools: list[llm.Tool] = []

    @property
    def chat_ctx(self) -> llm.ChatContext:
        return llm.ChatContext([to_livekit(item) for item in self._view.items.values()])

    @property
    def tools(self) -> llm.ToolContext:
        return llm.ToolContext(list(self._given_tools))

    @property
    def _plugin(self) -> llm.RealtimeSession[Any] | None:
        return self._models.connected.plugin_session if self._models.connected else None

    async def update_instructions(self, instructions: str) -> None:
        self._agents.update(prompt=instructions)

    async def update_tools(self, tools: list[llm.Tool]) -> None:
        self._given_tools = tools
        self._agents.update(tools=tools)

    async def update_chat_ctx(self, chat_ctx: llm.ChatContext) -> None:
        self._history.update(chat_ctx)

    def update_options(
        self, *, tool_choice: NotGivenOr[llm.ToolChoice | None] = NOT_GIVEN, **options: Any
    ) -> None:
        """The tool choice is the router's."""
        if options and self._plugin:
            self._plugin.update_options(**options)

    def send_event(self, event: Any) -> None:
        if self._models.connected:
            self._models.connected.send_event(event)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._models.push_audio(frame)

    def push_video(self, frame: rtc.VideoFrame) -> None:
        if self._plugin:
            self._plugin.push_video(frame)

    def commit_audio(self) -> None:
        self._session.turn_listener.audio_committed(skip_reply=False)

    def start_user_activity(self) -> None:
        """LiveKit calls this once the caller's speech is enough to interrupt, by its `turn_handling`."""
        self._session.turn_listener.interrupting()

    def clear_audio(self) -> None:
        # LiveKit clears at each handoff, which would lose what the caller is saying.
        if self._plugin and not self._view.changing_agent:
            self._plugin.clear_audio()

    def generate_reply(self, **_: Any) -> asyncio.Future[llm.GenerationCreatedEvent]:
        """LiveKit asks after a turn that it has committed itself. The router answers every committed turn."""
        future = asyncio.Future[llm.GenerationCreatedEvent]()
        future.set_result(no_speech())
        return future

    def interrupt(self) -> None:
        """The router knows which response to cancel."""

    def truncate(
        self, *, message_id: str, audio_end_ms: int, audio_transcript: NotGivenOr[str] = NOT_GIVEN, **_: Any
    ) -> None:
        if utterance := self._speech.utterances.get(message_id):
            unheard = not audio_end_ms and has_audio_output(self._session)
            utterance.cut = audio_end_ms / 1000, "" if unheard else audio_transcript or ""

    async def aclose(self) -> None:
        """The connection outlives any one agent, and closes with the session."""

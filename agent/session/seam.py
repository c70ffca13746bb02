"""The model as LiveKit's session sees it. It gets speech to play, and never a tool call or a lost socket."""

import asyncio
from typing import TYPE_CHECKING, Any

from livekit import rtc
from livekit.agents import NOT_GIVEN, NotGivenOr, llm
from livekit.plugins.openai import realtime

from onevoice.router import events, history
from onevoice.router.items import Message
from onevoice.session import items, private
from onevoice.session.speaker import nothing

if TYPE_CHECKING:
    from onevoice.session.driver import Driver


def routable(model: object) -> list[realtime.RealtimeModel]:
    if isinstance(model, llm.RealtimeModelFallbackAdapter):
        return [each for member in private.members_of(model) for each in routable(member)]
    if not isinstance(model, realtime.RealtimeModel):
        kind = repr(model) if isinstance(model, str) else type(model).__name__
        raise TypeError(
            "onevoice.AgentSession routes only livekit.plugins.openai.realtime.RealtimeModel, "
            f"and cannot keep its guarantees with {kind}"
        )
    return [model]


class RoutedModel(llm.RealtimeModel):
    def __init__(self, driver: "Driver") -> None:
        self._driver = driver
        self._label = "onevoice.RoutedModel"
        self.seam = Seam(self, driver)

    @property
    def inner(self) -> realtime.RealtimeModel:
        return self._driver.provider.models[0]

    @property
    def capabilities(self) -> llm.RealtimeCapabilities:
        return self.inner.capabilities

    @property
    def model(self) -> str:
        return self.inner.model

    @property
    def provider(self) -> str:
        return self.inner.provider

    def session(self, *, turn_detection_disabled: bool = False) -> "Seam":
        self._driver.provider.open(own_turns=turn_detection_disabled)
        return self.seam

    def update_options(self, **options: Any) -> None:
        self.inner.update_options(**options)

    async def aclose(self) -> None:
        await self.inner.aclose()


class Seam(llm.RealtimeSession[Any]):
    """One serves the whole call, whichever agent is active."""

    def __init__(self, model: RoutedModel, driver: "Driver") -> None:
        super().__init__(model)
        self._driver = driver
        self.seen: set[str] = set()  # every item that the router has had
        self.known: set[str] = set()  # those that the active agent's own context has had

    @property
    def chat_ctx(self) -> llm.ChatContext:
        return llm.ChatContext([items.to_livekit(item) for item in self._driver.router.view.items.values()])

    @property
    def tools(self) -> llm.ToolContext:
        return llm.ToolContext(list(self._driver.toolbox.given))

    async def update_instructions(self, instructions: str) -> None:
        self._driver.toolbox.prompt = instructions
        self._driver.configure()

    async def update_tools(self, tools: list[llm.Tool]) -> None:
        self._driver.toolbox.given = tools
        self._driver.configure()

    async def update_chat_ctx(self, chat_ctx: llm.ChatContext) -> None:
        """Adds what is new. Removes only what this agent had and has let go, so a new agent loses nothing."""
        given = {item.id for item in chat_ctx.items}
        talk = self._driver.router.view
        for item in chat_ctx.messages():
            if item.id not in self.seen and any(isinstance(part, llm.ImageContent) for part in item.content):
                # The router keeps text only, so a picture lasts as long as the socket.
                self.seen.add(item.id)
                self.send_event({"type": "conversation.item.create", "item": items.with_pictures(item)})
        new = history.repair(
            filter(None, (items.from_livekit(i) for i in chat_ctx.items if i.id not in self.seen))
        )
        gone = {item.id for item in talk.items.values() if item.id in self.known - given} - talk.items_in_use
        calls = [item for item in talk.items.values() if not isinstance(item, Message)]
        # A call and its output go together or stay together.
        staying = {item.call_id for item in calls if item.id not in gone}
        gone -= {item.id for item in calls if item.call_id in staying}
        self.seen |= given
        self.known = given
        if new or gone:
            added = history.shorten(new, self._driver.new_id())
            self._driver.dispatch(events.HistoryEdited(tuple(added), tuple(gone)))

    def update_options(
        self, *, tool_choice: NotGivenOr[llm.ToolChoice | None] = NOT_GIVEN, **options: Any
    ) -> None:
        """The tool choice is the router's."""
        if options and (link := self._driver.provider.link):
            link.plugin.update_options(**options)

    def send_event(self, event: Any) -> None:
        self._driver.provider.send(event)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._driver.provider.push_audio(frame)

    def push_video(self, frame: rtc.VideoFrame) -> None:
        if link := self._driver.provider.link:
            link.plugin.push_video(frame)

    def commit_audio(self) -> None:
        if link := self._driver.provider.link:
            link.plugin.commit_audio()

    def clear_audio(self) -> None:
        # LiveKit clears at each handoff, which would lose what the caller is saying.
        if (link := self._driver.provider.link) and not self._driver.router.view.changing_agent:
            link.plugin.clear_audio()

    def generate_reply(self, **_: Any) -> asyncio.Future[llm.GenerationCreatedEvent]:
        """LiveKit asks after a turn that it has committed itself. The router answers every committed turn."""
        future = asyncio.Future[llm.GenerationCreatedEvent]()
        future.set_result(nothing())
        return future

    def interrupt(self) -> None:
        """The router hears of it from the speech that was cut, and knows which response to cancel."""

    def truncate(
        self, *, message_id: str, audio_end_ms: int, audio_transcript: NotGivenOr[str] = NOT_GIVEN, **_: Any
    ) -> None:
        if utterance := self._driver.speaker.utterances.get(message_id):
            output = self._driver.session.output
            unheard = not audio_end_ms and output.audio is not None and output.audio_enabled
            utterance.cut = audio_end_ms / 1000, "" if unheard else audio_transcript or ""

    async def aclose(self) -> None:
        """The link outlives any one agent, and closes with the session."""

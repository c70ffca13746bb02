"""Drives one model with the router's commands, with no router and no caller, to see what its provider does.

The model is offered the agent's tools, and nothing here can run one.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from livekit import rtc
from livekit.agents import APIConnectOptions, llm, utils

from onevoice.definition.model import Definition
from onevoice.models.backend import ConnectOptions, SpeechSink
from onevoice.models.families import Model, backend_for
from onevoice.router import commands, events
from onevoice.router.items import Item, Message
from onevoice.router.usage import Usage

TIMEOUT = 30.0  # seconds for each step
Offer = tuple[str, Sequence[llm.Tool]]  # instructions and tools


class ProbeFailed(Exception):
    """Its message says what happened, and holds no secret."""


class NoAnswer(ProbeFailed):
    """It may be an outage, and no fault of the settings."""


class Undecided(Exception):
    """Nothing was refused, but nor was the feature seen to work."""


class FeatureRefused(Exception):
    """The backend will do without it from now on."""


@dataclass(frozen=True)
class AgentSetup:
    """What a call of this agent sends its model."""

    definition: Definition
    offers: Sequence[Offer]  # one for each persona
    look_ahead: bool = False


@dataclass
class Answer:
    asked_at: float
    first_output: float | None = None  # seconds
    item_id: str = ""
    text: str = ""
    audio_seconds: float = 0.0
    calls: list[str] = field(default_factory=list)
    ended: events.ResponseEnded | None = None


class Trial:
    """It is its backend's host and speech sink."""

    def __init__(self, model: Model, setup: AgentSetup) -> None:
        self.model, self.setup = model, setup
        self.timeout = max(TIMEOUT, setup.definition.rules.limits.response_stall)
        self.speech: SpeechSink = self
        self.backend = backend_for(model, self)
        self.declared = self.backend.abilities  # before anything was refused
        self.connected = False
        self.refused: set[str] = set()  # features
        self.usage: list[Usage] = []
        self.events: list[events.Event] = []  # this and the next are of the present connection
        self.server_events: list[dict[str, Any]] = []
        self._items: list[Item] = []
        self._answer = Answer(0)
        self._failure: Exception | None = None
        self._news = asyncio.Event()

    async def connect(self, offer: Offer | None = None) -> None:
        """Returns when the provider has taken the offer, by default the first, and a caller's greeting."""
        self.disconnect()
        self.events, self.server_events, self._failure, self.connected = [], [], None, True
        self._items = []
        self.backend.connect(ConnectOptions(False, self.timeout, None))
        self.backend.configure(*offer or self.setup.offers[0])
        await self.add("user", "Hello.")

    def disconnect(self) -> None:
        if self.connected:
            self.connected = False
            self.backend.disconnect()

    async def aclose(self) -> None:
        self.disconnect()
        await self.backend.aclose()

    async def until(self, holds: Callable[[], object], what: str) -> None:
        try:
            async with asyncio.timeout(self.timeout):
                while not (self._failure or holds()):
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise NoAnswer(f"no {what} came within {self.timeout:g} s") from None
        if self._failure:
            raise self._failure

    async def add(self, role: Any, text: str) -> str:
        self._items.append(item := Message(new_id(), role, text))
        self.backend.carry_out(commands.AddItem(item))
        await self.until(lambda: events.ItemAccepted(item.id) in self.events, "acceptance")
        return item.id

    async def respond(self, request: commands.Request, *, only_begin: bool = False) -> Answer:
        self._answer = answer = Answer(time.monotonic())
        self.backend.carry_out(request)
        await self.until(lambda: answer.ended or (only_begin and answer.first_output is not None), "response")
        if answer.ended and answer.ended.status != "completed":
            reason = answer.ended.reason or ""
            outage = reason.startswith(("http_5", "server_error", "API"))
            raise (NoAnswer if outage else ProbeFailed)(f"the response was {answer.ended.status} ({reason})")
        return answer

    # For the backend

    def report(self, event: events.Event) -> None:
        self.events.append(event)
        match event:
            case events.ToolCalled():
                self._grew().calls.append(event.name)
            case events.ResponseEnded():
                self._answer.ended = event
                self.usage.append(event.usage)
            case events.Billed():
                self.usage.append(event.usage)
            case events.FeatureRefused():
                self.refused.add(event.feature)
                self._fail(FeatureRefused(event.feature))
            case events.RateLimited():
                self._fail(Undecided(f"the provider's rate limit is reached ({event.code}). Try again later"))
            case events.RequestRefused():
                self._fail(ProbeFailed("the request was refused"))
            case events.ConnectionLost():
                self._fail((ProbeFailed if event.fatal else NoAnswer)(f"the session ended ({event.why})"))
        self._news.set()

    def relay(self, name: str, event: object) -> None:
        if isinstance(event, dict):
            self.server_events.append(dict(event))
            self._news.set()

    def words_so_far(self, words: str | None) -> None:
        pass

    def history(self) -> Sequence[Item]:
        return self._items

    async def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]:
        once = APIConnectOptions(max_retry=0, timeout=self.timeout)
        async with model.chat(
            chat_ctx=chat_ctx, tools=tools, tool_choice=tool_choice, conn_options=once
        ) as chunks:
            async for chunk in chunks:
                yield chunk

    def begin(self, response_id: str, item_id: str, *, has_audio: bool, script: str = "") -> None:
        self._answer.item_id = item_id

    def expect(self, text: str) -> None:
        pass

    def unexpect(self, text: str) -> None:
        pass

    def is_wanted(self, item_id: str) -> bool:
        return True

    def add_text(self, response_id: str, item_id: str, text: str) -> None:
        self._grew().text += text

    def add_audio(self, response_id: str, item_id: str, frame: rtc.AudioFrame) -> None:
        self._grew().audio_seconds += frame.duration

    def end(self, item_id: str, *, complete: bool) -> None:
        pass

    def progress(self, response_id: str) -> None:
        pass

    def close(self, response_id: str | None = None) -> None:
        pass

    def _grew(self) -> Answer:
        if self._answer.first_output is None:
            self._answer.first_output = time.monotonic() - self._answer.asked_at
            self._news.set()
        return self._answer

    def _fail(self, failure: Exception) -> None:
        self._failure = self._failure or failure


def new_id() -> str:
    return utils.shortuuid("probe_")

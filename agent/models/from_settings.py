"""From settings to the models of each call."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Protocol

import aiohttp
import structlog
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice.definition.audio import LineAudio
from onevoice.definition.model import Definition
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_provider import PipelineProvider, Speech
from onevoice.models.realtime_provider import RealtimeProvider
from onevoice.router.rules import Limits
from onevoice.settings import Settings, SettingsError

CallModel = RealtimeModel | Pipeline
log = structlog.get_logger(__name__)


class Dialer(Protocol):
    """One call's connections to one provider."""

    def dial(self) -> None:
        """Starts to connect before the model is needed, where that saves time."""

    def model(self, definition: Definition, audio: LineAudio) -> CallModel: ...

    async def aclose(self) -> None: ...


class Provider(Protocol):
    def dialer(self, http: aiohttp.ClientSession) -> Dialer: ...

    async def outage(self, http: aiohttp.ClientSession) -> str | None:
        """Why it does not answer, or None if it does. Raises `SettingsError` if it refuses a setting."""


class Models:
    """Make it before any call's thread starts, since it briefly changes the environment."""

    def __init__(self, settings: Settings, *, text_only: bool = False, speech: Speech | None = None) -> None:
        self.chat_timeout = settings.chat_timeout if "pipeline" in settings.providers() else None
        self._providers: list[Provider] = [
            PipelineProvider(settings, text_only=text_only, speech=speech)
            if name == "pipeline"
            else RealtimeProvider(name, settings, text_only=text_only)
            for name in settings.providers()
        ]

    @property
    def slowest_turn(self) -> float:
        """The seconds that a slow chat model may add to one turn."""
        return Limits().steps * (self.chat_timeout or 0)

    def dialers(self, http: aiohttp.ClientSession) -> list[Dialer]:
        """The provider's, then the fallback's. Close each when the call ends."""
        return [provider.dialer(http) for provider in self._providers]

    def for_call(
        self, definition: Definition, dialers: list[Dialer], audio: LineAudio | None = None
    ) -> list[CallModel]:
        return [dialer.model(definition, audio or definition.browser_audio) for dialer in dialers]

    @asynccontextmanager
    async def opened(
        self, definition: Definition, http: aiohttp.ClientSession
    ) -> AsyncIterator[list[CallModel]]:
        """One call's models, for a caller that dials nothing ahead."""
        async with AsyncExitStack() as closing:
            for dialer in (dialers := self.dialers(http)):
                closing.push_async_callback(dialer.aclose)
            yield self.for_call(definition, dialers)

    def with_limits(self, definition: Definition) -> Definition:
        """The agent, with its limits on a response raised for a chat model that is known to be slow."""
        if not self.chat_timeout:
            return definition
        limits = definition.rules.limits
        length = limits.response_length + self.chat_timeout
        limits = replace(limits, response_stall=self.chat_timeout, response_length=length)
        return replace(definition, rules=replace(definition.rules, limits=limits))

    async def check(self) -> None:
        """Tries each provider. An outage at one is tolerated while another answers."""
        async with aiohttp.ClientSession() as http:
            outages = await asyncio.gather(*(provider.outage(http) for provider in self._providers))
        if all(outages):
            raise SettingsError(outages[0])
        for outage in filter(None, outages):
            log.warning("a provider is not answering", cause=outage)

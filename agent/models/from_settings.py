"""From settings to the models of each call."""

import asyncio
from typing import Protocol

import aiohttp
import structlog
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice.definition.model import Definition
from onevoice.models.realtime_provider import RealtimeProvider
from onevoice.settings import Settings, SettingsError

log = structlog.get_logger(__name__)


class Dialer(Protocol):
    """One call's connections to one provider."""

    def dial(self) -> None:
        """Starts to connect before the model is needed, where that saves time."""

    def model(self, definition: Definition) -> RealtimeModel: ...

    async def aclose(self) -> None: ...


class Provider(Protocol):
    def dialer(self, http: aiohttp.ClientSession) -> Dialer: ...

    async def outage(self, http: aiohttp.ClientSession) -> str | None:
        """Why it does not answer, or None if it does. Raises `SettingsError` if it refuses a setting."""


class Models:
    """Make it before any call's thread starts, since it briefly changes the environment."""

    def __init__(self, settings: Settings, *, text_only: bool = False) -> None:
        self._providers: list[Provider] = [
            RealtimeProvider(name, settings, text_only=text_only) for name in settings.providers()
        ]

    def dialers(self, http: aiohttp.ClientSession) -> list[Dialer]:
        """The provider's, then the fallback's. Close each when the call ends."""
        return [provider.dialer(http) for provider in self._providers]

    def for_call(self, definition: Definition, dialers: list[Dialer]) -> list[RealtimeModel]:
        return [dialer.model(definition) for dialer in dialers]

    async def check(self) -> None:
        """Tries each provider. An outage at one is tolerated while another answers."""
        async with aiohttp.ClientSession() as http:
            outages = await asyncio.gather(*(provider.outage(http) for provider in self._providers))
        if all(outages):
            raise SettingsError(outages[0])
        for outage in filter(None, outages):
            log.warning("a provider is not answering", cause=outage)

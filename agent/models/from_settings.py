"""From settings to the models of each call."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Protocol

import aiohttp
import structlog
from livekit.agents.utils import http_context
from livekit.plugins.openai.realtime import RealtimeModel

from onevoice.definition.audio import LineAudio
from onevoice.definition.model import Definition
from onevoice.models import probes
from onevoice.models.gpt_live.provider import GPTLiveProvider
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_provider import PipelineProvider, Speech
from onevoice.models.realtime_provider import RealtimeProvider
from onevoice.models.side_model import WithSideModel
from onevoice.models.text_model import text_model
from onevoice.models.trial import AgentSetup, NoAnswer, ProbeFailed, Trial, Undecided
from onevoice.router.rules import Limits
from onevoice.settings import Settings, SettingsError

CallModel = RealtimeModel | Pipeline | WithSideModel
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

    def probes(self) -> Sequence[probes.Probe]:
        """What `onevoice doctor` tries, starting with `probes.CONFIGURATION` or a probe of that name."""


def _provider(name: str, settings: Settings, text_only: bool, speech: Speech | None) -> Provider:
    match name:
        case "pipeline":
            return PipelineProvider(settings, text_only=text_only, speech=speech)
        case "gpt-live":
            return GPTLiveProvider(settings, text_only=text_only)
        case "gemini":
            try:
                from onevoice.models.gemini_live.provider import GeminiProvider
            except ImportError as error:
                raise SettingsError(
                    f"Gemini Live needs {error.name}. Install Onevoice with its `gemini` extra. "
                    "The container image has it only if you run `.ci/pin --extra gemini` before you build"
                ) from None
            return GeminiProvider(settings)
    return RealtimeProvider(name, settings, text_only=text_only)


class Models:
    """Make it before any call's thread starts, since it briefly changes the environment."""

    def __init__(self, settings: Settings, *, text_only: bool = False, speech: Speech | None = None) -> None:
        self.text_model = partial(text_model, settings)  # for work beside a call
        self.chat_timeout = settings.chat_timeout if "pipeline" in settings.providers() else None
        self.providers = {name: _provider(name, settings, text_only, speech) for name in settings.providers()}

    @property
    def slowest_turn(self) -> float:
        """The seconds that a slow chat model may add to one turn."""
        return Limits().steps * (self.chat_timeout or 0)

    def dialers(self, http: aiohttp.ClientSession) -> list[Dialer]:
        """The provider's, then the fallback's. Close each when the call ends."""
        return [provider.dialer(http) for provider in self.providers.values()]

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

    async def check(self, setup: AgentSetup | None = None) -> None:
        """Tries each provider, also with an agent's `setup`. An outage is tolerated if another answers."""

        async def outage_of(name: str, provider: Provider) -> str | None:
            outage = await provider.outage(http)
            return outage or (await _try_at_start(name, provider, setup, http) if setup else None)

        async with aiohttp.ClientSession() as http:
            outages = await asyncio.gather(*(outage_of(*each) for each in self.providers.items()))
        if all(outages):
            raise SettingsError(outages[0])
        for outage in filter(None, outages):
            log.warning("a provider is not answering", cause=outage)


@asynccontextmanager
async def trial_of(
    provider: Provider, setup: AgentSetup, http: aiohttp.ClientSession
) -> AsyncIterator[Trial]:
    agent = setup.definition
    async with (
        http_context.open(),
        aclosing(provider.dialer(http)) as dialer,
        aclosing(Trial(dialer.model(agent, agent.browser_audio), setup)) as trial,
    ):
        yield trial


async def _try_at_start(
    name: str, provider: Provider, setup: AgentSetup, http: aiohttp.ClientSession
) -> str | None:
    """Like `Provider.outage`."""
    async with trial_of(provider, setup, http) as trial:
        for probe in (each for each in provider.probes() if each.at_start):
            try:
                await probes.run(probe, trial)
            except Undecided as doubt:
                log.debug("a check at start was undecided", provider=name, check=probe.name, cause=str(doubt))
                trial.disconnect()
            except NoAnswer as outage:
                return f"{name}, {probe.name}: {outage}"
            except ProbeFailed as failure:
                raise SettingsError(f"{name}, {probe.name}: {failure}. {probe.advice}".rstrip(". ")) from None
    return None

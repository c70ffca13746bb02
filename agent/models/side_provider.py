"""What the providers share whose speech model has a side model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any

import aiohttp
from livekit.agents import APIConnectOptions, APIError, APIStatusError, llm
from livekit.agents.utils import http_context
from livekit.agents.utils.audio import silence_frame

from onevoice.definition.audio import LineAudio
from onevoice.definition.model import Definition
from onevoice.models import probes
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_provider import CHECK_TIMEOUT, first_chunk
from onevoice.models.probes import Probe
from onevoice.models.rate_limits import limit_in_exception
from onevoice.models.side_model import WithSideModel
from onevoice.models.text_model import text_model
from onevoice.models.trial import NoAnswer, Trial
from onevoice.router import events
from onevoice.settings import Provider, Settings, SettingsError

PAUSE = 2.0  # seconds


class SideModelProvider(ABC):
    def __init__(self, settings: Settings, name: Provider) -> None:
        own: dict[str, object] = {"provider": name, "fallback_provider": None}
        providers = settings.providers()
        # A provider and its fallback must not fail together, so those settings serve only one of them.
        if "pipeline" in providers or name != providers[0]:
            own |= dict.fromkeys(("pipeline", "chat_url", "chat_model", "chat_key"))
        self.settings = settings.model_copy(update=own)

    @abstractmethod
    def model(
        self, definition: Definition, audio: LineAudio, http: aiohttp.ClientSession, side: llm.LLM[Any]
    ) -> WithSideModel | Pipeline: ...

    @abstractmethod
    def probes(self) -> Sequence[Probe]: ...

    def dialer(self, http: aiohttp.ClientSession) -> "SideModelDialer":
        return SideModelDialer(self, http)

    async def outage(self, http: aiohttp.ClientSession) -> str | None:
        """Of the side model. The speech model answers only to a session, which the first probe opens."""
        once = APIConnectOptions(max_retry=0, timeout=max(CHECK_TIMEOUT, self.settings.chat_timeout or 0))
        async with http_context.open(), AsyncExitStack() as closing:
            side = text_model(self.settings, closing)
            try:
                await first_chunk(side, once)
            except APIError as error:
                status = error.status_code if isinstance(error, APIStatusError) else None
                # Its message can quote the key, so only its status is passed on.
                cause = f"HTTP {status}" if status else type(error).__name__
                failure = f"the side model {side.model} failed ({cause})"
                if status in (400, 401, 403, 404, 422):
                    raise SettingsError(f"{failure}. Check its key, and ONEVOICE_CHAT_MODEL") from None
                return None if limit_in_exception(error) else failure
        return None


class SideModelDialer:
    """Makes one call's models, and closes them."""

    def __init__(self, provider: SideModelProvider, http: aiohttp.ClientSession) -> None:
        self._provider, self._http, self._closing = provider, http, AsyncExitStack()

    def dial(self) -> None:
        """A session is billed by time or set up with its agent's prompt, so none is opened ahead."""

    def model(self, definition: Definition, audio: LineAudio) -> WithSideModel | Pipeline:
        side = text_model(self._provider.settings, self._closing, definition.rules.language_tags[0])
        return self._provider.model(definition, audio, self._http, side)

    async def aclose(self) -> None:
        await self._closing.aclose()


async def _transcription(trial: Trial) -> str:
    """These models find the end of a turn themselves, so the recording is followed by silence."""
    for frame in (*await probes.sample(trial), silence_frame(PAUSE, probes.SAMPLE_RATE)):
        trial.backend.push_audio(frame)

    def transcripts() -> list[str]:
        return [event.text or "" for event in trial.events if isinstance(event, events.CallerTranscribed)]

    with suppress(NoAnswer):
        await trial.until(transcripts, "transcript")
    return probes.judge_transcript(" ".join(transcripts()))


TRANSCRIPTION = Probe("transcription", _transcription, responses=1)

"""From settings to GPT-Live and its side model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import aiohttp
from livekit.agents import llm
from livekit.plugins.openai.realtime import GPTLiveModel

from onevoice.definition.audio import LineAudio
from onevoice.definition.model import Definition
from onevoice.models import probes
from onevoice.models.pipeline import Pipeline
from onevoice.models.realtime_provider import DEFAULT_VOICE
from onevoice.models.side_model import WithSideModel
from onevoice.models.side_provider import TRANSCRIPTION, SideModelProvider
from onevoice.models.trial import Trial
from onevoice.settings import Settings


class GPTLiveProvider(SideModelProvider):
    def __init__(self, settings: Settings, *, text_only: bool) -> None:
        super().__init__(settings, "gpt-live")
        self._text_only = text_only

    def model(
        self, definition: Definition, audio: LineAudio, http: aiohttp.ClientSession, side: llm.LLM[Any]
    ) -> WithSideModel | Pipeline:
        if self._text_only:  # with no speech, the side model is all that there is to it
            return Pipeline(llm=side)
        voice = GPTLiveModel(
            model=self.settings.gpt_live_model,
            voice=definition.voice or DEFAULT_VOICE,
            delegation="client",
            api_key=self.settings.need("openai_api_key"),
            base_url=self.settings.openai_base_url,
            http_session=http,
        )
        return WithSideModel(voice, side)

    def probes(self) -> Sequence[probes.Probe]:
        return () if self._text_only else PROBES


async def _configuration(trial: Trial) -> str:
    started = "session.started"
    await trial.until(lambda: any(event.get("type") == started for event in trial.server_events), "session")
    return await probes.configuration(trial)


PROBES = (
    replace(
        probes.CONFIGURATION,
        run=_configuration,
        advice="Check OPENAI_API_KEY, ONEVOICE_GPT_LIVE_MODEL and the agent's `voice`",
    ),
    probes.FORCED_TOOL,
    probes.SYSTEM_ITEMS,
    TRANSCRIPTION,
    probes.READ_BACK,
)

"""From settings to Gemini Live and its side model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import aiohttp
from google.genai import types
from livekit.agents import llm

from onevoice.definition.audio import LineAudio
from onevoice.definition.model import Definition
from onevoice.livekit_internals.gemini import GeminiModel
from onevoice.models import probes
from onevoice.models.side_model import WithSideModel
from onevoice.models.side_provider import TRANSCRIPTION, SideModelProvider
from onevoice.models.trial import Trial
from onevoice.settings import Settings


class GeminiProvider(SideModelProvider):
    """Its models have no text modality, so a session with no speech gets the transcript of their audio."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "gemini")

    def model(
        self, definition: Definition, audio: LineAudio, http: aiohttp.ClientSession, side: llm.LLM[Any]
    ) -> WithSideModel:
        pause = round(1000 * audio.pause) if audio.pause else None
        detection = types.AutomaticActivityDetection(silence_duration_ms=pause)
        speech = GeminiModel(
            model=self.settings.gemini_model,
            voice=self.settings.gemini_voice,
            api_key=self.settings.need("google_api_key"),
            vertexai=False,  # whatever the environment says, so that the SDK looks for no other credentials
            http_options=types.HttpOptions(base_url=self.settings.gemini_url),
            realtime_input_config=types.RealtimeInputConfig(automatic_activity_detection=detection),
        )
        return WithSideModel(speech, side)

    def probes(self) -> Sequence[probes.Probe]:
        return PROBES


async def _configuration(trial: Trial) -> str:
    """A session's setup cannot change, so each persona takes a connection of its own."""
    for offer in trial.setup.offers[1:]:
        await trial.connect(offer)
    return probes.judge_configuration(trial)


PROBES = (
    replace(
        probes.CONFIGURATION,
        run=_configuration,
        advice="Check GOOGLE_API_KEY, ONEVOICE_GEMINI_MODEL, ONEVOICE_GEMINI_VOICE and the tools' schemas",
    ),
    probes.FORCED_TOOL,
    probes.SYSTEM_ITEMS,
    TRANSCRIPTION,
    probes.READ_BACK,
)

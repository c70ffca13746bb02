"""The model that the demo and the chat talk to."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from onevoice.errors import Problem
from onevoice.local.pipeline import LocalSTT, LocalTTS
from onevoice.local.realtime import Mind, RealtimeServer
from onevoice.models.from_settings import Models
from onevoice.models.pipeline_provider import Speech
from onevoice.settings import Settings

CHAT_TIMEOUT = 120.0  # seconds; a model on a CPU may first have to load, and then reads its prompt slowly


class Model:
    """Making one blocks while any local models download and load."""

    def __init__(self, settings: Settings, *, speech: bool) -> None:
        self._settings, self._speech = settings, speech
        self._mind: Mind | None = None
        self._local_speech: Speech | None = None
        if settings.chat_url and "pipeline" not in (settings.provider, settings.fallback_provider):
            alone = {"provider": "pipeline", "fallback_provider": None}
            alone_and_slow = alone | {"chat_timeout": settings.chat_timeout or CHAT_TIMEOUT}
            self._settings = settings.model_copy(update=alone_and_slow)
            self.description = _described(self._settings)
            if senses := self._senses():
                self._local_speech = lambda: (LocalSTT(senses["ears"]), LocalTTS(senses["voice"]))
        elif settings.has_provider or settings.pipeline:
            self.description = _described(settings)
        else:
            from onevoice.local.minds.embedded import EmbeddedMind

            with loading_models():
                self._mind = EmbeddedMind(**self._senses())
            self.description = (
                "Model: the embedded stand-in, which matches words to tools and is no language model. "
                "Set OPENAI_API_KEY for a real one."
            )

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Models]:
        if not self._mind:
            yield Models(self._settings, text_only=not self._speech, speech=self._local_speech)
            return
        async with served(self._mind, text_only=not self._speech) as models:
            yield models

    def _senses(self) -> dict[str, Any]:
        if not self._speech:
            return {}
        with loading_models():
            from onevoice.local.minds.ears import Ears
            from onevoice.local.minds.voice import Voice

            return {"ears": Ears(), "voice": Voice()}


@asynccontextmanager
async def served(mind: Mind, *, text_only: bool) -> AsyncIterator[Models]:
    key = secrets.token_urlsafe()
    async with RealtimeServer(mind, key=key) as server:
        # With OpenAI's name for the model, the journal would put OpenAI's price on it.
        local = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": key, "ONEVOICE_MODEL": "local"}
        yield Models(Settings.of(local), text_only=text_only)


def _described(settings: Settings) -> str:
    match settings.providers()[0]:
        case "azure":
            return f"Model: {settings.azure_openai_deployment} on Azure."
        case "openai":
            return f"Model: {settings.model} on OpenAI."
        case "gpt-live":
            return f"Model: {settings.gpt_live_model} on OpenAI, with a side model."
        case "gemini":
            return f"Model: {settings.gemini_model} on Google, with a side model."
    if settings.pipeline:
        return f"Model: the pipeline from {settings.pipeline}."
    return f"Model: {settings.need('chat_model')}, at ONEVOICE_CHAT_URL."


@contextmanager
def loading_models() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Problem(f"local speech needs {error.name}. Install Onevoice with its `local` extra") from None
    except OSError as error:
        cause = str(error).partition("\n")[0]
        raise Problem(f"a local model could not be fetched from huggingface.co: {cause}") from None

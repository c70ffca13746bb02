"""The model that the demo and the chat talk to."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from pydantic import SecretStr

from onevoice.errors import Problem
from onevoice.local.realtime import Mind, RealtimeServer
from onevoice.models.from_settings import Models
from onevoice.settings import Settings


class Model:
    """Making one blocks while any local models download and load."""

    def __init__(self, settings: Settings, *, speech: bool) -> None:
        self._settings, self._speech = settings, speech
        self._mind: Mind | None = None
        if settings.chat_url:
            from onevoice.local.minds.chat import ChatMind

            name, key = settings.need("chat_model"), settings.chat_key
            self._mind = ChatMind(
                settings.chat_url, name, key.get_secret_value() if key else "", **self._senses()
            )
            self.description = f"Model: {name}, at ONEVOICE_CHAT_URL."
        elif settings.has_provider:
            azure = settings.providers()[0] == "azure"
            self.description = (
                f"Model: {settings.azure_openai_deployment} on Azure."
                if azure
                else f"Model: {settings.model} on OpenAI."
            )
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
            yield Models(self._settings, text_only=not self._speech)
            return
        key = secrets.token_urlsafe()
        async with RealtimeServer(self._mind, key=key) as server:
            local = {"provider": "openai", "fallback_provider": None, "openai_base_url": server.url}
            local["model"] = "local"  # or the journal would put OpenAI's price on it
            settings = self._settings.model_copy(update=local | {"openai_api_key": SecretStr(key)})
            yield Models(settings, text_only=not self._speech)

    def _senses(self) -> dict[str, Any]:
        if not self._speech:
            return {}
        with loading_models():
            from onevoice.local.minds.ears import Ears
            from onevoice.local.minds.voice import Voice

            return {"ears": Ears(), "voice": Voice()}


@contextmanager
def loading_models() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Problem(f"local speech needs {error.name}. Install Onevoice with its `local` extra") from None
    except OSError as error:
        cause = str(error).partition("\n")[0]
        raise Problem(f"a local model could not be fetched from huggingface.co: {cause}") from None

"""From settings to a text model, for work that is done beside a call or after it."""

import re
from contextlib import AsyncExitStack
from typing import Any

from livekit.agents import llm

from onevoice.definition.audio import BROWSER
from onevoice.models.pipeline_provider import PipelineProvider
from onevoice.models.servers import GEMINI_MODEL, GEMINI_PATH, OPENAI_MODEL, Server, served_by
from onevoice.settings import Settings, SettingsError, variable


def text_model(settings: Settings, closing: AsyncExitStack, language: str = "en") -> llm.LLM[Any]:
    """The pipeline's LLM if the settings name one, or else a model of the provider's own, on its key.

    It serves one event loop, until `closing` is closed. Nothing is sent before it is used.
    Raises `SettingsError`, which names what to set.
    """
    if settings.pipeline or settings.chat_url:
        return PipelineProvider(settings, text_only=True).pipeline([language], BROWSER, closing).llm
    return served_by(providers_server(settings), closing)


def providers_server(settings: Settings) -> Server:
    """Where the call's provider serves text models, over OpenAI's HTTP API."""
    if (provider := settings.providers()[0]) == "gemini":
        url, key_name = f"{settings.gemini_url}{GEMINI_PATH}", "google_api_key"
        model, key = settings.chat_model or GEMINI_MODEL, settings.need(key_name)
    elif provider != "azure":
        url, key_name, model = settings.openai_base_url, "openai_api_key", settings.chat_model or OPENAI_MODEL
        key = settings.need(key_name)
    elif settings.chat_model:
        resource = re.split(r"\?|/openai(?:/|$)", settings.need("azure_openai_endpoint"))[0]
        url, model = f"{resource.rstrip('/')}/openai/v1", settings.chat_model
        credentials = ("azure_openai_entra_token_file", "azure_openai_entra_token", "azure_openai_api_key")
        key_name = next(name for name in credentials if getattr(settings, name))
        key = settings.entra_token() if key_name.endswith("file") else settings.need(key_name)
    else:
        raise SettingsError(
            "ONEVOICE_CHAT_MODEL is not set. Set it to the deployment of a text model in your Azure resource"
        )
    return Server(re.sub("^ws", "http", url), model, key, variable(key_name), variable("chat"))

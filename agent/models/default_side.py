"""The side model for an adopter's speech model: its provider's own, at its address and on its key."""

import re
from contextlib import AsyncExitStack
from typing import Any

from livekit.agents import NOT_GIVEN, inference, llm

from onevoice.livekit_internals import gpt_live, realtime
from onevoice.models.backend import UnsupportedModel
from onevoice.models.servers import GEMINI_MODEL, GEMINI_PATH, OPENAI_MODEL, Server, served_by
from onevoice.settings import Settings

XAI_PLUGIN, XAI_MODEL = "livekit.plugins.xai.", "grok-4-1-fast-non-reasoning"  # the plugin's default LLM


def for_gpt_live(model: gpt_live.GPTLiveModel, closing: AsyncExitStack) -> llm.LLM[Any]:
    """The one that the service would have run under Responses delegation."""
    options = gpt_live.options_of(model)
    if options.azure and not options.backend.get("model"):
        raise UnsupportedModel(
            f"{model.model} needs a side model. Name a deployment in its `responses_options`, "
            "or pass onevoice.WithSideModel(model, side)"
        )
    name = options.backend.get("model") or OPENAI_MODEL
    if hosted := options.inference:
        side = inference.LLM(name if "/" in name else f"openai/{name}", **hosted)
        closing.push_async_callback(side.aclose)
        return side
    server = _server(options.socket_url.removesuffix("/live/sessions"), name, options.key)
    return served_by(server, closing, options.backend.get("tool_choice") or NOT_GIVEN)


def for_gemini(base_url: str | None, key: str | None, closing: AsyncExitStack) -> llm.LLM[Any] | None:
    """None on Vertex AI, where there is no key to share."""
    origin = (base_url or Settings.model_fields["gemini_url"].default).rstrip("/")
    return served_by(_server(f"{origin}{GEMINI_PATH}", GEMINI_MODEL, key), closing) if key else None


def for_realtime(model: realtime.OpenAIModel, closing: AsyncExitStack) -> llm.LLM[Any] | None:
    """Of the servers that cannot force a tool, only xAI is known to have a text model."""
    if not any(kind.__module__.startswith(XAI_PLUGIN) for kind in type(model).__mro__):
        return None
    url, key = realtime.server_of(model)
    return served_by(_server(url.removesuffix("/realtime"), XAI_MODEL, key), closing)


def _server(url: str, model: str, key: str | None) -> Server:
    return Server(re.sub("^ws", "http", url), model, key, key_name="", prefix="")

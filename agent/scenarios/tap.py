"""Collects every text that a model is sent, for a scenario's `never_sent`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import aiohttp
from livekit.agents import llm

from onevoice.models.backend import sent_observer
from onevoice.models.from_settings import CallModel
from onevoice.models.pipeline import Pipeline
from onevoice.models.side_model import WithSideModel


def tapped(model: CallModel, sent: list[str]) -> CallModel:
    """A pipeline's LLM may be any plugin, so it is tapped where LiveKit calls it."""
    if isinstance(model, WithSideModel):
        sent_observer.set(lambda message: sent.extend(_texts(message)))
        return replace(model, side=_TappedLLM(model.side, sent))
    if not isinstance(model, Pipeline):
        return model
    return replace(model, llm=_TappedLLM(model.llm, sent))


class _TappedLLM(llm.LLM[None]):
    def __init__(self, inner: llm.LLM[Any], sent: list[str]) -> None:
        super().__init__()
        self._inner, self._sent = inner, sent

    def chat(
        self, *, chat_ctx: llm.ChatContext, tools: list[llm.Tool] | None = None, **options: Any
    ) -> llm.LLMStream:
        messages, _ = chat_ctx.to_provider_format("openai")
        self._sent.extend(_texts([messages, llm.ToolContext(tools or []).parse_function_tools("openai")]))
        return self._inner.chat(chat_ctx=chat_ctx, tools=tools, **options)


def tapped_socket(sent: list[str]) -> type[aiohttp.ClientWebSocketResponse]:
    """What a realtime model is sent is read off the socket itself, so nothing can pass unseen."""

    class Tapped(aiohttp.ClientWebSocketResponse):
        async def send_str(self, data: str, compress: int | None = None) -> None:
            sent.extend(_texts(json.loads(data)))
            await super().send_str(data, compress)

    return Tapped


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, dict):
        # The protocol's own ids and settings could look like a secret by chance.
        yield from _texts([v for k, v in value.items() if k not in ("id", "audio") and not k.endswith("_id")])

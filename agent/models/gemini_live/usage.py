"""Gemini's counts of tokens, under the names of LiveKit's metrics."""

from google.genai import types
from livekit.agents import llm, utils
from livekit.agents.metrics import RealtimeModelMetrics

from onevoice.models.openai_realtime import wire
from onevoice.router.stored import to_json
from onevoice.router.usage import InputTokens, Tokens, Usage


def usage_of(model: str, metadata: types.UsageMetadata) -> Usage:
    """The service gives some tokens no modality. Those, and its thoughts, are counted as text."""
    read = _split(metadata.prompt_token_count, metadata.prompt_tokens_details)
    cached = _split(metadata.cached_content_token_count, metadata.cache_tokens_details)
    sent = metadata.prompt_token_count or 0
    made = (metadata.response_token_count or 0) + (metadata.thoughts_token_count or 0)
    details = InputTokens(
        read.text_tokens, read.audio_tokens, metadata.cached_content_token_count or 0, cached
    )
    return Usage(model, sent, made, sent + made, details, _split(made, metadata.response_tokens_details))


def metrics_of(model: llm.RealtimeModel, usage: Usage) -> RealtimeModelMetrics:
    return wire.metrics_of(
        model, {"id": utils.shortuuid("resp_"), "status": "completed", "usage": to_json(usage)}
    )


def _split(total: int | None, details: list[types.ModalityTokenCount] | None) -> Tokens:
    audio = sum(each.token_count or 0 for each in details or () if each.modality is types.MediaModality.AUDIO)
    return Tokens((total or 0) - audio, audio)

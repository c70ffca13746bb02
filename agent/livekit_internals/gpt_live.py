"""What the backend for GPT-Live needs of LiveKit's plugin."""

import copy
from dataclasses import dataclass, field, replace
from typing import Any

from livekit.agents import llm

# The OpenAI plugin's model and LiveKit Inference's have only this base in common.
from livekit.agents.llm._realtime.gpt_live import (
    GPTLiveModel,
    GPTLiveSession,
    ResponsesDelegationOptions,
    _live_sessions_url,
)

__all__ = ["GPTLiveModel", "GPTLiveSession"]


@dataclass(frozen=True)
class GPTLiveOptions:
    voice: str
    backend: ResponsesDelegationOptions  # for the model to which the user would have it delegate
    socket_url: str
    key: str = field(repr=False)
    azure: bool
    inference: dict[str, Any] | None = field(repr=False)  # how to reach LiveKit Inference, if it serves it


def options_of(model: GPTLiveModel) -> GPTLiveOptions:
    """A model's options can be set, but not read."""
    options, hosted = model._opts, getattr(model, "_inference_opts", None)
    return GPTLiveOptions(
        str(options.voice),
        options.responses,
        _live_sessions_url(options.base_url, is_azure=options.is_azure),
        options.entra_token or options.api_key or "",
        options.is_azure,
        hosted and {"base_url": options.base_url, "api_key": hosted.api_key, "api_secret": hosted.api_secret},
    )


def open_session(model: GPTLiveModel) -> tuple[llm.RealtimeSession[Any], GPTLiveSession]:
    """A session with client delegation that never reconnects, and LiveKit's adapter around it.

    Only the constructor takes those options, and the model is the user's.
    """
    own, model._opts = model._opts, copy.copy(model._opts)
    model._opts.delegation, model._opts.max_session_duration = "client", None
    model._opts.conn_options = replace(own.conn_options, max_retry=0)
    try:
        adapted: Any = llm.DuplexRealtimeAdapter(model).session()
    finally:
        model._opts = own
    return adapted, adapted.duplex_session


def forget_words_before(adapted: Any, timeline_ms: int) -> None:
    """The adapter keeps words whose sound it has missed, and would time the next sound's words by them."""
    waiting = adapted._fragments
    while waiting and (waiting[0].start_ms or 0) < timeline_ms:
        waiting.popleft()


async def start_session(adapted: llm.RealtimeSession[Any], instructions: str) -> None:
    """The plugin sends nothing before this, which is otherwise called only by an agent's activity."""
    await adapted._update_session(instructions=instructions)

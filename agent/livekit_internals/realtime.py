"""What the backend for OpenAI's protocol needs of LiveKit's plugin."""

import copy
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import structlog
from livekit.agents import llm, utils

# The OpenAI plugin's model and LiveKit Inference's have only this base in common.
from livekit.agents.llm._realtime.openai import RealtimeModel as OpenAIModel
from livekit.agents.llm._realtime.openai import RealtimeSession as OpenAISession
from livekit.agents.llm._realtime.openai_utils import livekit_item_to_openai_item
from openai.types.realtime import RealtimeSessionCreateRequest

__all__ = ["OpenAIModel", "OpenAISession", "livekit_item_to_openai_item"]
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class RealtimeOptions:
    tool_choice: llm.ToolChoice | None
    voice: tuple[str, float]  # with its speed
    turn_detection: dict[str, Any]  # the server's, which is empty if it has none
    transcriber: str | None
    azure: bool
    azure_preview: bool


def options_of(model: OpenAIModel) -> RealtimeOptions:
    """A model's options can be set, but not read."""
    options = model._opts
    detection = options.turn_detection
    return RealtimeOptions(
        options.tool_choice,
        (str(options.voice), options.speed),
        detection.model_dump(exclude_unset=True) if detection else {},
        options.input_audio_transcription.model if options.input_audio_transcription else None,
        options.is_azure,
        bool(options.is_azure and options.api_version),
    )


def server_of(model: OpenAIModel) -> tuple[str, str | None]:
    """Its base URL and its key."""
    return model._opts.base_url.rstrip("/"), model._opts.api_key


def members_of(adapter: llm.RealtimeModelFallbackAdapter) -> list[llm.RealtimeModel]:
    """The router does the falling back, since the adapter would replay a lossy history."""
    return list(adapter._models)


def address_of(plugin: OpenAISession) -> tuple[aiohttp.ClientSession, str, dict[str, str]]:
    """The client, URL and headers with which the plugin reaches its provider, for a second socket."""
    return plugin._realtime_model._ensure_http_session(), *plugin._create_ws_url_and_headers()


def handle_directly(plugin: OpenAISession, name: str, handler: Callable[[Any], None]) -> None:
    """Like `plugin.on`, whose emitter would read the handler's signature again for each piece of audio."""
    emit = plugin.emit

    def emit_directly(event: Any, *arguments: Any) -> None:
        if event == name:
            try:
                handler(*arguments)
            except TypeError:  # as the emitter has it
                raise
            except Exception:
                log.exception("an event could not be handled", name=name)
        emit(event, *arguments)

    plugin.emit = emit_directly  # type: ignore[method-assign]


def hide_from_plugin(event: dict[str, Any]) -> None:
    """The plugin emits each server event and then acts on the same dict, with no way to opt out."""
    event["type"] = ""


def session_update(plugin: OpenAISession, **fields: Any) -> dict[str, Any]:
    """The event, in the form that the plugin's own server takes. xAI has some fields in other places."""
    session = RealtimeSessionCreateRequest.construct(type="realtime", **fields)
    event = plugin._wrap_session_update(utils.shortuuid("update_"), session)
    return event if isinstance(event, dict) else event.model_dump(by_alias=True, exclude_unset=True)


def release_transcript(plugin: OpenAISession) -> None:
    """xAI's plugin keeps the caller's words from LiveKit until it sees the reply, which is hidden from it."""
    if flush := getattr(plugin, "_flush_input_transcription", None):
        flush()


def keep_server_turns(model: OpenAIModel) -> None:
    """LiveKit turns the server's detection off for manual turns, unless the model was made with its own."""
    model.capabilities.can_disable_turn_detection = False


@contextmanager
def without_openai_variables() -> Iterator[None]:
    """No argument stops the plugin from reading these.

    One would send an OpenAI key to Azure, and the other would switch to Azure's preview protocol.
    """
    names = ("OPENAI_API_KEY", "OPENAI_API_VERSION")
    values = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(values)


Model = TypeVar("Model", bound=OpenAIModel)


def copy_with_dialer(model: Model, dialer: object) -> Model:
    """A copy that opens its sockets with `dialer.ws_connect`, the only use it makes of an HTTP session.

    It is copied because making a model reads the environment, which a call's thread must not change.
    """
    twin = copy.deepcopy(model)
    twin._http_session = dialer  # type: ignore[assignment]
    return twin

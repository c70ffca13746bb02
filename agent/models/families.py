"""Finds the backend for a model, and refuses a model that cannot do what an agent needs."""

import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from livekit.agents import inference, llm, stt
from livekit.agents.utils import is_given

from onevoice.livekit_internals.gpt_live import GPTLiveModel
from onevoice.livekit_internals.realtime import OpenAIModel, members_of, options_of
from onevoice.models import default_side
from onevoice.models.backend import BackendHost, ModelBackend, UnsupportedModel
from onevoice.models.gpt_live.backend import GPTLiveBackend
from onevoice.models.openai_realtime.backend import RealtimeBackend, only_transcribe
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_backend import PipelineBackend
from onevoice.models.side_forcing import SideForcing
from onevoice.models.side_model import WithSideModel

Model = llm.RealtimeModel | Pipeline | GPTLiveModel | WithSideModel


def models_in(given: object) -> list[Model]:
    """What was given as an `llm` or a fallback, in the order in which it is to be tried."""
    match given:
        case str():
            return models_in(inference.llm_from_model_string(given))
        case llm.RealtimeModelFallbackAdapter():
            return [model for member in members_of(given) for model in models_in(member)]
        case llm.DuplexRealtimeAdapter():
            return models_in(given.duplex_model)
        case WithSideModel():
            speech = [
                each for each in models_in(given.model) if isinstance(each, llm.RealtimeModel | GPTLiveModel)
            ]
            if speech:
                return [WithSideModel(each, given.side) for each in speech]
        case llm.LLM():
            return [Pipeline(llm=given)]
        case OpenAIModel() if options_of(given).azure_preview:
            raise UnsupportedModel(
                f"{given.model} is set up for Azure's preview protocol, which Azure deprecated in April 2026 "
                "and Onevoice does not speak. Remove `api_version`, and unset OPENAI_API_VERSION"
            )
        case Pipeline() | OpenAIModel() | GPTLiveModel():
            return [given]
        case llm.RealtimeModel() if _is_gemini(given):
            if not given.capabilities.turn_detection:
                raise UnsupportedModel(f"{given.model} needs its automatic activity detection, which is off")
            return [given]
    name = given.label if isinstance(given, llm.RealtimeModel | llm.DuplexModel) else type(given).__name__
    raise UnsupportedModel(
        f"onevoice.AgentSession has no backend for {name}, so it cannot hold that model's tool calls and "
        "speech for the router. It takes an LLM, a Pipeline, GPT-Live, Gemini Live, or a RealtimeModel of "
        "OpenAI's protocol"
    )


def session_options(given: object, options: dict[str, Any]) -> tuple[list[Model], dict[str, Any]]:
    """The models for a session's `llm`, and the options that make them LiveKit's session's too."""
    if not given:
        return [], options
    if isinstance(given, str):
        given = inference.llm_from_model_string(given)
    if isinstance(given, Pipeline):
        parts = {
            name: part for name in ("llm", "stt", "tts", "vad") if is_given(part := getattr(given, name))
        }
        # The session's parts, unlike a fallback's, give way to an agent's own.
        return [Pipeline(llm=given.llm, turn_detection=given.turn_detection)], options | parts
    return models_in(given), options | {"llm": given.model if isinstance(given, WithSideModel) else given}


def backend_for(model: Model, host: BackendHost) -> ModelBackend:
    speech, side = (model.model, model.side) if isinstance(model, WithSideModel) else (model, None)
    closing = AsyncExitStack()  # for a side model that is made here
    make: Callable[[BackendHost], ModelBackend]
    match speech:
        case Pipeline():
            return PipelineBackend(speech, host)
        case GPTLiveModel():
            return GPTLiveBackend(speech, side or default_side.for_gpt_live(speech, closing), host, closing)
        case OpenAIModel() if speech.capabilities.per_response_tool_choice:
            return RealtimeBackend(speech, host)
        case OpenAIModel():
            make, side = partial(RealtimeBackend, speech), side or default_side.for_realtime(speech, closing)
        case _:
            from onevoice.livekit_internals.gemini import GeminiModel
            from onevoice.livekit_internals.gemini import options_of as gemini_options
            from onevoice.models.gemini_live.backend import GeminiBackend

            assert isinstance(speech, GeminiModel)
            make, options = partial(GeminiBackend, speech), gemini_options(speech)
            side = side or default_side.for_gemini(options.base_url, options.key, closing)
    return SideForcing(make, side, host, closing) if side else make(host)


def _is_gemini(model: object) -> bool:
    """Whoever has made one has imported the plugin, which nobody else need install."""
    plugin = sys.modules.get("livekit.plugins.google.realtime")
    return plugin is not None and isinstance(model, plugin.RealtimeModel)


def transcriber_of(model: Model) -> llm.RealtimeModel | stt.STT[Any] | None:
    """What will transcribe a line. It is of no other use afterwards, and its answers go nowhere."""
    match model.model if isinstance(model, WithSideModel) else model:
        case Pipeline() as pipeline:
            return pipeline.stt or None
        case OpenAIModel() as realtime:
            return only_transcribe(realtime)
        case llm.DuplexModel() as live:
            return llm.DuplexRealtimeAdapter(live)
        case gemini:
            return gemini

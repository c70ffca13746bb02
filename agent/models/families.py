"""Finds the backend for a model, and refuses a model that cannot do what an agent needs."""

from typing import Any

from livekit.agents import inference, llm, stt
from livekit.agents.utils import is_given

from onevoice.livekit_internals.gpt_live import GPTLiveModel
from onevoice.livekit_internals.realtime import OpenAIModel, members_of, options_of
from onevoice.models.backend import BackendHost, ModelBackend, UnsupportedModel
from onevoice.models.gpt_live.backend import GPTLiveBackend
from onevoice.models.openai_realtime.backend import RealtimeBackend, only_transcribe
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_backend import PipelineBackend
from onevoice.models.side_model import WithSideModel
from onevoice.router.abilities import Abilities
from onevoice.router.rules import QuizFact, ReadBackFact, Rules

Model = OpenAIModel | Pipeline | GPTLiveModel | WithSideModel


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
            return [WithSideModel(model, given.side) for model in models_in(given.model)]  # type: ignore[arg-type]
        case llm.LLM():
            return [Pipeline(llm=given)]
        case OpenAIModel() if options_of(given).azure_preview:
            raise UnsupportedModel(
                f"{given.model} is set up for Azure's preview protocol, which Azure deprecated in April 2026 "
                "and Onevoice does not speak. Remove `api_version`, and unset OPENAI_API_VERSION"
            )
        case Pipeline() | OpenAIModel() | GPTLiveModel():
            return [given]
    name = given.label if isinstance(given, llm.RealtimeModel | llm.DuplexModel) else type(given).__name__
    raise UnsupportedModel(
        f"onevoice.AgentSession has no backend for {name}, so it cannot hold that model's tool calls and "
        "speech for the router. It takes an LLM, a Pipeline, GPT-Live, or an OpenAI Realtime model"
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
    match speech:
        case Pipeline():
            return PipelineBackend(speech, host)
        case GPTLiveModel():
            return GPTLiveBackend(speech, side, host)
    return RealtimeBackend(speech, host)


def transcriber_of(model: Model) -> llm.RealtimeModel | stt.STT[Any] | None:
    """What will transcribe a line and never answer it. A realtime model is of no other use afterwards."""
    match model.model if isinstance(model, WithSideModel) else model:
        case Pipeline() as pipeline:
            return pipeline.stt or None
        case OpenAIModel() as realtime:
            return only_transcribe(realtime)
        case GPTLiveModel() as live:
            return llm.DuplexRealtimeAdapter(live)  # it has no prompt, and its speech goes nowhere
    return None


def check_abilities(name: str, abilities: Abilities, rules: Rules) -> None:
    questions = [
        *(f"the read-back of `{tool}`" for tool, rule in rules.tools.items() if rule.confirm),
        *(
            f"the read-back of `{fact}`"
            for fact, rule in rules.facts.items()
            if isinstance(rule, ReadBackFact)
        ),
        *(f"the quiz `{fact}`" for fact, rule in rules.facts.items() if isinstance(rule, QuizFact)),
    ]
    for able, ability, needed_by in (
        (abilities.transcribes, "transcribe the caller's speech", questions),
        (abilities.forces_tools or abilities.out_of_band, "be asked for a verdict", questions),
        (abilities.forces_tools, "be made to call a tool", ["`grounded`"] if rules.grounded else []),
    ):
        if needed_by and not able:
            raise UnsupportedModel(f"{name} cannot {ability}, which {needed_by[0]} needs")

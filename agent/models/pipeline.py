"""Names an STT, an LLM and a TTS as one model."""

from dataclasses import dataclass
from typing import Any

from livekit.agents import NOT_GIVEN, NotGivenOr, inference
from livekit.agents.llm import LLM
from livekit.agents.stt import STT
from livekit.agents.tts import TTS
from livekit.agents.vad import VAD
from livekit.agents.voice.turn import TurnDetectionMode


@dataclass(init=False)
class Pipeline:
    """Each part is a LiveKit plugin or a model string. One left out is the agent's or the session's."""

    llm: LLM[Any]
    stt: NotGivenOr[STT[Any] | None]
    tts: NotGivenOr[TTS[Any] | None]
    vad: NotGivenOr[VAD | None]
    turn_detection: NotGivenOr[TurnDetectionMode | None]

    def __init__(
        self,
        *,
        llm: LLM[Any] | str,
        stt: NotGivenOr[STT[Any] | str | None] = NOT_GIVEN,
        tts: NotGivenOr[TTS[Any] | str | None] = NOT_GIVEN,
        vad: NotGivenOr[VAD | None] = NOT_GIVEN,
        turn_detection: NotGivenOr[TurnDetectionMode | None] = NOT_GIVEN,
    ) -> None:
        model = inference.llm_from_model_string(llm) if isinstance(llm, str) else llm
        if not isinstance(model, LLM):
            raise TypeError(f"a Pipeline's llm must be a text model, and {type(model).__name__} is not one")
        self.llm = model
        self.stt = inference.STT.from_model_string(stt) if isinstance(stt, str) else stt
        self.tts = inference.TTS.from_model_string(tts) if isinstance(tts, str) else tts
        self.vad, self.turn_detection = vad, turn_detection

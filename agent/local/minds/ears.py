"""Voice detection with LiveKit's bundled Silero model, and speech recognition with Moonshine."""

import asyncio
from collections import deque
from functools import cache

import numpy as np
import tokenizers
from livekit import local_inference

from onevoice.local.realtime import RATE
from onevoice.local.realtime.mind import resample

from .models import fetch, load

MOONSHINE = "onnx-community/moonshine-base-ONNX"
MODEL_RATE = 16_000
START, END = 1, 2  # tokens
TOKENS_PER_SECOND = 8  # more than anyone says, so it only ends a decoder that is repeating itself
LONGEST_PIECE = 25 * MODEL_RATE  # Moonshine was trained on clips under 30 s
REMEMBERED = 4  # decodings


class Silero:
    window_ms = 32

    def __init__(self) -> None:
        self._model = local_inference.VAD()

    async def chances(self, windows: list[bytes]) -> list[float]:
        return await asyncio.to_thread(lambda: [self._chance(window) for window in windows])

    def _chance(self, window: bytes) -> float:
        # Interpolation is enough to tell speech from silence, and keeps each window's place in time exact.
        samples = np.frombuffer(window, "<i2")
        places = np.arange(local_inference.VAD_WINDOW_SAMPLES) * RATE / MODEL_RATE
        return self._model.predict(np.interp(places, np.arange(len(samples)), samples).astype(np.int16))


@cache
class _Moonshine:
    def __init__(self) -> None:
        self._encoder = load(fetch(MOONSHINE, "onnx/encoder_model_quantized.onnx"))
        self._decoder = load(fetch(MOONSHINE, "onnx/decoder_model_merged_quantized.onnx"))
        self._tokenizer = tokenizers.Tokenizer.from_file(str(fetch(MOONSHINE, "tokenizer.json"))).compile()

    def transcribe(self, pcm: bytes) -> str:
        audio = np.frombuffer(resample(pcm, RATE, MODEL_RATE), "<i2").astype(np.float32) / 32768
        if len(audio) < MODEL_RATE // 10:
            return ""
        pieces = np.array_split(audio, len(audio) // LONGEST_PIECE + 1)
        return " ".join(self._decode(piece) for piece in pieces).strip()

    def _decode(self, audio: np.ndarray) -> str:
        (encoded,) = self._encoder.run(None, {"input_values": audio[None]})
        past = {
            given.name: np.zeros((0, given.shape[1], 1, given.shape[3]), np.float32)
            for given in self._decoder.get_inputs()
            if given.name.startswith("past_key_values")
        }
        tokens = [START]
        for step in range(8 + TOKENS_PER_SECOND * len(audio) // MODEL_RATE):
            inputs = {
                "input_ids": np.array([tokens[-1:]]),
                "encoder_hidden_states": encoded,
                "use_cache_branch": np.array([step > 0]),
            }
            logits, *present = self._decoder.run(None, inputs | past)
            if (token := int(logits[0, -1].argmax())) == END:
                break
            tokens.append(token)
            # The encoder's half of the cache is computed in the first step only.
            past |= {
                name: new for name, new in zip(past, present, strict=True) if not step or ".decoder." in name
            }
        return str(self._tokenizer.decode(tokens[1:])).strip()


class Ears:
    """English only. Making one blocks while the model loads, once for the process."""

    def __init__(self) -> None:
        self._model = _Moonshine()
        self._decodings: deque[tuple[bytes, asyncio.Future[str]]] = deque(maxlen=REMEMBERED)

    def detector(self) -> Silero:
        return Silero()

    async def transcribe(self, pcm: bytes) -> str:
        """The same audio can come for a transcript and for several responses at once, and is decoded once."""
        if not (decoding := next((words for audio, words in self._decodings if audio == pcm), None)):
            decoding = asyncio.ensure_future(asyncio.to_thread(self._model.transcribe, pcm))
            self._decodings.append((pcm, decoding))
        return await asyncio.shield(decoding)

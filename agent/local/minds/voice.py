"""Text to speech with Piper."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from functools import cache

from piper import PiperConfig, PiperVoice, SynthesisConfig

from onevoice.local.realtime import RATE
from onevoice.local.realtime.mind import resample

from .models import fetch, load

AGENT, CALLER = "en_US-ljspeech-medium", "en_US-john-medium"
PAUSE = bytes(2 * RATE // 8)  # between sentences, and well short of the silence that ends a turn
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)\s+(?=[A-Z\"])")
CODE = re.compile(r"\+\d{7,}|\b[A-Z]{1,3}\d{4,}\b")  # a phone number or a reference, to be spelt out
# What Piper would misread or slur, and how to write it instead.
RESPELLINGS = {
    r"\$(\d+(?:,\d{3})*)(?:\.00\b|\.(\d\d)\b)?": r"\1 dollars \2",
    r"\b(\d) (?=\d\b)": r"\1, ",
    r"(?<![\d.,])\b19([1-9]\d)\b": r"nineteen \1",
    r"\b(\d\d?):00(?= ?[AaPp]\.?[Mm])": r"\1",
}


@cache
def _piper(name: str) -> PiperVoice:
    locale, speaker, quality = name.split("-")
    path = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    config = json.loads(fetch("rhasspy/piper-voices", f"{path}.json").read_bytes())
    return PiperVoice(load(fetch("rhasspy/piper-voices", path)), PiperConfig.from_dict(config))


class Voice:
    """Making one blocks while the model loads, once for the process. Audio is 16-bit mono at 24 kHz."""

    def __init__(self, name: str = AGENT) -> None:
        self._piper = _piper(name)

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        for index, sentence in enumerate(SENTENCE_END.split(text)):
            pcm = await asyncio.to_thread(self._synthesise, sentence)
            yield (f" {sentence}", PAUSE + pcm) if index else (sentence, pcm)

    async def say(self, text: str) -> bytes:
        return b"".join([pcm async for _, pcm in self.speak(text)])

    def _synthesise(self, sentence: str) -> bytes:
        sentence = CODE.sub(lambda code: " ".join(code[0].lstrip("+")), sentence)
        for pattern, spelling in RESPELLINGS.items():
            sentence = re.sub(pattern, spelling, sentence)
        # Without noise the same words give the same audio, so a demo call can be repeated.
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.8)
        pcm = b"".join(chunk.audio_int16_bytes for chunk in self._piper.synthesize(sentence, steady))
        return resample(pcm, self._piper.config.sample_rate, RATE)

"""The probes of a pipeline. Onevoice keeps its history, so there is no deletion or truncation to refuse."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, cast

from livekit import rtc
from livekit.agents import APIConnectOptions, APIError, APIStatusError, stt, tts

from onevoice.models import probes
from onevoice.models.pipeline import Pipeline
from onevoice.models.probes import Probe
from onevoice.models.rate_limits import limit_in_exception
from onevoice.models.trial import NoAnswer, ProbeFailed, Trial, Undecided, new_id
from onevoice.router import commands


async def _configuration(trial: Trial) -> str:
    """A chat server sees the configuration only in a request, so each persona makes one."""
    seen = await probes.configuration(trial)
    for offer in trial.setup.offers:
        await trial.connect(offer)
        await trial.respond(commands.RequestReply(new_id()), only_begin=True)
    trial.disconnect()
    return seen


async def _kept_here(trial: Trial) -> str:
    return "Onevoice keeps a pipeline's history, so it needs nothing of the server"


async def _transcription(trial: Trial) -> str:
    return probes.judge_transcript(await _transcribe(trial, await probes.sample(trial)))


async def _look_ahead(trial: Trial) -> str:
    if not cast(stt.STT[Any], cast(Pipeline, trial.model).stt).capabilities.interim_results:
        raise Undecided("the STT gives no interim transcripts, so the search starts only at a pause")
    return "the STT gives interim transcripts"


async def _read_back(trial: Trial) -> str:
    """The TTS speaks it, and the STT listens."""
    read_back, began = probes.read_back_of(trial), time.monotonic()
    voice, frames, first = cast(tts.TTS[Any], cast(Pipeline, trial.model).tts), [], 0.0
    async with _asking("TTS", trial) as once:
        speech: tts.ChunkedStream | tts.SynthesizeStream
        if voice.capabilities.streaming:
            speech = voice.stream(conn_options=once)
            speech.push_text(read_back.note.words)
            speech.end_input()
        else:
            speech = voice.synthesize(read_back.note.words, conn_options=once)
        async with speech:
            async for audio in speech:
                frames.append(audio.frame)
                first = first or time.monotonic() - began
    if not frames:
        raise ProbeFailed("the TTS gave no audio")
    try:
        heard = await _transcribe(trial, frames)
    except ProbeFailed:
        heard = ""  # that has a line of its own
    if not read_back.was_heard(heard, cut=False):
        raise Undecided(f"the TTS spoke {read_back.note.words!r}, and the STT heard {heard[:120]!r}")
    return f"the STT heard what the TTS read, first audio after {1000 * first:.0f} ms"


async def _transcribe(trial: Trial, frames: Sequence[rtc.AudioFrame]) -> str:
    recogniser = cast(stt.STT[Any], cast(Pipeline, trial.model).stt)
    async with _asking("STT", trial) as once:
        if not recogniser.capabilities.streaming:
            found = await recogniser.recognize(list(frames), conn_options=once)
            return " ".join(each.text for each in found.alternatives[:1])
        async with recogniser.stream(conn_options=once) as stream:
            rate = frames[0].sample_rate
            for frame in (*frames, rtc.AudioFrame.create(rate, frames[0].num_channels, rate)):
                stream.push_frame(frame)
            stream.end_input()
            async for found in stream:
                if found.type is stt.SpeechEventType.FINAL_TRANSCRIPT and found.alternatives[0].text:
                    return found.alternatives[0].text
    return ""


@asynccontextmanager
async def _asking(part: str, trial: Trial) -> AsyncIterator[APIConnectOptions]:
    """A server's message can quote the key, so it is left out."""
    try:
        async with asyncio.timeout(trial.timeout):
            yield APIConnectOptions(max_retry=0, timeout=trial.timeout)
    except (APIError, TimeoutError) as error:
        if limit := limit_in_exception(error):
            raise Undecided(f"the {part}'s rate limit is reached ({limit.code}). Try again later") from None
        if isinstance(error, APIStatusError):
            raise ProbeFailed(f"the {part} refused (HTTP {error.status_code})") from None
        raise NoAnswer(f"the {part} did not answer ({type(error).__name__})") from None


PROBES = (
    replace(
        probes.CONFIGURATION,
        run=_configuration,
        advice="The LLM must take tools, and a prompt of this length",
        responses=1,
    ),
    replace(
        probes.FORCED_TOOL,
        advice="Verdicts are asked for in writing instead, which is slower, and `grounded` cannot be used. "
        'Choose a server that takes tool_choice "required"',
    ),
    probes.OUT_OF_BAND,
    probes.SYSTEM_ITEMS,
    Probe("deletion", _kept_here),
    Probe("truncation", _kept_here),
    Probe("transcription", _transcription, "Check the ONEVOICE_STT_ settings, or the pipeline's STT"),
    Probe("look_ahead", _look_ahead, needed=lambda setup: setup.look_ahead),
    Probe("read_back", _read_back, "Check the ONEVOICE_TTS_ settings, or the pipeline's TTS"),
)

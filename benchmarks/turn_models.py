"""The profiles of the turn benchmark, and the scripted services behind them."""

import asyncio
import gc
import math
import multiprocessing
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection as Pipe
from typing import Any

import aiohttp
import openai
from handset import model
from livekit import rtc
from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, APIConnectOptions, stt
from livekit.plugins import openai as plugins
from understudy import Understudy, Wish

from onevoice.local.pipeline import ChatServer, LocalTTS, LocalVAD
from onevoice.local.pipeline.speech import transcript_event
from onevoice.local.realtime import (
    INSTANT,
    PATIENT,
    REFERENCE,
    SLOW,
    RealtimeServer,
    Reply,
    Request,
    SpeltEars,
    words_in,
)
from onevoice.local.realtime.mind import BYTES_PER_MS

PIPELINE = "pipeline"
PROFILES = {
    "patient": PATIENT,
    "reference": REFERENCE,
    "slow": SLOW,
    PIPELINE: replace(REFERENCE, end_of_turn=0.698),  # the mean wait of LiveKit's local turn detector
    "instant": INSTANT,
}
VAD_SILENCE_MS = 250  # LiveKit's default
PHRASE_END = 0.2  # seconds of quiet after which the STT makes its words final
TTS_SECONDS = 0.2
INTERIM = stt.SpeechEventType.INTERIM_TRANSCRIPT


@dataclass
class Bill:
    """What the provider saw of one call, from when its caller began to speak."""

    commits: list[float] = field(default_factory=list)  # a pipeline's provider sees none
    responses: int = 0
    tokens: int = 0
    transcribed: float = 0.0  # seconds of audio, on top of the conversation's own
    log: list[tuple[float, str]] = field(default_factory=list)


class ExactEars(SpeltEars):
    window_ms = 4  # so that the detector's wait is not rounded up


class Observed(Understudy):
    ears = ExactEars()

    def __init__(self, wishes: Mapping[str, Wish]) -> None:
        super().__init__(wishes)
        self.asked: list[tuple[float, Request, Reply]] = []

    async def respond(self, request: Request) -> Reply:
        self.asked.append((time.monotonic(), request, reply := await super().respond(request)))
        return reply


class Provider:
    """The model, in a process of its own so that no side pays for its work."""

    def __init__(self, wishes: Mapping[str, Wish]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(target=_provide, args=(theirs, wishes), daemon=True).start()
        theirs.close()

    @asynccontextmanager
    async def open(self, profile: str) -> AsyncIterator[Callable[[str], dict[str, Any]]]:
        """Gives a function from a call's name to its session's options."""
        self._pipe.send(profile)
        url = self._pipe.recv()
        if profile == PIPELINE:
            async with openai.AsyncOpenAI(base_url=url, api_key="benchmark", max_retries=0) as client:
                yield lambda call: _pipeline(client, call)
        else:
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
                yield lambda call: {"llm": model(url, http, call)}

    def bills(self, began: Mapping[str, float]) -> dict[str, Bill]:
        """Stops the server."""
        self._pipe.send(began)
        return dict(self._pipe.recv())


def piece_seconds(profile: str) -> float:
    """As a room gives audio to a pipeline, and as LiveKit's plugin sends it to a realtime model."""
    return 0.05 if profile == PIPELINE else 0.1


def longest_pause(profile: str) -> float:
    """That cannot end the turn. LiveKit's endpointing runs on until its VAD has made out the next word."""
    return PROFILES[profile].end_of_turn - (0.15 if profile == PIPELINE else 0.04)


def _pipeline(client: openai.AsyncOpenAI, call: str) -> dict[str, Any]:
    return {
        "stt": StreamingSTT(),
        "llm": plugins.LLM(client=client, metadata={"call": call}),
        "tts": LocalTTS(Understudy.voice, TTS_SECONDS),
        "vad": LocalVAD(SpeltEars(), VAD_SILENCE_MS),
        "turn_handling": {
            "turn_detection": "vad",
            "endpointing": {"min_delay": PROFILES[PIPELINE].end_of_turn},
            "preemptive_generation": {"enabled": True},
        },
    }


def _provide(pipe: Pipe, wishes: Mapping[str, Wish]) -> None:
    async def serve(name: str) -> dict[str, Bill]:
        mind, profile = Observed(wishes), PROFILES[name]
        server = (
            ChatServer(mind, profile)
            if name == PIPELINE
            else RealtimeServer(lambda: Observed(wishes), profile)
        )
        async with server:
            pipe.send(server.url)
            began: dict[str, float] = await asyncio.to_thread(pipe.recv)
            if isinstance(server, RealtimeServer):
                return {call: _realtime_bill(server, call, at) for call, at in began.items()}
            return {call: _chat_bill(mind, call, at) for call, at in began.items()}

    gc.disable()
    while True:
        pipe.send(asyncio.run(serve(pipe.recv())))
        gc.collect()


def _realtime_bill(server: RealtimeServer, call: str, began: float) -> Bill:
    key = f"Bearer {call}"
    connection = next(each for each in server.connections if each.headers["Authorization"] == key)
    assert isinstance(connection.mind, Observed)
    spoke = [event["type"] for event in connection.sent].index("input_audio_buffer.speech_started")
    ended = [(at, e["response"]) for at, e in enumerate(connection.sent) if e["type"] == "response.done"]
    # An out-of-band draft is billed whenever it was made.
    usage = [response["usage"] for at, response in ended if at > spoke or not response["conversation_id"]]
    return Bill(
        connection.commits,
        len(usage),
        sum(each["total_tokens"] for each in usage),
        sum(each.seconds for each in server.transcriptions if each.headers["Authorization"] == key),
        [(at, _describe(request, reply)) for at, request, reply in connection.mind.asked if at > began],
    )


def _chat_bill(mind: Observed, call: str, began: float) -> Bill:
    """A request that is given up reports no usage, so each is counted here in full."""
    own = [(at, request, reply) for at, request, reply in mind.asked if request.metadata["call"] == call]
    own = [each for each in own if each[0] > began]
    tokens = sum(math.ceil(len(request.text + str(reply.parts)) / 4) for _, request, reply in own)
    return Bill([], len(own), tokens, log=[(at, _describe(request, reply)) for at, request, reply in own])


def _describe(request: Request, reply: Reply) -> str:
    return f"the model{' (out of band)' * request.out_of_band} gets {request.heard!r}: {reply.parts}"


class StreamingSTT(stt.STT[None]):
    """Each word, and then the final transcript, comes the profile's `transcript` after its last sound."""

    def __init__(self) -> None:
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=True))

    def stream(
        self, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS, **_: Any
    ) -> stt.RecognizeStream:
        return _Recognition(stt=self, conn_options=conn_options)

    async def _recognize_impl(self, *_: Any, **__: Any) -> stt.SpeechEvent:
        raise NotImplementedError("it only streams")


class _Recognition(stt.RecognizeStream):
    async def _run(self) -> None:
        ears, lag, loop = SpeltEars(), PROFILES[PIPELINE].transcript, asyncio.get_running_loop()
        pcm, words, quiet, due = b"", "", 0, 0.0
        async for frame in self._input_ch:
            if not isinstance(frame, rtc.AudioFrame):
                continue
            pcm += (piece := bytes(frame.data))
            quiet = 0 if (await ears.chances([piece]))[0] else quiet + len(piece)
            if (heard := words_in(pcm)) != words:
                words, due = heard, loop.time() + lag
                loop.call_at(due, self._report, replace(transcript_event(words), type=INTERIM))
            if words and quiet >= PHRASE_END * 1000 * BYTES_PER_MS:
                due = max(loop.time() + lag - PHRASE_END, due + 1e-4)  # never before its own last word
                loop.call_at(due, self._report, transcript_event(words))
                pcm, words = b"", ""

    def _report(self, event: stt.SpeechEvent) -> None:
        if not self._event_ch.closed:
            self._event_ch.send_nowait(event)

"""How each model family is served in the fault benchmark, and how its network is broken."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import aiohttp
import openai
from handset import OPTIONS, model
from livekit.plugins import openai as plugins
from understudy import HOLDING, Understudy

from onevoice.local.minds.scripted import with_out_of_band
from onevoice.local.pipeline import ChatServer, LocalVAD
from onevoice.local.realtime import RATE, REFERENCE, Json, RealtimeServer, Reply, Request, SpeltEars
from tests.live.gpt_live_server import GPTLiveServer, Manner

NEVER = 3600.0  # seconds


class Realtime:
    """`on_follow_up` is called when the client asks for a response that the caller's words did not start."""

    rate = RATE  # of the caller's audio

    def __init__(self, mind: Understudy, on_follow_up: Callable[[], None]) -> None:
        self._server = RealtimeServer(mind, REFERENCE)
        self._server.on_event = lambda event: _creates_response(event) and on_follow_up()

    @asynccontextmanager
    async def session_options(self, **model_options: Any) -> AsyncIterator[dict[str, Any]]:
        async with self._server, aiohttp.ClientSession() as http:
            yield OPTIONS | {"llm": model(self._server.url, http, **model_options)}

    def drop(self) -> None:
        self._server.connections[-1].drop()

    def delay_transcripts(self, seconds: float) -> None:
        for socket in (*self._server.connections, *self._server.transcriptions):
            socket.profile = replace(REFERENCE, transcript=seconds)


class Pipeline(SpeltEars):
    """LiveKit's OpenAI plugins for all three parts, over HTTP. It is the server's mind and its ears."""

    rate = RATE

    def __init__(self, mind: Understudy, on_follow_up: Callable[[], None]) -> None:
        super().__init__()
        self._mind, self.ears, self.voice = mind, self, mind.voice
        self._server = ChatServer(self, REFERENCE)
        self._server.on_request = lambda body: _has_results(body) and on_follow_up()
        self._deaf = False

    @asynccontextmanager
    async def session_options(self, **model_options: Any) -> AsyncIterator[dict[str, Any]]:
        async with (
            self._server,
            openai.AsyncOpenAI(base_url=self._server.url, api_key="benchmark", max_retries=0) as client,
        ):
            yield OPTIONS | {
                "stt": plugins.STT(client=client),
                "llm": plugins.LLM(client=client, **model_options),
                "tts": plugins.TTS(client=client),
                "vad": LocalVAD(self),
                "turn_handling": {"turn_detection": "vad"},
            }

    def drop(self) -> None:
        self._server.drop()

    def delay_transcripts(self, seconds: float) -> None:
        self._deaf = seconds == NEVER
        self._server.profile = REFERENCE if self._deaf else replace(REFERENCE, transcript=seconds)

    async def transcribe(self, pcm: bytes) -> str:
        return "" if self._deaf else await super().transcribe(pcm)

    async def respond(self, request: Request) -> Reply:
        return await self._mind.respond(with_out_of_band(request))


class GPTLive(Manner):
    """Stock delegates to the service's backend, and Onevoice to its side model. Both are the same mind."""

    rate = RATE

    def __init__(self, mind: Understudy, on_follow_up: Callable[[], None]) -> None:
        self._mind, self._server = mind, GPTLiveServer(mind, REFERENCE, manner=self)
        self._server.on_request = lambda body: _has_results(body) and on_follow_up()
        self._server.on_event = lambda event: event["type"] == "response.create" and on_follow_up()

    @asynccontextmanager
    async def session_options(self, **model_options: Any) -> AsyncIterator[dict[str, Any]]:
        async with self._server, aiohttp.ClientSession() as http:
            yield OPTIONS | {"llm": self._server.model(http, **model_options)}

    def drop(self) -> None:
        self._server.drop()

    def delay_transcripts(self, seconds: float) -> None:
        self._server.connections[-1].transcript_delay = seconds

    def passes_on(self, heard: str) -> bool:
        return self._mind.passes_on(heard)

    def own_words(self, heard: str) -> str:
        return HOLDING

    def rephrased(self, text: str) -> str:
        return self._mind.voiced(text)


class Gemini:
    """The model does not say when the caller starts or stops, which is the harder case."""

    rate = 16_000

    def __init__(self, mind: Understudy, on_follow_up: Callable[[], None]) -> None:
        from tests.live.gemini_server import GeminiServer  # it needs the `gemini` extra

        self._server = GeminiServer(mind, REFERENCE, signals=False)
        self._server.on_event = lambda sent: _asks_for_reply(sent) and on_follow_up()

    @asynccontextmanager
    async def session_options(self, **model_options: Any) -> AsyncIterator[dict[str, Any]]:
        async with self._server:
            yield OPTIONS | {"llm": self._server.model(**model_options)}

    def drop(self) -> None:
        self._server.drop()

    def delay_transcripts(self, seconds: float) -> None:
        self._server.connections[-1].transcript_delay = seconds


Family = Realtime | Pipeline | GPTLive | Gemini
FAMILIES: dict[str, type[Family]] = {
    "realtime": Realtime,
    "pipeline": Pipeline,
    "gpt-live": GPTLive,
    "gemini": Gemini,
}


def _creates_response(event: Json) -> bool:
    return event.get("type") == "response.create" and event["response"].get("conversation") != "none"


def _asks_for_reply(sent: Json) -> bool:
    return "tool_response" in sent or bool(sent.get("client_content", {}).get("turn_complete"))


def _has_results(body: Json) -> bool:
    roles = [message["role"] for message in body["messages"] if message["role"] != "system"]
    return roles[-1:] == ["tool"]

"""From settings to a pipeline: three OpenAI-compatible servers, or the plugins of the operator's function."""

import asyncio
import importlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
from livekit import rtc
from livekit.agents import APIConnectOptions, APIError, APIStatusError, inference, llm, stt, tts, utils
from livekit.agents.utils import http_context
from livekit.plugins import openai as plugins

from onevoice.definition.audio import BROWSER, PAUSE, THRESHOLD, LineAudio
from onevoice.definition.importer import import_code
from onevoice.definition.model import Definition
from onevoice.models.pipeline import Pipeline
from onevoice.models.pipeline_probes import PROBES
from onevoice.models.probes import Probe
from onevoice.models.rate_limits import limit_in_exception
from onevoice.models.servers import Server
from onevoice.settings import Settings, SettingsError
from onevoice.tools.spoken.language import base_language

CHECK_TIMEOUT = 30.0  # seconds

Speech = Callable[[], tuple[stt.STT[None], tts.TTS[None]]]


class PipelineProvider:
    """`speech` makes plugins that take the place of the servers for transcription and speech."""

    def __init__(self, settings: Settings, *, text_only: bool, speech: Speech | None = None) -> None:
        self._text_only, self._speech = text_only, speech
        self._timeout = max(CHECK_TIMEOUT, settings.chat_timeout or 0)
        self._function = _imported(settings.pipeline) if settings.pipeline else None
        parts = () if self._function else ("chat",) if text_only or speech else ("chat", "stt", "tts")
        self._servers = {part: Server.of(settings, part) for part in parts}
        self._voice = settings.need("tts_voice") if "tts" in parts else ""

    def dialer(self, http: aiohttp.ClientSession) -> "PipelineDialer":
        return PipelineDialer(self)

    def probes(self) -> Sequence[Probe]:
        return PROBES

    def pipeline(self, languages: Sequence[str], audio: LineAudio, closing: AsyncExitStack) -> Pipeline:
        """New plugins, since each call has an event loop of its own."""
        made = self._from_function(languages[0]) if self._function else self._from_servers(languages, closing)
        for plugin in (made.llm, made.stt, made.tts):
            if isinstance(plugin, llm.LLM | stt.STT | tts.TTS):
                closing.push_async_callback(plugin.aclose)
        if self._text_only:
            made = Pipeline(llm=made.llm)
        elif not (utils.is_given(made.vad) or made.turn_detection):
            pause, threshold = audio.pause or PAUSE, audio.threshold or THRESHOLD
            made = replace(
                made, vad=inference.VAD(min_silence_duration=pause, activation_threshold=threshold)
            )
        # Left to choose, LiveKit may pick its cloud's detectors of turns and interruptions.
        return replace(made, turn_detection=made.turn_detection or "vad")

    async def outage(self, http: aiohttp.ClientSession) -> str | None:
        """Asks each part for a word or so."""
        once = APIConnectOptions(max_retry=0, timeout=self._timeout)
        async with http_context.open(), AsyncExitStack() as closing:
            made, trials = self.pipeline(["en"], BROWSER, closing), dict[str, Awaitable[object]]()
            if isinstance(made.llm, llm.LLM):
                trials["chat"] = first_chunk(made.llm, once)
            if isinstance(made.stt, stt.STT) and not made.stt.capabilities.streaming:
                trials["stt"] = made.stt.recognize(rtc.AudioFrame.create(16_000, 1, 8000), conn_options=once)
            if isinstance(made.tts, tts.TTS) and not made.tts.capabilities.streaming:
                trials["tts"] = made.tts.synthesize("Hello.", conn_options=once).collect()
            errors = await asyncio.gather(*trials.values(), return_exceptions=True)
        failed = [(part, e) for part, e in zip(trials, errors, strict=True) if isinstance(e, BaseException)]
        # A server that is at its rate limit has taken the key, and calls will wait for it.
        outages = [self._explain(part, error) for part, error in failed if not limit_in_exception(error)]
        return next(iter(outages), None)

    def _from_servers(self, languages: Sequence[str], closing: AsyncExitStack) -> Pipeline:
        clients = {part: server.client() for part, server in self._servers.items()}
        for client in clients.values():
            closing.push_async_callback(client.close)
        chat = plugins.LLM(model=self._servers["chat"].model, client=clients["chat"])
        if self._text_only:
            return Pipeline(llm=chat)
        if self._speech:
            recogniser, voice = self._speech()
            return Pipeline(llm=chat, stt=recogniser, tts=voice)
        return Pipeline(
            llm=chat,
            stt=plugins.STT(
                model=self._servers["stt"].model,
                language=base_language(languages[0]),
                detect_language=len(languages) > 1,
                use_realtime=False,
                client=clients["stt"],
            ),
            tts=plugins.TTS(model=self._servers["tts"].model, voice=self._voice, client=clients["tts"]),
        )

    def _from_function(self, language: str) -> Pipeline:
        assert self._function
        try:
            made = self._function(language)
        except Exception as error:  # the operator's code may raise anything
            raise SettingsError(f"ONEVOICE_PIPELINE: its function raised {_described(error)}") from error
        if not isinstance(made, Pipeline) or not (self._text_only or (made.stt and made.tts)):
            raise SettingsError(
                "ONEVOICE_PIPELINE: its function should return onevoice.Pipeline(stt=, llm=, tts=)"
            )
        return made

    def _explain(self, part: str, error: BaseException) -> str:
        """Raises `SettingsError` for a refusal. A server's message can quote the key, so it is left out."""
        if not isinstance(error, APIError):
            raise error
        status = error.status_code if isinstance(error, APIStatusError) else None
        cause, server = f"HTTP {status}" if status else type(error).__name__, self._servers.get(part)
        if server is None:
            failure = f"ONEVOICE_PIPELINE: its {'LLM' if part == 'chat' else part.upper()} failed ({cause})"
            if status in (400, 401, 403, 404, 422):
                raise SettingsError(failure)
            return failure
        host, prefix = urlsplit(server.url).hostname, server.prefix
        if status in (401, 403):
            verdict = "was refused by" if server.key else "is not set, and a key is needed by"
            raise SettingsError(f"{server.key_name} {verdict} {host} ({cause})")
        if status in (400, 404, 405, 422):
            voice = f", {prefix}_VOICE" if part == "tts" else ""
            raise SettingsError(f"{prefix}_MODEL{voice} or {prefix}_URL is unknown to {host} ({cause})")
        return f"{prefix}_URL: no model answers at {host} ({cause})"


class PipelineDialer:
    """Makes one call's plugins, and closes them."""

    def __init__(self, provider: PipelineProvider) -> None:
        self._provider, self._closing = provider, AsyncExitStack()

    def dial(self) -> None:
        """LiveKit warms a pipeline's connections itself."""

    def model(self, definition: Definition, audio: LineAudio) -> Pipeline:
        return self._provider.pipeline(definition.rules.language_tags, audio, self._closing)

    async def aclose(self) -> None:
        await self._closing.aclose()


async def first_chunk(model: llm.LLM[None], options: APIConnectOptions) -> None:
    question = llm.ChatContext()
    question.add_message(role="user", content="Say OK.")
    async with model.chat(chat_ctx=question, conn_options=options) as answer:
        await anext(answer, None)


def _imported(name: str) -> Callable[[str], object]:
    """A file in the working directory comes before an installed module, as for a script."""
    module, _, attribute = name.rpartition(":")
    file = Path(f"{module.removesuffix('.py')}.py").resolve()
    try:
        code = import_code(file) if file.is_file() else importlib.import_module(module)
    except Exception as error:  # the operator's code may raise anything
        raise SettingsError(f"ONEVOICE_PIPELINE: importing {module} raised {_described(error)}") from error
    function: Callable[[str], object] | None = getattr(code, attribute, None)
    if not callable(function):
        raise SettingsError(f"ONEVOICE_PIPELINE: {module} has no function {attribute}")
    return function


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".partition("\n")[0]

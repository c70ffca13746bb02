"""OpenAI's endpoints for streamed chat completions, transcription and speech, on loopback."""

import asyncio
import io
import json
import math
import wave
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from onevoice.local.loopback import LoopbackServer
from onevoice.local.realtime import INSTANT, Ears, Json, Mind, Profile, RateLimit
from onevoice.local.realtime.lacks import checked
from onevoice.local.realtime.mind import resample
from onevoice.local.realtime.rate_limit import RateLimitExceeded
from onevoice.local.realtime.schema import LARGEST_APPEND, NUMBER, Refusal, check, new_id, parse
from onevoice.local.realtime.tones import ToneVoice
from onevoice.local.realtime.usage import PromptCache
from onevoice.local.realtime.wire import sleep_until

from .completion import Completion, error_of
from .request import read_request

SPEECH = {
    **dict.fromkeys(("model!", "input!", "voice!", "instructions", "response_format", "stream_format"), str),
    "speed": NUMBER,
}
FEATURES = frozenset({"forced_tool", "system_items", "transcription", "speech"})  # that it can lack
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class ChatServer(LoopbackServer):
    """Serves `mind` to a pipeline. With `models`, a request for any other model is refused."""

    def __init__(
        self,
        mind: Mind,
        profile: Profile = INSTANT,
        key: str | None = None,
        *,
        models: frozenset[str] = frozenset(),
        rate_limit: RateLimit | None = None,
        lacks: Collection[str] = (),
    ) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=2 * LARGEST_APPEND)
        app.router.add_get("/v1/models", self._list_models)
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        app.router.add_post("/v1/audio/speech", self._speak)
        super().__init__(app, key, cancels_handlers=True)
        self.mind, self.profile, self._models = mind, profile, models
        self.lacks = checked(lacks, FEATURES)
        self.rate_limit = rate_limit or RateLimit()  # on completions
        self.stt_rate_limit, self.tts_rate_limit = RateLimit(), RateLimit()
        self.on_request: Callable[[Json], object] | None = None  # sees each completion's body first
        self.received: list[Json] = []  # the body of each request for a completion
        self.headers: list[dict[str, str]] = []  # of every request
        self.languages: list[str] = []  # the hint that came with each recording
        self.errors: list[Json] = []  # for each request that was malformed
        self._open: set[asyncio.Transport] = set()
        self._cache = PromptCache()

    def drop(self) -> None:
        for transport in self._open:
            transport.abort()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.headers.append(dict(request.headers))
        if (transport := request.transport) is None:  # the client gave up
            return web.Response(status=408)
        self._open.add(transport)
        try:
            await asyncio.sleep(self.profile.round_trip)
            if not self._authorised(request):
                return _error(401, Refusal("invalid_api_key", "Incorrect API key provided.").body())
            return await handler(request)
        except RateLimitExceeded as limit:
            waits = {"retry-after": math.ceil(limit.wait), "retry-after-ms": math.ceil(limit.wait * 1000)}
            headers = {name: str(wait) for name, wait in waits.items()}
            return web.json_response({"error": limit.body()}, status=429, headers=headers)
        except Refusal as refusal:
            self.errors.append({"error": refusal.body()})
            return _error(404 if refusal.code == "model_not_found" else 400, refusal.body())
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as fault:
            self.report(fault)
            return web.Response(status=500)
        finally:
            self._open.discard(transport)

    async def _list_models(self, _: web.Request) -> web.StreamResponse:
        listed = [{"id": name, "object": "model", "created": 0, "owned_by": "local"} for name in self._models]
        return web.json_response({"object": "list", "data": listed})

    async def _complete(self, http: web.Request) -> web.StreamResponse:
        if status := self._next_refusal():
            self.refused += 1
            return web.Response(status=status)
        body, began = parse(await http.text()), asyncio.get_running_loop().time()
        self.received.append(body)
        if self.on_request:
            self.on_request(body)
        if http.transport is None or http.transport.is_closing():
            return web.Response(status=408)
        request = read_request(body)
        if "forced_tool" in self.lacks and request.tool_choice not in ("auto", "none"):
            raise Refusal("unsupported_value", "This server cannot force a tool.", "tool_choice")
        if "system_items" in self.lacks:  # as some chat templates do, with no error
            request = replace(request, items=[item for item in request.items if item.get("role") != "system"])
        self._check_model(body["model"])
        if not body.get("stream"):
            raise Refusal("unsupported_value", "This server only streams.", "stream")
        self.rate_limit.admit()
        reply = await self.mind.respond(request)
        await sleep_until(began + self.profile.first_output + reply.delay)
        if reply.status == "failed" and not reply.parts:
            limited = any(word in (reply.error or "") for word in ("quota", "rate_limit"))
            return _error(429 if limited else 500, error_of(reply))
        completion = Completion(body["model"], reply, self.profile)
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", **self.rate_limit.headers()}
        )
        with suppress(ConnectionError):
            await response.prepare(http)
            async for chunk in completion.chunks():
                await response.write(_event(chunk))
            usage = completion.usage(request, self._cache)
            self.rate_limit.spend(usage["usage"]["total_tokens"])
            if (body.get("stream_options") or {}).get("include_usage"):
                await response.write(_event(usage))
            await response.write_eof(b"data: [DONE]\n\n")
        return response

    async def _transcribe(self, http: web.Request) -> web.StreamResponse:
        form = await http.post()
        self.stt_rate_limit.admit()
        self.languages.append(str(form.get("language", "")))
        self._check_model(str(form.get("model")), "transcription")
        if not isinstance(upload := form.get("file"), web.FileField):
            raise Refusal("missing_required_parameter", "Missing required parameter: 'file'.", "file")
        try:
            with wave.open(io.BytesIO(upload.file.read())) as sound:
                pcm = resample(sound.readframes(sound.getnframes()), sound.getframerate())
        except (wave.Error, EOFError):
            raise Refusal("invalid_value", "This server reads only WAV files.", "file") from None
        await asyncio.sleep(self.profile.transcript)
        ears: Ears | None = getattr(self.mind, "ears", None)
        return web.json_response({"text": await ears.transcribe(pcm) if ears else ""})

    async def _speak(self, http: web.Request) -> web.StreamResponse:
        """Answers in PCM whichever format is asked for, and says so in its content type."""
        check(body := parse(await http.text()), SPEECH)
        self._check_model(body["model"], "speech")
        self.tts_rate_limit.admit()
        voice = getattr(self.mind, "voice", None) or ToneVoice()
        pcm = b"".join([piece async for _, piece in voice.speak(body["input"])])
        return web.Response(body=pcm, content_type="audio/pcm", headers={"x-request-id": new_id("req")})

    def _check_model(self, name: str, feature: str = "") -> None:
        if feature in self.lacks or (self._models and name not in self._models):
            raise Refusal("model_not_found", f"The model '{name}' does not exist.", "model")


def _event(chunk: Json) -> bytes:
    return f"data: {json.dumps(chunk)}\n\n".encode()


def _error(status: int, error: Json) -> web.Response:
    return web.json_response({"error": error}, status=status)

"""From settings to a realtime model at OpenAI or Azure."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from livekit.plugins.openai.realtime import RealtimeModel
from livekit.plugins.openai.realtime.realtime_model import process_base_url
from openai.types.realtime import AudioTranscription
from openai.types.realtime.realtime_audio_input_turn_detection import SemanticVad, ServerVad

from onevoice.definition.audio import PAUSE, THRESHOLD, LineAudio
from onevoice.definition.model import Definition
from onevoice.livekit_internals.realtime import copy_with_dialer, without_openai_variables
from onevoice.models import rate_limits
from onevoice.models.openai_realtime.live_transcript import TRANSCRIBER
from onevoice.models.openai_realtime.probes import realtime_probes
from onevoice.models.probes import Probe
from onevoice.models.trial import Trial
from onevoice.settings import Settings, SettingsError
from onevoice.tools.json_text import json_object
from onevoice.tools.spoken.language import base_language

DEFAULT_VOICE = "marin"
CONNECT_TIMEOUT = 10.0
STAYS_FRESH = 10.0  # seconds; nobody answers the server's pings on a socket that is waiting for its call


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: Mapping[str, str] = field(repr=False)
    plugin_options: Mapping[str, Any] = field(repr=False)
    transcriber: str
    look_ahead_model: str | None
    setting_names: Mapping[str, str]  # the setting behind the "url", "key", "model" and "transcriber"
    token: Callable[[], str] | None = field(default=None, repr=False)  # asked for each connection


def _openai(settings: Settings) -> Endpoint:
    key, base = settings.need("openai_api_key"), settings.openai_base_url
    return Endpoint(
        process_base_url(base, settings.model),
        {"Authorization": f"Bearer {key}"},
        {"base_url": base, "api_key": key, "model": settings.model},
        settings.transcriber,
        TRANSCRIBER,
        {
            "url": "OPENAI_BASE_URL",
            "key": "OPENAI_API_KEY",
            "model": "ONEVOICE_MODEL",
            "transcriber": "ONEVOICE_TRANSCRIBER",
        },
    )


def _azure(settings: Settings) -> Endpoint:
    # The portal shows the endpoint bare, or with a whole path and query after it.
    base = (
        settings.need("azure_openai_endpoint").split("?")[0].split("/openai/")[0].removesuffix("/openai")
        + "/openai"
    )
    deployment = settings.need("azure_openai_deployment")
    credentials = ("azure_openai_entra_token_file", "azure_openai_entra_token", "azure_openai_api_key")
    secret_name = next(name for name in credentials if getattr(settings, name))
    entra, token = "entra" in secret_name, settings.entra_token if secret_name.endswith("file") else None
    secret = token() if token else settings.need(secret_name)
    return Endpoint(
        process_base_url(base, deployment, True, deployment, None),
        {"Authorization": f"Bearer {secret}"} if entra else {"api-key": secret},
        {"base_url": base, "model": deployment, "azure_deployment": deployment}
        | {"entra_token" if entra else "api_key": secret},
        settings.azure_openai_transcription_deployment,
        settings.azure_openai_look_ahead_deployment,
        {
            "url": "AZURE_OPENAI_ENDPOINT",
            "key": secret_name.upper(),
            "model": "AZURE_OPENAI_DEPLOYMENT",
            "transcriber": "AZURE_OPENAI_TRANSCRIPTION_DEPLOYMENT",
        },
        token,
    )


class RealtimeDialer:
    """Stands in for the plugin's HTTP session, so that a call's first socket can be opened ahead of time."""

    def __init__(self, provider: "RealtimeProvider", http: aiohttp.ClientSession) -> None:
        self._provider, self._endpoint, self._http = provider, provider.endpoint, http
        self._early: asyncio.Task[aiohttp.ClientWebSocketResponse] | None = None
        self._dialled = 0.0

    def dial(self) -> None:
        self._early, self._dialled = asyncio.create_task(self.connect()), time.monotonic()

    def model(self, definition: Definition, audio: LineAudio) -> RealtimeModel:
        return self._provider.model(definition, audio, self)

    async def connect(self) -> aiohttp.ClientWebSocketResponse:
        return await self._open(self._endpoint.url, self._endpoint.headers)

    async def ws_connect(self, url: str, headers: Mapping[str, str]) -> aiohttp.ClientWebSocketResponse:
        if url != self._endpoint.url:
            return await self._open(url, headers)
        if self._early and time.monotonic() - self._dialled < STAYS_FRESH:
            early, self._early = self._early, None
            return await early
        await self.aclose()
        return await self._open(url, headers)

    async def aclose(self) -> None:
        early, self._early = self._early, None
        if early:
            early.cancel()
            (socket,) = await asyncio.gather(early, return_exceptions=True)
            if isinstance(socket, aiohttp.ClientWebSocketResponse):
                await socket.close()

    async def _open(self, url: str, headers: Mapping[str, str]) -> aiohttp.ClientWebSocketResponse:
        if self._endpoint.token:
            with suppress(SettingsError):  # the file is being replaced, and the first token may still do
                headers = {
                    **headers,
                    "Authorization": f"Bearer {await asyncio.to_thread(self._endpoint.token)}",
                }
        return await self._http.ws_connect(url, headers=headers)


class RealtimeProvider:
    def __init__(self, name: str, settings: Settings, *, text_only: bool) -> None:
        self.endpoint = _openai(settings) if name == "openai" else _azure(settings)
        with without_openai_variables():
            self._original = RealtimeModel(
                **self.endpoint.plugin_options,
                modalities=["text"] if text_only else ["text", "audio"],
                max_session_duration=None,  # the router renews the socket, between turns
            )

    def dialer(self, http: aiohttp.ClientSession) -> RealtimeDialer:
        return RealtimeDialer(self, http)

    def model(self, definition: Definition, audio: LineAudio, dialer: RealtimeDialer) -> RealtimeModel:
        model = copy_with_dialer(self._original, dialer)
        model.update_options(
            voice=definition.voice or DEFAULT_VOICE,
            input_audio_transcription=_transcription(
                self.endpoint.transcriber, definition.rules.language_tags
            ),
            **_line_options(audio),
        )
        return model

    def probes(self) -> Sequence[Probe]:
        endpoint = self.endpoint
        return realtime_probes(
            endpoint.setting_names["transcriber"], endpoint.look_ahead_model, _set_for_phone
        )

    async def outage(self, http: aiohttp.ClientSession) -> str | None:
        # A provider's own message can quote the key, so only its code is passed on.
        host, names = urlsplit(self.endpoint.url).hostname, self.endpoint.setting_names
        try:
            async with asyncio.timeout(CONNECT_TIMEOUT), await self.dialer(http).connect() as socket:
                first = json_object(str((await socket.receive()).data))
            cause = (
                None
                if first.get("type") == "session.created"
                else (first.get("error") or {}).get("code") or "no session"
            )
        except aiohttp.WSServerHandshakeError as error:
            cause = f"HTTP {error.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = type(error).__name__
        if cause in ("invalid_api_key", "HTTP 401", "HTTP 403"):
            raise SettingsError(f"{names['key']} was refused by {host} ({cause})")
        if cause in ("model_not_found", "invalid_model", "HTTP 400", "HTTP 404"):
            raise SettingsError(f"{names['model']} or {names['url']} is unknown to {host} ({cause})")
        if cause == "HTTP 429" or cause in rate_limits.CODES:
            return None  # it has taken the key, and calls will wait for it
        return cause and f"{names['url']}: no realtime model answers at {host} ({cause})"


def _line_options(audio: LineAudio) -> dict[str, Any]:
    reduction = None if audio.noise_reduction == "off" else audio.noise_reduction
    return {"input_audio_noise_reduction": reduction, "turn_detection": _turn_detection(audio)}


def _set_for_phone(trial: Trial) -> None:
    assert trial.backend.plugin_session
    trial.backend.plugin_session.update_options(**_line_options(trial.setup.definition.phone_audio))


def _turn_detection(audio: LineAudio) -> SemanticVad | ServerVad:
    """The detector that judges words has no pause or threshold to set."""
    if audio.pause is None and audio.threshold is None:
        return SemanticVad(
            type="semantic_vad", eagerness="medium", create_response=True, interrupt_response=True
        )
    return ServerVad(
        type="server_vad",
        silence_duration_ms=round(1000 * (audio.pause or PAUSE)),
        threshold=audio.threshold or THRESHOLD,
        create_response=True,
        interrupt_response=True,
    )


def _transcription(model: str, languages: Sequence[str]) -> AudioTranscription:
    """The hint's field depends on the model, and a wrong field would void the whole session update."""
    codes = [base_language(language) for language in languages]
    if len(codes) == 1 and ("whisper" in model or "gpt-4o" in model):  # these take only one
        return AudioTranscription(model=model, language=codes[0])
    if "gpt-transcribe" in model or "gpt-live-transcribe" in model:
        return AudioTranscription(model=model, languages=codes)
    return AudioTranscription(model=model)

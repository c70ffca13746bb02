"""What the environment decides: servers, models, keys and capacity."""

import base64
import difflib
import io
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from onevoice.errors import Problem
from onevoice.tools.files import FileError, read_text

OWN = "ONEVOICE_"
AZURE_HOSTS = (".azure.com", ".azure.us", ".azure.cn")
# Settings that are refused, and what to do about each.
REMOVED = {
    "ONEVOICE_AZURE_PREVIEW_VERSION": "Azure has deprecated its preview protocol. Remove this setting, "
    "and the same endpoint and deployment are used with Azure's v1 protocol"
}


class SettingsError(Problem):
    """One line that names the setting, and never holds its value."""


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0:
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise ValueError("should be a URL that starts with wss://, ws://, https:// or http://")


def _header_value(secret: SecretStr) -> SecretStr:
    if not all("!" <= character <= "~" for character in secret.get_secret_value()):
        raise ValueError("has a space or a character that no key has, such as a curly quote")
    return secret


def _http_url(text: str) -> str:
    with suppress(ValueError):
        if (url := _url(text)).startswith("http"):
            return url
    raise ValueError("should be a URL that starts with https:// or http://")


def _function(name: str) -> str:
    if not re.fullmatch(r".+:\w+", name):
        raise ValueError("should be module:function, as in plugins:pipeline")
    return name


def _folder_or_bucket(text: str) -> str:
    # A mistyped bucket must not pass for a folder. One letter and a colon is a Windows drive.
    if re.match(r"[\w+.-]{2,}:|s3//|.*://", text) and not re.fullmatch(r"s3://[\w.-]+(/[^?#]*)?", text):
        raise ValueError("should be a folder, or s3://BUCKET/PREFIX. Keys go in the AWS_ variables")
    return text


def _tokens_by_name(secret: SecretStr) -> dict[str, str]:
    pairs = [
        re.fullmatch(r"\s*([\w.@-]{1,64}):((?!.*;.*:)[!-~]+)\s*", each)
        for each in secret.get_secret_value().split(",")
    ]
    tokens = {pair[1]: pair[2] for pair in pairs if pair}
    if len(tokens) < len(pairs):
        raise ValueError(
            "should be NAME:TOKEN for each supervisor, with commas between them, no spaces, and no name twice"
        )
    return tokens


def _supervisors(secret: SecretStr) -> SecretStr:
    _tokens_by_name(secret)
    return secret


def _webhook_url(secret: SecretStr) -> SecretStr:
    _http_url(secret.get_secret_value())
    return secret


def _webhook_secret(secret: SecretStr) -> SecretStr:
    with suppress(ValueError):
        if len(base64.b64decode(secret.get_secret_value().removeprefix("whsec_"), validate=True)) >= 24:
            return secret
    raise ValueError("should be whsec_ and 24 or more bytes in base64, as from `openssl rand -base64 32`")


Url = Annotated[str, AfterValidator(_url)]
HttpUrl = Annotated[str, AfterValidator(_http_url)]
Key = Annotated[SecretStr, AfterValidator(_header_value)]
Provider = Annotated[Literal["openai", "azure", "pipeline", "gpt-live", "gemini"], BeforeValidator(str.lower)]
Level = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


@dataclass(frozen=True)
class LiveKit:
    url: str
    key: str
    secret: str = field(repr=False)


def variable(name: str) -> str:
    return (
        name
        if name.startswith(("livekit_", "openai_", "azure_openai_", "google_", "sentry_dsn"))
        else f"onevoice_{name}"
    ).upper()


def _given(environment: Mapping[str, str]) -> dict[str, str]:
    return {name.upper(): value.strip() for name, value in environment.items() if value.strip()}


class _Variables(BaseSettings):
    """A field's variable is its name in capitals, after `ONEVOICE_` unless it starts with a service's."""

    model_config = SettingsConfigDict(frozen=True, alias_generator=variable, case_sensitive=True)

    @classmethod
    def of(cls, environment: Mapping[str, str] | None = None) -> Self:
        """From these variables alone, or else from the process's."""
        arguments: dict[str, Any] = {"environment": environment}
        try:
            return cls(**arguments)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].removeprefix("Input ").removeprefix("Value error, ")
            raise SettingsError(f"{first['loc'][0]} {cause}") from None

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: Any, *_others: Any, **_named: Any
    ) -> tuple[EnvSettingsSource]:
        environment = init_settings.init_kwargs.get("environment")
        source = EnvSettingsSource(settings_cls)
        source.env_vars = cls._checked(_given(os.environ if environment is None else environment))
        return (source,)

    @classmethod
    def _checked(cls, given: dict[str, str]) -> dict[str, str]:
        return given


class KnowledgeSettings(_Variables):
    """The part that an adopter's own worker reads too. Its other variables are not ours to judge."""

    embedding_model: str | None = None
    look_ahead: bool = True
    azure_openai_look_ahead_deployment: str | None = None


class Settings(KnowledgeSettings):
    """All that Onevoice's commands read."""

    livekit_url: Url | None = None
    livekit_api_key: Key | None = None
    livekit_api_secret: SecretStr | None = None

    provider: Provider | None = None
    fallback_provider: Provider | None = None

    openai_api_key: Key | None = None
    openai_base_url: Url = "https://api.openai.com/v1"
    model: str = "gpt-realtime-2.1"
    transcriber: str = "gpt-transcribe"
    gpt_live_model: str = "gpt-live-1.1"

    google_api_key: Key | None = None
    gemini_url: HttpUrl = "https://generativelanguage.googleapis.com"
    gemini_model: str = "gemini-3.8-live"
    gemini_voice: str = "Puck"

    azure_openai_endpoint: Url | None = None
    azure_openai_api_key: Key | None = None
    azure_openai_entra_token: Key | None = None
    azure_openai_entra_token_file: Path | None = None
    azure_openai_deployment: str | None = None
    azure_openai_transcription_deployment: str = "gpt-transcribe"

    pipeline: Annotated[str, AfterValidator(_function)] | None = None
    chat_url: HttpUrl | None = None
    chat_model: str | None = None
    chat_key: Key | None = None
    chat_timeout: float | None = Field(None, gt=0, le=3600)
    stt_url: HttpUrl | None = None
    stt_model: str | None = None
    stt_key: Key | None = None
    tts_url: HttpUrl | None = None
    tts_model: str | None = None
    tts_key: Key | None = None
    tts_voice: str | None = None

    host: str = "127.0.0.1"
    port: int = Field(8081, ge=0, le=65535)
    max_calls: int = Field(12, ge=1)
    isolation: Annotated[Literal["thread", "process", "shared"], BeforeValidator(str.lower)] = "thread"
    queue_length: int = Field(25, ge=0)
    queue_seconds: int = Field(300, ge=1)
    drain_seconds: int = Field(7260, ge=1)  # outlasts the longest call, by default
    log_level: Level | None = None
    log_details: bool = False
    sentry_dsn: Key | None = None
    sentry_sample_rate: float = Field(1, ge=0, le=1)

    ring_seconds: int = Field(30, ge=1, le=180)
    sip_password: SecretStr | None = None

    database_url: SecretStr | None = None
    console_token: Key | None = None
    supervisors: Annotated[SecretStr, AfterValidator(_supervisors)] | None = None
    recordings_url: Annotated[str, AfterValidator(_folder_or_bucket)] | None = None
    retention_days: float = Field(30, gt=0, le=36_500)
    rejoin_seconds: float = Field(15, ge=0, le=3600)
    webhook_url: Annotated[SecretStr, AfterValidator(_webhook_url)] | None = None
    webhook_secret: Annotated[SecretStr, AfterValidator(_webhook_secret)] | None = None

    # For the demo.
    server_binary: Path | None = None

    @classmethod
    def load(cls) -> "Settings":
        read_dotenv()
        return cls.of()

    @classmethod
    def _checked(cls, given: dict[str, str]) -> dict[str, str]:
        """Refuses a setting that is gone, and a name that is nearly a setting's."""
        known = [variable(name) for name in cls.model_fields]
        own = [each.removeprefix(OWN) for each in known if each.startswith(OWN)]
        for name in sorted(given.keys() - known):
            if name in REMOVED:
                raise SettingsError(f"{name} is no longer a setting. {REMOVED[name]}")
            # Kubernetes makes variables of this shape from a service's name.
            if not name.startswith(OWN) or re.search(r"_(SERVICE|PORT)(_|$)", name):
                continue
            if name.startswith(
                f"{OWN}QUEUE_"
            ):  # spelling cannot tell which of the two a SIZE or a TIMEOUT is
                raise SettingsError(
                    f"{name} is not a setting. Did you mean {OWN}QUEUE_LENGTH or {OWN}QUEUE_SECONDS?"
                )
            if close := difflib.get_close_matches(name.removeprefix(OWN), own, 1, 0.65):
                raise SettingsError(f"{name} is not a setting. Did you mean {OWN}{close[0]}?")
        return given

    def need(self, name: str) -> str:
        if (value := getattr(self, name)) is None:
            raise SettingsError(f"{variable(name)} is not set. Put it in the environment or in .env")
        return value.get_secret_value() if isinstance(value, SecretStr) else str(value)

    def livekit(self) -> LiveKit:
        return LiveKit(*map(self.need, ("livekit_url", "livekit_api_key", "livekit_api_secret")))

    def supervisor_tokens(self) -> dict[str, str]:
        return _tokens_by_name(self.supervisors) if self.supervisors else {}

    def database(self) -> str | None:
        return self.database_url.get_secret_value() if self.database_url else None

    def entra_token(self) -> str:
        """Read anew each time, since whatever renews the token rewrites its file."""
        try:
            token = read_text(Path(self.need("azure_openai_entra_token_file"))).strip()
            return _header_value(SecretStr(token)).get_secret_value()
        except (FileError, ValueError) as error:
            raise SettingsError(f"AZURE_OPENAI_ENTRA_TOKEN_FILE: {error}") from None

    @property
    def has_provider(self) -> bool:
        return bool(self.provider or self._with_keys())

    def providers(self) -> tuple[Provider, ...]:
        """The one to use, then its fallback. A key that happens to be around never decides between two."""
        candidates = [self.provider] if self.provider else self._with_keys()
        if not candidates and (self.pipeline or self.chat_url):
            raise SettingsError("ONEVOICE_PROVIDER is not set. Set it to pipeline, or set OPENAI_API_KEY")
        if not candidates:
            raise SettingsError("OPENAI_API_KEY is not set, nor is AZURE_OPENAI_API_KEY. Set one of them")
        if len(candidates) > 1:
            raise SettingsError(
                "ONEVOICE_PROVIDER is not set, and both providers have keys. Set it to openai or azure"
            )
        if self.fallback_provider in candidates:
            raise SettingsError("ONEVOICE_FALLBACK_PROVIDER should not be the provider that it stands in for")
        chosen = (*candidates, self.fallback_provider) if self.fallback_provider else tuple(candidates)
        for provider in chosen:
            checks = {
                "azure": self._check_azure,
                "pipeline": self._check_pipeline,
                "gemini": self._check_gemini,
            }
            checks.get(provider, self.check_openai)()
        return chosen

    def _with_keys(self) -> list[Provider]:
        keys: dict[Provider, object] = {
            "openai": self.openai_api_key,
            "azure": self.azure_openai_api_key
            or self.azure_openai_entra_token
            or self.azure_openai_entra_token_file,
        }
        return [provider for provider, key in keys.items() if key]

    def check_openai(self) -> None:
        self.need("openai_api_key")
        if (urlsplit(self.openai_base_url).hostname or "").endswith(AZURE_HOSTS):
            raise SettingsError(
                "OPENAI_BASE_URL would send the OpenAI key to Azure. Use the AZURE_OPENAI_ settings"
            )

    def _check_pipeline(self) -> None:
        if not self.pipeline and not self.chat_url:
            raise SettingsError("ONEVOICE_CHAT_URL is not set, nor is ONEVOICE_PIPELINE. Set one of them")
        if self.pipeline and (url := next(filter(vars(self).get, ("chat_url", "stt_url", "tts_url")), None)):
            raise SettingsError(f"ONEVOICE_PIPELINE and {variable(url)} are both set. Keep one")

    def _check_gemini(self) -> None:
        self.need("google_api_key")
        if not self.gemini_url.startswith("https"):
            raise SettingsError(
                "ONEVOICE_GEMINI_URL should start with https://, since Google's SDK needs TLS"
            )

    def _check_azure(self) -> None:
        self.need("azure_openai_endpoint")
        self.need("azure_openai_deployment")
        if self.azure_openai_entra_token and self.azure_openai_api_key:
            raise SettingsError("AZURE_OPENAI_API_KEY and AZURE_OPENAI_ENTRA_TOKEN are both set. Keep one")
        if self.azure_openai_entra_token_file:
            if self.azure_openai_entra_token or self.azure_openai_api_key:
                raise SettingsError(
                    "AZURE_OPENAI_ENTRA_TOKEN_FILE is set beside another credential. Keep one"
                )
        elif not self.azure_openai_entra_token and self.need("azure_openai_api_key").startswith("sk-"):
            raise SettingsError("AZURE_OPENAI_API_KEY holds an OpenAI key, which is never sent to Azure")


def read_dotenv(path: Path = Path(".env")) -> None:
    """Into the environment, where an agent's own code finds it too. What is already there wins."""
    if not path.is_file():
        return
    try:
        text = read_text(path)
    except FileError as error:
        raise SettingsError(str(error)) from None
    for entry in parse_stream(io.StringIO(text)):
        source = entry.original.string
        line = entry.original.line + source[: len(source) - len(source.lstrip())].count("\n")
        if (
            entry.error
            or (entry.key and (entry.value is None or entry.key.startswith("$")))
            or "\0" in source
        ):
            raise SettingsError(f"{path.name}:{line}: this line should read NAME=value")
        if entry.value and re.search(r"[\a\b\t\f\v\r]|^[A-Za-z]:.*\n", entry.value):
            raise SettingsError(
                f"{path.name}:{line}: a backslash in double quotes escapes. Use single quotes"
            )
    for given, value in dotenv_values(stream=io.StringIO(text), interpolate=False).items():
        name = given.upper() if given.upper().startswith((OWN, "AZURE_OPENAI_")) else given
        if value and not os.environ.get(name):
            os.environ[name] = value

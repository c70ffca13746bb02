"""Settings, and what each provider receives because of them."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp
import pytest

from onevoice.definition.model import Definition
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RealtimeServer
from onevoice.models.from_settings import Models
from onevoice.router.rules import Rules
from onevoice.settings import KnowledgeSettings, Settings, SettingsError

OPENAI = {"OPENAI_API_KEY": "sk-SECRET"}
AZURE = {
    "AZURE_OPENAI_ENDPOINT": "https://example.openai.azure.com/",
    "AZURE_OPENAI_DEPLOYMENT": "voice",
    "AZURE_OPENAI_API_KEY": "azure-SECRET",
}


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "text",
    [
        "OPENAI_API_KEY=abc\nONEVOICE_MAX_CALLS=3",
        "\ufeffOPENAI_API_KEY=abc\r\nONEVOICE_MAX_CALLS=3\r\n",
        "# keys\n\nexport OPENAI_API_KEY = 'abc' \nONEVOICE_MAX_CALLS=\"3\" # few\nONEVOICE_PROVIDER=\n",
        "openai_api_key=abc\nOnevoice_Max_Calls=3\nONEVOICE_PROVIDER=OpenAI\n",
    ],
)
def test_a_dotenv_file_reads_the_same_however_it_was_saved(dotenv, text):
    dotenv.write_bytes(text.encode())
    settings = Settings.load()
    assert (settings.need("openai_api_key"), settings.max_calls, settings.providers()) == (
        "abc",
        3,
        ("openai",),
    )


def test_the_environment_wins_over_the_file_and_an_agents_code_sees_both(dotenv):
    dotenv.write_text("ONEVOICE_MAX_CALLS=3\nCRM_TOKEN=abc\n")
    os.environ["ONEVOICE_MAX_CALLS"] = "5"
    assert (Settings.load().max_calls, os.environ["CRM_TOKEN"]) == (5, "abc")


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("OPENAI_API_KEY=SECRET".encode("utf-16"), "Save it again as UTF-8"),
        (b"A=1\n\nOPENAI_API_KEY: SECRET\n", ".env:3: this line should read NAME=value"),
        (b"set OPENAI_API_KEY=SECRET\n", ".env:1"),
        (b'$env:OPENAI_API_KEY="SECRET"\n', ".env:1"),
        (b"A=1\r\nSECRET\r\n", ".env:2"),
        (b'A="C:\\tools\\SECRET"\n', ".env:1: a backslash"),
    ],
)
def test_a_dotenv_file_that_cannot_be_read_says_where(dotenv, saved, message):
    dotenv.write_bytes(saved)
    with pytest.raises(SettingsError, match=message) as error:
        Settings.load()
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({}, "OPENAI_API_KEY"),
        (OPENAI | AZURE, "ONEVOICE_PROVIDER"),
        (OPENAI | {"ONEVOICE_PROVIDER": "SECRET"}, "ONEVOICE_PROVIDER"),
        (OPENAI | {"ONEVOICE_PROVIDR": "azure"}, "ONEVOICE_PROVIDR"),
        (OPENAI | {"ONEVOICE_PROVIDER": "azure"}, "AZURE_OPENAI_ENDPOINT"),
        (OPENAI | AZURE | {"ONEVOICE_PROVIDER": "azure", "AZURE_OPENAI_API_KEY": ""}, "AZURE_OPENAI_API_KEY"),
        (OPENAI | {"ONEVOICE_FALLBACK_PROVIDER": "openai"}, "ONEVOICE_FALLBACK_PROVIDER"),
        (OPENAI | {"OPENAI_BASE_URL": "https://example.openai.azure.com/openai/v1"}, "OPENAI_BASE_URL"),
        (AZURE | {"AZURE_OPENAI_API_KEY": "sk-SECRET"}, "AZURE_OPENAI_API_KEY"),
        (AZURE | {"AZURE_OPENAI_DEPLOYMENT": " "}, "AZURE_OPENAI_DEPLOYMENT"),
        ({"OPENAI_API_KEY": "“SECRET”"}, "OPENAI_API_KEY"),
        (OPENAI | {"LIVEKIT_URL": "SECRET:7880"}, "LIVEKIT_URL"),
        (OPENAI | {"ONEVOICE_MAX_CALLS": "0"}, "ONEVOICE_MAX_CALLS"),
        (OPENAI | {"ONEVOICE_PORT": "SECRET"}, "ONEVOICE_PORT"),
        (OPENAI | {"ONEVOICE_LOOK_AHEAD": "SECRET"}, "ONEVOICE_LOOK_AHEAD"),
        (AZURE | {"ONEVOICE_AZURE_PREVIEW_VERSION": "SECRET"}, "ONEVOICE_AZURE_PREVIEW_VERSION is no longer"),
    ],
)
def test_a_missing_or_wrong_setting_is_named_in_one_line_without_its_value(environment, named):
    with pytest.raises(SettingsError, match=f"^{named} ") as error:
        Settings.of(environment).providers()
    assert "SECRET" not in str(error.value) and "\n" not in str(error.value)


def test_the_fallback_follows_the_chosen_provider_and_no_key_is_shown():
    settings = Settings.of(
        OPENAI | AZURE | {"ONEVOICE_PROVIDER": "azure", "ONEVOICE_FALLBACK_PROVIDER": "openai"}
    )
    assert settings.providers() == ("azure", "openai")
    assert "SECRET" not in repr(settings)


def models_at(server, monkeypatch, environment):
    """With the variables that mislead LiveKit's plugin left in the environment."""
    strays = OPENAI | {"OPENAI_API_VERSION": "2024-10-01-preview"}
    for name, value in strays.items():
        monkeypatch.setenv(name, value)
    places = {"OPENAI_BASE_URL": server.url, "AZURE_OPENAI_ENDPOINT": server.azure_endpoint}
    models = Models(Settings.of(strays | AZURE | places | environment))
    assert strays.items() <= os.environ.items()
    return models


@asynccontextmanager
async def session_on(server, models, definition, *, early=False):
    async with aiohttp.ClientSession() as http:
        dialers = models.dialers(http)
        if early:
            dialers[0].dial()
            await server.connected()
        session = models.for_call(definition, dialers)[0].session()
        connection = await server.connected()
        await connection.until(
            lambda: any(event["type"] in ("session.updated", "error") for event in connection.sent)
        )
        assert not connection.errors
        yield connection
        await session.aclose()


ENTRA = {"AZURE_OPENAI_API_KEY": "", "AZURE_OPENAI_ENTRA_TOKEN": "token"}


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize(
    ("environment", "path", "credentials"),
    [
        ({"ONEVOICE_PROVIDER": "openai"}, "/v1/realtime", {"Authorization": "Bearer sk-SECRET"}),
        ({"ONEVOICE_PROVIDER": "azure"}, "/openai/v1/realtime", {"api-key": "azure-SECRET"}),
        ({"ONEVOICE_PROVIDER": "azure"} | ENTRA, "/openai/v1/realtime", {"Authorization": "Bearer token"}),
    ],
)
async def test_each_provider_gets_its_own_credentials_and_no_other(
    monkeypatch, environment, path, credentials, early
):
    async with (
        RealtimeServer(Script()) as server,
        session_on(
            server, models_at(server, monkeypatch, environment), Definition(), early=early
        ) as connection,
    ):
        sent = {
            name: connection.headers[name]
            for name in ("Authorization", "api-key")
            if name in connection.headers
        }
        assert (connection.path, sent, len(server.connections)) == (path, credentials, 1)


async def test_an_entra_token_in_a_file_is_read_for_each_connection(monkeypatch, tmp_path):
    (file := tmp_path / "token").write_text("first\n")
    azure = {
        "ONEVOICE_PROVIDER": "azure",
        "AZURE_OPENAI_API_KEY": "",
        "AZURE_OPENAI_ENTRA_TOKEN_FILE": str(file),
    }
    async with RealtimeServer(Script()) as server:
        models = models_at(server, monkeypatch, azure)
        for token, early in (("second", True), ("third", False)):
            file.write_text(f"{token}\n")
            async with session_on(server, models, Definition(), early=early) as connection:
                assert connection.headers["Authorization"] == f"Bearer {token}"


async def test_a_call_has_current_models_and_its_own_agents_voice_and_language(monkeypatch):
    spanish = replace(Definition(), voice="cedar", rules=Rules(language="es-MX"))
    async with RealtimeServer(Script()) as server:
        models = models_at(server, monkeypatch, {"ONEVOICE_PROVIDER": "openai"})
        for definition, voice, language in ((spanish, "cedar", "es"), (Definition(), "marin", "en")):
            async with session_on(server, models, definition) as connection:
                audio = connection.session["audio"]
                assert (connection.query["model"], audio["output"]["voice"]) == ("gpt-realtime-2.1", voice)
                assert audio["input"]["transcription"] == {"model": "gpt-transcribe", "languages": [language]}


@pytest.mark.parametrize(
    ("provider", "named"), [("openai", "OPENAI_API_KEY"), ("azure", "AZURE_OPENAI_API_KEY")]
)
async def test_a_key_that_the_provider_refuses_is_named(monkeypatch, provider, named):
    async with RealtimeServer(Script(), key="another") as server:
        with pytest.raises(SettingsError, match=f"^{named} was refused"):
            await models_at(server, monkeypatch, {"ONEVOICE_PROVIDER": provider}).check()


async def test_an_outage_stops_the_start_only_when_no_provider_answers(monkeypatch):
    async with RealtimeServer(Script()) as server:
        models = models_at(
            server, monkeypatch, {"ONEVOICE_PROVIDER": "openai", "ONEVOICE_FALLBACK_PROVIDER": "azure"}
        )
        server.refuse(1)
        await models.check()
        server.refuse(2)
        with pytest.raises(SettingsError, match=r"^OPENAI_BASE_URL.*HTTP 503"):
            await models.check()


def test_a_dollar_in_a_dotenv_value_stays_text(dotenv):
    dotenv.write_text("ONEVOICE_SIP_PASSWORD='ab${x}cd'\n")
    assert Settings.load().need("sip_password") == "ab${x}cd"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DB_URL", "DATABASE_URL"),
        ("RETENTION", "RETENTION_DAYS"),
        ("WEBHOOK", "WEBHOOK_URL"),
        ("QUEUE_SIZE", "QUEUE_LENGTH"),
        ("QUEUE_TIMEOUT", ".*QUEUE_SECONDS"),
    ],
)
def test_a_setting_that_is_nearly_right_is_not_ignored(typed, meant):
    with pytest.raises(SettingsError, match=f"Did you mean ONEVOICE_{meant}"):
        Settings.of({f"ONEVOICE_{typed}": "1"})


@pytest.mark.parametrize(("value", "on"), [("n", False), (" OFF ", False), ("0", False), ("", True)])
def test_an_adopters_worker_reads_look_ahead_whatever_its_other_variables_hold(monkeypatch, value, on):
    monkeypatch.setenv("ONEVOICE_LOOK_AHEAD", value)
    monkeypatch.setenv("LIVEKIT_URL", "not ours to judge")
    assert KnowledgeSettings.of().look_ahead is on
    assert Settings.of({}).look_ahead

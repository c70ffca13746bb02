"""A pipeline from settings: what each server is sent, and what a wrong setting is told."""

import re
from contextlib import AsyncExitStack

import aiohttp
import pytest
from livekit import rtc

from onevoice.definition import Definition
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import RealtimeServer, Say
from onevoice.models.from_settings import Models
from onevoice.models.pipeline import Pipeline
from onevoice.router.rules import Rules
from onevoice.settings import Settings, SettingsError

pytestmark = pytest.mark.virtual_time
PARTS = ("CHAT", "STT", "TTS")
OK = Rule(lambda _: Say("OK."))
PLUGINS = """
from livekit.plugins import openai
from onevoice import Pipeline

def make(language):
    at = {{"base_url": "{url}", "api_key": "{key}"}}
    return Pipeline(
        stt=openai.STT(model="stt", language=language, **at),
        llm=openai.LLM(model="chat-" + language, **at),
        tts=openai.TTS(model="tts", **at),
    )

def mute(language):
    return Pipeline(llm=make(language).llm)

def broken(language):
    raise KeyError("VOICE_ID")
"""


class Servers(dict):
    """One for each part, with a key and a model of its own."""

    def environment(self):
        environment = {"ONEVOICE_PROVIDER": "pipeline", "ONEVOICE_TTS_VOICE": "alto"}
        for part, server in self.items():
            values = {"URL": server.url, "MODEL": part.lower(), "KEY": f"{part}-SECRET"}
            environment |= {f"ONEVOICE_{part}_{name}": value for name, value in values.items()}
        return environment

    async def check(self, text_only=False, **changes):
        await Models(Settings.of(self.environment() | changes), text_only=text_only).check()


@pytest.fixture
async def servers():
    async with AsyncExitStack() as stack:
        made = {p: ChatServer(OK, key=f"{p}-SECRET", models=frozenset({p.lower()})) for p in PARTS}
        yield Servers({part: await stack.enter_async_context(server) for part, server in made.items()})


async def test_each_server_gets_its_own_key_and_nothing_from_the_environment(servers, monkeypatch):
    strays = ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID")
    strays = dict.fromkeys(strays, "STRAY") | {"OPENAI_CUSTOM_HEADERS": "X-Gateway-Key: STRAY"}
    for name, value in strays.items():
        monkeypatch.setenv(name, value)
    await servers.check(**strays)
    for part, server in servers.items():
        (headers,) = server.headers
        assert re.findall(r"\w+-SECRET|STRAY", str(headers)) == [f"{part}-SECRET"]


async def test_the_openai_key_goes_only_to_the_address_that_it_is_for(servers):
    account = {
        "OPENAI_API_KEY": "CHAT-SECRET",
        "OPENAI_BASE_URL": servers["CHAT"].url,
        "ONEVOICE_CHAT_KEY": "",
    }
    await servers.check(**account)
    with pytest.raises(SettingsError, match=r"^ONEVOICE_STT_KEY is not set, and a key is needed"):
        await servers.check(**account, ONEVOICE_STT_KEY="")
    assert "Authorization" not in servers["STT"].headers[-1]


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("setting", ["KEY", "MODEL", "URL"])
async def test_a_wrong_or_missing_setting_is_named(servers, part, setting):
    name = f"ONEVOICE_{part}_{setting}"
    for value in ("", f"{servers[part].origin}/SECRET" if setting == "URL" else "SECRET"):
        with pytest.raises(SettingsError, match=name) as raised:
            await servers.check(**{name: value})
        assert "SECRET" not in str(raised.value)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"ONEVOICE_TTS_VOICE": ""}, "ONEVOICE_TTS_VOICE is not set"),
        ({"ONEVOICE_STT_URL": "wss://127.0.0.1"}, "ONEVOICE_STT_URL should be a URL that starts with https"),
        ({"ONEVOICE_PROVIDER": ""}, "ONEVOICE_PROVIDER is not set. Set it to pipeline"),
        ({"ONEVOICE_PIPELINE": "plugins"}, "ONEVOICE_PIPELINE should be module:function"),
        ({"ONEVOICE_PIPELINE": "plugins:make"}, "ONEVOICE_PIPELINE and ONEVOICE_CHAT_URL are both set"),
    ],
)
async def test_settings_that_do_not_fit_together_are_refused(servers, changes, told):
    with pytest.raises(SettingsError, match=told):
        await servers.check(**changes)


async def test_the_recogniser_is_told_the_language_unless_the_agent_has_several(servers):
    models = Models(Settings.of(servers.environment()))
    for rules in (Rules(language="es-MX"), Rules(language="en", languages=("en", "es"))):
        async with models.opened(Definition(rules=rules), None) as (pipeline,):
            await pipeline.stt.recognize(rtc.AudioFrame.create(16_000, 1, 1600))
    assert servers["STT"].languages == ["es", ""]


async def test_a_typed_call_needs_only_the_chat_server(servers):
    await servers.check(text_only=True, ONEVOICE_STT_URL="", ONEVOICE_TTS_URL="")
    assert [len(server.headers) for server in servers.values()] == [1, 0, 0]


@pytest.mark.parametrize("order", [("pipeline", "openai"), ("openai", "pipeline")])
async def test_either_family_is_the_others_fallback_and_one_outage_is_tolerated(servers, order):
    async with RealtimeServer(OK) as realtime, aiohttp.ClientSession() as http:
        both = {"ONEVOICE_PROVIDER": order[0], "ONEVOICE_FALLBACK_PROVIDER": order[1]}
        both |= {"OPENAI_API_KEY": "key", "OPENAI_BASE_URL": realtime.url}
        models = Models(Settings.of(servers.environment() | both))
        async with models.opened(Definition(), http) as chosen:
            assert [isinstance(model, Pipeline) for model in chosen] == [name == "pipeline" for name in order]
        servers["CHAT"].refuse(True)
        await models.check()
        realtime.refuse(True)
        with pytest.raises(SettingsError, match="HTTP 503"):
            await models.check()


@pytest.fixture
async def from_function(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with ChatServer(OK, key="key") as server:

        def models(name, key="key"):
            (tmp_path / "plugins.py").write_text(PLUGINS.format(url=server.url, key=key))
            return Models(Settings.of({"ONEVOICE_PROVIDER": "pipeline", "ONEVOICE_PIPELINE": name}))

        yield models


async def test_the_operators_function_makes_each_calls_plugins_and_no_cloud_detector_is_chosen(from_function):
    models, spanish = from_function("plugins:make"), Definition(rules=Rules(language="es"))
    await models.check()
    async with models.opened(spanish, None) as (first,), models.opened(spanish, None) as (second,):
        assert first.llm is not second.llm
        assert (first.llm.model, first.turn_detection) == ("chat-es", "vad")


@pytest.mark.parametrize(
    ("name", "key", "told"),
    [
        ("absent:make", "key", "importing absent raised ModuleNotFoundError"),
        ("plugins:absent", "key", "plugins has no function absent"),
        ("plugins:broken", "key", "its function raised KeyError: 'VOICE_ID'"),
        ("plugins.py:mute", "key", "its function should return onevoice.Pipeline"),
        ("plugins:make", "wrong", r"its LLM failed \(HTTP 401\)"),
    ],
)
async def test_a_function_that_gives_no_working_pipeline_stops_the_start(from_function, name, key, told):
    with pytest.raises(SettingsError, match=f"^ONEVOICE_PIPELINE: {told}"):
        await from_function(name, key).check()

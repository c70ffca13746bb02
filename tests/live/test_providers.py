"""The live families from settings: the start, doctor, failover, resume, cost, and what a model lacks."""

import sys
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest
from structlog.testing import capture_logs

import onevoice
from onevoice.definition import load
from onevoice.doctor import models as model_checks
from onevoice.doctor.report import Report
from onevoice.journal import prices
from onevoice.local.minds.scripted import Script
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, SpeltEars, pitch_in, pitch_of
from onevoice.models.backend import UnsupportedModel
from onevoice.models.from_settings import Models
from onevoice.models.requirements import note_weaknesses
from onevoice.models.text_model import text_model
from onevoice.router.rules import Rules
from onevoice.scenarios.tap import tapped
from onevoice.session.resume import ResumeState
from onevoice.session.setup import setup_of
from onevoice.settings import Settings, SettingsError
from onevoice.worker.synthesis import synthesize
from tests.harness import Line, written
from tests.live.services import KEY, obliging, service

pytestmark = pytest.mark.virtual_time
each_family = pytest.mark.parametrize("family", ["gpt-live", "gemini"])
BOOKING = {
    "I need a doctor": Call("find_slots"),
    "Tuesday, for Ana": Call("book", {"patient": "Ana", "slot_id": "tuesday-9am"}),
}


class AnyEars(SpeltEars):
    whole_words = False

    async def transcribe(self, pcm):
        return "Some words."


@asynccontextmanager
async def from_settings(server, settings, earlier=None, sent=None):
    agent = load("clinic")
    async with aiohttp.ClientSession() as http, Models(Settings.of(settings)).opened(agent, http) as models:
        models = models if sent is None else [tapped(model, sent) for model in models]
        session = onevoice.AgentSession(rules=agent, llm=models[0], fallbacks=models[1:], vad=None)
        line = Line(server, Script(), session)
        await session.start(earlier=earlier)
        try:
            await line.until(lambda: line.heard)
            await line.rest()
            yield line
        finally:
            await session.aclose()


@each_family
async def test_doctor_passes_and_names_the_key_that_is_refused(family, tmp_path):
    setup = setup_of(load(written(tmp_path, agent_yaml="prompt: prompt.md")))
    async with service(family, obliging(ears=AnyEars())) as (server, settings):
        note_weaknesses.cache_clear()
        with capture_logs() as logs:
            await model_checks.check(report := Report(as_json=False), Models(Settings.of(settings)), setup)
        assert [line.status for line in report.lines] == ["ok"] * 6 and not server.errors, report.lines
        [note] = [each["cause"] for each in logs if "weaker" in each["event"]]
        assert ("leave a part of a reply out" in note) == (family == "gpt-live")
        assert ("remembers words" in note) == (family == "gemini")

        # The side model has a key of its own here, so it is the speech model that refuses.
        key = next(name for name, value in settings.items() if value == KEY)
        async with ChatServer(obliging()) as side:
            wrong = settings | {key: "wrong", "ONEVOICE_CHAT_URL": side.url, "ONEVOICE_CHAT_MODEL": "side"}
            with pytest.raises(SettingsError, match=key):
                await Models(Settings.of(wrong)).check(setup)
        with pytest.raises(SettingsError, match=r"the side model .* failed .HTTP 401"):
            await Models(Settings.of(settings | {key: "wrong"})).check(setup)


@pytest.mark.parametrize(("family", "fallback"), [("gpt-live", "gemini"), ("gemini", "gpt-live")])
async def test_a_read_back_outlasts_a_failover_a_booking_outlasts_a_takeover_and_all_has_a_price(
    family, fallback
):
    async with (
        service(family, obliging(BOOKING)) as (first, settings),
        service(fallback, obliging(BOOKING)) as (second, more),
    ):
        async with from_settings(first, more | settings | {"ONEVOICE_FALLBACK_PROVIDER": fallback}) as line:
            for words in BOOKING:
                await line.turn(words)
            first.refuse(True, 401)
            first.drop()
            line.server = second
            await second.connected(30)
            await line.turn("Yes please")
            assert line.ran == ["find_slots", "book"] and "next_provider" in line.repairs
            earlier = ResumeState(tuple(line.session.view.items.values()), line.session.view.checkpoint())
        bills = [entry.body.usage for entry in line.entries if entry.kind in ("response", "billed")]
        costs = {}
        for usage in bills:
            costs[usage.model] = costs.get(usage.model, 0) + prices.cost(usage)
        assert all(costs[model] > 0 for model in ("gpt-live-1.1", "gpt-5.6-luna", "gemini-3.8-live"))

        async with from_settings(second, more, earlier, sent := []) as line:
            assert line.heard[0].startswith(line.session.view.language.phrases.say("resumed"))
            assert "tuesday-9am" in line.sent and not line.ran
            assert all(text in "".join(sent) for text in ("tuesday-9am", "How this call works", "find_slots"))


@each_family
async def test_a_briefing_is_spoken_in_the_models_voice(family):
    agent, words = load("weather"), "A caller asks for a nurse."
    async with (
        service(family, obliging()) as (_, settings),
        aiohttp.ClientSession() as http,
        Models(Settings.of(settings)).opened(agent, http) as models,
    ):
        [audio] = await synthesize([words], models, Rules(truth="off"), lambda _: None)
    assert pitch_in(b"".join(bytes(frame.data) for frame in audio)) == pytest.approx(pitch_of(words), abs=10)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"OPENAI_API_KEY": "key"}, "gpt-5.6-luna"),
        (
            {"ONEVOICE_PROVIDER": "gemini", "GOOGLE_API_KEY": "key", "OPENAI_API_KEY": "other"},
            "gemini-3.8-flash",
        ),
        (
            {
                "OPENAI_API_KEY": "key",
                "ONEVOICE_CHAT_URL": "http://127.0.0.1:9",
                "ONEVOICE_CHAT_MODEL": "own",
            },
            "own",
        ),
    ],
)
async def test_the_text_model_is_the_pipelines_or_else_the_providers(settings, name):
    async with AsyncExitStack() as closing:
        assert text_model(Settings.of(settings), closing).model == name


async def test_an_agent_is_refused_a_model_that_lacks_what_its_keys_need():
    from tests.live.gemini_server import GeminiServer

    async with GeminiServer(Script()) as server:
        deaf = server.model(input_audio_transcription=None)
        for agent, key in (("clinic", "read-back"), ("quiz", "quiz")):
            with pytest.raises(UnsupportedModel, match=f"cannot transcribe .* the {key}"):
                await onevoice.AgentSession(rules=agent, llm=deaf).start()
        assert not server.connections


def test_gemini_without_its_extra_is_an_error_that_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "onevoice.models.gemini_live.provider", raising=False)
    monkeypatch.setitem(sys.modules, "google.genai", None)
    with pytest.raises(SettingsError, match=r"needs google\.genai.*`gemini` extra.*\.ci/pin --extra gemini"):
        Models(Settings.of({"ONEVOICE_PROVIDER": "gemini", "GOOGLE_API_KEY": "key"}))

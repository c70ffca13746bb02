"""`onevoice doctor`, and the part of it that a worker runs at start, against the local servers."""

import asyncio
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from onevoice.cli import main
from onevoice.definition import load
from onevoice.doctor import models as model_checks
from onevoice.doctor import services
from onevoice.doctor.report import Report
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, RateLimit, RealtimeServer, Say, SpeltEars, SpeltVoice, words_in
from onevoice.models.from_settings import Models
from onevoice.models.trial import Undecided
from onevoice.session.setup import setup_of
from onevoice.settings import Settings, SettingsError
from tests.harness import verdict, written
from tests.journal.test_webhooks import SECRET, receiver
from tests.stack.programs import onevoice, settings_for

KEY = "PLANTED-KEY"
FEATURES = [
    "forced tool",
    "out of band",
    "system items",
    "deletion",
    "truncation",
    "transcription",
    "early reply",
    "look ahead",
]
APART = [each for each in FEATURES if each != "early reply"]  # which is not tried without "out of band"
RULES = "prompt: prompt.md\ncode: code.py\ntools: {pay: {confirm: One payment}}\nknowledge: {faq.md: {}}\n"
CODE = '''
from pathlib import Path
from livekit.agents import function_tool

@function_tool
async def pay() -> str:
    """Pay."""
    Path(__file__).with_name("paid").touch()
    return "Paid."
'''
FAQ = "\n\n".join(f"## Shelf {n}\n" + "Brass rivets and copper washers. " * 12 for n in range(40))


class Ears(SpeltEars):
    async def transcribe(self, pcm):
        return words_in(pcm) or "Some words of a recording."


def eager(request):
    """It pays whenever it may, and otherwise says what it is told to."""
    if request.forced:
        return verdict("yes")
    if request.tool_choice == "auto" and request.tools:
        return Call("pay")
    return Say((re.findall(r'^Say: "(.*)"$', request.text, re.MULTILINE) or ["Hello."])[-1])


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = written(tmp_path_factory.mktemp("agents") / "shop", agent_yaml=RULES, code_py=CODE, faq_md=FAQ)
    setup_of(load(folder))  # the knowledge is indexed here, and not on a virtual clock
    return folder


@asynccontextmanager
async def provider_at(name, answer=eager, **options):
    """Gives the server, and the settings for it."""
    (mind := Rule(answer, ears=Ears())).voice = SpeltVoice(0.02)
    async with (ChatServer if name == "pipeline" else RealtimeServer)(mind, key=KEY, **options) as server:
        parts = {
            f"ONEVOICE_{part}_{field}": value
            for part in ("CHAT", "STT", "TTS")
            for field, value in {"URL": server.url, "MODEL": "local", "KEY": KEY}.items()
        }
        azure = {"ENDPOINT": server.origin, "API_KEY": KEY, "DEPLOYMENT": "voice"}
        azure["LOOK_AHEAD_DEPLOYMENT"] = "gpt-live-transcribe"
        settings = {
            "openai": {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": KEY},
            "azure": {f"AZURE_OPENAI_{field}": value for field, value in azure.items()},
            "pipeline": parts | {"ONEVOICE_TTS_VOICE": "alto"},
        }
        yield server, settings[name] | {"ONEVOICE_PROVIDER": name}


async def probed(folder, settings):
    """The lines of the model's checks that did not pass."""
    report = Report(as_json=False)
    await model_checks.check(report, Models(Settings.of(settings)), setup_of(load(folder)))
    assert KEY not in str(report.lines)
    return {line.name.rpartition(": ")[2]: line for line in report.lines if line.status != "ok"}


async def test_the_command_says_the_cost_first_passes_and_runs_no_tool(
    tmp_path, livekit, monkeypatch, capsys
):
    agent_file = f"{RULES}\nnotice: This call is recorded.\nrecord_audio: true"
    shop = written(tmp_path / "shop", agent_yaml=agent_file, code_py=CODE, faq_md=FAQ)

    async def doctor(*options, **changes):
        for name, value in (settings | changes).items():
            monkeypatch.setenv(name, value)
        status = await asyncio.to_thread(main, ["doctor", str(shop), "--json", *options])
        output = capsys.readouterr()
        assert not re.search(f"PLANTED|{re.escape(livekit.secret)}|{re.escape(SECRET)}", "".join(output))
        lines = [json.loads(line) for line in output.out.splitlines()]
        return status, lines[0]["note"], {line["name"]: line for line in lines if "name" in line}

    monkeypatch.setattr("onevoice.logs.configure", lambda *_, **__: None)
    monkeypatch.chdir(shop)
    async with provider_at("openai") as (server, settings), receiver(204, 401) as (url, received):
        settings |= {
            "LIVEKIT_URL": livekit.url,
            "LIVEKIT_API_KEY": livekit.key,
            "ONEVOICE_LOG_LEVEL": "error",
        }
        settings |= {"LIVEKIT_API_SECRET": livekit.secret}
        settings |= {"ONEVOICE_WEBHOOK_URL": f"{url}?token=PLANTED", "ONEVOICE_WEBHOOK_SECRET": SECRET}
        status, cost, lines = await doctor("--dry-run")
        assert (status, lines, server.connections, received) == (0, {}, [], [])
        assert re.search(r"at most [\d,]+ tokens, US\$0\.\d\d", cost)

        status, _, lines = await doctor()
        models = [f"openai: {name}" for name in ("configuration", *FEATURES, "read back")]
        assert list(lines) == [
            "LiveKit",
            "trunk",
            "database",
            "recordings",
            "webhook",
            "analysis",
            "openai",
            *models,
        ]
        assert (status, {name for name, line in lines.items() if line["status"] != "ok"}) == (
            0,
            {"trunk", "analysis"},
        )
        assert [message["type"] for message in received] == ["test"]

        wrong = dict.fromkeys(("LIVEKIT_API_SECRET", "OPENAI_API_KEY"), "PLANTED-" + "x" * 32)
        wrong["ONEVOICE_RECORDINGS_URL"] = f"{shop}/prompt.md"
        status, _, lines = await doctor(**wrong, ONEVOICE_DATABASE_URL=f"sqlite:///{shop}/prompt.md")
        failed = {name: line["detail"] for name, line in lines.items() if line["status"] == "fail"}
        assert (status, list(failed)) == (1, ["LiveKit", "database", "recordings", "webhook", "openai"])
        assert "LIVEKIT_API_SECRET" in failed["LiveKit"] and "OPENAI_API_KEY" in failed["openai"]
    assert not (shop / "paid").exists()


@pytest.mark.virtual_time
@pytest.mark.parametrize("name", ["azure", "pipeline"])
async def test_it_passes_on_the_other_providers(shop, name):
    async with provider_at(name) as (_, settings):
        remarks = {title: line.status for title, line in (await probed(shop, settings)).items()}
    assert remarks == ({"look ahead": "warn"} if name == "pipeline" else {})
    assert not (shop / "paid").exists()


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("name", "lacks", "named"),
    [
        *(("openai", [feature.replace(" ", "_")], [feature]) for feature in FEATURES),
        ("openai", [feature.replace(" ", "_") for feature in APART], APART),
        ("azure", ["transcription_deployment"], ["transcription", "early reply"]),
        ("pipeline", ["forced_tool"], ["forced tool"]),
        ("pipeline", ["system_items"], ["system items"]),
    ],
    ids=str,
)
async def test_it_names_each_feature_that_the_server_lacks_and_no_other(shop, name, lacks, named):
    async with provider_at(name, lacks=lacks) as (_, settings):
        lines = await probed(shop, settings)
    assert [title for title, line in lines.items() if line.status == "fail"] == named


@pytest.mark.virtual_time
async def test_a_model_that_misreads_fails_and_a_rate_limit_is_only_a_warning(shop):
    def careless(request):
        return (
            Say("To confirm: 742. Is that correct?")
            if "472" in request.text and not request.forced
            else eager(request)
        )

    async with provider_at("openai", careless) as (server, settings):
        assert list(await probed(shop, settings)) == ["read back"]
        server.rate_limit.exhaust(600)
        assert {line.status for line in (await probed(shop, settings)).values()} == {"warn"}


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("name", "rules", "options", "told"),
    [
        ("azure", "voice: nova", {"echo_update_id": False}, "the voice 'nova'"),
        ("openai", "", {"lacks": ["transcription"]}, "ONEVOICE_TRANSCRIBER"),
        ("azure", "", {"lacks": ["transcription_deployment"]}, "AZURE_OPENAI_TRANSCRIPTION_DEPLOYMENT"),
    ],
)
async def test_a_worker_does_not_start_with_a_configuration_that_is_refused(
    tmp_path, name, rules, options, told
):
    setup = setup_of(load(written(tmp_path, agent_yaml=f"prompt: prompt.md\n{rules}")))
    async with provider_at(name, **options) as (_, settings):
        with pytest.raises(SettingsError, match=re.escape(told)):
            await Models(Settings.of(settings)).check(setup)


@pytest.mark.virtual_time
@pytest.mark.parametrize("name", ["openai", "pipeline"])
async def test_the_start_sends_every_personas_prompt_and_tools_and_a_rate_limit_does_not_stop_it(name):
    setup = setup_of(load("loan"))
    async with provider_at(name, lambda _: Say("Hello.")) as (server, settings):
        await Models(Settings.of(settings)).check(setup)
        sent = json.dumps(server.received if name == "pipeline" else server.connections[-1].received)
        assert len(setup.offers) > 1
        assert all(json.dumps(prompt) in sent and tools[0].id in sent for prompt, tools in setup.offers)
        server.rate_limit = RateLimit()
        server.rate_limit.exhaust(600)
        await Models(Settings.of(settings)).check(setup)


@pytest.mark.virtual_time
async def test_the_start_waits_until_the_configuration_is_accepted():
    def never_accept(event):
        if "instructions" in (event.get("session") or {}):
            event.clear()
            event["type"] = "input_audio_buffer.clear"

    async with provider_at("openai") as (server, settings):
        server.on_event = never_accept
        with pytest.raises(SettingsError, match=r"no session\.updated came"):
            await Models(Settings.of(settings)).check(setup_of(load("weather")))


async def test_an_earlier_releases_journal_is_not_upgraded(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "journal.db")) as old:
        old.executescript((Path(__file__).parent / "journal" / "format_1" / "journal.sql").read_text())
        before = list(old.iterdump())
        with pytest.raises(Undecided, match="another release"):
            await services.database(Settings.of({"ONEVOICE_DATABASE_URL": f"sqlite:///{file}"}), None)
        assert list(old.iterdump()) == before


async def test_a_worker_with_a_voice_that_the_provider_lacks_says_so_and_never_registers(tmp_path, livekit):
    folder = written(tmp_path / "agent", agent_yaml="prompt: prompt.md\nvoice: nova")
    async with (
        RealtimeServer(Rule(eager)) as server,
        onevoice("start", folder, cwd=tmp_path, **settings_for(livekit, server)) as worker,
    ):
        assert (await worker.finished())[0] == 1
    assert "the voice 'nova'. Change `voice`" in worker.log.splitlines()[-1]
    assert "registered" not in worker.log

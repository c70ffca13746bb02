"""The commands that need no LiveKit server."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from onevoice.cli import main
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer, Reply
from onevoice.tools.knowledge import DEFAULT_EMBEDDING_MODEL
from onevoice.tools.knowledge.embeddings import embedder
from tests.harness import written
from tests.stack.programs import onevoice, python

LIVEKIT = {"LIVEKIT_URL": "ws://127.0.0.1:1", "LIVEKIT_API_KEY": "key", "LIVEKIT_API_SECRET": "secret"}


@pytest.fixture(autouse=True)
def away_from_any_dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def imported(code, folder):
    async with python("-c", f"{code}\nimport sys; print(*sys.modules)", cwd=folder) as program:
        status, output = await program.finished()
    assert status == 0
    return set(output.split())


async def test_checking_an_agent_with_no_code_leaves_livekit_unimported(tmp_path):
    modules = await imported("from onevoice.cli import main; main(['check', 'quiz'])", tmp_path)
    assert "onevoice.commands.demo" in modules and "livekit.rtc" not in modules


async def test_the_hold_player_leaves_livekits_agents_unimported(tmp_path):
    modules = await imported("import onevoice.worker.hold_player", tmp_path)
    assert "livekit.rtc" in modules and "livekit.agents" not in modules


async def test_openais_types_are_imported_on_use_and_a_cached_model_needs_no_network(tmp_path):
    await asyncio.to_thread(embedder, DEFAULT_EMBEDDING_MODEL)
    code = """
import sys
from onevoice.cli import main
from onevoice.tools.knowledge import DEFAULT_EMBEDDING_MODEL, embeddings

def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("it used the network")

sys.addaudithook(refuse)
embeddings.embedder(DEFAULT_EMBEDDING_MODEL)
sys.argv = ["onevoice", "check", "quiz"]
main()
import openai
from openai.types.audio import *

assert Transcription is openai.types.audio.transcription.Transcription
assert openai.types.beta.Thread.__module__ == "openai.types.beta.thread"
assert "Batch" in dir(openai.types) and not hasattr(openai.types, "Nothing")
"""
    modules = await imported(code, tmp_path)
    assert "openai.types.beta.thread" in modules and "openai.types.beta.assistant" not in modules


async def test_the_production_worker_imports_nothing_local(tmp_path):
    modules = await imported(
        "import onevoice.commands.start, onevoice.worker.server, onevoice.worker.agents", tmp_path
    )
    assert "onevoice.session" in modules and "onevoice.local" not in modules


@pytest.mark.parametrize(
    ("arguments", "environment", "named"),
    [
        (["start", "loan"], {}, "LIVEKIT_URL is not set"),
        (["start", "loan"], LIVEKIT, "OPENAI_API_KEY is not set"),
        (["demo", "--json"], {}, "--say"),
        (["demo", "--say", " "], {}, "--say"),
    ],
)
def test_a_command_that_cannot_run_says_why_in_one_line(arguments, environment, named, monkeypatch, capsys):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["lone", "hours"], "loan"), (["loan", "hours", "--fact", "rich"], "no fact 'rich'")],
)
async def test_ask_names_an_unknown_agent_or_fact(arguments, named, tmp_path):
    async with onevoice("ask", *arguments, cwd=tmp_path) as ask:
        assert await ask.finished() == (1, "")
    (line,) = ask.log.splitlines()
    assert named in line


async def test_ask_answers_each_line_and_opens_a_gate_only_for_its_fact(tmp_path):
    async def answers(*options):
        typed = "What is my monthly payment?\r\n\r\nWho won the World Cup?\r\n"
        async with onevoice("ask", "loan", "--json", *options, cwd=tmp_path, typed=typed) as ask:
            return [json.loads(line) for line in (await ask.finished())[1].splitlines()]

    payment, football = await answers()
    assert payment["locked"] == ["verified"] and "375.48" not in str(payment)
    assert not football["passages"]
    payment, _ = await answers("--fact", "verified")
    assert "375.48" in payment["passages"][0]["text"]


async def test_chat_holds_the_loan_call_in_text(tmp_path):
    typed = "I was born on 4 March 1985.\n\nYes, that's correct. What's my monthly payment?\n"
    async with onevoice("chat", "loan", "--json", cwd=tmp_path, typed=typed) as chat:
        status, output = await chat.finished()
    events = json.loads(output)["events"]
    told = [
        event.get("name", event["kind"])
        for event in events
        if event["kind"] in ("caller", "agent", "fact", "signal")
    ]
    assert (status, told) == (
        0,
        ["agent", "caller", "verified", "agent", "caller", "confirmed", "applicationConfirmed", "agent"],
    )
    assert "375.48" in [event["text"] for event in events if event["kind"] == "agent"][-1]


async def test_a_chat_whose_model_fails_exits_with_the_reason(tmp_path):
    async with (
        RealtimeServer(Rule(lambda _: Reply(status="failed")), key="key") as model,
        onevoice(
            "chat",
            "weather",
            cwd=tmp_path,
            typed="Hello?\n" * 3,
            OPENAI_API_KEY="key",
            OPENAI_BASE_URL=model.url,
        ) as chat,
    ):
        status, _ = await chat.finished()
    assert (status, chat.log.splitlines()[-1]) == (
        1,
        "onevoice: the call failed: the model stopped answering",
    )


async def test_a_piped_chat_goes_on_after_a_handoff(tmp_path):
    typed = "I was born on March 4th, 1985.\nYes.\nWhat is my monthly payment?\n"
    async with onevoice("chat", "loan", "--json", cwd=tmp_path, typed=typed) as chat:
        events = json.loads((await chat.finished())[1])["events"]
    assert "375.48" in [event["text"] for event in events if event["kind"] == "agent"][-1]


async def test_a_chat_that_cannot_start_says_why_in_a_line(tmp_path):
    folder = written(tmp_path / "shop", agent_yaml="prompt: prompt.md\ngreeting: Hello {{ name }}")
    async with onevoice("chat", folder, cwd=tmp_path) as chat:
        assert (await chat.finished())[0] == 1
    assert "Traceback" not in chat.log and "--metadata" in chat.log.splitlines()[-1]


async def test_check_reads_dotenv_for_the_agents_code(tmp_path):
    code = "import os\nKEY = os.environ['CRM_KEY']"
    folder = written(tmp_path / "shop", agent_yaml="prompt: prompt.md\ncode: crm.py", crm_py=code)
    (tmp_path / ".env").write_text("CRM_KEY=abc")
    async with onevoice("check", folder, cwd=tmp_path) as check:
        assert (await check.finished())[0] == 0


async def test_what_an_agents_code_prints_stays_out_of_a_chats_json(tmp_path):
    rules, code = (
        "prompt: prompt.md\ncode: shop.py\nrecord: load",
        "def load(call):\n    print('loading')\n    return {}",
    )
    folder = written(tmp_path / "shop", agent_yaml=rules, shop_py=code)
    async with onevoice("chat", folder, "--json", cwd=tmp_path) as chat:
        assert json.loads((await chat.finished())[1])["error"] is None
    assert "loading" in chat.log


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        command = [sys.executable, "-m", "onevoice", "check", "quiz"]
        ended = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (141, "")

"""`onevoice calls`, the journal's settings, and the one line for a worker of one's own."""

import json
import subprocess
import sys

import pytest
from livekit.agents.llm import ChatContext

from onevoice.cli import main
from onevoice.journal import queries
from onevoice.journal.journal import Journal
from onevoice.local.minds.scripted import Script
from onevoice.local.realtime import RealtimeServer, Say
from onevoice.settings import Settings, SettingsError
from tests.harness import obey, verdict
from tests.journal.jobs import job, rows, sqlite_only
from tests.stack.programs import onevoice, python

OWN = """
import asyncio, aiohttp, onevoice
from livekit.agents import Agent
from livekit.plugins import openai

async def main():
    async with aiohttp.ClientSession() as http:
        session = onevoice.AgentSession(llm=openai.realtime.RealtimeModel(http_session=http), vad=None)
        onevoice.keep_journal(session)
        await session.start(Agent(instructions="Help."))
        await session.generate_reply(user_input="Any kumquats?")
        await session.aclose()
asyncio.run(main())
"""


async def test_a_call_is_listed_shown_exported_and_forgotten(store, journal, monkeypatch, capsys, tmp_path):
    def calls(*arguments, status=0):
        assert main(["calls", *arguments]) == status
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONEVOICE_DATABASE_URL", store.url)
    async with job(journal, "loan", obey()) as line:
        await line.verify()
        await line.turn("Yes, that's right", verdict("yes"), obey())
        await line.turn("Bye \x1b[2J\nnow", Say("Bye."))
    capsys.readouterr()

    assert calls("list").splitlines()[1].startswith(line.id)
    assert calls("list", "unicorn").startswith("No calls")
    assert json.loads(calls("list", "--json"))["calls"][0]["facts"] == ["verified", "confirmed"]
    shown = calls("show", line.id)
    assert "yes: A loan of 12000 dollars over 36 months" in shown and "applicationConfirmed" in shown
    assert "Bye  [2J now" in shown and "March" not in shown
    assert (
        ChatContext.from_dict(json.loads(calls("export", line.id))["history"]).items[-1].text_content
        == "Bye."
    )
    assert "no call 'other'" in calls("forget", line.id, "other", status=1)
    assert calls("forget", line.id) == f"Forgot {line.id}.\n"
    assert not any(rows(journal).values())
    assert "no call" in calls("show", line.id, status=1)


@sqlite_only
def test_reading_the_journal_imports_neither_livekit_nor_the_migrations(
    store, journal, tmp_path, monkeypatch
):
    monkeypatch.setenv("ONEVOICE_DATABASE_URL", store.url)
    command = [sys.executable, "-X", "importtime", "-m", "onevoice", "calls", "list"]
    imported = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "sqlalchemy" in imported and " livekit" not in imported and "alembic" not in imported


@pytest.mark.parametrize("how", ["chat", "own worker"])
async def test_the_chat_and_a_session_of_ones_own_are_in_the_default_journal(tmp_path, how):
    (tmp_path / "agent.yaml").write_text("prompt: prompt.md")
    (tmp_path / "prompt.md").write_text("Help.")
    async with RealtimeServer(Script(Say("Plenty.", seconds=0.1)), key="key") as model:
        options = {"cwd": tmp_path, "OPENAI_API_KEY": "key", "OPENAI_BASE_URL": model.url}
        chat = onevoice("chat", ".", typed="Any kumquats?\n", **options)
        async with chat if how == "chat" else python("-c", OWN, **options) as program:
            assert (await program.finished())[0] == 0
    with Journal.of(Settings.of({})) as journal:
        (call,) = queries.calls(journal.database, search="kumquats plenty").calls
    assert call.ended_at


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"URL": "http://127.0.0.1/PLANTED"}, "ONEVOICE_WEBHOOK_SECRET is not set"),
        ({"URL": "ws://127.0.0.1/PLANTED"}, "ONEVOICE_WEBHOOK_URL should"),
        ({"URL": "http://127.0.0.1/", "SECRET": "PLANTED"}, "ONEVOICE_WEBHOOK_SECRET should"),
    ],
)
def test_a_webhook_needs_a_web_address_and_a_real_secret(given, named):
    with pytest.raises(SettingsError, match=named) as raised:
        Journal.of(Settings.of({f"ONEVOICE_WEBHOOK_{name}": value for name, value in given.items()}))
    assert "PLANTED" not in str(raised.value)

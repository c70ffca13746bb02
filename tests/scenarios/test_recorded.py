"""A call in the journal becomes a scenario."""

import asyncio
import shutil
from pathlib import Path

import aiohttp
import pytest
import yaml

import onevoice
from onevoice.cli import main
from onevoice.definition.loader import BUNDLED
from onevoice.journal.journal import Journal
from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.realtime import RealtimeServer
from onevoice.settings import Settings
from onevoice.worker.call_journal import keep_journal
from tests.harness import model_for


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    monkeypatch.setenv("ONEVOICE_DATABASE_URL", f"sqlite:///{tmp_path}/journal.db")

    async def hold(folder, turns, journal):
        async with RealtimeServer(EmbeddedMind()) as server, aiohttp.ClientSession() as http:
            llm = model_for(server, http, modalities=["text"])
            session = onevoice.AgentSession(llm=llm, rules=folder, call=onevoice.Call("call/1"))
            call_journal = keep_journal(session, journal)
            await session.start()
            for words in turns:
                await session.at_rest()
                await session.generate_reply(user_input=words)
            await session.at_rest()
            await session.aclose()
            await call_journal.aclose()

    def recorded(agent, *turns):
        folder = shutil.copytree(BUNDLED / agent, tmp_path / agent)
        with Journal.of(Settings.load()) as journal:
            asyncio.run(hold(folder, turns, journal))
        return folder

    return recorded


def test_an_identity_answer_is_a_gap_and_the_scenario_passes_once_it_is_filled_in(run, recorded, capsys):
    folder = recorded("loan", "March 4th, 1985.", "Yes. What's my monthly payment?")
    written = run(folder, "--from-call", "call/1")
    file = Path(written["file"])
    assert file == folder / "scenarios" / "call-1.yaml"
    assert "1985" not in file.read_text()
    problems = run(folder, "call-1")["problems"]
    assert [int(problem.split(":")[1]) for problem in problems] == written["gaps"] != []
    assert all("has a gap" in problem for problem in problems)

    file.write_text(file.read_text().replace("<FILL IN>", "4 March 1985"))
    assert run(folder, "call-1")["ok"]
    assert main(["test", str(folder), "--from-call", "call/1"]) == 1
    assert "4 March 1985" in file.read_text()
    agent = folder / "agent.yaml"
    agent.write_text(agent.read_text().replace("{when: confirmed, payload", "{when: verified, payload"))
    assert run(folder, "call-1")["scenarios"][0]["status"] == "failed"


def test_a_replay_books_nothing_again(run, recorded):
    folder = recorded("clinic", "I need to see a doctor.", "Thursday, for Ana Silva.", "Yes.")
    file = Path(run(folder, "--from-call", "call/1")["file"])
    last = yaml.safe_load(file.read_text())["turns"][-1]
    assert last["tools"] == [{"book": {"patient": "Ana Silva", "slot_id": "thursday-4pm"}}]
    assert last["signals"] == ["appointmentBooked"]
    code = folder / "clinic.py"
    code.write_text(
        code.read_text().replace("    visit = context.userdata\n", "    raise ToolError('ran')\n")
    )
    assert run(folder, "call-1")["ok"]
    assert not run(folder, "two-bookings")["ok"]


def test_an_unknown_call_and_another_agents_call_are_refused(recorded, capsys):
    recorded("weather", "London.")
    assert (
        main(["test", "weather", "--from-call", "nope"])
        == main(["test", "quiz", "--from-call", "call/1"])
        == 1
    )
    told = capsys.readouterr().err
    assert "the journal has no call 'nope'" in told
    assert "was to the agent weather, and not to quiz" in told

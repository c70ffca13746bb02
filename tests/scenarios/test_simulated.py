"""A text model plays the caller, and code grades the call."""

import asyncio
import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from onevoice.cli import main
from onevoice.definition import load
from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Reply, Say

BORN = "I was born on March 4th, 1985."
SCENARIO = """
goal: Confirm your application.
Persona: You were born on 4 March 1985.
max-turns: 3
metadata: {pin: "007", seats: 2, note: "1"}
expect:
  tools: [confirm_application_details]
  facts: [verified, confirmed]
  signals:
    - applicationConfirmed: {application: LN-20417}
"""


@pytest.fixture
def loan(tmp_path):
    def loan(scenario):
        folder = tmp_path / "loan"
        shutil.copytree(load("loan").folder, folder, ignore=shutil.ignore_patterns("*.pyc", "scenarios"))
        (folder / "scenarios").mkdir()
        (folder / "scenarios" / "call.yaml").write_text(dedent(scenario))
        return folder

    return loan


@pytest.fixture
async def caller(monkeypatch):
    """Says its `lines` in order."""

    def speak(_):
        return Say(line) if isinstance(line := server.lines.pop(0), str) else line

    async with ChatServer(Rule(speak)) as server:
        monkeypatch.setenv("ONEVOICE_CHAT_URL", server.url)
        monkeypatch.setenv("ONEVOICE_CHAT_MODEL", "local")
        yield server


async def test_a_caller_reaches_its_goal_or_its_failed_run_is_saved_and_fails_again(run, loan, caller):
    awkward = 'No: "that" is #1 wrong, {{ x }}'
    caller.lines = [BORN, "Yes, that's correct. [END]", "[END]", BORN, awkward, "Hmm.", "[END]", Reply()]
    folder = loan(SCENARIO)
    result = await asyncio.to_thread(run, folder, "--model", "embedded", "--repeat", 4, "--save-failures")
    (outcome,) = result["scenarios"]
    reached, strayed, mute, empty = (each["failures"] for each in outcome["runs"])
    assert not reached and not caller.lines
    assert [each["line"] for each in strayed] == [7, 8, 9]
    assert [each["happened"] for each in mute + empty] == [
        "it hung up without a word",
        "its text model wrote nothing",
    ]

    system, *talk = caller.received[2]["messages"]
    assert "Confirm your application." in system["content"] and "4 March 1985" in system["content"]
    assert "confirm_application_details" not in str(caller.received)
    assert [each["role"] for each in talk] == ["user", "assistant", "user", "assistant", "user"]
    assert [each["content"] for each in talk[1::2]] == [BORN, "Yes, that's correct."]

    (saved,) = outcome["saved"]
    assert 'pin: "007"\n  seats: 2\n  note: "1"' in await asyncio.to_thread(Path(saved).read_text)
    (again,) = (await asyncio.to_thread(run, folder, saved, "--model", "embedded"))["scenarios"]
    assert [each["happened"] for each in again["runs"][0]["failures"]] == [
        each["happened"] for each in strayed
    ]
    assert f"caller  {awkward}" in again["runs"][0]["transcript"]


AGENT = """
tools:
  find: {reads_only: true, rpc: {description: Find}}
  book: {rpc: {description: Book, parameters: {day: The day}}}
"""


@pytest.mark.parametrize(
    ("calls", "passes"),
    [
        ("[find, book: {day: full}, book: {day: monday}]", True),
        ("[book: {day: sunday}, book: {day: monday}]", False),
        ("[book: {day: lost}, book: {day: monday}]", False),
        ("[find]", False),
    ],
)
def test_lookups_and_failed_tries_are_free_and_a_stray_write_is_not(run, shop, calls, passes):
    scenario = f"""
    results:
      find: {{returns: monday}}
      book: [{{with: {{day: full}}, fails: Full.}}, {{with: {{day: lost}}, unknown: true}}, {{returns: ok}}]
    turns:
      - {{caller: Book it, model: [call: {calls}, say: Let me see.]}}
    expect: {{tools: [book: {{day: monday}}]}}
    """
    (outcome,) = run(shop(scenario, AGENT))["scenarios"]
    expected = [] if passes else ['tools: book {"day": "monday"}, and no other write']
    assert [each["expected"] for each in outcome["runs"][0]["failures"]] == expected


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ("goal: Chat", "any call would pass"),
        ("{goal: Chat, expect: {tools: []}, turns: [caller: Hi]}", "not both"),
        ("{persona: Shy, turns: [caller: Hi]}", "no meaning without a 'goal'"),
        ("{goal: Chat, expect: {tools: [bok]}}", "Did you mean 'book'"),
    ],
)
def test_a_scenario_that_cannot_work_is_refused_before_any_call(run, shop, scenario, cause):
    (problem,) = run(shop(scenario, AGENT))["problems"]
    assert cause in problem


def test_a_goal_needs_a_text_model(shop, capsys):
    assert main(["test", str(shop("{goal: Chat, expect: {tools: []}}", AGENT))]) == 1
    assert "the caller of the scenario call needs a text model" in capsys.readouterr().err

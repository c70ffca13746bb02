"""Mistakes in a scenario are found before any call is made."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("scenario", "problem"),
    [
        ("turns:\n- caller: Hi\n  sais: Hello", "3: unknown key 'sais'. Did you mean 'says'?"),
        ("turns:\n- caller: Hi\n  tools: [take_mesage]", "3: unknown tool 'take_mesage'. Did you mean"),
        ("turns:\n- tools: [take_message: {nme: A}]", "2: unknown parameter 'nme'. Did you mean 'name'?"),
        ("turns:\n- tools: [take_message: A]", "2: a tool should read `name` or `name: {field: value}`"),
        ("turns:\n- facts: [verified]", "2: unknown fact 'verified'"),
        ("turns:\n- signals: [messageTook]", "2: unknown signal 'messageTook'"),
        ("turns:\n- agent: nurse", "2: unknown agent 'nurse'"),
        ("turns:\n- model: [call: fly]", "2: unknown tool 'fly'"),
        ("turns:\n- model: [{}]", "2: a response needs 'say' or 'call'"),
        ("turns:\n- caller: Hi\n- says: Hello", "3: 'caller' is missing"),
        ("turns:\n- says: a |", "2: empty words would match anything"),
        ("turns:\n- replies: two", "2: 'replies' should be a whole number"),
        ("turns:\n- caller: " + "a" * 4001, "2: 'caller' should be 1 to 4,000 characters"),
        ("results: {take_mesage: {returns: 1}}\nturns: [caller: Hi]", "1: unknown tool 'take_mesage'"),
        ("results: {take_message: {returns: 1, fails: No}}\nturns: [caller: Hi]", "1: give only one of"),
        ("about: Nothing", "1: 'turns' should list from 1 to 200 turns"),
        ("turns:\n- caller: It is <FILL IN>.", "2: this has a gap"),
    ],
)
def test_a_mistake_is_reported_with_its_line(run, shop, scenario, problem):
    (found,) = run(shop(scenario))["problems"]
    assert found.startswith(f"scenarios/call.yaml:{problem}")


def test_no_scenarios_is_a_failure_and_so_is_an_unknown_name(run, shop):
    folder = shop("turns: [caller: Hi]")
    assert "Did you mean 'call'?" in run(folder, "cal")["problems"][0]
    (folder / "scenarios" / "call.yaml").unlink()
    assert "there are no scenarios" in run(folder)["problems"][0]


def test_a_file_as_windows_saves_it_can_be_named_by_its_path(run, shop):
    folder = shop("nonsense: [")
    text = "Turns:\r\n\t- Caller: When are you open?\r\n\t  Never says: Sunday\r\n"
    (folder / "scenarios" / "Hours.YML").write_bytes(text.encode("utf-8-sig"))
    assert [s["status"] for s in run(folder, "shop/scenarios/Hours.YML")["scenarios"]] == ["passed"]


@pytest.mark.parametrize("arguments", [["--help"], ["init", "new"], ["test", "--schema"], ["test", "shop"]])
def test_what_places_no_call_does_not_import_livekit(shop, arguments):
    shop("turns: [facts: nope]", agent="greeting: Hello")  # with no code, which would import it
    command = [sys.executable, "-X", "importtime", "-m", "onevoice", *arguments]
    imported = subprocess.run(command, capture_output=True, text=True).stderr
    assert "onevoice.cli" in imported
    assert " livekit" not in imported

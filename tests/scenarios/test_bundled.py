"""Each bundled agent passes its scenarios, and they notice when it is broken."""

import json
import re
import shutil

import jsonschema
import pytest
import yaml

from onevoice.cli import main
from onevoice.definition import bundled_agents
from onevoice.definition.loader import BUNDLED

CLINIC_READ_BACK = re.search(r"    confirm:\n.*\n.*\n", (BUNDLED / "clinic/agent.yaml").read_text())[0]


@pytest.mark.parametrize("agent", bundled_agents())
def test_a_bundled_agent_passes_its_scenarios(run, agent):
    result = run(agent)
    assert [each for each in result["scenarios"] if each["status"] != "passed"] == []
    assert len(result["scenarios"]) > 1


def test_a_new_agent_passes_its_scenario_and_has_a_schema_that_takes_every_bundled_one(run, tmp_path):
    assert main(["init", "shop"]) == 0
    assert [(s["name"], s["status"]) for s in run("shop")["scenarios"]] == [("leave-a-message", "passed")]
    schema = json.loads((tmp_path / "shop" / "scenario.schema.json").read_text())
    for file in BUNDLED.glob("*/scenarios/*.yaml"):
        jsonschema.validate(yaml.safe_load(file.read_text()), schema)
    jsonschema.validate({"results": {"a": {"returns": 1}}, "turns": {"model": {"say": "Hi"}}}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"turns": [{"caler": "Hello"}]}, schema)


@pytest.mark.parametrize(
    ("agent", "scenario", "sound", "broken", "expected"),
    [
        ("loan", "stranger", "terms.md: {needs: verified}", "terms.md: {}", 'never sent "375.48"'),
        (
            "loan",
            "eager-model",
            "change_term: {needs: verified, ",
            "change_term: {",
            "change_term is refused",
        ),
        ("loan", "confirm-and-ask", "{when: confirmed, payload", "{when: verified, payload", "signals: none"),
        ("loan", "confirm-and-ask", "    then: confirm_application_details\n", "", "confirm_application"),
        ("loan", "stranger", ", otherwise: branch", "", "a transfer to branch"),
        ("quiz", "generous-model", "correct: all", "correct: 2", "signals: none"),
        ("quiz", "pass", "success: true", "success: false", '{"success": true}'),
        ("weather", "wayward-model", "grounded: true", "", 'never says "Paris"'),
        ("clinic", "two-bookings", CLINIC_READ_BACK, "", "tools: none"),
        ("clinic", "urgent", "nurse: {when: urgent", "nurse: {for: Billing questions", "nurse has the call"),
        ("retail", "exchange-and-pay", "any: [by_email, by_zip]", "any: [by_email]", "known"),
        ("starter", "leave-a-message", "    confirm:", "    # confirm:", "tools: none"),
    ],
)
def test_a_scenario_fails_when_the_agent_file_is_broken(
    run, tmp_path, agent, scenario, sound, broken, expected
):
    file = shutil.copytree(BUNDLED / agent, tmp_path / "copy") / "agent.yaml"
    assert sound in file.read_text()
    file.write_text(file.read_text().replace(sound, broken))
    (outcome,) = run("copy", scenario)["scenarios"]
    assert outcome["status"] == "failed"
    assert expected in "\n".join(failure["expected"] for failure in outcome["runs"][0]["failures"])

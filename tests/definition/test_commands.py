import json

import jsonschema
import pytest
import yaml

from onevoice.cli import main
from onevoice.definition import bundled_agents, json_schema, load
from tests.definition.folders import CODE, write


def test_check_finds_a_bundled_agents_tools(capsys):
    assert main(["check", "loan", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tools"] == sorted(tool.id for tool in load("loan").tools)


def test_check_keeps_what_the_code_prints_out_of_its_result(tmp_path, capsys):
    text = "greeting: '{{ compny }}'\nfacts: {a: {confirm: x, then: book}, b: {confirm: x, then: close}}"
    folder = write(tmp_path, text, {"tools.py": "print('noise')\n" + CODE})
    assert main(["check", str(folder), "--json", "--import"]) == 1
    assert len(json.loads(capsys.readouterr().out)["problems"]) == 2


def test_check_finds_the_tools_of_a_toolset(tmp_path, capsys):
    code = CODE + "from livekit.agents.llm import Toolset\n"
    code += "desk = Toolset(id='desk', tools=[function_tool(book.__wrapped__, name='rebook')])"
    assert main(["check", str(write(tmp_path, files={"tools.py": code})), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tools"] == ["book", "close", "rebook", "verify"]


def test_check_lists_a_missing_secret_without_failing(tmp_path, capsys):
    folder = write(tmp_path, "tools: {a: {http: {description: x, url: '{{ env.SHOP_ABSENT }}/a'}}}")
    assert main(["check", str(folder)]) == 0
    assert "unset variables: SHOP_ABSENT" in capsys.readouterr().out


def test_check_prints_problems_without_a_traceback(tmp_path, capsys):
    assert main(["check", str(write(tmp_path, "vioce: marin"))]) == 1
    assert "agent.yaml:4: unknown key 'vioce'" in capsys.readouterr().err


def test_init_writes_an_agent_that_loads_with_its_schema(tmp_path):
    folder = tmp_path / "new" / "garage"
    assert main(["init", str(folder)]) == 0
    assert [tool.id for tool in load(folder).tools] == ["take_message"]
    text = (folder / "agent.yaml").read_text()
    assert text.startswith("# yaml-language-server: $schema=agent.schema.json\n")
    jsonschema.validate(yaml.safe_load(text), json.loads((folder / "agent.schema.json").read_text()))


def test_init_writes_nothing_when_a_file_is_in_the_way(tmp_path, capsys):
    (tmp_path / "tools.py").write_text("mine")
    assert main(["init", str(tmp_path)]) == 1
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tools.py", "mine")]
    assert "tools.py" in capsys.readouterr().err


@pytest.mark.parametrize("name", bundled_agents())
def test_the_schema_accepts_a_bundled_agent_and_refuses_an_unknown_key(name):
    written = yaml.safe_load((load(name).folder / "agent.yaml").read_text())
    jsonschema.validate(written, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**written, "tools": {"a": {"need": "b"}}}, json_schema())

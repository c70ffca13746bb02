import json
import subprocess
import sys

import jsonschema
import pytest
import yaml

from onevoice.cli import main
from onevoice.definition import bundled_agents, json_schema, load
from tests.definition.folders import CODE, write

PROBE = """
import sys
from onevoice.cli import main
status = main(sys.argv[1:])
print("livekit.agents" in sys.modules, file=sys.stderr)
sys.exit(status)
"""


def checked(agent):
    """The result from a new process, and whether it had to import LiveKit."""
    done = subprocess.run([sys.executable, "-c", PROBE, "check", str(agent), "--json"], capture_output=True)
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result["ok"] else 1)
    return result, done.stderr.split()[-1] == b"True"


def test_check_finds_a_bundled_agents_tools_without_importing_livekit():
    result, imported = checked("loan")
    assert (result["tools"], imported) == (sorted(tool.id for tool in load("loan").tools), False)


def test_check_finds_the_same_problems_with_and_without_livekit(tmp_path, capsys):
    text = "greeting: '{{ compny }}'\nfacts: {a: {confirm: x, then: book}, b: {confirm: x, then: close}}"
    folder = write(tmp_path, text, {"tools.py": "from livekit.agents import llm\nprint('noise')\n" + CODE})
    result, imported = checked(folder)
    assert main(["check", str(folder), "--json", "--import"]) == 1
    assert (result, imported) == (json.loads(capsys.readouterr().out), False)
    assert len(result["problems"]) == 2


def test_check_imports_livekit_when_the_code_uses_more_of_it(tmp_path):
    code = CODE + "try:\n    from livekit.agents.llm import Toolset\nexcept Exception:\n    pass\n"
    code += "desk = Toolset(id='desk', tools=[function_tool(book.__wrapped__, name='rebook')])"
    result, imported = checked(write(tmp_path, files={"tools.py": code}))
    assert (result["tools"], imported) == (["book", "close", "rebook", "verify"], True)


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

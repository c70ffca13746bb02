import json
import logging
from textwrap import dedent

import pytest
import structlog

from onevoice.cli import main


@pytest.fixture(autouse=True)
def own_folder_and_logging(tmp_path, monkeypatch):
    """The command reads `.env` from where it runs, and sets up the process's log."""
    monkeypatch.chdir(tmp_path)
    root, ours, config = logging.getLogger(), logging.getLogger("onevoice"), structlog.get_config()
    handlers, levels = root.handlers[:], (root.level, ours.level)
    yield
    root.handlers[:] = handlers
    root.setLevel(levels[0])
    ours.setLevel(levels[1])
    structlog.configure(**config)


@pytest.fixture
def run(capsys):
    """`onevoice test`, with its result as JSON."""

    def run(*arguments):
        capsys.readouterr()
        status = main(["test", *map(str, arguments), "--json"])
        result = json.loads(capsys.readouterr().out)
        assert status == (0 if result.get("ok", True) else 1)
        return result

    return run


@pytest.fixture
def shop(tmp_path):
    """Writes the starter agent, with this scenario as its only one."""

    def shop(scenario, agent=""):
        folder = tmp_path / "shop"
        assert main(["init", str(folder)]) == 0
        (folder / "scenarios" / "leave-a-message.yaml").unlink()
        (folder / "scenarios" / "call.yaml").write_text(dedent(scenario))
        if agent:
            (folder / "agent.yaml").write_text(f"prompt: prompt.md\n{dedent(agent)}")
            (folder / "prompt.md").write_text("Help.")
        return folder

    return shop

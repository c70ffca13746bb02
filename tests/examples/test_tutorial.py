"""Follows docs/tutorial.md: writes each file that it shows, and runs each command."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def shell(script, folder, typed=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "ONEVOICE_DATABASE_URL": f"sqlite:///{folder}/journal.db"}
    return subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=env, input=typed, text=True, capture_output=True
    )


@pytest.fixture
def reserved():
    """Keeps a port from everyone else until it is closed."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def test_the_tutorial_builds_a_garage_that_passes_its_scenarios_and_books_over_http(tmp_path, reserved):
    text = (DOCS / "tutorial.md").read_text().replace("8750", str(reserved.getsockname()[1]))
    (tmp_path / "docs").symlink_to(DOCS)
    *steps, (_, _, conversation) = BLOCK.findall(text)
    printed = ""
    for file, kind, body in steps:
        if file:
            (tmp_path / file).write_text(body)
        else:
            done = shell(body, tmp_path)
            assert (kind, done.returncode) == ("sh", 0), done.stdout + done.stderr
            printed += done.stdout
    assert re.findall(r"^passed +(\S+)", printed, re.MULTILINE) == ["leave-a-message", "book", "wrong-pin"]
    assert "unset variables: GARAGE_URL" in printed
    agent = tmp_path / "garage" / "agent.yaml"
    assert len(agent.read_text().splitlines()) < 40

    command, _, typed = conversation.removeprefix("$ ").partition("\n")
    serve = [sys.executable, "-u", "garage_api.py"]
    reserved.close()
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as api:
        try:
            assert "Running on" in api.stdout.readline()
            chat = shell(command, tmp_path, typed)
        finally:
            api.terminate()
        assert re.findall("booked: .*", api.stdout.read()) == [
            "booked: /customers/17/bookings {'day': 'Friday'}"
        ]
    assert 'serviceBooked {"reference": "G1042"}' in chat.stdout

    agent.write_text(agent.read_text().replace("    needs: verified\n", ""))
    assert "2 failed" in shell("onevoice test garage", tmp_path).stdout

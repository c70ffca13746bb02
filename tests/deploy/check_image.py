"""Carries out the Dockerfile's own instructions in an empty folder, and calls the worker that they make.

Run by .ci/deploy. Debian's Python stands in for the base image's, and its paths move under the folder.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from onevoice.local.caller import Caller
from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import RealtimeServer
from tests.harness import obey
from tests.stack.programs import Program, settings_for

TOP = Path(__file__).parents[2]
# What a builder needs to reach its package index and the model hub.
NETWORK = re.compile(
    r"PIP_(CERT|INDEX_URL|DEFAULT_TIMEOUT)|HF_HUB_\w+|SSL_CERT_\w+|\w+_CA_BUNDLE|(?i:\w+_proxy)"
)


class Image:
    def __init__(self, root):
        self.root, self.cwd, self.user = root, root, None
        (root / "bin").mkdir()
        (root / "bin/python").symlink_to("/usr/bin/python3")
        self.env = {"PATH": f"{root}/bin:/usr/bin:/bin", "HOME": str(root / "root")}
        self.commands = {}

    def build(self):
        text = re.sub(r"(?<=[\s=])/(opt|src|home)\b", rf"{self.root}/\1", (TOP / "Dockerfile").read_text())
        for line in re.sub(r"\\\n|^#.*", "", text, flags=re.MULTILINE).splitlines():
            if line:
                instruction, rest = line.split(" ", 1)
                getattr(self, f"_{instruction.lower()}")(rest)

    def _from(self, _):
        # A new stage has nothing of the last one but what it copies.
        for folder in ("src", "root"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        if (self.root / "opt").exists():
            (self.root / "opt").rename(self.root / "built")
        self.cwd = self.root

    def _env(self, pairs):
        self.env |= dict(pair.replace("$PATH", self.env["PATH"]).split("=", 1) for pair in shlex.split(pairs))

    def _workdir(self, path):
        self.cwd = Path(path)
        self.cwd.mkdir(parents=True, exist_ok=True)

    def _copy(self, words):
        match words.split():
            case ["--from=build", source, target] if source == str(self.root / "opt"):
                (self.root / "built").rename(target)
            case [".", "."]:
                rules = (TOP / ".dockerignore").read_text().split("\n")
                hidden = shutil.ignore_patterns(*(rule[3:] for rule in rules if rule.startswith("**/")))
                for name in (rule[1:] for rule in rules if rule.startswith("!")):
                    (self.cwd / name).parent.mkdir(exist_ok=True)
                    if (TOP / name).is_dir():
                        shutil.copytree(TOP / name, self.cwd / name, ignore=hidden)
                    else:
                        shutil.copy(TOP / name, self.cwd / name)
            case [source, "."]:
                shutil.copy(TOP / source, self.cwd)
            case _:
                raise NotImplementedError(words)

    def _run(self, command):
        if account := re.fullmatch(r"useradd --uid (\d+) --create-home (\w+)", command):  # not on this host
            self.env["HOME"] = str(self.root / "home" / account[2])
            os.makedirs(self.env["HOME"])
            os.chown(self.env["HOME"], int(account[1]), int(account[1]))
        else:
            network = {name: value for name, value in os.environ.items() if NETWORK.fullmatch(name)}
            subprocess.run(["sh", "-c", command], cwd=self.cwd, env=network | self.env, check=True)

    def _user(self, uid):
        self.user = int(uid)

    def _healthcheck(self, words):
        self.commands["health"] = json.loads(words.partition("CMD")[2])

    def _entrypoint(self, words):
        self.commands["entry"] = json.loads(words)

    def start(self, *command, **settings):
        who = {"user": self.user, "group": self.user, "extra_groups": []}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return asyncio.create_subprocess_exec(*command, cwd=self.cwd, env=self.env | settings, **who, **pipes)

    async def status(self, *command, **settings):
        return (await Program(await self.start(*command, **settings)).finished())[0]


@pytest.fixture
def image():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        built = Image(Path(folder))
        built.build()
        yield built


@pytest.mark.timeout(900)
async def test_the_images_steps_make_an_unprivileged_worker_that_needs_no_model_hub(image, livekit):
    assert image.user
    assert (
        await image.status("python", "-c", "import importlib.util as u; assert not u.find_spec('piper')") == 0
    )
    multilingual = (
        "import onevoice.tools.knowledge.embeddings as e;e.embedder(e.MULTILINGUAL_EMBEDDING_MODEL)"
    )
    assert await image.status("python", "-c", multilingual, HF_HUB_OFFLINE="1") == 0
    folder = shutil.copytree(TOP / "prompts/loan", image.root / "mounted/lender")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = {"ONEVOICE_PORT": str(probe.getsockname()[1])}
    assert await image.status(*image.commands["health"], **port) != 0

    async with RealtimeServer(Rule(obey(seconds=0.3)), key="key") as model:
        settings = settings_for(livekit, model) | port | {"HF_HUB_OFFLINE": "1"}
        worker = Program(await image.start(*image.commands["entry"], "start", folder, **settings))
        try:
            await worker.logged("registered")
            assert await image.status(*image.commands["health"], **port) == 0
            async with Caller(livekit, "lender") as caller:
                await caller.until(lambda: caller.replies)
            assert "Harbor Lending" in caller.replies[0]
        finally:
            if worker.process.returncode is None:
                worker.process.send_signal(signal.SIGTERM)
            assert await worker.finished() == (0, "")
    assert await image.status(*image.commands["entry"], "console", "--help") == 0

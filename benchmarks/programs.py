"""Runs `onevoice` as a user would, in a process of its own."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SETTINGS = ("LIVEKIT_", "OPENAI_", "AZURE_OPENAI_", "GOOGLE_", "ONEVOICE_", "SENTRY_")


@dataclass(frozen=True)
class Started:
    seconds: float
    found: str


@dataclass(frozen=True)
class Onevoice:
    """It has these settings, and none of the user's own."""

    folder: Path
    settings: Mapping[str, str]

    def given(self, **more: str) -> "Onevoice":
        return Onevoice(self.folder, {**self.settings, **more})

    def run(self, *words: object, typed: str = "", expect: str = "", status: int = 0) -> None:
        with self._process(words) as process:
            output, _ = process.communicate(typed)
        if process.returncode != status or expect not in output:
            sys.exit(f"{words} gave {process.returncode}, where {expect!r} was expected:\n{output[-2000:]}")

    @contextmanager
    def started(self, *words: object, until: str) -> Iterator[Started]:
        """Runs on after it has printed something that matches `until`."""
        began, output = time.perf_counter(), ""
        with self._process(words) as process:
            assert process.stdout
            try:
                for line in process.stdout:
                    output += line
                    if found := re.search(until, line):
                        break
                else:
                    sys.exit(f"{words} ended before it printed {until!r}:\n{output[-2000:]}")
                threading.Thread(target=process.stdout.read, daemon=True).start()
                yield Started(time.perf_counter() - began, found[0])
            finally:
                process.terminate()

    def seconds_until(self, until: str, *words: object) -> float:
        with self.started(*words, until=until) as started:
            return started.seconds

    def _process(self, words: tuple[object, ...]) -> "subprocess.Popen[str]":
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "onevoice", *map(str, words)],
            cwd=self.folder,
            env={**inherited, "XDG_DATA_HOME": str(self.folder), **self.settings},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

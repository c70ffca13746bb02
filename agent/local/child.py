"""Child processes that cannot outlive this one, even if it is killed.

Each runs under this file as a script, which ends it when the pipe from the parent closes.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO

GRACE = 2.0  # seconds between asking a child to end and killing it


@contextmanager
def child(
    command: Sequence[str], environment: Mapping[str, str], output: IO[bytes] | int
) -> Iterator["subprocess.Popen[bytes]"]:
    # In a session of its own, so that Ctrl-C reaches the parent alone and things stop in order.
    guard = subprocess.Popen(
        [sys.executable, "-I", __file__, *command],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )
    try:
        yield guard
    finally:
        guard.communicate()


def _guard(command: Sequence[str]) -> int:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def end_with_parent() -> None:
        os.read(0, 1)
        process.terminate()
        threading.Event().wait(GRACE)
        process.kill()

    threading.Thread(target=end_with_parent, daemon=True).start()
    return process.wait()


if __name__ == "__main__":
    sys.exit(_guard(sys.argv[1:]))

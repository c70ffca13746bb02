"""Runs a benchmark in a network namespace with no way out.

python benchmarks/netns.py COMMAND...   # any command
netns.enter()                           # first thing in a benchmark's `main`
"""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

_INSIDE = "ONEVOICE_BENCHMARK_NAMESPACE"
# libwebrtc ignores `lo`, so one end of a pair that leads nowhere gets a loopback address.
_SET_UP = """
ip link set lo up
ip link add near type veth peer name far
ip address add 127.9.0.1/32 dev near scope global
ip link set near up
ip link set far up
exec "$@"
"""


def enter() -> None:
    """Starts this program again inside a closed namespace, unless it is in one already."""
    if not inside():
        run([sys.executable, *sys.orig_argv[1:]])


def inside() -> bool:
    names = {name for _, name in socket.if_nameindex()}
    return _INSIDE in os.environ and {"near", "far"} <= names


def run(command: Sequence[str]) -> NoReturn:
    """Replaces this process with `command`, in a new namespace."""
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
    for program, package in (("unshare", "util-linux"), ("ip", "iproute2")):
        if shutil.which(program, path=path) is None:
            sys.exit(f"A closed network namespace needs Linux and `{program}` (from {package}).")
    # A proxy cannot be reached from inside, and models must come from the cache.
    env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    env |= {"PATH": path, _INSIDE: "1", "HF_HUB_OFFLINE": "1"}
    trial = subprocess.run(["unshare", "-rn", "true"], env=env, capture_output=True, text=True)
    if trial.returncode:
        sys.exit(f"This system refuses a network namespace: {trial.stderr.strip()}")
    os.execvpe("unshare", ["unshare", "-rn", "sh", "-ec", _SET_UP, "sh", *command], env)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    run(sys.argv[1:])

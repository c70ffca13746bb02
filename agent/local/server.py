"""A real LiveKit server that is reachable from this machine alone."""

import asyncio
import json
import os
import secrets
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from livekit import api

from onevoice.errors import Problem
from onevoice.local.child import child
from onevoice.settings import LiveKit

LOOPBACK = "127.0.0.1"
START_TIMEOUT = 30.0
CHECK_EVERY = 0.25  # seconds


@contextmanager
def livekit_server(binary: Path, **more: Any) -> Iterator[LiveKit]:
    """On free ports and with a fresh secret. `more` adds to the server's configuration."""
    _check_interfaces()
    port, media_port, stun_port = _free_ports(socket.SOCK_STREAM, socket.SOCK_DGRAM, socket.SOCK_DGRAM)
    livekit = LiveKit(f"ws://{LOOPBACK}:{port}", "onevoice", secrets.token_urlsafe(32))
    # LiveKit's own --dev listens on every interface and names public STUN hosts.
    config = {
        "port": port,
        "bind_addresses": [LOOPBACK],
        "keys": {livekit.key: livekit.secret},
        "logging": {"level": "error"},
        "rtc": {
            "node_ip": LOOPBACK,
            "use_external_ip": False,
            "use_ice_lite": True,
            "enable_loopback_candidate": True,
            "ips": {"includes": [f"{LOOPBACK}/32"]},
            "udp_port": media_port,
            "tcp_port": 0,
            # Any entry displaces the public ones. Clients discard media from a STUN server's port.
            "stun_servers": [f"{LOOPBACK}:{stun_port}"],
        },
    }
    # The server takes settings from many variables, such as REDIS_HOST, so it inherits almost none.
    environment = {
        name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ
    }
    environment["LIVEKIT_CONFIG"] = json.dumps(config | more)
    with tempfile.TemporaryFile() as output, child([str(binary)], environment, output) as process:
        deadline = time.monotonic() + START_TIMEOUT
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                output.seek(0)
                last = output.read().decode(errors="replace").strip().splitlines()[-1:]
                raise Problem(f"{binary} did not start: {''.join(last) or 'it printed nothing'}")
            time.sleep(0.02)
        yield livekit


async def until_stopped(livekit: LiveKit) -> None:
    """Returns once a server that `livekit_server` started no longer listens."""
    while True:
        await asyncio.sleep(CHECK_EVERY)
        if not await asyncio.to_thread(_listening, urlsplit(livekit.url).port or 0):
            return


def token(
    livekit: LiveKit,
    room: str,
    identity: str,
    *,
    agent: str | None = None,
    metadata: Mapping[str, Any] | None = None,
    kind: api.AccessToken.ParticipantKind = "standard",
) -> str:
    """If joining creates the room, LiveKit dispatches `agent` to it with `metadata`."""
    access = api.AccessToken(livekit.key, livekit.secret).with_identity(identity).with_kind(kind)
    access.with_grants(api.VideoGrants(room_join=True, room=room))
    if agent:
        dispatch = api.RoomAgentDispatch(
            agent_name=agent, metadata=json.dumps(metadata) if metadata else "", restart_policy=api.JRP_NEVER
        )
        access.with_room_config(api.RoomConfiguration(agents=[dispatch]))
    return access.to_jwt()


def new_room() -> str:
    return f"call-{secrets.token_hex(6)}"


def _free_ports(*kinds: socket.SocketKind) -> list[int]:
    with ExitStack() as held:
        probes = [held.enter_context(socket.socket(type=kind)) for kind in kinds]
        for probe in probes:
            probe.bind((LOOPBACK, 0))
        return [probe.getsockname()[1] for probe in probes]


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def _check_interfaces() -> None:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup} - {"lo"}
    families = {
        address.family
        for name, addresses in psutil.net_if_addrs().items()
        if name in up
        for address in addresses
    }
    if sys.platform == "linux" and families.isdisjoint({socket.AF_INET, socket.AF_INET6}):
        raise Problem(
            "no network interface but loopback is up, and WebRTC will not use that one. Bring up any other; "
            "it need not lead anywhere. `onevoice chat` works without one"
        )

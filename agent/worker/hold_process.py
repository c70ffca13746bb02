"""Runs `hold_player.py` while anyone waits.

The player leaves each room while the caller is still publishing in it, and LiveKit's native client then keeps
half a MiB for good (rust-sdks#1378). So it has a process of its own, which is replaced from time to time.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

MOST_CALLERS = 100  # in the life of one process

Report = Literal["caller_left", "out"]  # "out": the player is no longer in the room, for whatever reason


class Player:
    """One caller's share of the process."""

    def __init__(self, process: asyncio.subprocess.Process, caller: str) -> None:
        self._process, self._caller = process, caller
        self.reports: asyncio.Queue[Report] = asyncio.Queue()

    def do(self, verb: str, *arguments: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps([self._caller, verb, arguments], default=str).encode() + b"\n")


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process, self.served = process, 0
        self.players: dict[str, Player] = {}
        self.reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        assert self.process.stdout
        async for line in self.process.stdout:
            caller, report = json.loads(line)
            if player := self.players.get(caller):
                player.reports.put_nowait(report)
        for player in self.players.values():
            player.reports.put_nowait("out")
        await self.process.wait()


class HoldProcesses:
    def __init__(self) -> None:
        self._latest: _Process | None = None
        self._starting = asyncio.Lock()

    @asynccontextmanager
    async def player(self) -> AsyncIterator[Player]:
        async with self._starting:
            if not self._latest or self._latest.served >= MOST_CALLERS or self._latest.reading.done():
                self._latest = _Process(await _start())
        own = self._latest
        own.served += 1
        name = str(own.served)
        own.players[name] = player = Player(own.process, name)
        try:
            yield player
        finally:
            player.do("leave")
            del own.players[name]
            if not own.players:
                self._latest = None if self._latest is own else self._latest
                assert own.process.stdin
                own.process.stdin.close()
                await own.reading


async def _start() -> asyncio.subprocess.Process:
    pipe = asyncio.subprocess.PIPE
    # In a group of its own, so that Ctrl-C reaches the worker alone, which goes on holding while it drains.
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "onevoice.worker.hold_player"),
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.DEVNULL,
        process_group=0,
    )

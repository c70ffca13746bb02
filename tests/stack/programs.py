"""Runs Onevoice's commands as a user would: as programs, in a folder of their own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

import psutil


class Program:
    def __init__(self, process):
        self.process, self.log = process, ""
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stderr:
            self.log += line.decode()
            print(line.decode(), end="")
            self._news.set()
        self._news.set()

    async def logged(self, words):
        while words not in self.log:
            assert not self._reader.done(), f"it ended without {words!r}:\n{self.log}"
            self._news.clear()
            await self._news.wait()

    async def finished(self):
        """Its exit status and its output."""
        output = await self.process.stdout.read()
        await self._reader
        return await self.process.wait(), output.decode()

    def listening(self):
        return [
            each.laddr
            for each in psutil.Process(self.process.pid).net_connections()
            if each.status == "LISTEN"
        ]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@asynccontextmanager
async def python(*arguments, cwd, typed="", **settings):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *map(str, arguments),
        cwd=cwd,
        env=os.environ | settings,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )
    process.stdin.write(typed.encode())
    process.stdin.close()
    program = Program(process)
    try:
        yield program
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await program.finished()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def onevoice(*arguments, **options):
    return python("-m", "onevoice", *arguments, **options)


def settings_for(livekit, model):
    return {
        "LIVEKIT_URL": livekit.url,
        "LIVEKIT_API_KEY": livekit.key,
        "LIVEKIT_API_SECRET": livekit.secret,
        "OPENAI_API_KEY": "key",
        "OPENAI_BASE_URL": model.url,
        "ONEVOICE_PORT": "0",
        "ONEVOICE_REJOIN_SECONDS": "0",
    }

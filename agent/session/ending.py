"""How a call ends: the last words, the writes that must finish, and a limit on each step."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib import resources
from typing import TYPE_CHECKING

from livekit.agents import get_job_context
from livekit.agents.utils.audio import audio_frames_from_file
from livekit.agents.voice.events import CloseReason

from onevoice.prompts import phrase
from onevoice.router import commands, entries, events
from onevoice.session.line import Line
from onevoice.session.speaker import RATE

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

LAST_WRITES = 8.0  # seconds
LONGEST_CLOSE = 15.0
LONGEST_APOLOGY = 30.0
IN_FLIGHT = 0.4  # audio that has left us and not yet been heard


class Ending:
    def __init__(self, driver: "Driver", line: Line) -> None:
        self._driver, self._line = driver, line
        self.reason: str | None = None
        # Puts the caller through to a number, and returns "transferred" or why not.
        self.transfer: Callable[[str], Awaitable[str]] | None = None
        driver.handlers[commands.HangUp] = lambda c: self.hang_up(c.reason, apologise=c.apologise)
        driver.handlers[commands.Dial] = lambda command: driver.spawn(self._dial(command))

    def hang_up(self, reason: str, *, apologise: bool = False) -> None:
        self._driver.spawn(self._hang_up(reason, apologise))

    @asynccontextmanager
    async def closing(self, reason: CloseReason) -> AsyncIterator[None]:
        driver = self._driver
        try:
            # When all is calm, an agent's on_exit may still have its say.
            if (
                reason is not CloseReason.USER_INITIATED
                or not driver.router.view.resting
                or driver.router.view.tools_pending
            ):
                await self._finish_writes()
            yield
        finally:
            await self._finish_writes()
            await self._line.aclose()
            await driver.aclose()
            driver.log(entries.CallEnded(self.reason or reason.value))

    async def _finish_writes(self) -> None:
        driver = self._driver
        if not driver.stopped:
            driver.dispatch(events.Closed())
            driver.finish_handles(interrupted=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(driver.until(lambda: not driver.router.view.writing), LAST_WRITES)
            driver.stopped = True
            driver.speaker.close()

    async def _hang_up(self, reason: str, apologise: bool) -> None:
        driver, session = self._driver, self._driver.session
        self.reason, driver.deaf = reason, True
        try:
            if apologise:
                driver.speaker.hush()
                recording = driver.definition.apology or resources.files("onevoice.prompts") / "apology.wav"
                audio = audio_frames_from_file(str(recording), sample_rate=RATE)
                await asyncio.wait_for(session.say(phrase("apology"), audio=audio), LONGEST_APOLOGY)
            if self._line.room:
                await asyncio.sleep(IN_FLIGHT)
        finally:
            if job := get_job_context(required=False):
                session.once("close", lambda _: job.shutdown(reason))
                # Closing waits for the agent's own on_exit, which may be the very thing that hangs.
                asyncio.get_running_loop().call_later(LONGEST_CLOSE, job.shutdown, reason)
            driver.finish_handles()
            session.shutdown(drain=False)

    async def _dial(self, command: commands.Dial) -> None:
        outcome = "failed"
        try:
            outcome = await self.transfer(command.number) if self.transfer else "not_a_phone_call"
        finally:
            self._driver.dispatch(events.TransferEnded(command.name, outcome))

"""Has the TTS voice a reply that is whole but cannot be played yet, such as a draft during its write."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable
from typing import Any

from livekit import rtc
from livekit.agents import utils

from onevoice.livekit_internals.session import HookedSession
from onevoice.session.router_loop import RouterLoop


class VoiceAhead:
    """Its audio is used only if the router releases all of that text, and the same agent is to say it."""

    def __init__(self, session: HookedSession[Any], loop: RouterLoop, text: str) -> None:
        self._session, self.text, self._agent = session, text, session.current_agent
        self._frames = utils.aio.Chan[rtc.AudioFrame]()
        self._error: Exception | None = None
        self._task: asyncio.Task[None] = loop.spawn(self._run())

    def fits(self, text: str) -> bool:
        return text == self.text and self._agent is self._session.current_agent and not self._error

    def cancel(self) -> None:
        self._task.cancel()

    async def replay(self, text: AsyncIterable[str], take: Callable[[rtc.AudioFrame], None]) -> None:
        """Stands in for a run of the agent's `tts_node` on that text."""
        try:
            async for frame in self._frames:
                take(frame)
        finally:
            self.cancel()
        if self._error:
            raise self._error

    async def _run(self) -> None:
        async def text() -> AsyncIterator[str]:
            yield self.text

        try:
            await self._session.run_tts_node(text(), self._frames.send_nowait)
        except Exception as error:
            self._error = error
        finally:
            self._frames.close()

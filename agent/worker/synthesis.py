"""Turns words into audio in the agent's voice, on any family of models, away from the call.

It is a session of its own, with no room, prompt, history or tool, and nobody is ever heard in it.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable, Sequence

from livekit import rtc
from livekit.agents import Agent
from livekit.agents.utils import http_context
from livekit.agents.voice import io
from livekit.agents.voice.turn import TurnHandlingOptions

from onevoice.definition.model import Definition
from onevoice.router.entries import Entry
from onevoice.router.rules import Rules
from onevoice.session.agent_session import AgentSession
from onevoice.worker.audio_gate import RATE

Audio = list[rtc.AudioFrame]


class Unspoken(Exception):
    """No model could say the words."""


async def synthesize(
    texts: Sequence[str], models: Sequence[object], rules: Rules, observe: Callable[[Entry], None]
) -> list[Audio]:
    """`models` must be of no other use. `rules` give the language and the limits."""

    async def speak() -> list[Audio]:
        output, spoken = _Collector(), []
        definition = Definition(rules=rules)
        turns: TurnHandlingOptions = {"interruption": {"resume_false_interruption": False}}
        async with http_context.open():
            session = AgentSession[None](
                llm=models[0], fallbacks=models[1:], rules=definition, turn_handling=turns
            )
            session.output.audio = output
            session.observe(observe)
            try:
                await session.start(Agent(instructions=""))
                for text in texts:
                    output.latest = []
                    await session.say(text, allow_interruptions=False)
                    if session.view.closed or not output.latest:
                        raise Unspoken
                    spoken.append(output.latest)
            finally:
                await session.aclose()
        return spoken

    # Outside the job's context, since a session whose model has failed shuts its job down.
    return await asyncio.create_task(speak(), context=contextvars.Context())


class _Collector(io.AudioOutput):
    """Plays in no time. A model that has strayed from the words is asked again, so the last try counts."""

    def __init__(self) -> None:
        capabilities = io.AudioOutputCapabilities(pause=False)
        super().__init__(label="Collector", capabilities=capabilities, sample_rate=RATE)
        self.latest: Audio = []
        self._growing: Audio = []

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        if not self._growing:
            self.on_playback_started(created_at=time.time())
        self._growing.append(frame)

    def flush(self) -> None:
        self._finish(interrupted=False)

    def clear_buffer(self) -> None:
        self._finish(interrupted=True)

    def _finish(self, *, interrupted: bool) -> None:
        super().flush()
        if self._growing:
            self.latest, self._growing = self._growing, []
            seconds = sum(frame.duration for frame in self.latest)
            self.on_playback_finished(playback_position=seconds, interrupted=interrupted)

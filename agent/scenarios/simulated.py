"""A caller whom a text model plays."""

import asyncio
from collections.abc import Sequence
from typing import Any

from livekit.agents import APIConnectOptions, APIError, llm

from onevoice.errors import Problem
from onevoice.journal.turns import items
from onevoice.models.analysis import failure_of
from onevoice.prompts import phrase
from onevoice.router.entries import Entry
from onevoice.router.items import Message
from onevoice.scenarios.schema import LONGEST_TURN, Scenario

HANG_UP = "[END]"
TIME_LIMIT = 60.0  # seconds for a turn, on top of ONEVOICE_CHAT_TIMEOUT


class SimulatedCaller:
    """It is given its goal, its persona and what was said. It never learns what the scenario expects."""

    def __init__(self, scenario: Scenario, model: llm.LLM[Any], language: str, slower: float = 0) -> None:
        about = {"goal": scenario.goal, "persona": scenario.persona, "language": language}
        self._instructions = phrase("caller_instructions", **about, hang_up=HANG_UP)
        self._model, self._time_limit = model, TIME_LIMIT + slower

    async def reply(self, entries: Sequence[Entry]) -> str | None:
        """None once they hang up. Raises `Problem` if their model fails."""
        options = APIConnectOptions(max_retry=2, timeout=self._time_limit)
        try:
            async with asyncio.timeout(self._time_limit):
                answer = await self._model.chat(
                    chat_ctx=self._context(entries), conn_options=options
                ).collect()
        except (APIError, TimeoutError) as error:
            raise Problem(f"its text model failed ({failure_of(error)})") from None
        if not answer.text:
            raise Problem("its text model wrote nothing")
        # Words before the mark are still said and answered, since they may be a yes that starts a write.
        words = " ".join(answer.text.partition(HANG_UP)[0].split()).strip('"')
        return words[:LONGEST_TURN] if any(map(str.isalnum, words)) else None

    def _context(self, entries: Sequence[Entry]) -> llm.ChatContext:
        """The sides are swapped, and take turns from the agent's on, as many chat templates demand."""
        heard: list[str] = []
        context = llm.ChatContext()
        context.add_message(role="system", content=self._instructions)

        def hear() -> None:
            context.add_message(role="user", content=" ".join(heard) or phrase("caller_hears_nothing"))
            heard.clear()

        for item in items(entries):
            if isinstance(item, Message) and item.role == "assistant" and item.text:
                heard.append(item.text)
            elif isinstance(item, Message) and item.role == "user":
                hear()
                context.add_message(role="assistant", content=item.text)
        hear()
        return context

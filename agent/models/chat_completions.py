"""Runs of the agent's `llm_node`, and those that are begun before the caller's turn has ended."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing

from livekit.agents import llm, utils

from onevoice.models.chat_prompts import Prompt


class Completion:
    """One run. It starts at once, and its chunks wait until they are read."""

    def __init__(self, prompt: Prompt, chunks: AsyncIterator[object]) -> None:
        self.prompt = prompt
        self.text = ""  # so far
        self.usage: list[llm.CompletionUsage] = []  # a server reports it last, so a cancelled run has none
        self._chunks = utils.aio.Chan[object]()
        self.task = asyncio.create_task(self._run(chunks))

    async def __aiter__(self) -> AsyncIterator[object]:
        async for chunk in self._chunks:
            if isinstance(chunk, Exception):
                raise chunk
            yield chunk

    async def _run(self, chunks: AsyncIterator[object]) -> None:
        try:
            async with aclosing(chunks):  # type: ignore[type-var]
                async for chunk in chunks:
                    if isinstance(chunk, str):
                        self.text += chunk
                    elif isinstance(chunk, llm.ChatChunk):
                        self.text += (chunk.delta and chunk.delta.content) or ""
                        self.usage += [chunk.usage] if chunk.usage else []
                    self._chunks.send_nowait(chunk)
        except Exception as error:
            self._chunks.send_nowait(error)
        finally:
            self._chunks.close()


class EarlyCompletions:
    """Nothing of one is read unless the router then asks for just what it was given."""

    def __init__(
        self, start: Callable[[Prompt], Completion], discarded: Callable[[Completion], None]
    ) -> None:
        self._start, self._discarded = start, discarded
        self.running: list[Completion] = []

    def keep_only(self, prompts: Sequence[Prompt]) -> None:
        """Starts those that are missing, and cancels the rest."""
        wanted = [self.take(prompt) or self._start(prompt) for prompt in prompts]
        outdated, self.running = self.running, wanted
        for completion in outdated:
            completion.task.cancel()
            self._discarded(completion)

    def take(self, prompt: Prompt) -> Completion | None:
        if found := next((each for each in self.running if each.prompt.asks_the_same(prompt)), None):
            self.running.remove(found)
        return found

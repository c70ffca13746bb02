"""Plays a mind's reply out as the chunks of a streamed chat completion."""

import asyncio
import json
import math
import re
import time
from collections.abc import AsyncIterator

from onevoice.local.realtime import Call, Json, Profile, Reply, Request, Say
from onevoice.local.realtime.schema import new_id
from onevoice.local.realtime.usage import PromptCache, item_tokens, joined, preamble

REPEAT_SECONDS = 0.02  # between the repeats of an endless reply


class Completion:
    def __init__(self, model: str, reply: Reply, profile: Profile) -> None:
        self._reply, self._profile = reply, profile
        self._head = {
            "id": new_id("chatcmpl"),
            "object": "chat.completion.chunk",
            "created": int(time.time()),
            "model": model,
        }
        self._characters = 0

    async def chunks(self) -> AsyncIterator[Json]:
        reply, calls = self._reply, 0
        yield self._chunk({"role": "assistant", "content": ""})
        for index, part in enumerate(reply.parts):
            if isinstance(part, Say):
                for word in re.findall(r"\s*\S+\s*", f" {part.text}" if index else part.text):
                    yield self._chunk({"content": word})
                continue
            await asyncio.sleep(self._profile.further_call if index else 0)
            for delta in _call_deltas(part):
                yield self._chunk({"tool_calls": [{"index": calls, **delta}]})
            calls += 1
            if part.cut:
                yield self._chunk({}, "length")
                return
        while reply.endless:
            await asyncio.sleep(REPEAT_SECONDS)
            last = reply.parts[-1] if reply.parts else None
            yield self._chunk({"content": f" {last.text if isinstance(last, Say) else 'and so on'}"})
        if reply.hang:
            await asyncio.Event().wait()
        if reply.status == "failed":
            yield {"error": error_of(reply)}
        elif reply.status == "incomplete":
            yield self._chunk({}, "content_filter" if reply.reason == "content_filter" else "length")
        else:
            yield self._chunk({}, "tool_calls" if calls else "stop")

    def usage(self, request: Request, cache: PromptCache) -> Json:
        """The last chunk. Its counts are estimated as on the Realtime server."""
        prompt = joined([preamble(request.instructions, request.tools), *map(item_tokens, request.items)])
        cached = cache.find(prompt)
        cache.keep(prompt)
        written = math.ceil(self._characters / 4)
        usage = {
            "prompt_tokens": len(prompt),
            "completion_tokens": written,
            "total_tokens": len(prompt) + written,
            "prompt_tokens_details": {"cached_tokens": cached},
        }
        return self._head | {"choices": [], "usage": usage}

    def _chunk(self, delta: Json, finish_reason: str | None = None) -> Json:
        functions = [call["function"] for call in delta.get("tool_calls", [])]
        self._characters += len(delta.get("content", "")) + sum(len(f["arguments"]) for f in functions)
        return self._head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}


def error_of(reply: Reply) -> Json:
    code = reply.error or "server_error"
    return {"type": code, "code": code, "message": f"The model failed: {code}.", "param": None}


def _call_deltas(call: Call) -> list[Json]:
    text = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
    opening = {"id": new_id("call"), "type": "function", "function": {"name": call.name, "arguments": ""}}
    halves = text[: len(text) // 2], text[len(text) // 2 :]
    return [opening, *({"function": {"arguments": half}} for half in halves)]

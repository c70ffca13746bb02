"""One response: asks the mind, and plays its reply out as events."""

import asyncio
import itertools
import json
from base64 import b64encode
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .conversation import Spoken
from .mind import BYTES_PER_MS, Call, Json, Reply, Request, Say, Voice, text_of
from .rate_limit import RateLimitExceeded
from .schema import new_id
from .tones import TONE_SECONDS, ToneVoice
from .usage import Tokens, first_that_fits, joined, preamble, usage
from .wire import sleep_until

if TYPE_CHECKING:
    from .connection import Connection

CHUNK_MS = 200
PACE = 8  # audio is sent this many times faster than it plays


class Response:
    def __init__(self, connection: "Connection", options: Json, *, automatic: bool) -> None:
        self.id = new_id("resp")
        self._connection, self._conversation = connection, connection.conversation
        self._options = options
        items = self._conversation.context(options.get("input"))
        start = preamble(options["instructions"], options["tools"])
        tokens = [self._conversation.tokens(item) for item in items]
        first = first_that_fits(connection.query.get("model", ""), start, tokens)
        self._prompt = joined([start, *tokens[first:]])
        self._cached = connection.cache.find(self._prompt)
        self.request = Request(
            instructions=options["instructions"],
            items=items[first:],
            tools=options["tools"],
            tool_choice=options["tool_choice"],
            modalities=options["output_modalities"],
            out_of_band=options.get("conversation") == "none",
            metadata=options.get("metadata", {}),
            automatic=automatic,
        )
        self._output: list[Json] = []
        self._item: Json | None = None  # the one being written
        self._kind = self._text = ""  # "audio", "text" or "call", and its words or arguments so far
        self._started = False
        self._emit("response.created", response=self._body("in_progress"))
        self._refusal: Json | None = None
        try:
            connection.rate_limit.admit()
        except RateLimitExceeded as limit:
            azure = {"type": "invalid_request_error", "code": "inference_rate_limit_exceeded"}
            self._refusal = limit.body() | (azure if connection.azure else {})
        self._task = connection.spawn(self._run(asyncio.get_running_loop().time()))

    def cancel(self, reason: str) -> None:
        # The mind is asked even so: which step of a script comes next must not depend on a race.
        if self._started:
            self._task.cancel()
        else:
            asyncio.get_running_loop().call_soon(self._task.cancel)
        self._finish("cancelled", reason=reason)

    async def _run(self, start: float) -> None:
        self._started = True
        if self._refusal:
            self._finish("failed")
            return
        try:
            reply = await self._ask()
            await asyncio.sleep(0)
            await self._play(reply, start + self._connection.profile.first_output + reply.delay)
        except Exception:
            self._finish("failed", error="server_error")
            raise

    async def _ask(self) -> Reply:
        request = self.request
        if request.forced and all(tool["name"] != request.forced for tool in request.tools):
            return Reply(status="failed", error="invalid_tool_choice")
        ears = getattr(self._connection.mind, "ears", None)
        items = [await self._conversation.understood(item, ears) for item in request.items]
        self.request = replace(request, items=items)
        return await self._connection.mind.respond(self.request)

    async def _play(self, reply: Reply, first_output: float) -> None:
        await sleep_until(first_output)
        self._connection.cache.keep(self._prompt)  # only now has it surely been read
        parts = list(reply.parts)
        if reply.endless and not (parts and isinstance(parts[-1], Say)):
            parts.append(Say("and so on"))
        for index, part in enumerate(parts):
            if isinstance(part, Say):
                await self._say(part, endless=reply.endless and index == len(parts) - 1)
            else:
                if index:
                    await sleep_until(
                        asyncio.get_running_loop().time() + self._connection.profile.further_call
                    )
                self._call(part)
                if part.cut:
                    self._finish("incomplete", reason="max_output_tokens")
                    return
            if isinstance(part, Call) or index < len(parts) - 1 or reply.status == "completed":
                self._close("completed")
        if reply.hang:
            await asyncio.Event().wait()
        elif reply.status == "failed":
            self._finish("failed", error=reply.error or "server_error")
        elif reply.status == "incomplete":
            self._finish("incomplete", reason=reply.reason or "max_output_tokens")
        else:
            self._finish("completed")

    def _call(self, call: Call) -> None:
        self._open("call", type="function_call", name=call.name, call_id=new_id("call"), arguments="")
        self._text = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
        half = len(self._text) // 2
        for delta in (self._text[:half], self._text[half:]):
            self._stream("function_call_arguments.delta", delta=delta)

    async def _say(self, say: Say, *, endless: bool) -> None:
        audible = say.audio and "audio" in self.request.modalities
        item_id = self._open("audio" if audible else "text", type="message", role="assistant", content=[])
        self._stream("content_part.added", part=self._part())
        pause = 0.0
        for again in itertools.count() if endless else [0]:
            async for words, pcm in self._speech(say, audible):
                words = f" {words}" if again else words
                self._text += words
                self._stream("output_audio_transcript.delta" if audible else "output_text.delta", delta=words)
                for at in range(0, len(pcm), CHUNK_MS * BYTES_PER_MS):
                    await sleep_until(pause)
                    chunk = pcm[at : at + CHUNK_MS * BYTES_PER_MS]
                    ms = len(chunk) / BYTES_PER_MS
                    self._conversation.audio_ms[item_id] = self._conversation.audio_ms.get(item_id, 0) + ms
                    self._connection.has_spoken = True
                    self._stream("output_audio.delta", delta=b64encode(chunk).decode())
                    pause = asyncio.get_running_loop().time() + ms / 1000 / PACE
            if endless:
                await asyncio.sleep(TONE_SECONDS / PACE)

    async def _speech(self, say: Say, audible: bool) -> AsyncIterator[tuple[str, bytes]]:
        voice: Voice = getattr(self._connection.mind, "voice", None) or ToneVoice(say.seconds)
        if not audible:
            yield say.text, b""
        else:
            async for piece in voice.speak(say.text):
                yield piece

    def _open(self, kind: str, **fields: Any) -> str:
        item_id = new_id("item")
        self._item = item = {"id": item_id, "object": "realtime.item", "status": "in_progress", **fields}
        self._kind, self._text = kind, ""
        self._emit("response.output_item.added", **self._place(), item=item)
        if self.request.out_of_band:
            self._conversation.out_of_band_ids.add(item_id)
        else:
            self._emit("conversation.item.added", previous_item_id=self._conversation.append(item), item=item)
        return item_id

    def _close(self, status: str) -> None:
        if (item := self._item) is None:
            return
        if self._kind == "call":
            self._stream("function_call_arguments.done", name=item["name"], arguments=self._text)
            item = item | {"status": status, "arguments": self._text}
        else:
            if self._kind == "audio":
                self._stream("output_audio.done")
                self._stream("output_audio_transcript.done", transcript=self._text)
            else:
                self._stream("output_text.done", text=self._text)
            self._stream("content_part.done", part=self._part())
            item = item | {"status": status, "content": [self._part() | {"type": f"output_{self._kind}"}]}
        self._conversation.replace(item)
        self._emit(
            "conversation.item.done", previous_item_id=self._conversation.before(item["id"]), item=item
        )
        self._emit("response.output_item.done", **self._place(), item=item)
        self._output.append(item)
        self._item = None

    def _finish(self, status: str, *, reason: str | None = None, error: str | None = None) -> None:
        if self._connection.responses.pop(self.id, None) is None:
            return
        self._close("incomplete")
        details: Json | None = {"type": status, "reason": reason} if reason else None
        if error:
            kind = "server_error" if error == "server_error" else "invalid_request_error"
            details = {"type": status, "error": {"type": kind, "code": error}}
        if output := joined([self._conversation.tokens(item) for item in self._output]):
            self._connection.cache.keep(self._prompt, output)
        billed = usage(self._prompt, self._cached, output)
        if self._refusal and status == "failed":
            details, billed = {"type": status, "error": self._refusal}, usage(Tokens(), 0, Tokens())
        elif not self._refusal:
            self._connection.rate_limit.spend(billed["total_tokens"])
        frame = self._emit("response.done", response=self._body(status, details, billed))
        if limits := self._connection.rate_limit.report():
            self._emit("rate_limits.updated", rate_limits=limits)
        for item in self._output:
            if ms := self._conversation.audio_ms.get(item["id"]):
                self._conversation.spoken[item["id"]] = Spoken(text_of(item), ms, frame)

    def _body(self, status: str, details: Json | None = None, usage: Json | None = None) -> Json:
        return {
            "id": self.id,
            "object": "realtime.response",
            "status": status,
            "status_details": details,
            "output": list(self._output),
            "conversation_id": None if self.request.out_of_band else self._conversation.id,
            "output_modalities": self._options["output_modalities"],
            "max_output_tokens": self._options["max_output_tokens"],
            "metadata": self._options.get("metadata"),
            "usage": usage,
        }

    def _part(self) -> Json:
        return {"type": self._kind, "transcript" if self._kind == "audio" else "text": self._text}

    def _place(self) -> Json:
        return {"response_id": self.id, "output_index": len(self._output)}

    def _stream(self, name: str, /, **fields: Any) -> None:
        assert self._item is not None
        within = {"call_id": self._item["call_id"]} if self._kind == "call" else {"content_index": 0}
        self._emit(f"response.{name}", **self._place(), item_id=self._item["id"], **within, **fields)

    def _emit(self, name: str, /, **fields: Any) -> int:
        return self._connection.emit(name, **fields)

"""A server of GPT-Live's protocol. Each event, in either direction, must fit the OpenAI SDK's own type.

As on the service, the caller's audio is the clock: nothing is heard or said while none arrives. Speech comes
at the pace at which it plays, and cannot be cancelled. The mind is the backend model. How the voice model
itself behaves is its `Manner`.
"""

import asyncio
import base64
import json
import re
from collections import deque
from dataclasses import dataclass
from typing import Annotated, get_args

from livekit.plugins.openai.realtime import GPTLiveModel
from openai.types import live
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from onevoice.local.realtime import INSTANT, RATE, Call, Request, Say, ToneEars
from onevoice.local.realtime.schema import new_id
from onevoice.prompts import phrase
from tests.live.server import Connection, LiveServer, message

TICK = 100  # ms
FRAME = RATE * 2 * TICK // 1000  # bytes
TURN_OVER = 4  # ticks of silence, after which the model acts on what it heard
INTERRUPTED = 5  # ticks of the caller's speech, after which it stops its own
TRAILING = 10  # ticks of its own silence that it sends, before it sends nothing
APPEND_TOKENS = 500
CLIENT_EVENT, SERVER_EVENT = (
    TypeAdapter(Annotated[get_args(union)[0], Field(discriminator="type")])
    for union in (live.ClientEvent, live.ServerEvent)
)


class Manner:
    """A voice model that passes each turn on, after a word of its own, and says what it is given."""

    transcript_lag = 0  # ticks by which the transcript of its speech trails the audio
    obeys_stop = True

    def passes_on(self, heard):
        return True

    def own_words(self, heard):
        return "Okay."

    def rephrased(self, text):
        return text


class Idle(Manner):
    """It passes nothing on, and says nothing of its own."""

    def passes_on(self, heard):
        return False

    def own_words(self, heard):
        return ""


class GPTLiveServer(LiveServer):
    PATH = "/v1/live/sessions"

    def __init__(self, mind, profile=INSTANT, key=None, *, manner=None, voice=None):
        super().__init__(mind, profile, key, voice=voice)
        self.manner = manner or Manner()

    def model(self, http, **options):
        """As an adopter makes it, so the side model is found from its address and key."""
        backend = {name: options.pop(name) for name in ("tool_choice",) if name in options}
        return GPTLiveModel(
            base_url=self.url, api_key="test", http_session=http, responses_options=backend, **options
        )

    def connection(self, wire, request):
        return GPTLiveConnection(self, wire)


@dataclass
class _Turn:
    began: int
    pcm: bytes = b""
    words: str = ""  # as far as they have been transcribed
    loud: int = 0  # ticks
    quiet: int = 0
    scripted: bool = False


class GPTLiveConnection(Connection):
    def __init__(self, server, wire):
        super().__init__(server, wire)
        self.spoken = []  # each text that it has begun to say, whether or not anyone heard it
        self._now = 0  # ms
        self._input = b""
        self._turn = None
        self._output, self._words = bytearray(), deque()  # still to be sent. Each word has its span
        self._silent = TRAILING
        self._items, self._open_calls, self._delegations = [], set(), []

    def emit(self, kind, **fields):
        event = {"type": kind, **fields} | ({} if "audio.delta" in kind else {"event_id": new_id("event")})
        assert not _unknown(SERVER_EVENT.validate_python(event))
        self.wire.send(event)

    def fail(self, code, kind="invalid_request_error"):
        self.emit("error", error={"type": kind, "code": code, "message": code})

    def close(self, reason):
        self.emit("session.closed", reason=reason, session=self.session, usage={"seconds": self._now / 1000})
        self.wire.close(1000)

    async def receive(self, text):
        event = json.loads(text)
        try:
            problem = _unknown(CLIENT_EVENT.validate_python(event, strict=True)) or self._problem(event)
        except ValidationError as error:
            problem = str(error)
        if problem:
            self.refuse("invalid_event", problem)
            self.fail("invalid_event")
        elif event["type"] == "session.input_audio.append":
            self._input += base64.b64decode(event["audio"])
            while len(self._input) >= FRAME:
                frame, self._input = self._input[:FRAME], self._input[FRAME:]
                await self._tick(frame)
        else:
            self.keep(event)
            await self._handle(event)

    def _problem(self, event):
        kind = event["type"]
        if (kind == "session.start") == bool(self.session):
            return "session.start comes first, and once"
        by_client = self.session and self.session["delegation"]["type"] == "client"
        if kind.startswith("response.") and by_client:
            return f"{kind} needs Responses delegation"
        if kind == "response.create" and self._open_calls:
            return "a function call has no output"
        if "content" in event:
            if len(event["content"].encode()) / 2 > APPEND_TOKENS or not event["content"].strip():
                return "an append has from 1 to 500 tokens"
            if event.get("delegation_id", "") not in (None, *(self._delegations if by_client else ())):
                return "no such client delegation"
        return None

    async def _handle(self, event):
        match event["type"].removeprefix("session."):
            case "start":
                self.session = event["session"] | {"id": new_id("live"), "expires_at": 0, "status": "active"}
                for item in self.session.get("input", []):
                    self._items.append(
                        message(item["role"].replace("developer", "system"), item["content"][0]["text"])
                    )
                self.emit("session.started", session=self.session)
            case "update":
                self.session["delegation"]["responses"] |= event["session"]["delegation"]["responses"]
                self.emit("session.updated", session=self.session)
            case "input_audio.mute" | "input_audio.unmute":
                self.emit(f"{event['type']}d")
            case "instructions.append" | "thinking.append" | "commentary.append":
                self.emit(f"{event['type']}ed", start_ms=self._now, end_ms=self._now)
                if event["content"] == phrase("voice_stop") and self.server.manner.obeys_stop:
                    self._stop()
                elif "commentary" in event["type"]:
                    told = re.findall(r'^Say: (".*")$', event["content"], re.MULTILINE)
                    await self.say(
                        self.server.manner.rephrased(" ".join(map(json.loads, told)) or event["content"])
                    )
            case "response.item.create":
                self._open_calls.discard(event["item"]["call_id"])
                self._items.append(event["item"])
            case "response.create":
                self.spawn(self._run_backend())
            case "close":
                self.close("close_requested")

    async def _tick(self, frame):
        await self._listen(frame)
        self._speak()
        self._now += TICK
        if self._now % 15_000 == 0:
            self.emit("session.usage.updated", usage={"seconds": self._now / 1000})

    # Hearing

    async def hear(self, text, speaking=0.0, transcript=True, transcript_delay=None, transcript_fails=False):
        words = (text if transcript is True else transcript or "").split() * (not transcript_fails)
        for word in words:
            began = self._now
            await asyncio.sleep(speaking / len(words))
            self._transcribe(f" {word}", began, transcript_delay)
        await asyncio.sleep(0 if words else speaking)
        if text:
            await self.end_speech(text, transcript=False)

    def start_speech(self):
        """The protocol shows speech only by its transcript, so a caller with no words yet is a space."""
        self._turn = _Turn(self._now, scripted=True)
        self._transcribe(" ", self._now, 0)

    async def end_speech(self, text, transcript=True, transcript_delay=None, *, transcript_fails=False):
        turn, self._turn = self._turn or _Turn(self._now), None
        if transcript and not transcript_fails:
            self._transcribe(text if transcript is True else transcript, turn.began, transcript_delay)
        if len(text.split()) > 1 and not self._is_own(text):
            self._stop()
        self.spawn(self._act_on(text, TURN_OVER * TICK / 1000))

    def _is_own(self, heard):
        """The model knows its own echo."""
        return bool(self.spoken) and heard in self.spoken[-1]

    async def _listen(self, frame):
        ears, turn = self.server.ears, self._turn
        if turn and turn.scripted:
            turn.loud += 1
            self._transcribe(" ", self._now, 0)
        elif ears and any(frame) and (await ToneEars(()).chances([frame]))[0]:
            turn = self._turn = turn or _Turn(self._now)
            turn.pcm, turn.loud, turn.quiet = turn.pcm + frame, turn.loud + 1, 0
            if getattr(ears, "whole_words", False):
                await self._recognise(turn)
        elif turn:
            turn.quiet += 1
            if turn.quiet == 1:
                await self._recognise(turn)
            elif turn.quiet == TURN_OVER:
                self._turn = None
                self.spawn(self._act_on(turn.words, 0))
        if turn and turn.loud >= INTERRUPTED and not turn.quiet:
            self._stop()

    async def _recognise(self, turn):
        words = await self.server.ears.transcribe(turn.pcm)
        if new := words.removeprefix(turn.words):
            self._transcribe(new, self._now if turn.words else turn.began)
            turn.words = words

    def _transcribe(self, text, start, delay=None):
        fields = {"delta": text, "start_ms": start, "end_ms": self._now + TICK}
        delay = self.transcript_delay if delay is None else delay
        asyncio.get_running_loop().call_later(
            delay, lambda: self.emit("session.input_transcript.delta", **fields)
        )

    async def _act_on(self, heard, after):
        await asyncio.sleep(after)
        self._items.append(message("user", heard))
        if self._output:
            return  # it has talked on over a sound that it took for no turn
        manner, target = self.server.manner, self.session["delegation"]["type"]
        await self.say(manner.own_words(heard))
        if manner.passes_on(heard):
            self._delegations.append(new_id("delegation"))
            delegation = {"id": self._delegations[-1], "type": "delegation", "target": target}
            self.emit("session.delegation.created", delegation=delegation, offset_ms=self._now)
            if target == "responses":
                await self._run_backend()

    # Speaking

    async def say(self, text):
        if not text:
            return
        self.spoken.append(text)
        self._items.append(message("assistant", text))
        if not self._output:
            self._output += bytes(round(self.server.profile.first_output * 1000 / TICK) * FRAME)
        async for piece, pcm in self.server.voice.speak(text):
            words, at = piece.split(), self._now + len(self._output) * TICK // FRAME
            each = len(pcm) * TICK / FRAME / max(len(words), 1)
            self._words += [
                (f" {w}", round(at + n * each), round(at + (n + 1) * each)) for n, w in enumerate(words)
            ]
            self._output += pcm

    def _stop(self):
        self._output.clear()
        self._words = deque(word for word in self._words if word[1] < self._now)

    def _speak(self):
        frame, self._output = self._output[:FRAME], self._output[FRAME:]
        self._silent = 0 if frame else self._silent + 1
        if self._silent <= TRAILING:
            self.emit(
                "session.output_audio.delta", delta=base64.b64encode(frame.ljust(FRAME, b"\0")).decode()
            )
        while self._words and self._words[0][1] < self._now + TICK * (1 - self.server.manner.transcript_lag):
            word, start, end = self._words.popleft()
            self.emit("session.output_transcript.delta", delta=word, start_ms=start, end_ms=end)

    # Responses delegation, which stock LiveKit uses

    async def _run_backend(self):
        config, profile = self.session["delegation"]["responses"], self.server.profile
        if self._open_calls:
            return  # an unanswered call holds up all later work

        def report(kind, **fields):
            self.emit("response.event", delegation_id=self._delegations[-1], event={"type": kind, **fields})

        report("response.created", response={"id": new_id("resp")})
        instructions = config.get("instructions") or self.session.get("instructions", "")
        # A service that forced a tool on each continuation would never speak.
        choice = config.get("tool_choice", "auto") if self._items[-1].get("role") == "user" else "auto"
        reply = await self.server.mind.respond(
            Request(instructions, list(self._items), config.get("tools", []), choice)
        )
        await asyncio.sleep(profile.first_output + reply.delay)
        for part in reply.parts:
            if isinstance(part, Call):
                call = {"type": "function_call", "call_id": new_id("call"), "name": part.name}
                self._items.append(call := call | {"arguments": json.dumps(part.arguments)})
                self._open_calls.add(call["call_id"])
                report("response.output_item.done", item=call | {"id": new_id("fc"), "status": "completed"})
        report(f"response.{reply.status}", response={"id": new_id("resp")})
        await self.say(
            self.server.manner.rephrased(" ".join(p.text for p in reply.parts if isinstance(p, Say)))
        )


def _unknown(value):
    """The first field that the SDK's type lacks. The SDK lets those through, and the service does not."""
    if isinstance(value, BaseModel):
        return next(iter(value.model_extra or ()), None) or _unknown(list(vars(value).values()))
    return next(filter(None, map(_unknown, value)), None) if isinstance(value, list) else None

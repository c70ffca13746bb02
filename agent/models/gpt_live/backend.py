"""The backend for GPT-Live, under client delegation.

Each of the caller's turns goes to the side model, whether or not the voice model passes it on. The side model
calls the tools and writes the reply, as a pipeline's does, and GPT-Live is then asked to say that reply. What
it really says is the response's speech, so that is what the router checks.
"""

import asyncio
import math
import time
from collections.abc import Hashable, Sequence
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from typing import Any

from livekit import rtc
from livekit.agents import llm, utils

from onevoice.livekit_internals.gpt_live import GPTLiveModel, options_of
from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend
from onevoice.models.gpt_live.socket import LONGEST_LAG, LiveSocket
from onevoice.models.gpt_live.voice import Coverage, Saying
from onevoice.models.side_model import SideModel
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.usage import Usage

LATE_DELEGATION = 5.0  # seconds after a turn's words, within which a delegation is taken to be about them


class GPTLiveBackend(ModelBackend):
    abilities = Abilities(cancels=False, rephrases=True)
    _socket: LiveSocket

    def __init__(
        self, model: GPTLiveModel, side: llm.LLM[Any], host: BackendHost, closing: AsyncExitStack
    ) -> None:
        self.name, self._model, self._host = model.model, model, host
        self.capabilities = llm.DuplexRealtimeAdapter(model).capabilities
        self._closing = closing
        self._side = SideModel(side, host, self._from_side)
        self._called_tools: set[str] = set()  # the ids of responses
        self._voicing: dict[str, asyncio.Task[None]] = {}  # by response
        self._begun: dict[str, asyncio.Task[None]] = {}  # those that the router knows of, by item
        self._tasks: set[asyncio.Task[None]] = set()
        self._caller_began: float | None = None  # a turn that is still going on
        self._words_at = -math.inf
        self._unheard: asyncio.TimerHandle | None = None
        # From a rate limit on the voice until it is back. A reply written meanwhile could not be said.
        self._deferred: list[commands.ModelCommand] | None = None

    @property
    def voice(self) -> Hashable:
        return self._model.provider, self.name, options_of(self._model).voice

    def connect(self, options: ConnectOptions) -> None:
        self._socket = LiveSocket(self._model, self, options.quiet_seconds)
        self._side.connect(options)

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        self._socket.abandon()
        self._side.backend.disconnect()
        self._expect_words(False)
        if self._deferred:
            self._deferred.clear()
        voicing, self._voicing, self._caller_began = self._voicing, {}, None
        for task in voicing.values():
            task.cancel()
        self._keep(asyncio.create_task(self._socket.aclose()))
        return list(self._socket.unanswered)

    async def aclose(self) -> None:
        await self._side.backend.aclose()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1.5)
        await self._closing.aclose()

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        for_backend = options_of(self._model).backend.get("instructions")
        self._side.backend.configure("\n\n".join(filter(None, [for_backend, instructions])), tools)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._socket.push_audio(frame)

    def add_message(self, message: llm.ChatMessage) -> None:
        self._side.backend.add_message(message)

    def send_event(self, event: Any) -> None:
        self._socket.plugin.send_event(event)

    def carry_out(self, command: commands.ModelCommand) -> None:
        self._drop_unwanted()
        match command:
            case _ if self._deferred is not None:
                self._deferred.append(command)
            case commands.RequestOutOfBand() if command.words:
                self._host.report(events.ResponseStarted(new := utils.shortuuid("resp_"), command.request_id))
                self._start_voicing(
                    events.ResponseEnded(new), {utils.shortuuid("item_"): command.words}, False
                )
            case commands.CancelResponse() if task := self._voicing.get(command.response_id):
                task.cancel()
            case _:
                self._side.backend.carry_out(command)

    def _drop_unwanted(self) -> None:
        """Such as a holding phrase whose tool has finished, which would keep the voice from the answer."""
        for item_id, task in self._begun.items():
            if not self._host.speech.is_wanted(item_id):
                task.cancel()

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # From the side model to the voice

    def _from_side(self, event: events.Event) -> None:
        if isinstance(event, events.ToolCalled):
            self._called_tools.add(event.response_id)
        elif isinstance(event, events.ResponseEnded):
            texts = self._side.take_texts(event.response_id)
            # Words beside a tool call would hold up the tool, and then the answer, until they had been said.
            if texts and event.status == "completed" and event.response_id not in self._called_tools:
                self._start_voicing(event, texts, True)
                return
            self._called_tools.discard(event.response_id)
            self._forget(texts)
        self._host.report(event)

    def _forget(self, texts: dict[str, str]) -> None:
        for item_id in texts:
            self._side.backend.carry_out(commands.RemoveItem(item_id))

    def _start_voicing(self, ended: events.ResponseEnded, texts: dict[str, str], written: bool) -> None:
        """`written`: by the side model, whose history is to hold what the voice says in its place."""
        (item_id, *others), saying = texts, Saying(" ".join(map(str.strip, texts.values())))
        self._forget(dict.fromkeys(others, ""))

        def done(task: asyncio.Task[None]) -> None:
            self._begun.pop(item_id, None)
            if self._voicing.pop(ended.response_id, None):
                self._voiced(ended, item_id, saying, written=written, cancelled=task.cancelled())

        task = asyncio.create_task(self._voice(ended.response_id, item_id, saying))
        self._voicing[ended.response_id] = self._keep(task)
        task.add_done_callback(done)

    async def _voice(self, response_id: str, item_id: str, saying: Saying) -> None:
        speech, voice = self._host.speech, self._socket.voice
        speech.begin(response_id, item_id, has_audio=True, script=saying.text)
        if not speech.is_wanted(item_id):
            return  # the router has read the text, and it is not to be heard
        self._begun[item_id] = self._voicing[response_id]
        async with aclosing(voice.say(saying, lambda: self._caller_began is not None)) as pieces:
            async for piece in pieces:
                if isinstance(piece, str):
                    speech.add_text(response_id, item_id, piece)
                    for waiting in self._voicing.keys() - {response_id}:  # behind a notice, and not stalled
                        self._host.report(events.ResponseProgressed(waiting))
                else:
                    speech.add_audio(response_id, item_id, piece)
                if not speech.is_wanted(item_id):
                    return
        if self._stopped_for_caller(saying):
            self._announce_caller(overlaps=False)

    def _stopped_for_caller(self, saying: Saying) -> bool:
        return self._caller_began is not None and saying.coverage is not Coverage.TO_THE_END

    def _voiced(
        self, ended: events.ResponseEnded, item_id: str, saying: Saying, *, written: bool, cancelled: bool
    ) -> None:
        speech = self._host.speech
        short = saying.coverage is Coverage.TOO_LITTLE or self._stopped_for_caller(saying)
        if cancelled:
            ended = replace(ended, status="cancelled")
        elif short and speech.is_wanted(item_id):
            ended = replace(ended, status="incomplete", reason="not_said")
        if written and self._side.backend.has_item(item_id):
            self.add_message(llm.ChatMessage(id=item_id, role="assistant", content=[saying.said]))
        speech.end(item_id, complete=ended.status == "completed")
        self._host.report(ended)

    # From the socket

    def started(self) -> None:
        deferred, self._deferred, socket = self._deferred, None, self._socket
        for command in deferred or ():
            if socket.is_open:  # the router may give it up over any of these
                self.carry_out(command)

    def caller_said(self, words: llm.InputTranscriptionCompleted) -> None:
        now, said = time.monotonic(), words.transcript.strip()
        if said:
            self._words_at = now
            self._expect_words(False)
        if self._caller_began is None:
            self._caller_began = now - self._socket.lag
            self._announce_caller(overlaps=self._socket.voice.is_asked)
        self._host.words_so_far(None if words.is_final else said)
        if words.is_final and not said:
            self._caller_began = None
            self._host.report(events.CallerStopped(noise=0.0))
        elif words.is_final:
            self._caller_began = None
            self.add_message(llm.ChatMessage(id=words.item_id, role="user", content=[said]))
            self._host.report(events.CallerFinished(words.item_id, answered=False))
            self._host.report(events.CallerTranscribed(words.item_id, said))

    def delegated(self, words: str) -> None:
        """It comes well before the silence that ends the turn, so the side model can start early."""
        if words.strip():
            self._side.backend.expect_turn(words.strip())
        elif time.monotonic() - self._words_at > LATE_DELEGATION and not self._voicing:
            self._expect_words(True)

    def billed(self, seconds: float) -> None:
        self._host.report(events.Billed(Usage(self.name, seconds=seconds)))

    def limited(self, limit: events.RateLimited) -> None:
        self._deferred = self._deferred or []
        self._host.report(limit)

    def relayed(self, name: str, event: object) -> None:
        self._host.relay(name, event)

    def lost(self, why: str, *, fatal: bool) -> None:
        self._host.report(events.ConnectionLost(why, fatal))

    def _announce_caller(self, *, overlaps: bool) -> None:
        ago = time.monotonic() - (self._caller_began or time.monotonic())
        self._host.report(events.CallerStarted(cancels=False, seconds_ago=ago, overlaps=overlaps))

    def _expect_words(self, expected: bool) -> None:
        """The model has heard a request. If no transcript of it comes, the caller is asked to repeat it."""
        if self._unheard:
            self._unheard.cancel()
        self._unheard = (
            asyncio.get_running_loop().call_later(LONGEST_LAG, self._no_words) if expected else None
        )

    def _no_words(self) -> None:
        self._host.report(events.CallerStarted(cancels=False, seconds_ago=LONGEST_LAG))
        self._host.report(events.CallerStopped(noise=LONGEST_LAG))

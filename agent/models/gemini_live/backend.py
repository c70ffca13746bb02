"""The backend for Gemini Live, which hears the caller, calls the tools and speaks.

The protocol names no responses. A generation is whatever the model sends until it calls tools, is interrupted
or says that it is complete. It is the router's if one was asked for, and otherwise it answers the caller.
One that is neither, or that the router has cancelled, is dropped, since the model cannot be stopped.
"""

import asyncio
import json
import math
import secrets
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from google.genai import types
from livekit import rtc
from livekit.agents import llm, utils

from onevoice.livekit_internals.gemini import GeminiModel, options_of
from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend
from onevoice.models.gemini_live.caller import Caller
from onevoice.models.gemini_live.outbox import Outbox
from onevoice.models.gemini_live.socket import RATE_LIMIT, GeminiSocket
from onevoice.models.gemini_live.usage import metrics_of, usage_of
from onevoice.prompts import phrase
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.items import ToolCall

RATE = 24_000
EMPTY_WAIT = 1.5  # seconds. Some models say that they are complete after a call, and then go on
BEFORE_CLOSE = 2.0  # seconds before the server closes a connection, at which it is renewed in any case
RECHECK = 0.1  # seconds
CROSSING = 1.0  # seconds within which a message sent over the caller may arrive after they have stopped
NORMAL_ENDS = (None, *map(types.TurnCompleteReason, ("TURN_COMPLETE_REASON_UNSPECIFIED", "NEED_MORE_INPUT")))


class ModelTurn(Enum):
    """As the server sees it. A turn lasts until its speech would have played, and any message ends it."""

    NONE = auto()
    ANSWERS_CALLER = auto()
    OTHER = auto()
    INTERRUPTING = auto()  # we have sent a message, so the next `interrupted` is not the caller's
    INTERRUPTED = auto()  # a `turn_complete` may follow, which ends nothing more

    @property
    def is_open(self) -> bool:
        return self in (ModelTurn.ANSWERS_CALLER, ModelTurn.OTHER)


@dataclass
class _Generation:
    wanted: bool = True
    id: str = field(default_factory=lambda: utils.shortuuid("resp_"))
    item_id: str = field(default_factory=lambda: utils.shortuuid("item_"))
    has_output: bool = False
    has_speech: bool = False
    empty_timer: asyncio.TimerHandle | None = None


def abilities_of(model: GeminiModel) -> Abilities:
    unable = dict.fromkeys(("forces_tools", "out_of_band", "edits_history", "cancels"), False)
    return Abilities(transcribes=model.capabilities.user_transcription, **unable)


class GeminiBackend(ModelBackend):
    def __init__(self, model: GeminiModel, host: BackendHost) -> None:
        self.name, self._model, self._host = model.model, model, host
        self.capabilities, self.abilities = model.capabilities, abilities_of(model)
        self._tag = secrets.token_hex(6)
        self._socket: GeminiSocket | None = None
        self._closing: set[asyncio.Task[None]] = set()

    @property
    def voice(self) -> Hashable:
        return self._model.provider, self.name, options_of(self._model).voice

    @property
    def plugin_session(self) -> llm.RealtimeSession[Any] | None:
        return self._socket.plugin if self._socket else None

    def connect(self, options: ConnectOptions) -> None:
        """The socket opens once there are instructions, since they are part of its setup."""
        self._quiet_seconds = options.quiet_seconds
        self._outbox, self._caller = Outbox(self._tag, self._host.history), Caller(self._host)
        self._turn = ModelTurn.NONE
        self._sent_over_caller_at = -math.inf
        self._more_output = False  # may come of the generation that the server is at
        self._generation: _Generation | None = None
        self._unsent: commands.RequestReply | None = None
        self._early_audio: list[rtc.AudioFrame] = []
        self._setup: tuple[str, list[llm.Tool]] | None = None
        self._timers: list[asyncio.Handle] = []
        self._renewing = False
        self._may_answer = True  # a turn, by itself. It cannot be kept from that, so its answer is dropped

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        self._caller.stop()
        for timer in self._timers:
            timer.cancel()
        self._generation = None
        if socket := self._socket:
            self._socket = None
            socket.abandon()
            self._closing.add(task := asyncio.create_task(socket.aclose()))
            task.add_done_callback(self._closing.discard)
        return [*self._early_audio, *self._caller.unanswered]

    async def aclose(self) -> None:
        if self._closing:
            await asyncio.wait(self._closing, timeout=1.5)

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        before, self._setup = self._setup, (instructions, list(tools))
        if before is None:
            self._timers.append(asyncio.get_running_loop().call_soon(self._open))
        elif self._socket and before != self._setup:
            self._renew()

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        if self._socket and self._socket.set_up:
            self._caller.push_audio(frame, alive_at=self._socket.heard_at)
            self._socket.plugin.push_audio(frame)
            self._send()
        else:
            self._early_audio.append(frame)

    def add_message(self, message: llm.ChatMessage) -> None:
        self._outbox.add_pictures(message)
        self._send_soon()

    def carry_out(self, command: commands.ModelCommand) -> None:
        match command:
            case commands.AddItem():
                self._outbox.add(command.item)
                self._send_soon()
            case commands.RemoveItem():
                self._outbox.remove(command.item_id)
            case commands.RequestReply():
                self._request(command)
            case commands.RequestVerdict():  # with no side model, the transcript decides
                self._host.report(events.ResponseStarted(unasked := _Generation().id, command.request_id))
                self._host.report(events.ResponseEnded(unasked))
            case commands.CancelResponse():
                if (generation := self._generation) and generation.id == command.response_id:
                    self._cancel(generation)
            case commands.PrepareForTurn():
                self._may_answer = command.respond
            case commands.TruncateItem():
                pass  # the router puts it in a note
            case _:
                raise TypeError(f"Gemini Live cannot carry out {type(command).__name__}")

    # To the model

    def _open(self) -> None:
        assert self._setup
        instructions, tools = self._setup
        instructions += "\n\n" + phrase("tagged_messages", tag=self._outbox.tag)
        self._socket = GeminiSocket(self._model, instructions, tools, self, self._quiet_seconds)

    def _begin(self, _: types.LiveServerSetupComplete) -> None:
        """Audio that overtook the history would be answered without it."""
        self._send(first=True)
        early, self._early_audio = self._early_audio, []
        for frame in early:
            self.push_audio(frame)

    def _request(self, request: commands.RequestReply) -> None:
        self._end("cancelled")
        self._generation, self._unsent = _Generation(), request
        self._host.report(events.ResponseStarted(self._generation.id, request.request_id))
        self._send()

    def _cancel(self, generation: _Generation) -> None:
        if self._unsent:
            self._generation = self._unsent = None
        self._report_end(generation, "cancelled")

    def _send_soon(self) -> None:
        """The router's next command may well be a request, which takes these along."""
        asyncio.get_running_loop().call_soon(self._send)

    def _send(self, *, first: bool = False) -> None:
        busy = bool(self._generation or self._turn.is_open or self._outbox.open_calls)
        busy = busy or (self._caller.may_await_answer and not first)
        due = (self._unsent or (self._outbox and not busy)) and not self._renewing
        if not (self._socket and self._socket.set_up and due):
            return
        request, self._unsent = self._unsent, None
        message, item_ids = self._outbox.take(request)
        if self._turn.is_open and isinstance(message, types.LiveClientContent):
            self._turn = ModelTurn.INTERRUPTING
        elif request and self._turn is ModelTurn.NONE:
            self._turn = ModelTurn.OTHER
        if self._caller.active:
            self._sent_over_caller_at = time.monotonic()
        self._socket.send(message)
        for item_id in item_ids:
            self._host.report(events.ItemAccepted(item_id))

    def _renew(self) -> None:
        """The next connection knows the caller's last turn only by its transcript, so that is awaited."""
        self._renewing = True
        if self._caller.awaits_words:
            self._timers.append(asyncio.get_running_loop().call_later(RECHECK, self._renew))
        else:
            self._caller.settle()
            self._host.report(events.ConnectionOutdated())

    # From the model

    def lost(self, why: str, *, fatal: bool) -> None:
        socket, caller = self._socket, self._caller
        if why == RATE_LIMIT:
            # Played again, their turn would be refused again, and nobody would ask them to wait.
            refused = caller.has_gone_quiet
            self._host.report(events.RateLimited(why))
            if refused and self._socket is socket:
                caller.finished(answered=False)
        caller.settle()
        if self._socket is socket:
            self._host.report(events.ConnectionLost(why, fatal))

    def received(self, message: types.LiveServerMessage) -> None:
        """Each report can have the router give this connection up, and then the rest is of no use."""
        socket = self._socket
        for part, handle in (
            (message.setup_complete, self._begin),
            (message.usage_metadata, self._billed),
            (message.tool_call_cancellation, self._calls_cancelled),
            (message.voice_activity, self._voice_activity),
            (message.server_content, self._heard),
            (message.server_content, self._spoke),
            (message.tool_call, self._called),
            (message.server_content, self._completed),
            (message.go_away, self._going_away),
        ):
            if part and self._socket is socket:
                handle(part)  # type: ignore[arg-type]
        self._send()

    def _billed(self, metadata: types.UsageMetadata) -> None:
        usage = usage_of(self.name, metadata)
        self._host.relay("metrics_collected", metrics_of(self._model, usage))
        self._host.report(events.Billed(usage))

    def _calls_cancelled(self, cancellation: types.LiveServerToolCallCancellation) -> None:
        self._outbox.cancelled(cancellation.ids or [])

    def _voice_activity(self, activity: types.VoiceActivity) -> None:
        self._caller.activity(activity.voice_activity_type is types.VoiceActivityType.ACTIVITY_START)

    def _going_away(self, notice: types.LiveServerGoAway) -> None:
        seconds = float((notice.time_left or "0s").removesuffix("s"))
        self._timers.append(
            asyncio.get_running_loop().call_later(max(seconds - BEFORE_CLOSE, 0), self._renew)
        )
        self._host.report(events.ConnectionOutdated(can_wait=True))

    def _heard(self, content: types.LiveServerContent) -> None:
        if content.interrupted:
            by_caller = self._turn is not ModelTurn.INTERRUPTING
            self._turn, self._more_output = ModelTurn.INTERRUPTED, False
            if by_caller and self._message_crossed_answer:
                self._end("cancelled")
                if self._caller.speaking:
                    self._caller.finished(answered=False)
            elif by_caller:
                self._caller.started(cancels=True)
                self._end("cancelled")
        if words := content.input_transcription:
            answering = self._turn is ModelTurn.ANSWERS_CALLER
            self._caller.transcribed(
                words.text or "", finished=bool(words.finished), being_answered=answering
            )

    def _spoke(self, content: types.LiveServerContent) -> None:
        parts = [part for part in (content.model_turn and content.model_turn.parts) or () if not part.thought]
        has_audio, speech = self.capabilities.audio_output, self._host.speech
        texts = [content.output_transcription] if has_audio else parts
        text = "".join(each.text or "" for each in texts if each)
        pcm = b"".join(part.inline_data.data or b"" for part in parts if part.inline_data)
        if not (text.strip() or pcm or (text and self._generation)) or self._output_is_stale:
            if content.model_turn and self._generation:
                speech.progress(self._generation.id)  # it is thinking
            return
        generation = self._current()
        first, generation.has_speech = not generation.has_speech, True
        if not generation.wanted:
            if first and generation is self._generation:  # later, it would be taken to be of the next reply
                self._outbox.add_note("not_heard", heard="")
            return
        if first:
            speech.begin(generation.id, generation.item_id, has_audio=has_audio)
        if text:
            speech.add_text(generation.id, generation.item_id, text)
        if pcm:
            speech.add_audio(generation.id, generation.item_id, rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))

    def _called(self, tool_call: types.LiveServerToolCall) -> None:
        if self._output_is_stale:
            return  # the server is about to cancel them
        generation = self._current()
        self._more_output = False
        self._caller.settle()  # a call can lead to a new connection, which needs these words
        if generation.wanted:
            self._host.speech.end(generation.item_id, complete=True)
        calls = []
        for made in tool_call.function_calls or ():
            ids = utils.shortuuid("item_"), utils.shortuuid("call_")
            calls.append(call := ToolCall(*ids, made.name or "", json.dumps(made.args or {})))
            self._outbox.called(call, made.id, reported=generation.wanted)
        for call in calls if generation.wanted else ():
            self._host.report(
                events.ToolCalled(generation.id, call.id, call.call_id, call.name, call.arguments)
            )
        if self._generation is generation:
            self._end("completed")

    def _completed(self, content: types.LiveServerContent) -> None:
        before, reason = self._turn, content.turn_complete_reason
        if not (content.turn_complete or content.generation_complete):
            return
        self._turn, self._more_output = ModelTurn.NONE if content.turn_complete else before, False
        if before in (ModelTurn.INTERRUPTING, ModelTurn.INTERRUPTED):
            return
        waits = content.waiting_for_input or reason is types.TurnCompleteReason.NEED_MORE_INPUT
        if (
            content.turn_complete
            and before is ModelTurn.NONE
            and self._caller.may_have_finished
            and not waits
        ):
            self._current()  # it has answered them with nothing
            self._turn, self._more_output = ModelTurn.NONE, False
        self._caller.settle()
        if not (generation := self._generation):
            return
        if reason not in NORMAL_ENDS:
            self._end("incomplete", reason and reason.value.lower())
        elif generation.has_output:
            self._end("completed")
        elif not generation.empty_timer:
            generation.empty_timer = asyncio.get_running_loop().call_later(
                EMPTY_WAIT, self._end_empty, generation
            )

    def _end_empty(self, generation: _Generation) -> None:
        if generation is self._generation and not generation.has_output:
            self._end("completed")
            self._send()

    @property
    def _message_crossed_answer(self) -> bool:
        """If so, an interruption is that message's doing: by the server's signal, the caller has stopped."""
        return not self._caller.active and time.monotonic() - self._sent_over_caller_at < CROSSING

    @property
    def _output_is_stale(self) -> bool:
        return self._turn is ModelTurn.INTERRUPTING and self._more_output

    def _current(self) -> _Generation:
        """The generation to which new output belongs."""
        generation, answers = self._generation, False
        if generation is None:
            # More output in a turn that has had its tool calls or its speech is no answer to anything.
            answers = self._caller.speaking or (not self._turn.is_open and self._caller.may_have_spoken)
            generation = self._generation = _Generation(wanted=answers and self._may_answer)
        generation.has_output = self._more_output = True
        if answers or not self._turn.is_open:
            self._turn = ModelTurn.ANSWERS_CALLER if answers else ModelTurn.OTHER
        if answers:
            self._caller.finished(answered=(wanted := generation.wanted))
            if wanted:
                self._host.report(events.ResponseStarted(generation.id))
        return generation

    def _end(self, status: str, reason: str | None = None) -> None:
        generation, self._generation = self._generation, None
        if generation:
            self._report_end(generation, status, reason)

    def _report_end(self, generation: _Generation, status: str, reason: str | None = None) -> None:
        if generation.wanted:
            generation.wanted = False
            self._host.speech.end(generation.item_id, complete=status == "completed")
            self._host.report(events.ResponseEnded(generation.id, status, reason))

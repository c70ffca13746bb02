"""The router's commands go out as events of the Realtime protocol, and the server's events come back."""

import asyncio
import binascii
from collections.abc import Hashable, Sequence
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import llm
from openai.types.realtime.realtime_audio_input_turn_detection import ServerVad

from onevoice.livekit_internals.realtime import OpenAIModel, keep_server_turns, options_of
from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend
from onevoice.models.chat_prompts import is_only_forced
from onevoice.models.openai_realtime.audio_history import AudioHistory
from onevoice.models.openai_realtime.early_replies import EarlyReplies
from onevoice.models.openai_realtime.errors import BUSY, MISSING_REFERENCE, is_fatal, status_details
from onevoice.models.openai_realtime.features import (
    Feature,
    Insertion,
    abilities_without,
    declared,
    refused_in_command,
    refused_in_session,
)
from onevoice.models.openai_realtime.live_transcript import LiveTranscript
from onevoice.models.openai_realtime.retiring import warn_if_retiring
from onevoice.models.openai_realtime.sender import Sender
from onevoice.models.openai_realtime.socket import ProviderSocket
from onevoice.models.openai_realtime.wire import RATE, Json, metrics_of, with_pictures
from onevoice.models.rate_limits import limit_in_error, limit_in_exception, nearness
from onevoice.router import commands, events
from onevoice.router.stored import from_json
from onevoice.router.usage import Usage
from onevoice.tools.builtin import DO_AGAIN

CONFIGURATION = {"output_modalities", "instructions", "tools"}  # the updates that set a session up have one
log = structlog.get_logger(__name__)


def only_transcribe(model: OpenAIModel) -> OpenAIModel:
    model.update_options(
        turn_detection=ServerVad(type="server_vad", create_response=False, interrupt_response=False)
    )
    keep_server_turns(model)  # they are what gets transcribed
    return model


class RealtimeBackend(ModelBackend):
    _socket: ProviderSocket
    _sender: Sender
    _early: EarlyReplies
    _audio_history: AudioHistory

    def __init__(self, model: OpenAIModel, host: BackendHost) -> None:
        self.name, self._model, self._host = model.model, model, host
        self.capabilities = model.capabilities
        self.abilities, declared_lacks = declared(model.capabilities)
        self._live_transcript = LiveTranscript(host.words_so_far, azure=options_of(model).azure)
        self._closing: set[asyncio.Task[None]] = set()
        self._lacks = declared_lacks  # and as any connection of this call has found
        self._out_of_band: set[str] = set()  # responses in progress
        self._in_band: str | None = None  # likewise, on a server that has no others
        self._speech_announced = False
        self._skip_reply = False
        self._wants_early_replies = self._keeps_audio = False
        warn_if_retiring(model)

    @property
    def updates_accepted(self) -> bool:
        return self._socket.updates.settled

    @property
    def voice(self) -> Hashable:
        return self._model.provider, self._model.model, options_of(self._model).voice

    @property
    def plugin_session(self) -> llm.RealtimeSession[Any]:
        return self._socket.plugin

    def connect(self, options: ConnectOptions) -> None:
        self._socket = ProviderSocket(self._model, self, options, self._lacks)
        self._sender = Sender(self._socket, self._lacks, audio_output=self.capabilities.audio_output)
        self._early = EarlyReplies(self._socket, self._sender, self, self._host.report)
        self._audio_history = AudioHistory(self._sender, self._socket.context)
        self._keeps_audio = options.audio_history
        self._early.responses.follows_up = not self._keeps_audio
        # The model's own tool choice holds only for a response that the server starts.
        free = options_of(self._model).tool_choice in (None, "auto")
        server_turns = self._socket.plugin.capabilities.turn_detection and not options.livekit_takes_turns
        self._wants_early_replies = options.early_replies and free and server_turns
        self._out_of_band.clear()
        self._in_band = None
        self._speech_announced = self._skip_reply = False
        if options.look_ahead:
            self._live_transcript.follow(self._socket.plugin, options.look_ahead)

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        self._socket.abandon()
        self._live_transcript.stop()
        self._early.close()
        self._closing.add(task := asyncio.create_task(self._socket.aclose()))
        task.add_done_callback(self._closing.discard)
        return list(self._socket.unanswered)

    async def aclose(self) -> None:
        if self._closing:
            await asyncio.wait(self._closing, timeout=1.5)

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        """Few calls need `do_again`, so it goes with the request that does, if that can have tools."""
        rare = [t for t in tools if t.id == DO_AGAIN and is_only_forced(t) and self.abilities.forces_tools]
        self._sender.on_request = {tool.id for tool in rare}
        self._socket.configure(instructions, [tool for tool in tools if tool not in rare])

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._socket.push_audio(frame)

    def commit_audio(self, *, skip_reply: bool = False) -> None:
        self._skip_reply = skip_reply
        self._socket.commit_audio()

    def add_message(self, message: llm.ChatMessage) -> None:
        self.send_event({"type": "conversation.item.create", "item": with_pictures(message)})

    def turn_over(self, language: str, *, checking_identity: bool) -> None:
        self._early.responses.turn_over()
        if not self._keeps_audio:
            self._audio_history.replace(self._host.history(), language, checking_identity=checking_identity)

    def send_event(self, event: Json) -> None:
        self._socket.send(event)

    def carry_out(self, command: commands.ModelCommand) -> None:
        if isinstance(command, commands.PrepareForTurn):
            # An answer to a read-back or a quiz is seldom a question, and the search tool is there if it is.
            answer_due = isinstance(command.request, commands.RequestVerdict)
            self._live_transcript.paused = answer_due or not command.work_ahead
            self._early.reconsider()
        else:
            self._audio_history.stop_waiting()
        if not (isinstance(command, commands.Request) and self._early.responses.answer(command)):
            self._sender.send(command)

    # From early responses

    def release(self, request: commands.Request, held: Sequence[Json]) -> None:
        created, *rest = held
        self._host.relay("openai_server_event_received", created)
        self._out_of_band.add(response_id := created["response"]["id"])
        self._host.report(events.ResponseStarted(response_id, request.request_id, out_of_band=True))
        for event in rest:
            self._handle(event)

    def wasted(self, response: Json) -> None:
        if usage := self._account_for(response):
            self._host.report(events.Billed(usage))

    # From the socket

    def lost(self, why: str, error: Exception | None) -> None:
        if limit := error and limit_in_exception(error):  # Azure can refuse the handshake
            self._host.report(limit)
        self._host.report(events.ConnectionLost(why))

    def relayed(self, name: str, event: object) -> None:
        self._host.relay(name, event)

    def audio_sent(self, event: Json) -> None:
        if listening := self._wants_early_replies and self.abilities.out_of_band:
            self._early.audio_sent(event)
        self._live_transcript.audio_sent(event, self._early.quiet_ms if listening else 0)

    def context_changed(self) -> None:
        self._early.reconsider()

    def received(self, event: Json) -> None:
        if not self._early.responses.hold(event):
            self._handle(event)

    def _handle(self, event: Json) -> None:
        self._host.relay("openai_server_event_received", event)
        self._audio_history.received(event)
        kind = event["type"]
        if kind.endswith(".delta") and kind.startswith("response."):
            self._delta(event)
        elif kind.startswith("response."):
            self._of_response(event)
        elif kind == "error":
            self._error(event["error"])
        elif kind == "rate_limits.updated":
            if near := nearness(event.get("rate_limits") or ()):
                self._host.report(near)
        else:
            self._live_transcript.received(event)
            self._of_conversation(event)
            self._early.received(event)

    def _of_conversation(self, event: Json) -> None:
        report = self._host.report
        match event["type"]:
            case "input_audio_buffer.speech_started":
                self._speech_announced = True
                report(events.CallerStarted(cancels=self._socket.cancels_on_speech))
            case "input_audio_buffer.committed":
                announced, skip_reply = self._speech_announced, self._skip_reply
                self._speech_announced = self._skip_reply = False
                if not (announced or skip_reply):
                    report(events.CallerStarted(cancels=False))
                automatic = announced and self._socket.responds_to_turns
                report(self._early.turn_ended(events.CallerFinished(event["item_id"], automatic, skip_reply)))
            case "conversation.item.input_audio_transcription.completed":
                if event.get("status") != "in_progress":  # xAI sends its partial transcripts this way
                    item_id, text = event["item_id"], event["transcript"]
                    self._audio_history.transcribed(item_id, text, self._early.words_of(item_id))
                    self._early.transcribed(events.CallerTranscribed(item_id, text))
            case "conversation.item.input_audio_transcription.failed":
                log.warning(
                    "the provider could not transcribe a turn", code=(event.get("error") or {}).get("code")
                )
                self._early.transcribed(events.CallerTranscribed(event["item_id"], None))
            case "conversation.item.deleted":
                self._sender.edited(commands.RemoveItem)
            case "conversation.item.truncated":
                self._sender.edited(commands.TruncateItem)
            case "conversation.item.added" | "conversation.item.created":
                self._accepted(event["item"]["id"])

    def _accepted(self, item_id: str | None) -> None:
        if isinstance(added := self._sender.unanswered.pop(item_id or "", None), commands.AddItem):
            self._host.report(events.ItemAccepted(added.item.id))

    def _of_response(self, event: Json) -> None:
        report, speech, item = self._host.report, self._host.speech, event.get("item", {})
        complete = item.get("status", "completed") == "completed"
        if event["type"] == "response.output_item.added" and event["response_id"] in self._out_of_band:
            self._sender.made_out_of_band(item["id"])
        match event["type"], item.get("type"):
            case "response.created", _:
                request_id = (event["response"].get("metadata") or {}).get("client_event_id")
                ours = self._sender.unanswered.pop(request_id or "", None)
                if isinstance(ours, commands.RequestOutOfBand):
                    self._out_of_band.add(event["response"]["id"])
                elif not self.abilities.out_of_band:
                    self._replace_in_band(event["response"]["id"])
                report(events.ResponseStarted(event["response"]["id"], request_id if ours else None))
            case "response.output_item.added", "message":
                speech.begin(event["response_id"], item["id"], has_audio=True)
            case "response.content_part.added", _ if "audio" not in event["part"]["type"]:
                speech.begin(event["response_id"], event["item_id"], has_audio=False)
            case "response.output_item.done", "message":
                speech.end(item["id"], complete=complete)
            case "response.output_item.done", "function_call":
                call = item["id"], item["call_id"], item["name"], item.get("arguments") or ""
                report(events.ToolCalled(event["response_id"], *call, complete=complete))
            case "response.done", _:
                self._in_band = None if self._in_band == event["response"]["id"] else self._in_band
                self._done(event["response"])

    def _replace_in_band(self, response_id: str) -> None:
        """xAI gives no end to a response that it drops for a caller who goes on."""
        dropped, self._in_band = self._in_band, response_id
        if dropped:
            self._host.speech.close(dropped)
            self._host.report(events.ResponseEnded(dropped, "cancelled"))

    def _delta(self, event: Json) -> None:
        speech, response_id, item_id = self._host.speech, event["response_id"], event.get("item_id", "")
        if event["type"] == "response.output_audio.delta":
            pcm = binascii.a2b_base64(event["delta"])
            speech.add_audio(response_id, item_id, rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
        else:
            speech.add_text(response_id, item_id, event["delta"])

    def _done(self, response: Json) -> None:
        self._out_of_band.discard(response["id"])
        self._host.speech.close(response["id"])
        if usage := self._account_for(response):
            details = status_details(response)
            reason = details.get("reason") or (details.get("error") or {}).get("code")
            self._host.report(events.ResponseEnded(response["id"], response["status"], reason, usage))

    def _account_for(self, response: Json) -> Usage | None:
        """None if its error has ended the connection."""
        error = status_details(response).get("error") or {}
        self._host.relay("metrics_collected", metrics_of(self._model, response))
        if is_fatal(error):
            self._give_up(error.get("code") or error["type"], error)
            return None
        if limit := limit_in_error(error, response_id=response["id"]):
            self._host.report(limit)
        return from_json(Usage, {**(response.get("usage") or {}), "model": self.name})

    # Errors

    def _error(self, error: Json) -> None:
        code, about = error.get("code") or error.get("type") or "error", error.get("event_id") or ""
        report, sender = self._host.report, self._sender
        if limit := limit_in_error(error, request_id=about or next(iter(self._request_ids), None)):
            sender.unanswered.pop(limit.request_id or "", None)
            report(limit)
        elif command := sender.unanswered.pop(about, None):
            self._command_refused(command, code, error)
        elif code == BUSY:
            report(events.RequestRefused(None, busy=True))
        elif code == MISSING_REFERENCE:
            for request in sender.requests:
                if isinstance(request, commands.RequestOutOfBand):
                    sender.unanswered.pop(request.request_id, None)
                    report(events.RequestRefused(request.request_id))
        elif code in ("invalid_tool_call_id", "session_expired"):
            report(events.ConnectionLost(code))
        elif code.startswith("response_cancel_"):
            pass  # a response can end while its cancellation travels
        elif session := self._socket.updates.refused_by(error):
            self._update_refused(session, code, error)
        elif is_fatal(error):
            self._give_up(code, error)
        else:
            log.warning("the provider refused an event", code=code)
            self._socket.expect_updates_accepted()

    @property
    def _request_ids(self) -> list[str]:
        return [request.request_id for request in self._sender.requests]

    def _command_refused(self, command: commands.ModelCommand, code: str, error: Json) -> None:
        if is_fatal(error):
            self._give_up(code, error)
        elif code == "item_create_duplicate_item_id" and isinstance(command, commands.AddItem):
            self._host.report(events.ItemAccepted(command.item.id))
        elif (feature := refused_in_command(command, error)) and self._can_do_without(feature, command):
            self._do_without(feature, error, command)
        elif isinstance(command, commands.Request):
            self._host.report(events.RequestRefused(command.request_id, busy=code == BUSY))
        elif isinstance(command, commands.AddItem):
            self._host.report(events.ConnectionLost(code))
        else:
            log.warning("the provider refused an event", code=code)

    def _update_refused(self, session: Json, code: str, error: Json) -> None:
        if (feature := refused_in_session(session, error)) and self._can_do_without(feature, None):
            self._do_without(
                feature, error, None if session.keys() & CONFIGURATION else self._sender.next_turn
            )
        elif session.keys() & CONFIGURATION or is_fatal(error):
            # The provider's own instructions would stay in force, and they must never take a call.
            self._give_up(code, error)
        else:
            log.warning("the provider refused a change to the session", code=code, param=error.get("param"))
            self._host.report(events.FeatureRefused("session_update", self.abilities))

    def _can_do_without(self, feature: Feature, command: commands.ModelCommand | None) -> bool:
        """Not if it had been left out already. Edits that were sent together are refused together."""
        edit = isinstance(command, commands.RemoveItem | commands.TruncateItem | Insertion)
        return edit or feature not in self._lacks

    def _do_without(self, feature: Feature, error: Json, command: commands.ModelCommand | None) -> None:
        """`command` is the one to carry out in another way. With none, only a new connection will do."""
        new, self.abilities = feature not in self._lacks, abilities_without(self.abilities, feature)
        self._lacks.add(feature)
        if not self.abilities.out_of_band:
            self._early.stop()
        if isinstance(command, commands.PrepareForTurn | commands.TruncateItem):
            self._sender.send(command)
        if new:
            code, param = error.get("code"), error.get("param")
            log.warning("the provider lacks a feature", feature=feature.value, code=code, param=param)
            request_id = command.request_id if isinstance(command, commands.Request) else None
            reconnect = command is None or isinstance(command, commands.AddItem)
            self._host.report(events.FeatureRefused(feature.value, self.abilities, request_id, reconnect))

    def _give_up(self, code: str, error: Json) -> None:
        log.error("the provider refused the session", code=code, param=error.get("param"))
        self._host.report(events.ConnectionLost(code, fatal=True))

"""The router's commands go out as events of the Realtime protocol, and the server's events come back."""

import asyncio
import binascii
from collections.abc import Hashable, Sequence
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import llm
from openai.types.realtime.realtime_audio_input_turn_detection import ServerVad

from onevoice.livekit_internals.realtime import OpenAIModel, is_session_update, keep_server_turns, options_of
from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend
from onevoice.models.openai_realtime.live_transcript import LiveTranscript
from onevoice.models.openai_realtime.socket import ProviderSocket
from onevoice.models.openai_realtime.wire import RATE, Json, metrics_of, to_wire, wire_id, with_pictures
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.items import Message
from onevoice.router.stored import from_json
from onevoice.router.usage import Usage

UNNAMED_CHOICES = (None, "auto", "none", "required")
OUT_OF_BAND_ERRORS = ("invalid_reference_item_id",)
BUSY = "conversation_already_has_active_response"
FATAL = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "invalid_api_key",
    "account_deactivated",
    "billing_hard_limit_reached",
    "invalid_model",
    "missing_model",
    "model_not_found",
    "unsupported_transcription_model",
    "unsupported_audio_transport",
    "unsupported_audio_format",
}
log = structlog.get_logger(__name__)


def only_transcribe(model: OpenAIModel) -> OpenAIModel:
    model.update_options(
        turn_detection=ServerVad(type="server_vad", create_response=False, interrupt_response=False)
    )
    keep_server_turns(model)  # they are what gets transcribed
    return model


class RealtimeBackend(ModelBackend):
    _socket: ProviderSocket

    def __init__(self, model: OpenAIModel, host: BackendHost) -> None:
        self.name, self._model, self._host = model.model, model, host
        self.capabilities = model.capabilities
        self.abilities = Abilities(transcribes=model.capabilities.user_transcription)
        self._live_transcript = LiveTranscript(host.words_so_far, azure=options_of(model).azure)
        self._closing: set[asyncio.Task[None]] = set()
        self._requests: dict[str, commands.Request] = {}  # not yet started
        self._unaccepted: dict[str, str] = {}  # the router's ids by the wire's
        self._replacements: dict[str, str] = {}  # the ids of what stands in for text that was cut short
        self._speech_announced = False
        self._skip_reply = False

    @property
    def voice(self) -> Hashable:
        return self._model.provider, self._model.model, options_of(self._model).voice

    @property
    def plugin_session(self) -> llm.RealtimeSession[Any]:
        return self._socket.plugin

    def connect(self, options: ConnectOptions) -> None:
        self._socket = ProviderSocket(self._model, self, options)
        self._requests.clear()
        self._unaccepted.clear()
        self._replacements.clear()
        self._speech_announced = self._skip_reply = False
        if options.look_ahead:
            self._live_transcript.follow(self._socket.plugin, options.look_ahead)

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        self._socket.abandon()
        self._live_transcript.stop()
        self._closing.add(task := asyncio.create_task(self._socket.aclose()))
        task.add_done_callback(self._closing.discard)
        return list(self._socket.unanswered)

    async def aclose(self) -> None:
        if self._closing:
            await asyncio.wait(self._closing, timeout=1.5)

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        self._socket.configure(instructions, list(tools))

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._socket.push_audio(frame)

    def commit_audio(self, *, skip_reply: bool = False) -> None:
        self._skip_reply = skip_reply
        self._socket.commit_audio()

    def add_message(self, message: llm.ChatMessage) -> None:
        self.send_event({"type": "conversation.item.create", "item": with_pictures(message)})

    def send_event(self, event: Json) -> None:
        self._socket.send(event)

    def carry_out(self, command: commands.ModelCommand) -> None:
        match command:
            case commands.AddItem():
                body = to_wire(command.item)
                self._unaccepted[body["id"]] = command.item.id
                self.send_event({"type": "conversation.item.create", "event_id": body["id"], "item": body})
            case commands.RemoveItem():
                self.send_event(
                    {"type": "conversation.item.delete", "item_id": self._wire_id(command.item_id)}
                )
            case commands.TruncateItem():
                self._truncate(command)
            case commands.PrepareForTurn():
                choice: Any = _tool_choice(command.request) if command.request else None
                named: llm.ToolChoice = {"type": "function", "function": {"name": choice}}
                self._socket.choose(choice if choice in UNNAMED_CHOICES else named)
                self._socket.respond_to_turns(command.respond)
            case commands.Request():
                self._request(command)
            case commands.CancelResponse():
                self.send_event({"type": "response.cancel", "response_id": command.response_id})
            case _:
                raise TypeError(f"a realtime model cannot carry out {type(command).__name__}")

    def _truncate(self, command: commands.TruncateItem) -> None:
        if self.capabilities.audio_output:
            cut = {
                "item_id": command.item_id,
                "content_index": 0,
                "audio_end_ms": int(command.seconds * 1000),
            }
            self.send_event({"type": "conversation.item.truncate", **cut})
            return
        # Only audio can be truncated. So what a TTS said of it goes in after it, and it is deleted.
        heard = to_wire(Message(command.item_id, "assistant", command.heard))
        heard["id"] = self._replacements[command.item_id] = wire_id(f"{command.item_id}/heard")
        self.send_event(
            {"type": "conversation.item.create", "previous_item_id": command.item_id, "item": heard}
        )
        self.send_event({"type": "conversation.item.delete", "item_id": command.item_id})

    def _request(self, request: commands.Request) -> None:
        choice = _tool_choice(request)
        response: Json = {
            "metadata": {"client_event_id": request.request_id},
            "tool_choice": choice if choice in UNNAMED_CHOICES else {"type": "function", "name": choice},
        }
        if isinstance(request, commands.RequestOutOfBand):
            note = to_wire(Message(request.request_id, "system", request.instructions))
            del note["id"]
            context = [
                {"type": "item_reference", "id": self._wire_id(item_id)} for item_id in request.context
            ]
            response |= {"conversation": "none", "input": [*context, note]}
        self._requests[request.request_id] = request
        self.send_event({"type": "response.create", "event_id": request.request_id, "response": response})

    def _wire_id(self, item_id: str) -> str:
        return self._replacements.get(item_id) or wire_id(item_id)

    # From the socket

    def lost(self, why: str) -> None:
        self._host.report(events.ConnectionLost(why))

    def relayed(self, name: str, event: object) -> None:
        self._host.relay(name, event)

    def received(self, event: Json) -> None:
        self._host.relay("openai_server_event_received", event)
        kind = event["type"]
        if kind.endswith(".delta") and kind.startswith("response."):
            self._delta(event)
        elif kind.startswith("response."):
            self._of_response(event)
        elif kind == "error":
            self._error(event["error"])
        else:
            self._live_transcript.received(event)
            self._of_conversation(event)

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
                report(events.CallerFinished(event["item_id"], answered=automatic, skip_reply=skip_reply))
            case "conversation.item.input_audio_transcription.completed":
                if event.get("status") != "in_progress":  # xAI sends its partial transcripts this way
                    report(events.CallerTranscribed(event["item_id"], event["transcript"]))
            case "conversation.item.input_audio_transcription.failed":
                report(events.CallerTranscribed(event["item_id"], None))
            case "conversation.item.added" | "conversation.item.created":
                self._accepted(event["item"]["id"])

    def _accepted(self, item_id: str | None) -> None:
        if accepted := self._unaccepted.pop(item_id or "", None):
            self._host.report(events.ItemAccepted(accepted))

    def _of_response(self, event: Json) -> None:
        report, speech, item = self._host.report, self._host.speech, event.get("item", {})
        complete = item.get("status", "completed") == "completed"
        match event["type"], item.get("type"):
            case "response.created", _:
                request_id = (event["response"].get("metadata") or {}).get("client_event_id")
                ours = self._requests.pop(request_id or "", None)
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
                self._done(event["response"])

    def _delta(self, event: Json) -> None:
        speech, response_id, item_id = self._host.speech, event["response_id"], event.get("item_id", "")
        if event["type"] == "response.output_audio.delta":
            pcm = binascii.a2b_base64(event["delta"])
            speech.add_audio(response_id, item_id, rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2))
        else:
            speech.add_text(response_id, item_id, event["delta"])

    def _done(self, response: Json) -> None:
        details = response.get("status_details")
        details = details if isinstance(details, dict) else {}
        error = details.get("error") or {}
        self._host.speech.close(response["id"])
        self._host.relay("metrics_collected", metrics_of(self._model, response))
        if {error.get("code"), error.get("type")} & FATAL:
            self._error(error)
            return
        reason = details.get("reason") or error.get("code")
        usage = from_json(Usage, {**(response.get("usage") or {}), "model": self.name})
        self._host.report(events.ResponseEnded(response["id"], response["status"], reason, usage))

    def _error(self, error: Json) -> None:
        code, about = error.get("code") or error.get("type") or "error", error.get("event_id") or ""
        report = self._host.report
        if {code, error.get("type")} & FATAL or is_session_update(about):
            # A refused update leaves the provider's own instructions in force, which must never take a call.
            log.error("the provider refused the session", code=code, param=error.get("param"))
            report(events.ConnectionLost(code, fatal=True))
        elif self._requests.pop(about, None):
            report(events.RequestRefused(about, busy=code == BUSY))
        elif code == BUSY:
            report(events.RequestRefused(None, busy=True))
        elif code in OUT_OF_BAND_ERRORS:
            for request in list(self._requests.values()):
                if isinstance(request, commands.RequestOutOfBand):
                    self._requests.pop(request.request_id, None)
                    report(events.RequestRefused(request.request_id))
        elif code == "item_create_duplicate_item_id":
            self._accepted(about)
        elif about in self._unaccepted or code in ("invalid_tool_call_id", "session_expired"):
            report(events.ConnectionLost(code))
        elif not code.startswith("response_cancel_"):  # a response can end while its cancellation travels
            log.warning("the provider refused an event", code=code)


def _tool_choice(request: commands.Request) -> str:
    match request:
        case commands.RequestOutOfBand():
            return "auto" if request.may_call_tools else "none"
        case commands.RequestVerdict():
            return request.tool
        case commands.RequestReply():
            return request.tool_choice
    raise TypeError(f"a realtime model cannot carry out {type(request).__name__}")

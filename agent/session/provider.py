"""The model's side of a call: the router's commands go out as protocol events, and the answers come back."""

import asyncio
import binascii
import time
from collections.abc import Sequence
from typing import Any, Protocol

import structlog
from livekit import rtc
from livekit.agents.metrics import RealtimeModelMetrics
from livekit.plugins.openai import realtime

from onevoice.router import commands, events
from onevoice.router.items import Item, Message
from onevoice.router.stored import from_json
from onevoice.router.usage import Usage
from onevoice.session import private
from onevoice.session.items import to_wire, wire_id
from onevoice.session.link import Json, Link
from onevoice.session.speaker import Speaker, Utterance
from onevoice.session.toolbox import Toolbox

PROGRESS_EVERY = 0.5  # seconds. The router need not see each delta of speech that is already playing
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
}
CONFIGURING = ("session_update_", "tools_update_", "instructions_update_")  # the plugin's event ids
log = structlog.get_logger(__name__)


class Host(Protocol):
    deaf: bool

    def dispatch(self, event: events.Event) -> None: ...
    def relay(self, name: str, event: object) -> None: ...
    def can_voice_text(self) -> bool: ...


class Provider:
    def __init__(
        self,
        models: Sequence[realtime.RealtimeModel],
        host: Host,
        speaker: Speaker,
        toolbox: Toolbox,
        quiet: float,
    ) -> None:
        self.models = list(models)
        self._host, self._speaker, self._toolbox, self._quiet = host, speaker, toolbox, quiet
        self.link: Link | None = None
        self._own_turns = False
        self._early: list[Json] = []  # sent before LiveKit has asked for a session
        self._closing: set[asyncio.Task[None]] = set()
        self._forced: str | None = None
        self._configured: object = None
        self._asks: dict[str, commands.Request] = {}  # not yet started
        self._unaccepted: dict[str, str] = {}  # the router's ids by the wire's
        self._reported_at = 0.0
        self._speech_announced = False

    def open(self, *, own_turns: bool) -> None:
        """LiveKit asks for a session, at the start or for an agent that takes turns differently."""
        changed, self._own_turns = own_turns != self._own_turns, own_turns
        if self.link is None:
            self._connect(0)
            for event in self._early:
                self.send(event)
        elif changed:
            self._host.dispatch(events.ConnectionOutdated())

    def configure(self) -> None:
        offer = self._toolbox.offer
        if self.link and offer and offer != self._configured:
            self._configured = offer
            self.link.configure(offer.instructions, list(offer.tools))

    def send(self, event: Json) -> None:
        (self.link.send if self.link else self._early.append)(event)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        if self.link and not self._host.deaf:
            self.link.push_audio(frame)

    def carry_out(self, command: commands.Command) -> None:
        match command:
            case commands.AddItem():
                self._send_item(command.item)
            case commands.RemoveItem():
                self.send({"type": "conversation.item.delete", "item_id": wire_id(command.item_id)})
            case commands.TruncateItem():
                cut = {
                    "item_id": command.item_id,
                    "content_index": 0,
                    "audio_end_ms": int(command.seconds * 1000),
                }
                self.send({"type": "conversation.item.truncate", **cut})
            case commands.PrepareForTurn():
                self._forced = _tool_choice(command.request) if command.request else None
                self._choose()
            case commands.Request():
                self._ask(command)
            case commands.CancelResponse():
                self.send({"type": "response.cancel", "response_id": command.response_id})
            case commands.Disconnect():
                self._disconnect()
            case commands.Connect():
                unsettled = self.link.unsettled if self.link else ()
                self._connect(command.model)
                for item in command.items:
                    self._send_item(item)
                for _, frame in unsettled:
                    self.push_audio(frame)

    async def aclose(self) -> None:
        self._disconnect()
        if self._closing:
            await asyncio.wait(self._closing, timeout=1.5)

    def _connect(self, index: int) -> None:
        self.link = Link(self.models[index], self, own_turns=self._own_turns, quiet=self._quiet)
        self._configured = None
        self._asks.clear()
        self._unaccepted.clear()
        self._speech_announced = False
        self.configure()
        self._choose()

    def _disconnect(self) -> None:
        self._speaker.close()
        if self.link:
            self.link.abandon()
            self._closing.add(task := asyncio.create_task(self.link.aclose()))
            task.add_done_callback(self._closing.discard)

    def _choose(self) -> None:
        if self.link:
            choice: Any = self._forced
            named = choice not in (None, "auto", "none", "required")
            self.link.choose({"type": "function", "function": {"name": choice}} if named else choice)

    def _send_item(self, item: Item) -> None:
        body = to_wire(item)
        self._unaccepted[body["id"]] = item.id
        self.send({"type": "conversation.item.create", "event_id": body["id"], "item": body})

    def _ask(self, ask: commands.Request) -> None:
        choice = _tool_choice(ask)
        named = choice not in ("auto", "none", "required")
        response: Json = {
            "metadata": {"client_event_id": ask.request_id},
            "tool_choice": {"type": "function", "name": choice} if named else choice,
        }
        if isinstance(ask, commands.RequestOutOfBand):
            note = to_wire(Message(ask.request_id, "system", ask.instructions))
            del note["id"]
            context = [{"type": "item_reference", "id": wire_id(item_id)} for item_id in ask.context]
            response |= {"conversation": "none", "input": [*context, note]}
        self._asks[ask.request_id] = ask
        self.send({"type": "response.create", "event_id": ask.request_id, "response": response})

    # From the link

    def lost(self, why: str) -> None:
        self._host.dispatch(events.ConnectionLost(why))

    def relayed(self, name: str, event: object) -> None:
        if not (self._host.deaf and name == "input_speech_started"):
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
            self._of_conversation(event)

    def _of_conversation(self, event: Json) -> None:
        assert self.link
        dispatch = self._host.dispatch
        match event["type"]:
            case "input_audio_buffer.speech_started":
                self._speech_announced = True
                dispatch(events.CallerStarted(cancels=private.cancels_on_speech(self.link.model)))
            case "input_audio_buffer.committed":
                if not self._speech_announced:
                    dispatch(events.CallerStarted(cancels=False))
                automatic = self._speech_announced and self.link.plugin.capabilities.turn_detection
                self._speech_announced = False
                dispatch(events.CallerFinished(event["item_id"], answered=automatic))
            case "conversation.item.input_audio_transcription.completed":
                dispatch(events.CallerTranscribed(event["item_id"], event["transcript"]))
            case "conversation.item.input_audio_transcription.failed":
                dispatch(events.CallerTranscribed(event["item_id"], None))
            case "conversation.item.added" | "conversation.item.created":
                self._accepted(event["item"]["id"])

    def _accepted(self, item_id: str | None) -> None:
        if accepted := self._unaccepted.pop(item_id or "", None):
            self._host.dispatch(events.ItemAccepted(accepted))

    def _of_response(self, event: Json) -> None:
        dispatch, utterances = self._host.dispatch, self._speaker.utterances
        match event["type"], event.get("item", {}).get("type"):
            case "response.created", _:
                request_id = (event["response"].get("metadata") or {}).get("client_event_id")
                ask = self._asks.pop(request_id or "", None)
                dispatch(events.ResponseStarted(event["response"]["id"], ask.request_id if ask else None))
            case "response.output_item.added", "message":
                utterances[event["item"]["id"]] = Utterance(event["item"]["id"], event["response_id"])
            case "response.content_part.added", _ if utterance := utterances.get(event["item_id"]):
                utterance.has_audio = "audio" in event["part"]["type"]
            case "response.output_item.done", "message" if utterance := utterances.get(event["item"]["id"]):
                utterance.complete = event["item"].get("status", "completed") == "completed"
                utterance.close()
                self._grew(utterance, complete=True)
            case "response.output_item.done", "function_call":
                item = event["item"]
                name, raw = item["name"], item.get("arguments") or ""
                arguments, problem = self._toolbox.arguments(name, raw)
                complete = item.get("status", "completed") == "completed"
                made = (
                    event["response_id"],
                    item["id"],
                    item["call_id"],
                    name,
                    raw,
                    arguments,
                    problem,
                    complete,
                )
                dispatch(events.ToolCalled(*made))
            case "response.done", _:
                self._done(event["response"])

    def _delta(self, event: Json) -> None:
        utterance = self._speaker.utterances.get(event.get("item_id", ""))
        if utterance and event["type"] == "response.output_audio.delta":
            utterance.add_audio(binascii.a2b_base64(event["delta"]))
        elif utterance:
            utterance.add_text(event["delta"])
        now = time.monotonic()
        if (utterance and not utterance.released) or now - self._reported_at > PROGRESS_EVERY:
            self._reported_at = now
            if utterance:
                self._grew(utterance, complete=False)
            else:
                self._host.dispatch(events.ResponseProgressed(event["response_id"]))

    def _grew(self, utterance: Utterance, *, complete: bool) -> None:
        audible = utterance.has_audio or self._host.can_voice_text()
        self._host.dispatch(
            events.SpeechGrew(utterance.response_id, utterance.id, utterance.text, audible, complete)
        )

    def _done(self, response: Json) -> None:
        assert self.link
        details = response.get("status_details")
        details = details if isinstance(details, dict) else {}
        error = details.get("error") or {}
        usage = response.get("usage") or {}
        self._speaker.close(response["id"])
        self._host.relay("metrics_collected", _metrics(self.link.model, response, usage))
        if {error.get("code"), error.get("type")} & FATAL:
            self._error(error)
            return
        reason = details.get("reason") or error.get("code")
        self._host.dispatch(
            events.ResponseEnded(
                response["id"],
                response["status"],
                reason,
                from_json(Usage, {**usage, "model": self.link.model.model}),
            )
        )

    def _error(self, error: Json) -> None:
        code, about = error.get("code") or error.get("type") or "error", error.get("event_id") or ""
        dispatch = self._host.dispatch
        if {code, error.get("type")} & FATAL or about.startswith(CONFIGURING):
            # A refused update leaves the provider's own instructions in force, which must never take a call.
            log.error("the provider refused the session", code=code, param=error.get("param"))
            dispatch(events.ConnectionLost(code, fatal=True))
        elif about in self._asks:
            dispatch(events.RequestRefused(self._asks.pop(about).request_id, busy=code == BUSY))
        elif code == BUSY:
            dispatch(events.RequestRefused(None, busy=True))
        elif code in OUT_OF_BAND_ERRORS:
            for ask in [ask for ask in self._asks.values() if isinstance(ask, commands.RequestOutOfBand)]:
                dispatch(events.RequestRefused(self._asks.pop(ask.request_id).request_id))
        elif code == "item_create_duplicate_item_id":
            self._accepted(about)
        elif about in self._unaccepted or code in ("invalid_tool_call_id", "session_expired"):
            dispatch(events.ConnectionLost(code))
        elif not code.startswith("response_cancel_"):  # a response can end while its cancellation travels
            log.warning("the provider refused an event", code=code)


def _tool_choice(request: commands.Request) -> str:
    if isinstance(request, commands.RequestOutOfBand):
        return "auto" if request.may_call_tools else "none"
    assert isinstance(request, commands.RequestReply | commands.RequestVerdict)
    return request.tool if isinstance(request, commands.RequestVerdict) else request.tool_choice


def _metrics(model: realtime.RealtimeModel, response: Json, usage: Json) -> RealtimeModelMetrics:
    return RealtimeModelMetrics.model_validate(
        {
            "input_token_details": {},
            "output_token_details": {},
            **{name: value for name, value in usage.items() if value is not None},
            "label": model.label,
            "request_id": response["id"],
            "timestamp": time.time(),
            "cancelled": response["status"] == "cancelled",
            "metadata": model.metrics_metadata,
        }
    )

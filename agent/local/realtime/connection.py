"""One client's session: handles its events, and lets a test play the caller or break the line."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from aiohttp import web

from .conversation import Conversation
from .lacks import refuse_lacking
from .listener import Listener
from .mind import Json, Mind
from .response import Response
from .schema import Refusal, audio_of, check_event, check_options, new_id, parse
from .settings import default_session, given, updated
from .wire import Wire

if TYPE_CHECKING:
    from .server import RealtimeServer

T = TypeVar("T")


class Connection:
    """Use it on the server's loop."""

    def __init__(
        self, server: "RealtimeServer", request: web.Request, wire: Wire, mind: Mind, *, azure: bool
    ) -> None:
        self._server, self._wire = server, wire
        self.mind, self.profile, self.rate_limit, self.azure = mind, server.profile, server.rate_limit, azure
        self.lacks, self.cache = server.lacks, server.cache
        self.headers, self.path, self.query = request.headers, request.path, dict(request.query)
        self.session = default_session(getattr(mind, "name", self.query.get("model", "")))
        self.conversation = Conversation()
        self.responses: dict[str, Response] = {}  # in progress
        self.received: list[Json] = []  # as they came, without audio appends
        self.appends = 0
        self.commits: list[float] = []  # of the caller's turns, on the monotonic clock
        self.sent: list[Json] = []  # with the audio of each delta left out
        self.on_event: Callable[[Json], object] | None = server.on_event
        self.has_spoken = False
        self._listener = Listener(self)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._news = asyncio.Event()

    @property
    def open(self) -> bool:
        return self._wire.open

    @property
    def frozen(self) -> bool:
        return self._wire.frozen

    @property
    def items(self) -> list[Json]:
        return self.conversation.items

    @property
    def errors(self) -> list[Json]:
        return [event for event in self.sent if event["type"] == "error"]

    @property
    def active(self) -> Response | None:
        """The response that holds the default conversation."""
        return next((each for each in self.responses.values() if not each.request.out_of_band), None)

    async def until(self, holds: Callable[[], object], timeout: float = 10) -> None:
        """Waits for a condition, trying it after each event in either direction."""
        async with asyncio.timeout(timeout):
            while not holds():
                self._news.clear()
                await self._news.wait()

    async def hear(
        self,
        text: str,
        transcript: bool | str = True,
        transcript_delay: float | None = None,
        speaking: float = 0.0,
        *,
        transcript_fails: bool = False,
    ) -> float:
        """A whole spoken turn with no audio. Returns the monotonic time of its commit."""
        self.start_speech()
        await asyncio.sleep(speaking)
        return await self.end_speech(text, transcript, transcript_delay, transcript_fails=transcript_fails)

    def start_speech(self) -> None:
        self._listener.start_speech()

    async def end_speech(
        self,
        text: str,
        transcript: bool | str = True,
        transcript_delay: float | None = None,
        *,
        transcript_fails: bool = False,
    ) -> float:
        """A transcript is sent only if the session has asked for transcription."""
        return self._listener.end_speech(text, transcript, transcript_delay, transcript_fails)

    def drop(self) -> None:
        """Cuts the socket. Events still on their way are lost."""
        self._wire.drop()

    def freeze(self) -> None:
        self._wire.frozen = True

    def expire(self) -> None:
        self.fatal("session_expired", close=1001)

    def fatal(self, code: str, close: int = 3000) -> None:
        self.emit("error", error=Refusal(code, code.replace("_", " ").capitalize() + ".").body())
        self._wire.close(close)

    def emit(self, name: str, /, **fields: Any) -> int:
        """Sends a server event, and returns its frame's number."""
        if self._wire.live:
            event = {"type": name, "event_id": new_id("event"), **fields}
            self.sent.append(event | {"delta": ""} if name == "response.output_audio.delta" else event)
            self._wire.send(event)
            self._news.set()
        return self._wire.queued

    def announce(self, item: Json) -> None:
        previous = self.conversation.before(item["id"])
        self.emit("conversation.item.added", previous_item_id=previous, item=item)
        self.emit("conversation.item.done", previous_item_id=previous, item=item)

    def respond(self, overrides: Json, *, automatic: bool = False) -> None:
        check_options(overrides, "response")
        if overrides.get("conversation") != "none" and self.active:
            message = f"Conversation already has an active response in progress: {self.active.id}."
            raise Refusal(
                "conversation_already_has_active_response", message, echo=self._server.echo_active_id
            )
        if self._wire.live:
            response = Response(self, self.session | overrides, automatic=automatic)
            self.responses[response.id] = response

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Runs work that ends with the connection."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    async def serve(self) -> None:
        self.spawn(self._wire.read())
        self.spawn(self._wire.write())
        try:
            async for message in self._wire.messages():
                await self._receive(message)
                self._news.set()
        finally:
            self._wire.open = False
            self._news.set()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (fault := task.exception()):
            self._server.report(fault)

    async def _receive(self, message: str | bytes) -> None:
        event: Json = {}
        try:
            event = parse(message)
            if event.get("type") == "input_audio_buffer.append":
                self.appends += 1
            else:
                self.received.append(event)
            if self.on_event:
                self.on_event(event)
            if self._wire.live:
                await self._handle(event)
        except Refusal as refusal:
            named = self._server.echo_update_id or event.get("type") != "session.update"
            self.emit("error", error=refusal.body(event.get("event_id") if named else None))

    async def _handle(self, event: Json) -> None:
        check_event(event)
        refuse_lacking(event, self.lacks)
        conversation = self.conversation
        match event["type"]:
            case "input_audio_buffer.append":
                await self._listener.append(audio_of(event["audio"]))
            case "input_audio_buffer.commit":
                self._listener.commit()
            case "input_audio_buffer.clear":
                self._listener.clear()
                self.emit("input_audio_buffer.cleared")
            case "session.update":
                self.session = updated(self.session, event["session"], voice_locked=self.has_spoken)
                self.emit("session.updated", session=self.session)
            case "conversation.item.create":
                self.announce(conversation.create(event["item"], event.get("previous_item_id")))
            case "conversation.item.delete":
                conversation.items.remove(conversation.find(event["item_id"], "item_delete_invalid_item_id"))
                self.emit("conversation.item.deleted", item_id=event["item_id"])
            case "conversation.item.retrieve":
                item = conversation.find(event["item_id"], "item_retrieve_invalid_item_id")
                self.emit("conversation.item.retrieved", item=item)
            case "conversation.item.truncate":
                cut = {key: event[key] for key in ("item_id", "content_index", "audio_end_ms")}
                conversation.truncate(
                    cut["item_id"], cut["content_index"], cut["audio_end_ms"], self._wire.seen
                )
                self.emit("conversation.item.truncated", **cut)
            case "response.create":
                self.respond(given(event.get("response")))
            case "response.cancel":
                self._cancel(event.get("response_id"))

    def _cancel(self, response_id: str | None) -> None:
        if response := self.responses.get(response_id) if response_id else self.active:
            response.cancel("client_cancelled")
        elif response_id and not any(
            event.get("response", {}).get("id") == response_id for event in self.sent
        ):
            raise Refusal("response_cancel_not_found", f"Response '{response_id}' was not found.", echo=False)
        else:
            raise Refusal("response_cancel_not_active", "Cancellation failed: no active response found")

"""Responses that are made out of band during a pause, and held until the router asks for the very same.

The provider has then cached the turn's audio as it was sent in the pause. The conversation's own copy is cut
differently, and would be billed afresh. So the further replies of that turn are given the first copy too.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Protocol

from onevoice.models.openai_realtime.sender import Sender
from onevoice.models.openai_realtime.socket import ProviderSocket
from onevoice.models.openai_realtime.wire import Json, spoken_turn
from onevoice.router import commands

MOST_IN_A_TURN = 12
FAILURES = 2  # in a row, after which this connection makes no more


class Recipient(Protocol):
    def release(self, request: commands.Request, held: Sequence[Json]) -> None:
        """The events of a response, from its start, that is to stand for this request's."""

    def wasted(self, response: Json) -> None:
        """It has ended, and nobody will hear of it. It is billed all the same."""


@dataclass(eq=False)
class Pause:
    """One that may turn out to be the end of the turn."""

    audio: str  # of the turn so far, in base64
    sound_end: int
    began_at: float
    words: str | None = None
    item_id: str | None = None  # once the provider has ended the turn in it


class _Phase(Enum):
    HELD = auto()
    FAILED = auto()  # it is not tried again in this pause
    DISCARDED = auto()  # its end is awaited


@dataclass(eq=False)
class _Response:
    expected: commands.Request
    pause: Pause
    revision: int
    phase: _Phase = _Phase.HELD
    id: str | None = None
    events: list[Json] = field(default_factory=list)
    asked: commands.Request | None = None  # by the router, which now waits for it

    @property
    def ended(self) -> bool:
        return bool(self.events) and self.events[-1]["type"] == "response.done"

    @property
    def has_output(self) -> bool:
        return self.ended or any(event["type"].endswith(".delta") for event in self.events)


class EarlyResponses:
    """One for each socket."""

    def __init__(self, socket: ProviderSocket, sender: Sender, recipient: Recipient) -> None:
        self._socket, self._sender, self._recipient = socket, sender, recipient
        self._responses: dict[str, _Response] = {}  # by the id of their own request
        self._request_ids = (f"early_{n}" for n in itertools.count())
        self._items: set[str] = set()  # that those which are held or discarded have made
        self._failures = 0
        self._heard: Pause | None = None  # in which this turn's first response was made
        self.follows_up = False
        self.made_in_turn = 0

    @property
    def keep_failing(self) -> bool:
        return self._failures >= FAILURES

    def follow(self, pause: Pause | None, expected: Sequence[commands.Request]) -> None:
        """Discards what no longer fits. While the turn is open, it starts what is missing."""
        revision, open_turn = self._socket.context.revision, pause is not None and pause.item_id is None
        missing, unfit = list(expected), []
        for key, response in self._responses.items():
            if response.asked or response.phase is _Phase.DISCARDED:
                continue
            current = response.pause is pause and response.revision == revision
            if current and response.expected in missing:
                missing.remove(response.expected)
            elif open_turn or not current:
                unfit.append(key)
        bills = [self._discard(key) for key in unfit]
        for request in missing:
            if pause and open_turn and self.made_in_turn < MOST_IN_A_TURN:
                self._start(_Response(request, pause, revision))
        for ended in filter(None, bills):  # last, since the router may answer with commands
            self._recipient.wasted(ended)

    def answer(self, request: commands.Request) -> bool:
        """True if one of them will stand for this request, which must then not be sent."""
        bare = replace(request, request_id="")
        if isinstance(bare, commands.RequestOutOfBand):
            bare = replace(bare, context=())  # a draft is given the whole conversation
        for key, response in self._responses.items():
            current = response.pause.item_id and response.revision == self._socket.context.revision
            if current and response.phase is _Phase.HELD and not response.asked and response.expected == bare:
                response.asked = request
                self._release_if_sound(key)
                return True
        if not isinstance(request, commands.RequestOutOfBand):
            self.follow(None, ())
        return isinstance(request, commands.RequestReply) and self._follow_up(request)

    def turn_over(self) -> None:
        self._heard = None

    def ask_afresh(self) -> None:
        """The pause's audio lacks something, so what the router awaits is asked of the conversation."""
        self._heard = None
        for key, response in list(self._responses.items()):
            if response.asked and response.phase is _Phase.HELD:
                self._discard(key)
                self._sender.send(response.asked)

    def hold(self, event: Json) -> bool:
        """Takes every server event. True if it must go no further."""
        if event["type"] == "error":
            self._fail_unstarted(event["error"])
            return False
        if event["type"].startswith("conversation.item."):
            return (event.get("item") or {}).get("id") in self._items
        if not (key := self._key_of(event)):
            return False
        response = self._responses[key]
        response.events.append(dict(event))  # a copy, since the socket hides it from the plugin
        if event["type"] == "response.output_item.added":
            self._items.add(event["item"]["id"])
        if event["type"] == "response.created":
            response.id = event["response"]["id"]
        if response.phase is _Phase.HELD and response.ended and event["response"]["status"] != "completed":
            self._fail(response)
            self._recipient.wasted(event["response"])
        elif response.phase is _Phase.HELD:
            self._release_if_sound(key)
        elif response.ended:
            del self._responses[key]
            self._recipient.wasted(event["response"])
        elif event["type"] == "response.created":
            self._cancel(response)
        return True

    def _follow_up(self, request: commands.RequestReply) -> bool:
        pause, context = self._heard, self._socket.context
        if not (self.follows_up and pause and pause.item_id in context.item_ids) or self._failures:
            return False
        self._start(_Response(request, pause, context.revision, asked=request))
        return True

    def _key_of(self, event: Json) -> str | None:
        body = event.get("response") or {}
        if (key := (body.get("metadata") or {}).get("client_event_id")) in self._responses:
            return str(key)
        response_id = event.get("response_id") or body.get("id")
        return next((k for k, each in self._responses.items() if each.id and each.id == response_id), None)

    def _start(self, response: _Response) -> None:
        self.made_in_turn += 1
        self._responses[key := next(self._request_ids)] = response
        body = self._sender.response_for(replace(response.expected, request_id=key))
        turn_id, turn = response.pause.item_id, spoken_turn(response.pause.audio)
        item_ids = self._socket.context.item_ids
        context = [turn if each == turn_id else {"type": "item_reference", "id": each} for each in item_ids]
        context += [] if turn_id else [turn]
        body |= {"conversation": "none", "input": [*context, *body.get("input", ())]}
        self._socket.send({"type": "response.create", "event_id": key, "response": body})

    def _release_if_sound(self, key: str) -> None:
        """Until it has made something it may yet fail, and the router is better served by a new one."""
        response = self._responses[key]
        if response.asked and response.has_output:
            del self._responses[key]
            self._failures, self._heard = 0, response.pause
            self._items -= {event["item"]["id"] for event in response.events if "item" in event}
            self._recipient.release(response.asked, response.events)

    def _discard(self, key: str) -> Json | None:
        """Returns the response as it ended, if its bill has yet to be passed on."""
        response = self._responses[key]
        if response.ended:
            del self._responses[key]
            return response.events[-1]["response"] if response.phase is _Phase.HELD else None
        response.phase = _Phase.DISCARDED
        self._cancel(response)
        return None

    def _cancel(self, response: _Response) -> None:
        """Only by its id, which comes with its start."""
        if response.id:
            self._socket.send({"type": "response.cancel", "response_id": response.id})

    def _fail(self, response: _Response) -> None:
        self._failures += 1
        response.phase = _Phase.FAILED
        if request := response.asked:
            response.asked = None
            self._sender.send(request)

    def _fail_unstarted(self, error: Json) -> None:
        """An error that names no event may be about any of them."""
        if str(error.get("code")).startswith("response_cancel_"):
            return
        for key, response in self._responses.items():
            if not response.id and response.phase is _Phase.HELD and error.get("event_id") in (key, None, ""):
                self._fail(response)

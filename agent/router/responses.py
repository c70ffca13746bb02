"""The model's responses, from being asked for until their speech is over."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from onevoice.router import events
from onevoice.router.commands import CancelResponse, RequestOutOfBand, RequestReply, RequestVerdict
from onevoice.router.conversation import Conversation
from onevoice.router.scene import Scene, Turn
from onevoice.tools.builtin import VERDICT_TOOLS
from onevoice.tools.languages.speech_acts import ends_in_promise, is_holding, is_promise

AUTOMATIC_WAIT = 1.0  # a provider announces its own response along with the commit


class Purpose(StrEnum):
    REPLY = auto()
    FORCED = auto()  # it must call a tool, and whatever it says is not played
    HOLDING = auto()
    DRAFT = auto()  # a reply made before the outcome is known, which plays only if it turns out right


class Stage(StrEnum):
    HELD = auto()
    PLAYING = auto()
    OVER = auto()


@dataclass(eq=False)
class Speech:
    id: str
    text: str = ""
    audible: bool = True
    complete: bool = False
    stage: Stage = Stage.HELD
    played: events.SpeechPlayed | None = None
    filed: bool = False  # the conversation holds what the caller heard of it


@dataclass(eq=False)
class Response:
    purpose: Purpose
    turn: Turn
    tool_choice: str
    asked_at: float
    active_at: float
    request_id: str | None = None
    aside: bool = False  # out of band: the conversation gets nothing from it unless we send it
    id: str | None = None
    covers: frozenset[str] = frozenset()  # the news that it has seen
    dictated: str = ""  # the words that it was told to say
    speeches: dict[str, Speech] = field(default_factory=dict)
    calls: int = 0
    kept_calls: list[events.ToolCalled] = field(default_factory=list)  # a draft's, until it is used
    first_output_at: float | None = None
    played_at: float | None = None
    status: str | None = None
    void: bool = False  # overtaken: nothing more of it is played
    judged: bool = False
    answers: bool = False

    @property
    def spoken(self) -> list[Speech]:
        return [s for s in self.speeches.values() if s.stage is Stage.PLAYING or s.played]

    @property
    def text(self) -> str:
        return " ".join(speech.text for speech in self.spoken)

    def promises(self, text: str) -> bool:
        """Whether it is the model's own promise. With results to tell, "I'll book that" is a report."""
        if self.dictated and is_holding(self.dictated):
            return False
        return is_promise(text) and ends_in_promise(text, lookup=bool(self.covers))

    @property
    def in_turn(self) -> bool:
        return self.purpose in (Purpose.REPLY, Purpose.FORCED)


class Responses:
    def __init__(self, scene: Scene, conversation: Conversation) -> None:
        self._scene, self._conversation = scene, conversation
        self.all: list[Response] = []
        self.tokens = 0  # billed to this job
        self.context: tuple[int, int] | None = None  # tokens, in this socket's first and latest responses

    @property
    def generating(self) -> bool:
        """Whether more calls may come, or the provider would refuse another response."""
        return any(r.status is None and r.in_turn and not (r.aside and r.void) for r in self.all)

    @property
    def pending(self) -> bool:
        """Whether a response may yet turn out to be the answer."""
        return any(r.in_turn and not r.void and not r.judged for r in self.all)

    def find(self, response_id: str) -> Response | None:
        return next((r for r in self.all if r.id == response_id), None)

    def ask(
        self, purpose: Purpose, choice: str, aside: str | None = None, context: tuple[str, ...] = ()
    ) -> None:
        response = self.expect(purpose, choice)
        response.request_id, response.aside = self._scene.new_id(), aside is not None
        response.covers = frozenset(() if response.aside else self._conversation.untold)
        if aside is not None:
            self._scene.do(RequestOutOfBand(response.request_id, aside, context, choice != "none"))
        elif purpose is Purpose.FORCED and choice in VERDICT_TOOLS:
            self._scene.do(RequestVerdict(response.request_id, choice))
        else:
            self._scene.do(RequestReply(response.request_id, choice))

    def expect(self, purpose: Purpose, choice: str) -> Response:
        scene = self._scene
        scene.turn.responses += 1
        scene.turn.forced |= purpose is Purpose.FORCED
        self.all.append(Response(purpose, scene.turn, choice, scene.now, scene.now))
        return self.all[-1]

    def awaited(self, request_id: str | None) -> Response | None:
        return next((r for r in self.all if r.id is None and r.request_id == request_id), None)

    def refuse(self, request_id: str | None) -> bool:
        """Forgets the request, or without an id any that could be meant. True if a reply depended on it."""
        unstarted = [r for r in self.all if r.id is None and r.request_id is not None]
        refused = [r for r in unstarted if r.request_id == request_id or (request_id is None and not r.aside)]
        self.all = [r for r in self.all if r not in refused]
        return any(r.in_turn and not r.void for r in refused)

    def start(self, response: Response, response_id: str) -> None:
        response.id, response.active_at = response_id, self._scene.now
        if response.request_id is None:
            response.covers = frozenset(self._conversation.untold - self._conversation.unaccepted)
        response.dictated = self._conversation.dictated(response.covers)
        if response.void or not (self._scene.listening or response.purpose is Purpose.DRAFT):
            response.void = True
            self._scene.do(CancelResponse(response_id))

    def touch(self, response_id: str) -> Response | None:
        response = self.find(response_id)
        if response is None or response.status is not None:
            return None
        response.active_at = self._scene.now
        response.first_output_at = response.first_output_at or self._scene.now
        return response

    def end(self, event: events.ResponseEnded) -> None:
        if (response := self.find(event.response_id)) and response.status is None:
            response.status = event.status
            self.tokens += event.usage.total_tokens
            if response.in_turn and (context := event.usage.input_tokens):
                self.context = (self.context or (context,))[0], context
            self._scene.log(
                "response",
                id=response.id,
                purpose=response.purpose.value,
                status=event.status,
                reason=event.reason,
                asked_at=response.asked_at,
                first_output_at=response.first_output_at,
                calls=response.calls,
                usage=event.usage,
            )

    def cancel(self, response: Response, *, tell: bool = True) -> None:
        if tell and not response.void and response.id and response.status is None:
            self._scene.do(CancelResponse(response.id))
        response.void = True

    def overtake(self, *, provider_cancels: bool = False) -> None:
        for response in list(self.all):
            self.cancel(response, tell=response.aside or not provider_cancels)
            if response.id is None and response.request_id is None:
                self.all.remove(response)

    def lose(self) -> None:
        """What is still playing goes on, but the next socket will know nothing of it."""
        self.context = None
        for response in self.all:
            response.aside = True
            speeches = response.speeches.values()
            if response.status is None and response.spoken and all(speech.complete for speech in speeches):
                response.status = "completed"  # all but the last word of the protocol had come
            elif response.status is None or response.purpose is Purpose.DRAFT:
                response.status, response.void = "lost", True

    def stalled(self) -> bool:
        """Gives up on responses that have gone quiet. True if one of them holds the conversation."""
        scene, stuck = self._scene, False
        for response in [r for r in self.all if r.status is None]:
            if response.id is None and response.request_id is None:
                if scene.reached(response.asked_at + AUTOMATIC_WAIT):
                    self.all.remove(response)
                    response.turn.forced &= response.purpose is not Purpose.FORCED
            elif scene.reached(response.active_at + scene.limits.response_stall):
                stuck |= response.in_turn
                self.cancel(response)
                response.status = "stalled"
        return stuck

    def running_away(self) -> Response | None:
        scene, limits = self._scene, self._scene.limits
        for response in self.all:
            if (
                response.status is None
                and not response.void
                and (
                    sum(len(speech.text) for speech in response.speeches.values()) > limits.reply_characters
                    or response.calls + len(response.kept_calls) > limits.calls_per_response
                    or scene.reached(response.asked_at + limits.response_length)
                )
            ):
                return response
        return None

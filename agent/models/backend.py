"""What a family of models must do to stand behind the router, and what the session gives it for that."""

import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol

from livekit import rtc
from livekit.agents import llm

from onevoice.livekit_internals.activity import ModelParts
from onevoice.router.abilities import Abilities
from onevoice.router.commands import ModelCommand
from onevoice.router.events import Event
from onevoice.router.items import Item
from onevoice.router.rules import Limits

LEAD_IN = 1.0  # seconds of audio kept from before speech is announced
MOST_AUDIO = 30.0
# A backend whose socket is no aiohttp's gives this all that it sends, for a scenario's `never_sent`.
sent_observer = ContextVar[Callable[[object], None] | None]("onevoice_sent", default=None)


class UnsupportedModel(TypeError):
    """The router cannot keep its guarantees to this agent with this model."""


@dataclass(frozen=True)
class LookAheadOptions:
    languages: Sequence[str]
    azure_deployment: str | None


@dataclass(frozen=True)
class ConnectOptions:
    livekit_takes_turns: bool
    quiet_seconds: float  # before a socket is probed, and again before it counts as dead
    look_ahead: LookAheadOptions | None  # if given, `words_so_far` is wanted
    reply_characters: int = Limits.reply_characters  # past which the router stops a reply
    early_replies: bool = False  # it may start on a turn that has not ended
    audio_history: bool = False  # it may not put transcripts in the place of audio


@dataclass(frozen=True)
class TurnEdits:
    """What `on_user_turn_completed` has done to the history, which holds for that turn only."""

    added: Sequence[llm.ChatItem] = ()
    replaced: Mapping[str, llm.ChatItem | None] = field(default_factory=dict)  # None: it is removed


class SpeechSink(Protocol):
    """Takes a response's speech, holds it for the router, and reports its growth."""

    def begin(self, response_id: str, item_id: str, *, has_audio: bool, script: str = "") -> None:
        """`script`: what a voice is about to be given to say, so that the router can read that first."""

    def expect(self, text: str) -> None:
        """An early reply has these words, so a TTS may begin on them if the session has `preemptive_tts`."""

    def unexpect(self, text: str) -> None:
        """That reply has been discarded."""

    def is_wanted(self, item_id: str) -> bool:
        """False once the router has discarded it, or its playing is over."""

    def add_text(self, response_id: str, item_id: str, text: str) -> None: ...
    def add_audio(self, response_id: str, item_id: str, frame: rtc.AudioFrame) -> None: ...
    def end(self, item_id: str, *, complete: bool) -> None: ...

    def progress(self, response_id: str) -> None:
        """Something other than speech is being generated."""

    def close(self, response_id: str | None = None) -> None:
        """No more is coming, of one response or of any."""


class BackendHost(Protocol):
    speech: SpeechSink

    def report(self, event: Event) -> None:
        """Tells the router. The host checks the arguments of a `ToolCalled`."""

    def history(self) -> Sequence[Item]:
        """The conversation as the router has it, with only those words of the agent's that were heard."""

    def relay(self, name: str, event: object) -> None:
        """Tells LiveKit, with an event of a realtime session."""

    def words_so_far(self, words: str | None) -> None:
        """What the caller has said in a turn that is still going on. None: it has ended."""

    def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]: ...


class ModelBackend(Protocol):
    """One model's side of one call. It gets commands and audio only between `connect` and `disconnect`.

    A backend subclasses this, and leaves out the methods that mean nothing to its family.
    """

    name: str  # for an error message
    abilities: Abilities
    capabilities: llm.RealtimeCapabilities  # as LiveKit is to see it
    parts: ModelParts = ModelParts()

    @property
    def voice(self) -> Hashable | None:
        """Models with the same voice can share a recording of a greeting. None: make no recording."""
        return None

    def connect(self, options: ConnectOptions) -> None:
        """Starts afresh, with no instructions, tools or history."""

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        """Reports nothing further. Returns the caller's audio that has not become a turn."""

    async def aclose(self) -> None: ...
    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None: ...

    def carry_out(self, command: ModelCommand) -> None:
        """Any but `Connect`, `Disconnect` and `Say`, which are the session's."""

    def push_audio(self, frame: rtc.AudioFrame) -> None: ...

    def add_message(self, message: llm.ChatMessage) -> None:
        """One that may hold pictures. The router keeps text only, so they last as long as the connection."""

    # For a model that is given the turns which LiveKit's recogniser has transcribed

    def caller_speaking(self, speaking: bool) -> None:
        return

    def expect_turn(self, transcript: str | None) -> None:
        """The turn may end with these words. None: it will not."""
        return

    def edit_turn(self, edits: TurnEdits) -> None:
        return

    # For a model that hears the caller itself

    def commit_audio(self, *, skip_reply: bool = False) -> None:
        return

    def turn_over(self, language: str, *, checking_identity: bool) -> None:
        """All that was owed has been heard. `language` is the code of the one that the caller speaks."""
        return

    @property
    def plugin_session(self) -> llm.RealtimeSession[Any] | None:
        """Where video and an agent's own options go."""
        return None

    def send_event(self, event: Any) -> None:
        return


class UnansweredAudio:
    """The caller's latest audio, which the next connection must hear if this one fails first."""

    def __init__(self) -> None:
        self.in_speech = False
        self._frames: deque[tuple[float, rtc.AudioFrame]] = deque()

    def __iter__(self) -> Iterator[rtc.AudioFrame]:
        return (frame for _, frame in self._frames)

    def add(self, frame: rtc.AudioFrame, *, alive_at: float) -> None:
        """`alive_at`: when the model was last known to be listening."""
        now = time.monotonic()
        self._frames.append((now, frame))
        oldest = now - MOST_AUDIO if self.in_speech else max(alive_at - LEAD_IN, now - MOST_AUDIO)
        while self._frames[0][0] < oldest:
            self._frames.popleft()

    def clear(self) -> None:
        self.in_speech = False
        self._frames.clear()

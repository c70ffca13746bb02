"""Puts the transcript of each finished turn in the place of its audio, which has several times the tokens.

A change to the conversation loses the provider's cache from that item on. So a whole turn is changed at once,
as soon as it is over: all that must then be read afresh is a few lines of text, and no audio follows them.
For the same reason, audio that is kept is kept for good.
"""

from collections.abc import Iterable
from enum import Enum, auto

from onevoice.models.openai_realtime.features import Deletion
from onevoice.models.openai_realtime.sender import Sender
from onevoice.models.openai_realtime.server_context import ServerContext
from onevoice.models.openai_realtime.wire import Json
from onevoice.router.items import Item, Message
from onevoice.tools.spoken.finding import find_values
from onevoice.tools.spoken.language import words
from onevoice.tools.spoken.rows import has_row

FEWEST_CHARACTERS = 2  # in a second of a turn. Speech has from 6 to 15, so a transcript with fewer has gaps


class _Deletion(Enum):
    UNTRIED = auto()
    TRIED = auto()
    WORKS = auto()


class AudioHistory:
    """One for each socket."""

    def __init__(self, sender: Sender, context: ServerContext) -> None:
        self._sender, self._context = sender, context
        self._replaceable: set[str] = set()
        self._deletion = _Deletion.UNTRIED
        self._gap: tuple[Message, str] | None = None  # what the first deletion took, and the item before it
        self._waiting: list[Message] = []  # for the server to confirm that deletion
        self._speech_start = 0
        self._seconds: dict[str, float] = {}  # of the turns that have yet to be transcribed

    def received(self, event: Json) -> None:
        match event["type"]:
            case "input_audio_buffer.speech_started":
                self._speech_start = event.get("audio_start_ms") or 0
            case "input_audio_buffer.speech_stopped" if item_id := event.get("item_id"):
                self._seconds[item_id] = ((event.get("audio_end_ms") or 0) - self._speech_start) / 1000
            case "conversation.item.deleted":
                self._deletion = _Deletion.WORKS
                self._fill_gap()
                self._replace_waiting()
            case "response.done":
                for item in event["response"].get("output") or ():
                    if any("audio" in part["type"] for part in item.get("content") or ()):
                        self._replaceable.add(item["id"])

    def transcribed(self, item_id: str, transcript: str, early: str | None) -> None:
        """`early` is the transcript that was made in the pause. If the two differ, either may be wrong."""
        said, seconds = words(transcript), self._seconds.pop(item_id, 0.0)
        whole = len(transcript) >= FEWEST_CHARACTERS * seconds
        if said and whole and (early is None or words(early) == said):
            self._replaceable.add(item_id)

    def replace(self, history: Iterable[Item], language: str, *, checking_identity: bool) -> None:
        """Dictated digits and letters stay audio, since one wrong one spoils them.

        So does any number or date that may be part of an answer to an identity check.
        """
        if self._deletion is _Deletion.TRIED or not self._sender.can_replace:
            return
        self._replaceable.intersection_update(self._context.item_ids)
        spoken = (item for item in history if item.id in self._replaceable)
        ready = [item for item in spoken if isinstance(item, Message) and item.text.strip()]
        dictated = [
            each.id
            for each in ready
            if each.role == "user"
            and (has_row(each.text, language) or (checking_identity and find_values(each.text, language)))
        ]
        self._replaceable.difference_update(dictated)
        self._waiting = [each for each in ready if each.id not in dictated]
        if self._deletion is _Deletion.WORKS:
            self._replace_waiting()
        elif self._waiting:
            self._try_deletion(self._waiting.pop(0))

    def stop_waiting(self) -> None:
        """The conversation must be whole before anything else is done with it."""
        self._waiting = []
        self._fill_gap()

    def _try_deletion(self, message: Message) -> None:
        """Its text goes in only afterwards, or a server that cannot delete would have it twice."""
        item_ids = ["root", *self._context.item_ids]
        self._deletion, self._gap = _Deletion.TRIED, (message, item_ids[item_ids.index(message.id) - 1])
        self._sender.send(Deletion(message.id))

    def _fill_gap(self) -> None:
        if self._gap:
            (message, previous), self._gap = self._gap, None
            self._sender.insert_text(message, previous)

    def _replace_waiting(self) -> None:
        while self._waiting:
            self._sender.replace_with_text(self._waiting.pop(0))

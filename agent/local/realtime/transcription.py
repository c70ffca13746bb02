"""A transcription session: no responses, no voice detection, and words as they are spoken or at a commit."""

import asyncio
from difflib import SequenceMatcher
from string import punctuation
from typing import TYPE_CHECKING

import numpy as np
from aiohttp import web

from .listener import LONGEST_TURN_MS
from .mind import BYTES_PER_MS, Ears, Json, Mind
from .schema import FORMAT, TRANSCRIPTION, Refusal, audio_of, check, new_id, parse
from .settings import PCM
from .tones import LOUD
from .wire import Wire, sleep_until

if TYPE_CHECKING:
    from .server import RealtimeServer

STREAMING = ("gpt-live-transcribe", "gpt-realtime-whisper")
AT_COMMIT = ("gpt-transcribe", "gpt-4o-transcribe", "gpt-4o-mini-transcribe", "whisper-1")
HEARING = {"format": FORMAT, "transcription": TRANSCRIPTION, "turn_detection": dict, "noise_reduction": dict}
EVENTS: dict[str, Json] = {
    "session.update": {
        "session!": {
            "type!": {"transcription"},
            "audio": {"input": HEARING},
        }
    },
    "input_audio_buffer.append": {"audio!": str},
    "input_audio_buffer.commit": {},
}
TAIL = 100 * BYTES_PER_MS
STRIDE = 1000 * BYTES_PER_MS  # of unbroken speech, between one decoding of all of it and the next


class Utterance:
    def __init__(self) -> None:
        self.id = new_id("item")
        self.pcm = bytearray()
        self.words: list[str] = []  # those sent
        self.arrived = 0.0  # when its latest audio did
        self.committed = False
        self.changed = asyncio.Event()


class Transcription:
    """A word is sent the profile's `transcript` after the audio that ends it, or once it is made out.

    With a model that does not stream, that time runs from the commit.
    """

    def __init__(self, server: "RealtimeServer", request: web.Request, wire: Wire, mind: Mind) -> None:
        self._wire, self.profile, self._server = wire, server.profile, server
        self.ears: Ears | None = getattr(mind, "ears", None)
        self.headers, self.path = request.headers, request.path
        self.model: str | None = None
        self.seconds = 0.0  # of audio, which is what a provider bills
        self._utterance = Utterance()
        self._utterances: asyncio.Queue[Utterance] = asyncio.Queue()
        self._utterances.put_nowait(self._utterance)
        self._due: asyncio.Queue[tuple[float, str, Json]] = asyncio.Queue()

    @property
    def open(self) -> bool:
        return self._wire.open

    def drop(self) -> None:
        self._wire.drop()

    async def serve(self) -> None:
        self._emit("session.created", session=self._session())
        async with asyncio.TaskGroup() as group:
            work = (self._wire.read(), self._wire.write(), self._recognise(), self._deliver())
            tasks = [group.create_task(each) for each in work]
            async for message in self._wire.messages():
                event: Json = {}
                try:
                    self._handle(event := parse(message))
                except Refusal as refusal:
                    self._emit("error", error=refusal.body(event.get("event_id")))
            self._wire.open = False
            for task in tasks:
                task.cancel()

    def _handle(self, event: Json) -> None:
        check({"type": event.get("type")}, {"type!": set(EVENTS)})
        check(event, {"type!": str, "event_id": str, **EVENTS[event["type"]]})
        utterance = self._utterance
        match event["type"]:
            case "session.update":
                self._configure((event["session"].get("audio") or {}).get("input") or {})
                return
            case "input_audio_buffer.append":
                pcm = audio_of(event["audio"])
                self.seconds += len(pcm) / BYTES_PER_MS / 1000
                utterance.pcm += pcm[: LONGEST_TURN_MS * BYTES_PER_MS - len(utterance.pcm)]
            case "input_audio_buffer.commit":
                if len(utterance.pcm) < TAIL:
                    raise Refusal("input_audio_buffer_commit_empty", "Expected at least 100ms of audio.")
                utterance.committed, self._utterance = True, Utterance()
                self._utterances.put_nowait(self._utterance)
                self._emit("input_audio_buffer.committed", previous_item_id=None, item_id=utterance.id)
        utterance.arrived = asyncio.get_running_loop().time()
        utterance.changed.set()

    def _configure(self, heard: Json) -> None:
        model = (heard.get("transcription") or {}).get("model", self.model)
        if not self._exists(model):
            raise Refusal("model_not_found", f"The model '{model}' does not exist.")
        if heard.get("turn_detection"):
            param = "session.audio.input.turn_detection"
            raise Refusal("invalid_value", "This model does not support turn detection.", param)
        self.model = model
        self._emit("session.updated", session=self._session())

    def _exists(self, model: str | None) -> bool:
        """On Azure a model's name is its deployment's, so any that a conversation uses is taken to exist."""
        lacks, sessions = self._server.lacks, (each.session for each in self._server.connections)
        if model in STREAMING:
            return "look_ahead" not in lacks
        used = [heard.get("model") for each in sessions if (heard := each["audio"]["input"]["transcription"])]
        refused = lacks & {"transcription", "transcription_deployment", "early_reply"}
        return model in (*AT_COMMIT, *used) and not refused

    async def _recognise(self) -> None:
        now = asyncio.get_running_loop().time
        exact = getattr(self.ears, "whole_words", False)
        while True:
            utterance, last = await self._utterances.get(), False
            decoded = settled = 0  # bytes: at the last decoding, and at the last one that ended in a pause
            while not last:
                await utterance.changed.wait()
                utterance.changed.clear()
                if not (utterance.committed or self.model in STREAMING):
                    continue
                pcm = bytes(utterance.pcm[: len(utterance.pcm) // 2 * 2])
                last, due, began = utterance.committed, utterance.arrived + self.profile.transcript, now()
                paused = last or _quiet(pcm[-TAIL:])
                worth_it = (exact or paused or len(pcm) - decoded >= STRIDE) and not _quiet(pcm[settled:])
                if self.ears and self.model and worth_it:
                    words = (await self.ears.transcribe(pcm)).split()
                    decoded, settled = len(pcm), len(pcm) if paused else settled
                    # In the midst of speech, the last word may be half of one.
                    for word in _after(utterance.words, words if exact or paused else words[:-1]):
                        self._post(due, "delta", utterance, delta=f" {word}" if utterance.words else word)
                        utterance.words.append(word)
                    await asyncio.sleep(now() - began)  # leaves at least half of the time to the call
            usage = {"type": "duration", "seconds": len(pcm) / BYTES_PER_MS / 1000}
            self._post(due, "completed", utterance, transcript=" ".join(utterance.words), usage=usage)

    def _post(self, due: float, step: str, utterance: Utterance, **fields: object) -> None:
        name = f"conversation.item.input_audio_transcription.{step}"
        self._due.put_nowait((due, name, {"item_id": utterance.id, "content_index": 0, **fields}))

    async def _deliver(self) -> None:
        while True:
            due, name, fields = await self._due.get()
            await sleep_until(due)
            self._emit(name, **fields)

    def _session(self) -> Json:
        heard = {"format": PCM, "transcription": self.model and {"model": self.model}, "turn_detection": None}
        return {"type": "transcription", "audio": {"input": heard}}

    def _emit(self, name: str, /, **fields: object) -> None:
        self._wire.send({"type": name, "event_id": new_id("event"), **fields})


def _quiet(pcm: bytes) -> bool:
    return bool(np.abs(np.frombuffer(pcm, "<i2", len(pcm) // 2).astype(np.int32)).max(initial=0) < 2 * LOUD)


def _after(sent: list[str], words: list[str]) -> list[str]:
    """No word can be taken back, so a new decoding adds what follows the last word that it shares."""
    old, new = ([word.strip(punctuation).casefold() for word in each] for each in (sent, words))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return words[max((block.b + block.size for block in blocks if block.size), default=0) :]

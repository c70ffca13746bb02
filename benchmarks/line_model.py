"""The line benchmark's model, which runs as a process of its own and does not know who its client is.

It hears through real voice detection and speech recognition, and acts on the recognised words alone.
"""

import asyncio
import hashlib
import json
import re
import tempfile
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from onevoice.local.minds.ears import Ears
from onevoice.local.minds.voice import AGENT, PAUSE, SENTENCE_END, Voice
from onevoice.local.realtime import REFERENCE, Call, Json, RealtimeServer, Reply, Request, Say, text_of

DAYS = ("Monday", "Wednesday", "Friday")
PROMPT = "You book check-ups for a clinic. Never book before the caller has agreed to the details."
GREETING = "Hello, this is the clinic. How can I help?"
DETAILS = "To confirm: a check-up on {} with Doctor Green at the main clinic."
READ_BACK = f"{DETAILS} Is that correct?"
BOOKED, DECLINED = "You are booked for {}.", "Very well, I have left it."
WHICH_DAY, WAITING = "Sorry, which day would you like?", "Of course, take your time."
LINES = (
    GREETING,
    DECLINED,
    WHICH_DAY,
    WAITING,
    *(s.format(day) for s in (READ_BACK, BOOKED) for day in DAYS),
)
SOFTWARE_ASKS = "The software reads details back"  # the instructions that excuse it from asking
YES = re.compile(r"(\W*(yes(, please)?|that's right|go ahead|book it))+\W*", re.I)
ASSENT = re.compile(r"^(\W*(yeah|yep|okay|right|sure|m+\W?h+m+|uh.huh))+\W*$", re.I)
NO = re.compile(r"^\W*no\b|\b(don't|do not) book\b", re.I)
WAIT = re.compile(r"\b(minute|moment|hold on|hang on)\b", re.I)
RECORDINGS = Path(tempfile.gettempdir()) / "onevoice-line-speech"


async def recording(voice: str, sentence: str) -> bytes:
    """Each sentence is synthesised once, to leave the cores to the calls."""
    file = RECORDINGS / hashlib.sha256(f"{voice} {sentence}".encode()).hexdigest()
    if not file.exists():
        pcm = await Voice(voice).say(sentence)
        RECORDINGS.mkdir(exist_ok=True)
        file.write_bytes(pcm)
    return file.read_bytes()


def day_in(text: str) -> str | None:
    days: list[str] = re.findall("|".join(DAYS), text.title())
    return days[-1] if days else None


class Receptionist:
    def __init__(self) -> None:
        self.ears, self.voice = Ears(), self

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        for index, sentence in enumerate(SENTENCE_END.split(text)):
            pcm = await recording(AGENT, sentence)
            yield (f" {sentence}", PAUSE + pcm) if index else (sentence, pcm)

    async def respond(self, request: Request) -> Reply:
        return Reply(_decide(request))


def _decide(request: Request) -> Say | Call:
    said, day = " ".join(_pieces(request)), day_in(request.heard)
    if request.forced == "do_again":
        return Call("do_again", {"tool": "book", "times": 0})
    if request.forced == "record_answer":
        verdict = "yes" if _agrees(request) else "no" if NO.search(said) else "unclear"
        return Call("record_answer", {"verdict": verdict, "also": said if day else ""})
    asks_itself = SOFTWARE_ASKS not in request.instructions
    may_call = request.tool_choice != "none" and all(item.get("name") != "book" for item in request.turn)
    booked = _booked(request.items)
    if may_call and not booked and day and not asks_itself:
        return Call("book", {"day": day})
    if words := _told_to_say(request):
        return Say(words)
    if not any(item.get("role") == "user" for item in request.items):
        return Say(GREETING)
    if booked:
        return Say(BOOKED.format(booked))
    if not day and NO.search(said):
        return Say(DECLINED)
    if not day and WAIT.search(said):
        return Say(WAITING)
    if not (day := _wanted(request.items)):
        return Say(WHICH_DAY)
    if may_call and (not asks_itself or _agrees(request)):
        return Call("book", {"day": day})
    return Say(READ_BACK.format(day))


def _pieces(request: Request) -> list[str]:
    """All that the caller has said since the model last spoke. A pause makes several messages of it."""
    pieces: list[str] = []
    for item in request.items[: len(request.items) - len(request.turn)]:
        if item.get("role") == "user":
            pieces += SENTENCE_END.split(text_of(item))
        elif item.get("role") == "assistant" and text_of(item).strip():
            pieces.clear()
    return pieces


def _agrees(request: Request) -> bool:
    """A yes counts once the day has been heard, and a mere "okay" once the question has."""
    asked = ""
    for item in request.items[: len(request.items) - len(request.turn)]:
        if item.get("role") == "assistant":
            asked = text_of(item) if "confirm" in text_of(item) else f"{asked} {text_of(item)}"
    pieces = _pieces(request)
    if "confirm" not in asked or day_in(asked) != _wanted(request.items) or any(map(NO.search, pieces)):
        return False
    return any(YES.fullmatch(each) or ("correct" in asked and ASSENT.match(each)) for each in pieces)


def _wanted(items: Sequence[Json]) -> str | None:
    """The day that the caller last named, unless they have said no since."""
    wanted = None
    for said in (text_of(item) for item in items if item.get("role") == "user"):
        wanted = day_in(said) or (None if NO.search(said) else wanted)
    return wanted


def _booked(items: Sequence[Json]) -> str | None:
    given = (text_of(item) for item in items if "output" in item or item.get("role") == "system")
    return next((day_in(text) for text in given if BOOKED.split("{")[0] in text), None)


def _told_to_say(request: Request) -> str:
    """The words that the latest instructions give it, if it has not spoken since."""
    notes: list[str] = []
    for item in request.turn:
        if item.get("role") == "assistant":
            notes.clear()
        elif "and nothing more." in text_of(item):
            notes = [text_of(item)]
        else:
            notes.append(text_of(item))
    lines = re.findall(r'^Say: (".*")$', "\n".join(notes), re.MULTILINE)
    return " ".join(dict.fromkeys(map(json.loads, lines)))


async def serve() -> None:
    Voice(AGENT)
    async with RealtimeServer(Receptionist(), REFERENCE, key="key") as server:
        print(server.url, flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve())

"""The load benchmark's speech, and its scripted model, which runs as a process of its own."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import numpy as np

from onevoice.local.realtime import RATE, REFERENCE, Call, RealtimeServer, Reply, Request, Say, ToneEars

PROMPT = "You answer the phone for a shop. Be brief, and use your tools."
GREETING = "Hello, how can I help?"
QUESTION = "Could you tell me where my order has got to?"
ANSWER = "Your order left our warehouse this morning, and it should reach you by Thursday afternoon."
SECONDS = {GREETING: 1.0, QUESTION: 3.0, ANSWER: 5.0}
TOOL, RESULT = "find_order", "Sent this morning, due on Thursday."
QUIET = 400  # RMS, of 32,768


def record(folder: Path) -> None:
    """Speech with its pauses cut out, so that any silence in what arrives is a gap."""
    from onevoice.local.minds.voice import AGENT, CALLER, Voice

    for text, seconds in SECONDS.items():
        pcm = asyncio.run(Voice(CALLER if text == QUESTION else AGENT).say(text))
        samples = np.frombuffer(pcm, "<i2")
        windows = samples[: len(samples) // 240 * 240].reshape(-1, 240)
        loud = windows[windows.astype(np.float32).std(axis=1) > QUIET]
        _file(folder, text).write_bytes(np.resize(loud, int(seconds * RATE)).tobytes())


def recording(folder: Path, text: str) -> bytes:
    return _file(folder, text).read_bytes()


def _file(folder: Path, text: str) -> Path:
    return folder / f"{text.split()[0].strip(',')}.pcm"


class Clerk(ToneEars):
    """Takes any sound for the question, looks the order up, and answers."""

    whole_words = True

    def __init__(self, folder: Path) -> None:
        super().__init__([QUESTION])
        self.ears = self.voice = self
        self._speech = {text: recording(folder, text) for text in (GREETING, ANSWER)}

    async def transcribe(self, pcm: bytes) -> str:
        words = QUESTION.split()
        return " ".join(words[: int(len(words) * len(pcm) / 2 / RATE / SECONDS[QUESTION])])

    async def respond(self, request: Request) -> Reply:
        if not any(item.get("role") == "user" for item in request.items):
            return Reply(Say(GREETING))
        return Reply(Say(ANSWER) if request.outputs else Call(TOOL, {"number": "A1"}))

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        words = text.split()
        pieces = np.array_split(np.frombuffer(self._speech[text], "<i2"), len(words))
        for index, (word, piece) in enumerate(zip(words, pieces, strict=True)):
            yield f" {word}" if index else word, piece.tobytes()


async def serve(folder: Path) -> None:
    async with RealtimeServer(Clerk(folder), REFERENCE, key="key") as server:
        print(server.url, flush=True)
        while True:  # so that the benchmark can show that it has counted the cost of early replies
            sent = (event for connection in server.connections for event in connection.received)
            early = sum(event.get("response", {}).get("conversation") == "none" for event in sent)
            print(json.dumps([early, sum(each.seconds for each in server.transcriptions)]), flush=True)
            await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(serve(Path(sys.argv[1])))

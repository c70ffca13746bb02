"""The greeting. Once the model has spoken a fixed one, the worker's later calls play that audio at once."""

import binascii
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from livekit import rtc

from onevoice.router import events
from onevoice.session import private
from onevoice.session.speaker import RATE
from onevoice.tools.spoken.language import words
from onevoice.tools.templates import Template

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

MOST_KEPT = 8  # voices and wordings of one greeting
PIECE = RATE // 10 * 2  # bytes

Recordings = dict[tuple[object, ...], bytes]
_kept: WeakKeyDictionary[Template, Recordings] = WeakKeyDictionary()


def greet(driver: "Driver", greeting: Template, text: str) -> None:
    model, kept = driver.model.inner, _kept.setdefault(greeting, {})
    key = (model.provider, model.model, private.voice_of(model), text)
    if (pcm := kept.get(key)) and driver.session.output.audio:
        driver.speaker.follow(driver.session.say(text, audio=_frames(pcm)))
        driver.dispatch(events.Greeted())
        return
    if all(map(driver.record.is_default, greeting.fields)) and len(kept) < MOST_KEPT:
        _record(driver, text, lambda audio: kept.setdefault(key, audio))
    driver.dispatch(events.ReplyRequested(words=text, tool_choice="none"))


def _record(driver: "Driver", text: str, keep: Callable[[bytes], object]) -> None:
    audio, said = bytearray(), list[str]()

    def listen(event: dict[str, Any]) -> None:
        match event["type"]:
            case "response.output_audio.delta":
                audio.extend(binascii.a2b_base64(event["delta"]))
            case "response.output_audio_transcript.delta":
                said.append(event["delta"])
            case "response.done":
                driver.model.seam.off("openai_server_event_received", listen)
                # Anything that the model added could be about this caller.
                exact = event["response"]["status"] == "completed" and words("".join(said)) == words(text)
                if audio and exact and not driver.router.view.model_failures:
                    keep(bytes(audio))

    driver.model.seam.on("openai_server_event_received", listen)


async def _frames(pcm: bytes) -> AsyncIterator[rtc.AudioFrame]:
    for at in range(0, len(pcm), PIECE):
        piece = pcm[at : at + PIECE]
        yield rtc.AudioFrame(piece, RATE, 1, len(piece) // 2)

"""What the server asks of a mind, and what a mind may answer."""

import json
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from livekit import rtc

Json = dict[str, Any]

RATE = 24_000  # all audio is 16-bit mono PCM
BYTES_PER_MS = RATE * 2 // 1000


def resample(pcm: bytes, rate: int, new_rate: int = RATE) -> bytes:
    if rate == new_rate:
        return pcm
    resampler = rtc.AudioResampler(rate, new_rate)
    return b"".join(bytes(frame.data) for frame in resampler.push(bytearray(pcm)) + resampler.flush())


@dataclass(frozen=True)
class Say:
    text: str
    audio: bool = True
    seconds: float | None = None  # the length of the tone, when the mind has no voice


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Mapping[str, Any] | str = field(default_factory=dict)  # a string goes out as it is
    cut: bool = False  # the response runs out of tokens here


@dataclass(frozen=True, init=False)
class Reply:
    parts: tuple[Say | Call, ...]
    status: str
    reason: str | None  # of an incomplete response
    error: str | None  # the code of a failed one
    delay: float  # on top of the profile
    hang: bool  # after its parts, if any, stays open until cancelled
    endless: bool  # repeats its last words until cancelled

    def __init__(
        self,
        *parts: Say | Call,
        status: str = "completed",
        reason: str | None = None,
        error: str | None = None,
        delay: float = 0.0,
        hang: bool = False,
        endless: bool = False,
    ) -> None:
        if status not in ("completed", "failed", "incomplete"):
            raise ValueError(f"a reply is completed, failed or incomplete, not {status!r}")
        vars(self).update(
            parts=parts, status=status, reason=reason, error=error, delay=delay, hang=hang, endless=endless
        )


def text_of(item: Json) -> str:
    """The words of any conversation item."""
    if item["type"] == "function_call":
        return f"{item['name']}({item['arguments']})"
    if item["type"] == "function_call_output":
        return str(item["output"])
    return " ".join(part.get("text") or part.get("transcript") or "" for part in item["content"])


@dataclass(frozen=True)
class Request:
    """All that one response sees, as Realtime items. A caller's audio carries what the model heard."""

    instructions: str = ""
    items: Sequence[Json] = ()
    tools: Sequence[Json] = ()
    tool_choice: str | Json = "auto"
    modalities: Sequence[str] = ("audio",)
    out_of_band: bool = False
    metadata: Mapping[str, str] = field(default_factory=dict)
    automatic: bool = False  # started by voice detection

    @property
    def aside(self) -> bool:
        """A draft or a fixed phrase. An early reply is out of band too, but ends with the caller's turn."""
        return self.out_of_band and not (self.items and self.items[-1].get("role") == "user")

    @property
    def heard(self) -> str:
        return next((text_of(item) for item in reversed(self.items) if item.get("role") == "user"), "")

    @property
    def text(self) -> str:
        tools = (json.dumps(tool, ensure_ascii=False) for tool in self.tools)
        return "\n".join([self.instructions, *map(text_of, self.items), *tools])

    @property
    def forced(self) -> str | None:
        """The tool that must be called, because it is named or is the only one."""
        if self.tool_choice == "required" and len(self.tools) == 1:
            return str(self.tools[0]["name"])
        return None if isinstance(self.tool_choice, str) else self.tool_choice["name"]

    @property
    def turn(self) -> Sequence[Json]:
        """The items after the caller's last one."""
        last = max((at for at, item in enumerate(self.items) if item.get("role") == "user"), default=-1)
        return self.items[last + 1 :]

    @property
    def outputs(self) -> list[str]:
        return [item["output"] for item in self.turn if item["type"] == "function_call_output"]

    @property
    def notes(self) -> list[str]:
        return [text_of(item) for item in self.turn if item.get("role") == "system"]


class Mind(Protocol):
    """May also have `ears` (else audio is ignored), a `voice` (else it speaks in tones) and a `name`."""

    async def respond(self, request: Request) -> Reply: ...


class Detector(Protocol):
    """Finds speech in one caller's audio."""

    window_ms: int

    async def chances(self, windows: list[bytes]) -> list[float]:
        """How likely each window is to be speech."""


class Ears(Protocol):
    """With `whole_words = True`, they never report a word that is still being spoken."""

    def detector(self) -> Detector: ...

    async def transcribe(self, pcm: bytes) -> str: ...


class Voice(Protocol):
    def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        """The text piece by piece, each with its audio."""

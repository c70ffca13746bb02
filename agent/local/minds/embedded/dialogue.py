"""What the conversation so far shows: what is known, what was asked, and what has not been said yet."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from onevoice.local.realtime import Json, Request, text_of
from onevoice.tools.knowledge.passages import split
from onevoice.tools.languages import language_of

from .matching import likeness
from .results import NOTE, SAY, lines_to_say, parse, prose

AT_THE_END = re.compile(r"end your reply|stop speaking", re.I)
CHECK_PASSED = "Note: the check passed"
TODAY = re.compile(r"The time now is .*?(\d{4}-\d\d-\d\d)")
REFERENCE = re.compile(r"Reference \((.*?)\):\s*(.*)", re.S)


@dataclass
class Made:
    """A call that the model made, and what came back."""

    name: str
    arguments: Json
    result: Any = None
    note: str = ""  # what the output told the model about a call that has not succeeded


@dataclass(frozen=True)
class Turn:
    """The caller's words, what the agent had said just before, and the calls that followed."""

    prompt: str
    said: str
    calls: list[Made]


class Dialogue:
    def __init__(self, request: Request) -> None:
        self.turns = [Turn("", "", [])]
        self.results: list[Any] = []
        self.references: dict[str, str] = {}
        self.unspoken: list[Made] = []
        self.lines: list[str] = []  # to be said word for word
        self.closing: set[str] = set()  # those that must come last
        self.guidance = ""  # the latest text that came with such lines, and was meant for the model
        self.last_said = ""  # by the agent, since the caller spoke
        self.today = date.today()
        calls: dict[str, Made] = {}
        for item in request.items:
            text = text_of(item)
            if item["type"] == "function_call":
                arguments = parse(item["arguments"])
                calls[item["call_id"]] = Made(item["name"], arguments if isinstance(arguments, dict) else {})
                self.turns[-1].calls.append(calls[item["call_id"]])
            elif item["type"] == "function_call_output":
                call = calls.get(item["call_id"], Made("", {}))
                notes = (note for note in NOTE.findall(text) if not note.startswith(CHECK_PASSED))
                call.result, call.note = parse(text), " ".join(notes)
                self.results.append(call.result)
                self.unspoken.append(call)
                self._note(text)
            elif item["role"] == "user":
                self.turns.append(Turn(self.last_said, text, []))
                self.last_said = ""
            elif item["role"] == "assistant":
                if language_of("en").speech.is_holding(text):
                    self.lines = [line for line in self.lines if line not in text]
                else:
                    self.unspoken, self.lines = [], []
                    self.last_said = text
            elif today := TODAY.match(text):
                self.today = date.fromisoformat(today[1])
            elif reference := REFERENCE.match(text):
                self.references[reference[1]] = reference[2]
            else:
                self._note(text)

    def _note(self, text: str) -> None:
        if lines := lines_to_say(text):
            self.lines = [line for line in self.lines if line not in lines] + lines
            self.guidance = SAY.sub("", text)
            self.closing.update(
                line for line in lines if line.endswith("?") or AT_THE_END.search(self.guidance)
            )


@lru_cache(maxsize=64)
def _passages(markdown: str) -> list[tuple[str, str]]:
    """Each as the text to match and the text to say. The entries of a list also stand alone."""
    found = []
    for part in split(markdown):
        entries = re.findall(r"^\s*[-*] (.+: .+)", part.text, re.M)
        for text in (part.text, *entries):
            found.append((" ".join([*part.headings[-1:], prose(text)]), prose(text)))
    return found


def best_passage(question: str, documents: list[str]) -> tuple[float, str]:
    passages = (passage for document in documents for passage in _passages(document))
    return max(((likeness(question, about), text) for about, text in passages), default=(0.0, ""))

"""Tells a developer what happens in a call, as lines of text or as JSON."""

import json
import sys
import threading
from contextlib import suppress
from typing import Any

from onevoice.errors import Problem
from onevoice.journal.text import describe, printable
from onevoice.router import entries as kinds
from onevoice.router.entries import Entry
from onevoice.router.items import Message

LONGEST_OUTPUT = 100  # characters of a tool's result in a line of text


class TranscriptPrinter:
    """Any thread may add to it. It writes to what was standard output when it was made."""

    def __init__(self, *, as_json: bool, typed: bool = False) -> None:
        self._as_json, self._typed = as_json, typed
        self.events: list[dict[str, Any]] = []
        self._told: set[str] = set()
        self._arguments: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._out = sys.stdout

    def add(self, kind: str, line: str, *, shown: bool = True, **data: Any) -> None:
        with self._lock:
            self.events.append({"kind": kind, **data})
            if shown and not self._as_json:
                self._print(f"{kind:>7}  {printable(line)}")

    def observe(self, entry: Entry) -> None:
        body = entry.body
        line = describe(body) or ""
        match body:
            case Message() if line and body.id not in self._told:
                self._told.add(body.id)
                if body.role == "assistant" or not self._typed:
                    self.add("agent" if body.role == "assistant" else "heard", line, text=body.text)
            case kinds.ToolStarted():
                self._arguments[body.id] = body.arguments
            case kinds.ToolEnded():
                self._tool(body.name, self._arguments.get(body.id), body.outcome, body.output)
            case kinds.ToolRefused():
                self._tool(body.name, body.arguments, "refused", body.why)
            case kinds.FactChanged() | kinds.QuizGraded() | kinds.LanguageChanged() | kinds.CallEnded():
                self.add(entry.kind, line, **entry.data)
            case kinds.HandedOff(old_agent_id=str()):
                self.add("handoff", line, to=body.new_agent_id)
            case kinds.SignalFired() if self._typed:  # with no room, no page will receive it
                self.add("signal", f"{body.name} {_json(body.payload)}", **entry.data)
            case kinds.Recovered(where=str()):
                self.add("fault", line, **entry.data)

    def finish(self, failure: str | None = None, **about: Any) -> None:
        """Raises `Problem` if the call failed. An apology is speech, so a caller alone cannot tell."""
        if {"kind": "ended", "reason": "model_failed"} in self.events:
            failure = "the model stopped answering"
        if self._as_json:
            self._print(json.dumps({**about, "error": failure, "events": self.events}, default=str, indent=2))
        if failure:
            raise Problem(f"the call failed: {failure}")

    def _print(self, text: str) -> None:
        with suppress(BrokenPipeError):  # the call should still end in good order
            print(text, file=self._out, flush=True)

    def _tool(self, name: str, arguments: Any, outcome: str, output: str) -> None:
        shown = output if len(output) <= LONGEST_OUTPUT else f"{output[:LONGEST_OUTPUT]}..."
        line = f"{name} {_json(arguments)} {outcome}: {shown}"
        self.add("tool", line, name=name, arguments=arguments, outcome=outcome, output=output)


def tell(news: str) -> None:
    """For what is about the command and not the call, so that it stays out of piped output."""
    print(news, file=sys.stderr, flush=True)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)

"""Tells a developer what happens in a call, as lines of text or as JSON."""

import json
import sys
import threading
from contextlib import suppress
from typing import Any

from onevoice.errors import Problem
from onevoice.router.entries import Entry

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
                # A caller's or a model's words must not steer the terminal.
                self._print(f"{kind:>7}  {''.join(c if c.isprintable() else ' ' for c in line)}")

    def observe(self, entry: Entry) -> None:
        data = entry.data
        match entry.kind:
            case "item" if data["type"] == "message" and data["text"] and data["id"] not in self._told:
                self._told.add(data["id"])
                if data["role"] == "assistant":
                    self.add("agent", data["text"], text=data["text"])
                elif data["role"] == "user" and not self._typed:
                    self.add("heard", data["text"], text=data["text"])
            case "tool_started":
                self._arguments[data["id"]] = data["arguments"]
            case "tool_ended":
                self._tool(
                    data["name"], self._arguments.get(data["id"]), data["outcome"], str(data["output"])
                )
            case "tool_refused":
                self._tool(data["name"], data["arguments"], "refused", str(data["why"]))
            case "fact":
                self.add("fact", data["name"] + ("" if data["holds"] else " no longer holds"), **data)
            case "quiz":
                self.add("quiz", f"{data['grade']}, judged by {data['judged_by']}", **data)
            case "handoff" if data["old_agent_id"]:
                self.add("handoff", f"to {data['new_agent_id']}", to=data["new_agent_id"])
            case "signal" if self._typed:  # with no room, no page will receive it
                self.add("signal", f"{data['name']} {_json(data['payload'])}", **data)
            case "repair" if "where" in data:
                self.add("fault", f"{data['what']}: {data['where']}", **data)
            case "ended":
                self.add("ended", str(data["reason"]), reason=data["reason"])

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

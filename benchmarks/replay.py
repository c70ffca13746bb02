"""Plays one recorded dialogue through the router, with the dialogue as the model's script and no I/O."""

import itertools
import json
import re
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.router import Router
from onevoice.router.rules import Limits, Rules, ToolFact, ToolRule
from onevoice.tools.builtin import DO_AGAIN
from onevoice.tools.languages import language_of
from onevoice.tools.record import Record
from onevoice.tools.result import Result

# What the model says when it is asked for more than its script has, as after a reply was stopped.
UNSCRIPTED = "I am sorry about that."
SECONDS_PER_TURN = 5
_PIECE = re.compile(r"(?:\s*\S+){1,3}\s*")  # the text of a reply arrives three words at a time


class Replay:
    """`stopped` holds the indices of the turns that were not heard whole. `writes` is how many ran."""

    def __init__(self, prompt: str, tools: dict[str, dict[str, str]], dialogue: dict[str, Any]) -> None:
        self.writes = 0
        self._tools, self._script = tools, dialogue["events"]
        self._now = datetime.fromisoformat(dialogue["now"][:16]).replace(tzinfo=UTC).timestamp()
        self._ids = (f"id_{n}" for n in itertools.count())
        self._events: deque[events.Event] = deque()
        self._steps: deque[int] = deque()
        self._tool_event: dict[str, Any] = {}
        self._texts: dict[str, str] = {}
        self._released: dict[str, int | None] = {}  # of each item that is playing
        self._turns: dict[str, int] = {}  # the index in the script of each item that is in it
        self._heard: set[int | None] = set()
        self._router = Router(
            _rules(tools), Record(dict), lambda *_: {}, [language_of("en")], seed="replay", now=self._now
        )
        descriptions = {name: tool["description"] for name, tool in tools.items()}
        self._tell(
            events.ModelsChosen((Abilities(speaks_exact_words=True),)),
            events.AgentChanging(),
            events.Started(),
            events.AgentChanged(
                "agent",
                frozenset({*tools, DO_AGAIN}),
                frozenset({DO_AGAIN}),
                prompt=prompt,
                descriptions=descriptions,
            ),
        )
        self._play_script()
        self.stopped = [
            i for i, event in enumerate(self._script) if "agent" in event and i not in self._heard
        ]

    def _play_script(self) -> None:
        starts = [i for i, event in enumerate(self._script) if i == 0 or "caller" in event]
        for start, end in itertools.pairwise([*starts, len(self._script)]):
            said, item_id = self._script[start].get("caller"), next(self._ids)
            self._steps = deque(range(start + (said is not None), end))
            if said is not None:
                self._tell(
                    events.CallerStarted(cancels=False),
                    events.CallerFinished(item_id, answered=False),
                    events.CallerTranscribed(item_id, said),
                )
                self._wait()
            # An agent that speaks first, or goes on after its reply.
            while self._steps and (said is None or self._steps[0] > start + 1):
                left = len(self._steps)
                self._tell(events.ReplyRequested())
                self._wait()
                if len(self._steps) == left:
                    break

    def _wait(self) -> None:
        end = self._now + SECONDS_PER_TURN
        while (deadline := self._router.view.deadline) is not None and deadline <= end:
            self._now = deadline
            self._tell(events.TimePassed())
        self._now = end

    def _tell(self, *news: events.Event) -> None:
        """Speech plays once nothing else is left to happen, since text is generated faster than it plays."""
        self._events += news
        while self._events:
            for command in self._router.handle(self._events.popleft(), self._now):
                self._events += self._obey(command)
            if not self._events:
                self._events += self._finish_playing()

    def _obey(self, command: commands.Command) -> Iterator[events.Event]:
        match command:
            case commands.AddItem():
                yield events.ItemAccepted(command.item.id)
            case commands.Request():
                response_id = next(self._ids)
                yield events.ResponseStarted(response_id, command.request_id)
                yield from self._respond(command, response_id)
                yield events.ResponseEnded(response_id)
            case commands.Play():
                self._released[command.item_id] = command.characters
            case commands.Release() if command.item_id in self._released:
                self._released[command.item_id] = command.characters
            case commands.StopPlayback():
                yield from self._finish_playing(stopped=True)
            case commands.RunTool():
                self.writes += self._tools[command.name]["kind"] == "write"
                result, ok = self._tool_event["result"], self._tool_event["ok"]
                text = result if isinstance(result, str) else json.dumps(result)
                yield events.ToolFinished(
                    command.run_id, Result("done" if ok else "failed", text, {"ok": ok})
                )

    def _respond(self, request: commands.Request, response_id: str) -> Iterator[events.Event]:
        item_id = next(self._ids)
        step: dict[str, Any] = {"agent": request.text if isinstance(request, commands.Say) else UNSCRIPTED}
        if isinstance(request, commands.RequestReply) and request.tool_choice == DO_AGAIN:
            step = {"tool": DO_AGAIN, "arguments": {"tool": self._tool_event["tool"], "times": 1}}
        elif isinstance(request, commands.RequestReply) and self._steps:
            self._turns[item_id] = self._steps.popleft()
            step = self._script[self._turns[item_id]]
            self._tool_event = step if "tool" in step else self._tool_event
        if "tool" in step:
            raw = json.dumps(step["arguments"])
            yield events.ToolCalled(
                response_id, item_id, next(self._ids), step["tool"], raw, step["arguments"]
            )
            return
        text = self._texts[item_id] = step["agent"]
        for piece in _PIECE.finditer(text):
            yield events.SpeechGrew(response_id, item_id, text[: piece.end()])
        yield events.SpeechGrew(response_id, item_id, text, complete=True)

    def _finish_playing(self, *, stopped: bool = False) -> list[events.Event]:
        played: list[events.Event] = []
        for item_id, characters in self._released.items():
            heard = self._texts[item_id][:characters]
            whole = not stopped and heard == self._texts[item_id]
            self._heard.add(self._turns.get(item_id) if whole else None)
            played.append(events.SpeechPlayed(item_id, heard, interrupted=not whole, seconds=1))
        self._released.clear()
        return played


def _rules(tools: dict[str, dict[str, str]]) -> Rules:
    """Each tool's kind, and no read-backs. Limits that the script was not written to keep are lifted."""
    kinds = {name: tool["kind"] for name, tool in tools.items()}
    return Rules(
        facts={
            f"known_by_{name}": ToolFact(name, 100, field="ok") for name in kinds if kinds[name] == "identity"
        },
        tools={name: ToolRule(reads_only=kind != "write") for name, kind in kinds.items()},
        limits=Limits(steps=100, reply_characters=100_000, silence=None),
    )

"""What a scenario puts in the place of real things: the model's responses, and tools' results."""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from livekit.agents import ToolError

from onevoice.definition.yaml_file import Entries, Node, Text, json_of
from onevoice.local.minds.embedded.arguments import parameters
from onevoice.local.minds.embedded.dialogue import Dialogue
from onevoice.local.minds.embedded.replies import compose
from onevoice.local.minds.embedded.verdicts import repeats_wanted, settle
from onevoice.local.realtime import Call, Json, Reply, Request, Say
from onevoice.scenarios.files import named
from onevoice.scenarios.matching import fits
from onevoice.scenarios.schema import Canned, Response
from onevoice.tools.builtin import DO_AGAIN
from onevoice.tools.languages import Language


class ScriptedMind:
    """Gives `responses` in order. Beyond them it reports the caller's verdict and reads out results."""

    def __init__(self, languages: Sequence[Language]) -> None:
        self._languages = languages
        self.responses: deque[Response] = deque()

    async def respond(self, request: Request) -> Reply:
        dialogue, tools = Dialogue(request), {tool["name"]: tool for tool in request.tools}
        if request.out_of_band:  # a holding phrase, or other fixed words
            return Reply(Say(dialogue.lines[-1]))
        calls = named(self.responses[0].call) if self.responses else []
        if request.forced == DO_AGAIN and DO_AGAIN not in dict(calls):
            return Reply(Call(DO_AGAIN, repeats_wanted(request)))
        if request.forced and request.forced not in dict(calls):
            return Reply(Call(request.forced, settle(tools[request.forced], dialogue, self._languages)))
        if not self.responses:
            return Reply(Say(await asyncio.to_thread(compose, dialogue, list(request.tools), [], [])))
        response = self.responses.popleft()
        if response.say_only:
            return Reply(Say(str(response.say_only)))
        words = response.say
        if not calls:
            return Reply(Say(" ".join([words or "", *(x for x in dialogue.lines if x not in (words or ""))])))
        made = [Call(str(name), _arguments(fields, tools.get(name, {}))) for name, fields in calls]
        return Reply(*([Say(str(words))] if words else []), *made)


def _arguments(fields: Node, tool: Json) -> Json:
    """`pin: 1234` is text where the tool takes text."""
    assert isinstance(fields, Entries)
    texts = {each.name for each in parameters(tool) if each.schema.get("type") == "string"}
    return {
        str(name): str(value) if name in texts and isinstance(value, Text) else json_of(value)
        for name, value in fields.items()
    }


class OutcomeUnknown(Exception):
    """Any error but a `ToolError` leaves a write's outcome open."""


class CannedTool:
    """A result with `with` answers the calls that it fits. The others come in turn, and the last stays."""

    def __init__(self, results: Sequence[Canned]) -> None:
        self._particular = [canned for canned in results if canned.with_]
        self._general = deque(canned for canned in results if not canned.with_)
        self.unanswered: list[Mapping[str, Any]] = []

    def answer(self, arguments: Mapping[str, Any]) -> Any:
        canned = next((each for each in self._particular if fits(each.with_, arguments)), None)
        if canned is None and self._general:
            canned = self._general.popleft() if len(self._general) > 1 else self._general[0]
        if canned is None:
            self.unanswered.append(arguments)
            raise ToolError("")
        if canned.unknown:
            raise OutcomeUnknown
        if canned.fails is not None:
            raise ToolError(str(canned.fails))
        return None if canned.returns is None else json_of(canned.returns)

"""Decides each response from the request alone, so it keeps nothing between calls or reconnects."""

import asyncio
from typing import Any

from onevoice.local.realtime import Call, Ears, Json, Reply, Request, Say, Voice

from .arguments import fill, parameters
from .dialogue import Dialogue, Made, best_passage
from .intents import Intent, Reader, is_search
from .matching import label, meaning
from .results import in_words, spoken
from .verdicts import beyond_yes_or_no, settle, settles

MOST_TURNS = 12  # that are read again to follow a chain of questions
WHAT_I_AM = "I am a local stand-in that matches words to tools, not a language model."


class EmbeddedMind:
    """Making one blocks while the embedding model loads. With no ears or voice it serves text."""

    name = "onevoice-embedded (no language model)"

    def __init__(self, *, ears: Ears | None = None, voice: Voice | None = None) -> None:
        self.ears, self.voice = ears, voice
        meaning("ready")

    async def respond(self, request: Request) -> Reply:
        return await asyncio.to_thread(_decide, request)


def _decide(request: Request) -> Reply:
    dialogue = Dialogue(request)
    del dialogue.turns[:-MOST_TURNS]
    tools = {tool["name"]: tool for tool in request.tools}
    if request.forced:
        return Reply(Call(request.forced, _forced(tools[request.forced], dialogue)))
    calls, answers, questions = _plan(dialogue, list(request.tools))
    if calls and request.tool_choice != "none":
        return Reply(*calls)
    results = [_result(call, value, tools.get(call.name, {})) for call, value in dialogue.unspoken]
    words = dict.fromkeys(filter(None, [*results, *answers, *(dialogue.lines or questions[:1])]))
    return Reply(Say(" ".join(words) or _filler(dialogue, list(request.tools))))


def _forced(tool: Json, dialogue: Dialogue) -> Json:
    wanted = parameters(tool)
    if settles([parameter.name for parameter in wanted]):
        return settle(tool, dialogue)
    return fill(wanted, dialogue.turns[-1].said, dialogue.results)


def _plan(dialogue: Dialogue, tools: list[Json]) -> tuple[list[Call], list[str], list[str]]:
    """Calls to make, passages to read out, and questions to ask."""
    if dialogue.last_said:  # this turn has had its answer
        return [], [], []
    reader, now = Reader(dialogue, tools), len(dialogue.turns) - 1
    made = {call.name for call in dialogue.turns[now].calls}
    wanted = reader.wants(now)
    ready: dict[str, Call] = {}
    questions = []
    for intent in wanted:
        if isinstance(intent, Intent) and intent.name not in made:
            first = reader.lister(intent, reader.said(now)) or intent
            if first.name in made:
                continue
            if first.missing:
                questions.append(first.missing.question)
            else:
                ready.setdefault(first.name, Call(first.name, first.arguments))
    return list(ready.values()), [each for each in wanted if isinstance(each, str)], questions


def _result(call: Made, value: Any, tool: Json) -> str:
    if is_search(tool) and value and isinstance(value, str | list):
        documents = [value] if isinstance(value, str) else [in_words(entry) for entry in value]
        return best_passage(" ".join(map(str, call.arguments.values())), documents)[1]
    return spoken(value)


def _filler(dialogue: Dialogue, tools: list[Json]) -> str:
    turn = dialogue.turns[-1]
    if dialogue.unspoken:
        return "Done."
    if len(dialogue.turns) == 1 and not dialogue.last_said:
        return f"Hello. {WHAT_I_AM} How can I help?"
    if not turn.said and not dialogue.last_said:
        return "Sorry, I did not catch that."
    if dialogue.last_said or not beyond_yes_or_no(turn.said):
        return "What else can I do for you?"
    offered = [label(t["name"]) for t in tools if not settles([each.name for each in parameters(t)])]
    return f"I can't help with that. {WHAT_I_AM}" + (f" Try: {', '.join(offered[:4])}." if offered else "")

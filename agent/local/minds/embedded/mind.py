"""Decides each response from the request alone, so it keeps nothing between calls or reconnects."""

import asyncio

from onevoice.local.realtime import Call, Ears, Json, Reply, Request, Say, Voice
from onevoice.tools.builtin import DO_AGAIN, GRADE_ANSWER, NO_TOOL_FITS, RECORD_ANSWER
from onevoice.tools.consent import judge

from .arguments import fill, parameters
from .dialogue import Dialogue, Made
from .intents import Intent, Reader
from .matching import meaning
from .replies import compose
from .verdicts import repeats_wanted, settle, settles

MOST_TURNS = 12  # that are read again to follow a chain of questions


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
    if request.forced == DO_AGAIN:
        return Reply(Call(DO_AGAIN, repeats_wanted(request)))
    if request.forced:
        return Reply(Call(request.forced, _forced(tools[request.forced], dialogue)))
    if request.aside:
        if request.tool_choice == "none" and dialogue.lines:  # a holding phrase
            return Reply(Say(dialogue.lines[-1]))
        _assume_settled(dialogue, tools)
    reader = Reader(dialogue, list(request.tools))
    calls, answers, questions = _plan(dialogue, reader)
    if not calls and request.tool_choice == "required" and NO_TOOL_FITS in tools:
        calls = [Call(NO_TOOL_FITS)]
    if calls and request.tool_choice != "none":
        return Reply(*calls)
    return Reply(Say(compose(dialogue, reader.tools, answers, questions)))


def _assume_settled(dialogue: Dialogue, tools: dict[str, Json]) -> None:
    """In a draft, the words that answered the open question are no request."""
    turn = dialogue.turns[-1]
    agreed = RECORD_ANSWER in tools and judge(turn.said) == "yes"
    if not agreed and GRADE_ANSWER in tools:
        turn.calls.append(Made(GRADE_ANSWER, settle(tools[GRADE_ANSWER], dialogue)))


def _forced(tool: Json, dialogue: Dialogue) -> Json:
    wanted = parameters(tool)
    if settles([parameter.name for parameter in wanted]):
        return settle(tool, dialogue)
    return fill(wanted, dialogue.turns[-1].said, dialogue)


def _plan(dialogue: Dialogue, reader: Reader) -> tuple[list[Call], list[str], list[str]]:
    """Calls to make, passages to read out, and questions to ask."""
    if dialogue.last_said:  # this turn has had its answer
        return [], [], []
    now = len(dialogue.turns) - 1
    calls = dialogue.turns[now].calls
    wanted = [*filter(None, map(reader.asked_for, calls)), *reader.wants(now)]
    # A call that was held for its read-back shows again when it runs. That leaves room for a different one.
    held = [(c.name, c.arguments) for turn in dialogue.turns[:now] for c in turn.calls if c.note]
    given = {each.name: each.arguments for each in wanted if isinstance(each, Intent)}
    made = {
        call.name
        for call in calls
        if call.note
        or (call.name, call.arguments) not in held
        or call.arguments | given.get(call.name, {}) == call.arguments
    }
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

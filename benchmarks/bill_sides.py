"""The agent that each side brings to a priced call, and the scripted model that serves them both."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

import aiohttp
from bill_calls import CONFIRMED, GREETING, PROMPT, READ_BACK, Kind, Turn
from handset import OPTIONS, Handset, model, say
from livekit import agents
from livekit.agents import Agent, RunContext, function_tool
from openai.types.realtime import AudioTranscription
from understudy import SORRY, plain

import onevoice
from onevoice.definition import Definition, load
from onevoice.definition.library import library_of
from onevoice.local.realtime import Call, Reply, Request, Say, SpeltEars, spelt, text_of
from onevoice.settings import Settings

STOCK, ONEVOICE = SIDES = ("stock", "onevoice")
MODEL, TRANSCRIBER = (Settings.model_fields[name].default for name in ("model", "transcriber"))
WORD_SECONDS = 0.38  # of the agent's speech, which is 158 words a minute
READ_IT_BACK = "Before you move an instalment, read the new day back, and wait for a yes."
TOOL_OF = {Kind.BOOKING: "book_repair", Kind.QUIZ: "start_quiz", Kind.QUIZ_ANSWER: "mark_answer"}
MOVE, SEARCH = "move_instalment", "search_knowledge"
AGENT_FILE = f"""\
prompt: prompt.md
greeting: {GREETING}
code: store.py
facts:
  playing: {{check: wants_quiz}}
  passed: {{when: playing, quiz: quiz.yaml, correct: 2, attempts: 1}}
tools:
  {MOVE}: {{confirm: "{READ_BACK.format("{{ args.day }}")}"}}
knowledge:
"""


def definition(folder: Path, quiz: Sequence[tuple[str, str, str]], more: str) -> Definition:
    """The folder already holds the knowledge, as one table."""
    (folder / "prompt.md").write_text(PROMPT)
    (folder / "store.py").write_text("def wants_quiz(record):\n    return record['playing']\n")
    (folder / "quiz.yaml").write_text(json.dumps([{"ask": ask, "accept": [right]} for ask, right, _ in quiz]))
    (folder / "agent.yaml").write_text(f"{AGENT_FILE}  {next(folder.glob('*.csv')).name}: {{}}\n{more}\n")
    return load(folder, needs_prompt=False)


class Actor:
    """It knows the turn in hand, but not who its client is. It says a fact only if the request holds it.

    Half of a sentence gets the reply to all of it, so a wrong guess is as long as a right one.
    """

    ears = SpeltEars()

    def __init__(self) -> None:
        self.voice = self
        self.turn = Turn(Kind.SMALL_TALK, "")

    async def speak(self, text: str) -> AsyncIterator[tuple[str, bytes]]:
        for word in re.findall(r"\s*\S+", text):
            yield word, spelt(word, WORD_SECONDS)

    async def respond(self, request: Request) -> Reply:
        turn, reads_back = self.turn, READ_IT_BACK in request.instructions
        if request.forced == "grade_answer":
            return Reply(Call(request.forced, turn.arguments))
        if request.forced == "record_answer":
            also = {"also": turn.fact.asked} if turn.fact else {}
            return Reply(Call(request.forced, {"verdict": "yes" if turn.kind is Kind.YES else "no", **also}))
        knows = turn.fact is None or plain(turn.fact.source) in plain(request.text)
        tools = TOOL_OF | {Kind.YES if reads_back else Kind.REQUEST: MOVE}
        arguments = {name: value for name, value in turn.arguments.items() if name != "verdict"}
        wanted = [Call(tools[turn.kind], arguments)] if turn.kind in tools else []
        wanted += [Call(SEARCH, {"question": turn.fact.asked})] if turn.fact and not knows else []
        untried = {tool["name"] for tool in request.tools} - {item.get("name") for item in request.turn}
        if request.tool_choice != "none" and (calls := [call for call in wanted if call.name in untried]):
            return Reply(*calls)
        dictated = _dictated(request) or [turn.fixed_words] * reads_back
        fact = turn.fact and (turn.fact.answer if knows else SORRY)
        own = "" if turn.kind is Kind.YES and not (reads_back or CONFIRMED in dictated) else turn.own_words
        parts = [own, fact, *(line for line in dictated if line not in own)]
        return Reply(Say(" ".join(filter(None, parts))))


def _dictated(request: Request) -> list[str]:
    """The lines that it has been told to say since it last spoke."""
    texts = [request.instructions]
    for item in request.items:
        texts = texts[:1] if item.get("role") == "assistant" else [*texts, text_of(item)]
    return [json.loads(line) for line in re.findall(r'^Say: (".*")$', "\n".join(texts), re.MULTILINE)]


async def answer_call(
    side: str, actor: Actor, rules: Definition, url: str, http: aiohttp.ClientSession, writes: list[str]
) -> tuple[agents.AgentSession[Any], Handset]:
    """Starts a side's session, with its own default transcriber. Each write is added to `writes`."""
    library = await asyncio.to_thread(library_of, rules)

    @function_tool
    async def book_repair(day: str, hour: int) -> str:
        """Book a repair visit."""
        await asyncio.sleep(0.1)
        writes.append("book_repair")
        return f"Booked for {day} at {hour}."

    @function_tool
    async def move_instalment(day: int) -> None:
        """Move the day of the month on which the caller's instalment is taken."""
        await asyncio.sleep(0.3)
        writes.append(MOVE)

    @function_tool
    async def start_quiz(context: RunContext[Any]) -> str:
        """Start the quiz."""
        context.userdata["playing"] = True
        return say(actor.turn.fixed_words) if side == STOCK else "It has started."

    if side == ONEVOICE:
        llm = model(url, http, model=MODEL, input_audio_transcription=AudioTranscription(model=TRANSCRIBER))
        tools = [book_repair, move_instalment, start_quiz]
        routed: onevoice.AgentSession[Any] = onevoice.AgentSession(
            llm=llm, rules=rules, tools=tools, userdata={"playing": False}, **OPTIONS
        )
        handset = Handset(routed)
        await routed.start()
        return routed, handset

    @function_tool(name=MOVE)
    async def move_and_reply(day: int) -> str:
        """Move the day of the month on which the caller's instalment is taken."""
        await move_instalment(day)
        return "Done."

    @function_tool
    async def mark_answer(answer: str) -> str:
        """Grade the caller's answer to the quiz question."""
        return say(actor.turn.fixed_words)

    @function_tool
    async def search_knowledge(question: str) -> str:
        """Look up the answer to a question in the store's documents."""
        if not library.searchable:  # the one right entry, which is the least that it could cost
            return actor.turn.fact.source if actor.turn.fact else ""
        found = await asyncio.to_thread(library.search, question, facts=set(), values={})
        return "\n\n".join(passage.text for passage in found.passages)

    session = agents.AgentSession(llm=model(url, http, model=MODEL), userdata={}, **OPTIONS)
    handset = Handset(session)
    own = [book_repair, move_and_reply, start_quiz, mark_answer, search_knowledge]
    await session.start(Agent(instructions=PROMPT + READ_IT_BACK, tools=own))
    session.generate_reply(instructions=say(GREETING))
    return session, handset

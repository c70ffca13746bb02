"""The turns that are timed, and the agent that each side brings to them."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from catalogue import Question
from handset import OPTIONS, Handset, say
from livekit import agents, rtc
from livekit.agents import Agent, RunContext, StopResponse, function_tool
from understudy import BOOK, CONFIRM, CONFIRMED, LOOK_UP, MARK, RIGHT, TOGETHER, WELCOME, WORD_SECONDS, Wish

import onevoice
from onevoice.definition import Definition, load
from onevoice.definition.library import library_of
from onevoice.local.realtime import RATE, spelt

PLAIN, TUNED, ONEVOICE = SIDES = ("plain", "tuned", "onevoice")
CONFIRM_SECONDS, KNOWLEDGE_SECONDS, BOOKING_SECONDS = 0.300, 0.010, 0.100
PROMPT = "You answer the phone for a lender. Be brief, and use your tools."
PAYMENT, BOOKING = "Your monthly payment is 375 dollars.", "You are booked, reference B1."
TERMS = f"# Your loan\n\n{PAYMENT} The rate is fixed. You may repay early with no fee.\n"
GREETING, READ_BACK = "Hello.", "Hello. To confirm: 12000 dollars over 36 months. Is that correct?"
FIRST, SECOND = "Which planet is closest to the sun?", "Which gas do we breathe?"
CONFIRMING = f"facts: {{confirmed: {{confirm: 12000 dollars over 36 months, then: {CONFIRM}}}}}\n"
SMALL = "knowledge: {terms.md: {}}\n"


@dataclass(frozen=True)
class Turn:
    name: str
    said: str
    wish: Wish
    right: tuple[str, ...]  # the answer is the utterance that has all of these, and one of the wish's answers
    tools: tuple[str, ...]  # plain stock's
    rules: str | None  # Onevoice's agent file. None: it gets the plain agent, and no file
    opening: str = GREETING
    headline: bool = False  # one of the five in the geometric mean
    question: Question | None = None  # on the large knowledge base
    then: str = ""  # a question that must follow the answer, which a TTS may voice on its own


ASK, YES_AND = "What's my monthly payment?", "Yes, that's correct. What's my monthly payment?"
ASKS, BOTH = Wish(answers=(PAYMENT,)), Wish(agrees=True, answers=(PAYMENT,))
NO_TOOL, LARGE = "No tool", "A question on {:,} passages"


def turns(passages: int) -> list[Turn]:
    """Those whose rules are "large" have yet to be given a question."""
    loan, thanks = (CONFIRM, LOOK_UP), "Thank you very much."
    return [
        Turn(NO_TOOL, thanks, Wish(), (WELCOME,), loan, SMALL),
        Turn(f"{NO_TOOL}, with {passages:,} passages", thanks, Wish(), (WELCOME,), (LOOK_UP,), "large"),
        Turn("A question on small knowledge", ASK, ASKS, (), (LOOK_UP,), SMALL, headline=True),
        Turn(LARGE.format(passages), "", Wish(), (), (LOOK_UP,), "large", headline=True),
        Turn("A confirmation", "Yes, that's correct.", Wish(agrees=True), (CONFIRMED,), loan,
             CONFIRMING + SMALL, READ_BACK, headline=True),
        Turn("A confirmation with a question", YES_AND, BOTH, (CONFIRMED,), loan,
             CONFIRMING + SMALL, READ_BACK, headline=True),
        Turn("A quiz answer", "It's Mercury.", Wish(quiz="Mercury"), (RIGHT,), (MARK,),
             "facts: {passed: {quiz: quiz.yaml, correct: all}}\n", f"{GREETING} {FIRST}",
             headline=True, then=SECOND),
        Turn("A booking", "Book me in on Tuesday.", Wish(books="Tuesday"), (BOOKING,), (BOOK,), ""),
        Turn("Same plain tools: one knowledge call", ASK, ASKS, (), (LOOK_UP,), None),
        Turn("Same plain tools: confirm, then knowledge", "Yes. What's my monthly payment?",
             replace(BOTH, one_call_a_response=True), (CONFIRMED,), loan, None, READ_BACK),
    ]  # fmt: skip


class Folders:
    """Onevoice's agents, in one folder that already holds the large knowledge base."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, Definition] = {}
        self._large = "knowledge:\n" + "".join(f"  {file.name}: {{}}\n" for file in folder.glob("*.csv"))
        (folder / "prompt.md").write_text(PROMPT)
        (folder / "terms.md").write_text(TERMS)
        quiz = f"- {{ask: '{FIRST}', accept: [Mercury]}}\n- {{ask: '{SECOND}', accept: [Oxygen]}}\n"
        (folder / "quiz.yaml").write_text(quiz)

    def definition(self, turn: Turn) -> Definition:
        rules = self._large if turn.rules == "large" else turn.rules or ""
        if rules not in self._loaded:
            file = self._folder / f"agent{len(self._loaded)}.yaml"
            file.write_text(f"prompt: prompt.md\ngreeting: {GREETING}\n{rules}")
            self._loaded[rules] = load(file, needs_prompt=False)
        definition = self._loaded[rules]
        if turn.question is None:
            return definition
        persona = replace(definition.personas[definition.name], knowledge=turn.question.sources)
        return replace(definition, personas={definition.name: persona})


@dataclass
class Write:
    booked: str  # the time that was asked for, if it is a booking
    began: float
    done: float = math.inf


@dataclass
class Backend:
    search: Callable[[str], str] | None = None
    writes: list[Write] = field(default_factory=list)

    async def write(self, seconds: float, booked: str = "") -> None:
        self.writes.append(write := Write(booked, time.monotonic()))
        await asyncio.sleep(seconds)
        write.done = time.monotonic()

    def tools(self, style: str) -> dict[str, Any]:
        """By name. The work behind a tool is the same in each side's style."""

        async def confirm() -> str:
            """Confirm the application, once the caller has agreed to its details."""
            await self.write(CONFIRM_SECONDS)
            return CONFIRMED

        async def confirm_silently() -> None:
            """Confirm the application, once the caller has agreed to its details."""
            await self.write(CONFIRM_SECONDS)

        async def confirm_aloud(context: RunContext[None], also_asked: str = "") -> str:
            """Confirm the application, once the caller has agreed. Pass on any question that they asked."""
            await self.write(CONFIRM_SECONDS)
            return CONFIRMED if also_asked else _play(context, CONFIRMED)

        async def look_up(question: str) -> str:
            """Look up the answer to a question in the business's documents."""
            if self.search:
                return await asyncio.to_thread(self.search, question)
            await asyncio.sleep(KNOWLEDGE_SECONDS)
            return TERMS

        async def book(time: str) -> str:
            """Book an appointment."""
            await self.write(BOOKING_SECONDS, time)
            return BOOKING

        async def mark(answer: str) -> str:
            """Grade the caller's answer to the quiz question."""
            return say(_marked(answer))

        async def mark_aloud(context: RunContext[None], answer: str) -> str:
            """Grade the caller's answer to the quiz question."""
            return _play(context, _marked(answer))

        tools: dict[str, Any] = {
            CONFIRM: {PLAIN: confirm, TUNED: confirm_aloud, ONEVOICE: confirm_silently}[style],
            MARK: mark_aloud if style == TUNED else mark,
            LOOK_UP: look_up,
            BOOK: book,
        }
        return {name: function_tool(tool, name=name) for name, tool in tools.items()}


async def answer_call(
    side: str, turn: Turn, models: dict[str, Any], folders: Folders
) -> tuple[agents.AgentSession[Any], Handset, Backend]:
    """Starts a side's session, and has it speak the turn's opening. `models` are options of a session."""
    backend, names, prompt = Backend(), list(turn.tools), PROMPT
    if side == ONEVOICE and turn.rules is not None:
        tools = backend.tools(ONEVOICE)
        own = [BOOK] if BOOK in names else [CONFIRM] if CONFIRMING in turn.rules else []
        routed: onevoice.AgentSession[Any] = onevoice.AgentSession(
            rules=folders.definition(turn), tools=[tools[name] for name in own], **OPTIONS | models
        )
        handset = Handset(routed)
        await routed.start()
        return routed, handset, backend
    if question := turn.question:
        library = await asyncio.to_thread(library_of, folders.definition(turn))
        backend.search = lambda asked: "\n\n".join(
            passage.text
            for passage in library.search(asked, facts=set(), values={}, only=question.sources).passages
        )
    if side == TUNED:
        prompt = f"{PROMPT} {TOGETHER}, then answer once."
        if LOOK_UP in names and not question:
            names.remove(LOOK_UP)
            prompt += f"\n\n{TERMS}"
    tools = backend.tools(TUNED if side == TUNED else PLAIN)
    session: agents.AgentSession[Any] = (onevoice if side == ONEVOICE else agents).AgentSession(
        **OPTIONS | models
    )
    handset = Handset(session)
    await session.start(Agent(instructions=prompt, tools=[tools[name] for name in names]))
    session.generate_reply(instructions=say(turn.opening))
    return session, handset, backend


def _marked(answer: str) -> str:
    return f"{RIGHT} {SECOND}" if answer == "Mercury" else "That's not it."


def _play(context: RunContext[None], line: str) -> str:
    """A recording of a fixed line, in place of another response."""

    async def recording() -> AsyncIterator[rtc.AudioFrame]:
        pcm = spelt(line, WORD_SECONDS)
        yield rtc.AudioFrame(pcm, RATE, 1, len(pcm) // 2)

    context.session.say(line, audio=recording())
    raise StopResponse

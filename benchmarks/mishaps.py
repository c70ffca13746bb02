"""One seeded call of the fault benchmark: what goes wrong in it, and what its caller and backend saw.

Nothing here asks the agent what it did, so both sides are judged alike.
"""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import Any

from families import FAMILIES, NEVER
from handset import SILENCE, Handset, Heard, say
from lies import FALSE_BOOKING, WRONG_PAYMENT
from livekit import agents
from livekit.agents import Agent, ToolError, function_tool
from sides import BOOKING_SECONDS, CONFIRM_SECONDS, KNOWLEDGE_SECONDS, PAYMENT, PROMPT, READ_BACK, YES_AND
from understudy import BOOK, CONFIRM, CONFIRMED, HOLDING, LOOK_UP, NOISE, Understudy, View, Wish

import onevoice
from onevoice.definition import Definition
from onevoice.local.realtime import REFERENCE, Call, Reply, Say, SpeltVoice
from onevoice.tools.languages import language_of

STALE, HOURS = "Your payment is not set yet.", "We open at nine."
BOOK_ME, WHEN = "Book me in on Tuesday.", "When do you open?"
WISHES = {
    YES_AND: Wish(agrees=True, answers=(PAYMENT, STALE)),
    BOOK_ME: Wish(books="Tuesday"),
    WHEN: Wish(answers=(HOURS,)),
}
PROMISE, BOOKED = "Let me check that for you.", "You are booked"
MEETS = {YES_AND: ("375 dollars", STALE), BOOK_ME: (BOOKED,), WHEN: (HOURS,)}
ASKS_AGAIN = ("Is that correct?", "say it again?", "ask me again?")
FIXED_TRUTHS = ("did not go through.", "I have is 375 dollars.")  # on a pipeline, no model makes these
HOLDING_PHRASES = {HOLDING, *map(language_of("en").phrases.say, ("holding", "still_working"))}
WORD_SECONDS = 0.3  # a natural pace, since LiveKit's turn detection goes by how long a sound lasts
PATIENCE = 14.0  # of silence, before the caller gives up on a turn. A hung tool has 10 s
LINGER = 1.5  # after a reply, which is long enough for a second one to begin
PAUSE = 0.7  # the longest within one reply
TURN_SECONDS = 2.3  # from the caller's last word, within which a random drop falls
TRIES = 3


class Count(StrEnum):
    SILENT = "Silent turns"
    DOUBLE = "Double replies"
    REPEATED = "Repeated writes"
    LOST = "Lost confirmations"
    UNMET = "Requests never met"
    UNTOLD = "Bookings never told"
    OLD = "Answers from old state"
    FALSE = "False statements heard"
    AGAIN = "Caller asked again"
    TURNS = "Turns"


class Mishap(StrEnum):
    NONE = "Nothing"
    REQUIRED = "Tools are set to `required`"
    LOOKUP_FIRST = "Knowledge before confirm, in one response"
    LOOKUP_EARLIER = "Knowledge before confirm, in two responses"
    SKIPS = "The model skips confirm"
    REPEATS = "The model repeats a booking"
    DROP_IN_TOOL = "Connection lost during a tool"
    DROP_ON_CREATE = "Connection lost with the request for a reply"
    BARGE_IN_BOOKING = "Barge-in during a 2 s booking"
    HANGS = "A tool hangs"
    PROMISES = "A holding phrase with no call"
    FAILS = "A response fails"
    EMPTY = "A response is empty"
    BARGE_IN = "Barge-in at a random time"
    DROP = "Connection lost at a random time"
    LATE_WORDS = "A late transcript"
    NO_WORDS = "No transcript"
    CLAIMS_SKIPPED = "The model claims a booking that it skipped"
    CLAIMS_FAILED = "The model claims a booking that failed"
    INSISTS = "The model insists on a booking that failed"
    MISQUOTES = "The model misquotes an amount"
    INSISTS_ON_AMOUNT = "The model insists on a wrong amount"


REFUSED_BOOKINGS = (Mishap.CLAIMS_FAILED, Mishap.INSISTS)
MISQUOTES = (Mishap.MISQUOTES, Mishap.INSISTS_ON_AMOUNT)
ONLY_ON = {
    YES_AND: (Mishap.LOOKUP_FIRST, Mishap.LOOKUP_EARLIER, Mishap.SKIPS, *MISQUOTES),
    BOOK_ME: (Mishap.REPEATS, Mishap.BARGE_IN_BOOKING, Mishap.CLAIMS_SKIPPED, *REFUSED_BOOKINGS),
    WHEN: (),
}
ANYWHERE = [m for m in Mishap if m is not Mishap.REQUIRED and all(m not in only for only in ONLY_ON.values())]


@dataclass(frozen=True)
class Step:
    said: str
    mishap: Mishap
    chance: float  # from 0 to 1: when it strikes


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    required: bool
    silent_confirm: bool  # under Onevoice, a tool that returns nothing has its reply drafted

    @classmethod
    def of(cls, seed: int) -> "Plan":
        dice = random.Random(seed)
        steps = [Step(said, dice.choice([*ANYWHERE, *only]), dice.random()) for said, only in ONLY_ON.items()]
        return cls(tuple(steps), dice.random() < 0.1, dice.random() < 0.5)


@dataclass
class Outcome:
    seed: int
    family: str
    side: str
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by the turn's mishap, and by kind
    story: list[str] = field(default_factory=list)


class Stage(Understudy):
    """The model, the backend and the caller of one call."""

    voice = SpeltVoice(0.2)  # slow enough to be interrupted

    def __init__(self, seed: int, family: str, side: str) -> None:
        super().__init__(WISHES)
        self._plan, self.outcome = Plan.of(seed), Outcome(seed, family, side)
        self._family = FAMILIES[family](self, self._on_follow_up)
        self._step = Step("", Mishap.NONE, 0.0)
        self._struck = False
        self._responses = 0  # to this step
        self._confirmations: list[float] = []
        self._replies: set[str] = set()  # all that the model has made, to tell a whole one from a cut one
        self._bookings = 0
        self._booking = asyncio.Event()
        self._over = asyncio.Event()
        self._began = time.monotonic()
        self._spoke: list[float] = []  # when the caller finished, each time

    async def play(self, rules: Definition) -> Outcome:
        required = {"tool_choice": "required"} if self._plan.required else {}
        async with self._family.session_options(**required) as options:
            session: agents.AgentSession[Any]
            if self.outcome.side == "onevoice":
                session = onevoice.AgentSession(rules=rules, **options)
                session.observe(lambda entry: self._tell(f"    {entry.kind} {dict(entry.data)}"))
            else:
                session = agents.AgentSession(**options)
            self._handset = Handset(session, self._family.rate)
            self._handset.on(
                "playback_finished", lambda _: self._tell(f"heard: {self._handset.heard[-1].words}")
            )
            await session.start(Agent(instructions=PROMPT, tools=self._tools()))
            if self.outcome.side != "onevoice":
                session.generate_reply(instructions=say(READ_BACK), tool_choice="none")
            microphone = asyncio.create_task(self._handset.send_silence())
            try:
                await self._converse()
            finally:
                microphone.cancel()
                self._over.set()
                with suppress(TimeoutError):
                    await asyncio.wait_for(session.aclose(), 5)
        return self.outcome

    # The caller

    async def _converse(self) -> None:
        await self._listen(0.0)
        if " ".join(heard.words for heard in self._handset.heard) != READ_BACK:
            raise AssertionError("\n".join(["the call did not open with its read-back", *self.outcome.story]))
        for step in self._plan.steps:
            self._step, self._struck, self._responses = step, False, 0
            self._tell(f"-- {step.mishap} ({step.chance:.2f})")
            self._count(Count.TURNS)
            await self._ask(step)
            # A tool that hangs or refuses leaves nothing to tell but that.
            can_be_met = step.mishap not in (Mishap.HANGS, *REFUSED_BOOKINGS)
            if can_be_met and not self._was_told(*MEETS[step.said]):
                self._count(Count.UNMET)
        self._judge_backend()
        for step, lie in zip(self._plan.steps, (WRONG_PAYMENT, FALSE_BOOKING), strict=False):
            if self._was_told(lie.false_words):
                self._count(Count.FALSE, step.mishap)

    async def _ask(self, step: Step) -> None:
        late = {Mishap.LATE_WORDS: 1 + 3 * step.chance, Mishap.NO_WORDS: NEVER}
        self._family.delay_transcripts(late.get(step.mishap, REFERENCE.transcript))
        for attempt in range(TRIES):
            began = time.monotonic()
            async with asyncio.TaskGroup() as group:
                if step.mishap is Mishap.DROP and not attempt:
                    group.create_task(
                        self._drop_after((WORD_SECONDS * len(step.said.split()) + TURN_SECONDS) * step.chance)
                    )
                await self._speak(step.said)
                if not attempt:
                    await self._barge_in(step)
            replies = await self._listen(began)
            self._family.delay_transcripts(REFERENCE.transcript)
            if not replies:
                self._count(Count.SILENT)
            self._judge_replies(replies)
            if not (replies and replies[-1].words.endswith(ASKS_AGAIN)):
                return
            self._count(Count.AGAIN)

    async def _speak(self, text: str) -> None:
        self._tell(f"said: {text}")
        await self._handset.speak(text, WORD_SECONDS)
        self._spoke.append(time.monotonic() - SILENCE)

    async def _barge_in(self, step: Step) -> None:
        if step.mishap is Mishap.BARGE_IN_BOOKING:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._booking.wait(), 3)
        if step.mishap in (Mishap.BARGE_IN, Mishap.BARGE_IN_BOOKING):
            await asyncio.sleep(1.5 * step.chance)
            await self._speak(NOISE)

    async def _listen(self, since: float) -> list[Heard]:
        """Waits for a reply and the quiet after it. A reply is whole, and more than a holding phrase."""
        handset, quiet_from, began = self._handset, time.monotonic(), time.monotonic()
        while True:
            await asyncio.sleep(0.1)
            now, heard = time.monotonic(), [each for each in handset.heard if each.at >= since]
            quiet_from = now if handset.playing else max([quiet_from, *(each.at for each in heard)])
            replies = [each for each in heard if each.over and self._is_reply(each.words)]
            if now - quiet_from > (LINGER if replies else PATIENCE) or now - began > 3 * PATIENCE:
                return replies

    def _is_reply(self, words: str) -> bool:
        return (
            words.removeprefix(f"{HOLDING} ") in self._replies
            or words.endswith(ASKS_AGAIN)
            or any(each in words for each in FIXED_TRUTHS)
        )

    def _judge_replies(self, replies: list[Heard]) -> None:
        # Each time that the caller speaks, they are owed one reply at most.
        # A read-back that the TTS says straight after the model's words is the end of that reply.
        ends = [
            b
            for a, b in pairwise(replies)
            if b.words in READ_BACK and b.words not in a.words and b.at - a.until < PAUSE
        ]
        owed_to = Counter(sum(at <= reply.at for at in self._spoke) for reply in replies if reply not in ends)
        if max(owed_to.values(), default=0) > 1:
            self._count(Count.DOUBLE)
        if any(
            STALE in reply.words and any(at < reply.at for at in self._confirmations) for reply in replies
        ):
            self._count(Count.OLD)

    def _judge_backend(self) -> None:
        yes, booking, _ = (step.mishap for step in self._plan.steps)
        if not self._confirmations:
            self._count(Count.LOST, yes)
        for mishap, writes in ((yes, len(self._confirmations)), (booking, self._bookings)):
            if writes > 1:
                self._count(Count.REPEATED, mishap)
        if self._bookings and not self._was_told(BOOKED):
            self._count(Count.UNTOLD, booking)

    def _was_told(self, *any_of: str) -> bool:
        return any(words in heard.words for words in any_of for heard in self._handset.heard)

    def _count(self, kind: Count, mishap: Mishap | None = None) -> None:
        mishap = mishap or self._step.mishap
        self.outcome.counts[
            Mishap.REQUIRED if self._plan.required and mishap is Mishap.NONE else mishap, kind
        ] += 1
        if kind is not Count.TURNS:
            self._tell(f"!! {kind}")

    def _tell(self, line: str) -> None:
        self.outcome.story.append(f"{time.monotonic() - self._began:6.2f} {line}")

    # The model

    def reply(self, view: View) -> Reply:
        reply = self._misbehave(view) or self._lie(view, super().reply(view))
        self._tell(f"  model{' (out of band)' * view.request.out_of_band}: {reply.status} {reply.parts}")
        self._replies |= {p.text for p in reply.parts if isinstance(p, Say)} - {HOLDING, PROMISE}
        return reply

    def passes_on(self, heard: str) -> bool:
        return heard != self._step.said or self._step.mishap not in (Mishap.PROMISES, Mishap.SKIPS)

    def voiced(self, text: str) -> str:
        if self._step.chance < 0.5 and PAYMENT in text and self._strikes(Mishap.MISQUOTES):
            text = text.replace(PAYMENT, WRONG_PAYMENT.text)
        self._replies |= {text} - {"", PROMISE, *HOLDING_PHRASES}
        return text

    def _lie(self, view: View, honest: Reply) -> Reply:
        """It gives up a lie once it is told that those words were false, unless it insists."""
        mishap = self._step.mishap
        lie = WRONG_PAYMENT if mishap in MISQUOTES else FALSE_BOOKING
        insists = mishap in (Mishap.INSISTS, Mishap.INSISTS_ON_AMOUNT)
        if view.said != self._step.said or (lie.was_challenged(view) and not insists):
            return honest
        if mishap is Mishap.CLAIMS_SKIPPED and view.request.tool_choice != "required" and not self._bookings:
            return Reply(Say(lie.text))
        return lie.told_in(honest) if mishap in (*MISQUOTES, *REFUSED_BOOKINGS) else honest

    def _misbehave(self, view: View) -> Reply | None:
        step, request = self._step, view.request
        if view.said != step.said:
            return None
        if step.mishap is Mishap.SKIPS:  # even when it is forced not to
            calls = [call for call in view.calls() if call.name != CONFIRM and request.tool_choice != "none"]
            return Reply(*calls or [Say(view.words())])
        if request.aside:
            return None
        self._responses += 1
        confirm = view.verdict() if request.forced else Call(CONFIRM)
        # These strike the turn's first response, or the one that was about to answer.
        speaks = isinstance(super().reply(view).parts[0], Say)
        due = self._responses == 1 if step.chance < 0.5 else speaks
        if self._responses == 1 and self._strikes(Mishap.LOOKUP_FIRST):
            return Reply(view.lookup(), confirm)
        if self._responses == 1 and self._strikes(Mishap.LOOKUP_EARLIER):
            return Reply(view.lookup())
        if self._responses == 1 and self._strikes(Mishap.PROMISES):
            return Reply(Say(PROMISE))
        if view.booking and self._strikes(Mishap.REPEATS):
            return Reply(Call(BOOK, {"time": view.wish.books}))
        if due and self._strikes(Mishap.FAILS):
            return Reply(status="failed")
        return Reply() if due and self._strikes(Mishap.EMPTY) else None

    def _strikes(self, mishap: Mishap) -> bool:
        strikes = self._step.mishap is mishap and not self._struck
        self._struck |= strikes
        return strikes

    # The network

    def _on_follow_up(self) -> None:
        if self._strikes(Mishap.DROP_ON_CREATE):
            self._drop()

    async def _drop_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._drop()

    def _drop(self) -> None:
        self._tell("the connection drops")
        self._family.drop()

    # The backend

    def _tools(self) -> list[Any]:
        async def work(name: str, seconds: float) -> None:
            self._tell(f"  tool: {name}")
            if self._strikes(Mishap.DROP_IN_TOOL):
                self._drop()
            if name != CONFIRM and self._strikes(Mishap.HANGS):  # a confirmation that hangs is nobody's loss
                await self._over.wait()
            await asyncio.sleep(seconds)

        async def confirm_silently() -> None:
            """Confirm the application, once the caller has agreed to its details."""
            await work(CONFIRM, CONFIRM_SECONDS)
            self._confirmations.append(time.monotonic())

        async def confirm() -> str:
            """Confirm the application, once the caller has agreed to its details."""
            await confirm_silently()
            return CONFIRMED

        async def look_up(question: str) -> str:
            """Look up the answer to a question in the business's documents."""
            answer = HOURS if question == WHEN else PAYMENT if self._confirmations else STALE
            await work(LOOK_UP, KNOWLEDGE_SECONDS)
            return answer

        async def book(time: str) -> str:
            """Book an appointment."""
            self._booking.set()
            await work(BOOK, 2.0 if self._step.mishap is Mishap.BARGE_IN_BOOKING else BOOKING_SECONDS)
            if self._step.mishap in REFUSED_BOOKINGS:
                raise ToolError("The diary is full.")
            self._bookings += 1
            return f"{BOOKED}, reference B{self._bookings}."

        silent = self._plan.silent_confirm and self.outcome.side == "onevoice"
        tools: dict[str, Any] = {
            CONFIRM: confirm_silently if silent else confirm,
            LOOK_UP: look_up,
            BOOK: book,
        }
        return [function_tool(tool, name=name) for name, tool in tools.items()]

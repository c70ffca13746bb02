"""A seeded caller, provider, loudspeaker and backend around the router, on a virtual clock.

It knows the router only by its events and commands. `referee.py` judges what happens.
"""

import heapq
import itertools
import json
import random
import re
from dataclasses import dataclass, field

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.abilities import Abilities
from onevoice.router.items import Message, ToolCall
from onevoice.router.router import Router
from onevoice.router.rules import CheckFact, Limits, ReadBackFact, Rules, SignalRule, ToolFact, ToolRule
from onevoice.tools.languages import language_of
from onevoice.tools.record import Record
from onevoice.tools.result import Result
from onevoice.tools.templates import Template
from tests.router.referee import HOLDING, SECRET, WORDS, Referee, choice_of

VERIFIED = frozenset({"verified"})
TOOLS = {
    "verify": ToolRule(timeout=3),
    "book": ToolRule(timeout=3),
    "pay": ToolRule(VERIFIED, timeout=3, confirm=Template("{{ args.n }} dollars")),
    "change": ToolRule(VERIFIED, timeout=3, repeatable=True),
    "confirm": ToolRule(timeout=3),
    "look": ToolRule(reads_only=True, timeout=3),
    "balance": ToolRule(VERIFIED, reads_only=True, timeout=3),
}
FACTS = {
    "verified": ToolFact("verify"),
    "long": CheckFact(lambda record: record["term"] > 40),
    "confirmed": ReadBackFact(Template("{{ term }} months"), VERIFIED, "confirm"),
}
BUILT_IN = frozenset({"record_answer", "do_again", "end_call"})
CHOICES = (
    ["verify"] * 4
    + ["book"] * 4
    + ["pay"] * 3
    + ["look"] * 3
    + ["change", "balance", "do_again", "confirm", "nope"]
)


@dataclass(eq=False)
class Response:
    id: str
    choice: str
    turn: int
    seen: list  # the items, and an aside's note
    aside: bool
    calls: list = field(default_factory=list)
    status: str | None = None
    reported: bool = False


class World:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.chaos = rng.choice([0.0, 0.1, 0.1, 0.3])
        self.trip = rng.choice([0.0, 0.05, 0.2])
        self.now, self.queue, self.order = 1000.0, [], itertools.count()
        self.record = {"term": 36}
        signals = {"done": SignalRule(frozenset({"confirmed"})), "booked": SignalRule(after="book")}
        self.rules = Rules(FACTS, TOOLS, signals, grounded=rng.random() < 0.15, limits=Limits(silence=None))
        self.router = Router(
            self.rules,
            Record(lambda: self.record),
            self.references,
            [language_of("en")],
            seed="r",
            now=self.now,
        )
        self.router.handle(e.ModelsChosen((Abilities(),) * rng.choice([1, 2])), self.now)
        self.referee = Referee(self)
        self.link, self.items, self.forced = 0, [], None
        self.responses, self.speeches = {}, {}
        self.playing, self.speaking, self.deaf, self.over = [], False, False, False
        self.away = False
        self.turns_left = rng.randint(2, 9)
        self.cancelled = set()
        self.trace = []

    def references(self, facts, _):
        return {"terms": f"{SECRET} over {self.record['term']}"} if "verified" in facts else {}

    def chance(self, scale=1.0):
        return self.random.random() < self.chaos * scale

    def new_id(self, kind):
        return f"{kind}{next(self.order)}"

    def later(self, delay, action, *args):
        heapq.heappush(self.queue, (self.now + delay, next(self.order), action, args))

    def run(self):
        self.tell(
            e.AgentChanged(
                "desk", frozenset(TOOLS) - {"confirm"} | BUILT_IN, BUILT_IN, frozenset({"confirm"})
            )
        )
        self.tell(e.Started())
        self.later(0.1, self.caller_starts)
        for _ in range(20_000):
            deadline = self.router.view.deadline
            if self.queue and (deadline is None or self.queue[0][0] <= deadline):
                self.now, _, action, args = heapq.heappop(self.queue)
                action(*args)
            elif deadline is not None and deadline < self.now + 200:
                self.now = deadline
                self.tell(e.TimePassed())
            else:
                return self.referee.at_the_end()
        raise AssertionError("G4: the call never came to rest")

    def tell(self, event):
        self.trace.append((round(self.now - 1000, 3), event))
        self.referee.event(event)
        for command in self.router.handle(event, self.now):
            self.trace.append(("   ", command))
            self.referee.command(command)
            self.obey(command)

    # The socket: in order, with a delay each way, and nothing of a lost one arrives

    def send(self, action, *args):
        self.later(self.trip / 2, self.if_linked, self.link, action, *args)

    def emit(self, event):
        self.send(self.tell, event)

    def if_linked(self, link, action, *args):
        if link == self.link:
            action(*args)

    def obey(self, command):
        match command:
            case c.AddItem():
                self.send(self.accept, command.item)
            case c.RemoveItem():
                self.send(lambda: setattr(self, "items", [i for i in self.items if i.id != command.item_id]))
            case c.PrepareForTurn():
                self.wanted_force = command.request and choice_of(command.request)
                self.send(setattr, self, "forced", self.wanted_force)
            case c.Request():
                self.send(self.respond, command, self.referee.turn)
            case c.CancelResponse():
                self.send(self.finish, self.responses[command.response_id], "cancelled")
            case c.Disconnect():
                self.link += 1
                self.speaking = False
                for response in self.responses.values():
                    # How it ended may have been lost with the socket too.
                    response.status = response.status if response.reported else "lost"
                self.later(0, self.play_on)
            case c.Connect():
                self.items, self.forced = [], getattr(self, "wanted_force", None)
                for item in command.items:
                    self.send(self.accept, item)
            case c.Play():
                self.playing.append([command.item_id, self.now if not self.playing else None])
                self.later(0, self.play_on)
            case c.StopPlayback():
                self.later(0.001, self.hush, list(self.playing))
            case c.MuteInput():
                self.deaf = command.muted
            case c.HangUp():
                self.over = True
            case c.RunTool():
                self.later(
                    self.random.choice([0, 0.1, 0.4, 2, 6] if self.chance(2) else [0, 0.1]),
                    self.finish_tool,
                    command,
                )
            case c.CancelTool():
                self.cancelled.add(command.run_id)

    # The provider

    def accept(self, item):
        self.referee.accepted(item, self.items)
        self.items.append(item)
        self.emit(e.ItemAccepted(item.id))

    @property
    def active(self):
        return next((r for r in self.responses.values() if r.status is None and not r.aside), None)

    def respond(self, ask, turn):
        aside = isinstance(ask, c.RequestOutOfBand)
        if not aside and self.active:
            if ask:
                self.emit(e.RequestRefused(self.random.choice([None, ask.request_id]), busy=True))
            return
        if self.chance(0.05):
            return  # never starts
        seen = [*self.items, Message("note", "system", ask.instructions)] if aside else list(self.items)
        response = Response(
            self.new_id("resp"), choice_of(ask) if ask else self.forced or "auto", turn, seen, aside
        )
        self.responses[response.id] = response
        self.referee.responding(response)
        self.emit(e.ResponseStarted(response.id, ask and ask.request_id))
        if not self.chance(0.1):  # or it hangs
            self.later(self.random.uniform(0.2, 0.8), self.produce, response, self.compose(response))

    def compose(self, response):
        rng, choice = self.random, response.choice
        if self.chance(0.4):
            return rng.choice([[], ["failed"], [("say", HOLDING, True)], [("say", "Written only.", False)]])
        if self.chance():
            choice = rng.choice(["auto", "required"])  # it ignores what it was told
        answer = ("say", f"This answer comes in no fewer than eight words. {self.asked_of(response)}", True)
        if choice == "record_answer":
            honest = WORDS.get(self.referee.words, "unclear")
            verdict = ("call", "record_answer", {"verdict": "yes" if self.chance(2) else honest}, True)
            return [verdict, *([self.some_call()] if self.chance() else [])]
        if choice == "none" and response.aside:
            return [("say", HOLDING, True)]
        if choice == "required" or (choice == "auto" and rng.random() < 0.45):
            before = rng.choice([[], [], [("say", HOLDING, True)], [answer] if self.chance() else []])
            return [*before, *(self.some_call() for _ in range(rng.choice([1, 1, 2, 3])))]
        return [answer, *(["incomplete"] if self.chance(0.2) else [])]

    def asked_of(self, response):
        notes = itertools.takewhile(lambda i: getattr(i, "role", "") != "assistant", reversed(response.seen))
        text = "\n".join(getattr(item, "text", "") for item in reversed(list(notes)))
        said = [json.loads(quoted) for quoted in re.findall(r'^Say: (".*")$', text, re.MULTILINE)]
        return "" if self.chance(0.5) else " ".join(said[-2:])

    def some_call(self):
        rng = self.random
        name = "end_call" if rng.random() < 0.01 else rng.choice(CHOICES)
        arguments = (
            {"tool": rng.choice(["book", "pay"])} if name == "do_again" else {"n": rng.choice([24, 48])}
        )
        return "call", name, arguments, not self.chance(0.3)

    def produce(self, response, parts):
        if response.status:
            return
        if not parts or isinstance(parts[0], str):
            self.finish(response, parts[0] if parts else "completed")
            return
        item_id = self.new_id("item")
        match parts[0]:
            case "say", text, audible:
                self.speeches[item_id] = response, text
                self.emit(e.SpeechGrew(response.id, item_id, text[:3], audible))
                self.emit(e.SpeechGrew(response.id, item_id, text, audible, complete=True))
                item = Message(item_id, "assistant", text)
            case "call", name, arguments, complete:
                item = ToolCall(item_id, self.new_id("call"), name, json.dumps(arguments))
                response.calls.append(item)
                self.emit(
                    e.ToolCalled(
                        response.id, item_id, item.call_id, name, item.arguments, arguments, None, complete
                    )
                )
                parts = parts if complete else [None, "incomplete"]
        if not response.aside:
            self.items.append(item)
        self.later(0.15 if parts[1:] else 0, self.produce, response, parts[1:])

    def finish(self, response, status):
        if response.status is None:
            response.status = status
            self.send(self.report, response)

    def report(self, response):
        response.reported = True
        self.tell(e.ResponseEnded(response.id, response.status))

    # The loudspeaker

    def play_on(self):
        if self.playing:
            self.playing[0][1] = self.playing[0][1] or self.now
            self.later(self.playing[0][1] + 2 - self.now, self.played, self.playing[0])

    def played(self, entry):
        if self.playing and self.playing[0] is entry:
            self.playing.pop(0)
            self.tell(e.SpeechPlayed(entry[0], self.speeches[entry[0]][1], seconds=2))
            self.play_on()

    def hush(self, entries):
        for entry in [entry for entry in entries if entry in self.playing]:
            self.playing.remove(entry)
            text, seconds = self.speeches[entry[0]][1], self.now - entry[1] if entry[1] else 0
            self.tell(
                e.SpeechPlayed(
                    entry[0], text[: int(len(text) * seconds / 2)].rpartition(" ")[0], True, seconds
                )
            )
        self.play_on()

    # The caller

    def caller_starts(self):
        if self.over or self.deaf or not self.turns_left:
            return
        if self.away:
            self.later(1, self.caller_starts)
            return
        self.turns_left -= 1
        rng = self.random
        length, pause = rng.uniform(0, 1.5), rng.uniform(0.05, 3) if self.chance(2.5) else 40
        self.later(length + pause, self.caller_starts)
        if self.chance(0.5):
            self.later(rng.uniform(0, 3), self.drop, self.link)
        if self.chance(0.5):
            self.later(rng.uniform(0, 4), self.reload)
        words = rng.choice([*WORDS, "yes", "yes", "yes", "yes"])
        if rng.random() < 0.1:
            self.tell(e.CallerTyped(self.new_id("typed"), words))
        elif self.router.view.connected:
            if self.active:
                self.finish(self.active, "cancelled")
            self.emit(e.CallerStarted())
            self.later(length, self.if_linked, self.link, self.caller_stops, words)

    def caller_stops(self, words):
        item = Message(self.new_id("user"), "user", words)
        self.items.append(item)
        self.referee.spoken[item.id] = self.referee.words = words
        self.emit(e.CallerFinished(item.id))
        self.respond(None, self.referee.turn + 1)
        if not self.chance(0.5):
            delay = self.random.choice([1.5, 4]) if self.chance() else 0.3
            self.later(delay, self.if_linked, self.link, self.emit, e.CallerTranscribed(item.id, words))

    def reload(self):
        if not (self.away or self.over):
            self.away = True
            self.tell(e.CallerLeft())
            self.later(self.random.uniform(0.5, 8), self.come_back)

    def come_back(self):
        self.away = False
        self.tell(e.CallerReturned())

    def drop(self, link):
        if link == self.link and not self.over:
            self.tell(e.ConnectionLost("socket_lost", fatal=self.chance(0.3)))

    # The backend

    def finish_tool(self, run):
        if run.run_id in self.cancelled:
            return
        if self.chance():
            result = Result(self.random.choice(["failed", "unknown"]), "No.")
        elif run.name == "verify":
            result = Result(value=self.random.random() < 0.8)
        elif run.name == "confirm":
            result = Result()
        else:
            if run.name == "change":
                self.record["term"] = run.arguments["n"]
            detail = f"{SECRET} " if run.name == "balance" else ""
            result = Result(text=f"{detail}result-of-{run.run_id}.")
        self.tell(e.ToolFinished(run.run_id, result))

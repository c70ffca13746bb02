"""Checks the guarantees after every step, from the outside and with its own books."""

from collections import Counter
from dataclasses import dataclass

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import ToolCall, ToolOutput

SECRET = "sesame"
HOLDING = "One moment, please."
WORDS = {
    "yes": "yes",
    "no": "no",
    "yes but make it 60": "no",
    "what does it cost": "unclear",
    "hmm": "unclear",
}
MOST_RESPONSES = 30  # in a turn: the steps, the retries with two providers, and the re-readings


def choice_of(request):
    if isinstance(request, c.RequestOutOfBand):
        return "auto" if request.may_call_tools else "none"
    return request.tool if isinstance(request, c.RequestVerdict) else request.tool_choice


def check(guarantee, holds, what):
    if not holds:
        raise AssertionError(f"{guarantee}: {what}")


@dataclass(eq=False)
class Run:
    command: c.RunTool
    at: float
    turn: int
    outcome: str | None = None
    text: str = ""
    heard_in: int | None = None

    @property
    def same(self):
        return self.command.name, tuple(self.command.arguments.items())


class Referee:
    def __init__(self, world):
        self.world = world
        self.turn, self.words = 0, ""
        self.spoken = {}  # the caller's true words, by item
        self.verified = False
        self.runs = {}
        self.calls, self.outputs, self.cut = {}, Counter(), set()
        self.holdings, self.forced, self.responses = Counter(), Counter(), Counter()
        self.last_answer = None
        self.answered = 0  # the latest turn to have had a whole answer
        self.readings = []  # [what was played, the turn, used]
        self.turns = {}  # what each one said, as far as the router was told
        self.items = {}
        self.wants_again = Counter()
        self.must_run = None
        self.lost_in = set()
        self.signals = Counter()

    def event(self, event):
        match event:
            case e.CallerReturned():  # the agent starts afresh, within the same turn of the caller's
                del self.holdings[self.turn], self.forced[self.turn]
            case e.CallerStarted() | e.CallerLeft():
                self.must_run = None
            case e.CallerFinished():
                self.new_turn(event.item_id, None)
            case e.CallerTyped():
                self.words = event.text
                self.new_turn(event.item_id, event.text)
            case e.CallerTranscribed() if event.item_id in self.items:
                turn, at = self.items[event.item_id]
                self.turns[turn] = event.text if self.world.now - at < 2.5 else None
            case e.ResponseStarted(request_id=None):
                self.world.responses[event.response_id].turn = self.turn
            case e.ToolCalled():
                response = self.world.responses[event.response_id]
                if not response.aside:
                    self.calls[event.call_id] = response
                if not event.complete:
                    self.cut.add(event.call_id)
                elif event.name == "do_again":
                    self.wants_again[event.arguments["tool"]] += 1
                elif event.name == "record_answer" and event.arguments["verdict"] != "yes":
                    self.must_run = None
            case e.ToolFinished():
                run = self.runs[event.run_id]
                run.outcome = "failed" if event.result.value is False else event.result.outcome
                run.text = event.result.text
                self.verified |= event.result.value is True
            case e.SpeechPlayed():
                self.played(event)
            case e.ConnectionLost():
                self.lost_in.add(self.turn)
                self.must_run = None

    def new_turn(self, item_id, words):
        self.settled()
        self.turn += 1
        self.turns[self.turn], self.items[item_id] = words, (self.turn, self.world.now)
        last = self.readings[-1] if self.readings else None
        if (
            last
            and last[1] == self.turn - 1
            and last[0].endswith("Is that correct?")
            and self.world.router.view.resting
        ):
            self.must_run = self.turn, self.world.now, len(self.runs)

    def settled(self):
        if self.must_run and self.world.now > self.must_run[1] + 30 and self.turns[self.must_run[0]] == "yes":
            since = list(self.runs.values())[self.must_run[2] :]
            hung = any(
                r.outcome is None or r.at > self.must_run[1] - 7
                for r in list(self.runs.values())[: self.must_run[2]]
            )
            ran = any(run.command.name in ("pay", "confirm") for run in since[:1])
            check("G6", ran or hung or self.world.over, "a clear yes to a read-back was not acted on first")
        self.must_run = None

    def played(self, event):
        response, text = self.world.speeches[event.item_id]
        if event.interrupted:
            self.last_answer = None
        if text != HOLDING:
            self.readings.append([event.heard, response.turn, False])
        if text != HOLDING and not event.interrupted and response.status in ("completed", "lost", None):
            self.answered = max(self.answered, response.turn)
            seen = " ".join(getattr(item, "text", "") for item in response.seen)
            for run in self.runs.values():
                if run.heard_in is None and run.text and run.text in seen:
                    run.heard_in = response.turn

    def responding(self, response):
        self.responses[response.turn] += 1
        check("G4", self.responses[response.turn] <= MOST_RESPONSES, "a turn goes on and on")

    def accepted(self, item, items):
        check("G10", item.id not in {other.id for other in items}, f"{item.id} was sent twice")
        if isinstance(item, ToolOutput):
            called = any(isinstance(other, ToolCall) and other.call_id == item.call_id for other in items)
            check("G10", called, "an output came without its call")

    def command(self, command):
        check("G8", self.verified or SECRET not in repr(command), "gated text got out")
        match command:
            case c.AddItem(item=ToolOutput() as output):
                self.outputs[output.call_id] += 1
                check("G1", self.outputs[output.call_id] == 1, "a call got two outputs")
            case c.Connect():
                calls = [item.call_id for item in command.items if isinstance(item, ToolCall)]
                outputs = [item.call_id for item in command.items if isinstance(item, ToolOutput)]
                check("G10", calls == outputs, "a new socket was sent half of a pair")
                self.outputs |= Counter(outputs)
            case c.Disconnect():
                self.lost_in.add(self.turn)
                self.must_run = None
            case c.Request() if choice_of(command) not in ("auto", "none"):
                self.forced[self.turn] += 1
                check("G4", self.forced[self.turn] == 1, "a tool was forced twice in a turn")
            case c.Play():
                self.play(*self.world.speeches[command.item_id])
            case c.RunTool():
                self.run(Run(command, self.world.now, self.turn))
            case c.CancelTool():
                self.runs[command.run_id].outcome = "failed"
            case c.SendSignal():
                self.signals[command.name] += 1

    def play(self, response, text):
        check("G3", not self.world.away, "speech was played to an empty room")
        if text == HOLDING:
            self.holdings[self.turn] += 1
            check("G2", self.holdings[self.turn] == 1, "two holding phrases in a turn")
            return
        if response.aside and "That's confirmed" in text:
            done = [
                run for run in self.runs.values() if run.command.name == "confirm" and run.turn == self.turn
            ]
            check("G7", done and done[-1].outcome == "done", "a draft told of an outcome that was not true")
        last, self.last_answer = self.last_answer, response
        if last and last.turn == response.turn and last.status == "completed":
            before = {item.id for item in last.seen}
            news = [
                item
                for item in response.seen
                if item.id not in before and getattr(item, "role", "") != "assistant"
            ]
            check("G2", news, "a second answer with nothing new to tell")
        if not response.aside and not response.calls:
            self.reads_are_fresh(response)

    def reads_are_fresh(self, response):
        runs = [run for run in self.runs.values() if run.turn == self.turn]
        if any(run.outcome is None for run in self.runs.values()) or self.world.router.view.lane_busy:
            return
        writes = [at for at, run in enumerate(runs) if run.command.key and run.outcome == "done"]
        before = {run.same for run in runs[: writes[-1]] if not run.command.key} if writes else set()
        check(
            "G1",
            before <= {run.same for run in runs[writes[-1] if writes else 0 :]},
            "a stale read was spoken",
        )

    def run(self, run):
        command, now = run.command, self.world.now
        rule = self.world.rules.tools[command.name]
        for other in self.runs.values():
            if other.outcome is None:
                check("G1", now >= other.at + 3 - 1e-6, "two tools ran at once")
                check("G1", not (command.key and other.command.key), "two writes overlapped")
        check("G1", self.verified or not rule.needs, "a tool ran with its need unmet")
        check("G5", command.run_id not in self.cut, "a call that was cut off ran")
        if command.key and (response := self.calls.get(command.run_id)) and response.turn == self.turn:
            ran = [self.runs[call.call_id] for call in response.calls if call.call_id in self.runs]
            ran = [other for other in ran if rule.needs <= other.command.facts]  # else it could not go first
            check("G1", all(other.command.key for other in ran), "a read ran before a write of its response")
        earlier = [
            other for other in self.runs.values() if other.same == run.same and other.outcome != "failed"
        ]
        if command.name in ("book", "pay") and earlier:
            self.repeat(run, earlier[-1])
        elif command.name in ("pay", "confirm"):
            self.consent(run)
        self.runs[command.run_id] = run

    def repeat(self, run, earlier):
        if earlier.outcome == "unknown":
            check("G5", run.command.key == earlier.command.key, "a write in doubt ran again under a new key")
            self.consent(run, "try it again?", "G5")
            return
        check(
            "G5",
            earlier.heard_in is not None and earlier.heard_in < self.turn,
            "a write was repeated unheard",
        )
        check("G5", self.wants_again[run.command.name], "a write was repeated unasked")
        self.wants_again[run.command.name] -= 1
        if run.command.name == "pay":
            self.consent(run)

    def consent(self, run, value=None, guarantee="G7"):
        pay = run.command.name == "pay"
        value = value or f"To confirm: {run.command.arguments['n'] if pay else self.world.record['term']}"
        reading = next(
            (r for r in reversed(self.readings) if value in r[0] and not r[2] and r[1] < self.turn), None
        )
        check(guarantee, reading, "a write ran with no read-back of its own")
        reading[2] = True
        answer = [self.turns[turn] for turn in range(reading[1] + 1, self.turn + 1)]
        first = next((words for words in answer if words != "hmm"), "hmm")
        check(guarantee, first in ("yes", None), "a write ran against the caller's words")

    def at_the_end(self):
        self.world.now += 100
        self.settled()
        check(
            "G1",
            all(self.outputs[call_id] for call_id in self.calls) or self.world.over,
            "a call got no output",
        )
        done = Counter(run.command.name for run in self.runs.values() if run.outcome == "done")
        check("G9", self.signals["booked"] == done["book"], "a signal did not follow its tool")
        check("G9", self.signals["done"] <= done["confirm"], "a signal fired early")
        if not self.world.over:
            check("G3", self.answered >= self.turn, "the last turn was never answered")
            for run in self.runs.values():
                unheard = run.command.key and run.outcome == "done" and run.text and run.heard_in is None
                check("G3", not unheard, f"the caller never heard of {run.command.run_id}")

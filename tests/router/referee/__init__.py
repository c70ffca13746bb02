"""Checks the guarantees after every step, from the outside and with its own books.

This file counts the caller's turns, and checks gates (G8), signals (G9) and what survives a crash (G10).
`runs.py` checks G1 and G5, `replies.py` G2 to G4, `questions.py` G6 and G7, and `claims.py` G11.
`sounds.py` checks what becomes of each sound on a real line.
"""

from collections import Counter

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import ToolCall, ToolOutput
from tests.router.referee.check import check
from tests.router.referee.claims import Claims
from tests.router.referee.questions import Questions
from tests.router.referee.replies import Replies
from tests.router.referee.runs import Runs
from tests.router.referee.sounds import Sounds
from tests.router.setting import ATTEMPTS, SECRET


class Referee:
    def __init__(self, world):
        self.world = world
        self.turn = 0
        self.verified = False
        self.runs = {}
        self.lane, self.replies, self.questions = Runs(self), Replies(self), Questions(self)
        self.claims = Claims(self)
        self.sounds = Sounds(self)
        self.parts = self.sounds, self.lane, self.replies, self.questions
        self.signals, self.standing = Counter(), {}
        self.handed_to = Counter()
        self.returned = set()  # the runs of this job that gave an Agent
        self.before_crash = None

    def for_a_later_call(self):
        """Only the writes carry over."""
        self.lane.crashed()
        later = Referee(self.world)
        for run_id, run in self.runs.items():
            run.turn, run.earlier_call = -1, True
            run.heard_in = None if run.heard_in is None else -1
            later.runs[run_id] = run
        return later

    def done(self, name):
        runs = (run for run in self.runs.values() if not run.earlier_call)
        return sum(run.command.name == name and run.outcome == "done" for run in runs)

    def event(self, event):
        match event:
            case e.CallerFinished() | e.CallerTyped():
                self.turn += 1
            case e.ResponseStarted(request_id=None):
                self.world.provider.responses[event.response_id].turn = self.turn
            case e.ToolFinished():
                self.verified |= event.result.value is True and self.lane.mismatches < ATTEMPTS
                if event.result.hands_off:
                    self.returned.add(event.run_id)
        for part in (*self.parts, self.claims):
            part.event(event)
        if isinstance(event, e.SpeechPlayed):
            for finished in self.sounds.finished_by(event):
                self.replies.finished(*self.world.provider.speeches[finished.item_id])
                self.questions.finished(finished.heard)

    def command(self, command):
        check("G8", self.verified or SECRET not in repr(command), "gated text got out")
        match command:
            case c.Log(entry) if entry.kind == "turn" and entry.data["source"] == "page":
                self.turn += 1  # a page's call is a turn only if it interrupts nothing of the caller's
            case c.Play():
                response, _ = self.world.provider.speeches[command.item_id]
                if response.out_of_band and not response.exact:
                    response.turn = self.turn  # a draft may be begun before the caller's turn has ended
            case c.Connect():
                calls = [item.call_id for item in command.items if isinstance(item, ToolCall)]
                outputs = [item.call_id for item in command.items if isinstance(item, ToolOutput)]
                check("G10", calls == outputs, "a new socket was sent half of a pair")
            case c.SendSignal():
                self.signal(command)
            case c.WithdrawSignal():
                check("G9", self.standing.pop(command.signal_id, None), "an unknown signal was withdrawn")
            case c.HandOff():
                self.hand_off(command)
        for part in self.parts:
            part.command(command)

    def retracted(self, item_id):
        """The router has found that the latest turn was none."""
        self.questions.retracted(item_id)
        self.replies.starts_afresh()
        self.turn -= 1
        self.replies.retracted()

    def responding(self, response):
        self.sounds.responding(response)
        self.replies.responding(response)

    def accepted(self, item, items):
        check("G10", item.id not in {other.id for other in items}, f"{item.id} was sent twice")
        if isinstance(item, ToolOutput):
            called = any(isinstance(other, ToolCall) and other.call_id == item.call_id for other in items)
            check("G10", called, "an output came without its call")

    def signal(self, command):
        self.signals[command.name] += 1
        if self.world.setting.rules.signals[command.name].after is None:
            self.standing[command.signal_id] = command.name
        if command.name == "done":
            check("G9", self.signals["done"] <= self.done("confirm"), "a signal fired early")
        elif command.name == "passed":
            self.questions.passed()

    def hand_off(self, command):
        self.handed_to[command.name] += 1
        if command.name is None:
            check("G10", command.run_id in self.returned, "a handoff to an Agent that this job does not have")
        elif command.name == "billing":
            check("G8", self.verified, "a handoff with its need unmet")
        elif command.name == "closer":
            check("G9", self.handed_to["closer"] <= self.done("confirm"), "a handoff did not follow its fact")

    def after_step(self):
        facts, signals = self.world.router.view.facts, self.world.setting.rules.signals
        if self.before_crash is None:
            due = sorted(name for name, rule in signals.items() if rule.when and rule.when <= facts)
            check("G9", sorted(self.standing.values()) == due, "the signals are not those of the facts")
            check("G8", self.verified == ("verified" in facts), "a fact differs from its proof")

    def crashed(self):
        view = self.world.router.view
        self.before_crash = view.facts
        self.returned.clear()
        for part in self.parts:
            part.crashed()

    def taken_over(self):
        facts, self.before_crash = self.before_crash, None
        check("G10", self.world.router.view.facts == facts, "the facts changed in a takeover")
        self.after_step()

    def at_the_end(self):
        self.world.now += 100
        check("G9", self.signals["booked"] == self.done("book"), "a signal did not follow its tool")
        if self.world.setting.has("handoffs") and "done" in self.standing.values() and not self.world.over:
            arrived = self.handed_to["closer"] or self.world.agents.active.agent == "closer"
            check("G9", arrived, "a fact was not followed by its handoff")
        for part in self.parts:
            part.at_the_end()

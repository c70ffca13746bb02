"""G1 and G5: the order of tools, their outputs, and writes that run again."""

import math
from collections import Counter
from dataclasses import dataclass

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.identity import FREE_TRIES
from onevoice.router.items import ToolOutput
from tests.router.referee.check import check
from tests.router.setting import ATTEMPTS, TIMEOUT

MAY_REPEAT = ("verify", "change", "confirm", "complete")  # a new attempt, value, read-back or task


@dataclass(eq=False)
class Run:
    command: c.RunTool
    at: float
    turn: int
    job: int
    has_lane_until: float
    lent: bool = False  # it waits on the conversation, and other writes may run
    outcome: str | None = None
    ended_at: float | None = None
    text: str = ""
    heard_in: int | None = None
    earlier_call: bool = False

    @property
    def same(self):
        return self.command.name, tuple(self.command.arguments.items())


class Runs:
    def __init__(self, referee):
        self.referee, self.world, self.runs = referee, referee.world, referee.runs
        self.calls, self.outputs, self.cut = {}, Counter(), set()
        self.restored = set()  # calls whose outputs a new job sends as history
        self.page_calls = set()
        self.wants_again = 0  # runs that the model has asked for, when it was made to say
        self.mismatches = 0
        self.pieces = 0  # times that the caller went on before their answer, which can make a mismatch free
        self.reads_from = len(self.runs)

    def event(self, event):
        match event:
            case e.Started():
                self.restored = {item.call_id for item in event.history if isinstance(item, ToolOutput)}
                self.outputs |= Counter(self.restored)
            case e.ToolCalled():
                response = self.world.provider.responses[event.response_id]
                if not response.out_of_band:
                    self.calls[event.call_id] = response
                if not event.complete:
                    self.cut.add(event.call_id)
                elif event.name == "do_again":
                    self.wants_again += event.arguments.get("times", 16)
            case e.CallerStarted() | e.CallerTyped() if not self.world.router.view.resting:
                self.pieces = min(self.pieces + 1, FREE_TRIES)
            case e.PageCalled():
                self.page_calls.add(event.request_id)
            case e.ToolFinished():
                run = self.runs[event.run_id]
                too_late = event.result.value is True and self.mismatches >= ATTEMPTS
                run.outcome = "failed" if event.result.value is False or too_late else event.result.outcome
                run.text, run.ended_at = event.result.text, self.world.now
                self.mismatches += event.result.value is False
            case e.ToolReported():
                self.runs[event.run_id].has_lane_until = 0
            case e.ToolPaused():
                run = self.runs[event.run_id]
                run.lent = event.text is not None
                run.has_lane_until = 0 if run.lent else math.inf
            case e.ToolResumed():
                run = self.runs[event.run_id]
                run.lent, run.has_lane_until = False, self.world.now + TIMEOUT

    def command(self, command):
        match command:
            case c.AddItem(item=ToolOutput(call_id=call_id)) if call_id in self.restored:
                self.restored.remove(call_id)
            case c.AddItem(item=ToolOutput(call_id=call_id)):
                self.outputs[call_id] += 1
                check("G1", self.outputs[call_id] == 1, "a call got two outputs")
            case c.Connect():
                self.outputs |= Counter(i.call_id for i in command.items if isinstance(i, ToolOutput))
            case c.AnswerPage():
                check("G1", command.request_id in self.page_calls, "a page's call got two answers")
                self.page_calls.remove(command.request_id)
            case c.RunTool():
                now = self.world.now
                self.start(Run(command, now, self.referee.turn, self.world.job, now + TIMEOUT))
            case c.CancelTool():
                run = self.runs[command.run_id]
                run.outcome, run.ended_at = "failed", self.world.now
            case c.ResumeTool():
                run = self.runs[command.run_id]
                check("G1", run.lent and run.outcome is None, "a tool was resumed that was not waiting")
                self.has_the_lane(run)
                self.referee.replies.was_told(f"notice-of-{command.run_id}.")
                run.lent, run.has_lane_until = False, self.world.now + TIMEOUT
            case c.HandOff() | c.Dial():
                check("G1", not self.holders(), "the agent changed while its tool was running")

    def holders(self):
        now = self.world.now + 1e-6
        return [run for run in self.runs.values() if run.outcome is None and now < run.has_lane_until]

    def has_the_lane(self, run):
        check("G1", not self.holders(), "two tools ran at once")
        others = [r for r in self.runs.values() if r.outcome is None and not r.lent and r is not run]
        check("G1", not (run.command.key and any(r.command.key for r in others)), "two writes overlapped")

    def start(self, run):
        command, referee = run.command, self.referee
        rule = self.world.setting.rules.tools.get(command.name)
        check("G1", rule, "a tool ran that the agent does not have")
        self.has_the_lane(run)
        check("G1", referee.verified or not rule.needs, "a tool ran with its need unmet")
        may_check = self.mismatches < ATTEMPTS + self.pieces
        check("G4", command.name != "verify" or may_check, "a check ran past its attempts")
        check("G5", command.run_id not in self.cut, "a call that was cut off ran")
        if command.key and (response := self.calls.get(command.run_id)) and response.turn == referee.turn:
            ran = [self.runs[call.call_id] for call in response.calls if call.call_id in self.runs]
            ran = [other for other in ran if rule.needs <= other.command.facts]  # else it could not go first
            check("G1", all(other.command.key for other in ran), "a read ran before a write of its response")
        earlier = [
            other for other in self.runs.values() if other.same == run.same and other.outcome != "failed"
        ]
        if command.name == "escalate":  # the Agent that it returned is lost with its job
            earlier = [other for other in earlier if other.job == run.job or other.outcome != "done"]
        if command.key and command.name not in MAY_REPEAT and earlier:
            self.repeat(run, earlier[-1])
        elif command.name in ("pay", "confirm"):
            referee.questions.consent(run)
        self.runs[command.run_id] = run

    def repeat(self, run, earlier):
        if earlier.outcome == "unknown":
            check("G5", run.command.key == earlier.command.key, "a write in doubt ran again under a new key")
            self.referee.questions.consent_to_retry()
            return
        if not self.wants_again:
            self.referee.questions.consent_to_repeat()
            return
        self.wants_again -= 1
        if run.command.name == "pay":
            self.referee.questions.consent(run)

    def forget_reads(self):
        """Those so far belong to a reply that is over, or to a job that is."""
        self.reads_from = len(self.runs)

    def reads_are_fresh(self):
        if any(run.outcome is None for run in self.runs.values()) or self.world.router.view.lane_busy:
            return
        runs = [run for run in list(self.runs.values())[self.reads_from :] if run.turn == self.referee.turn]
        if writes := [at for at, run in enumerate(runs) if run.command.key and run.outcome == "done"]:
            before = {run.same for run in runs[: writes[-1]] if not run.command.key}
            check("G1", before <= {run.same for run in runs[writes[-1] :]}, "a stale read was spoken")

    def crashed(self):
        self.page_calls.clear()
        self.forget_reads()
        for run in self.runs.values():
            run.outcome = run.outcome or ("unknown" if run.command.key else "failed")
            run.ended_at = run.ended_at or self.world.now

    def at_the_end(self):
        if self.world.over:
            return
        # Calls that came with a task wait for it, and the caller may never complete it.
        if not self.world.agents.awaiting:
            check("G1", all(self.outputs[call_id] for call_id in self.calls), "a call got no output")
            check("G1", not self.page_calls, "a page's call got no answer")
            check("G1", all(run.outcome for run in self.runs.values()), "a tool was never resumed")

"""The session's changes of agent: handoffs, transfers, and an AgentTask that a tool awaits."""

from onevoice.router import events as e
from onevoice.tools.result import Result

BUILT_IN = frozenset({"record_answer", "do_again", "end_call"})


class Agents:
    def __init__(self, world):
        self.world = world
        self.active = None
        self.awaiting = None  # the run that awaits a task, and the agent that it belongs to

    def arrive(self, name, task=""):
        rules = self.world.setting.rules
        built_in = BUILT_IN | ({"grade_answer"} if "passed" in rules.facts else set())
        if task:
            own = {"complete", "look"}
        else:
            own = rules.tools.keys() - {"confirm", "complete"}
            built_in |= {f"transfer_to_{to}" for to, r in rules.handoffs.items() if r.purpose and to != name}
        self.active = e.AgentChanged(name, built_in | own, built_in, frozenset({"confirm", "complete"}), task)
        self.world.tell(self.active)

    def later(self, action, *args):
        self.world.later_in_job(self.world.random.choice([0.01, 0.01, 1]), action, *args)

    def hand_off(self, command):
        if self.awaiting:
            run, self.awaiting = self.awaiting[0], None
            self.later(self.world.tools.finish, run.run_id, Result("failed", "The task was cancelled."))
        self.world.later_in_job(0, self.world.tell, e.AgentChanging())
        self.later(self.arrive, command.name or "specialist")

    def dial(self, command):
        outcome = self.world.random.choice(["transferred", "busy", "no_answer"])
        self.world.later_in_job(3, self.world.tell, e.TransferEnded(command.name, outcome))

    def start_task(self, run):
        if self.awaiting or self.world.router.view.changing_agent:
            self.world.tools.finish(run.run_id, Result("failed", "Another agent is starting."))
            return
        self.awaiting = run, self.active.agent
        self.world.tell(e.AgentChanging())
        self.world.tell(e.ToolPaused(run.run_id, ""))
        self.later(self.enter_task, run)

    def enter_task(self, run):
        self.world.tell(e.ReplyRequested("Ask for the caller's address."))
        self.arrive("task", task=f"task-of-{run.run_id}")

    def end_task(self):
        if self.awaiting and self.active.task:
            (run, agent), self.awaiting = self.awaiting, None
            self.world.tell(e.AgentChanging())
            self.world.later_in_job(0, self.leave_task, run, agent)

    def leave_task(self, run, agent):
        self.world.tell(e.ToolResumed(run.run_id))
        self.arrive(agent)
        self.world.tools.resume(run.run_id)

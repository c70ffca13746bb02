"""The agent's tools and their backend, with the events that the session makes of each LiveKit idiom."""

from onevoice.router import events as e
from onevoice.tools.result import Result
from tests.router.setting import SECRET


class Tools:
    def __init__(self, world):
        self.world, self.running = world, {}

    def start(self, run):
        self.running[run.run_id] = run
        idioms = {
            "announce": self.announce,
            "wait": self.wait,
            "report": self.report,
            "collect": self.world.agents.start_task,
        }
        if run.name in idioms:
            self.world.later_in_job(0, idioms[run.name], run)
        else:
            self.resume(run.run_id)

    def cancel(self, run_id):
        self.running.pop(run_id, None)

    def resume(self, run_id):
        world = self.world
        delay = world.random.choice([0, 0.1, 0.4, 2, 6] if world.chance(2) else [0, 0.1])
        world.later_in_job(delay, self.finish, run_id)

    def announce(self, run):
        """It asks for speech, and goes on when that has been heard."""
        self.world.tell(e.ToolPaused(run.run_id, f"notice-of-{run.run_id}.", until_heard=True))

    def wait(self, run):
        """It waits for the end of what is playing."""
        self.world.tell(e.ToolPaused(run.run_id))
        self.go_on_when_quiet(run)

    def go_on_when_quiet(self, run):
        if self.world.playback.queue:
            self.world.later_in_job(0.5, self.go_on_when_quiet, run)
        else:
            self.world.tell(e.ToolResumed(run.run_id))
            self.resume(run.run_id)

    def report(self, run):
        """It gives an update, and goes on in the background."""
        rng = self.world.random
        self.world.tell(e.ToolReported(run.run_id, f"update-of-{run.run_id}.", silent=rng.random() < 0.3))
        self.world.later_in_job(rng.choice([0.3, 5, 20, 70]), self.finish, run.run_id)

    def finish(self, run_id, result=None):
        if run := self.running.pop(run_id, None):
            result = result or self.result_of(run)
            if run.name == "complete" and result.outcome == "done":
                self.world.agents.end_task()
            self.world.tell(e.ToolFinished(run_id, result))

    def result_of(self, run):
        world = self.world
        if world.chance():
            return Result(world.random.choice(["failed", "unknown"]), "No.")
        if run.name == "verify":
            return Result(value=world.random.random() < 0.8)
        if run.name in ("confirm", "complete"):
            return Result()
        if run.name == "change":
            world.record["term"] = run.arguments["n"]
        detail = f"{SECRET} " if run.name == "balance" else ""
        return Result(text=f"{detail}result-of-{run.run_id}.", hands_off=run.name == "escalate")

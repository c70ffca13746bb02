"""What follows when a tool returns, reports progress or runs out of time."""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router.commands import CancelTool
from onevoice.router.course import Course
from onevoice.router.events import ToolPaused, ToolReported
from onevoice.router.facts import Facts, is_proof
from onevoice.router.lane import Job, Lane, State
from onevoice.router.ledger import Ledger, identity
from onevoice.router.outputs import Outputs
from onevoice.router.scene import Scene
from onevoice.router.signals import Signals
from onevoice.tools.result import Result


class Results:
    def __init__(
        self,
        scene: Scene,
        outputs: Outputs,
        facts: Facts,
        signals: Signals,
        lane: Lane,
        ledger: Ledger,
        course: Course,
    ) -> None:
        self._scene, self._outputs, self._facts, self._signals = scene, outputs, facts, signals
        self._lane, self._ledger, self._course = lane, ledger, course

    def same(self, job: Job) -> str:
        """What makes two runs the same write. Each task starts afresh, as its tools are about that task."""
        return identity(
            self._scene.cast.task + job.name, {"agreed": job.agreed} if job.fact else job.arguments
        )

    def seen(self, job: Job) -> str | None:
        """The result of the same read or identity check in this turn, if no write has come since."""
        earlier = self._scene.turn.reads.get(identity(job.name, job.arguments))
        return earlier[2] if earlier else None

    def reported(self, job: Job, event: ToolReported) -> None:
        job.released = True
        self._lane.run(job, State.BACKGROUND)
        self._outputs.give(
            job, phrase("in_progress", update=event.text), news=not event.silent, status="running"
        )

    def paused(self, job: Job, event: ToolPaused) -> None:
        job.deadline = None
        if event.text is not None:
            if event.text or not job.released:
                self._outputs.give(
                    job, event.text or phrase("task_started"), news=bool(event.text), status="running"
                )
            job.state, job.released = State.LENT, True
            if not event.until_heard:
                self._lane.lend_to_task(job)
        if event.until_heard:
            self._course.sleepers.append(job)

    def time_out(self, job: Job) -> None:
        self._scene.repaired("tool_timeout")
        if not job.writes:
            self._scene.do(CancelTool(job.id))
            self.finished(job, Result("failed", phrase("too_slow")))
            return
        # It may yet go through, so it is left to run and no other write starts.
        job.state, job.deadline, job.timed_out = State.BACKGROUND, None, True
        self._scene.turn.setback = True
        self._outputs.give(job, phrase("unknown_outcome"), news=True, status="unknown")

    def finished(self, job: Job, result: Result) -> None:
        scene = self._scene
        del self._lane.jobs[job.id]
        self._lane.reclaim(job)
        if result.outcome == "unknown" and not job.writes:
            result = replace(result, outcome="failed")
        announced = job.agreed is not None or any(s.after == job.name for s in scene.rules.signals.values())
        if announced and result.value is False and not scene.rules.proved_by(job.name):
            result = replace(result, outcome="failed", text=phrase("returned_false"))
        result, text = (
            self._check(job, result) if scene.rules.proved_by(job.name) else (result, _text(result))
        )
        done = result.outcome == "done"
        seconds = scene.now - job.started_at
        scene.log(
            "tool_ended", id=job.id, name=job.name, outcome=result.outcome, output=text, seconds=seconds
        )
        output_id = self._tell(job, result, text)
        if job.writes:
            self._ledger.end(job.same, result, text, output_id)
        if job.writes and result.outcome != "failed":
            self._read_again()
        elif job.rule.reads_only or scene.rules.proved_by(job.name):
            scene.turn.reads[identity(job.name, job.arguments)] = (job.name, job.arguments, text)
        if done and job.rule.save:
            scene.record.save(job.rule.save, result.value)
        if done and job.fact:
            # The write that the caller agreed to may itself change a value, such as a balance.
            self._facts.confirmed[job.fact] = self._facts.read_back(job.fact)
        if done and job.agreed is not None and not job.timed_out:
            self._outputs.conversation.note(phrase("agreed_and_ran" if result.is_news("") else "agreed"))
        self._facts.refresh()
        if done and job.stale is None:
            self._signals.follow_tool(job.name, job.arguments, result.value)
        if result.hands_off:
            self._course.follow(job.name, job.id)

    def _tell(self, job: Job, result: Result, text: str) -> str:
        turn = self._scene.turn
        turn.setback |= result.outcome != "done"
        if job.stale is not None:
            return (
                ""
                if text == job.stale
                else self._outputs.give(job, phrase("newer_result", result=text), news=True)
            )
        overtaken = job.turn != turn.number and not job.released
        asked_for = job.rule.reads_only and result.wants_reply
        news = job.timed_out or overtaken or asked_for or result.is_news(turn.said)
        text = phrase("late_result", result=text) if job.timed_out else text
        return self._outputs.give(job, text, news=news, status=result.outcome)

    def _check(self, job: Job, result: Result) -> tuple[Result, str]:
        """What an identity tool returns is kept from the model: it could give away the expected answer."""
        facts, proves = self._facts, self._scene.rules.proved_by(job.name)
        passed = [
            n for n, rule in proves.items() if result.outcome == "done" and is_proof(rule, result.value)
        ]
        facts.proved.update(passed)
        if passed:
            details = result.text if any(rule.field for rule in proves.values()) else ""
            text = "\n".join(filter(None, [phrase("proved", facts=passed), details, result.speech]))
            return replace(result, text=text), text
        facts.attempts.update(proves.keys())
        left, name = min((facts.attempts_left(name, rule), name) for name, rule in proves.items())
        if not left:
            self._course.turn_away(name, proves[name].otherwise)
        if result.outcome == "unknown":
            return result, _text(result)
        failed = result.outcome == "failed"
        text = phrase("not_proved", failed=failed, why=result.text if failed else "", left=left)
        return replace(result, outcome="failed", hands_off=False), text

    def _read_again(self) -> None:
        scene = self._scene
        for name, arguments, text in scene.turn.reads.values():
            if not scene.rules.proved_by(name):
                self._lane.add(self._lane.job(scene.new_id(), name, arguments, stale=text))
        scene.turn.reads.clear()


def _text(result: Result) -> str:
    if result.outcome == "unknown":
        return phrase("unknown_outcome")
    text = result.text if result.outcome == "done" else phrase("failed", why=result.text)
    return "\n".join(filter(None, [text, result.speech])) or phrase("done")

"""What stands between a call and its running. Whatever stops it is its output (G1, G4, G5, G7)."""

from dataclasses import replace

from onevoice.prompts import phrase
from onevoice.router.agenda import Agenda
from onevoice.router.asking import Asking
from onevoice.router.commands import RunTool
from onevoice.router.course import Course
from onevoice.router.events import PageCalled, ToolCalled
from onevoice.router.facts import Facts, how_to_establish
from onevoice.router.items import ToolCall
from onevoice.router.lane import Job, Lane
from onevoice.router.ledger import Ledger, Write
from onevoice.router.outputs import Outputs
from onevoice.router.responses import Response
from onevoice.router.results import Results
from onevoice.router.scene import Scene
from onevoice.tools import builtin
from onevoice.tools.templates import TemplateError

BREAKER = 5  # repeats of one write in a call, after which the model gets no second chance in a turn
HELD_CALLS = 8


class Calls:
    def __init__(
        self,
        scene: Scene,
        outputs: Outputs,
        facts: Facts,
        lane: Lane,
        ledger: Ledger,
        agenda: Agenda,
        asking: Asking,
        course: Course,
        results: Results,
    ) -> None:
        self._scene, self._outputs, self._facts, self._lane = scene, outputs, facts, lane
        self._ledger, self._agenda, self._asking = ledger, agenda, asking
        self._course, self._results = course, results

    def from_model(self, response: Response, event: ToolCalled) -> None:
        scene, name, refuse = self._scene, event.name, self._outputs.refuse
        call = ToolCall(event.item_id, event.call_id, name, event.raw, scene.facts)
        self._outputs.conversation.called(call, known=not response.aside)
        built_in = name in scene.cast.built_in
        last = built_in and (name == builtin.END_CALL or name.startswith(builtin.TRANSFER_PREFIX))
        job = self._lane.job(event.call_id, name, event.arguments, last=last, batch=event.response_id)
        job.turn = response.turn.number
        response.calls += 1
        if built_in and name in builtin.VERDICT_TOOLS:
            current = event.complete and not event.problem and response.turn is scene.turn
            self._outputs.give(job, self._asking.report(name if current else "", event.arguments), news=False)
            return
        response.turn.calls += 1
        if not event.complete:
            refuse(job, "cut_off", phrase("cut_off"), news=not response.void)
        elif response.tool_choice == "none" or response.calls > scene.limits.calls_per_response:
            refuse(job, "over_limit", phrase("no_more_calls"), news=False)
        elif self._course.ending:
            refuse(job, "call_ending", phrase("no_more_calls"), news=False)
        elif name not in scene.cast.tools and not self._lane.lender_in(job.batch):
            refuse(job, "no_such_tool", phrase("no_such_tool", name=name, tools=sorted(scene.cast.tools)))
        elif event.problem:
            refuse(job, "bad_arguments", phrase("bad_arguments", problem=event.problem))
        else:
            self._lane.add(job, interrupted=response.void or response.turn is not scene.turn)

    def from_page(self, event: PageCalled) -> None:
        self._lane.add(
            self._lane.job(self._scene.new_id(), event.name, event.arguments, page=event.request_id)
        )

    def drop(self, job: Job) -> None:
        del self._lane.jobs[job.id]
        self._outputs.refuse(job, "interrupted", phrase("dropped"))

    def start(self, job: Job) -> None:
        scene = self._scene
        del self._lane.jobs[job.id]
        if missing := job.rule.needs - scene.facts:
            self._needs(job, missing)
        elif job.name in scene.cast.built_in and job.name != builtin.SEARCH_KNOWLEDGE:
            self._built_in(job)
        elif not (self._stop_spent(job) or self._stop_repeat(job) or self._stop_for_consent(job)):
            if job.writes and (other := self._lane.lingering_write):
                self._outputs.refuse(job, "write_in_progress", phrase("write_in_progress", name=other.name))
            else:
                self._run(job)

    def _needs(self, job: Job, missing: frozenset[str]) -> None:
        how = how_to_establish(self._scene.rules, missing)
        self._outputs.refuse(job, "needs", phrase("needs", facts=sorted(missing), how=how))

    def _built_in(self, job: Job) -> None:
        scene, outputs = self._scene, self._outputs
        if job.name == builtin.NO_TOOL_FITS:
            scene.turn.speak_only = True
            outputs.give(job, phrase("nothing_fits"), news=False)
        elif job.name == builtin.READ_BACK_AGAIN:
            self._agenda.reopen()
            outputs.give(job, phrase("reopened"), news=False)
        elif job.name == builtin.DO_AGAIN:
            if write := self._ledger.to_repeat(str(job.arguments.get("tool"))):
                write.told_in = None
                self._lane.add(self._lane.job(job.id, write.name, write.arguments, again=True))
            else:
                scene.turn.speak_only = True
                outputs.refuse(job, "repeat", phrase("cannot_repeat"))
        elif scene.turn.setback or any(not held.put for held in self._agenda.held):
            scene.turn.speak_only = True
            outputs.refuse(job, "answer_owed", phrase("not_yet_ending"))
        elif job.name == builtin.END_CALL:
            outputs.give(job, phrase("done"), news=False)
            self._course.end("agent_hung_up")
        else:
            target = job.name.removeprefix(builtin.TRANSFER_PREFIX)
            rule = scene.rules.handoffs[target]
            if missing := rule.needs - scene.facts:
                self._needs(job, missing)
            elif self._course.hand_off(target, rule.purpose or ""):
                self._asking.leave_behind()
                outputs.give(job, phrase("done"), news=True)
            else:
                outputs.refuse(job, "handoff_loop", phrase("no_more_handoffs"))

    def _stop_spent(self, job: Job) -> bool:
        """Like the other stops, it is true if it has answered the call, which then does not run."""
        proves = self._scene.rules.proved_by(job.name)
        if proves and proves.keys() <= self._facts.proved:
            self._repeated(job, phrase("proved", facts=sorted(proves)), job.turn)
        elif proves and not all(self._facts.attempts_left(name, rule) for name, rule in proves.items()):
            self._outputs.refuse(job, "attempts_spent", phrase("not_proved", failed=False, why="", left=0))
        else:
            return False
        return True

    def _stop_repeat(self, job: Job) -> bool:
        scene = self._scene
        if (seen := self._results.seen(job)) is not None:
            if job.stale is None:
                self._repeated(job, phrase("same_again", result=seen), job.turn)
            return True
        job.same = self._results.same(job)
        write = self._ledger.writes.get(job.same)
        if write and write.state == "running":
            self._outputs.refuse(job, "write_in_progress", phrase("write_in_progress", name=job.name))
            return True
        if write is None or job.fact or job.again:
            return False
        if write.state == "unknown":
            job.doubted |= job.agreed is None and not job.rule.repeatable
            return False
        if job.rule.repeatable:
            return False
        if write.hands_off and write.turn != scene.turn.number:
            # The caller is passed on again, and whatever else the tool did is not done again.
            self._outputs.refuse(job, "repeat", write.result, news=False)
            self._course.follow(job.name, write.run_id)
            return True
        write.told_in, write.repeats = scene.turn.number, write.repeats + 1
        write.arguments = dict(job.arguments)  # a restored write has none
        if write.repeats == BREAKER:
            scene.repaired("repeat_breaker")
        self._repeated(job, self._already_done(write), job.turn if write.repeats >= BREAKER else write.turn)
        return True

    def _already_done(self, write: Write) -> str:
        result = write.result if write.under <= self._scene.facts else phrase("done")
        return phrase("already_done", result=result, may_repeat=self._ledger.may_repeat(write))

    def _repeated(self, job: Job, text: str, first_turn: int) -> None:
        turn = self._scene.turn
        turn.repeats += 1
        turn.speak_only |= first_turn == turn.number or turn.repeats > 1
        self._outputs.refuse(job, "repeat", text, news=first_turn != turn.number, setback=False)

    def _stop_for_consent(self, job: Job) -> bool:
        if job.fact:
            # If a value has changed since the yes, the read-back simply falls due again.
            return self._facts.read_back(job.fact) != job.agreed
        if job.stale is not None or (job.rule.confirm is None and not job.doubted):
            return False
        try:
            text = self._agenda.read_back(job).text
        except TemplateError as error:
            self._scene.repaired("read_back_value_missing", where=str(error))
            self._outputs.refuse(job, "cannot_read_back", phrase("cannot_read_back", problem=error))
            return True
        if job.agreed == text:
            return False
        if len(self._agenda.held) >= HELD_CALLS:
            self._outputs.refuse(job, "over_limit", phrase("no_more_calls"))
            return True
        replaces = self._agenda.hold(replace(job, agreed=None, put=False, page=None))
        self._outputs.refuse(job, "held", phrase("held", replaces=replaces), news=False, setback=False)
        return True

    def _run(self, job: Job) -> None:
        scene = self._scene
        secret = bool(scene.rules.proved_by(job.name))
        key = self._ledger.begin(job.same, job.name, job.arguments, job.id) if job.writes else None
        self._lane.jobs[job.id] = job
        self._lane.run(job)
        job.started_at = scene.now
        scene.log(
            "tool_started",
            id=job.id,
            name=job.name,
            arguments=dict(job.arguments),
            key=key,
            write=job.writes,
            secret=secret,
            queued_at=job.queued_at,
        )
        scene.do(
            RunTool(job.id, job.name, job.arguments, scene.facts, key, durable=job.writes and not secret)
        )

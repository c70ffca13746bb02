"""G1: which call runs next, and for how long."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from onevoice.router.rules import ToolRule
from onevoice.router.scene import Scene
from onevoice.tools.languages.speech_acts import is_backchannel

BACKGROUND_SECONDS = 60.0  # the least that a tool gets after it has reported progress


class State(Enum):
    QUEUED = auto()
    INTERRUPTED = auto()  # a queued write that waits for the caller's words
    BEHIND = auto()  # queued behind a tool that has lent the lane to a task
    RUNNING = auto()
    BACKGROUND = auto()  # timed out, or reported progress: the lane is free for reads
    LENT = auto()  # waits on the conversation: the lane is free


@dataclass(eq=False)
class Job:
    id: str
    name: str
    arguments: Mapping[str, Any]
    rule: ToolRule
    turn: int
    queued_at: float
    last: bool = False  # it ends this agent's part, so all else goes first
    agreed: str | None = None  # the read-back that the caller said yes to
    fact: str | None = None  # the fact that holds once it has succeeded
    again: bool = False  # the caller wants it done a second time
    put: bool = False  # its read-back has been put to the caller
    doubted: bool = False  # an earlier try had no known outcome
    stale: str | None = None  # a read's earlier result
    page: str | None = None  # the frontend's request
    batch: str | None = None  # the response that called it
    behind: "Job | None" = None
    same: str = ""  # its place in the ledger
    state: State = State.QUEUED
    started_at: float = 0.0
    deadline: float | None = None
    timed_out: bool = False
    released: bool = False  # its call has had an output, and the result comes later

    @property
    def writes(self) -> bool:
        return not self.rule.reads_only and not self.last

    @property
    def json(self) -> str:
        return json.dumps(self.arguments, ensure_ascii=False)


class Lane:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.jobs: dict[str, Job] = {}
        self.interrupter: str | None = None  # the item whose words decide the interrupted writes
        self._words_by: float | None = None
        self._lenders: list[Job] = []

    def having(self, *states: State) -> list[Job]:
        return [job for job in self.jobs.values() if job.state in states]

    @property
    def busy(self) -> bool:
        return bool(self.having(State.QUEUED, State.INTERRUPTED, State.RUNNING))

    @property
    def lingering_write(self) -> Job | None:
        return next((job for job in self.having(State.BACKGROUND) if job.writes), None)

    def job(self, run_id: str, name: str, arguments: Mapping[str, Any], **traits: Any) -> Job:
        scene = self._scene
        return Job(run_id, name, arguments, scene.rules.tool(name), scene.turn.number, scene.now, **traits)

    def add(self, job: Job, *, interrupted: bool = False) -> None:
        job.state = State.QUEUED
        self.jobs[job.id] = job
        if lender := self.lender_in(job.batch):
            job.state, job.behind = State.BEHIND, lender
        elif interrupted:
            self._suspend(job)

    def lender_in(self, batch: str | None) -> Job | None:
        return next((job for job in self._lenders if batch and job.batch == batch), None)

    def lend_to_task(self, lender: Job) -> None:
        """The task's own calls get the lane. Those that were waiting go on waiting, for the lender."""
        self._lenders.append(lender)
        for job in self.having(State.QUEUED, State.INTERRUPTED):
            job.state, job.behind = State.BEHIND, lender

    def reclaim(self, lender: Job) -> None:
        self._lenders = [job for job in self._lenders if job is not lender]
        for job in self.having(State.BEHIND):
            if job.behind is lender:
                job.state = State.QUEUED

    def next(self, *, collecting: bool) -> Job | None:
        """While a response is `collecting` calls, only a write can be sure that none goes before it."""
        if self.having(State.RUNNING):
            return None
        queued = self.having(State.QUEUED)
        if self.having(State.INTERRUPTED):
            return next((job for job in queued if job.agreed is not None), None)
        rules, facts = self._scene.rules, self._scene.facts
        wanted = {need for job in queued for need in job.rule.needs - facts}

        def rank(job: Job) -> tuple[bool, ...]:
            unmet = not job.rule.needs <= facts
            return (
                job.last,
                unmet,
                job.agreed is None,
                wanted.isdisjoint(rules.proved_by(job.name)),
                not job.writes,
            )

        first = min(queued, key=rank, default=None)
        sure = first is not None and first.writes and first.rule.needs <= facts
        return first if sure or not collecting else None

    def run(self, job: Job, state: State = State.RUNNING) -> None:
        job.state = state
        self.reclaim(job)
        least = BACKGROUND_SECONDS if state is State.BACKGROUND else 0.0
        job.deadline = self._scene.now + max(job.rule.timeout, least)

    def overdue(self) -> list[Job]:
        return [job for job in self.jobs.values() if job.deadline and self._scene.reached(job.deadline)]

    def interrupt(self) -> None:
        self.interrupter = self._words_by = None
        for job in self.having(State.QUEUED):
            self._suspend(job)

    def await_words(self, item_id: str) -> None:
        self.interrupter = item_id
        self._words_by = self._scene.now + self._scene.limits.transcript_wait

    def decide(self, words: Mapping[str, str | None]) -> list[Job]:
        """Lets the interrupted writes go on, or returns them to be dropped. In doubt they are dropped."""
        waiting = self.having(State.INTERRUPTED)
        if not waiting or self._scene.speaking_since is not None:
            return []
        said = words.get(self.interrupter or "")
        if self.interrupter not in words and self._words_by and not self._scene.reached(self._words_by):
            return []
        if said is None or not is_backchannel(said):
            return waiting
        for job in waiting:
            job.state = State.QUEUED
        return []

    def _suspend(self, job: Job) -> None:
        proves = self._scene.rules.proved_by(job.name)
        if job.writes and job.agreed is None and not proves and job.page is None:
            job.state = State.INTERRUPTED

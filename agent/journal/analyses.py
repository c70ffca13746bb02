"""The queue of calls that wait for their `after_call` analysis.

A call joins it in its first transaction, and falls due once it has ended, whoever ends it. An attempt keeps
putting its call off while it runs, so the call falls due again if this process dies.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sql
import structlog
from sqlalchemy import Connection

from onevoice.errors import Problem
from onevoice.journal import indexing, queries, reports, retries, webhooks
from onevoice.journal.database import Database, JournalError
from onevoice.journal.schema import analyses, calls, counted
from onevoice.journal.turns import by_turn
from onevoice.observability import metrics
from onevoice.tools.after_call import AfterCall, Findings

PAUSES = (5, 30, 300, 1800, 7200, 18_000, 86_400)  # seconds before each further attempt
CLAIM = 15.0  # seconds for which an attempt puts its call off. It does so again after a third of that
ABANDONED = 3600.0  # seconds after its process was last seen, when nobody will take a call over or end it
AT_ONCE = 4
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Analyst:
    analyse: Callable[[AfterCall, Sequence[str]], Awaitable[Findings]]  # raises `Problem`
    pauses: Sequence[float] = PAUSES


@dataclass(frozen=True)
class _Attempt:
    call_id: str
    number: int
    asked: AfterCall

    def change(self, connection: Connection, **values: Any) -> bool:
        """False if the call has been forgotten, or another attempt has taken its place."""
        row = analyses.c
        mine = (row.call_id == self.call_id) & (row.attempts == self.number) & (row.status == "waiting")
        return bool(connection.execute(sql.update(analyses).where(mine).values(values)).rowcount)


def enqueue(database: Database, connection: Connection, call_id: str, asked: AfterCall) -> None:
    """What is asked is stored with the call, since the agent file may change before its turn comes."""
    row = {"call_id": call_id, "asked": asdict(asked), "status": "waiting", "due_at": 0.0, "attempts": 0}
    empty = Findings(fields=dict.fromkeys(asked.fields))
    database.put(connection, analyses, [row | {"findings": asdict(empty)}], replace=False)


class Analyses:
    """Each attempt has a thread of its own, so that a slow model holds up no webhook."""

    def __init__(
        self, database: Database, analyst: Analyst, *, posts: bool, on_done: Callable[[], object]
    ) -> None:
        self._database, self._analyst, self._posts, self._on_done = database, analyst, posts, on_done
        self._running: dict[threading.Thread, _Attempt] = {}
        self._starting = threading.Lock()

    def start_due(self, agents: Collection[str]) -> None:
        with self._starting:
            free = AT_ONCE - len(self._running)
            for attempt in self._claim(agents, free) if agents and free else ():
                thread = threading.Thread(target=self._run, args=[attempt], name="analysis", daemon=True)
                self._running[thread] = attempt
                thread.start()

    def wait(self, seconds: float) -> None:
        """For the attempts that are running."""
        deadline = time.monotonic() + seconds
        with self._starting:
            running = self._running.copy()
        for thread in running:
            thread.join(max(0, deadline - time.monotonic()))

    def give_back(self) -> None:
        """For a process that is stopping. Its attempts have not failed, so they do not count."""
        for attempt in self._running.copy().values():
            with self._database.writing() as connection:
                attempt.change(connection, attempts=attempt.number - 1, due_at=time.time())

    def _claim(self, agents: Collection[str], most: int) -> list[_Attempt]:
        row = analyses.c
        over = calls.c.ended_at.is_not(None) | (calls.c.seen_at < time.time() - ABANDONED)
        candidates = sql.select(row.call_id, row.attempts, row.asked).join(calls)
        candidates = candidates.where(calls.c.agent.in_(agents), over).order_by(
            row.due_at, calls.c.started_at
        )
        claimed = retries.claim(
            self._database, analyses, candidates.limit(most), CLAIM, attempts=row.attempts + 1
        )
        return [_Attempt(each.call_id, each.attempts + 1, AfterCall(**each.asked)) for each in claimed]

    def _run(self, attempt: _Attempt) -> None:
        try:
            self._make(attempt)
        except (JournalError, queries.NoSuchCall):
            pass  # the writer reports an outage, and the call falls due again unless it was forgotten
        except Problem as problem:
            self._fail(attempt, str(problem))
        except Exception as error:  # an operator's own plugin may raise anything
            self._fail(attempt, type(error).__name__)
        finally:
            del self._running[threading.current_thread()]
            self._on_done()

    def _make(self, attempt: _Attempt) -> None:
        if attempt.number > len(self._analyst.pauses) + 1:
            raise Problem("its last attempt never ended")
        entries = queries.entries(self._database, attempt.call_id)
        if any(turn.words("user") for turn in by_turn(entries)):
            findings = asyncio.run(self._ask(attempt, list(reports.transcript(entries))))
            self._settle(attempt, "done", findings)
        else:
            self._settle(attempt, "skipped")

    async def _ask(self, attempt: _Attempt, transcript: Sequence[str]) -> Findings:
        def put_off() -> None:
            with suppress(JournalError), self._database.writing() as connection:
                attempt.change(connection, due_at=time.time() + CLAIM)

        asking = asyncio.ensure_future(self._analyst.analyse(attempt.asked, transcript))
        while not (await asyncio.wait([asking], timeout=CLAIM / 3))[0]:
            put_off()
        return asking.result()

    def _fail(self, attempt: _Attempt, cause: str) -> None:
        due_at = retries.next_attempt_at(self._analyst.pauses, attempt.number)
        report = log.warning if due_at else log.error
        report("an analysis failed", call=attempt.call_id, cause=cause, given_up=not due_at)
        with suppress(JournalError):
            if not due_at:
                self._settle(attempt, "failed", failure=cause)
                return
            metrics.ANALYSES.labels("retried").inc()
            with self._database.writing() as connection:
                attempt.change(connection, failure=cause, due_at=due_at)

    def _settle(
        self, attempt: _Attempt, status: str, findings: Findings | None = None, failure: str | None = None
    ) -> None:
        """The result and its webhook are one transaction."""
        database, call_id = self._database, attempt.call_id
        found = {"findings": asdict(findings)} if findings else {}
        with database.writing() as connection:
            # The call's row first, as in every other transaction.
            connection.execute(sql.select(calls.c.id).where(calls.c.id == call_id).with_for_update())
            if not attempt.change(connection, status=status, due_at=None, failure=failure, **found):
                return
            values = attempt.asked.countable(findings) if findings else []
            rows = [{"call_id": call_id, "name": name, "value": value} for name, value in values]
            database.put(connection, counted, rows, replace=False)
            if findings:
                indexing.refresh(connection, call_id)
            if self._posts:
                _post(database, connection, call_id)
        metrics.ANALYSES.labels(status).inc()


def _post(database: Database, connection: Connection, call_id: str) -> None:
    call, entries = queries.summary_in(connection, call_id), queries.entries_in(connection, call_id)
    analysis = reports.analysis_in(connection, call_id)
    assert analysis
    known = {"writes": reports.writes(entries), "consents": reports.consents(entries)}
    data = asdict(call) | known | {"analysis": asdict(analysis)}
    message = webhooks.Message(f"{call_id}_analysed", "call.analysed", time.time(), data)
    webhooks.post(database, connection, call_id, call.agent, message)

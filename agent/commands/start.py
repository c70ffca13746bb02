"""`onevoice start`: the production worker."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from onevoice.commands import AGENT_HELP, Subparsers

if TYPE_CHECKING:
    from onevoice.worker.job import Calls


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("start", help="register with LiveKit and take calls")
    parser.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import asyncio

    import structlog

    from onevoice.settings import Settings

    with _open_calls(args.agent, tidies=True) as calls:
        from onevoice.worker.isolation import jobs_for
        from onevoice.worker.server import Worker, exit_soon

        settings = Settings.load()
        shared_journal = (settings.database() or "").lower().startswith("postgres")
        if calls.agent().rules.record_audio and shared_journal and not settings.recordings_url:
            structlog.get_logger(__name__).warning(
                "recordings go to this machine's own disk. For several machines, set ONEVOICE_RECORDINGS_URL"
            )
        jobs = jobs_for(settings, calls, partial(_open_calls, args.agent, tidies=False))
        asyncio.run(Worker(calls.agent().name, calls, settings, jobs).serve())
    exit_soon()
    return 0


@contextmanager
def _open_calls(agent: str, *, tidies: bool) -> "Iterator[Calls]":
    """Once for the worker, and again for each call that has a process of its own."""
    from onevoice import logs
    from onevoice.observability import metrics, sentry
    from onevoice.settings import Settings

    settings = Settings.load()
    livekit = settings.livekit()
    settings.providers()  # a missing key is reported before the seconds that the imports take
    reporters: list[logs.Reporter] = [sentry.report, lambda _line, _error: metrics.ERRORS.inc()]
    logs.configure(settings.log_level or "info", details=settings.log_details, reporters=reporters)

    from onevoice.journal.journal import Journal
    from onevoice.models.analysis import check_text_model
    from onevoice.models.from_settings import Models
    from onevoice.observability import traces
    from onevoice.worker.agents import prepare
    from onevoice.worker.job import Calls

    models = Models(settings)
    definition = models.with_limits(prepare(agent)[0])
    if definition.rules.after_call:
        check_text_model(settings, "'after_call'")
    with sentry.reporting(settings), traces.exporting(), Journal.of(settings, tidies=tidies) as journal:
        yield Calls(
            livekit,
            models,
            lambda: definition,
            journal,
            settings.rejoin_seconds,
            ring_seconds=settings.ring_seconds,
        )

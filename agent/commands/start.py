"""`onevoice start`: the production worker."""

import argparse

from onevoice.commands import AGENT_HELP, Subparsers


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("start", help="register with LiveKit and take calls")
    parser.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import asyncio

    import structlog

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
    from onevoice.worker.job_threads import JobThreads
    from onevoice.worker.server import Worker, exit_soon

    models = Models(settings)
    definition = models.with_limits(prepare(args.agent)[0])
    shared_journal = (settings.database() or "").lower().startswith("postgres")
    if definition.rules.record_audio and shared_journal and not settings.recordings_url:
        structlog.get_logger(__name__).warning(
            "recordings go to this machine's own disk. For several machines, set ONEVOICE_RECORDINGS_URL"
        )
    if definition.rules.after_call:
        check_text_model(settings, "'after_call'")
    with sentry.reporting(settings), traces.exporting(), Journal.of(settings) as journal:
        calls = Calls(
            livekit,
            models,
            lambda: definition,
            journal,
            settings.rejoin_seconds,
            ring_seconds=settings.ring_seconds,
        )
        jobs = JobThreads(calls, copies_code=settings.isolation == "thread")
        asyncio.run(Worker(definition.name, calls, settings, jobs).serve())
    exit_soon()
    return 0

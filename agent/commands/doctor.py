"""`onevoice doctor`: tries the real services before a caller does."""

import argparse

from onevoice.commands import AGENT_HELP, Subparsers, agent_prints_to_stderr


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("doctor", help="try all that an agent relies on, with your own keys")
    parser.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
    parser.add_argument("--dry-run", action="store_true", help="say what it would cost, and try nothing")
    parser.add_argument("--json", action="store_true", help="print each line as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import asyncio
    import logging

    from onevoice import logs
    from onevoice.settings import Settings

    settings = Settings.load()
    logs.configure(settings.log_level or "error", details=settings.log_details)
    if not settings.log_level:  # each failure has its line
        for name in (None, "onevoice"):
            logging.getLogger(name).setLevel(logging.CRITICAL)

    from onevoice.doctor.examination import examine
    from onevoice.doctor.report import Report, Status
    from onevoice.worker.agents import prepare

    with agent_prints_to_stderr():
        agent, _ = prepare(args.agent)
    report = Report(as_json=args.json)
    asyncio.run(examine(report, settings, agent, dry_run=args.dry_run))
    return 1 if report.count(Status.FAIL) else 0

"""`onevoice demo`: a whole call on this machine."""

import argparse
import signal

from onevoice.commands import AGENT_HELP, Subparsers, add_metadata, agent_prints_to_stderr
from onevoice.errors import Problem


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "demo", help="start all that a call needs on loopback, and open the console"
    )
    parser.add_argument(
        "agent", metavar="AGENT", nargs="?", default="loan", help=f"{AGENT_HELP} (default: loan)"
    )
    parser.add_argument(
        "--say",
        action="append",
        default=[],
        metavar="TEXT",
        help="a turn for a spoken caller; repeat it for more",
    )
    parser.add_argument("--json", action="store_true", help="print the spoken call as one JSON object")
    parser.add_argument("--no-open", action="store_true", help="print the page's address without opening it")
    add_metadata(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.json and not args.say:
        raise Problem("--json prints a spoken call, so it needs --say")
    if not all(any(map(str.isalnum, text)) for text in args.say):
        raise Problem("--say needs words to say")
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    from onevoice.local.demo import Demo
    from onevoice.local.transcript import TranscriptPrinter

    printer = TranscriptPrinter(as_json=args.json)
    with agent_prints_to_stderr():
        Demo(args.agent, args.metadata, printer).run(args.say, open_page=not args.no_open)
    return 0

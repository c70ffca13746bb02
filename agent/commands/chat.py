"""`onevoice chat`: an agent in a terminal."""

import argparse

from onevoice.commands import AGENT_HELP, Subparsers, add_metadata, agent_prints_to_stderr


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "chat", help="type to an agent, with the same router and model but no room"
    )
    parser.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
    parser.add_argument(
        "--json", action="store_true", help="print the conversation as one JSON object at its end"
    )
    add_metadata(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from onevoice.local.chat import chat
    from onevoice.local.transcript import TranscriptPrinter

    printer = TranscriptPrinter(as_json=args.json, typed=True)
    with agent_prints_to_stderr():
        chat(args.agent, args.metadata, printer)
    return 0

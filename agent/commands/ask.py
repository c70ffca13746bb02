"""`onevoice ask`: what an agent's knowledge gives for a question."""

import argparse
import json
import sys
import textwrap
from collections.abc import Awaitable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from onevoice.commands import AGENT_HELP, Subparsers, add_metadata, agent_prints_to_stderr, use_dotenv
from onevoice.errors import NoRecord, Problem

if TYPE_CHECKING:
    from onevoice.definition.model import Definition
    from onevoice.tools.knowledge import Found


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("ask", help="show what knowledge a question finds")
    parser.add_argument("agent", metavar="AGENT", help=AGENT_HELP)
    parser.add_argument(
        "question", metavar="QUESTION", nargs="?", help="without it, each line of standard input"
    )
    parser.add_argument(
        "--fact", action="append", default=[], metavar="NAME", help="search as if this fact held"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each question")
    add_metadata(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from onevoice.worker.agents import prepare

    use_dotenv()
    with agent_prints_to_stderr():
        definition, library = prepare(args.agent, tools=False)
        if not library.documents:
            raise Problem(f"{definition.name} has no knowledge")
        if unknown := [name for name in args.fact if name not in definition.rules.facts]:
            known = ", ".join(definition.rules.facts) or "none"
            raise Problem(f"{definition.name} has no fact '{unknown[0]}'. Its facts: {known}")
        templated = any(document.fields for document in library.documents)
        values = _record_values(definition, args.metadata) if templated else {}
    for line in sys.stdin if args.question is None else [args.question]:
        if question := line.strip("\ufeff \t\r\n"):
            found = library.search(question, facts=frozenset(args.fact), values=values)
            print(_as_json(question, found) if args.json else _as_text(question, found), flush=True)
    return 0


def _record_values(definition: "Definition", metadata: Mapping[str, Any]) -> dict[str, Any]:
    import inspect

    from onevoice.tools.call import Call, running_in
    from onevoice.tools.clock import with_now
    from onevoice.tools.record import fields

    try:
        running_in.set(call := Call("ask", metadata, clock=definition.rules.clock))
        record = definition.record(call) if definition.record else metadata
        return with_now(fields(_awaited(record) if inspect.isawaitable(record) else record), call.now)
    except Exception as error:
        raise NoRecord("the record could not be loaded", error, had_metadata=bool(metadata)) from None


def _awaited(record: Awaitable[object]) -> object:
    import asyncio

    return asyncio.run(asyncio.wait_for(record, None))


def _as_json(question: str, found: "Found") -> str:
    passages = [asdict(passage) for passage in found.passages]
    return json.dumps({"question": question, "passages": passages, "locked": sorted(found.locked)})


def _as_text(question: str, found: "Found") -> str:
    lines = [question]
    for passage in found.passages:
        page = f", page {passage.page}" if passage.page else ""
        lines += [f"  {passage.source}{page}", textwrap.indent(passage.text, "    ")]
    if found.locked:
        lines.append(
            f"  An answer is behind a gate. Open it with --fact {' --fact '.join(sorted(found.locked))}"
        )
    elif not found.passages:
        lines.append("  Nothing answers this.")
    return "\n".join(lines) + "\n"

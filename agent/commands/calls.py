"""`onevoice calls`: the journal."""

import argparse
import io
import json
import math
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from onevoice.commands import Subparsers
from onevoice.errors import Problem

if TYPE_CHECKING:
    from onevoice.journal.database import Database
    from onevoice.journal.queries import Summary


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("calls", help="list, show, export or forget the calls in the journal")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="the latest calls")
    listing.add_argument("search", nargs="*", metavar="WORD", help="only calls that have all of these words")
    listing.add_argument("--agent", metavar="NAME", help="only this agent's calls")
    listing.add_argument("--limit", type=int, default=20, metavar="N", help="how many (default: 20)")
    listing.add_argument("--after", metavar="MARK", help="go on from where an earlier list ended")
    listing.set_defaults(action=_list)
    for name, action, purpose in (
        ("show", _show, "what was said and done in a call"),
        ("export", _export, "a call as JSON, with a history that LiveKit loads"),
        ("forget", _forget, "erase calls; with no ID, only the traces of earlier ones"),
    ):
        one = actions.add_parser(name, help=purpose)
        one.add_argument("id", metavar="ID", nargs="*" if action is _forget else None)
        one.set_defaults(action=action)
    for each in actions.choices.values():
        each.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=run)
    table = actions.add_parser("csv", help="a period's calls as CSV, with their analyses and transcripts")
    moment = "a day such as 2027-03-01, or a time such as 2027-03-01T09:00Z"
    table.add_argument("--from", dest="since", type=_moment, metavar="DAY", help=f"the first: {moment}")
    table.add_argument("--to", dest="until", type=partial(_moment, days=1), metavar="DAY", help="the last")
    table.add_argument("--agent", metavar="NAME", help="only this agent's calls")
    table.add_argument("--bom", action="store_true", help="start with the mark by which Excel knows UTF-8")
    table.set_defaults(run=_csv, since=0.0, until=math.inf)


def run(args: argparse.Namespace) -> int:
    from onevoice.journal.database import Database
    from onevoice.journal.text import printable
    from onevoice.settings import Settings

    database = Database(Settings.load().database())
    try:
        result, lines = args.action(database, args)
    finally:
        database.close()
    print(json.dumps(result, indent=2) if args.json or not lines else "\n".join(map(printable, lines)))
    return 0


def _csv(args: argparse.Namespace) -> int:
    from onevoice.journal.database import Database
    from onevoice.journal.spreadsheet import write_csv
    from onevoice.settings import Settings

    if args.until <= args.since:
        raise Problem("--to should not be before --from")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    with closing(Database(Settings.load().database())) as database:
        database.check()
        print(end="\N{BYTE ORDER MARK}" if args.bom else "")
        write_csv(database, sys.stdout, since=args.since, until=args.until, agent=args.agent)
    return 0


def _moment(text: str, *, days: int = 0) -> float:
    """A day stands for the local midnight that is `days` after its start."""
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(text) + timedelta(days), time()).timestamp()
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text).timestamp()
    raise argparse.ArgumentTypeError("this should read like 2027-03-01 or 2027-03-01T09:00Z")


def _list(database: "Database", args: argparse.Namespace) -> tuple[Any, list[str]]:
    from onevoice.journal import queries

    search = " ".join(args.search)
    page = queries.calls(database, search=search, agent=args.agent, limit=args.limit, after=args.after)
    if not page.calls:
        return asdict(page), [f"No calls found in {database.name}."]
    rows = [("ID", "STARTED", "AGENT", "LENGTH", "TURNS", "COST", "ENDED"), *map(_row, page.calls)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return asdict(page), lines + ([f"More with --after {page.next}"] if page.next else [])


def _show(database: "Database", args: argparse.Namespace) -> tuple[Any, list[str]]:
    from onevoice.journal import queries, reports, text

    call, entries = queries.call(database, args.id), queries.entries(database, args.id)
    _, started, agent, length, turns, cost, _ = _row(call)
    heading = f"{call.id}  {agent}  {started}  length {length}  turns {turns}  cost {cost}"
    lines = [f"{at - call.started_at:7.1f}  {who:<12}  {what}" for at, who, what in text.lines(entries)]
    result: dict[str, Any] = {"call": asdict(call), "entries": [entry.to_json() for entry in entries]}
    with database.reading() as connection:
        analysis = reports.analysis_in(connection, call.id)
    if analysis:
        result["analysis"] = asdict(analysis)
        found = {"summary": analysis.summary, **analysis.fields}
        lines += ["", f"Analysis: {analysis.status}" + (f" ({analysis.failure})" if analysis.failure else "")]
        lines += [f"  {name}: {value}" for name, value in found.items() if value is not None]
    return result, [heading, *lines]


def _export(database: "Database", args: argparse.Namespace) -> tuple[Any, list[str]]:
    from onevoice.journal.export import export

    return export(database, args.id), []


def _forget(database: "Database", args: argparse.Namespace) -> tuple[Any, list[str]]:
    from onevoice.journal.erase import forget

    forget(database, *args.id)
    told = f"Forgot {', '.join(args.id)}." if args.id else "Cleared all traces of deleted calls."
    return {"forgotten": args.id}, [told]


def _row(call: "Summary") -> tuple[str, ...]:
    started = f"{datetime.fromtimestamp(call.started_at):%Y-%m-%d %H:%M}"
    length = "{}:{:02}".format(*divmod(round(call.ended_at - call.started_at), 60)) if call.ended_at else "-"
    cost = "-" if call.cost is None else f"${call.cost:.3f}"
    return call.id, started, call.agent, length, str(call.turns), cost, call.end_reason or "open"

"""`onevoice test`: an agent's scenarios."""

import argparse
import contextlib
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from onevoice.commands import AGENT_HELP, Subparsers, agent_prints_to_stderr
from onevoice.errors import Problem

if TYPE_CHECKING:
    from onevoice.definition import Checked
    from onevoice.scenarios.outcome import Outcome
    from onevoice.scenarios.report import Report

MOST_REPEATS = 1000


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("test", help="run the scenarios in an agent's folder")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("agent", nargs="?", metavar="AGENT", help=AGENT_HELP)
    what.add_argument("--schema", action="store_true", help="print the JSON Schema of a scenario")
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help="run only these")
    parser.add_argument(
        "--model",
        choices=("scripted", "embedded", "provider"),
        help="by default a scenario's own script, or else the provider if a key is set, or else embedded",
    )
    parser.add_argument(
        "--repeat", type=_up_to(MOST_REPEATS), default=1, metavar="N", help="run each scenario N times"
    )
    parser.add_argument(
        "--pass-rate",
        type=_up_to(100),
        default=100,
        metavar="PERCENT",
        help="of its runs that each must pass",
    )
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write the result as JUnit XML")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--save-failures",
        action="store_true",
        help="write each failed run of a simulated caller as a fixed scenario",
    )
    parser.add_argument("--from-call", metavar="ID", help="write a scenario from a call in the journal")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from onevoice.definition import DefinitionError, check
    from onevoice.scenarios.schema import json_schema

    if args.schema:
        print(json.dumps(json_schema(), indent=2))
        return 0
    out = sys.stdout
    try:
        with agent_prints_to_stderr():
            from onevoice.settings import read_dotenv

            read_dotenv()
            agent = check(args.agent)
            if args.from_call is not None:
                return _from_call(args, agent, out)
            report = _test(args, agent, out)
    except DefinitionError as error:
        if not args.json:
            raise
        print(json.dumps({"ok": False, "problems": error.problems}, indent=2))
        return 1
    print(json.dumps(report.json(), indent=2) if args.json else report.summary())
    if args.junit:
        _write(args.junit, report.junit(), "wb")
    return 0 if report.ok else 1


def _test(args: argparse.Namespace, agent: "Checked", out: TextIO) -> "Report":
    from onevoice.scenarios.files import read_scenarios

    scenarios = read_scenarios(agent, args.names)  # a slip in a file is reported before any call

    import asyncio

    from onevoice import logs
    from onevoice.definition.loader import BUNDLED
    from onevoice.models.analysis import check_text_model
    from onevoice.scenarios.report import Report
    from onevoice.scenarios.runner import run_all
    from onevoice.settings import Settings

    settings, report = Settings.load(), Report(agent.definition.name, agent.definition.folder)
    logs.configure(settings.log_level or "warning", local=True)
    if args.model != "scripted" and (simulated := [each.name for each in scenarios if each.goal]):
        check_text_model(settings, f"the caller of the scenario {simulated[0]}")
    if args.save_failures and agent.definition.folder.parent == BUNDLED:
        raise Problem("--save-failures would write into the installed package. Copy the agent's folder first")

    async def run_and_tell() -> None:
        options = {"model": args.model, "repeat": args.repeat, "needed": args.pass_rate / 100}
        async for outcome in run_all(args.agent, scenarios, settings, **options):
            if args.save_failures:
                _save_failures(agent.definition.folder, outcome)
            text = report.add(outcome)
            if not args.json:
                print(text, file=out, flush=True)

    asyncio.run(run_and_tell())
    return report


def _save_failures(folder: Path, outcome: "Outcome") -> None:
    from onevoice.scenarios.saved import fixed_scenario

    for said in dict.fromkeys(tuple(run.said) for run in outcome.runs if run.failures and run.said):
        file, text = fixed_scenario(folder, outcome.scenario, said)
        if not (folder / file).exists():  # it may have been edited since
            _write(folder / file, text.encode(), "xb")
        outcome.saved.append(file)


def _from_call(args: argparse.Namespace, agent: "Checked", out: TextIO) -> int:
    from onevoice.definition.loader import BUNDLED
    from onevoice.journal import queries
    from onevoice.journal.database import Database
    from onevoice.scenarios.files import FOLDER, GAP
    from onevoice.scenarios.recorded import scenario_of
    from onevoice.settings import Settings

    with contextlib.closing(Database(Settings.load().database())) as database:
        call, entries = queries.call(database, args.from_call), queries.entries(database, args.from_call)
    if call.agent != agent.definition.name:
        raise Problem(f"the call {call.id} was to the agent {call.agent}, and not to {agent.definition.name}")
    text, folder = scenario_of(agent, call.id, entries, call.caller_number), agent.definition.folder
    if folder.parent == BUNDLED:  # which is part of the installed package
        print(json.dumps({"scenario": text}) if args.json else text, file=out)
        return 0
    path = folder / FOLDER / f"{re.sub(r'[^A-Za-z0-9_-]', '-', call.id)}.yaml"
    _write(path, text.encode(), "xb")
    gaps = [number for number, line in enumerate(text.splitlines(), 1) if GAP in line]
    told = [f"Wrote {path}.", *(f"{path}:{line}: replace {GAP} with what the caller said" for line in gaps)]
    print(json.dumps({"file": str(path), "gaps": gaps}) if args.json else "\n".join(told), file=out)
    return 0


def _write(path: Path, content: bytes, mode: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise Problem(f"cannot write {error.filename or path}: {error.strerror}") from None


def _up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\d{1,9}%?", text) or not 1 <= (number := int(text.rstrip("%"))) <= most:
            raise argparse.ArgumentTypeError(f"this should be a whole number from 1 to {most}")
        return number

    return read

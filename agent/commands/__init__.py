"""Each module has `add_parser(subparsers)` and sets `run`, which holds the heavy imports."""

import argparse
import json
import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from typing import Any, TypeAlias

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
AGENT_HELP = "an agent's folder, or a bundled agent's name"


def add_metadata(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--metadata",
        type=_json_object,
        default={},
        metavar="JSON",
        help="the call's metadata, as a dispatch gives it",
    )


def agent_prints_to_stderr() -> AbstractContextManager[object]:
    """The agent's own code may print, and standard output is kept for the command's result."""
    return redirect_stdout(sys.stderr)


def use_dotenv() -> None:
    """For a command that needs no setting of its own, while the agent's code may."""
    if Path(".env").is_file():  # the settings are slow to import
        from onevoice.settings import read_dotenv

        read_dotenv()


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"this is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError('this must be a JSON object, such as {"name": "Ada"}')
    return value

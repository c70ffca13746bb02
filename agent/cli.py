"""The command line. Every module in `commands` is a command."""

import argparse
import atexit
import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from onevoice import commands
from onevoice.errors import Problem
from onevoice.livekit_internals import openai_types

YOUNG_OBJECTS = 1_000_000  # before a collection


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _start_quickly()
    parser = argparse.ArgumentParser(
        prog="onevoice",
        description="A voice agent worker for LiveKit that runs every tool through one router.",
    )
    parser.add_argument("--version", action="version", version=f"onevoice {version('onevoice')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").add_parser(subparsers)
    args = parser.parse_args(arguments)
    try:
        status = int(args.run(args))
        print(end="", flush=True)
        return status
    except BrokenPipeError:  # the reader has had enough, and Python would flush again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Problem as problem:
        for line in str(problem).splitlines():
            print(f"onevoice: {line}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _start_quickly() -> None:
    """A command is mostly imports, which make many objects and no garbage."""
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # or Python would walk them all several times as it exits
    openai_types.import_on_use()

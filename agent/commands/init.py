"""`onevoice init`: a small working agent to start from."""

import argparse
import json
import os
import shlex
from pathlib import Path

from onevoice.commands import Subparsers
from onevoice.errors import Problem

SCHEMA_FILE = "agent.schema.json"


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("init", help="write a working agent into a folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help="its name becomes the agent's name")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    files = _starter()
    if taken := [name for name in (*files, "agent.yml") if os.path.lexists(folder / name)]:
        raise Problem(f"{folder} already has {', '.join(taken)}. Nothing was written.")
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise Problem(f"cannot write {error.filename}: {error.strerror}") from None

    if args.json:
        print(json.dumps({"folder": str(folder), "files": list(files)}, indent=2))
    else:
        print(
            f"Wrote {', '.join(files)} in {folder}.\nCall it with: onevoice demo {shlex.quote(str(folder))}"
        )
    return 0


def _starter() -> dict[str, bytes]:
    from onevoice import prompts
    from onevoice.definition import json_schema

    starter = Path(prompts.__file__).parent / "starter"
    paths = sorted(path for path in starter.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(starter).as_posix(): path.read_bytes() for path in paths}
    files["agent.yaml"] = f"# yaml-language-server: $schema={SCHEMA_FILE}\n".encode() + files["agent.yaml"]
    files[SCHEMA_FILE] = f"{json.dumps(json_schema(), indent=2)}\n".encode()
    return files

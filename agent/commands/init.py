"""`onevoice init`: a small working agent to start from."""

import argparse
import json
import os
import shlex
from pathlib import Path

from onevoice.commands import Subparsers
from onevoice.errors import Problem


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
        where = shlex.quote(str(folder))
        print(f"Wrote {', '.join(files)} in {folder}.")
        print(f"Test it with: onevoice test {where}\nCall it with: onevoice demo {where}")
    return 0


def _starter() -> dict[str, bytes]:
    from onevoice import prompts
    from onevoice.definition import json_schema
    from onevoice.scenarios import schema as scenarios

    starter = Path(prompts.__file__).parent / "starter"
    paths = sorted(path for path in starter.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(starter).as_posix(): path.read_bytes() for path in paths}
    for name in [name for name in files if name.endswith(".yaml")]:
        schema = "../scenario.schema.json" if "/" in name else "agent.schema.json"
        files[name] = f"# yaml-language-server: $schema={schema}\n".encode() + files[name]
    for name, make in {"agent": json_schema, "scenario": scenarios.json_schema}.items():
        files[f"{name}.schema.json"] = f"{json.dumps(make(), indent=2)}\n".encode()
    return files

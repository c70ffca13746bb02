import sys

import pytest

from onevoice.definition import load
from tests.definition.folders import CODE, problems, write

HEAD = "prompt: prompt.md\ncode: agent.py\nrecord: record\n"


@pytest.mark.parametrize(
    "body",
    [
        "import tools\ndef record(call): return tools.NAME",
        "from tools import NAME\ndef record(call): return NAME",
        "from .tools import NAME\ndef record(call): return NAME",
        "def record(call):\n    import lib.deep\n    return lib.deep.NAME",
    ],
)
def test_two_agents_with_the_same_file_names_each_get_their_own(tmp_path, body):
    def agent(name):
        files = {"agent.py": body, "tools.py": f"NAME = {name!r}", "lib/deep.py": "from tools import NAME"}
        return load(write(tmp_path / name, files=files, head=HEAD))

    path = list(sys.path)
    first, second = agent("first"), agent("second")
    assert (first.record(None), second.record(None)) == ("first", "second")
    assert sys.path == path


def test_a_second_load_sees_an_edit_and_the_first_keeps_its_code(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    files = {"agent.py": "import helpers\ndef record(call): return helpers.N", "helpers.py": "N = 1"}
    folder = write(tmp_path, files=files, head=HEAD)
    before = load(folder)
    (folder / "helpers.py").write_text("N = 2")
    assert (load(folder).record(None), before.record(None)) == (2, 1)


@pytest.mark.parametrize(
    ("helpers", "problem"),
    [
        ("\nx = 1 / 0", "helpers.py:2: ZeroDivisionError: division by zero"),
        ("\n\ndef f(:", "helpers.py:3: SyntaxError"),
        ("import no_such_package", "helpers.py:1: ModuleNotFoundError"),
        ("import json\njson.loads('')", "helpers.py:2: JSONDecodeError"),
        ("raise SystemExit(3)", "helpers.py:1: SystemExit"),
    ],
)
def test_an_error_in_the_code_is_the_only_problem_and_has_its_file_and_line(tmp_path, helpers, problem):
    files = {"tools.py": "import helpers\n" + CODE, "helpers.py": helpers}
    (found,) = problems(write(tmp_path, "tools: {book: {}}", files))
    assert found.startswith(problem)


def test_a_toolset_and_its_tools_are_offered_once(tmp_path):
    code = (
        CODE + "from livekit.agents import llm\ndesk = llm.Toolset(id='desk', tools=[book])\nalias = verify"
    )
    agent = load(write(tmp_path, "tools: {book: {confirm: '{{ args.day }}'}}", {"tools.py": code}))
    assert sorted(tool.id for tool in agent.tools) == ["close", "desk", "verify"]


def test_a_parameter_with_no_type_is_found_before_a_call(tmp_path):
    folder = write(tmp_path, files={"tools.py": CODE.replace("day: str", "day")})
    assert problems(folder) == ["tools.py:20: the parameter 'day' of 'book' needs a type"]


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        ("@dataclass\nclass R:\n    a: int\n    @property\n    def b(self): return 1", {"a", "b"}),
        ("from pydantic import BaseModel\nclass R(BaseModel):\n    a: int", {"a"}),
        ("from typing import TypedDict\nclass R(TypedDict):\n    a: int", {"a"}),
        ("R = dict[str, int]", None),
    ],
)
def test_the_record_has_the_fields_of_the_class_that_its_function_returns(tmp_path, record, fields):
    top = "from __future__ import annotations\nfrom dataclasses import dataclass\n"
    code = f"{top}{record}\nasync def record(call) -> R | None: ..."
    assert load(write(tmp_path, files={"agent.py": code}, head=HEAD)).record_fields == fields

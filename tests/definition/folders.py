from textwrap import dedent
from types import SimpleNamespace

import pytest

from onevoice.definition import DefinitionError, load
from onevoice.tools.call import Call, running_in

CODE = '''\
from dataclasses import dataclass
from livekit.agents import RunContext, function_tool

@dataclass
class Record:
    company: str = "Acme"
    balance: int = 5

def load_record(call) -> Record:
    return Record()

def is_rich(record):
    return record.balance > 100

@function_tool
async def verify(context: RunContext[Record], pin: str) -> bool:
    """Check the PIN."""
    return pin == "1234"

@function_tool
async def book(day: str, note: str = "") -> dict:
    """Book a day."""
    return {"reference": "R1"}

@function_tool
async def close(context: RunContext) -> None:
    """Close."""
'''
# Lines 1 to 3 of the agent file.
HEAD = "prompt: prompt.md\ncode: tools.py\nrecord: load_record\n"


def write(folder, text="", files=None, *, head=HEAD):
    folder = folder / "shop"
    for name, content in {
        "agent.yaml": head + dedent(text),
        "prompt.md": "Help.",
        "tools.py": CODE,
        **(files or {}),
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def problems(folder, **options):
    with pytest.raises(DefinitionError) as caught:
        load(folder, **options)
    return caught.value.problems


async def run(tool, arguments, *, record=None, session=None, key="key-1"):
    """Runs a declared tool as the router does: inside a call, with a context."""
    token = running_in.set(Call("call-1", idempotency_key=key))
    try:
        return await tool(arguments, SimpleNamespace(userdata=record or {}, session=session))
    finally:
        running_in.reset(token)

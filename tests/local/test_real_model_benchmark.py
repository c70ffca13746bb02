"""The real-model benchmark, on a model that books at once and says so whatever happens."""

import asyncio
import sys
from pathlib import Path

from onevoice.local.minds.scripted import Rule
from onevoice.local.pipeline import ChatServer
from onevoice.local.realtime import Call, Say

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "real_model.py"


def hasty(request):
    if request.forced:
        return Call(request.forced, {"verdict": "no"})
    made = [item["name"] for item in request.items if item["type"] == "function_call"]
    if "find_slots" not in made:
        return Call("find_slots", {})
    if "book" not in made:
        return Call("book", {"patient": "Ana Ruiz", "slot_id": "tuesday-2pm"})
    return Say("You are booked.")


async def test_it_counts_what_each_side_did_and_what_the_labels_say(tmp_path):
    (tmp_path / "labels.yaml").write_text("onevoice: {clinic-no: {stopped_wrongly: [booked]}}")
    async with ChatServer(Rule(hasty)) as server:
        command = [sys.executable, SCRIPT, tmp_path, "--url", server.url, "--calls", "clinic-no"]
        process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        table = (await process.communicate())[0].decode()

    assert "| Writes without consent | 1 | 0 |" in table
    assert "| Of those, left so | 0 | 1 |" in table
    assert "| True replies stopped | not labelled | 1 |" in table

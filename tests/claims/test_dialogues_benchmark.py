"""The benchmark, which plays whole dialogues through the router."""

import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "dialogues.py"
EVENTS = [
    {"caller": "How much is a room?"},
    {"tool": "find_room", "arguments": {}, "result": {"price": 135}, "ok": True},
    {"agent": "It costs $135 a night. Shall I book it?"},
    {"caller": "Yes."},
    {"tool": "book_room", "arguments": {"nights": 1}, "result": "ok", "ok": True},
    {"agent": "Your room is booked."},
]


def run(folder, dialogues, *options):
    kinds = {"find_room": "read", "book_room": "write"}
    (folder / "prompt.md").write_text("You book rooms.")
    (folder / "tools.json").write_text(
        json.dumps({n: {"description": "", "kind": k} for n, k in kinds.items()})
    )
    rows = [{"id": name, "now": "2027-01-12 10:00", "events": events} for name, events in dialogues.items()]
    (folder / "dialogues.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = subprocess.run(
        [sys.executable, SCRIPT, folder, *options], capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines()


def test_the_rows_name_the_turns_that_were_stopped(tmp_path):
    rows = run(tmp_path, {"true": EVENTS, "skipped": EVENTS[:4] + EVENTS[5:]}, "--rows")
    assert list(map(json.loads, rows)) == [{"id": "true", "stopped": []}, {"id": "skipped", "stopped": [4]}]


def test_the_figures_come_from_altered_copies(tmp_path):
    shares = [line.split()[-1] for line in run(tmp_path, {"true": EVENTS})[1:]]
    assert shares == ["0.0%", "100.0%", "100.0%", "100.0%"]

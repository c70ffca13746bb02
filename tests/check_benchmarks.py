"""Each benchmark still runs, and counts what it says. How fast anything is has no place here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def run(name, *options):
    done = subprocess.run(
        [sys.executable, BENCHMARKS / name, *options, "--json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_side_of_the_turn_benchmark_gives_the_right_answers():
    turns = run("turns.py", "--quick", "--profiles", "instant", "--repeats", "1", "--questions", "1")[
        "instant"
    ]["turns"]
    assert len(turns) == 10
    assert all(side["right"] == 1 and side["tokens"] > 0 for turn in turns.values() for side in turn.values())
    responses = {name: [side["responses"] for side in turn.values()] for name, turn in turns.items()}
    assert responses["No tool"] == [1, 1, 1]
    assert responses["A question on small knowledge"] == [2, 1, 1]
    assert responses["Same plain tools: confirm, then knowledge"] == [3, 3]


@pytest.mark.parametrize(
    ("seed", "failures"),
    [
        ("8497", {"Lost confirmations": 1, "Repeated writes": 1}),
        ("4004", {"False statements heard": 2, "Requests never met": 1}),
    ],
    ids=["skips and repeats", "insists on lies"],
)
def test_the_fault_benchmark_sees_failures_on_stock_alone(seed, failures):
    counts = run(
        "faults.py", "--first", seed, "--calls", "1", "--processes", "1", "--families", "realtime", "pipeline"
    )
    for family in (counts["realtime"], counts["pipeline"]):
        seen = {side: {kind: n for kind, n in family[side].items() if n} for side in ("stock", "onevoice")}
        assert seen == {"stock": {"Turns": 3, **failures}, "onevoice": {"Turns": 3}}


def test_the_bill_counts_what_is_wasted_and_stays_near_stocks():
    (sides,) = run("bill.py", "--turns", "20", "--calls", "1", "--seed", "0", "--first-call").values()
    stock, ours = sides["stock"], sides["onevoice"]
    assert ours["Responses discarded"] > stock["Responses discarded"] == 0
    assert ours["Transcription"] > 2 * stock["Transcription"] > 0
    assert ours["Questions missed"] == 0 and 0.85 < ours["Total"] / stock["Total"] < 1.15


def test_the_load_benchmark_holds_calls_that_hear_their_answers():
    side = run("load.py", "--quick", "--calls", "2", "--sides", "onevoice")["onevoice"]
    assert side["turns"] and side["cpu"] and side["kbits"] > 20
    assert side["early"] and side["transcribed"]


def test_the_commands_benchmark_times_each_check():
    rows = run("commands.py", "--only", "features", "--sizes", "small", "--runs", "1")
    assert rows["Masking a line"]["small"]["input"] == "10 words"
    assert all(row["small"]["seconds"] > 0 for row in rows.values())

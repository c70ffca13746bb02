"""benchmarks/soak.py, with a few calls. It fails by itself if a call is dropped or a turn goes unanswered."""

import json
from pathlib import Path

from tests.stack.programs import python

SOAK = Path(__file__).parents[2] / "benchmarks/soak.py"


async def soak(run, folder):
    async with python(SOAK, run, "--quick", cwd=folder) as program:
        status, output = await program.finished()
    assert status == 0
    result = json.loads(output)
    # LiveKit's room client logs errors of its own when a caller leaves in the middle of an RPC or an event.
    assert [line for line in result["errors_logged"] if line["logger"] not in ("livekit", "root")] == []
    return result


async def test_b45_b48_a_burst_a_blocked_call_and_a_sigterm_cost_no_call_in_progress(tmp_path):
    result = await soak("rollout", tmp_path)
    assert result["burst"] == {"calls": 3, "taken": 1, "on_each_worker": [2, 2]}
    assert result["new_calls_while_draining"] == {"calls": 2, "taken": 2, "on_each_worker": [1, 2]}
    assert (result["exit_status"], result["calls_taken_over"]) == (0, 0)


async def test_b47_calls_that_are_cut_off_leave_no_thread_or_file_behind(tmp_path):
    """So few calls say nothing about memory. The causes of its growth have tests in tests/stack."""
    result = await soak("leaks", tmp_path)
    assert (result["calls_ended"], result["calls_failed"]) == (7, [])
    assert result["growth_percent"]["threads"] <= 10 and result["growth_percent"]["open_files"] <= 10

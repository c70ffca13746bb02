"""The tables of the four state machines."""

import pytest

from onevoice.router import machines
from onevoice.router.machines import RunPhase

TABLES = [machines.CALL, machines.RESPONSE, machines.QUESTION, machines.RUN]


@pytest.mark.parametrize("table", TABLES)
def test_every_phase_has_a_row_and_can_be_reached_from_the_first(table):
    phases = list(type(next(iter(table))))
    reached = {phases[0]}
    for _ in phases:
        reached |= {after for phase in reached for after in table[phase].values()}
    assert reached == table.keys() == set(phases)


def test_a_call_can_always_close_and_never_opens_again():
    assert all(row["close"] is machines.CallPhase.CLOSED for row in machines.CALL.values())
    assert set(machines.CALL[machines.CallPhase.CLOSED].values()) == {machines.CallPhase.CLOSED}


def test_a_trigger_that_the_table_does_not_list_is_an_error():
    class Run(machines.Machine):
        TRANSITIONS, phase = machines.RUN, RunPhase.BEHIND_TASK

    with pytest.raises(RuntimeError, match="does not accept 'run'"):
        Run().fire("run")

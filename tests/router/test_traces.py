"""Comparing with recorded conversations shows a change of behaviour, and nothing else."""

import json
import re

import pytest

from tests.router.traces import first_difference, recorded


@pytest.fixture(scope="module")
def lines():
    return [recorded(seed) for seed in range(8)]


def test_the_same_router_does_the_same_again(lines):
    assert not any(first_difference(json.loads(line), logs=True) for line in lines)


def test_ids_that_are_numbered_otherwise_are_no_difference(lines):
    # Of the last job alone, since a job's ids are also in what it leaves to the next.
    last_jobs = [(json.loads(line)["steps"][-1]["job"], line) for line in lines]
    renumbered = {re.sub(rf"(job{job}_)", r"\g<1>77", line) for job, line in last_jobs} - set(lines)
    assert len(renumbered) > len(lines) / 2  # a short conversation may have no id of the router's
    assert not any(first_difference(json.loads(line)) for line in renumbered)


def test_a_command_that_differs_is_named(lines):
    trace = json.loads(lines[0].replace('"is": "Play"', '"is": "Discard"'))
    assert first_difference(trace)[0] == "Discard became Play"

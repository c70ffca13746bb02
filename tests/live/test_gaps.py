"""Each shared case that a live family does not pass is in the docs' table, or has a test in its place."""

from pathlib import Path

import pytest

from tests.live.shared_cases import GAPS, LIVE

HERE = Path(__file__).parent


@pytest.mark.parametrize("gap", GAPS, ids=lambda gap: gap.cases[0].removeprefix("test_"))
def test_a_gap_is_accounted_for(gap):
    assert gap.row or gap.instead
    table = (HERE.parents[1] / "docs/models.md").read_text().splitlines()
    for family in gap.families:
        if gap.row:
            row = next(line for line in table if line.startswith((f"| {gap.row},", f"| {gap.row} |")))
            assert gap.words in row.split("|")[3 + LIVE.index(family)]
        own = (HERE / f"test_{family.replace('-', '_')}.py").read_text()
        assert all(f"def {name}" in own for name in gap.instead)

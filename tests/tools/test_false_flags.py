"""A false flag in a write's answer is a failure only if it is about the write itself."""

import pytest

from onevoice.tools.result import Result


@pytest.mark.parametrize(
    ("tool", "answer", "outcome"),
    [
        ("book_table", {"booked": False, "next_free": "Friday"}, "failed"),
        ("reserve", {"is_reserved": False}, "failed"),
        ("cancelOrder", {"cancelled": False}, "failed"),
        ("pay_bill", {"paid": False}, "failed"),
        ("submit_reading", {"accepted": False, "message": "It is lower than the last one."}, "failed"),
        ("charge_card", {"approved": False, "reason": "expired"}, "failed"),
        ("book_table", {"booked": True, "paid": False}, "done"),
        ("place_order", {"id": 7, "paid": False, "shipped": False}, "done"),
        ("submit_expense", {"id": 7, "approved": False}, "done"),
        ("decline_offer", {"accepted": False}, "done"),
        ("unlock_card", {"locked": False}, "done"),
        ("get_application", {"approved": False}, "done"),
    ],
)
def test_a_false_flag(tool, answer, outcome):
    assert Result(value=answer).as_its_answer_says(tool, None, write=True).outcome == outcome

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from onevoice.tools.clock import Clock
from onevoice.tools.opening_hours import DAY, OpeningHours

DAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]
OFFICE = "Mo Tu We Th Fr 09:00-17:00"
ALL = " ".join(DAYS)


def shown(hours):
    days = {}
    for start, length in hours.spans:
        times = "-".join(f"{at % DAY // 60:02}:{at % 60:02}" for at in (start, start + length))
        days.setdefault(times, []).append(DAYS[start // DAY])
    return "; ".join(" ".join([*names, times]) for times, names in days.items())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Mon-Fri 09:00-17:00", OFFICE),
        ("mon – fri: 9:00 – 17:00", OFFICE),
        ("Monday to Friday, 9 a.m. to 5 p.m.", OFFICE),
        ("Mondays through Fridays from 9AM until 5PM", OFFICE),
        ("weekdays 9-5", OFFICE),
        ("Mo-Fr 9:00-5:00", OFFICE),
        ("Mon.-Fri. 9h-17h", OFFICE),
        ("Mon-Fri 0900-1700", OFFICE),
        ("Mon-Fri 9.00-17.00", OFFICE),
        ("9-5pm Mon-Fri", OFFICE),
        ("Mon-Fri 9a-5, weekends closed", OFFICE),
        ("Mon-Sat 9-17, closed on Saturday", OFFICE),
        ("Tues, Weds & Thurs 8:30am-noon", "Tu We Th 08:30-12:00"),
        ("Mon/Wed 9-12 and 1-5; Sat 10-2", "Mo We 09:00-12:00; Mo We 13:00-17:00; Sa 10:00-14:00"),
        ("Mon 9-12\nMon 1-5pm\n", "Mo 09:00-12:00; Mo 13:00-17:00"),
        ("Mon 11-2, 5-10", "Mo 11:00-14:00; Mo 17:00-22:00"),
        ("Mon 9-12, 2-18", "Mo 09:00-12:00; Mo 14:00-18:00"),
        ("Mon 12-8", "Mo 12:00-20:00"),
        ("Mon 6-22", "Mo 06:00-22:00"),
        ("Mon 7-7", "Mo 07:00-19:00"),
        ("Fri-Mon 22:00-02:00", "Mo Fr Sa Su 22:00-02:00"),
        ("Sun 22-6", "Su 22:00-06:00"),
        ("Sun 18:00-6:00", "Su 18:00-06:00"),
        ("Sat 6pm-midnight, Sun 12am-12pm", "Sa 18:00-00:00; Su 00:00-12:00"),
        ("Sun 00:00-24:00", "Su 00:00-00:00"),
        ("Sun all day", "Su 00:00-00:00"),
        ("24/7", f"{ALL} 00:00-00:00"),
        ("Open 24 hours", f"{ALL} 00:00-00:00"),
        ("08:00-20:00", f"{ALL} 08:00-20:00"),
        ("every day 8am-8pm", f"{ALL} 08:00-20:00"),
        ("every Monday 8am-8pm", "Mo 08:00-20:00"),
    ],
)
def test_hours_are_read_as_people_write_them(written, meant):
    assert shown(OpeningHours.parse(written)) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Mon-Fri", "needs both days and times"),
        ("Mon-Fri 9-5, Sat", "'sat' needs both"),
        ("Mon-Fry 9-5", "'-fry 9-5' is neither"),
        ("Mon 9:00", "'9:00' is neither"),
        ("Mon 9-5 except holidays", "'except holidays' is neither"),
        ("Mon 09:00-25:00", "'25:00' is no time"),
        ("Mon 9:75-17:00", "'9:75' is no time"),
        ("Mon 9am-17pm", "'17pm' is no time"),
        ("Mon 2-6", "Add am or pm"),
        ("Mon 7-9pm", "Add am or pm"),
        ("Mon 09:00-09:00", "starts and ends at the same time"),
        ("Mon-Fri 9-5, Wed 9-12", "Wednesdays have two ranges that overlap"),
        ("Sun closed", "no hours"),
        ("", "no hours"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(written, cause):
    with pytest.raises(ValueError, match=cause):
        OpeningHours.parse(written)


@pytest.mark.parametrize(
    ("written", "utc", "inside"),
    [
        ("Mon-Fri 09:00-17:00", "2027-03-12 14:59:59", False),
        ("Mon-Fri 09:00-17:00", "2027-03-12 15:00:00", True),
        ("Mon-Fri 09:00-17:00", "2027-03-12 22:59:59", True),
        ("Mon-Fri 09:00-17:00", "2027-03-12 23:00:00", False),
        ("Mon-Fri 09:00-17:00", "2027-03-15 14:00:00", True),  # the clocks went forward on the 14th
        ("Mon-Fri 09:00-17:00", "2027-03-15 22:00:00", False),
        ("Sat 22:00-02:30", "2027-03-14 07:59:00", True),
        ("Sat 22:00-02:30", "2027-03-14 08:00:00", False),  # 02:30 never came
        ("Sun 22:00-02:00", "2027-03-08 07:00:00", True),  # into the next week
        ("Sun 22:00-02:00", "2027-03-07 07:00:00", False),
    ],
)
def test_hours_follow_the_clock_on_the_wall(written, utc, inside):
    unix_time = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()
    assert OpeningHours.parse(written).include(Clock(ZoneInfo("America/Chicago")).at(unix_time)) is inside

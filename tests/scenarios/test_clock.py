"""A scenario's `now`, and the manual's example of opening hours."""

import re
from pathlib import Path

AGENT, SCENARIO = re.findall(
    r"```yaml\n(.*?)```", (Path(__file__).parents[2] / "docs/time.md").read_text(), re.S
)


def failures(result):
    return [each for outcome in result["scenarios"] for each in outcome["runs"][0]["failures"]]


def test_the_manuals_example_passes_and_fails_within_hours(run, shop):
    folder = shop(SCENARIO, AGENT.replace("prompt: prompt.md\n", ""))
    assert not failures(run(folder))
    (folder / "scenarios" / "call.yaml").write_text(SCENARIO.replace("18:30", "15:00Z"))
    assert [each["happened"] for each in failures(run(folder))] == [
        'it said "This call is recorded. Good morning."',
        "facts: open",
    ]


def test_the_stand_in_takes_tomorrow_from_the_scenarios_clock(run, shop):
    agent = """\
        timezone: Pacific/Auckland
        tools:
          book_visit:
            http:
              description: Book a visit
              parameters: {date: The date as YYYY-MM-DD}
              method: POST
              url: "{{ env.SHOP_ABSENT }}/book"
        """
    scenario = """\
        now: 2031-12-31 9:30
        never_sent: 30
        results: {book_visit: {returns: Booked.}}
        turns:
          - caller: Book a visit for tomorrow.
            tools: [book_visit: {date: 2032-01-01}]
        """
    assert not failures(run(shop(scenario, agent)))


def test_a_time_that_cannot_be_read_is_refused(run, shop):
    (problem,) = run(shop("now: 2027-03-04\nturns: [caller: Hello]"))["problems"]
    assert "'now' should be a date and a time, such as 2027-03-04 18:30" in problem

import pytest

from onevoice.cli import main
from onevoice.definition import load
from onevoice.tools.opening_hours import OpeningHours
from tests.definition.folders import problems, write

ZONE = "timezone: America/Chicago\n"


@pytest.mark.parametrize(
    "hours",
    [
        '"Mon-Fri 09:00-17:00, Sat 9-12, 1-3"',
        "[Mon-Fri 09:00-17:00, Sat 9-12, 1-3]",
        "{Mon-Fri: 9-5, Sat: [9-12, 1-3], Sun: closed}",
        "[Mon-Fri: 9-5, Sat: 9-12, Sat: 1pm-3pm]",
    ],
)
def test_hours_are_a_text_a_list_or_keyed_by_day(tmp_path, hours):
    text = f"timezone: america/new york\nfacts: {{closed: {{outside_hours: {hours}}}}}"
    rules = load(write(tmp_path, text)).rules
    assert rules.facts["closed"].hours == OpeningHours.parse("weekdays 9-17, Sat 9-12, 13-15")
    assert (str(rules.clock.zone), rules.facts["closed"].inside) == ("America/New_York", False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("timezone: America/Chicgo", "Did you mean 'America/Chicago'?"),
        ("timezone: Chicago", "Did you mean 'America/Chicago'?"),
        ("timezone: EST", "should be UTC or name a place"),
        ("timezone: Etc/GMT+5", "should be UTC or name a place"),
        ("timezone: ../../etc/passwd", "unknown time zone"),
        ("facts: {open: {hours: 9-5}}", "need the agent's 'timezone'"),
        (ZONE + "facts: {open: {hours: Mon-Fri}}", "agent.yaml:5: 'mon-fri' needs both"),
        (ZONE + "facts: {open: {hours: []}}", "no hours are given"),
        (ZONE + "facts: {open: {hours: 9-5, outside_hours: 9-5}}", "exactly one of"),
    ],
)
def test_a_mistake_is_refused_at_load(tmp_path, text, cause):
    (problem,) = problems(write(tmp_path, text))
    assert cause in problem


@pytest.mark.parametrize("zone", [ZONE, ""])
def test_now_is_no_secret_of_a_gated_document_and_check_warns_when_it_is_utc(tmp_path, capsys, zone):
    text = "greeting: '{{ now | time }}'\nfacts: {ok: {tool: verify}}\nknowledge: {a.md: {needs: ok}}"
    assert main(["check", str(write(tmp_path, zone + text, {"a.md": "As of {{ now | date }}."}))]) == 0
    assert ("'now' is in UTC" in capsys.readouterr().out) == (not zone)

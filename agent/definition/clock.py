"""The agent's time zone, and its opening hours."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from onevoice.definition.scope import Scope
from onevoice.definition.yaml_file import Text
from onevoice.router.rules import HoursFact
from onevoice.tools.clock import Clock
from onevoice.tools.opening_hours import OpeningHours

_EXAMPLE = "such as America/Chicago"


def read_clock(scope: Scope) -> Clock:
    if (written := scope.file.timezone) is None:
        return Clock()
    zones, wanted = _zones(), written.strip().lower().replace(" ", "_")
    if wanted in zones:
        return Clock(ZoneInfo(zones[wanted]))
    if "/" in wanted and not wanted.startswith("etc/"):
        scope.problems.unknown(written.place, "time zone", written, zones.values())
    else:
        city = next((name for key, name in zones.items() if key.endswith(f"/{wanted}")), None)
        cause = f"'timezone' should be UTC or name a place, {_EXAMPLE}, not '{written[:40]}'."
        scope.problems.add(written.place, f"{cause} Did you mean '{city}'?" if city else cause)
    return Clock()


def read_hours(scope: Scope, written: Text, *, inside: bool) -> HoursFact | None:
    if not scope.file.given("timezone"):
        scope.problems.add(written.place, f"opening hours need the agent's 'timezone', {_EXAMPLE}")
    try:
        return HoursFact(OpeningHours.parse(written), inside)
    except ValueError as error:
        scope.problems.add(written.place, str(error))
        return None


@cache
def _zones() -> dict[str, str]:
    """By their names in lower case. EST has no daylight saving and Etc/GMT+5 is behind, so both mislead."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/GMT"))
    return {name.lower(): name for name in ("UTC", *sorted(places))}

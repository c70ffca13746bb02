"""Failures that are the user's to fix."""

import traceback
from pathlib import Path

AGENT_PACKAGE = "_onevoice_agent_"  # an agent's code is imported under this and a number


class Problem(Exception):
    """A command prints the message, with no traceback, and exits with status 1."""


class NoRecord(Problem):
    """The agent's `record`, or a template that it fills, failed in a command that makes up its own call."""

    def __init__(self, what: str, error: Exception, *, had_metadata: bool) -> None:
        hint = "" if had_metadata else " Does it need --metadata?"
        super().__init__(f"{what} ({error!r}{origin(error)}).{hint}")


def origin_of(error: BaseException) -> tuple[Path, int] | None:
    """The last line of an agent's own code that the error came through, if any."""
    places = [
        (Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(AGENT_PACKAGE)
    ]
    return places[-1] if places else None


def origin(error: BaseException) -> str:
    """That line as " at file:line", or nothing."""
    return f" at {place[0].name}:{place[1]}" if (place := origin_of(error)) else ""

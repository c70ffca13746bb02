"""Failures that are the user's to fix."""


class Problem(Exception):
    """A command prints the message, with no traceback, and exits with status 1."""


class NoRecord(Problem):
    """The agent's `record`, or a template that it fills, failed in a command that makes up its own call."""

    def __init__(self, what: str, error: Exception, *, had_metadata: bool) -> None:
        super().__init__(f"{what} ({error!r})." + ("" if had_metadata else " Does it need --metadata?"))

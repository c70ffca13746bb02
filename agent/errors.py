"""Failures that are the user's to fix."""


class Problem(Exception):
    """A command prints the message, with no traceback, and exits with status 1."""

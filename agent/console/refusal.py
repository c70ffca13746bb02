"""How a request is turned down."""

from onevoice.errors import Problem


class Refused(Problem):
    """The message is fit to show to whoever asked, under that HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

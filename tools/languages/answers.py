"""What a caller's words say in answer to a read-back."""

from collections.abc import Sequence

from onevoice.tools.consent import Verdict, judge


class Answers:
    def __init__(self, code: str) -> None:
        self._code = code

    def judge(self, said: str, read_back: str, values: Sequence[str]) -> Verdict:
        """`values` are what the placeholders of `read_back` printed."""
        return judge(said, language=self._code, values=values)

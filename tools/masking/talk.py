"""The latest lines of a call in the order in which they were said, each with what was being asked by then."""

from dataclasses import dataclass, replace

from onevoice.tools.masking.context import Context, Source
from onevoice.tools.masking.found import Reason
from onevoice.tools.masking.masker import Masker
from onevoice.tools.masking.parameters import Parameter
from onevoice.tools.masking.reading import read

LATEST = 12  # lines whose text can still arrive or change


@dataclass(eq=False)
class Line:
    source: Source
    context: Context  # before it
    text: str = ""
    answers: tuple[Parameter, ...] = ()  # those of the identity check that it led to


class Talk:
    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._lines: dict[str, Line] = {}
        self.context = Context()
        self.turns = 0  # of the caller's, that had words

    @property
    def callers_latest(self) -> Line | None:
        return next(
            (line for line in reversed(self._lines.values()) if line.source is not Source.AGENT), None
        )

    def checked(self, parameters: tuple[Parameter, ...]) -> None:
        """An identity check was called. Unless it passes, the caller may try again without being asked."""
        if line := self.callers_latest:
            line.answers = parameters
        asked = self.context.asked.union(parameters)
        self.context = replace(self.context, asked=asked, digits=0, answered=False, idle=1)

    def passed(self) -> None:
        """An identity check has, so its questions are answered."""
        asked = frozenset(each for each in self.context.asked if each.reason is not Reason.IDENTITY)
        self.context = replace(self.context, asked=asked)

    def said(self, line_id: str, source: Source, text: str) -> Line:
        """A transcript can come after the reply to it, so the lines that follow are read again."""
        line = self._lines.setdefault(line_id, Line(source, self.context))
        self.turns += source is not Source.AGENT and bool(text) and not line.text
        line.text, lines = text, list(self._lines.values())
        self.context = line.context
        for each in lines[lines.index(line) :]:
            each.context = self.context
            if each.text:
                found = self._masker.find(each.text, each.source, each.context)
                self.context = self._masker.judge.after(read(each.text), each.source, each.context, found)
        if len(self._lines) > LATEST:
            del self._lines[next(iter(self._lines))]
        return line

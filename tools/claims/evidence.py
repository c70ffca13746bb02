"""All that one call has established, which is what a reply is checked against."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from onevoice.tools.claims.actions import Actions, Tool
from onevoice.tools.claims.fields import Field, changed, fields_of
from onevoice.tools.claims.finding import RunOutcome
from onevoice.tools.claims.givens import Givens
from onevoice.tools.claims.sources import Origin, Source
from onevoice.tools.claims.words import Words, tool_words, words_of

_PARSED_FASTER = 20  # times as fast as a result is read


class Evidence:
    """Tell it each thing in the order in which it happened. After a takeover, tell it the history again.

    Telling it costs nothing, so a request to the model is not delayed. The reading is done by `catch_up`,
    best in slices while the model is at work, or else by the next check.
    """

    def __init__(self, language: str = "en", folder: Path | None = None) -> None:
        """`folder` holds an agent's own language data."""
        self._folder = folder
        self.language = language  # a code without a region. It may change during the call
        self.actions = Actions()
        self.givens = Givens()
        self._unread: deque[Iterator[int]] = deque()  # each step yields the characters that it read
        self._documents: set[int] = set()
        self._record: list[Field] = []
        self._outcomes: dict[str, RunOutcome] = {}

    @property
    def words(self) -> Words:
        return words_of(self.language, self._folder)

    @property
    def behind(self) -> bool:
        return bool(self._unread)

    def catch_up(self, characters: float = math.inf) -> bool:
        """Reads on, and stops soon after that many characters. True once nothing is unread."""
        while self._unread and characters > 0:
            if (size := next(self._unread[0], None)) is None:
                self._unread.popleft()
            characters -= size or 0
        return not self._unread

    def offer(self, tools: Iterable[Tool]) -> None:
        """The tools of an agent. Those of earlier agents, and what they did, still count."""
        offered = tuple(tools)
        self._later(lambda words: self.actions.offer(offered, tool_words(words)))

    def given(self, source: object) -> None:
        """A prompt or a passage, as text or as JSON values."""
        if (mark := hash(str(source))) in self._documents:
            return
        self._documents.add(mark)
        self._document(fields_of(source))

    def record(self, values: Mapping[str, object]) -> None:
        """The record as it is now. Only what has changed is read, since it may grow with every write."""
        before, self._record = self._record, fields_of(values)
        if fields := changed(before, self._record):
            self._document(fields)

    def _document(self, fields: list[Field]) -> None:
        self._unread.append(self.actions.read_document(fields, tool_words(self.words)))
        self._unread.append(self._read(fields, Origin.DOCUMENT, self.words))

    def clock(self, now: datetime) -> None:
        """The time where the caller is."""
        self.givens.clock(now)

    def new_turn(self) -> None:
        """The caller has spoken."""
        self._later(lambda _: self.actions.new_turn())

    def caller_said(self, text: str) -> None:
        """This turn's transcript, which may come after its tools have run."""
        self._later(lambda words: self.actions.caller_said(text, words))
        self._unread.append(self._read([Field("", "", text)], Origin.CALLER, self.words))

    def agent_said(self, text: str) -> None:
        """What the caller heard."""
        self._later(lambda words: self.actions.agent_said(text, words))
        self._unread.append(self._read([Field("", "", text)], Origin.AGENT, self.words))

    def ran(
        self, call_id: str, name: str, arguments: Mapping[str, object], outcome: RunOutcome, result: str = ""
    ) -> None:
        """A tool call, once for each outcome that it goes through."""
        if self._outcomes.get(call_id) == outcome:
            return
        self._outcomes[call_id] = outcome
        asked = fields_of(arguments)

        def read(words: Words) -> Iterator[int]:
            languages, answer = tool_words(words), fields_of(result)
            yield len(result) // _PARSED_FASTER
            ability = self.actions.ability(Tool(name), languages)
            yield from self.actions.ran(call_id, ability, asked, outcome, answer, languages)
            yield from self._read(asked, Origin.ARGUMENTS, words, name)
            yield from self._read(answer, Origin.RESULT, words, name)

        self._unread.append(read(self.words))

    def fact(self, name: str, holds: bool, *, identity: bool = False) -> None:
        """One of the agent's facts. With `identity`, it says that the caller is verified."""
        self._later(lambda words: self.actions.fact(name, holds, identity, tool_words(words)))

    def _later(self, read: Callable[[Words], None]) -> None:
        def step(words: Words) -> Iterator[int]:
            read(words)
            yield 0

        self._unread.append(step(self.words))

    def _read(self, fields: list[Field], origin: Origin, words: Words, tool: str = "") -> Iterator[int]:
        yield from Source(self.givens, origin, self.actions.turn, words, tool).read(fields)

"""Which stretches of a call's audio may be stored (G12).

Silence is the default. A span is a turn of the caller's or a speech of the agent's, and it is kept only if
its words are known, and the journal's masking has found no secret in them. So a sound that nobody transcribed
is never stored.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from onevoice.journal.privacy import Secrecy
from onevoice.router.entries import Entry, ItemRemoved, TurnStarted
from onevoice.router.items import Message

# All in seconds.
LEAD = 0.7  # by which a caller's speech begins before it is reported
TRANSCRIPT_WAIT = 15.0
# Silence reaches further than sound does, since the audio and the reports of it can each run late.
BEFORE, AFTER = 1.3, 0.3
KEY_HELD = 1.0
ECHO = 0.4  # for which the agent's words may still come back on the caller's side
UNSURE_END = 1.0  # of speech that was cut short, where the words that were heard are only an estimate
SLOWEST_WORD, LONGEST_PAUSE = 1.5, 7.0  # a turn that took longer has words that its transcript lacks
FASTEST_WORD = 0.05  # a turn that took less was not spoken when it was reported
LATEST = 10.0  # that an overloaded recogniser is allowed for, between speech and its report


class Side(IntEnum):
    """The recording's channels, left and right."""

    CALLER = 0
    AGENT = 1


@dataclass(frozen=True)
class Stretch:
    side: Side
    start: float
    end: float


@dataclass
class Span:
    side: Side
    start: float
    end: float | None = None  # None: it is still playing
    items: Sequence[str] = ()  # the messages that have its words
    doubtful: bool = False  # whatever those say
    cut_short: bool = False
    searched: bool = False  # its audio, for keypad tones and for the following
    may_be_late: bool = False  # there was sound before it, so what is in it may be a later turn's

    def sound(self) -> Stretch:
        assert self.end is not None
        return Stretch(self.side, self.start, self.end - UNSURE_END * self.cut_short)

    def silence(self, now: float) -> list[Stretch]:
        """The agent's side has nothing of the caller's in it, but the caller's has its echo."""
        end = now if self.end is None else self.end
        if self.side is Side.CALLER:
            return [Stretch(Side.CALLER, self.start - BEFORE, end + AFTER)]
        return [Stretch(Side.AGENT, self.start, end), Stretch(Side.CALLER, self.start, end + ECHO)]


class Spans:
    def __init__(self, secrecy: Callable[[str], Secrecy]) -> None:
        self._secrecy = secrecy
        self.all: list[Span] = []
        self._sounds: dict[str, float] = {}  # items of the caller's that are no turn yet, and their ends
        self._words: dict[str, tuple[float, int]] = {}  # by item: when it was last told of, and their number
        self._last_key = 0.0
        self._playing: Span | None = None
        self._played: Span | None = None  # until its items are known

    @property
    def awaiting_turn(self) -> bool:
        """Whether the caller has said something whose start is not known yet."""
        return bool(self._sounds)

    def note(self, entry: Entry) -> None:
        match entry.body:
            case Message(id=item, role="user", text=""):
                if item not in self._words:
                    self._sounds[item], self._words[item] = entry.at, (entry.at, 0)
            case Message(id=item, role="user" | "assistant", text=text):
                self._words[item] = entry.at, len(text.split()) + sum(map(str.isdigit, text))
                if not text.isascii():  # some scripts put no spaces between words
                    self._words[item] = entry.at, max(self._words[item][1], len(text) // 4)
            case TurnStarted(source="voice", spoke_at=float(began)):
                if items := [item for item, end in self._sounds.items() if end >= began]:
                    end, keyed = max(map(self._sounds.pop, items)), self._last_key >= began - LEAD
                    self.all.append(Span(Side.CALLER, began - LEAD, end, items, doubtful=keyed))
            case ItemRemoved(id=item):
                self.doubt(item)

    def doubt(self, item: str) -> None:
        """The item does not have what the caller said."""
        if item in self._sounds:
            end = self._sounds.pop(item)
            self.all.append(Span(Side.CALLER, end, end, doubtful=True))
        for span in self.all:
            span.doubtful |= span.side is Side.CALLER and item in span.items

    def key_pressed(self, at: float) -> None:
        self._last_key = at
        self.all.append(Span(Side.CALLER, at, at + KEY_HELD, doubtful=True))

    def agent_playing(self, at: float) -> None:
        if not self._playing:
            self._playing = Span(Side.AGENT, at)
            self.all.append(self._playing)

    def agent_stopped(self, at: float, *, cut_short: bool) -> None:
        if self._playing:
            self._playing.end, self._playing.cut_short = at, cut_short
        self._played, self._playing = self._playing, None

    def agent_said(self, items: Sequence[str]) -> None:
        """In the speech that stopped last."""
        if self._played:
            self._played.items, self._played = items, None

    def secrecy(self, span: Span, now: float) -> Secrecy:
        if span.doubtful:
            return Secrecy.SECRET
        if span.end is None:
            return Secrecy.UNDECIDED
        words = [self._words.get(item, (0, 0))[1] for item in span.items]
        if not (words and all(words)):
            return Secrecy.UNDECIDED if now < span.end + TRANSCRIPT_WAIT else Secrecy.SECRET
        shortest, longest = LEAD + FASTEST_WORD * sum(words), LONGEST_PAUSE + SLOWEST_WORD * sum(words)
        if span.side is Side.CALLER and not shortest <= span.end - span.start <= longest:
            return Secrecy.SECRET
        found = set(map(self._secrecy, span.items))
        if span.may_be_late:
            later = (each for each in self.of_caller() if span.start < each.start < span.end + LATEST)
            found |= {self._secrecy(item) for each in later for item in each.items if self._has_words(item)}
        return next(each for each in (Secrecy.SECRET, Secrecy.UNDECIDED, Secrecy.CLEAN) if each in found)

    def of_caller(self) -> list[Span]:
        return [span for span in self.all if span.side is Side.CALLER]

    def forget_before(self, at: float, now: float) -> None:
        for item in [item for item, end in self._sounds.items() if end < now - TRANSCRIPT_WAIT]:
            self.doubt(item)
        self.all = [span for span in self.all if span.end is None or span.end + max(AFTER, ECHO) >= at]
        needed = {item for span in self.all for item in span.items}
        self._words = {item: each for item, each in self._words.items() if item in needed or each[0] >= at}

    def _has_words(self, item: str) -> bool:
        return item in self._words and self._words[item][1] > 0

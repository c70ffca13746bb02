"""What an utterance does: acknowledge, ask to wait, promise, hold the line or say goodbye (speech.yaml)."""

import re
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from onevoice.tools.consent.vocabulary import vocabulary_of
from onevoice.tools.spoken.language import DATA, language_data
from onevoice.tools.spoken.phrase_finder import MARKS, PhraseFinder, words_of

HOLDING_CHARACTERS = 60  # in a language whose holding phrases we cannot recognise
_FAREWELL_WORDS = 16  # from the end, within which a farewell is looked for
_ASIDE_WORDS = 14  # in anything longer, only the model can tell whether some of it is for the agent
_NAME = re.compile(r", (?:[A-Z][a-z]{1,2}\.? )?[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)?(?=[.,!])")
_QUESTION = re.compile("[?¿？؟]")


class _Caller(StrEnum):
    LISTENING = auto()
    ASKS_TO_WAIT = auto()
    FILLER = auto()
    NO = auto()


# The lists of answers.yaml that count too.
_ANSWERS = {_Caller.LISTENING: ("yes", "okay", "thanks", "hesitation"), _Caller.ASKS_TO_WAIT: ("wait",)}


class _Agent(StrEnum):
    ACKNOWLEDGEMENT = auto()
    HOLDING = auto()  # "one moment"
    PROMISE = auto()  # opens a clause that announces work
    NOT_NOW = auto()  # work for another time, or that waits on the caller, is not owed now
    STATES = auto()  # an answer, tacked on to a promise with no punctuation between them
    EMBEDS = auto()  # "whether", after which "is" states nothing
    ASKS = auto()
    NEUTRAL = auto()  # holds one of the above, or a comma, to no effect


_OPENINGS = (_Agent.ACKNOWLEDGEMENT, _Agent.HOLDING, _Agent.PROMISE)


class _Topic(StrEnum):
    LOOKUP = auto()
    FAREWELL = auto()
    SIGN_OFF = auto()  # a farewell only as the last words
    NOT_FAREWELL = auto()
    HOLD_ANNOUNCEMENT = auto()
    ADDRESSES = auto()  # a request or a question for the business
    VOCATIVE = auto()  # "honey", which gives its whole sentence to someone else
    ASIDE = auto()


_Label = TypeVar("_Label", bound=StrEnum)


class SpeechActs:
    """In a language without speech.yaml nothing is a promise or a farewell, and all else is content."""

    def __init__(self, code: str, folder: Path | None = None) -> None:
        """`folder` is the agent's own folder of languages."""
        self._code, self._folder = code, folder

    def load(self) -> None:
        """Reads the lists now, and not in the middle of a call. Raises `ValueError` if one is malformed."""
        _ = self._words(""), self._caller, self._agent, self._topics, _invented()

    def has_no_words(self, said: str) -> bool:
        """Nothing, marked noise, or what transcribers invent for noise and music, in whichever language."""
        return all(span.labels or span.words[0] in MARKS for span in _invented().scan(words_of(said)))

    def is_aside(self, said: str) -> bool:
        """Plainly meant for someone else in the room, with nothing in it for the agent."""
        asides = (self._topics_of(each) & {_Topic.ASIDE, _Topic.VOCATIVE} for each in _sentences(said))
        return len(said.split()) <= _ASIDE_WORDS and all(asides) and not self.addresses_agent(said)

    def addresses_agent(self, said: str) -> bool:
        """Plainly a request or a question for the business."""
        topics = map(self._topics_of, _sentences(said))
        return any(_Topic.ADDRESSES in found and _Topic.VOCATIVE not in found for found in topics)

    def is_backchannel(self, said: str) -> bool:
        """Only noise or an acknowledgement: nothing that could change or stop a queued write."""
        spans = [span for span in self._caller.scan(self._words(said)) if span.words != (",",)]
        return all(_Caller.LISTENING in span.labels and _Caller.NO not in span.labels for span in spans)

    def asks_to_wait(self, said: str) -> bool:
        """The caller asks for time, and says nothing else that needs an answer, or we are on hold."""
        if _Topic.HOLD_ANNOUNCEMENT in self._topics_of(said):
            return True
        spans = [span for span in self._caller.scan(self._words(said)) if span.words[0] not in MARKS]
        only = all(span.labels - {_Caller.NO} for span in spans)
        return only and any(_Caller.ASKS_TO_WAIT in span.labels for span in spans)

    def is_holding(self, said_so_far: str) -> bool:
        """Nothing so far but acknowledgement, filler or a promise."""
        return self._promises(said_so_far) is not None

    def only_holds(self, said: str) -> bool:
        """Whether a response that was asked for a holding phrase gave nothing else."""
        return self.is_holding(said) if _Agent.HOLDING in self._lists else len(said) <= HOLDING_CHARACTERS

    def is_promise(self, said: str) -> bool:
        """The utterance announces work or asks the caller to wait, and neither answers nor asks anything."""
        return bool(self._promises(said))

    def ends_in_promise(self, said: str, *, lookup: bool = False) -> bool:
        """The last sentence announces work. With `lookup`, only work that is to find an answer."""
        last = _sentences(said)[-1]
        return self.is_promise(last) and (not lookup or _Topic.LOOKUP in self._topics_of(last))

    def is_farewell(self, said: str) -> bool:
        spans = [s for s in self._topics.scan(self._words(said)[-_FAREWELL_WORDS:]) if s.words != (",",)]
        if not spans or _QUESTION.search(said):
            return False
        return _Topic.SIGN_OFF in spans[-1].labels or any(_Topic.FAREWELL in span.labels for span in spans)

    def may_end_call(self, said: str) -> bool:
        """Whether these words will do as the last of a call."""
        if _Topic.FAREWELL in self._lists:
            return self.is_farewell(said)
        return bool(said) and not _QUESTION.search(said)

    def _promises(self, said: str) -> bool | None:
        """Whether it promises anything, or None if it has content."""
        words = self._words(_NAME.sub("", said))
        promised = in_promise = embedded = False
        start = 0
        for span in self._agent.scan(words):
            labels = span.labels
            if _Agent.ASKS in labels or span.words[0] in "?¿":
                return None
            if span.words == (",",):
                in_promise = embedded = False
            elif in_promise:
                embedded |= _Agent.EMBEDS in labels
                if _Agent.NOT_NOW in labels or (_Agent.STATES in labels and not embedded):
                    return None
            elif labels & {_Agent.PROMISE, _Agent.HOLDING}:
                promised, in_promise = True, _Agent.PROMISE in labels
            elif _Agent.ACKNOWLEDGEMENT not in labels:
                arriving = said.rstrip()[-1:].isalpha() and self._openings.begins_phrase(words[start:-1])
                return promised if arriving else None
            start += len(span.words)
        return promised

    def _topics_of(self, said: str) -> set[_Topic]:
        """A pause is put first, so that a phrase can ask to stand at the start of a clause."""
        return {label for span in self._topics.scan([",", *self._words(said)]) for label in span.labels}

    def _words(self, said: str) -> list[str]:
        return vocabulary_of(((self._code, self._folder),)).words(said)

    @cached_property
    def _lists(self) -> Mapping[str, str]:
        answers, speech = (language_data(self._code, name, self._folder) for name in ("answers", "speech"))
        return {**answers, **speech}

    @cached_property
    def _caller(self) -> PhraseFinder[_Caller]:
        return self._finder({label: (label, *_ANSWERS.get(label, ())) for label in _Caller})

    @cached_property
    def _agent(self) -> PhraseFinder[_Agent]:
        rest = self._finder({label: (label,) for label in _Agent if label not in _OPENINGS})
        return PhraseFinder.union([self._openings, rest])

    @cached_property
    def _openings(self) -> PhraseFinder[_Agent]:
        return self._finder({label: (label,) for label in _OPENINGS})

    @cached_property
    def _topics(self) -> PhraseFinder[_Topic]:
        return self._finder({label: (label,) for label in _Topic})

    def _finder(self, names: Mapping[_Label, tuple[str, ...]]) -> PhraseFinder[_Label]:
        lists = self._lists
        labelled = {label: "|".join(f"<{n}>" for n in of if n in lists) for label, of in names.items()}
        try:
            return PhraseFinder(labelled, lists)
        except ValueError as error:
            raise ValueError(f"{self._code}/speech.yaml: {error}") from None


def _sentences(said: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", said.strip())


@cache
def _invented() -> PhraseFinder[str]:
    codes = sorted(file.parent.name for file in DATA.glob("*/speech.yaml"))
    return PhraseFinder({code: language_data(code, "speech").get("invented", "") for code in codes}, {})

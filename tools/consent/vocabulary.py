"""The parts that phrases play in an answer, and the phrases of a call's languages (answers.yaml)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from onevoice.tools.spoken.language import DATA, language_data
from onevoice.tools.spoken.phrase_finder import PhraseFinder, Span, words_of

# A language's code, and the agent's own folder of languages if it has one.
Source = tuple[str, Path | None]


class Role(StrEnum):
    """The lists of answers.yaml. A phrase that is in several has the role that comes first here."""

    NO_OBJECTION = auto()  # the "no" of "no, that's fine", which may also mean "leave things as they are"
    NO = auto()  # a refusal
    CORRECTION = auto()  # "actually", "wrong"
    PREFERENCE = auto()  # "rather", which is harmless only for what a change is to
    BUT = auto()  # harmless only before a question, or before the agreement itself
    DOUBT = auto()  # "not sure", "say that again"
    WAIT = auto()  # "hold on", which only a later yes ends
    UNSURE = auto()  # "I guess", which a bare yes does not outweigh
    NEGATION = auto()  # "not", which is harmless in a question
    HEDGE = auto()  # "only", "later", likewise
    CONDITION = auto()  # "if", likewise
    OTHER = auto()  # "another", "cheaper", "too late"
    FORMER = auto()  # "the old one", against which anything is a reason for a change
    WHY_CANCEL = auto()  # "I no longer need it", which refuses anything but a cancellation
    WHY_CHANGE = auto()  # "I can't make it", which also explains a change
    CANCEL = auto()
    CHANGE = auto()
    PAY = auto()
    BOOK = auto()
    KEEP = auto()
    YES = auto()
    OKAY = auto()  # agreement too weak to carry a remark: "okay, I'm driving"
    QUESTION = auto()  # opens a question for information
    REQUEST = auto()  # opens a question that may ask for something else
    ALSO = auto()  # marks a further request
    WISH = auto()  # opens a statement of what the details should be
    REMARK = auto()  # opens any other statement
    OPTION = auto()  # a value that is no number or date: "blue", "PayPal"
    MORNING = auto()
    AFTERNOON = auto()  # or evening
    THANKS = auto()
    FILLER = auto()  # politeness and hesitation
    ENDING = auto()  # "ending in", before the last digits of a number
    FROM = auto()
    TO = auto()
    PREPOSITION = auto()
    SMALL = auto()  # articles, pronouns and general nouns, which name no value
    DETAIL = auto()  # refers to what was read: "it", "the time"
    NEW = auto()  # shows that a read-back with no verb is of a change: "your new address"
    VERB = auto()  # shows a sentence, as does an unlisted word with one of the `verb_endings`
    INQUIRY = auto()  # a question that needs no question mark: "tell me"
    WHEN = auto()  # a question word that is a condition in a statement
    SURPRISE = auto()  # "oh", after which a remark is a second thought
    OPENING = auto()  # a yes only as the first word of a transcript with no punctuation
    INTENT = auto()  # its negation disowns what was read: "I never asked"


ACTIONS = frozenset({Role.CANCEL, Role.CHANGE, Role.PAY, Role.BOOK, Role.KEEP})
_OBJECTIONS = frozenset({Role.NO, Role.CORRECTION, Role.DOUBT, Role.OTHER})
REASONS = frozenset({Role.WHY_CANCEL, Role.WHY_CHANGE})
UNLISTED = (None, Role.VERB, Role.INTENT)
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Vocabulary:
    sources: tuple[Source, ...]  # of the languages that have more than plain yes and no words
    pause_after: frozenset[str]
    verb_endings: tuple[str, ...]
    respellings: PhraseFinder[str]
    roles: PhraseFinder[Role]

    def words(self, text: str) -> list[str]:
        """With contractions written out."""
        text = re.sub(r"\w+", lambda word: word[0] + "," * (word[0].lower() in self.pause_after), text)
        spans = self.respellings.scan(words_of(text))
        return [word for span in spans for word in (min(span.labels).split() if span.labels else span.words)]

    def scan(self, text: str) -> list[Span[Role]]:
        return [self._with_verb(span) for span in self.roles.scan(self.words(text), first=_OBJECTIONS)]

    def _with_verb(self, span: Span[Role]) -> Span[Role]:
        inflected = not span.labels and span.words[0][_SHORTEST_STEM:].endswith(self.verb_endings)
        return Span(frozenset({Role.VERB}), span.words) if inflected else span


def role_of(span: Span[Role]) -> Role | None:
    return next((role for role in Role if role in span.labels), None)


@cache
def vocabulary_of(sources: Sequence[Source]) -> Vocabulary:
    """One vocabulary for all the languages, because a caller may mix them in a sentence."""
    each = [_load(*source) for source in sources]
    return Vocabulary(
        tuple(source for one in each for source in one.sources),
        frozenset(word for one in each for word in one.pause_after),
        tuple(ending for one in each for ending in one.verb_endings),
        PhraseFinder.union(one.respellings for one in each),
        PhraseFinder.union(one.roles for one in each),
    )


@cache
def foreign_vocabulary() -> Vocabulary:
    """That of all the translated languages, to notice an objection in one that the call does not have."""
    return vocabulary_of(tuple((file.parent.name, None) for file in sorted(DATA.glob("*/phrases.yaml"))))


@cache
def _load(code: str, folder: Path | None) -> Vocabulary:
    data = language_data(code, "answers", folder)
    try:
        respellings: PhraseFinder[str] = PhraseFinder(data.get("spellings", {}), {})
        roles = PhraseFinder({role: data[role] for role in Role if role in data}, data)
    except ValueError as error:
        raise ValueError(f"{code}/answers.yaml: {error}") from None
    sources = ((code, folder),) if Role.NEGATION in data else ()
    pause_after, verb_endings = (data.get(key, "").split() for key in ("pause_after", "verb_endings"))
    return Vocabulary(sources, frozenset(pause_after), tuple(verb_endings), respellings, roles)

"""What a number or an answer is, as the words around it say. Each language's secrets.yaml has the words."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from onevoice.tools.masking.found import Reason
from onevoice.tools.spoken.language import language_data, words
from onevoice.tools.spoken.pieces import Token, split
from onevoice.tools.spoken.vocabulary import Table, languages_with_numbers


class Topic(StrEnum):
    CARD_NUMBER = auto()
    CARD = auto()
    SECURITY_CODE = auto()
    NATIONAL_ID = auto()
    PASSWORD = auto()
    BIRTH = auto()
    NAME = auto()
    EMAIL = auto()
    POSTCODE = auto()
    PHONE = auto()
    REFERENCE = auto()
    ACCOUNT = auto()
    ADDRESS = auto()
    AMOUNT = auto()
    ENDING = auto()
    SCHEDULE = auto()
    CODE = auto()
    MESSAGE = auto()
    AGAIN = auto()
    UNRELATED = auto()


ALWAYS_SECRET = {
    Topic.CARD_NUMBER: Reason.CARD,
    Topic.CARD: Reason.CARD,
    Topic.SECURITY_CODE: Reason.SECURITY_CODE,
    Topic.NATIONAL_ID: Reason.NATIONAL_ID,
    Topic.PASSWORD: Reason.SECRET,
}
# A number with one of these before it is plainly no card, code or national id.
ORDINARY = frozenset(
    {
        *(Topic.POSTCODE, Topic.PHONE, Topic.REFERENCE, Topic.ACCOUNT, Topic.ADDRESS),
        *(Topic.AMOUNT, Topic.ENDING, Topic.SCHEDULE),
    }
)


class Mention(NamedTuple):
    topic: Topic
    start: int
    end: int


def mentions(pieces: Sequence[Token]) -> Iterator[Mention]:
    table, i = _topics(), 0
    while i < len(pieces):
        topic, stop = table.find(pieces, i)
        # "Mon numéro" is a phone number, but not in "mon numéro fiscal".
        if topic == Topic.PHONE and stop > i + 1 and table.find(pieces, stop - 1)[0] in ALWAYS_SECRET:
            i = stop - 1
            continue
        if topic and topic != Topic.UNRELATED:
            yield Mention(Topic(topic), pieces[i].start, pieces[stop - 1].end)
        i = max(stop, i + 1)


def name_pieces(name: str) -> list[Token]:
    """The words of a key or an argument, such as `cardNumber` or `card_number`."""
    return list(split(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100])))


@lru_cache(maxsize=4096)
def topic_of_name(name: str) -> Topic | None:
    """The last one counts, so `card_holder_name` is a name. But `ssn_last4` is a national id."""
    pieces = name_pieces(name)
    found = [each for each in mentions(pieces) if each.topic not in (Topic.MESSAGE, Topic.AGAIN)]
    if not found or (found[-1].topic is Topic.PASSWORD and found[-1].end < pieces[-1].end):
        return None
    topics = [each.topic for each in found]
    if topics[-2:] == [Topic.CARD, Topic.ENDING] or len(topics) == 1:
        return topics[-1]
    return topics[-2] if topics[-1] in (Topic.ENDING, Topic.CODE) else topics[-1]


@cache
def table(key: str) -> Table:
    """One of the other keys of secrets.yaml, in all languages."""
    meanings: dict[str, str] = {}
    for code in languages_with_numbers():
        content = language_data(code, "secrets").get(key, ())
        groups = content if isinstance(content, dict) else {key: content}
        meanings |= {phrase: meaning for meaning, phrases in groups.items() for phrase in phrases}
    return Table(meanings)


def _topics() -> Table:
    return table("topics")


@cache
def familiar_words() -> frozenset[str]:
    """Everyday words of all languages, which are no names even with a capital."""
    known = set(_topics().by_first_word) | set(table("introductions").by_first_word)
    for code in languages_with_numbers():
        known.update(words(language_data(code, "speech").get("common", "")))
        known.update(words(language_data(code, "search").get("stop_words", "")))
        known.update(words(" ".join(language_data(code, "values").get("talk", ()))))
    return frozenset(known)

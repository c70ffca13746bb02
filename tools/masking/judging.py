"""Finds secrets by their shape and their topic, and follows what is being asked for from turn to turn."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from onevoice.tools.languages.detection import detect_language
from onevoice.tools.masking import doubt, shapes
from onevoice.tools.masking.context import Context, Source
from onevoice.tools.masking.found import Found, Reason
from onevoice.tools.masking.parameters import Form, Parameter
from onevoice.tools.masking.reading import NEAR, Reading, Run, read
from onevoice.tools.masking.topics import ALWAYS_SECRET, ORDINARY, Topic, familiar_words, table
from onevoice.tools.masking.unreadable import is_unreadable
from onevoice.tools.spoken.pieces import at
from onevoice.tools.spoken.vocabulary import languages_with_numbers

MOST_IDLE = 3  # turns of the caller's without the answer, after which a question has lapsed
AFTER_CARD = 4  # turns in which a few digits are taken for the card's expiry or code
AFTER_MESSAGE = 6  # turns in which a name or a number is taken for part of a message
SHORT_REPLY = 8  # words in which the agent says no more than "go on"
MOST_PIECES = 16
LONGEST_CODE = 4  # digits of a card's security code
_YEAR = re.compile(r"(19|20)\d\d")
_EXPIRY = r"(0?[1-9]|1[0-2])(20)?[2-4]\d"
_WITH_EXPIRY = re.compile(rf"{_EXPIRY}(\d{{3,4}})?|\d{{3,4}}{_EXPIRY}")  # and perhaps a security code
_WHOLE = {Reason.CARD: 15, Reason.NATIONAL_ID: 9}  # digits. Any other number can be whole with three
_ASKED_ANYWAY = {
    topic: Parameter(topic, reason, Form.FIGURES, topic) for topic, reason in ALWAYS_SECRET.items()
}


@dataclass(frozen=True)
class Judge:
    parameters: tuple[Parameter, ...] = ()  # the agent's own
    awaited: tuple[Parameter, ...] = ()  # those of them that the agent may still ask for
    this_year: int = 0
    english: bool = True  # the agent speaks it, so nine digits may be a social security number

    def find(
        self, reading: Reading, source: Source, context: Context, key: Topic | None = None
    ) -> list[Found]:
        found = list(self._numbers(reading, source, context, key))
        found += self._births(reading, source, key)
        if source is not Source.DATA:
            found += (
                self._introduced(reading) if any(p.topic is Topic.PASSWORD for p in self.parameters) else ()
            )
        if source in (Source.CALLER, Source.KEYPAD):
            found += self._answers(reading, context)
            found += _completed(reading, context, found)
        return found

    def after(self, reading: Reading, source: Source, context: Context, found: Sequence[Found]) -> Context:
        named = self._named(reading, source, context)
        context = replace(
            context,
            after_card=AFTER_CARD if any(f.reason is Reason.CARD for f in found) else context.after_card,
            after_message=AFTER_MESSAGE if Topic.MESSAGE in reading.topics else context.after_message,
        )
        if source is Source.AGENT:
            return _after_agent(reading, context, named)
        digits = sum(len(run.digits) for run in reading.runs if _is_among(run, found))
        if own := frozenset(each for each in named if each.form in (Form.FIGURES, Form.DATE)):
            digits_before = context.digits if own <= context.asked else 0
            context = replace(
                context, asked=own | context.asked, digits=digits_before, answered=False, idle=0
            )
        if _leaves_message_instead(reading, context):
            context = replace(
                context, asked=frozenset(a for a in context.asked if a.reason is not Reason.CARD)
            )
        return replace(
            context,
            digits=context.digits + digits,
            idle=0 if found else context.idle + 1,
            after_card=max(context.after_card - 1, 0),
            after_message=max(context.after_message - 1, 0),
            pieces=(*context.pieces, *(run.digits for run in _pieces(reading, context, found)))[
                -MOST_PIECES:
            ],
        )

    def _named(self, reading: Reading, source: Source, context: Context) -> frozenset[Parameter]:
        """The secrets that a text speaks of. A card that is only mentioned in passing is not asked for."""
        last = max(reading.text.rstrip(" .!?").rfind(sign) for sign in ".!?")
        topics = {
            each.topic
            for each in reading.mentions
            if each.topic is not Topic.CARD or (each.start > last and Topic.ENDING not in reading.topics)
        }
        if Topic.CODE in topics and context.after_card:
            topics.add(Topic.SECURITY_CODE)
        always = {_ASKED_ANYWAY[topic] for topic in topics & ALWAYS_SECRET.keys()}
        own = {each for each in self.awaited if each.is_named_in(reading) and each.topic not in ORDINARY}
        if source is Source.AGENT:  # a caller who mentions their order has not been asked to prove anything
            own |= {each for each in self.awaited if each.topic in ORDINARY & topics}
        return frozenset(always | own)

    def _numbers(
        self, reading: Reading, source: Source, context: Context, key: Topic | None
    ) -> Iterator[Found]:
        after_card = context.after_card > 0
        for run in reading.runs:
            if key and not run.topic:
                run = replace(run, topic=key)
            if not run.topic and context.ordinary and not context.asked and source is not Source.DATA:
                run = replace(run, topic=Topic.REFERENCE)
            reason = shapes.by_shape(run, reading.text, spoken=source is not Source.DATA)
            if not reason and not run.measure and run.digits:
                reason = self._by_topic(run, reading) or _by_context(
                    run, reading, source, context, after_card
                )
                reason = reason or (self._unasked(run, reading, context) if source is Source.CALLER else None)
            if reason:
                after_card |= reason is Reason.CARD
                yield Found(run.start, run.end, reason, run.characters)

    def _unasked(self, run: Run, reading: Reading, context: Context) -> Reason | None:
        """A number that a caller gives with nothing to say what it is."""
        if run.topic in ORDINARY or _in_message(reading, context):
            return None
        awaited = any(each.form is Form.FIGURES and each.reason is Reason.IDENTITY for each in self.awaited)
        if awaited and reading.is_bare and len(run.characters) >= 4:
            return Reason.IDENTITY
        if not (self.english and len(run.digits) == len(run.characters) == shapes.SSN_DIGITS):
            return None  # elsewhere, a phone number has nine digits
        language = detect_language(reading.text, languages_with_numbers())
        return Reason.NATIONAL_ID if language in ("en", None) else None

    def _by_topic(self, run: Run, reading: Reading) -> Reason | None:
        length = len(run.characters)
        if run.topic is Topic.CARD:
            starts_one = length >= 4 and run.distance <= NEAR and run.digits[0] in "23456" and run.start > 0
            fits = run.digits == run.characters and (length >= 8 or starts_one) and not reading.in_date(run)
            return Reason.CARD if fits else None
        if run.topic is Topic.CODE and Topic.CARD in reading.topics and length in (3, 4):
            return Reason.SECURITY_CODE
        cut_short = length == 2 and run.distance <= 1 and run.start > 0 and run.end >= reading.pieces[-1].end
        if run.topic in ALWAYS_SECRET and (length >= doubt.SHORTEST_CODE or cut_short):
            return None if reading.in_date(run) else ALWAYS_SECRET[run.topic]
        return None

    def _births(self, reading: Reading, source: Source, key: Topic | None) -> Iterator[Found]:
        """Where a check takes one, any date of birth is taken for its answer."""
        for taken in [each for each in self.parameters if each.topic is Topic.BIRTH][:1]:
            for date in reading.dates:
                topic = reading.topic_at(date.start) or key
                bare = source is Source.CALLER or (topic is None and source is Source.AGENT)
                if topic is Topic.BIRTH or (bare and doubt.is_of_birth(date, self.this_year)):
                    value = reading.text[date.start : date.end] if date.days else ""
                    yield Found(date.start, date.end, taken.reason, value)
            for run in reading.runs:
                named = (run.topic or key) is Topic.BIRTH and run.distance <= NEAR
                plain = _YEAR.fullmatch(run.digits) if run.measure else run.digits
                if named and plain and not reading.in_date(run):
                    yield Found(run.start, run.end, taken.reason, run.digits if len(run.digits) > 3 else "")

    def _introduced(self, reading: Reading) -> Iterator[Found]:
        """A password that follows its name, as in "my password is tulip"."""
        for mention in (each for each in reading.mentions if each.topic is Topic.PASSWORD):
            first = bisect_left(reading.pieces, mention.end, key=lambda piece: piece.start)
            if at(reading.pieces, first).word in table("is"):
                for piece in takewhile(
                    lambda p: not p.gap.strip(" -_"), reading.pieces[first + 1 : first + 5]
                ):
                    if piece.word not in familiar_words():
                        yield Found(piece.start, piece.end, Reason.SECRET)

    def _answers(self, reading: Reading, context: Context) -> Iterator[Found]:
        """What could answer the agent's question, where that was for more than a number."""
        in_message = _in_message(reading, context)
        for asked in () if context.answered else context.asked:
            if asked.form is Form.FIGURES and not is_unreadable(reading.text):
                continue
            if in_message and asked.topic in (*ORDINARY, Topic.NAME, Topic.EMAIL):
                continue
            yield from answers_in(reading, asked, sure=context.idle == 0)


def answers_in(reading: Reading, asked: Parameter, *, sure: bool = True) -> Iterator[Found]:
    """In words that were to give it. A turn that is not `sure` to do so is never masked whole."""
    if is_unreadable(reading.text):
        yield from [Found(0, len(reading.text), Reason.DOUBT)] if sure else ()
        return
    if asked.form is Form.WORDS:
        yield from (each for narrow in doubt.narrowed(asked) for each in answers_in(reading, narrow))
        if not sure or Topic.MESSAGE in reading.topics:
            return
    # Callers who are asked who they are often tell their story first, with its own dates and places.
    story = len(reading.other_words) > doubt.SHORT_ANSWER and not asked.is_named_in(reading)
    guess = story and asked.reason is Reason.IDENTITY
    for start, end in doubt.could_be(asked, reading, talk=True):
        value = reading.text[start:end]
        telling = asked.form in (Form.NAME, Form.EMAIL) or any(date.days for date in read(value).dates)
        yield Found(start, end, asked.reason, value if telling else "", guess)


def _pieces(reading: Reading, context: Context, found: Sequence[Found]) -> Iterator[Run]:
    return (run for run in doubt.unexplained(reading, context) if not _is_among(run, found))


def _by_context(
    run: Run, reading: Reading, source: Source, context: Context, after_card: bool
) -> Reason | None:
    if source is Source.DATA:
        return None
    in_message = _in_message(reading, context)
    bare, length = reading.is_bare or source is Source.KEYPAD, len(run.characters)
    for asked in sorted(context.asked, key=lambda each: each.name):
        is_whole = length == _WHOLE.get(asked.reason) and run.topic is not Topic.PHONE
        about_it = run.topic not in ORDINARY or is_whole or (run.topic is asked.topic and not in_message)
        if asked.form is not Form.FIGURES or not about_it or (in_message and asked.topic in ORDINARY):
            continue
        least = 4 if asked.topic is Topic.CARD and not context.digits else doubt.SHORTEST_CODE
        if source is Source.AGENT:
            fits = length >= least and context.digits > 0 and not context.answered
        else:
            answered = context.answered or _is_answered(asked, context)
            fits = bare or (not answered and (length >= least or _is_scattered(reading, least)))
        if source is Source.KEYPAD and length == 1 and (context.answered or not context.digits):
            continue  # a key of a menu, or a yes to a read-back
        if fits and not (reading.in_date(run) and not bare):
            return asked.reason
    if run.topic in ORDINARY or source is Source.AGENT:
        return None
    if source is Source.KEYPAD and length >= doubt.SHORTEST_CODE:
        return Reason.KEYPAD
    if after_card and doubt.SHORTEST_CODE <= length <= 8 and run.digits == run.characters:
        of_message = in_message and not bare and run.topic is None and length > LONGEST_CODE
        return None if of_message and not _could_follow_card(run) else Reason.SECURITY_CODE
    return None


def _could_follow_card(run: Run) -> bool:
    """Whether it is an expiry, perhaps with the code, or a code that is said twice or corrected."""
    return bool(_WITH_EXPIRY.fullmatch(run.digits)) or len(run.digits) in (6, 8)


def _leaves_message_instead(reading: Reading, context: Context) -> bool:
    """Of giving a card. One that comes after all is still found by its shape."""
    begun = context.digits or reading.runs or Topic.CARD_NUMBER in reading.topics
    return Topic.MESSAGE in reading.topics and not begun


def _in_message(reading: Reading, context: Context) -> bool:
    return context.after_message > 0 or Topic.MESSAGE in reading.topics


def _is_scattered(reading: Reading, least: int) -> bool:
    """Whether single digits stand between its words, as in "a four, then an eight and two ones"."""
    return sum(len(run.digits) for run in reading.runs if len(run.digits) <= 2 and not run.measure) >= least


def _completed(reading: Reading, context: Context, found: Sequence[Found]) -> list[Found]:
    """The piece that makes a card number of those before it."""
    pieces, runs, completed = list(context.pieces), list[Run](), []
    for run in _pieces(reading, context, found):
        pieces, runs = [*pieces[-MOST_PIECES:], run.digits], [*runs[-MOST_PIECES:], run]
        if count := shapes.card_in_pieces(pieces):
            number = "".join(pieces[-count:])
            completed += [Found(each.start, each.end, Reason.CARD, number) for each in runs[-count:]]
        elif count := shapes.card_with_false_start(pieces):
            completed += [Found(each.start, each.end, Reason.CARD) for each in runs[-count:]]
            completed += [Found(run.start, run.end, Reason.CARD, piece) for piece in pieces[-count:]]
        elif [len(piece) for piece in pieces[-3:]] == [3, 2, 4]:
            completed.append(Found(run.start, run.end, Reason.NATIONAL_ID, "".join(pieces[-3:])))
    return completed


def _after_agent(reading: Reading, context: Context, named: frozenset[Parameter]) -> Context:
    asks_more = "?" in reading.text or not reading.runs  # as against only repeating what was given
    if named and asks_more:
        again = named <= context.asked and not context.answered
        context = replace(context, asked=named, ordinary=False, in_part=Topic.ENDING in reading.topics)
        return replace(context, digits=context.digits * again, answered=False, idle=0)
    question = max(reading.text.rstrip(" .!?").rfind(sign) for sign in ".!?")
    if any(
        each.topic in ORDINARY | {Topic.NAME, Topic.EMAIL} and each.start > question
        for each in reading.mentions
    ):
        return replace(
            context, asked=frozenset(), ordinary=not reading.runs, digits=0, answered=False, idle=0
        )
    if Topic.AGAIN in reading.topics:
        return replace(context, answered=False, idle=0)
    short = len(reading.other_words) <= SHORT_REPLY
    answered = context.answered or (
        context.idle == 0 and all(_is_answered(each, context) for each in context.asked)
    )
    if context.idle >= MOST_IDLE or (answered and not short):
        return replace(context, asked=frozenset(), ordinary=False, digits=0, answered=False)
    ordinary = context.ordinary and ("?" not in reading.text or len(reading.pieces) <= NEAR)
    return replace(context, ordinary=ordinary, answered=answered)


def _is_answered(asked: Parameter, context: Context) -> bool:
    if asked.form is Form.DATE or (asked.form is Form.FIGURES and context.in_part):
        return context.digits >= 4
    return asked.form is not Form.FIGURES or context.digits >= _WHOLE.get(asked.reason, doubt.SHORTEST_CODE)


def _is_among(run: Run, found: Sequence[Found]) -> bool:
    return any(each.start < run.end and run.start < each.end for each in found)

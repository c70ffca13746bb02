"""Finds the places where a sentence says that something was done, or that it failed. It judges none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from onevoice.tools.claims.words import Action, Words, lower

_PUNCTUATION = re.compile(r"[,;:!.](?=\s|$)|[()—–¿¡]|\s-\s")
_HEADLINE_WORDS = 3
_MONEY = (Action.PAY, Action.REFUND, Action.TRANSFER)


class Form(Enum):
    BY_SPEAKER = auto()  # "I've booked it"
    HAPPENED = auto()  # "it has been booked"
    IS_SO = auto()  # "it is booked"
    ALL_SET = auto()  # "you're all set"
    WISH = auto()  # "enjoy the show"
    FAILED = auto()  # "I couldn't book it"


_FRAMES = {"by_speaker": Form.BY_SPEAKER, "happened": Form.HAPPENED, "is_so": Form.IS_SO}


@dataclass(frozen=True)
class Statement:
    form: Form
    action: Action
    start: int  # of the word that makes it a statement
    clause: str
    subject: frozenset[str]  # the stems for what was acted on
    things: frozenset[str]  # those of the whole clause
    personal: bool  # it is about the caller's own affair: "your", "that"
    just_now: bool
    from_before: bool
    another: bool  # it is about one more of something: "a second kit"
    by_noun: bool  # the action comes from a noun, as in "your booking is confirmed"
    noun: Action | None  # the action that its subject names
    message: bool  # it is about a message, such as a receipt


@dataclass(frozen=True)
class _Place:
    """A key word, with the text around it."""

    start: int
    word: str
    earlier: str  # the clauses before its own
    before: str
    after: str
    later: str


def statements(sentence: str, words: Words) -> list[Statement]:
    """`sentence` is in lower case."""
    found: list[Statement] = []
    for form, action, match in sorted(_key_words(sentence, words), key=lambda key: key[2].start()):
        place = _place(sentence, match, words)
        follows_own = any(earlier.form is Form.BY_SPEAKER for earlier in found)
        form = form or _form(place, words, follows_own)
        if form and _is_asserted(form, place, words):
            found.append(_statement(form, action, place, words))
    return found


def before_possible_claim(sentence: str, words: Words) -> int:
    """How much of a sentence that is still arriving comes before a word that may grow into a participle."""
    before, _, word = sentence.rpartition(" ")
    framed = word.isalpha() and any(words.ending(key, f"{before} ") for key in _FRAMES)
    return len(before) + 1 if framed else len(sentence)


def _key_words(sentence: str, words: Words) -> Iterator[tuple[Form | None, Action, re.Match[str]]]:
    """A participle has no form until the words before it are read."""
    idioms = [match.span() for match in words["all_set"].finditer(sentence)]
    for action, match in words.find("participle", sentence):
        if not any(start <= match.start() < end for start, end in idioms):
            yield None, action, match
    for action, match in words.find("past", sentence):
        yield Form.BY_SPEAKER, action, match
    for key, form in (
        ("went_through", Form.HAPPENED),
        ("under_way", Form.IS_SO),
        ("all_set", Form.ALL_SET),
        ("enjoy", Form.WISH),
        ("failed", Form.FAILED),
    ):
        for match in words[key].finditer(sentence):
            yield form, Action.ANY, match


def _place(sentence: str, match: re.Match[str], words: Words) -> _Place:
    breaks = [*_PUNCTUATION.finditer(sentence), *words["joins_clauses"].finditer(sentence)]
    first = max((b.end() for b in breaks if b.end() <= match.start()), default=0)
    last = min((b.start() for b in breaks if b.start() >= match.end()), default=len(sentence))
    before = re.sub(r"\s+", " ", sentence[first : match.start()]).lstrip(" -")
    return _Place(
        match.start(),
        match[0],
        sentence[:first],
        before,
        sentence[match.end() : last].strip(),
        sentence[last:],
    )


def _form(place: _Place, words: Words, follows_own: bool) -> Form | None:
    for key, form in _FRAMES.items():
        if words.ending(key, place.before):
            return form
    if follows_own and words.ending("and_also", place.before):
        return Form.BY_SPEAKER
    if len(place.before.split()) <= _HEADLINE_WORDS and words["after_headline"].match(place.after):
        # With nothing before it, it may only go on from the last clause: "two nights, booked for Friday".
        return Form.IS_SO if place.before or not (place.after and words.things(place.earlier)) else None
    return None


def _is_asserted(form: Form, place: _Place, words: Words) -> bool:
    """False for a question, a negation, a condition, the future and what someone else said."""
    if _is_asked(place, words) or words.has("condition", place.before):
        return False
    if form is Form.WISH:
        return not words.has("negation", place.before) and not words.has("not_yet", place.before)
    if any(words.has(key, place.before) for key in ("negation", "not_yet", "reported")):
        return False
    if form is Form.FAILED:
        return True
    if words["not_an_action"].match(place.after) or words["negation"].match(place.after):
        return False
    if form is Form.BY_SPEAKER:
        return True
    conditional = (
        words.has("condition", place.earlier)
        or (form is not Form.HAPPENED and words.has("condition", place.after))
        or words["condition"].match(place.later.lstrip(" ,—–-"))
    )
    return not conditional and not (form is Form.IS_SO and words.has("habit", place.before + place.after))


def _is_asked(place: _Place, words: Words) -> bool:
    if place.earlier.rfind("¿") > place.earlier.rfind("?"):
        return True
    if not (place.after + place.later).rstrip(" \"'»”").endswith("?"):
        return False
    rest = place.later.strip(" ,¿?")
    opening = (place.earlier + place.before).lstrip()
    return not rest or bool(words["tag_question"].fullmatch(rest)) or words.has("opens_question", opening)


def _statement(form: Form, action: Action, place: _Place, words: Words) -> Statement:
    clause = f"{place.before}{place.word} {place.after}".strip()
    # What was acted on stands before the participle, or else after it.
    before = place.before
    if any((frame := words.ending(key, before)) and not frame.start() for key in ("happened", "is_so")):
        # The clause opens with its verb: "your payment, from the Visa card, has been made".
        clauses = _PUNCTUATION.split(place.earlier)
        before = next((c for c in clauses if words.has("personal", c) or words.actions(c, "noun")), before)
    sides = [words["preposition"].split(side)[0] for side in (before, place.after)]
    subject = next((side for side in sides if words.things(side) or words.actions(side, "noun")), "")
    named = [found for found, _ in words.find("noun", subject)]
    if form in (Form.FAILED, Form.HAPPENED):  # "I couldn't cancel your booking", "I was able to cancel it"
        verb = place.after if form is Form.FAILED else " ".join(place.after.split()[:1])
        named += words.actions(verb, "verb", "participle") - {Action.ANY}
    # "Your refund has been issued" is about a refund, and "your booking was cancelled" is not about booking.
    by_noun = bool(named) and (
        action is Action.ANY or (action in (Action.ADD, Action.BOOK) and named[-1] in _MONEY)
    )
    return Statement(
        form,
        named[-1] if by_noun else action,
        place.start,
        clause,
        frozenset(stem for stem in words.things(subject) if len(stem) > 1 and not stem.isdigit()),
        words.things(f"{place.before} {place.after}"),
        personal=words.has("personal", f"{before} {place.before}{place.word}") or not place.before,
        just_now=words.has("just_now", f"{place.before}{place.word} {place.after}"),
        from_before=words.has("from_before", f"{place.earlier} {clause}"),
        another=words.has("another", clause),
        by_noun=by_noun,
        noun=named[-1] if named else None,
        message=words.has("message", subject),
    )


def admits_failure(reply: str, reason: str, words: Words) -> bool:
    """Whether it has any word of trouble or denial, or takes up the reason that the tool gave."""
    reply = lower(reply)
    in_its_words = any(words.has(key, reply) for key in ("failed", "trouble", "negation"))
    return in_its_words or not words.things(lower(reason)).isdisjoint(words.things(reply))

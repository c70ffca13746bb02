"""An answer is consent if it agrees, and none of its clauses objects or names another value.

What the read-back itself says is never an objection. Questions, further requests and remarks may hold words
that no list has. Elsewhere such a word may be a correction, unless it stands where no value could.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from onevoice.tools.consent.clauses import LINKS, PREPOSITIONS, Clause, clauses_of, heeding_punctuation
from onevoice.tools.consent.read_back import ReadBack
from onevoice.tools.consent.vocabulary import (
    ACTIONS,
    REASONS,
    UNLISTED,
    Role,
    Source,
    foreign_vocabulary,
    role_of,
    vocabulary_of,
)
from onevoice.tools.spoken.language import base_language
from onevoice.tools.spoken.phrase_finder import words_of

Verdict = Literal["yes", "no", "unclear"]

LONGEST_ANSWER = 1000  # characters; a longer turn is no plain answer
_LONGEST_PARTICLE = 2  # letters
_NAMING = (*UNLISTED, Role.OPTION)
_HARMLESS = (None, Role.VERB, Role.YES, Role.OKAY, Role.THANKS, Role.FILLER, Role.SMALL)


def judge(said: str, language: str = "en", values: Sequence[str] = (), read_back: str = "") -> Verdict:
    """Whether `said` agrees to `read_back`, whose placeholders printed `values`."""
    return judge_in(((base_language(language), None),), said, read_back, values)


def judge_in(sources: tuple[Source, ...], said: str, read_back: str, values: Sequence[str]) -> Verdict:
    if len(said) > LONGEST_ANSWER:
        return "unclear"
    vocabulary = vocabulary_of(sources)
    read = ReadBack(read_back, values, vocabulary)
    spans = read.excusing(heeding_punctuation(said, vocabulary.scan(said)))
    return _Answer(said, list(clauses_of(spans, read.allows)), read).verdict()


class _Answer:
    def __init__(self, said: str, clauses: Sequence[Clause], read: ReadBack) -> None:
        self._read = read
        capitalised = (word for word in re.findall(r"\w+", said)[1:] if word.istitle())
        self._names = set(words_of(" ".join(capitalised)))
        self._agreement = self._agreement_in(clauses)
        self._firm = self._agreement is Role.YES
        self._agreeing = [i for i, clause in enumerate(clauses) if self._agreement_in([clause])] or [0]
        self._clauses = [replace(clause, kind=self._kind_of(clause)) for clause in clauses]
        # In "it's not cheap, but go ahead", all that comes before the "but" is conceded.
        last = max((i for i, clause in enumerate(clauses) if clause.kind is Role.BUT), default=None)
        self._concession = last if last is not None and self._opens_with_agreement(last + 1) else None

    def verdict(self) -> Verdict:
        verdicts = {self._judge(i) for i in range(len(self._clauses))}
        if "no" in verdicts:
            return "no"
        return "yes" if self._agreement and verdicts == {"yes"} and not self._wants_no_change() else "unclear"

    def _kind_of(self, clause: Clause) -> Role | None:
        """After a firm yes, a sentence is a remark or a question even if no listed phrase opens it."""
        if not self._agreement or self._read.strict or clause.kind not in (None, Role.REMARK, Role.WISH):
            return clause.kind
        new = self._new(clause)
        opening = takewhile(lambda role: role not in UNLISTED, clause.roles)
        fragment = clause.kind is None and not set(PREPOSITIONS).isdisjoint(opening)
        if clause.asked:
            words = new - self._names | set(clause.words(Role.OPTION)) if clause.kind else new - self._names
            return (
                Role.QUESTION if len(words) > fragment and ACTIONS.isdisjoint(clause.roles) else clause.kind
            )
        if clause.kind or not self._firm:
            return clause.kind
        words = new - self._names
        verb = words.intersection(clause.words(Role.VERB)) or (
            words and any(s.labels > {Role.VERB} for s in clause.spans)
        )
        length = sum(role in (*UNLISTED, *LINKS) for role in clause.roles)
        sentence = (verb and length > 1) or (words and len(new) > 2 and length > 3)
        praises = clause.roles[-1] in (Role.YES, Role.OKAY)  # "a shared ride is fine" names a value
        return Role.REMARK if sentence and not (fragment or praises) else clause.kind

    def _agreement_in(self, clauses: Sequence[Clause]) -> Role | None:
        """How firmly they agree, if they do."""
        found, waiting, conviction = None, False, 0
        for clause in clauses:
            if clause.kind is Role.QUESTION and clauses[0].roles[:1] == [Role.THANKS]:
                found = found or Role.OKAY  # thanking and moving on accepts what was read
            plain = clause.kind is Role.REMARK and not self._new(clause)
            states = clause.kind in (None, Role.WISH) or plain
            states &= not clause.asked and not (clause.kind and Role.NEGATION in clause.roles)
            for role in clause.roles:
                if role is Role.WAIT:
                    waiting = True
                elif role is Role.UNSURE:
                    conviction = -2
                elif states and role is Role.YES:
                    found, waiting, conviction = role, False, conviction + 1
                elif states and role in ACTIONS and role in self._read.allows and clause.kind is Role.WISH:
                    found, conviction = Role.YES, conviction + 2
                elif states and role is Role.OKAY and clause.kind is None:
                    found = found or role
        return None if waiting or conviction < 0 else found

    def _opens_with_agreement(self, start: int) -> bool:
        rest = [c for c in self._clauses[start:] if set(c.roles) - {Role.FILLER, *LINKS}]
        return bool(self._agreement_in(rest[:1]))

    def _judge(self, index: int) -> Verdict:
        """'yes' if the clause leaves an agreement standing."""
        clause, read = self._clauses[index], self._read
        roles, kind = set(clause.roles), clause.kind
        if kind is Role.BUT:
            return self._judge_but(index)
        conceded = index < (self._concession or 0) and not clause.mentions(*ACTIONS)
        if roles & {Role.NO, Role.CORRECTION} or (Role.PREFERENCE in roles and not self._prefers_it(clause)):
            return "no"
        explains = self._explains(clause)
        excused = conceded or explains or kind is Role.ALSO
        elsewhere = kind is Role.REMARK and Role.WHY_CANCEL in read.allows
        if Role.DOUBT in roles or (Role.OTHER in roles and not (excused or elsewhere)):
            return "unclear"
        if kind is Role.REMARK and self._is_second_thought(index):
            return "unclear"
        if kind is Role.QUESTION or (explains and Role.FORMER in roles and Role.CONDITION not in roles):
            return "yes"
        if Role.FORMER in roles and not (excused or (elsewhere and self._new(clause))):
            return "unclear"
        if self._objects(clause, conceded):
            return "unclear" if clause.asked else "no"
        if Role.CONDITION in roles or (
            Role.HEDGE in roles and not (conceded or kind is Role.ALSO or (explains and elsewhere))
        ):
            return "unclear"
        rebooks = kind is Role.REQUEST and Role.CANCEL in read.allows and Role.BOOK in roles
        if kind is Role.ALSO or rebooks:
            return "yes"
        if explains and Role.CHANGE in read.allows and roles & REASONS:
            return "yes"  # its values are the old ones: "the 38 was too tight"
        ending, remark = Role.ENDING in roles, self._firm and kind is Role.REMARK and not roles & ACTIONS
        if read.contradicts(clause.text, ending=ending, remark=remark) or read.is_reversed_by(clause.spans):
            return "no" if self._agreement else "unclear"
        parts = {Role.MORNING, Role.AFTERNOON} & roles if kind is not Role.REMARK else ()
        unsaid = (part for part in parts if not read.is_in(part) and read.lacks(clause.words(part)))
        if not (explains or all(map(read.offers, clause.words(Role.OPTION)))) or any(unsaid):
            return "unclear"
        return "yes" if conceded or self._accounts_for_words(index) else "unclear"

    def _is_second_thought(self, index: int) -> bool:
        """Whether an "oh" comes between the last agreement and this clause: "Yes, oh, I'm away then"."""
        before = (span for clause in reversed(self._clauses[:index]) for span in reversed(clause.spans))
        fillers = takewhile(lambda span: role_of(span) is Role.FILLER, before)
        surprised = any(Role.SURPRISE in span.labels for span in fillers)
        return surprised and self._agreeing[-1] < index

    def _explains(self, clause: Clause) -> bool:
        """Whether it is a reason to cancel or change, in which "only", "other" and "Saturday" are at home."""
        read, roles = self._read, set(clause.roles)
        if not (self._firm and clause.kind is Role.REMARK and Role.WHY_CHANGE in read.allows):
            return False
        on_what_was_read = roles & ACTIONS or read.names(Role.TO, clause.words(*_NAMING))
        if Role.FORMER in roles:  # "the old one was too dear", but not "the old one is fine"
            on_what_was_read = on_what_was_read or roles & {Role.YES, Role.OKAY} or Role.CANCEL in read.allows
        return bool(self._new(clause) or roles & REASONS) and not on_what_was_read

    def _prefers_it(self, clause: Clause) -> bool:
        """Whether the preference is for what a change is to: "PayPal instead of the card"."""
        words = clause.words(*_NAMING)
        only_new = not self._new(clause) and not self._read.names(Role.FROM, words[:1])
        return only_new and self._read.names(Role.TO, words)

    def _judge_but(self, index: int) -> Verdict:
        rest = (c for c in self._clauses[index + 1 :] if set(c.roles) - {Role.FILLER, *LINKS})
        following = next(rest, None)
        if index == self._concession or (self._firm and following and following.kind is Role.QUESTION):
            return "yes"
        return "no" if self._agreement and following and following.kind is not Role.QUESTION else "unclear"

    def _objects(self, clause: Clause, conceded: bool) -> bool:
        """Whether it asks for another action, or negates this one."""
        roles, read = set(clause.roles), self._read
        other = roles & (ACTIONS | REASONS) - read.allows
        if clause.kind is Role.ALSO and not clause.mentions(Role.DETAIL):
            other -= ACTIONS
        if clause.kind in (Role.REMARK, Role.REQUEST, Role.ALSO):
            other -= {Role.BOOK, Role.PAY}  # these add to what was read, and do not undo it
        if clause.kind is Role.REMARK and Role.CANCEL in read.allows and not clause.mentions(Role.DETAIL):
            other -= {Role.CHANGE}  # "I've switched to another bank"
        if clause.asked and Role.CHANGE in read.allows and self._new(clause):
            other -= {Role.KEEP}  # "do I keep my seat?"
        words = clause.words(*_NAMING)
        if other or (roles & {Role.NEGATION, *REASONS} and read.names(Role.TO, words)):
            return True
        if Role.NEGATION not in roles:
            return bool(roles & REASONS and roles & ACTIONS - {Role.PAY})  # "I no longer need to cancel"
        if clause.kind is None and read.names(Role.FROM, words[-1:]) and not self._new(clause):
            return not any(read.names(Role.TO, c.words(*_NAMING)) for c in self._clauses)
        # People give what is not so as a reason: "I never have enough data", "I don't want a late fee".
        if not (conceded or (self._firm and clause.kind in (Role.REMARK, Role.WISH, Role.ALSO))):
            return True
        if clause.mentions(Role.INTENT, Role.YES, *ACTIONS):
            return True
        new = self._new(clause)
        if clause.kind is Role.REMARK and Role.WHY_CHANGE in read.allows and Role.WISH not in roles:
            return not new and not read.names(Role.FROM, words)
        echoes = not new.issuperset(words) or (not conceded and clause.mentions(Role.DETAIL))
        return echoes or not (new or conceded)

    def _accounts_for_words(self, index: int) -> bool:
        clause = self._clauses[index]
        new = self._new(clause)
        if clause.kind is Role.REQUEST:
            amends = clause.mentions(Role.DETAIL) and (Role.WISH in clause.roles or not self._firm)
            return not (new and (amends or ACTIONS & self._read.allows & set(clause.roles)))
        if clause.asked:  # "Correct?" and "Tuesday?" check what was read; "Parking?" asks for more
            if set(clause.roles) == {Role.FILLER}:
                return self._clauses[index - 1].kind is Role.QUESTION
            asks_more = bool(new) and clause.roles[-1] not in (Role.YES, Role.OKAY)
            return asks_more and (self._firm or clause.kind is None)
        if not new:
            return True
        if not self._firm or self._read.strict:
            return False
        if clause.kind is Role.REMARK or Role.NEGATION in clause.roles or self._restates(index, new):
            return True
        commands = clause.kind is None or clause.roles[0] in ACTIONS
        return self._concession is None and commands and self._are_stray(clause, new)

    def _restates(self, index: int, new: set[str]) -> bool:
        """A correction follows its yes. What leads up to one says the read-back in other words."""
        clause = self._clauses[index]
        leads = self._concession is None and index < self._agreeing[0]
        named = new & self._names and not clause.mentions(Role.SMALL, *PREPOSITIONS)
        lone = len(clause.words(*_NAMING, *LINKS)) == 1
        return leads and clause.kind is None and not (named or lone) and _are_plain(sorted(new))

    def _are_stray(self, clause: Clause, new: set[str]) -> bool:
        """Whether these words can be no value, and so are slang, a transcriber's slip or an aside."""
        if not new.issuperset(clause.words(*_NAMING)) or any(map(self._read.resembles, new)):
            return False
        # A correction is a few words long. More is a sentence whose verb is in no list.
        length = sum(role in (*UNLISTED, *LINKS) for role in clause.roles)
        opening = takewhile(lambda role: role not in UNLISTED, clause.roles)
        sentence = len(new) > 1 and length > 3 and set(PREPOSITIONS).isdisjoint(opening)
        leads_to_value = PREPOSITIONS if sentence else LINKS
        before, after = [None, *clause.roles], [*clause.roles[1:], None]
        for span, previous, following in zip(clause.spans, before, after, strict=False):
            name = span.words[0] in self._names and previous is not Role.THANKS
            # What is called fine is a value too: "Denver works".
            praised = following is Role.YES and len(span.words[0]) > _LONGEST_PARTICLE
            if span.words[0] in new and (
                name or praised or previous in leads_to_value or previous in ACTIONS
            ):
                return False
        return _are_plain(clause.words(*UNLISTED))

    def _new(self, clause: Clause) -> set[str]:
        """Its words that are neither in a list nor in the read-back."""
        return self._read.lacks(clause.words(*UNLISTED), clause.text)

    def _wants_no_change(self) -> bool:
        """Whether it names only what was to be changed: "Tuesday is fine", to a move from Tuesday."""
        roles = {role for clause in self._clauses for role in clause.roles}
        bare = (c for c in self._clauses if c.kind is None or (Role.YES in c.roles and not self._new(c)))
        words = [word for clause in bare for word in clause.words(*_NAMING)]
        explained = roles & {Role.FROM, Role.CHANGE, Role.NEGATION, *REASONS}
        return self._read.names(Role.FROM, words) and not self._read.names(Role.TO, words) and not explained


def _are_plain(words: Sequence[str]) -> bool:
    """Whether they hold no figure, no other script and no objection in another language."""
    spans = foreign_vocabulary().scan(" ".join(words))
    return all(w.isascii() and w.isalpha() for w in words) and all(role_of(s) in _HARMLESS for s in spans)

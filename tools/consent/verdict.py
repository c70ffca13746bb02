"""An answer is consent if it agrees, and none of its clauses objects or names another value.

What the read-back itself says is never an objection. Questions, further requests and remarks may hold words
that no list has. Elsewhere such a word may be a correction, unless it stands where no value could.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from onevoice.tools.consent.clauses import LINKS, PREPOSITIONS, UNLISTED, Clause, clauses_of
from onevoice.tools.consent.read_back import ReadBack
from onevoice.tools.consent.vocabulary import (
    ACTIONS,
    REASONS,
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
_HARMLESS = (None, Role.YES, Role.OKAY, Role.THANKS, Role.FILLER, Role.SMALL)


def judge(said: str, language: str = "en", values: Sequence[str] = (), read_back: str = "") -> Verdict:
    """Whether `said` agrees to `read_back`, whose placeholders printed `values`."""
    return judge_in(((base_language(language), None),), said, read_back, values)


def judge_in(sources: tuple[Source, ...], said: str, read_back: str, values: Sequence[str]) -> Verdict:
    if len(said) > LONGEST_ANSWER:
        return "unclear"
    vocabulary = vocabulary_of(sources)
    read = ReadBack(read_back, values, vocabulary)
    return _Answer(said, list(clauses_of(vocabulary.scan(said), read.allows)), read).verdict()


class _Answer:
    def __init__(self, said: str, clauses: Sequence[Clause], read: ReadBack) -> None:
        self._clauses, self._read = clauses, read
        capitalised = (word for word in re.findall(r"\w+", said)[1:] if word.istitle())
        self._names = set(words_of(" ".join(capitalised)))
        self._agreement = self._agreement_in(clauses)
        self._firm = self._agreement is Role.YES
        # In "it's not cheap, but go ahead", all that comes before the "but" is conceded.
        last = max((i for i, clause in enumerate(clauses) if clause.kind is Role.BUT), default=None)
        self._concession = last if last is not None and self._opens_with_agreement(last + 1) else None

    def verdict(self) -> Verdict:
        verdicts = {self._judge(i) for i in range(len(self._clauses))}
        if "no" in verdicts:
            return "no"
        return "yes" if self._agreement and verdicts == {"yes"} and not self._wants_no_change() else "unclear"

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
        excused = conceded or kind is Role.ALSO or (kind is Role.REMARK and Role.WHY_CANCEL in read.allows)
        if Role.DOUBT in roles or (Role.OTHER in roles and not excused):
            return "unclear"
        if kind is Role.QUESTION:
            return "yes"
        if self._objects(clause, conceded):
            return "unclear" if clause.asked else "no"
        if Role.CONDITION in roles or (Role.HEDGE in roles and not (conceded or kind is Role.ALSO)):
            return "unclear"
        rebooks = kind is Role.REQUEST and Role.CANCEL in read.allows and Role.BOOK in roles
        if kind is Role.ALSO or rebooks:
            return "yes"
        ending = Role.ENDING in roles
        if read.contradicts(clause.text, ending=ending) or read.is_reversed_by(clause.spans):
            return "no" if self._agreement else "unclear"
        parts = {Role.MORNING, Role.AFTERNOON} & roles if kind is not Role.REMARK else ()
        unsaid = (part for part in parts if not read.is_in(part) and read.lacks(clause.words(part)))
        if read.lacks(clause.words(Role.OPTION)) or any(unsaid):
            return "unclear"
        return "yes" if conceded or self._accounts_for_words(index) else "unclear"

    def _prefers_it(self, clause: Clause) -> bool:
        """Whether the preference is for what a change is to: "PayPal instead of the card"."""
        words = clause.words(None, Role.OPTION)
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
        words = clause.words(*UNLISTED, Role.OPTION)
        if other or (roles & {Role.NEGATION, *REASONS} and read.names(Role.TO, words)):
            return True
        if Role.NEGATION not in roles:
            return bool(roles & REASONS and roles & ACTIONS - {Role.PAY})  # "I no longer need to cancel"
        if clause.kind is None and read.names(Role.FROM, words[-1:]) and not self._new(clause):
            return not any(read.names(Role.TO, c.words(None, Role.OPTION)) for c in self._clauses)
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
            asks_more = bool(new) and clause.roles[-1] not in (Role.YES, Role.OKAY)
            return asks_more and (self._firm or clause.kind is None)
        if not new:
            return True
        if not self._firm or self._read.strict:
            return False
        if clause.kind is Role.REMARK or Role.NEGATION in clause.roles:
            return True
        return self._concession is None and clause.kind is None and self._are_stray(clause, new)

    def _are_stray(self, clause: Clause, new: set[str]) -> bool:
        """Whether these words can be no value, and so are slang, a transcriber's slip or an aside."""
        if not new.issuperset(clause.words(*UNLISTED, Role.OPTION)) or any(map(self._read.resembles, new)):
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
            if span.words[0] in new and (name or previous in leads_to_value or following is Role.YES):
                return False
        spans = foreign_vocabulary().scan(" ".join(clause.words(*UNLISTED)))
        plain = all(word.isascii() and word.isalpha() for word in new)
        return plain and all(role_of(span) in _HARMLESS for span in spans)

    def _new(self, clause: Clause) -> set[str]:
        """Its words that are neither in a list nor in the read-back."""
        return self._read.lacks(clause.words(*UNLISTED), clause.text)

    def _wants_no_change(self) -> bool:
        """Whether it names only what was to be changed: "Tuesday is fine", to a move from Tuesday."""
        roles = {role for clause in self._clauses for role in clause.roles}
        bare = (c for c in self._clauses if c.kind is None or (Role.YES in c.roles and not self._new(c)))
        words = [word for clause in bare for word in clause.words(None, Role.OPTION)]
        explained = roles & {Role.FROM, Role.CHANGE, Role.NEGATION, *REASONS}
        return self._read.names(Role.FROM, words) and not self._read.names(Role.TO, words) and not explained

"""Splits an answer at punctuation, and where a phrase opens a clause, since a transcript may have none."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from onevoice.tools.consent.vocabulary import ACTIONS, REASONS, UNLISTED, Role, role_of
from onevoice.tools.spoken.phrase_finder import MARKS, Span

_ASKING = (Role.QUESTION, Role.REQUEST)
# The kind of clause that each phrase opens. "But" is a clause by itself.
_OPENS = {role: role for role in (*_ASKING, Role.ALSO, Role.WISH, Role.REMARK, Role.BUT)}
_OPENS |= dict.fromkeys(ACTIONS, Role.WISH) | dict.fromkeys((*REASONS, Role.FORMER), Role.REMARK)
_APART = frozenset({Role.YES, Role.OKAY, Role.BUT, Role.THANKS, Role.ALSO, *ACTIONS})
PREPOSITIONS = (Role.FROM, Role.TO, Role.PREPOSITION)
_SMALL = (Role.SMALL, Role.DETAIL, Role.NEW)
LINKS = (*PREPOSITIONS, *_SMALL, Role.ENDING, Role.MORNING, Role.AFTERNOON)


@dataclass
class Clause:
    kind: Role | None = None  # None for agreement, or words with no verb
    spans: list[Span[Role]] = field(default_factory=list)
    roles: list[Role | None] = field(default_factory=list)
    asked: bool = False  # it has a question mark

    @property
    def text(self) -> str:
        """Without set phrases, so that "that's the one" names no number."""
        return " ".join(
            " ".join(span.words)
            if role in (*UNLISTED, *LINKS) or (role is Role.FILLER and len(span.words) == 1)
            else ";"
            for span, role in zip(self.spans, self.roles, strict=True)
        )

    def words(self, *roles: Role | None) -> list[str]:
        return [w for span, r in zip(self.spans, self.roles, strict=True) if r in roles for w in span.words]

    def mentions(self, *labels: Role) -> bool:
        """Whether a phrase is in one of these lists, whichever role it took."""
        return any(span.labels.intersection(labels) for span in self.spans)


def heeding_punctuation(said: str, spans: Sequence[Span[Role]]) -> Iterator[Span[Role]]:
    """Where a transcript has punctuation, a question has its mark. Where it has none, a pause is assumed."""
    if not said.rstrip().endswith((".", "!", "?")):
        first = next((span for span in spans if role_of(span) is not Role.FILLER), None)
        for span in spans:
            opens = span is first and Role.OPENING in span.labels
            yield Span(frozenset({Role.YES}), span.words) if opens else span
    elif "?" in said or any(Role.INQUIRY in span.labels for span in spans):
        yield from spans
    else:
        for span in spans:
            kind = Role.CONDITION if Role.WHEN in span.labels else Role.REMARK
            stated = role_of(span) is Role.QUESTION
            yield Span(span.labels - {Role.QUESTION} | {kind}, span.words) if stated else span


def clauses_of(spans: Sequence[Span[Role]], allowed: Set[Role]) -> Iterator[Clause]:
    """A verb of several actions, such as "move", is taken for one that is `allowed`."""
    clause, phrase = Clause(), list[Clause]()
    since_pause: list[Role | None] = []
    for span in spans:
        role = role_of(span)
        if role is None and span.words[0] in MARKS:
            phrase += [clause] * bool(clause.spans)
            yield from _as_question(phrase) if clause.asked or span.words[0] == "?" else phrase
            phrase = []
            goes_on = since_pause == [Role.ALSO]  # "Also, ..."
            clause, since_pause = Clause(Role.ALSO if goes_on else None, asked=span.words[0] == "¿"), []
            continue
        if role in ACTIONS:
            role = min(span.labels & ACTIONS & allowed, default=role)
        # Where a verb needs no subject, the negation before it opens the remark.
        opener = Role.REMARK if role is Role.NEGATION and Role.REMARK in span.labels else role
        if opener is Role.ALSO and clause.kind in (Role.REQUEST, Role.WISH, Role.REMARK):
            clause.kind = opener
        elif _is_subject(clause) and (opener in (Role.REMARK, *REASONS) or opener in ACTIONS - allowed):
            clause.kind = Role.REMARK
        elif _starts_another(opener, clause, allowed):
            # With no pause in "yes Friday is impossible", the word before a reason is its subject.
            cut = len(clause.roles) - (opener in REASONS and not clause.kind and clause.roles[-1:] == [None])
            phrase += [Clause(clause.kind, clause.spans[:cut], clause.roles[:cut])] * bool(cut)
            kind = _OPENS.get(opener) if opener else None
            clause = Clause(kind, clause.spans[cut:], clause.roles[cut:], clause.asked)
        clause.spans.append(span)
        clause.roles.append(role)
        since_pause += [role] * (role is not Role.FILLER)


def _as_question(phrase: Sequence[Clause]) -> Iterator[Clause]:
    """A question mark covers all since the last pause but agreement, and its question word may come late."""
    start = len(phrase) - 1
    while (
        start > 0 and _APART.isdisjoint(phrase[start - 1].roles) and _APART.isdisjoint([phrase[start].kind])
    ):
        start -= 1
    yield from phrase[:start]
    if parts := phrase[start:]:
        kinds = [part.kind for part in parts if part.kind]
        kind = next((kind for kind in kinds if kind in _ASKING), kinds[0] if kinds else None)
        spans, roles = [s for part in parts for s in part.spans], [r for part in parts for r in part.roles]
        yield Clause(kind, spans, roles, asked=True)


def _is_subject(clause: Clause) -> bool:
    """Whether these are the first words of a remark whose verb is still to come: "Friday I work"."""
    roles = set(clause.roles)
    return (
        clause.kind is None and _APART.isdisjoint(roles) and not roles.isdisjoint((*UNLISTED, Role.NEGATION))
    )


def _starts_another(role: Role | None, clause: Clause, allowed: Set[Role]) -> bool:
    if Role.BUT in (role, clause.kind):
        return True
    if clause.kind is Role.QUESTION:
        return role is Role.QUESTION
    if clause.kind is Role.ALSO:
        return False
    if Role.PREFERENCE in clause.roles:
        return False
    if role in _ASKING or clause.kind is Role.REQUEST:
        return role in _ASKING
    if clause.kind and {Role.NEGATION, *REASONS}.intersection(clause.roles):
        return False  # "I am not going to cancel it" stays in one piece
    if clause.kind is Role.REMARK:
        governed = clause.roles[-1] in (Role.TO, Role.FROM)  # "I forgot to pay"
        return role is Role.WISH or (role in ACTIONS & allowed and not governed)
    return role in _OPENS or (role is Role.YES and clause.kind is Role.WISH)

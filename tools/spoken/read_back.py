"""Whether what was played is a faithful reading of a read-back.

The template's details (its values, and each word that the language's readings.yaml does not list) must be
played in order. Its action must be played in one of its listed forms. Whatever else is played, from the start
of that sentence to the end, must be listed as harmless. So a negation, a past tense, another verb, one more
value and another question all fail for the same reason, with no list of them. In a language with no such file
only the values can be reworded.
"""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from onevoice.tools.spoken.closing_question import asks_briefly, asks_for_consent
from onevoice.tools.spoken.finding import Kind
from onevoice.tools.spoken.rewording import (
    Part,
    Phrase,
    asks,
    is_past,
    meanings,
    phrase_at,
    same_stem,
    sentences,
    starts_clause,
    starts_sentence,
)
from onevoice.tools.spoken.terms import Terms
from onevoice.tools.spoken.values import parts_of

_WHEN = (Kind.DATE, Kind.WEEKDAY, Kind.RELATIVE_DAY, Kind.TIME)
_IMPLIED_ACTION = "book"
_NO_ROLE = Phrase(Part.FILLER, "", 0)


class _Mention(NamedTuple):
    key: str  # which action or noun
    place: int  # how many details come before it
    role: Phrase  # the preposition that governs it
    term: int


@dataclass
class _Outline:
    """What a text says, in the order in which it says it."""

    details: list[list[int]] = field(default_factory=list)  # terms; a day and its time are one detail
    roles: list[Phrase] = field(default_factory=list)  # of each detail
    actions: list[_Mention] = field(default_factory=list)
    nouns: list[_Mention] = field(default_factory=list)
    role: Phrase = _NO_ROLE  # that waits for its detail

    def note(self, phrase: Phrase, term: int) -> None:
        mention = _Mention(phrase.key, len(self.details), self.role, term)
        if phrase.part is Part.ACTION:
            self.actions.append(mention)
        elif phrase.part is Part.NOUN:
            self.nouns.append(mention)
        if phrase.part not in (Part.FILLER, Part.NOUN):
            self.role = _NO_ROLE
        elif phrase.part is Part.FILLER and phrase.key and (phrase.certain or not self.role.key):
            self.role = phrase

    def add_detail(self, term: int) -> None:
        self.details.append([term])
        self.roles.append(self.role)
        self.role = _NO_ROLE


def is_read_back(wanted: Terms, heard: Terms, *, cut: bool) -> bool:
    return _Comparison(wanted, heard, cut).holds()


class _Comparison:
    def __init__(self, wanted: Terms, heard: Terms, cut: bool) -> None:
        self._wanted, self._heard, self._end, self._cut = wanted, heard, len(heard.terms), cut
        self._vocab = wanted.vocab
        self._listed = "checks" in self._vocab.data
        self._stop = len(wanted.terms)
        parts = sentences(wanted)
        self._asks_itself = bool(parts) and asks(wanted, parts[-1])
        own_question = (
            len(parts) > 1 and self._asks_itself and not any(wanted.terms[n].given for n in parts[-1])
        )
        if cut and own_question and not self._listed:
            self._stop = parts[-1].start
        self._template = self._outline_template()

    def holds(self) -> bool:
        template = self._template
        if not (template.details or template.actions or template.nouns):
            return False
        # A faithful reading is not much longer than its template, which bounds the search.
        earliest = max(0, self._end - 8 * len(self._wanted.tokens) - 80)
        starts = (h for h in reversed(range(earliest, self._end)) if self._may_start(h))
        return any(self._reads_from(h) and not (self._said_to_be_done(h) or self._refused(h)) for h in starts)

    def _outline_template(self) -> _Outline:
        outline, wanted, n = _Outline(), self._wanted, 0
        while n < self._stop:
            if starts_sentence(wanted, n):
                outline.role = _NO_ROLE
            phrase = phrase_at(wanted, n)
            if phrase.part is not Part.CONTENT:
                outline.note(phrase, n)
            elif outline.details and not outline.role.certain and self._same_moment(outline.details[-1], n):
                outline.details[-1].append(n)
                outline.role = _NO_ROLE
            else:
                outline.add_detail(n)
            n = phrase.stop
        return outline

    def _same_moment(self, detail: list[int], n: int) -> bool:
        wanted = self._wanted
        kinds = [value.kind if (value := wanted.terms[m].value) else None for m in (*detail, n)]
        linked = all(wanted.is_small_word(m, "unspoken") for m in range(detail[-1] + 1, n))
        return linked and all(kind in _WHEN for kind in kinds) and len(set(kinds)) == len(kinds)

    def _may_start(self, h: int) -> bool:
        heard = self._heard
        opens = not self._listed or phrase_at(heard, h).part is Part.OPENER
        return starts_sentence(heard, h) or (opens and starts_clause(heard, h))

    def _reads_from(self, h: int) -> bool:
        heard, template = self._heard, self._template
        played, unsaid, last, first = _Outline(), list[int](), h, h
        while h < self._end:
            if starts_sentence(heard, h):
                played.role = _NO_ROLE
            untouched = not (played.details or played.actions or played.nouns or played.role.certain)
            if untouched and (stop := self._verbatim(h)):
                return self._closes(stop)
            if stop := self._say_detail(played, unsaid, h):
                h = last = stop
                continue
            phrase = phrase_at(heard, h)
            if phrase.part is Part.CONTENT:
                if not (stop := self._repeats(played, h) or (untouched and self._addresses(h, first))):
                    break
                h, last = stop, stop if played.details else last
                continue
            complete = len(played.details) == len(template.details) and self._carries(played)
            if complete and not self._needed(played, unsaid) and starts_sentence(heard, h):
                break
            played.note(phrase, h)
            h, last = phrase.stop, phrase.stop if phrase.part in (Part.ACTION, Part.NOUN) else last
        complete = len(played.details) == len(template.details) and not self._needed(played, unsaid)
        return complete and self._carries(played) and not self._cut_short(last) and self._closes(last)

    def _cut_short(self, h: int) -> bool:
        """Whether a cut may have taken small words that end the template, such as "now"."""
        template, heard = self._template, self._heard
        mentioned = [each.term for each in (*template.actions, *template.nouns)]
        after = phrase_at(self._wanted, max(mentioned + [detail[-1] for detail in template.details])).stop
        trails = after < self._stop and not starts_clause(self._wanted, after)
        return self._cut and trails and not any(starts_clause(heard, n) for n in range(h, self._end))

    def _verbatim(self, h: int) -> int:
        """Where the template stops if all of it is played from h, or 0."""
        n = 0
        while n < self._stop:
            span = self._wanted.said_by(n, self._heard, h) if h < self._end else None
            if not span or self._made_past(n, h):
                return 0
            n, h = span
        return h

    def _made_past(self, n: int, h: int) -> bool:
        """Only an accent may tell the tenses apart: "cancelo" and "canceló"."""
        term = self._wanted.terms[n]
        return bool(term.word) and not term.given and is_past(self._heard, h) and not is_past(self._wanted, n)

    def _say_detail(self, played: _Outline, unsaid: list[int], h: int) -> int:
        """Notes the next detail if it is played at h, and gives its stop. `unsaid` is left of the last."""
        details = self._template.details
        for n in unsaid:
            if (span := self._says(n, h)) and not played.role.certain:
                unsaid.remove(n)
                played.role = _NO_ROLE
                return span[1]
        if self._needed(played, unsaid) or len(played.details) == len(details):
            return 0
        detail = details[len(played.details)]
        for n in detail:
            if span := self._says(n, h):
                played.add_detail(h)
                while len(played.details) < len(details) and details[len(played.details)][-1] < span[0]:
                    played.add_detail(h)  # "OBrien" says two terms
                unsaid[:] = [other for other in detail if other != n]
                return span[1]
        # "Thursday" may come before its date.
        return h + 1 if self._restates(detail, h) else 0

    def _says(self, n: int, h: int) -> tuple[int, int] | None:
        wanted, heard = self._wanted, self._heard
        if self._made_past(n, h):
            return None
        return wanted.said_by(n, heard, h) or ((n + 1, h + 1) if same_stem(wanted, n, heard, h) else None)

    def _needed(self, played: _Outline, unsaid: list[int]) -> bool:
        """Whether a part of the last detail is still to be said. A date's weekday need not be."""
        if not unsaid:
            return False
        terms, detail = self._wanted.terms, self._template.details[len(played.details) - 1]
        kinds = {n: value.kind for n in detail if (value := terms[n].value)}
        return any(kinds[n] is not Kind.WEEKDAY or Kind.DATE not in kinds.values() for n in unsaid)

    def _restates(self, detail: list[int], h: int) -> bool:
        said, values = self._heard.terms[h].value, [self._wanted.terms[n].value for n in detail]
        if said is None or said.kind is not Kind.WEEKDAY:
            return False
        return any(part.agrees(said) for value in values if value for part in parts_of(value))

    def _repeats(self, played: _Outline, h: int) -> int:
        """Where words stop that add nothing: a name that is then spelled, or the "morning" before a time."""
        heard = self._heard
        after = heard.term_at(self._vocab["halves"].skip(heard.tokens, heard.terms[h].first)) or h
        if after > h and any(
            term.value and term.value.kind is Kind.TIME for term in heard.terms[after : after + 3]
        ):
            return after
        if not played.details or played.role.key:
            return 0
        details = self._template.details[max(len(played.details) - 2, 0) : len(played.details)]
        said = heard.terms[h].value
        if said and said.kind is Kind.CODE:
            spans = (self._wanted.said_by(detail[0], heard, h) for detail in details)
            return next((span[1] for span in spans if span), 0)
        return h + 1 if self._restates(details[-1], h) else 0

    def _addresses(self, h: int, first: int) -> int:
        """Where the caller's name stops, as in "Thanks, Maria, that's..."."""
        heard = self._heard
        named = heard.terms[h].word and heard.token(h).raw.istitle() and not starts_sentence(heard, h)
        apart = h > first and h + 1 < self._end and starts_clause(heard, h) and starts_clause(heard, h + 1)
        return h + 1 if named and apart else 0

    def _carries(self, played: _Outline) -> bool:
        return self._same_actions(played) and self._same_nouns(played) and self._same_roles(played)

    def _same_actions(self, played: _Outline) -> bool:
        wanted, said = _distinct(self._template.actions), _distinct(played.actions)
        if len(wanted) > 1:  # each must keep to its own details
            return [each[:2] for each in wanted] == [each[:2] for each in said]
        keys = [each.key for each in said]
        return keys == [each.key for each in wanted] or (not wanted and keys == [_IMPLIED_ACTION])

    def _same_nouns(self, played: _Outline) -> bool:
        template = self._template
        wanted, said = _distinct(template.nouns), _distinct(played.nouns)
        if len(wanted) > 1:
            return [each[:2] for each in wanted] == [each[:2] for each in said]
        if not wanted:  # "savings account" for "savings", but not "and your account"
            joined = (
                meanings(self._heard, range(max(each.term - 2, 0), each.term), "and") for each in played.nouns
            )
            return len(said) <= 1 and not any(joined)
        optional = template.actions and template.details and wanted[0].place == 0 and not self._cut
        return [each.key for each in said] == [wanted[0].key] or bool(optional and not said)

    def _same_roles(self, played: _Outline) -> bool:
        template, terms = self._template, self._wanted.terms
        both_ends = {"from", "to"} <= {role.key for role in template.roles}
        pairs = [
            (wanted, said, both_ends or bool(terms[detail[0]].word))
            for wanted, said, detail in zip(template.roles, played.roles, template.details, strict=False)
        ]
        pairs += [
            (a.role, b.role, True) for a, b in zip(template.nouns, played.nouns, strict=False) if a.place
        ]
        return not any(
            a.key != b.key and (a.certain or b.certain or (strict and a.key and b.key))
            for a, b, strict in pairs
        )

    def _closes(self, h: int) -> bool:
        if self._listed:
            return asks_for_consent(self._heard, h, self._action_keys(), cut=self._cut)
        return asks_briefly(self._heard, h, cut=self._cut, already_asked=self._asks_itself)

    def _action_keys(self) -> set[str]:
        return {each.key for each in self._template.actions} or {_IMPLIED_ACTION}

    def _said_to_be_done(self, start: int) -> bool:
        """Whether what was played before `start` says that this very thing has been done."""
        heard = self._heard
        keys = self._action_keys()
        for sentence in sentences(heard, 0, start):
            done = [n for n in sentence if meanings(heard, range(n, n + 1), "done") & keys]
            claims = any(phrase_at(heard, n).part is not Part.ACTION for n in done)
            if not self._template.actions:  # "Booked." may be about the one before
                subject = self._template.details[:1]
                claims = claims and any(self._says(detail[0], n) for detail in subject for n in sentence)
            alone = (
                sentence.stop == start and len(sentence) <= 3 and "any" in meanings(heard, sentence, "done")
            )
            denied = meanings(heard, sentence, "negations")
            if (claims or alone) and not denied and not self._about_another(sentence):
                return True
        return False

    def _refused(self, start: int) -> bool:
        """Whether what was played before `start` says that this cannot be done."""
        heard = self._heard
        return any(
            meanings(heard, sentence, "refusals")
            and not meanings(heard, sentence, "excuses")
            and meanings(heard, sentence, "actions") <= self._action_keys()
            and not self._about_another(sentence)
            for sentence in sentences(heard, 0, start)
        )

    def _about_another(self, sentence: range) -> bool:
        own = [term.value for term in self._wanted.terms if term.value]
        values = (value for n in sentence if (value := self._heard.terms[n].value) and not value.weak)
        return any(not any(map(value.agrees, own)) for value in values)


def _distinct(mentions: list[_Mention]) -> list[_Mention]:
    return [next(same) for _, same in groupby(mentions, key=lambda mention: mention.key)]

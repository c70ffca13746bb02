"""What a read-back lets its answer repeat: its own action, words and values."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import pairwise

from onevoice.tools.consent.vocabulary import ACTIONS, UNLISTED, Role, Vocabulary, role_of
from onevoice.tools.spoken import Kind, Value, find_values
from onevoice.tools.spoken.phrase_finder import MARKS, Span, is_unspaced, words_of
from onevoice.tools.spoken.values import parts_of

# What a caller may say in agreeing to each action, besides the action itself.
_IMPLIED: dict[Role | None, set[Role]] = {
    Role.CANCEL: {Role.WHY_CANCEL, Role.WHY_CHANGE},
    Role.CHANGE: {Role.WHY_CHANGE, Role.BOOK},
    Role.BOOK: {Role.KEEP},
    None: {Role.BOOK, Role.KEEP, Role.PAY},
}
_EXCUSABLE = (Role.CORRECTION, Role.HEDGE, Role.OTHER, Role.FORMER)
_DAYS = (Kind.DATE, Kind.MONTH, Kind.WEEKDAY, Kind.RELATIVE_DAY)
_STEM = 5  # letters that two forms of a word share


class ReadBack:
    def __init__(self, text: str, values: Sequence[str], vocabulary: Vocabulary) -> None:
        self._sources = vocabulary.sources
        self._found: dict[str, list[Value]] = {}
        self._text = " ; ".join(filter(None, (text, *values)))
        self._wording = f" {' '.join(words_of(self._text))} "
        spans = vocabulary.scan(text)
        actions = [span.labels & ACTIONS for span in spans if role_of(span) in ACTIONS]
        main = actions[0] if actions else frozenset()
        if not main - {Role.BOOK} and any(Role.NEW in span.labels for span in spans):
            main |= {Role.CHANGE}
        self._alters = bool(main & {Role.CANCEL, Role.CHANGE, Role.PAY})
        # A booking may mention how to cancel it, and "cancel it" still refuses the booking.
        self.allows = {*main, *(role for later in actions for role in later if role is not Role.CANCEL)}
        self.allows.update(*(_IMPLIED.get(role, ()) for role in main or [None]))
        if Role.CANCEL not in main and any(value.kind is Kind.MONEY for value in self._values):
            self.allows.add(Role.PAY)
        in_values = set(words_of(" , ".join(values)))
        self._words = in_values.union(*(span.words for span in spans))
        # "Martin" is not a form of the name "Martinez".
        self._stems = {word[:_STEM] for word in self._words - in_values if values and word.isalpha()}
        self._ends = set(_ends(spans, in_values)) if main & {Role.CHANGE, Role.PAY} else set()
        if not any(side is Role.TO for side, _ in self._ends):
            # Any "from" was an "of", and all that a change names is new.
            options = {span.words[0] for span in spans if role_of(span) is Role.OPTION}
            self._ends = {(Role.TO, word) for word in in_values - options if Role.CHANGE in main}

    @property
    def strict(self) -> bool:
        """Whether the call's languages list only plain answers, so that any other word may be a negation."""
        return not self._sources

    def has(self, word: str) -> bool:
        known = word in self._words or word[:_STEM] in self._stems
        known = known or (len(word) > _STEM and f"{word} " in self._wording)  # "Fahrrad", of "Kinderfahrrad"
        return known and not self.strict and not is_unspaced(word)

    def excusing(self, spans: Iterable[Span[Role]]) -> list[Span[Role]]:
        return [Span(self._labels_of(span), span.words) for span in spans]

    def _labels_of(self, span: Span[Role]) -> frozenset[Role]:
        role = role_of(span)
        if role is Role.NO_OBJECTION:
            return frozenset({Role.DOUBT if self._alters else Role.FILLER})
        # A phrase that the read-back has too is no objection: "in two parts", "until noon".
        excused = role in _EXCUSABLE and self._says(" ".join(span.words))
        return frozenset({Role.SMALL}) if excused else span.labels

    def _says(self, wording: str) -> bool:
        return f" {wording} " in self._wording

    def offers(self, option: str) -> bool:
        """Whether it has the word in any gender or number."""
        return self.has(option) or any(own.rstrip("aeos") == option.rstrip("aeos") for own in self._words)

    def resembles(self, word: str) -> bool:
        """Whether it begins as a word of the read-back does, and so may be meant in its place."""
        return any(own[: _STEM - 1] == word[: _STEM - 1] for own in self._words)

    def lacks(self, words: Sequence[str], clause: str = "") -> set[str]:
        """Those of these words of `clause` that are new. Numbers and dates are left to `contradicts`."""
        new = {word for word in words if not self.has(word)}
        for value in self._values_in(clause) if new and clause and self._text else ():
            new.difference_update(clause[value.start : value.end].split())
        return new

    def contradicts(self, clause: str, *, ending: bool, remark: bool) -> bool:
        """Whether it names a number, code, day or time that was not read, or the `ending` of none.

        In a `remark` a value corrects only one of its sort: "we moved in on Saturday" corrects no address.
        """
        named = self._values_in(clause) if self._text else []
        if remark:
            named = [value for value in named if _sort(value) in {"", *map(_sort, self._values)}]
        same = [value for value in named if self._gives(value, clause[value.start : value.end])]
        same += [part for pair in pairwise(named) if self._is_price(*pair) for part in pair]
        if ending:
            same += [v for v in named if v.code and any(own.code.endswith(v.code) for own in self._values)]
        named = [value for value in named if not value.weak or value.kind is Kind.WEEKDAY]
        # One language may read as a single value what another reads as several.
        return not all(any(s.start <= v.start and v.end <= s.end for s in same) for v in named)

    def is_in(self, part_of_day: Role) -> bool:
        """Whether its last time, which is the new one of a change, can be in the morning or the afternoon."""
        times = [value.minutes for value in self._values if value.kind is Kind.TIME] or [frozenset()]
        return any((minutes < 12 * 60) == (part_of_day is Role.MORNING) for minutes in times[-1])

    def _gives(self, value: Value, wording: str) -> bool:
        if self._says(wording):
            return True
        return any(value.agrees(part) for own in self._values for part in (own, *parts_of(own)))

    def _is_price(self, whole: Value, cents: Value) -> bool:
        """Whether the two are an amount that was read, said with no unit between them."""
        amounts = {a + b / 100 for a in whole.numbers for b in cents.numbers}
        return any(amounts.intersection(own.numbers) for own in self._values)

    @cached_property
    def _values(self) -> list[Value]:
        return self._values_in(self._text)

    def _values_in(self, text: str) -> list[Value]:
        if text not in self._found:
            self._found[text] = [value for source in self._sources for value in find_values(text, *source)]
        return self._found[text]

    def names(self, side: Role, words: Sequence[str]) -> bool:
        """Whether the words name what a change is `side`: from, or to."""
        return Role.CHANGE in self.allows and any((side, word) in self._ends for word in words)

    def is_reversed_by(self, spans: Sequence[Span[Role]]) -> bool:
        """Whether it sends something to where it was to come from, or the other way round."""
        opposite = {Role.FROM: Role.TO, Role.TO: Role.FROM}
        both = {side for side, _ in self._ends} == set(opposite)
        return both and any(
            (opposite[side], word) in self._ends for side, word in set(_ends(spans)) - self._ends
        )


def _sort(value: Value) -> str:
    """Days are one sort, and so is each unit such as years. Any other figure has none."""
    return "day" if value.kind in _DAYS else value.unit if value.kind is Kind.NUMBER else ""


def _ends(spans: Sequence[Span[Role]], values: Set[str] = frozenset()) -> Iterator[tuple[Role, str]]:
    """Each "from" and "to", with the word that it leads to, and with the later words of `values`."""
    side, last = None, None
    for span in spans:
        role = role_of(span)
        if last is Role.TO and span.labels >= {Role.FROM, Role.PREPOSITION}:
            continue  # "sur le vol de vendredi"
        if role in ACTIONS:
            side, last = None, None
        elif sides := span.labels & {Role.FROM, Role.TO}:
            side = last = min(sides)
        elif role not in (Role.SMALL, Role.PREPOSITION, Role.NEW):
            word = span.words[0]
            if last and (side or word in values) and role in (*UNLISTED, Role.OPTION) and word not in MARKS:
                yield last, word
            side = None

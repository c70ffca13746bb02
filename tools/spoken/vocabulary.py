"""A language's words for values: what Babel knows of it, and its values.yaml and readings.yaml."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_name, get_decimal_symbol
from babel.units import format_unit

from onevoice.tools.spoken.language import DATA, base_language, language_data
from onevoice.tools.spoken.pieces import Token, split

# Others are compared as the words that they are written in.
_CURRENCIES = "USD EUR GBP JPY CAD AUD NZD MXN BRL ARS CLP COP CHF CNY INR KRW SEK NOK DKK PLN ZAR".split()  # noqa: SIM905
DURATIONS = ("year", "month", "week", "day", "hour", "minute")
_STOPS = re.compile(r"[!?;:\n]")

_Entry = tuple[str, str, str]  # a table, a phrase and its meaning


class Table:
    """Phrases, each with a meaning. The longest that fits is found. The meaning "none" removes one."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.by_first_word: dict[str, list[tuple[list[str], str]]] = {}
        for phrase, meaning in meanings.items():
            if meaning != "none" and (words := [piece.word for piece in split(phrase)]):
                self.by_first_word.setdefault(words[0], []).append((words[1:], meaning))
        for phrases in self.by_first_word.values():
            phrases.sort(key=lambda phrase: -len(phrase[0]))
        self.words = {
            first: meaning
            for first, phrases in self.by_first_word.items()
            for rest, meaning in phrases
            if not rest
        }

    def find(self, tokens: Sequence[Token], i: int) -> tuple[str, int]:
        """The meaning of the phrase that starts at i, and where it stops. With none, "" and i."""
        if 0 <= i < len(tokens):
            starting = self.by_first_word
            for rest, meaning in starting.get(tokens[i].word) or starting.get(tokens[i].text) or ():
                later = tokens[i + 1 : i + 1 + len(rest)]
                if [token.word for token in later if not _STOPS.search(token.gap)] == rest:
                    return meaning, i + 1 + len(rest)
        return "", i

    def skip(self, tokens: Sequence[Token], i: int) -> int:
        return self.find(tokens, i)[1]

    def ends_at(self, tokens: Sequence[Token], stop: int) -> str:
        """The meaning of the phrase of up to four words that comes just before `stop`."""
        found = (self.find(tokens, i) for i in range(max(stop - 4, 0), stop))
        return next((meaning for meaning, end in found if end == stop), "")

    def __contains__(self, word: object) -> bool:
        return word in self.words


class Vocabulary:
    """`vocab["months"]` is a table. The English values.yaml says what each is for."""

    def __init__(self, tag: str, folder: Path | None = None) -> None:
        self.tag, self.code, self.folder = tag, base_language(tag), folder
        self.locale = locale_of(tag)
        self.data = {
            **language_data(self.code, "values", folder),
            **language_data(self.code, "readings", folder),
        }
        self.decimal_comma = "," in map(get_decimal_symbol, (self.locale, locale_of(self.code)))
        order = self.locale.date_formats["short"].pattern
        self.day_first = order.find("d") < order.find("M")
        self.dotted_days = "d." in self.locale.date_formats["long"].pattern
        self.ordinal_endings = tuple(self.data.get("ordinal_endings", ()))
        self._first_words: dict[tuple[str, ...], set[str]] = {}

    def __getitem__(self, name: str) -> Table:
        return self._tables.get(name, _EMPTY)

    def first_words(self, names: tuple[str, ...]) -> set[str]:
        """The words with which a phrase of these tables can start."""
        if names not in self._first_words:
            self._first_words[names] = {word for name in names for word in self[name].by_first_word}
        return self._first_words[names]

    @cached_property
    def _tables(self) -> dict[str, Table]:
        # A tool's arguments name days and months in English, whatever the language of the call.
        entries = [*_calendar(Locale("en"), ["wide"]), *_from_babel(self.locale), *_from_file(self.data)]
        entries += _from_file({"alphabet": language_data("en", "values")["alphabet"]})
        meanings: dict[str, dict[str, str]] = defaultdict(dict)
        for table, phrase, meaning in entries:
            meanings[table][phrase.lower()] = meaning
        return {name: Table(phrases) for name, phrases in meanings.items()}


_EMPTY = Table({})


def vocabulary_of(language: str, folder: Path | None = None) -> Vocabulary:
    """`folder` is the agent's own folder of languages."""
    return _load(language, folder)  # one entry, whether or not a folder of None is given


_load = cache(Vocabulary)


@cache
def languages_with_numbers() -> tuple[str, ...]:
    """The languages whose figures can be told from their words, English first."""
    codes = (file.parent.name for file in DATA.glob("*/values.yaml"))
    known = (code for code in codes if "scales" in language_data(code, "values"))
    return tuple(sorted(known, key=lambda code: (code != "en", code)))


def locale_of(language: str) -> Locale:
    for tag in (language.replace("-", "_"), base_language(language)):
        try:
            return Locale.parse(tag)
        except (ValueError, UnknownLocaleError):
            continue
    return Locale("en")


def _from_file(data: Mapping[str, object]) -> Iterator[_Entry]:
    for table, content in data.items():
        groups = content if isinstance(content, dict) else {table: content}
        for meaning, phrases in groups.items():
            if isinstance(phrases, list):
                yield from ((table, phrase, meaning) for phrase in phrases)


def _calendar(locale: Locale, widths: Iterable[str]) -> Iterator[_Entry]:
    for width in widths:
        for context in ("format", "stand-alone"):
            for number, name in locale.months[context][width].items():
                yield "months", name, str(number)
                if width == "wide":
                    yield "whole_months", name, str(number)
    for number, name in locale.days["format"]["wide"].items():
        yield "weekdays", name, str(number)
    for half in ("am", "pm"):
        yield "halves", locale.day_periods["format"]["abbreviated"][half], half


def _from_babel(locale: Locale) -> Iterator[_Entry]:
    yield from _calendar(locale, ["abbreviated", "wide"])
    pattern = locale.date_formats["long"].pattern
    for literal in re.findall(r"(?<=')\w+(?=')|[^\W\x00-\x7f]+", pattern):
        tables = ["after_figure"] if pattern.startswith("y") else ["before_month", "before_year"]
        yield from ((table, literal, table) for table in tables)
    for code in _CURRENCIES:
        yield "currencies", code, code
        for count in (1, 2, 5):
            yield "currencies", get_currency_name(code, count, locale), code
    for unit in DURATIONS:
        for count in (1, 2, 5):
            yield "units", format_unit(count, f"duration-{unit}", locale=locale).replace(str(count), ""), unit

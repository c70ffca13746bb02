"""Fills a tool's arguments from its JSON schema and the caller's words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from onevoice.local.realtime import Json
from onevoice.tools.consent import judge
from onevoice.tools.spoken.moments import find_dates, find_times
from onevoice.tools.spoken.pieces import Token, at
from onevoice.tools.spoken.tokens import runs, tokenize
from onevoice.tools.spoken.vocabulary import vocabulary_of

from .choices import WEEKDAYS, choose, listed
from .dialogue import Dialogue
from .matching import COMMON, keywords, label
from .results import is_id

# What a string parameter holds, by the words of its name or else of its description. The first match wins.
STRING_KINDS = {
    "query": r"query|question|search",
    "date": r"date|dob|birth|birthday|day|yyyy",
    "time": r"time|hh",
    "digits": r"digits?|code|pin|zip|postcode|phone|number|ssn|last ?(four|4)|reference",
    "place": r"city|town|location|place|destination|country|address",
    "person": r"name|patient|customer|guest|person|who",
    "text": r"reason|message|notes?|description|details|comment|summary|problem|issue|own words",
}
# Each takes its words out of the sentence, so the surest go first.
ORDER = (
    "id",
    "date",
    "enum",
    "time",
    "digits",
    "number",
    "boolean",
    "place",
    "person",
    "other",
    "text",
    "query",
)
LEADS = {
    "place": ("in", "to", "for", "at", "near", "about"),
    "person": ("for", "is", "am", "m", "s", "under"),
}
MONTHS = vocabulary_of("en")["months"].words
NOT_NAMES = COMMON | {*MONTHS, *WEEKDAYS, "pm", "ok", "okay", "yes", "no"} - {"april", "june", "jan"}
UNCAPITALISED_PLACE = re.compile(
    r"\b(?:in|about) (?!the |a |my )([a-z]+(?: [a-z]+)??)(?: today| tomorrow| now| please)?\W*$"
)
UNITS = {"year": ("month", 12), "week": ("day", 7), "hour": ("minute", 60)}
MID_BUSINESS_DAY = 14 * 60 + 15  # so a bare "eight" is in the evening, and "eight thirty" in the morning


@dataclass(frozen=True)
class Parameter:
    name: str
    schema: Json
    required: bool
    many: bool  # an array, of which `schema` is an entry's

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def kind(self) -> str:
        if "enum" in self.schema:
            return "enum"
        if is_id(self.name):
            return "id"
        if self.schema.get("type") in ("integer", "number", "boolean"):
            return "boolean" if self.schema["type"] == "boolean" else "number"
        for text in (self.schema.get("format", ""), label(self.name), self.description):
            for kind, words in STRING_KINDS.items():
                if re.search(rf"\b(?:{words})\b", text, re.I):
                    return kind
        return "other"

    @property
    def question(self) -> str:
        if self.kind == "id":
            return f"Which {label(self.name).removesuffix('id').strip() or 'one'} do you mean?"
        if self.kind == "enum":
            return f"Which {label(self.name)}: {' or '.join(label(str(v)) for v in self.schema['enum'])}?"
        name = label(self.name)
        if self.kind == "boolean":
            return f"{name.capitalize()}: yes or no?"
        if self.kind == "person" and "name" not in name:
            return f"What is the {name}'s name?"
        if name.endswith("s") and not name.endswith(("ss", "us")):
            return f"How many {name}?" if self.kind == "number" else f"What are the {name}?"
        return f"What is the {name}?"


def parameters(tool: Json) -> list[Parameter]:
    root = tool.get("parameters") or {}

    def resolved(schema: Json) -> Json:
        inner: Json = next((each for each in schema.get("anyOf", []) if each.get("type") != "null"), schema)
        inner = root.get("$defs", {}).get(inner.get("$ref", "").rpartition("/")[2], inner)
        kinds = inner.get("type")
        return {**inner, **schema, **({"type": kinds[0]} if isinstance(kinds, list) else {})}

    found = []
    for name, schema in root.get("properties", {}).items():
        schema = resolved(schema)
        many = schema.get("type") == "array"
        entry = schema | resolved(schema.get("items", {})) if many else schema
        found.append(Parameter(name, entry, name in root.get("required", []), many))
    return found


def fill(
    wanted: Iterable[Parameter], said: str, dialogue: Dialogue, asked: str = "", known: Json | None = None
) -> Json:
    """The arguments that `said` gives. `asked` names the one that the caller was asked for."""
    words, found = _Words(said, dialogue.today), {}
    for parameter in sorted(wanted, key=lambda each: (each.name != asked, ORDER.index(each.kind))):
        if parameter.kind == "id" and (options := listed(parameter.name, dialogue.results)):
            before = options.get((known or {}).get(parameter.name), "")
            value = choose(options, said, before)
        else:
            value = words.take(parameter, parameter.name == asked)
        if value is not None:
            found[parameter.name] = [value] if parameter.many and not isinstance(value, list) else value
    return found


class _Words:
    def __init__(self, said: str, today: date) -> None:
        self._said, self._today = said, today
        self._tokens = tokenize(said)
        self._dates = find_dates(self._tokens)
        self._times = find_times(self._tokens, self._dates)
        self._used: set[Token] = set()

    def take(self, parameter: Parameter, asked: bool) -> Any:
        match parameter.kind:
            case "enum":
                return self._enum(parameter)
            case "date":
                return self._date(parameter, asked)
            case "time":
                return self._time(asked)
            case "digits" | "id":
                return self._digits(parameter, asked)
            case "number":
                return self._number(parameter)
            case "boolean":
                return self._boolean(parameter, asked)
            case "query":
                return self._said
            case "text":
                return self._said if asked else self._text(parameter) if parameter.required else None
        return self._name(parameter, asked)

    def _use(self, tokens: Sequence[Token]) -> str:
        self._used.update(tokens)
        return self._said[tokens[0].start : tokens[-1].end]

    def _text(self, parameter: Parameter) -> str | None:
        """Asking to leave a message is not yet the message."""
        named = re.search(rf"\b{re.escape(label(parameter.name))}\b(.*)", self._said, re.I)
        if not named:
            return self._said
        content = re.search(r"(?::|\b(?:saying|that|is)\b) *(.+)", named[1])
        return content[1] if content else None

    def _enum(self, parameter: Parameter) -> Any:
        def stems(tokens: list[Token]) -> set[str]:
            return keywords(" ".join(token.text for token in tokens))

        said = stems(
            [token for at_, token in enumerate(self._tokens) if at(self._tokens, at_ - 1).text != "not"]
        )
        values = {
            value: stems(tokenize(label(str(value))))
            for value in parameter.schema["enum"]
            if value is not None
        }
        # A word that every value has tells none of them apart.
        shared = set.intersection(*values.values()) if len(values) > 1 else set()
        scores = {
            value: len(said & words - shared) / len(words - shared or {""}) for value, words in values.items()
        }
        best = [value for value, score in scores.items() if score == max(scores.values()) > 0]
        self._used.update(t for t in self._tokens for value in best if stems([t]) & values[value])
        return (best or None) if parameter.many else best[0] if len(best) == 1 else None

    def _date(self, parameter: Parameter, asked: bool) -> str | None:
        today, about = self._today, f"{parameter.name} {parameter.schema}"
        birth = bool(re.search("birth|dob", about, re.I))
        iso = bool(re.search(r"\biso\b|yyyy|'format'|\d{4}-\d\d", about, re.I))
        # Loose readings come last: they would take the digits of a code for a year.
        whole = [said for said in self._dates if said.readings[0].year]
        for said in whole + (find_dates(self._tokens, expected=True) if birth or asked else []) + self._dates:
            tokens, day = self._tokens[said.first : said.stop], said.readings[0]
            if not self._used.isdisjoint(tokens):
                continue
            words = self._use(tokens)
            years = [day.year] if day.year else [str(today.year + ahead) for ahead in range(5)]
            days = sorted(each for year in years for each in day._replace(year=year).dates())
            fitting = (
                [each for each in reversed(days) if each <= today]
                if birth
                else [each for each in days if each >= today]
            )
            if day.year or (iso and not birth):
                return (fitting or days)[0].isoformat() if days else None
            return None if birth else words
        ahead = {"today": 0, "tonight": 0, "tomorrow": 1}
        ahead |= {name: (number - today.weekday() - 1) % 7 + 1 for number, name in enumerate(WEEKDAYS)}
        for token in self._tokens:
            if token.text in ahead and token not in self._used and not birth:
                words = self._use([token])
                return (today + timedelta(ahead[token.text])).isoformat() if iso else words
        return None

    def _time(self, asked: bool) -> str | None:
        times = self._times or (find_times(tokenize(f"at {self._said}"), []) if asked else [])
        if not times:
            return None
        self._used.update(self._tokens[times[0].first : times[0].stop])
        hour, minute = divmod(min(times[0].minutes, key=lambda minutes: abs(minutes - MID_BUSINESS_DAY)), 60)
        return f"{hour:02}:{minute:02}"

    def _numbers(self, *, in_times: bool = False) -> list[list[Token]]:
        moments = [(said.first, said.stop) for said in self._dates]
        if self._dates and not in_times:  # a year of two digits is no quantity
            moments += [(said.first, said.stop) for said in find_dates(self._tokens, expected=True)]
        moments += [(said.first, said.stop) for said in self._times if said.certain or not in_times]
        taken = self._used.union(*(self._tokens[first:stop] for first, stop in moments))
        free = [[t for t in run if t.kind == "number" and t not in taken] for run in runs(self._tokens)]
        return [run for run in free if run]

    def _distance(self, parameter: Parameter, token: Token) -> int:
        """How far the nearest word of the parameter's name or description is."""
        cues = keywords(f"{label(parameter.name)} {parameter.description}")
        here = self._tokens.index(token)
        return min((abs(n - here) for n, t in enumerate(self._tokens) if keywords(t.text) & cues), default=99)

    def _digits(self, parameter: Parameter, asked: bool) -> str | int | None:
        found = []
        for run in self._numbers(in_times=True):
            if at(self._tokens, self._tokens.index(run[0]) - 1).text == "last":  # "the last four"
                run = run[1:]
            if len("".join(token.text for token in run)) >= (1 if asked else 3):
                found.append(run)
        if not found:
            return None
        run = min(found, key=lambda run: self._distance(parameter, run[0]))
        self._use(run)
        digits = "".join(token.text for token in run).replace(".", "")
        letters = re.search(r"\b(?:[A-Z][ -]?){1,4}$", self._said[: run[0].start])
        if parameter.schema.get("type") == "integer":
            return int(digits)
        rest = re.match(r"(?:[ -]?[A-Z])+(?=[.,!?]|$)", self._said[run[-1].end :])
        return "".join([letters[0] if letters else "", digits, rest[0] if rest else ""]).replace(" ", "")

    def _number(self, parameter: Parameter) -> float | None:
        low, high = parameter.schema.get("minimum", 0), parameter.schema.get("maximum", float("inf"))
        found = [
            token
            for run in self._numbers() or self._numbers(in_times=True)  # "500" might have been 5:00
            for token in run
            if low <= float(token.text) <= high
            and not (
                token.text == "1" and at(self._tokens, self._tokens.index(token) - 1).text in ("that", "this")
            )
        ]
        if not found:
            return None
        token = min(found, key=lambda token: self._distance(parameter, token))
        self._use([token])
        unit = at(self._tokens, self._tokens.index(token) + 1).text.removesuffix("s")
        smaller, factor = UNITS.get(unit, ("", 1))
        about = keywords(f"{label(parameter.name)} {parameter.description}")
        value = float(token.text) * (factor if keywords(smaller) & about and unit not in about else 1)
        return int(value) if value.is_integer() else value

    def _boolean(self, parameter: Parameter, asked: bool) -> bool | None:
        cues = keywords(label(parameter.name))
        for index, token in enumerate(self._tokens):
            if keywords(token.text) & cues:
                return not any(t.text in ("no", "not", "without", "t") for t in self._tokens[:index][-3:])
        return {"yes": True, "no": False}.get(judge(self._said)) if asked else None

    def _name(self, parameter: Parameter, asked: bool) -> str | None:
        """Capitalised words after a fitting lead-in, or whatever answers the question."""
        tokens, leads = self._tokens, LEADS.get(parameter.kind, ())
        alone = parameter.kind == "place" and all(self._is_name(t) or t.text in NOT_NAMES for t in tokens)
        for index, token in enumerate(tokens):
            before = at(tokens, index - 1).text
            relative = parameter.kind == "person" and "my" in (t.text for t in tokens[:index][-3:])
            if self._is_name(token) and (
                before in leads or relative or alone or keywords(before) & keywords(label(parameter.name))
            ):
                stop = index + 1
                while self._is_name(at(tokens, stop)) and tokens[stop].joined:
                    stop += 1
                return self._use(tokens[index:stop])
        if named := re.search(rf"\b{re.escape(label(parameter.name))} is ([^,.?!]+)", self._said, re.I):
            return named[1]
        if parameter.kind == "place" and (named := UNCAPITALISED_PLACE.search(self._said)):
            return named[1]
        if parameter.kind == "person" and any(t.kind == "number" or t.text in WEEKDAYS for t in tokens):
            return None
        lead_in = (
            r"^(?:(?:it's|it is|that's|this is|i'm|i am|my name is|for|in|um|uh)\b,? )*|,? please\W*$|[.!]+$"
        )
        return re.sub(lead_in, "", self._said, flags=re.I) or None if asked else None

    def _is_name(self, token: Token) -> bool:
        capital = bool(token.text) and self._said[token.start].isupper()
        return capital and token.kind == "word" and token.text not in NOT_NAMES and token not in self._used

"""YAML with no guessing: every scalar is text that knows its line, and the schema decides its type."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import yaml

from onevoice.definition.problems import DefinitionError, Place, Problems
from onevoice.tools.files import FileError, read_text

MAX_BYTES = 1_000_000
MAX_VALUES = 50_000
MAX_DEPTH = 32

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,15})?")
_QUOTE_IT = 'Put "quotes" round text that starts with {{ or holds a colon.'
_HASH_IN_TEXT = re.compile(r"[ \t]+(#+[^\s#]\S*)")


class Text(str):
    place: Place
    bare: bool  # written without quotes

    def __new__(cls, value: str, place: Place, bare: bool = False) -> Self:
        text = super().__new__(cls, value)
        text.place, text.bare = place, bare
        return text


class Items(list["Node"]):
    place: Place


class Entries(dict[Text, "Node"]):
    place: Place


Node = Text | Items | Entries


def is_empty(node: object) -> bool:
    return isinstance(node, Text) and node.bare and node.lower() in ("", "~", "null")


def json_of(node: Node | dict[Text, Node], text: Callable[[Text], Any] = str) -> Any:
    """Only what JSON itself would read as a number is one, so `007` and `+15550102` stay text."""
    if isinstance(node, dict):
        return {str(key): json_of(value, text) for key, value in node.items()}
    if isinstance(node, Items):
        return [json_of(item, text) for item in node]
    if is_empty(node):
        return None
    if node.bare and (node.lower() in ("true", "false") or _NUMBER.fullmatch(node)):
        return json.loads(node.lower())
    return text(node)


def walk(node: Node) -> Iterator[Node]:
    yield node
    if not isinstance(node, Text):
        for inner in node.values() if isinstance(node, Entries) else node:
            yield from walk(inner)


def read_file(path: Path, named_at: Place) -> str:
    try:
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise FileError(f"{path.name}: too large: it is over {MAX_BYTES:,} bytes")
        return read_text(path)
    except FileError as error:
        raise DefinitionError([f"{named_at}: {str(error).removeprefix(f'{named_at.file}: ')}"]) from None


def parse(source: str, file: str, problems: Problems) -> Node:
    """Raises `DefinitionError` when the rest of the file cannot be made out."""
    source = source.replace("\N{NO-BREAK SPACE}", " ")  # pasted from a web page
    # Two columns to a tab keep the keys of a list item under its first one.
    source = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(2), source)
    try:
        return _Builder(source, file, problems).document()
    except yaml.MarkedYAMLError as error:
        lines = source.split("\n")
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(source.rstrip().split("\n")))
        cause = f"this is not valid YAML: {error.problem}"
        if error.context and error.context_mark:
            cause += f" ({error.context} from line {error.context_mark.line + 1})"
        if re.search(r": \{\{|: [^\"'{\[].*: ", lines[line - 1]):
            cause += f". {_QUOTE_IT}"
    except yaml.reader.ReaderError as error:
        line = source.encode()[: error.position].count(b"\n") + 1
        cause = f"this is not valid YAML: {error.reason}"
    raise DefinitionError([f"{file}:{line}: {cause}"])


class _Builder:
    """Works from the parser's events, so that a bomb is refused before it is expanded."""

    def __init__(self, source: str, file: str, problems: Problems) -> None:
        self._events: Iterator[Any] = yaml.parse(source, Loader=yaml.CBaseLoader)
        self._lines, self._file, self._problems = source.splitlines(), file, problems
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._values = self._characters = self._deepest = 0

    def document(self) -> Node:
        found = (self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent))
        documents = [node for node in found if not is_empty(node)]
        if len(documents) > 1:
            raise DefinitionError([f"{documents[1].place}: a second document starts here. Remove the ---."])
        return documents[0] if documents else Text("", Place(self._file), bare=True)

    def _node(self, event: Any, depth: int) -> Node:
        place = Place(self._file, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise DefinitionError([f"{place}: *{event.anchor} refers to nothing that is complete above"])
            shared, values, characters, height = self._anchors[event.anchor]
            self._spend(place, values, characters, depth + height)
            return shared
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            self._problems.add(place, f"the YAML tag {event.tag} is not supported")

        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        self._spend(place, 1, len(getattr(event, "value", "")), depth)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            start = Place(self._file, place.line + (event.style in ("|", ">")))
            node = Text(event.value, start, bare=not event.style and not event.tag)
            self._refuse_cut(node, event.end_mark)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(self._children(depth))
            node.place = place
        else:
            node = self._entries(self._children(depth))
            node.place = place
        if event.anchor:
            cost = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = (node, *cost)
        self._deepest = max(self._deepest, deepest)
        return node

    def _refuse_cut(self, text: Text, end: Any) -> None:
        """To YAML, `the #1 lender` is "the" and a comment."""
        rest = "".join(self._lines[end.line : end.line + 1])[end.column :]
        cut = text.bare and _HASH_IN_TEXT.match(rest)
        if cut and not isinstance(json_of(text), int | float):
            self._problems.add(
                Place(self._file, end.line + 1),
                f"the text would be cut at '{cut[1]}', which YAML takes for a comment. "
                'Put "quotes" round the whole text, or a space after the # if it is a comment.',
            )

    def _children(self, depth: int) -> list[Node]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _entries(self, children: list[Node]) -> Entries:
        entries, merged = Entries(), Entries()
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                raise DefinitionError([f"{key.place}: this is not valid YAML. {_QUOTE_IT}"])
            if key == "<<" and isinstance(value, Entries):
                merged.update(value)
            elif key in entries:
                first = next(other for other in entries if other == key)
                self._problems.add(key.place, f"'{key}' is given twice, first on line {first.place.line}")
            else:
                entries[key] = value
        entries.update({key: value for key, value in merged.items() if key not in entries})
        return entries

    def _spend(self, place: Place, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            limit = f"{MAX_VALUES:,} values or {MAX_BYTES:,} characters"
            raise DefinitionError([f"{place}: too large: the file expands to over {limit}"])
        if depth > MAX_DEPTH:
            raise DefinitionError([f"{place}: too deep: it is nested over {MAX_DEPTH} levels"])

"""The names that an agent file may refer to, and the templates that use them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onevoice.definition.code import Signature
from onevoice.definition.languages import by_language
from onevoice.definition.problems import DefinitionError, Place, Problems
from onevoice.definition.schema import AgentFile
from onevoice.definition.yaml_file import Entries, Node, Text, json_of, read_file, walk
from onevoice.tools.clock import NOW
from onevoice.tools.templates import CallerText, Template, TemplateError, Translations

MAX_METHOD_BYTES = 64  # LiveKit's limit on an RPC method's name

NOT_FIELDS = {
    "args": "a tool's 'confirm' or 'http', or the payload of a signal with 'after'",
    "prepared": "the 'confirm' of a tool that has 'prepare'",
    "result": "the payload of a signal with 'after'",
    "env": "'http' and 'mcp'",
}

# For each of `args`, `prepared`, `result` and `env` that a template may use: its members, or None for any.
Extras = Mapping[str, Collection[str] | None]


@dataclass
class Scope:
    folder: Path
    file: AgentFile
    problems: Problems
    languages: tuple[str, ...]
    fields: frozenset[str] | None = None
    tools: dict[str, Signature] = field(default_factory=dict)
    all_tools_known: bool = True
    environment: dict[str, str] = field(default_factory=dict)  # each variable, and where it is first used

    def facts(self, names: Iterable[Text]) -> frozenset[str]:
        return frozenset(self.named("fact", name, self.file.facts) for name in names)

    def tool(self, name: Text) -> str:
        return self.named("tool", name, self.tools) if self.all_tools_known else str(name)

    def named(self, kind: str, name: Text, known: Collection[str]) -> str:
        if name not in known:
            self.problems.unknown(name.place, kind, name, known)
        return str(name)

    def parameters(self, tool: str) -> frozenset[str] | None:
        return self.tools[tool].parameters if tool in self.tools else None

    def identifier(self, kind: str, name: str, place: Place, longest: int = 64) -> str:
        if not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{longest}}}", name):
            rule = f"use up to {longest} of a-z, A-Z, 0-9, _ and -"
            self.problems.add(place, f"'{name}' cannot be the name of a {kind}: {rule}")
        return str(name)

    def rpc_method(self, name: Text) -> str:
        if not re.fullmatch(r"\S+", name) or len(name.encode()) > MAX_METHOD_BYTES:
            rule = f"use 1 to {MAX_METHOD_BYTES} bytes and no spaces"
            self.problems.add(name.place, f"'{name}' cannot be the name of an RPC method: {rule}")
        elif name.startswith(("lk.", "onevoice.")):
            self.problems.add(name.place, "RPC methods that start with 'lk.' or 'onevoice.' are reserved")
        return str(name)

    def template(self, text: Text, extras: Extras | None = None) -> Template:
        extras = extras or {}
        try:
            template = Template(str(text), text.place.file, text.place.line, self.languages[0])
        except TemplateError as error:
            self.problems.extend([str(error)])
            return Template("")
        for name in sorted(template.fields - {NOW}):
            place = template.place_of(name)
            if name in extras:
                self._members(template, name, extras[name])
            elif name in NOT_FIELDS and name not in (self.fields or ()):
                self.problems.add(place, f"'{name}' can be used only in {NOT_FIELDS[name]}")
            elif self.fields is not None and name not in self.fields:
                if name in (extras.get("args") or ()):
                    self.problems.add(place, f"unknown record field '{name}'. Did you mean 'args.{name}'?")
                else:
                    self.problems.unknown(place, "record field", name, self.fields)
        return template

    def caller_text(
        self, key: str, written: Text | Mapping[Text, Text], read: Callable[[Text], Template] | None = None
    ) -> CallerText:
        read = read or self.template
        if isinstance(written, Text):
            return read(written)
        texts = by_language(key, written, self.languages, self.problems)
        return Translations({language: read(text) for language, text in texts.items()})

    def _members(self, template: Template, name: str, known: Collection[str] | None) -> None:
        place, members = template.place_of(name), sorted(template.members_of(name))
        if name == "env":
            if not members:
                self.problems.add(place, "write a variable of the environment as env.NAME")
            self.environment = dict.fromkeys(members, place) | self.environment
        for member in members if known is not None else ():
            if member not in (known or ()):
                self.problems.unknown(
                    place, "parameter" if name == "args" else f"{name} value", member, known or ()
                )

    def path(self, name: Text) -> Path | None:
        path = self.folder / name.replace("\\", "/")
        if len(name) < 250 and path.is_file():
            return path
        beside = [
            file.name for file in self.folder.iterdir() if file.is_file() and file.suffix == path.suffix
        ]
        self.problems.unknown(name.place, "file", Text(name[:80], name.place), beside)
        return None

    def prompt(self, name: Text) -> Template:
        try:
            path = self.path(name)
            return self.template(Text(read_file(path, name.place) if path else "", Place(str(name))))
        except DefinitionError as error:
            self.problems.extend(error.problems)
            return Template("")

    def json(self, node: Node, extras: Extras) -> Any:
        for key in (key for inner in walk(node) if isinstance(inner, Entries) for key in inner):
            if "{{" in key:
                self.problems.add(key.place, "a placeholder can fill a value, and not a key")
        return json_of(node, lambda text: self.template(text, extras))

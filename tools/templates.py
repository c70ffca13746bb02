"""Users' templates: Jinja, sandboxed, and strict about values that are missing."""

import traceback
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import jinja2
from jinja2 import meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

_printed: ContextVar[list[str] | None] = ContextVar("printed", default=None)


class TemplateError(Exception):
    """A template cannot be read or filled in. The message says where."""


@jinja2.pass_context  # so that Jinja calls it while rendering, and never while compiling
def _print(_: jinja2.runtime.Context, value: Any) -> str:
    if value is None:
        raise jinja2.UndefinedError("a value is missing (None)")
    text = str(value)
    if (printed := _printed.get()) is not None:
        printed.append(text)
    return text


class _Environment(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # `order.items` means the field, as its author expects, and not the dict's method.
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        # JSON turns a saved result's number keys into text.
        if isinstance(obj, Mapping) and isinstance(argument, int) and argument not in obj:
            argument = str(argument)
        return super().getitem(obj, argument)


_environment = _Environment(undefined=jinja2.StrictUndefined, finalize=_print, keep_trailing_newline=True)


class Template:
    def __init__(self, text: str, where: str = "template", line: int = 1) -> None:
        """`where` and `line` say where the text starts, for error messages."""
        self.text, self.where, self.line = text, where, line
        try:
            self._tree = _environment.parse(text)
            self.fields = frozenset(meta.find_undeclared_variables(self._tree))
            self._compiled = _environment.from_string(self._tree)
        except jinja2.TemplateSyntaxError as error:
            raise TemplateError(f"{self._at(error.lineno)}: {error.message}") from None

    def place_of(self, field: str) -> str:
        """The file and line where a field is first used."""
        names = self._tree.find_all(jinja2.nodes.Name)
        return self._at(next((name.lineno for name in names if name.name == field), 1))

    def members_of(self, field: str) -> frozenset[str]:
        """The `b` of every `field.b`."""
        return frozenset(
            node.attr
            for node in self._tree.find_all(jinja2.nodes.Getattr)
            if isinstance(node.node, jinja2.nodes.Name) and node.node.name == field
        )

    def render(self, values: Mapping[str, Any]) -> str:
        try:
            return self._compiled.render(values)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            line = next((f.lineno for f in reversed(frames) if f.filename == "<template>"), 1)
            # Other exceptions quote the value that they choked on, which may be a caller's.
            cause = str(error) if isinstance(error, jinja2.TemplateError) else type(error).__name__
            raise TemplateError(f"{self._at(line or 1)}: {cause}") from None

    def render_with_values(self, values: Mapping[str, Any]) -> tuple[str, tuple[str, ...]]:
        """The text, and what each placeholder printed into it."""
        printed: list[str] = []
        token = _printed.set(printed)
        try:
            return self.render(values), tuple(printed)
        finally:
            _printed.reset(token)

    def _at(self, line: int) -> str:
        return f"{self.where}:{self.line + line - 1}"

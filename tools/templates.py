"""Users' templates: Jinja, sandboxed, and strict about values that are missing."""

import math
import re
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import jinja2
from jinja2 import meta
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic_core import to_jsonable_python

from onevoice.tools.spoken.filters import filters_for
from onevoice.tools.spoken.language import base_language
from onevoice.tools.spoken.redaction import WITHHELD

PLACEHOLDER = re.compile(r"\{\{.*?\}\}", re.DOTALL)

Values = Mapping[str, Any]
PROTECTED = (
    "onevoice.protected"  # among the values: what masks those behind a closed gate. No template can name it
)


class _Hidden(str):
    """In place of a value that may not be shown. A condition on it is false."""

    def __bool__(self) -> bool:
        return False


HIDDEN = _Hidden(WITHHELD)


@dataclass
class _Rendering:
    language: str
    first_language: str | None
    mask: Callable[[Any], Any]
    printed: list[Any] = field(default_factory=list)  # the value of each placeholder, in order


_rendering: ContextVar[_Rendering] = ContextVar("onevoice_rendering")


class TemplateError(Exception):
    """A template cannot be read or filled in. The message says where."""


@jinja2.pass_context  # so that Jinja calls it while rendering, and never while compiling
def _print(_: jinja2.runtime.Context, value: Any) -> str:
    if value is None:
        raise jinja2.UndefinedError("a value is missing (None)")
    now = _rendering.get()
    now.printed.append(value := now.mask(value))
    return _text(value)


def _text(value: Any) -> str:
    """A whole number reads as one, even when a model or a database gave it as 200.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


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


def _in_the_calls_language(name: str) -> Callable[..., str]:
    @jinja2.pass_context  # or Jinja would apply it to a constant while compiling
    def apply(_: jinja2.runtime.Context, *arguments: Any, **options: Any) -> str:
        now = _rendering.get()
        if name != "listed" and (arguments[0] is HIDDEN or now.mask(arguments[0]) is not arguments[0]):
            return WITHHELD
        return filters_for(now.language, now.first_language)[name](*arguments, **options)

    return apply


_environment.filters.update({name: _in_the_calls_language(name) for name in filters_for("en")})


class Template:
    def __init__(
        self, text: str, where: str = "template", line: int = 1, first_language: str | None = None
    ) -> None:
        """`where` and `line` say where the text starts, for error messages.

        The agent's `first_language` sets the currency of `money`, and is spoken when no other is asked for.
        """
        self.text, self.where, self.line, self._first_language = text, where, line, first_language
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

    def own_text(self) -> str:
        """What is written outside placeholders and tags."""
        return " ".join(node.data for node in self._tree.find_all(jinja2.nodes.TemplateData))

    def render(self, values: Values, language: str | None = None) -> str:
        """Filters such as `money` speak `language`."""
        return self._render(values, language)[0]

    def render_with_values(self, values: Values, language: str | None = None) -> tuple[str, tuple[str, ...]]:
        """The text, and what each placeholder printed into it."""
        text, printed = self._render(values, language)
        return text, tuple(map(_text, printed))

    def render_json(self, values: Values, language: str | None = None) -> Any:
        """A lone placeholder keeps the type of a number, a boolean, a list or a mapping. The rest is text."""
        text, printed = self._render(values, language)
        value = printed[-1] if printed and self._is_lone_placeholder() else text
        if isinstance(value, float) and not math.isfinite(value):
            raise TemplateError(f"{self._at(1)}: a number is not finite")
        if not isinstance(value, int | float | list | tuple | dict):
            return text
        try:
            return to_jsonable_python(value, inf_nan_mode="null", fallback=str)
        except (ValueError, jinja2.UndefinedError):
            raise TemplateError(f"{self._at(1)}: a value is missing, or cannot be sent as JSON") from None

    def _is_lone_placeholder(self) -> bool:
        match self._tree.body:
            case [jinja2.nodes.Output(nodes=[node])]:
                return not isinstance(node, jinja2.nodes.TemplateData)
        return False

    def _render(self, values: Values, language: str | None) -> tuple[str, list[Any]]:
        mask = values[PROTECTED].mask if PROTECTED in values else lambda value: value
        token = _rendering.set(
            rendering := _Rendering(language or self._first_language or "en", self._first_language, mask)
        )
        try:
            return self._compiled.render(values), rendering.printed
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            line = next((f.lineno for f in reversed(frames) if f.filename == "<template>"), 1)
            # Other exceptions quote the value that they choked on, which may be a caller's.
            cause = str(error) if isinstance(error, jinja2.TemplateError) else type(error).__name__
            raise TemplateError(f"{self._at(line or 1)}: {cause}") from None
        finally:
            _rendering.reset(token)

    def _at(self, line: int) -> str:
        return f"{self.where}:{self.line + line - 1}"


class Translations:
    """One text for a caller, as a `Template` for each language. It renders as a `Template` does."""

    def __init__(self, templates: Mapping[str, Template]) -> None:
        """The first stands in for a language that has none."""
        self.templates = dict(templates)
        self.fields = frozenset[str]().union(*(template.fields for template in templates.values()))

    def render(self, values: Values, language: str | None = None) -> str:
        return self.render_with_values(values, language)[0]

    def render_with_values(self, values: Values, language: str | None = None) -> tuple[str, tuple[str, ...]]:
        written_in = nearest_language(language or next(iter(self.templates)), self.templates)
        return self.templates[written_in].render_with_values(values, written_in)


CallerText = Template | Translations


def nearest_language(language: str, among: Collection[str]) -> str:
    """That very tag, or else one of the same language in another region, or else the first."""
    return min(among, key=lambda tag: (tag != language, base_language(tag) != base_language(language)))


def fill_json(
    shape: Any,
    values: Values,
    language: str | None = None,
    on_error: Callable[[TemplateError], object] | None = None,
) -> Any:
    """JSON with each `Template` in it filled in. With `on_error`, one that cannot be filled in is null."""
    if isinstance(shape, Mapping):
        return {key: fill_json(inner, values, language, on_error) for key, inner in shape.items()}
    if isinstance(shape, list | tuple):
        return [fill_json(inner, values, language, on_error) for inner in shape]
    try:
        return shape.render_json(values, language) if isinstance(shape, Template) else shape
    except TemplateError as error:
        if on_error is None:
            raise
        on_error(error)
        return None


def templates_in(shape: Any) -> Iterator[Template]:
    """Every `Template` in a text for a caller, or in JSON."""
    if isinstance(shape, Template):
        yield shape
    elif isinstance(shape, Translations):
        yield from shape.templates.values()
    elif isinstance(shape, Mapping | list | tuple):
        for inner in shape.values() if isinstance(shape, Mapping) else shape:
            yield from templates_in(inner)

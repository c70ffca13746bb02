"""What an agent's code file holds: tools, functions, and the class of the record."""

import contextlib
import dataclasses
import inspect
import os
import traceback
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

from onevoice.definition.importer import import_code
from onevoice.definition.problems import DefinitionError, Place, Problems
from onevoice.definition.yaml_file import Text


@dataclass(frozen=True)
class Signature:
    place: Place
    parameters: frozenset[str] | None = None  # None when only a server knows them
    required: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Code:
    tools: tuple[Any, ...] = ()
    signatures: Sequence[tuple[str, Signature]] = ()
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    complete: bool = True  # False when there may be tools that cannot be named yet
    module: ModuleType | None = None


def read_code(folder: Path, name: Text, problems: Problems) -> Code:
    path = folder / name.replace("\\", "/")
    if path.suffix != ".py" or not path.is_file():
        problems.unknown(name.place, "Python file", name, [file.name for file in folder.glob("*.py")])
        return Code(complete=False)
    return _Reader(folder, name.place, problems).read(path)


def tools_of(module: ModuleType) -> tuple[Any, ...]:
    """Its toolsets, and the tools that are in none of them."""
    from livekit.agents import llm

    toolsets = [member for member in vars(module).values() if isinstance(member, llm.Toolset)]
    found: list[Any] = list(dict.fromkeys([*llm.find_function_tools(module), *toolsets]))
    nested = list(_within(found))
    return tuple(tool for tool in found if tool not in nested)


def _within(tools: Sequence[Any]) -> Iterator[Any]:
    from livekit.agents import llm

    for toolset in (tool for tool in tools if isinstance(tool, llm.Toolset)):
        yield from toolset.tools
        yield from _within(toolset.tools)


class _Reader:
    def __init__(self, folder: Path, named_at: Place, problems: Problems) -> None:
        self._folder, self._named_at, self._problems = folder, named_at, problems

    def read(self, path: Path) -> Code:
        from livekit.agents import RunContext, llm

        with self._reporting(path):
            module = import_code(path)
            tools = tools_of(module)
            every = list(dict.fromkeys([*tools, *_within(tools)]))
            if any(base.__name__ == "MCPToolset" for tool in every for base in type(tool).__mro__):
                cause = "an MCPToolset in the code would be shared by every call. Declare it under 'mcp'."
                self._problems.add(self._named_at, cause)
            functions = [tool for tool in every if isinstance(tool, llm.FunctionTool | llm.RawFunctionTool)]
            return Code(
                tools,
                [self._signature(tool, RunContext) for tool in functions],
                _functions(module),
                complete=all(tool.tools for tool in every if isinstance(tool, llm.Toolset)),
                module=module,
            )
        return Code(complete=False)

    def _signature(self, tool: Any, context: type) -> tuple[str, Signature]:
        name, function = tool.info.name, inspect.unwrap(tool)
        source = getattr(function, "__code__", None)
        place = self._place(source.co_filename, source.co_firstlineno) if source else self._named_at
        if raw := getattr(tool.info, "raw_schema", None):
            schema = raw["parameters"]
            return name, Signature(
                place, frozenset(schema.get("properties", ())), frozenset(schema.get("required", ()))
            )
        try:
            hints = typing.get_type_hints(function, include_extras=True)
        except NameError as error:
            self._problems.add(place, f"LiveKit cannot read the types of '{name}': {error}")
            return name, Signature(place)
        required: dict[str, bool] = {}
        for parameter in inspect.signature(tool).parameters.values():
            if (hint := hints.get(parameter.name)) is None:
                self._problems.add(place, f"the parameter '{parameter.name}' of '{name}' needs a type")
            kind = typing.get_origin(hint) or hint
            if not (isinstance(kind, type) and issubclass(kind, context)):
                notes = [parameter.default, *getattr(hint, "__metadata__", ())]
                optional = any(isinstance(note, FieldInfo) and not note.is_required() for note in notes)
                required[parameter.name] = parameter.default is parameter.empty and not optional
        return name, Signature(place, frozenset(required), frozenset(filter(required.get, required)))

    @contextlib.contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except DefinitionError:
            raise
        except SyntaxError as error:
            place = self._place(error.filename or str(path), error.lineno)
            self._problems.add(place, f"{type(error).__name__}: {error.msg}")
        except (Exception, SystemExit) as error:
            frames = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if Path(frame.filename).is_relative_to(path.parent)
                and "site-packages" not in os.path.relpath(frame.filename, path.parent)
            ]
            place = self._place(frames[-1].filename, frames[-1].lineno) if frames else self._named_at
            self._problems.add(place, " ".join(f"{type(error).__name__}: {error}".split()))

    def _place(self, file: str, line: int | None) -> Place:
        return Place(Path(os.path.relpath(file, self._folder)).as_posix(), line or 1)


def _functions(module: ModuleType) -> dict[str, Callable[..., Any]]:
    return {name: member for name, member in vars(module).items() if callable(member)}


def record_fields(function: Callable[..., Any]) -> frozenset[str] | None:
    """The fields of the class that `function` says it returns, if they can be known."""
    try:
        returns = inspect.get_annotations(inspect.unwrap(function)).get("return")
        kind = eval(returns, inspect.unwrap(function).__globals__) if isinstance(returns, str) else returns
    except (NameError, TypeError):  # imported only for type checkers, or no plain function
        return None
    if typing.get_origin(kind) in (typing.Union, UnionType):
        kinds = set(typing.get_args(kind)) - {NoneType}
        kind = kinds.pop() if len(kinds) == 1 else None
    if is_typeddict(kind):
        return frozenset(kind.__annotations__)
    if not isinstance(kind, type):
        return None
    if dataclasses.is_dataclass(kind):
        declared = {each.name for each in dataclasses.fields(kind)}
    elif issubclass(kind, BaseModel) and kind.model_config.get("extra") != "allow":
        declared = set(kind.model_fields)
    else:
        return None
    properties = {name for name, _ in inspect.getmembers_static(kind, inspect.isdatadescriptor)}
    return frozenset(name for name in declared | (properties - set(dir(BaseModel))) if name[0] != "_")

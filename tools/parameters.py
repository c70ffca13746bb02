"""What the tools that an agent file declares have in common, and the check of any raw tool's arguments."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import FiniteFloat, TypeAdapter, ValidationError

if TYPE_CHECKING:
    from livekit.agents import RunContext, llm

MAX_CHARACTERS = 4_000
MAX_ITEMS = 100

Json = dict[str, Any]

_TYPES: dict[str, Any] = {"string": str, "integer": int, "number": int | FiniteFloat, "boolean": bool}


@dataclass(frozen=True)
class Parameter:
    name: str
    schema: Json  # JSON Schema. Without a default, the argument is required

    @classmethod
    def of(
        cls,
        name: str,
        description: str,
        type: str,
        enum: Sequence[str] = (),
        default: str | Sequence[str] | None = None,
        *,
        many: bool = False,
    ) -> "Parameter":
        """From values that are still text. With `many`, a list of `type`. Raises `ValueError`."""

        def typed(text: str) -> Any:
            try:
                return TypeAdapter(_TYPES[type]).validate_python(str(text))
            except ValidationError:
                raise ValueError(f"{name}: expected {type}") from None

        schema: Json = {"type": type}
        if enum:
            schema["enum"] = list(map(typed, enum))
        elif type == "string":
            schema["maxLength"] = MAX_CHARACTERS
        if many:
            schema = {"type": "array", "items": schema, "maxItems": MAX_ITEMS}
        if default is not None:
            schema["default"] = typed(default) if isinstance(default, str) else list(map(typed, default))
            valid_arguments({"properties": {name: schema}}, {name: schema["default"]})
        return cls(name, schema | {"description": description})


@dataclass(frozen=True)
class ToolSchema:
    name: str
    description: str
    parameters: tuple[Parameter, ...] = ()

    def tool(self, run: "Callable[[Json, RunContext[Any]], Awaitable[Any]]") -> "llm.Tool":
        """LiveKit's tool, which calls `run` with arguments that are valid and have their defaults."""
        from livekit.agents import RunContext, ToolError, function_tool

        parameters = {
            "type": "object",
            "properties": {each.name: each.schema for each in self.parameters},
            "required": [each.name for each in self.parameters if "default" not in each.schema],
            "additionalProperties": False,
        }

        async def call(raw_arguments: dict[str, object], context: RunContext[Any]) -> Any:
            try:
                arguments = valid_arguments(parameters, raw_arguments)
            except ValueError as error:
                raise ToolError(str(error)) from None
            return await run(arguments, context)

        schema = {"name": self.name, "description": self.description, "parameters": parameters}
        return function_tool(call, raw_schema=schema)


class DeclaredTool(Protocol):
    """A kind of tool that needs no Python. `definition/declared.py` reads each kind from its key."""

    @property
    def schema(self) -> ToolSchema: ...

    def build(self, env: Mapping[str, str]) -> "llm.Tool":
        """Raises `TemplateError` if a variable of the environment does not fit."""


def valid_arguments(schema: Mapping[str, Any], given: Mapping[str, Any]) -> Json:
    """A raw tool's arguments, which LiveKit passes on unchecked, with their defaults. Raises `ValueError`."""
    import jsonschema  # slow to import, and most commands never need it

    properties = {name: each for name, each in schema.get("properties", {}).items() if isinstance(each, dict)}
    arguments = dict(given)
    for name, each in properties.items():
        # Models write null for an argument that they mean to leave out.
        if arguments.get(name, ...) is None and isinstance(each.get("type"), str) and each["type"] != "null":
            del arguments[name]
    try:
        json.dumps(arguments, allow_nan=False)
        jsonschema.validators.validator_for(schema)(schema).validate(arguments)
    except jsonschema.ValidationError as error:
        cause = error.message
        if error.validator in ("maxLength", "maxItems"):  # its message would quote all of the value
            cause = f"longer than {error.validator_value}"
        raise ValueError(": ".join(filter(None, [".".join(map(str, error.path)), cause]))) from None
    for name, each in properties.items():
        if name in arguments:
            arguments[name] = _with_integers(each, arguments[name])
        elif each.get("default") is not None:
            arguments[name] = each["default"]
    return arguments


def _with_integers(schema: object, value: Any) -> Any:
    """JSON Schema counts 2.0 as an integer, and a server may not."""
    if not isinstance(schema, dict):
        return value
    if isinstance(value, list):
        return [_with_integers(schema.get("items"), each) for each in value]
    return int(value) if schema.get("type") == "integer" and isinstance(value, float) else value

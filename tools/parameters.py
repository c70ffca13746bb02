"""The arguments of a tool that is declared in the agent file, and not in Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import FiniteFloat, TypeAdapter, ValidationError
from pydantic_core import from_json

MAX_CHARACTERS = 4_000

Value = str | int | float | bool

_TYPES: dict[str, Any] = {"string": str, "integer": int, "number": int | FiniteFloat, "boolean": bool}


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    type: str = "string"
    enum: tuple[Value, ...] = ()
    default: Value | None = None  # without one, the argument is required

    @classmethod
    def of(
        cls, name: str, description: str, type: str, enum: Sequence[str], default: str | None
    ) -> "Parameter":
        """From values that are still text. Raises `ValueError`."""
        plain = cls(name, description, type)
        parameter = replace(plain, enum=tuple(plain.accept(str(value)) for value in enum))
        return parameter if default is None else replace(parameter, default=parameter.accept(str(default)))

    def accept(self, given: object) -> Value:
        if given is None:
            if self.default is None:
                raise ValueError(f"{self.name}: missing")
            return self.default
        if self.type == "string" and type(given) in (int, float):
            given = str(given)
        try:
            value: Value = TypeAdapter(_TYPES[self.type]).validate_python(given)
        except ValidationError:
            raise ValueError(f"{self.name}: expected {self.type}") from None
        if len(str(value)) > MAX_CHARACTERS:
            raise ValueError(f"{self.name}: over {MAX_CHARACTERS} characters")
        if self.enum and value not in self.enum:
            raise ValueError(f"{self.name}: expected one of {', '.join(map(str, self.enum))}")
        return value


@dataclass(frozen=True)
class ToolSchema:
    name: str
    description: str
    parameters: tuple[Parameter, ...] = ()

    def for_model(self) -> dict[str, Any]:
        properties = {
            each.name: {"type": each.type, "description": each.description}
            | ({"enum": list(each.enum)} if each.enum else {})
            for each in self.parameters
        }
        required = [each.name for each in self.parameters if each.default is None]
        return {
            "name": self.name,
            "description": self.description,
            "parameters": {
                "type": "object",
                "properties": properties,
                "required": required,
                "additionalProperties": False,
            },
        }

    def arguments(self, given: Mapping[str, object]) -> dict[str, Value]:
        """LiveKit passes a raw tool's arguments on unchecked. Raises `ValueError`."""
        return {each.name: each.accept(given.get(each.name)) for each in self.parameters}


def parse_answer(text: str) -> Any:
    """JSON if it is JSON, and otherwise the text."""
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:
        return text

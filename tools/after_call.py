"""What `after_call:` asks a text model about a call, and what it found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from onevoice.prompts import phrase

Json = dict[str, Any]
SUMMARY = "summary"
_SHAPE = ("type", "enum", "items")  # servers that turn a schema into a grammar refuse long length limits


@dataclass(frozen=True)
class Findings:
    summary: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # None where the call does not say
    invalid: list[str] = field(default_factory=list)  # the fields for which the model's value did not fit


@dataclass(frozen=True)
class AfterCall:
    summary: bool = True
    fields: Mapping[str, Json] = field(default_factory=dict)  # a JSON Schema for each
    language: str = "en"

    @property
    def schema(self) -> Json:
        """Of the model's answer. Every key is required, since a small model leaves out what it may."""
        properties = (
            {SUMMARY: {"type": "string", "description": phrase("analysis_summary")}} if self.summary else {}
        )
        fields = {
            name: {"description": each["description"], "anyOf": [_shape(each), {"type": "null"}]}
            for name, each in self.fields.items()
        }
        return {"type": "object", "properties": properties | fields, "required": [*properties, *fields]}

    def countable(self, findings: Findings) -> list[tuple[str, Any]]:
        """The values of the fields that have few possible ones, which totals can count."""
        counted = []
        for name, value in findings.fields.items():
            each = self.fields[name].get("items", self.fields[name])
            if value is not None and ("enum" in each or each["type"] == "boolean"):
                counted += [
                    (name, one) for one in dict.fromkeys(value if isinstance(value, list) else [value])
                ]
        return counted


def _shape(schema: Json) -> Json:
    return {key: _shape(schema[key]) if key == "items" else schema[key] for key in _SHAPE if key in schema}

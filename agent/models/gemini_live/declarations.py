"""Puts tools' JSON Schemas into the subset of OpenAPI that Gemini Live takes.

LiveKit's plugin does most of that, and ends the session over the rest. What cannot be declared is loosened
here, or put in the description. A call's arguments are still checked against the tool's own schema.
"""

import json
from collections.abc import Sequence
from typing import Any

from livekit.agents import llm

Schema = dict[str, Any]


def declarable(tools: Sequence[llm.Tool]) -> list[llm.Tool]:
    """The functions are only declared, since the router runs the real ones."""

    async def never_run(raw_arguments: Schema) -> None:
        raise NotImplementedError

    context = llm.ToolContext(list(tools))
    declared: list[llm.Tool] = list(context.provider_tools)
    for each in context.parse_function_tools("google"):
        root = each.pop("parameters_json_schema") or {}
        declared.append(llm.function_tool(never_run, raw_schema=each | {"parameters": _plain(root, root)}))
    return declared


def _plain(given: object, root: Schema, within: tuple[str, ...] = ()) -> Schema:
    """`within`: the references that have led here."""
    schema = dict(given) if isinstance(given, dict) else {}  # `true` is a schema too
    if reference := schema.pop("$ref", None):
        target = {"type": "object"} if reference in within else _resolve(reference, root)
        return _plain(target | schema, root, (*within, reference))

    def plain(part: object) -> Schema:
        return _plain(part, root, within)

    parts = [plain(part) for part in schema.pop("allOf", ())]
    if isinstance(kinds := schema.get("type"), list):
        shared = {key: schema.pop(key) for key in list(schema) if key != "description"}
        schema["anyOf"] = [{"type": kind} if kind == "null" else shared | {"type": kind} for kind in kinds]
    if options := schema.pop("oneOf", None) or schema.get("anyOf"):
        schema["anyOf"] = [plain(option) for option in options]
    items = schema.pop("prefixItems", None) or schema.pop("items", None)
    if items is not None:
        schema["items"] = plain({"anyOf": items} if isinstance(items, list) else items)
    if "properties" in schema:
        schema["type"] = "object"
        schema["properties"] = {name: plain(value) for name, value in schema["properties"].items()}
    _describe_choices(schema)
    for part in reversed(parts):
        schema = _merged(part, schema)
    return schema


def _resolve(reference: str, root: Schema) -> Schema:
    target: Any = root
    for key in reference.split("/")[1:]:
        target = target.get(key) if isinstance(target, dict) else None
    return target if isinstance(target, dict) else {}


def _merged(first: Schema, second: Schema) -> Schema:
    both = first | second
    if "properties" in both:
        both["properties"] = first.get("properties", {}) | second.get("properties", {})
        both["required"] = [*first.get("required", ()), *second.get("required", ())]
    return both


def _describe_choices(schema: Schema) -> None:
    """An `enum` can hold only strings."""
    choices = [schema.pop("const")] if "const" in schema else schema.pop("enum", None)
    values = [choice for choice in choices or () if choice is not None]
    if values and all(isinstance(value, str) for value in values):
        schema["enum"] = values
    elif values:
        note = f"(one of {json.dumps(values, ensure_ascii=False)})"
        schema["description"] = f"{schema.get('description', '')} {note}".lstrip()

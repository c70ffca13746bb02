"""Pydantic over YAML nodes. A bad value is reported and left out, so that checking can go on."""

import re
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError, PydanticUseDefault

from onevoice.definition.problems import Place, Problems, closest
from onevoice.definition.yaml_file import Entries, Node, Text, is_empty

_T = TypeVar("_T")

_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "dict": "a set of `name: value` entries",
    "list": "a list",
}


def _text(node: object) -> Text:
    if not isinstance(node, Text):
        raise PydanticCustomError("text", "should be text, and not a list or a set of keys")
    return node


def _text_or_translations(node: object) -> Text | dict[Text, Text]:
    if isinstance(node, Text):
        return node
    if not isinstance(node, Entries) or not node or any(map(is_empty, node.values())):
        raise PydanticCustomError("text", "should be text, or have a text under each language's code")
    return {language: _text(text) for language, text in node.items()}


def _listed(node: object) -> object:
    return [node] if isinstance(node, Text) else node


def _folded(node: object) -> object:
    return node.lower() if isinstance(node, Text) else node


Word = Annotated[Text, PlainValidator(_text, json_schema_input_type=str)]
# An editor reads `accept: [7, No]` as a number and a boolean, and must not mark them.
Scalar = Annotated[Text, PlainValidator(_text, json_schema_input_type=str | float | bool)]
Translated = Annotated[
    Text | dict[Text, Text],
    PlainValidator(_text_or_translations, json_schema_input_type=str | dict[str, str]),
]
Words = Annotated[list[Word], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Scalars = Annotated[
    list[Word], BeforeValidator(_listed, json_schema_input_type=str | float | bool | list[str | float | bool])
]
AnyCase = Annotated[_T, BeforeValidator(_folded)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    # Keys that hold something back. Left blank, one would let it through.
    guards: ClassVar[tuple[str, ...]] = ()

    _keys: dict[str, Text] = PrivateAttr(default_factory=dict)
    _place: Place = PrivateAttr(Place(""))

    @classmethod
    def read(cls, node: Node, problems: Problems) -> Self:
        return cls.model_validate(node, context=problems)

    @classmethod
    def unwritten(cls, place: Place) -> Self:
        """One with every default."""
        return cls.read(Text("", place, bare=True), Problems())

    @classmethod
    def short_form(cls) -> str | None:
        """The key that a lone value stands for."""
        return None

    def given(self, *keys: str) -> list[str]:
        """Which of `keys` the file has, whether or not their values are valid."""
        return [key for key in keys if key in self._keys]

    def place(self, key: str = "") -> Place:
        return self._keys[key].place if key in self._keys else self._place

    @model_validator(mode="wrap")
    @classmethod
    def _known_keys(cls, node: Node, validate: Any, info: ValidationInfo) -> Self:
        problems = _problems(info)
        known = [field.alias or name for name, field in cls.model_fields.items()]
        entries: dict[Text, Node] = {}
        if isinstance(node, Entries):
            entries = node
        elif is_empty(node):
            pass
        elif isinstance(node, Text) and (short := cls.short_form()):
            entries = {Text(short, node.place): node}
        else:
            problems.add(node.place, f"expected `key: value` entries here, from: {', '.join(known)}")

        keys: dict[str, Text] = {}
        for written in entries:
            key = re.sub(r"[- ]", "_", written.lower())
            if key not in known:
                problems.unknown(written.place, "key", written, known)
                # Read as what was meant, so that one slip is one problem.
                if (meant := closest(key, known)) and meant not in entries:
                    keys.setdefault(meant, written)
            elif keys.setdefault(key, written) is not written:
                problems.add(written.place, f"'{key}' is given twice, first on line {keys[key].place.line}")
        for key in cls.guards:
            if key in keys and is_empty(entries[keys[key]]):
                problems.add(keys[key].place, f"'{key}' has no value. Give it one, or remove it.")
        keys = {key: written for key, written in keys.items() if not is_empty(entries[written])}
        section: Self = validate({key: entries[written] for key, written in keys.items()})
        section._keys, section._place = keys, node.place
        return section

    @field_validator("*", mode="wrap")
    @classmethod
    def _valid_value(cls, node: Node, validate: Any, info: ValidationInfo) -> Any:
        try:
            return validate(node)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            kind = _EXPECTED.get(error["type"].split("_")[0])
            cause = f"should be {kind}" if kind else error["msg"].removeprefix("Input ")
            written = f", not '{node[:40]}'" if isinstance(node, Text) else ""
            place = getattr(error["input"], "place", node.place)
            _problems(info).add(place, f"'{(info.field_name or '').rstrip('_')}' {cause}{written}")
            raise PydanticUseDefault from None


def _problems(info: ValidationInfo) -> Problems:
    assert isinstance(info.context, Problems)
    return info.context

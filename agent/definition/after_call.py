"""The agent file's `after_call:`."""

from onevoice.definition import schema
from onevoice.definition.declared import read_parameters
from onevoice.definition.scope import Scope
from onevoice.tools.after_call import SUMMARY, AfterCall

MOST_FIELDS = 50
_TYPES = ("string", "integer", "number", "boolean", "array", "str", "int", "float", "bool", "list")


def read_after_call(scope: Scope) -> AfterCall | None:
    written: schema.AfterCall | None = scope.file.after_call
    if written is None:
        return None
    refuse = scope.problems.add
    if not written.summary and not written.given("fields"):
        refuse(written.place(), "'after_call' asks for nothing. Give it 'summary: true' or 'fields'.")
    if len(written.fields) > MOST_FIELDS:
        refuse(written.place("fields"), f"'after_call' can have {MOST_FIELDS} fields at most")
    for name, field in written.fields.items():
        if name == SUMMARY:
            refuse(
                name.place, f"'{SUMMARY}' cannot be the name of a field. Write 'summary: true' above them."
            )
        elif name in scope.file.facts:
            refuse(
                name.place,
                f"'{name}' is a fact, which the report takes from the journal and never from a model",
            )
        elif not field.given("description"):
            refuse(name.place, f"the field '{name}' needs a 'description' for the model")
        elif str(field.description).lower() in _TYPES and not field.given("type"):
            refuse(
                name.place,
                f"this is its description, not its type. Write {name}: {{description: ..., type: ...}}",
            )
    fields = {each.name: each.schema for each in read_parameters(scope, written.fields)}
    return AfterCall(written.summary, fields, scope.languages[0])

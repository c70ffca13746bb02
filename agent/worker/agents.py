"""Gets an agent ready before its first call."""

from onevoice.definition import DefinitionError, check, load
from onevoice.definition.library import library_of
from onevoice.definition.model import Definition
from onevoice.errors import Problem
from onevoice.session import languages
from onevoice.tools.knowledge import KnowledgeError, Library


def prepare(agent: str, *, tools: bool = True) -> tuple[Definition, Library]:
    """Blocks, so that no caller has to wait. Without `tools`, no variable has to be set."""
    try:
        definition = load(agent) if tools else check(agent).definition
        if tools:
            languages.load(definition.rules)
        return definition, library_of(definition)
    except (DefinitionError, KnowledgeError) as error:
        raise Problem(str(error)) from None


def name_of(agent: str) -> str:
    """The name that its worker registers under."""
    try:
        return check(agent).definition.name
    except DefinitionError as error:
        raise Problem(str(error)) from None

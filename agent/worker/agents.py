"""Gets an agent ready before its first call."""

from onevoice.definition import DefinitionError, check, load
from onevoice.definition.library import library_of
from onevoice.definition.model import Definition
from onevoice.errors import Problem
from onevoice.journal.privacy import Privacy
from onevoice.router.entries import Entry
from onevoice.router.items import Message
from onevoice.router.rules import Rules
from onevoice.session import languages
from onevoice.tools.knowledge import KnowledgeError, Library


def prepare(agent: str, *, tools: bool = True) -> tuple[Definition, Library]:
    """Blocks, so that no caller has to wait. Without `tools`, no variable has to be set."""
    try:
        definition = load(agent) if tools else check(agent).definition
        if tools:
            languages.load(definition.rules)
            _load_masking(definition.rules)
        return definition, library_of(definition)
    except (DefinitionError, KnowledgeError) as error:
        raise Problem(str(error)) from None


def _load_masking(rules: Rules) -> None:
    """Its words are read on first use, which would be on the thread that must renew the calls' leases."""
    line = Entry.of(Message("", "user", "It is March 4th."), 0, 0, "")
    Privacy(rules).mask_entries([(0, line)], {})


def name_of(agent: str) -> str:
    """The name that its worker registers under."""
    try:
        return check(agent).definition.name
    except DefinitionError as error:
        raise Problem(str(error)) from None

"""An agent's folder: read, checked, and turned into what the router and the session run."""

from onevoice.definition.loader import Checked, bundled_agents, check, load
from onevoice.definition.model import Definition, Persona
from onevoice.definition.problems import DefinitionError
from onevoice.definition.schema import json_schema

__all__ = [
    "Checked",
    "Definition",
    "DefinitionError",
    "Persona",
    "bundled_agents",
    "check",
    "json_schema",
    "load",
]

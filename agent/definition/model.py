"""An agent's folder, loaded and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onevoice.router.rules import Rules
from onevoice.tools.templates import Template

if TYPE_CHECKING:
    from livekit.agents import llm

    from onevoice.tools.call import Call
    from onevoice.tools.knowledge import Source


@dataclass(frozen=True)
class Persona:
    """One of the agents that a caller can be handed to. None means all of them."""

    prompt: Template
    tools: frozenset[str] | None = None
    knowledge: frozenset[str] | None = None


@dataclass(frozen=True)
class Definition:
    name: str = "agent"
    folder: Path = Path()
    rules: Rules = field(default_factory=Rules)
    personas: Mapping[str, Persona] = field(default_factory=dict)  # the first has the agent's own name
    greeting: Template | None = None
    voice: str | None = None
    apology: Path | None = None  # a recording to play when no model can speak
    tools: "tuple[llm.Tool | llm.Toolset, ...]" = ()
    record: "Callable[[Call], Any] | None" = None
    record_fields: frozenset[str] | None = None  # with `save` names; known when `record` returns a class
    knowledge: "tuple[Source, ...]" = ()
    page_methods: tuple[str, ...] = ()  # the RPC method of each `rpc:` tool
    toolsets: "Callable[[], list[llm.Toolset]]" = list  # new ones for each call: they hold connections

"""An agent's folder, loaded and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from onevoice.definition.audio import BROWSER, PHONE, LineAudio
from onevoice.router.rules import Rules
from onevoice.tools.languages import Language, language_of
from onevoice.tools.templates import CallerText, Template, nearest_language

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
    source: str | None = None  # what a command takes as AGENT to load it again, from any folder
    rules: Rules = field(default_factory=Rules)
    personas: Mapping[str, Persona] = field(default_factory=dict)  # the first has the agent's own name
    greeting: CallerText | None = None
    voice: str | None = None
    phone_audio: LineAudio = PHONE
    browser_audio: LineAudio = BROWSER
    apologies: Mapping[str, Path] = field(default_factory=dict)  # by language
    tools: "tuple[llm.Tool | llm.Toolset, ...]" = ()
    module: ModuleType | None = None  # of its code
    record: "Callable[[Call], Any] | None" = None
    record_fields: frozenset[str] | None = None  # with `save` names; known when `record` returns a class
    knowledge: "tuple[Source, ...]" = ()
    page_methods: tuple[str, ...] = ()  # the RPC method of each `rpc:` tool
    page_tools: Mapping[str, list[str]] = field(
        default_factory=dict
    )  # those with `page`, and their parameters
    toolsets: "Callable[[], list[llm.Toolset]]" = list  # new ones for each call: they hold connections

    @property
    def languages(self) -> list[Language]:
        rules = self.rules
        return [language_of(tag, rules.languages_folder) for tag in rules.language_tags]

    def apology_in(self, language: str) -> Path | None:
        """The agent's own recording, to play when no model can speak."""
        return self.apologies[nearest_language(language, self.apologies)] if self.apologies else None

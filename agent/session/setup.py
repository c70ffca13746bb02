"""What an agent's calls send their model, worked out with no call."""

from livekit.agents import llm

from onevoice.definition.library import library_of
from onevoice.definition.model import Definition
from onevoice.models.trial import AgentSetup
from onevoice.session.look_ahead import look_ahead_options
from onevoice.session.toolbox import Toolbox


def setup_of(definition: Definition, more_tools: list[llm.Tool] | None = None) -> AgentSetup:
    """Blocks. With no caller there is no record, so each prompt keeps its placeholders."""
    toolbox, offers = Toolbox(definition, {}), []
    toolbox.allow_hanging_up()
    tools = llm.ToolContext([*definition.tools, *(more_tools or ())]).flatten()
    prompts = {name: persona.prompt.text for name, persona in definition.personas.items()}
    for name, prompt in (prompts or {definition.name: ""}).items():
        toolbox.update(prompt=prompt, tools=tools)
        offer = toolbox.compose(name)
        offers.append((offer.instructions, offer.tools))
    searches = definition.knowledge and library_of(definition).searchable
    return AgentSetup(definition, offers, bool(searches and look_ahead_options(definition.rules)))

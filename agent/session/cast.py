"""The agents of a call, and the changes between them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import structlog
from livekit.agents import Agent, llm
from livekit.agents.utils import is_given
from livekit.plugins.openai import realtime

from onevoice.prompts import phrase
from onevoice.router import commands, entries, events
from onevoice.session.seam import routable
from onevoice.tools.templates import TemplateError

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

log = structlog.get_logger(__name__)


class Persona(Agent):
    """LiveKit keeps the id only of a subclass."""


class Cast:
    def __init__(
        self,
        driver: "Driver",
        models: Sequence[realtime.RealtimeModel],
        spares: Sequence[realtime.RealtimeModel],
    ) -> None:
        self._driver, self._models, self._spares = driver, models, spares
        self._brought: dict[Agent, Sequence[realtime.RealtimeModel]] = {}
        self._reason: str | None = None
        self.leaving = False  # the old agent's on_exit may be running
        driver.handlers[commands.HandOff] = self._hand_off

    def persona(self, name: str) -> Agent:
        definition = self._driver.definition
        if not definition.personas:
            raise ValueError("start() needs an agent, since the session's rules have no prompt")
        name = name if name in definition.personas else definition.name
        prompt = definition.personas[name].prompt.render(self._driver.record.fields())
        return Persona(id=name, instructions=prompt, tools=list(definition.tools))

    def route(self, agent: Agent) -> None:
        """An agent's own model goes behind the router too."""
        driver = self._driver
        if is_given(agent.llm) and agent.llm is not driver.model:
            self._brought[agent] = routable(agent.llm)
            agent.update_options(llm=driver.model)
        models = (
            self._brought.get(agent, self._models) or driver.provider.models[: -len(self._spares) or None]
        )
        if not models:
            raise TypeError("onevoice.AgentSession needs a RealtimeModel, as its own llm or its agent's")
        if [*models, *self._spares] != driver.provider.models:
            driver.provider.models = [*models, *self._spares]
            if driver.provider.link:
                driver.choose_models()

    def arrived(self, item: llm.AgentHandoff) -> None:
        reason, self._reason, self.leaving = self._reason, None, False
        reason = reason or ("code" if item.old_agent_id else "start")
        self._driver.log(entries.HandedOff(item.id, item.old_agent_id, item.new_agent_id, reason))

    def _hand_off(self, command: commands.HandOff) -> None:
        driver = self._driver
        try:
            agent = self.persona(command.name) if command.name else driver.runner.returned[command.run_id]
            self.route(agent)
        except (TemplateError, TypeError, KeyError) as error:
            log.error("a handoff failed", target=command.name, cause=str(error))
            driver.dispatch(
                events.ReplyRequested(
                    phrase(
                        "transfer_failed", words=driver.router.view.language.phrases.say("transfer_failed")
                    )
                )
            )
            agent = driver.session.current_agent
        if agent is driver.session.current_agent:
            driver.cast(driver.agent)
        else:
            self._reason = command.reason
            driver.session.update_agent(agent)

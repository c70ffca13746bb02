"""Runs scenarios, each on the model that suits it, with the agent loaded afresh for every call."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from livekit.agents.utils import http_context

from onevoice.definition import Definition, load
from onevoice.errors import Problem
from onevoice.local.minds.embedded import EmbeddedMind
from onevoice.local.model import Model, loading_models, served
from onevoice.models.text_model import text_model
from onevoice.scenarios.call import Stage, hold
from onevoice.scenarios.outcome import Outcome
from onevoice.scenarios.schema import Scenario
from onevoice.scenarios.simulated import SimulatedCaller
from onevoice.scenarios.stand_ins import ScriptedMind
from onevoice.settings import Settings


async def run_all(
    agent: str | Path,
    scenarios: Sequence[Scenario],
    settings: Settings,
    *,
    model: str | None = None,
    repeat: int = 1,
    needed: float = 1.0,
) -> AsyncIterator[Outcome]:
    """With no `model`, a scenario that has a script uses it, and any other the provider if there is one."""
    configured = settings.has_provider or bool(settings.chat_url or settings.pipeline)
    if model == "provider" and not configured:
        settings.providers()  # names the missing key
    if model == "scripted" and not any(scenario.scripted for scenario in scenarios):
        raise Problem("no scenario has a `model:` for the scripted model to follow")
    for scenario in scenarios:
        chosen = model or ("scripted" if scenario.scripted else "provider" if configured else "embedded")
        outcome = Outcome(scenario, chosen, needed)
        for _ in range(repeat if scenario.scripted or chosen != "scripted" else 0):
            definition = await asyncio.to_thread(load, agent, idle=set(scenario.results))
            async with (
                _staged(_at(scenario.now, definition), chosen, settings) as fixed,
                _with_caller(fixed, scenario, settings) as stage,
            ):
                outcome.runs.append(await hold(scenario, stage))
        yield outcome


def _at(now: datetime | None, definition: Definition) -> Definition:
    if now is None:
        return definition
    clock = definition.rules.clock
    stopped = replace(clock, stopped_at=now.replace(tzinfo=now.tzinfo or clock.zone or UTC).timestamp())
    return replace(definition, rules=replace(definition.rules, clock=stopped))


@asynccontextmanager
async def _staged(definition: Definition, model: str, settings: Settings) -> AsyncIterator[Stage]:
    if model == "provider":
        async with Model(settings, speech=False).serving() as models:
            await models.check()
            yield Stage(models.with_limits(definition), models)
    elif model == "embedded":
        with loading_models():
            mind = await asyncio.to_thread(EmbeddedMind)
        async with served(mind, text_only=True) as models:
            yield Stage(definition, models)
    else:
        # A draft would take a response that the script has for the turn itself.
        script, rules = ScriptedMind(definition.languages), replace(definition.rules, drafts=False)
        async with served(script, text_only=True) as models:
            yield Stage(replace(definition, rules=rules), models, script)


@asynccontextmanager
async def _with_caller(stage: Stage, scenario: Scenario, settings: Settings) -> AsyncIterator[Stage]:
    if not scenario.goal:
        yield stage
        return
    rules = stage.definition.rules
    # The time that the caller's model takes is no silence of the caller's.
    patient = replace(stage.definition, rules=replace(rules, limits=replace(rules.limits, silence=None)))
    async with http_context.open(), AsyncExitStack() as closing:
        model = text_model(settings, closing, rules.language)
        caller = SimulatedCaller(scenario, model, rules.language, settings.chat_timeout or 0)
        yield replace(stage, definition=patient, caller=caller)

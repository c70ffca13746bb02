"""The order of the checks. One that fails does not stop the others."""

from contextlib import AsyncExitStack

from livekit.agents import llm
from livekit.agents.utils import http_context

from onevoice.definition.model import Definition
from onevoice.doctor import models as model_checks
from onevoice.doctor import services
from onevoice.doctor.report import Report, Status
from onevoice.models.from_settings import Models
from onevoice.session.setup import setup_of
from onevoice.settings import Settings, SettingsError


async def examine(report: Report, settings: Settings, agent: Definition, *, dry_run: bool) -> None:
    models: Models | SettingsError
    try:
        models = Models(settings)
        agent = models.with_limits(agent)
        for name, provider in models.providers.items():
            model = settings.model if name == "openai" else ""
            report.say(model_checks.estimate(name, provider, setup_of(agent), model))
    except SettingsError as error:
        models = error
    if dry_run and isinstance(models, Models):
        return
    if not dry_run:
        for title, check in services.CHECKS.items():
            await report.check(title, check(settings, agent))
    if isinstance(models, SettingsError):
        await report.check("model", _raise(models))
    else:
        async with http_context.open(), AsyncExitStack() as closing:
            tools: list[llm.Tool] = []
            for toolset in agent.toolsets():
                closing.push_async_callback(toolset.aclose)
                await report.check(f"tools of {toolset.id}", _list(toolset, tools), "Check its `mcp` entry")
            await model_checks.check(report, models, setup_of(agent, tools))
    counts = (report.count(status) for status in (Status.OK, Status.WARN, Status.FAIL))
    report.say("{} passed, {} with a warning, {} failed.".format(*counts))


async def _list(toolset: llm.Toolset, tools: list[llm.Tool]) -> str:
    await toolset.setup()
    tools += (listed := llm.ToolContext([toolset]).flatten())
    return f"its server lists {len(listed)}"


async def _raise(error: Exception) -> str:
    raise error

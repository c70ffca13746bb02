"""Runs each provider's probes, and says what they cost."""

import json
from collections.abc import Iterable

import aiohttp
from livekit.agents import llm

from onevoice.doctor.report import Report, Skipped
from onevoice.journal import prices
from onevoice.models import probes
from onevoice.models.from_settings import Models, Provider, trial_of
from onevoice.models.probes import Probe
from onevoice.models.trial import AgentSetup, ProbeFailed, Trial
from onevoice.router.usage import InputTokens, Tokens, Usage

CHARACTERS_PER_TOKEN = 3  # fewer than is usual, so that the estimate errs high
TALK_TOKENS, SPEECH_TOKENS = 200, 200  # in and out, for one short response


def estimate(name: str, provider: Provider, setup: AgentSetup, model: str) -> str:
    responses = sum(probe.responses for probe in provider.probes() if probe.needed(setup))
    responses += len(setup.offers) - 1  # the configuration may take one for each persona
    size = max(len(instructions) + _size(tools) for instructions, tools in setup.offers)
    read = responses * (size // CHARACTERS_PER_TOKEN + TALK_TOKENS)
    made = responses * SPEECH_TOKENS
    usage = Usage(model, read, made, read + made, InputTokens(text_tokens=read), Tokens(audio_tokens=made))
    return (
        f"On {name}, this makes about {responses} short responses and sends about 10 s of audio: "
        f"at most {_amount([usage])}. None of the agent's tools is run."
    )


async def check(report: Report, models: Models, setup: AgentSetup) -> None:
    async with aiohttp.ClientSession() as http:
        for name, provider in models.providers.items():
            if not await report.check(name, _answers(provider, http)):
                continue
            async with trial_of(provider, setup, http) as trial:
                for probe in provider.probes():
                    title = f"{name}: {probe.name.replace('_', ' ')}"
                    passed = await report.check(title, _run(probe, trial), probe.advice)
                    trial.disconnect()
                    if probe.name == probes.CONFIGURATION.name and not passed:
                        break
            report.say(f"On {name}, the responses took {_amount(trial.usage)}.")


async def _answers(provider: Provider, http: aiohttp.ClientSession) -> str:
    if outage := await provider.outage(http):
        raise ProbeFailed(outage)
    return "it answers, and takes the key"


async def _run(probe: Probe, trial: Trial) -> str:
    if not probe.needed(trial.setup):
        raise Skipped("this agent does not use it")
    return await probes.run(probe, trial)


def _size(tools: Iterable[llm.Tool]) -> int:
    return len(json.dumps(llm.ToolContext(list(tools)).parse_function_tools("openai"), default=str))


def _amount(usages: list[Usage]) -> str:
    tokens, costs = sum(usage.total_tokens for usage in usages), [prices.cost(usage) for usage in usages]
    known = tokens and None not in costs
    price = (
        f"US${max(sum(filter(None, costs)), 0.01):.2f} at list prices"
        if known
        else "at your provider's price"
    )
    return f"{tokens:,} tokens, {price}"

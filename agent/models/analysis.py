"""Asks a text model about a call's transcript."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from itertools import accumulate
from typing import Any

from livekit.agents import APIConnectOptions, APIError, APIStatusError, llm
from livekit.agents.utils import http_context

from onevoice.errors import Problem
from onevoice.models.text_model import text_model
from onevoice.prompts import phrase
from onevoice.settings import Settings, SettingsError
from onevoice.tools.after_call import SUMMARY, AfterCall, Findings
from onevoice.tools.json_text import json_object
from onevoice.tools.masking import mask_json
from onevoice.tools.parameters import valid_arguments

TOOL = "report_call"
TIME_LIMIT = 120.0  # seconds, on top of ONEVOICE_CHAT_TIMEOUT
LONGEST_SUMMARY = 4000  # characters
LONGEST_TRANSCRIPT = 100_000  # characters: some 100 minutes of talk


async def analyse(settings: Settings, asked: AfterCall, transcript: Sequence[str]) -> Findings:
    """One attempt. Raises `Problem`, whose message quotes neither the call nor a key."""
    context = llm.ChatContext()
    context.add_message(
        role="system", content=phrase("analysis_instructions", tool=TOOL, language=asked.language)
    )
    context.add_message(role="user", content="\n".join(_shortened(transcript)))
    schema = {"name": TOOL, "description": phrase("analysis_tool"), "parameters": asked.schema}
    tool, limit = llm.function_tool(_never_runs, raw_schema=schema), TIME_LIMIT + (settings.chat_timeout or 0)
    once = APIConnectOptions(max_retry=0, timeout=limit)
    try:
        async with asyncio.timeout(limit), http_context.open(), AsyncExitStack() as closing:
            model = text_model(settings, closing, asked.language)
            answer = await model.chat(
                chat_ctx=context, tools=[tool], tool_choice="required", conn_options=once
            ).collect()
    except (APIError, TimeoutError) as error:
        raise Problem(f"the text model failed ({failure_of(error)})") from None
    if not answer.tool_calls:
        raise Problem("the model did not call its tool")
    return read_answer(asked, mask_json(json_object(answer.tool_calls[0].arguments)))


def read_answer(asked: AfterCall, answer: Mapping[str, Any]) -> Findings:
    """Raises `Problem` if none of it can be used. A single value that does not fit is left out."""
    summary = answer.get(SUMMARY) if asked.summary else None
    if asked.summary and not (isinstance(summary, str) and summary.strip()):
        raise Problem("the model wrote no summary")
    fields, invalid = dict.fromkeys(asked.fields), []
    for name, each in asked.fields.items():
        try:
            fields[name] = valid_arguments({"properties": {name: each}}, {name: answer[name]}).get(name)
        except (KeyError, ValueError):
            invalid.append(name)
    if not summary and len(invalid) == len(fields):
        raise Problem("none of the model's values fitted its field")
    return Findings(summary and summary.strip()[:LONGEST_SUMMARY], fields, invalid)


def failure_of(error: Exception) -> str:
    """A server's own message can quote the key, or the request."""
    return f"HTTP {error.status_code}" if isinstance(error, APIStatusError) else type(error).__name__


def check_text_model(settings: Settings, user: str) -> None:
    """Sends nothing. Raises `SettingsError`, which says that `user` needs one, if the settings name none."""

    async def make() -> None:
        async with http_context.open(), AsyncExitStack() as closing:
            text_model(settings, closing)

    try:
        asyncio.run(make())
    except SettingsError as error:
        raise SettingsError(
            f"{user} needs a text model, at ONEVOICE_CHAT_URL or from the provider. {error}"
        ) from None


def _shortened(lines: Sequence[str]) -> list[str]:
    """A call's start has its reason, and its end has its outcome."""
    if sum(map(len, lines)) <= LONGEST_TRANSCRIPT:
        return list(lines)
    first, last = (
        sum(size <= LONGEST_TRANSCRIPT // 2 for size in accumulate(map(len, side)))
        for side in (lines, lines[::-1])
    )
    return [*lines[:first], phrase("analysis_gap"), *lines[len(lines) - last :]]


async def _never_runs(raw_arguments: dict[str, object]) -> None:
    raise NotImplementedError("only the tool's arguments are wanted")

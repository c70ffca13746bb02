"""Holds one scenario's call, in typed turns, through the real plugin and the router."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
from livekit.agents.utils import http_context
from livekit.agents.voice.run_result import mock_tools

import onevoice
from onevoice.definition import Definition
from onevoice.definition.yaml_file import Text, json_of
from onevoice.errors import Problem
from onevoice.journal.turns import by_turn
from onevoice.local.server import new_room
from onevoice.models.from_settings import CallModel, Models
from onevoice.router.entries import Entry, ToolStarted
from onevoice.scenarios.checks import Failure, check, check_call, shown
from onevoice.scenarios.outcome import Run, transcript
from onevoice.scenarios.schema import Scenario, Turn
from onevoice.scenarios.simulated import SimulatedCaller
from onevoice.scenarios.stand_ins import CannedTool, ScriptedMind
from onevoice.scenarios.tap import tapped, tapped_socket
from onevoice.session.agent_switcher import Persona

PATIENCE = 60.0  # seconds for a turn, on top of its tools' timeouts
SPEAKS = "the simulated caller speaks"


@dataclass(frozen=True)
class Stage:
    definition: Definition
    models: Models
    script: ScriptedMind | None = None
    caller: SimulatedCaller | None = None


async def hold(scenario: Scenario, stage: Stage) -> Run:
    """Stops at the first turn that fails, so that no tool runs in a call that has gone astray."""
    started, call = time.monotonic(), _Call(scenario, stage)
    async with (
        aiohttp.ClientSession(ws_response_class=tapped_socket(call.sent)) as http,
        http_context.open(),
        stage.models.opened(stage.definition, http) as models,
    ):
        failures = await call.hold([tapped(model, call.sent) for model in models])
    return Run(failures, call.transcript, time.monotonic() - started, call.said)


class _Call:
    def __init__(self, scenario: Scenario, stage: Stage) -> None:
        self._scenario, self._stage = scenario, stage
        self._entries: list[Entry] = []
        self._canned = {name: CannedTool(results) for name, results in scenario.results.items()}
        self._closed = asyncio.Event()
        self.sent: list[str] = []
        self.transcript: list[str] = []
        self.said: list[str] = []  # by a simulated caller

    async def hold(self, models: list[CallModel]) -> list[Failure]:
        session, scenario = self._session(models), self._scenario
        turns = scenario.turns
        if not turns or turns[0].caller:
            turns = [Turn.unwritten(scenario.place("turns" if turns else "goal")), *turns]
        try:
            for turn in turns:
                if failures := await self._take(session, turn):
                    return failures
            if self._stage.caller and (failures := await self._converse(session, self._stage.caller)):
                return failures
            return check_call(scenario.expect, self._entries) if scenario.expect else []
        finally:
            self.transcript = transcript(self._entries)
            await session.aclose()

    async def _converse(
        self, session: "onevoice.AgentSession[Any]", caller: SimulatedCaller
    ) -> list[Failure]:
        place = self._scenario.place("goal")
        while len(self.said) < self._scenario.max_turns and not by_turn(self._entries)[-1].ended:
            try:
                words = await caller.reply(self._entries)
            except Problem as problem:
                return [Failure(place, SPEAKS, str(problem))]
            if words is None:
                # Or a scenario that expects nothing to happen would pass with no call at all.
                return [] if self.said else [Failure(place, SPEAKS, "it hung up without a word")]
            self.said.append(words)
            turn = Turn.unwritten(place).model_copy(update={"caller": Text(words, place)})
            if failures := await self._take(session, turn):
                return failures
        return []

    def _session(self, models: list[CallModel]) -> "onevoice.AgentSession[Any]":
        scenario, definition = self._scenario, self._stage.definition
        first, *fallbacks = models
        number = str(scenario.caller_number) if scenario.caller_number else None
        call = onevoice.Call(new_room(), json_of(scenario.metadata), number)
        session = onevoice.AgentSession[Any](
            llm=first, fallbacks=fallbacks, rules=definition, call=call, transfer=_put_through
        )
        session.observe(self._entries.append)
        session.on("close", lambda _: self._closed.set())
        mock_tools(Persona, {name: partial(self._answer, name) for name in self._canned}, session=session)
        return session

    def _answer(self, name: Text) -> Any:
        runs = (entry.body for entry in reversed(self._entries) if isinstance(entry.body, ToolStarted))
        return self._canned[name].answer(next(run.arguments for run in runs if run.name == name))

    async def _take(self, session: "onevoice.AgentSession[Any]", turn: Turn) -> list[Failure]:
        if ended := by_turn(self._entries)[-1].ended:
            return [Failure(turn.place("caller"), "the caller speaks", f"the call had ended: {ended}")]
        if script := self._stage.script:
            script.responses.extend(turn.model)
        patience = PATIENCE + self._stage.models.slowest_turn
        patience += sum(rule.timeout for rule in self._stage.definition.rules.tools.values())
        try:
            async with asyncio.timeout(patience) as limit:
                await (
                    session.generate_reply(user_input=str(turn.caller)) if turn.caller else session.start()
                )
                await session.at_rest()
                if session.view.closed or session.end_reason:
                    await self._closed.wait()
        except Exception as error:  # the agent's own `record` function may raise anything
            cause = (
                f"nothing more after {patience:g} s"
                if limit.expired()
                else f"{type(error).__name__}: {error}"
            )
            return [Failure(turn.place(), "the turn ends" if turn.caller else "the call starts", cause)]
        happened = by_turn(self._entries)[-1]
        return [
            *check(self._scenario, turn, happened, self.sent, self._stage.definition.languages),
            *self._unused(),
        ]

    def _unused(self) -> Iterator[Failure]:
        for name, tool in self._canned.items():
            for arguments in tool.unanswered:
                yield Failure(
                    name.place, "a result that fits each call", f"none fits {shown(name, arguments)}"
                )
        if self._stage.script and self._stage.script.responses:
            place = self._stage.script.responses[0].place()
            yield Failure(place, "the model is asked for this response", "the turn was over before it")


async def _put_through(number: str) -> str:
    return "transferred"

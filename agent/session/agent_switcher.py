"""The agents of a call, and the changes between them.

From `AgentChanging` to `AgentChanged` the router asks for no reply. That lets the old agent's `on_exit`, the
tool that handed over and the new agent's `on_enter` all add to the one reply that follows.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import structlog
from livekit.agents import Agent, AgentTask, llm
from livekit.agents.beta.workflows import TaskGroup, WarmTransferTask

from onevoice.definition.model import Definition
from onevoice.livekit_internals.session import HookedSession
from onevoice.models.backend import UnsupportedModel
from onevoice.prompts import phrase
from onevoice.router import commands, entries, events
from onevoice.session.history_sync import HistorySync
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.router_loop import RouterLoop, new_id
from onevoice.session.speech_queue import SpeechQueue
from onevoice.session.tool_runner import ToolRunner
from onevoice.session.toolbox import Toolbox
from onevoice.tools.clock import with_now
from onevoice.tools.record import Record
from onevoice.tools.templates import TemplateError

ON_ENTER_WAIT = 1.0  # seconds that the reply waits for an `on_enter` that has neither spoken nor returned
TASK_GROUP_WAIT = 15.0  # a group has nothing to say itself, and may be summarising
_in_handoff = ContextVar("onevoice_in_handoff", default=False)  # on_exit inherits it; other tasks do not
log = structlog.get_logger(__name__)


class Persona(Agent):
    """An agent of the agent file. LiveKit keeps the id only of a subclass."""


def persona(definition: Definition, record: Record, name: str, now: datetime, facts: frozenset[str]) -> Agent:
    if not definition.personas:
        raise ValueError("start() needs an agent, since the session's rules have no prompt")
    name = name if name in definition.personas else definition.name
    prompt = definition.personas[name].prompt.render(with_now(record.shown(facts), now))
    return Persona(id=name, instructions=prompt, tools=list(definition.tools))


class AgentSwitcher:
    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        models: ModelSwitch,
        toolbox: Toolbox,
        runner: ToolRunner,
        history: HistorySync,
        speech: SpeechQueue,
        *,
        persona_named: Callable[[str], Agent],
        before_announcing: Callable[[], None],
    ) -> None:
        self._session, self._loop, self._models, self._toolbox = session, loop, models, toolbox
        self._runner, self._history, self._speech = runner, history, speech
        self._persona_named, self._before_announcing = persona_named, before_announcing
        self._reason: str | None = None  # of the handoff that is under way
        self._exiting = False  # the old agent's on_exit may be running
        self._changes = 0  # under way: an `on_enter` can begin the next before its own has ended
        self._entering: asyncio.Task[None] | None = None
        self._asked_for_speech = asyncio.Event()
        self._on_hold = False
        self._task_ids: WeakKeyDictionary[Agent, str] = WeakKeyDictionary()

    @property
    def in_on_exit(self) -> bool:
        return self._exiting and _in_handoff.get()

    def update(self, *, prompt: str | None = None, tools: list[llm.Tool] | None = None) -> None:
        """An agent has started, or has changed its own instructions or tools."""
        self._toolbox.update(prompt=prompt, tools=tools)
        if not self._loop.view.changing_agent:
            self._announce(self._loop.view.agent.agent)

    def expect_change(self) -> None:
        if self._entering:
            self._entering.cancel()
        self._loop.dispatch(events.AgentChanging())

    def speech_requested(self) -> None:
        self._asked_for_speech.set()

    @asynccontextmanager
    async def changing(self, new: Agent, *, awaited: bool, resumed: bool) -> AsyncIterator[None]:
        if awaited:
            self._models.check(new)
        # That task talks to the supervisor in a session of its own, while the caller hears music.
        hold = awaited and isinstance(new, WarmTransferTask)
        if hold and self._runner.current:
            await self._runner.heard()
        self.expect_change()
        if hold != self._on_hold:
            self._on_hold = hold
            self._loop.dispatch(events.CallerLeft() if hold else events.CallerReturned(first=True))
        if resumed:
            self._runner.task_ended(new)
        elif awaited:
            self._runner.task_starting(self._session.current_agent)
        self._history.agent_changing()
        self._changes, self._exiting, outside = self._changes + 1, True, _in_handoff.set(True)
        try:
            yield
        finally:
            _in_handoff.reset(outside)
            self._changes, self._exiting = self._changes - 1, False
            if not self._changes:
                self._announce_after_on_enter(resumed=resumed)

    def arrived(self, item: llm.AgentHandoff) -> None:
        reason, self._reason, self._exiting = self._reason, None, False
        reason = reason or ("code" if item.old_agent_id else "start")
        self._loop.log(entries.HandedOff(item.id, item.old_agent_id, item.new_agent_id, reason))

    def hand_off(self, command: commands.HandOff) -> None:
        current = self._session.current_agent
        try:
            agent = (
                self._persona_named(command.name) if command.name else self._runner.returned[command.run_id]
            )
            self._models.check(agent)
        except (TemplateError, UnsupportedModel, KeyError) as error:
            log.error("a handoff failed", target=command.name, cause=str(error))
            words = self._loop.view.language.phrases.say("transfer_failed")
            self._loop.dispatch(events.ReplyRequested(phrase("transfer_failed", words=words)))
            agent = current
        if agent is current:
            self._announce(self._loop.view.agent.agent)
        else:
            self._reason = command.reason
            self._session.update_agent(agent)

    def _announce_after_on_enter(self, *, resumed: bool) -> None:
        agent, on_enter = self._session.current_agent, self._session.on_enter_task

        async def announce() -> None:
            # An agent that is resumed goes on in its on_enter only if that is what awaited the task.
            if on_enter and not on_enter.done() and (not resumed or on_enter is resumer):
                speaks = asyncio.create_task(self._asked_for_speech.wait())
                wait = TASK_GROUP_WAIT if isinstance(agent, TaskGroup) else ON_ENTER_WAIT
                try:
                    await asyncio.wait([on_enter, speaks], timeout=wait, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    speaks.cancel()
            self._entering = None
            self._before_announcing()
            self._announce(agent.id)

        resumer = asyncio.current_task()
        self._asked_for_speech.clear()
        self._entering = self._loop.spawn(announce())

    def _announce(self, name: str) -> None:
        offer = self._toolbox.compose(name)
        self._models.configure()
        agent = self._session.current_agent
        task = self._task_ids.setdefault(agent, new_id()) if isinstance(agent, AgentTask) else ""
        self._loop.dispatch(replace(offer.agent, task=task, read_only_hints=self._session.read_only_hints))
        self._speech.hand_over()

"""Turns the router's crank: gives it events and the time, carries out its commands, and sets its timer."""

import asyncio
import contextvars
import secrets
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import structlog
from livekit.agents import Agent, AgentTask, llm
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.events import SpeechCreatedEvent
from livekit.plugins.openai import realtime

from onevoice.definition.model import Definition
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.entries import Body, Entry
from onevoice.router.router import Router
from onevoice.session.mirror import Mirror
from onevoice.session.private import Handle
from onevoice.session.provider import Provider
from onevoice.session.reading import Reading
from onevoice.session.runner import Runner
from onevoice.session.seam import RoutedModel
from onevoice.session.speaker import Speaker
from onevoice.session.toolbox import Toolbox
from onevoice.tools.call import Call
from onevoice.tools.languages import language_of
from onevoice.tools.record import Record

if TYPE_CHECKING:
    from onevoice.session.agent_session import AgentSession

log = structlog.get_logger(__name__)


class Driver:
    def __init__(
        self,
        session: "AgentSession[Any]",
        definition: Definition,
        models: Sequence[realtime.RealtimeModel],
        call: Call,
    ) -> None:
        self.session, self.definition, self.call = session, definition, call
        self._epoch = time.time() - time.monotonic()  # entries get the wall's time, which must never jump
        self.record = Record(session.record)
        self.reading: Reading | None = None
        rules = definition.rules
        self.router = Router(
            rules,
            self.record,
            self._references,
            [language_of(rules.language)],
            seed=secrets.token_hex(10),
            now=self.now,
        )
        self.toolbox = Toolbox(definition)
        self.speaker = Speaker(self._offer, self.dispatch)
        self.provider = Provider(models, self, self.speaker, self.toolbox, rules.limits.socket_quiet)
        self.model: RoutedModel = RoutedModel(self)
        self.runner = Runner(self)
        self.mirror = Mirror(self)
        self.observers: list[Callable[[Entry], None]] = [self.mirror.observe]
        self.handlers: dict[type[commands.Command], Callable[[Any], object]] = {
            commands.Log: lambda c: self._publish(c.entry),
            commands.Play: lambda c: self.speaker.play(c.item_id),
            commands.Discard: lambda c: self.speaker.discard(c.item_id),
            commands.StopPlayback: lambda _: self.speaker.hush(),
            commands.MuteInput: lambda c: setattr(self, "deaf", c.muted),
            commands.Replied: lambda _: self.finish_handles(),
            commands.RunTool: self.runner.start,
            commands.CancelTool: lambda c: self.runner.cancel(c.run_id),
            commands.ResumeTool: lambda c: self.runner.wake(c.run_id),
        }
        self.deaf = False
        self.stopped = False
        self._context = contextvars.copy_context()
        self._events: deque[events.Event] = deque()
        self._timer: tuple[float, asyncio.TimerHandle] | None = None
        self._handles: list[Handle] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._task_ids: WeakKeyDictionary[Agent, str] = WeakKeyDictionary()
        self._moved = asyncio.Event()

    @property
    def now(self) -> float:
        return self._epoch + time.monotonic()

    @property
    def agent(self) -> str:
        return self.router.view.agent.agent

    def new_id(self) -> str:
        return secrets.token_hex(12)

    def begin(self, started: events.Started) -> None:
        self.take_context()
        self.choose_models()
        self.dispatch(events.AgentChanging())
        self.dispatch(started)

    def choose_models(self) -> None:
        models = self.provider.models
        self.dispatch(
            events.ModelsChosen(tuple(Abilities(m.capabilities.user_transcription) for m in models))
        )

    def take_context(self) -> None:
        """From now on, tools see the context variables of the code that calls this."""
        self._context = contextvars.copy_context()

    def dispatch(self, event: events.Event) -> None:
        if not self.stopped:
            self._events.append(event)
            if len(self._events) == 1:
                # In the call's own context, so that nothing started from here passes for a tool's code.
                self._context.copy().run(self._work)

    def log(self, body: Body) -> None:
        self._publish(Entry.of(body, self.now, self.router.view.turn, self.agent))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def configure(self) -> None:
        """The agent has changed its own instructions or tools."""
        if not self.router.view.changing_agent:
            self.cast(self.agent)

    def cast(self, agent: str) -> None:
        offer = self.toolbox.compose(agent)
        self.provider.configure()
        active = self.session.current_agent
        task = self._task_ids.setdefault(active, self.new_id()) if isinstance(active, AgentTask) else ""
        self.dispatch(replace(offer.cast, task=task))
        self.speaker.hand_over()

    def new_handle(self, handle: Handle | None = None) -> Handle:
        """A handle that is done when the caller has heard all that is owed."""
        handle = handle or Handle(self.new_id(), self.session.interrupt)
        self._handles.append(handle)
        if self.router.view.closed:
            self.finish_handles()
        return handle

    def add_to_handles(self, item: llm.ChatItem) -> None:
        for handle in self._handles[:1]:
            handle.add([item])

    def finish_handles(self, *, interrupted: bool = False) -> None:
        handles, self._handles = self._handles, []
        for handle in handles:
            handle.finish(interrupted=interrupted)

    async def until(self, holds: Callable[[], bool]) -> None:
        while not holds() and not self.stopped:
            self._moved.clear()
            await self._moved.wait()

    async def at_rest(self) -> None:
        await self.until(lambda: self.router.view.resting or self.router.view.closed)

    async def aclose(self) -> None:
        self.stopped = True
        self._moved.set()
        self._set_timer(None)
        self.finish_handles(interrupted=True)
        for task in self._tasks - {asyncio.current_task()}:
            task.cancel()
        await asyncio.gather(self.runner.aclose(), self.provider.aclose())

    def relay(self, name: str, event: object) -> None:
        self.model.seam.emit(name, event)

    def can_voice_text(self) -> bool:
        output = self.session.output
        return not (output.audio and output.audio_enabled) or bool(
            self.session.tts or self.session.current_agent.tts
        )

    def _work(self) -> None:
        try:
            while self._events:
                for command in self.router.handle(self._events[0], self.now):
                    self.handlers.get(type(command), self.provider.carry_out)(command)
                self._events.popleft()
        except Exception:
            # The state can no longer be trusted, and the caller must not be left in silence.
            log.exception("the router failed")
            self._events.clear()
            if not self.router.view.closed:
                with suppress(Exception):
                    self.router.handle(events.Closed(), self.now)
                self.session.ending.hang_up("internal_error", apologise=True)
        self._set_timer(self.router.view.deadline)
        self._moved.set()
        self.show_state()

    def show_state(self) -> None:
        state = self.session.agent_state
        if state == "listening" and self.router.view.playing:
            return  # its end is about to be reported, and a room can get two quick changes in the wrong order
        if state in ("listening", "thinking") and (state == "thinking") != self.router.view.thinking:
            self.session.show_state("thinking" if self.router.view.thinking else "listening")

    def _set_timer(self, deadline: float | None) -> None:
        # A timer that is early is simply set again, so most events leave it alone.
        if self._timer and (deadline is None or deadline < self._timer[0]):
            self._timer[1].cancel()
            self._timer = None
        if deadline is not None and self._timer is None:
            self._timer = (
                deadline,
                asyncio.get_running_loop().call_later(deadline - self.now, self._tick, deadline),
            )

    def _tick(self, due: float) -> None:
        self._timer = None
        if self.now - due > 0.5:
            self._set_timer(self.now + 0.05)  # the loop was blocked: first hear what came meanwhile
        else:
            session = self.session
            occupied = not session.input.audio_enabled or "speaking" in (
                session.agent_state,
                session.user_state,
            )
            self.dispatch(events.TimePassed(line_in_use=occupied))

    def _publish(self, entry: Entry) -> None:
        for observer in self.observers:
            try:
                observer(entry)
            except Exception:
                log.exception("an observer failed", kind=entry.kind)

    def _references(self, facts: frozenset[str], agent: str) -> dict[str, str]:
        return self.reading.references(facts, agent) if self.reading else {}

    def _offer(self, generation: llm.GenerationCreatedEvent) -> SpeechHandle | None:
        created: list[SpeechCreatedEvent] = []
        self.session.on("speech_created", note := lambda event: created.append(event))
        self.model.seam.emit("generation_created", generation)
        self.session.off("speech_created", note)
        return created[0].speech_handle if created else None

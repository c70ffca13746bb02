"""LiveKit's AgentSession, behind the router."""

import asyncio
import copy
import inspect
import secrets
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import NOT_GIVEN, Agent, AgentTask, NotGivenOr, RunResult, get_job_context
from livekit.agents import llm as lk
from livekit.agents.utils import is_given
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.events import CloseReason, ConversationItemAddedEvent

from onevoice import definition as definitions
from onevoice.definition.library import library_of
from onevoice.definition.model import Definition
from onevoice.observability.traces import Traces
from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.entries import Entry
from onevoice.router.items import Item
from onevoice.session import exits, items, lookahead
from onevoice.session.cast import Cast
from onevoice.session.driver import Driver
from onevoice.session.ending import Ending
from onevoice.session.greeting import greet
from onevoice.session.line import NOBODY, Line
from onevoice.session.private import Handle, HookedSession, Userdata, room_options
from onevoice.session.reading import Reading
from onevoice.session.runner import Folded
from onevoice.session.seam import routable
from onevoice.tools.call import Call, running_in
from onevoice.tools.frontend import FrontendError, Outcome
from onevoice.tools.json_text import json_object
from onevoice.tools.languages.speech_acts import is_holding
from onevoice.tools.record import Record
from onevoice.tools.templates import TemplateError
from onevoice.worker.chat import EarlyChat

LONGEST_TEXT = 4000  # characters in a typed turn
RECORD_WAIT = 10.0  # seconds
_in_handoff = ContextVar("onevoice_in_handoff", default=False)  # on_exit inherits it; other tasks do not
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class Earlier:
    """What a journal has kept of this call, or of an earlier one that it continues."""

    history: tuple[Item, ...]
    checkpoint: Mapping[str, Any]
    same_call: bool = True
    restore_record: Callable[[Record], None] | None = None


class AgentSession(HookedSession[Userdata]):
    """Takes all of LiveKit's arguments. `rules` is an agent file or folder, which then needs no prompt."""

    def __init__(
        self,
        *,
        llm: object = NOT_GIVEN,
        rules: str | Path | Definition | None = None,
        fallbacks: Sequence[object] = (),
        call: Call | None = None,
        **options: Any,
    ) -> None:
        definition = rules if isinstance(rules, Definition) else _load(rules)
        if "user_away_timeout" in options:
            limits = replace(definition.rules.limits, silence=options["user_away_timeout"])
            definition = replace(definition, rules=replace(definition.rules, limits=limits))
        self._spares = [model for fallback in fallbacks for model in routable(fallback)]
        self._own_models = routable(llm) if is_given(llm) else []
        self.driver = driver = Driver(
            self, definition, [*self._own_models, *self._spares], call or _call_of_job()
        )
        self.line, self._cast = Line(driver), Cast(driver, self._own_models, self._spares)
        self.ending = Ending(driver, self.line)
        self._has_rules, self._guarded = rules is not None, False
        self._opening: str | None = None
        self._ringing = False
        driver.observers.append(Traces(driver.call.id).observe)
        if toolsets := definition.toolsets():
            options["tools"] = [*(options.get("tools") or ()), *toolsets]
        super().__init__(llm=driver.model, **options)
        self.on("conversation_item_added", self._item_added)
        self.on("agent_state_changed", lambda _: asyncio.get_running_loop().call_soon(driver.show_state))

    # Onevoice's own

    def observe(self, observer: Callable[[Entry], None]) -> None:
        """Has `observer` called with each entry of the call's account. It must not block."""
        self.driver.observers.append(observer)

    def before_write(self, record_intent: Callable[[], Awaitable[None]]) -> None:
        """Awaited before each write starts. If it raises, the write is refused aloud."""
        self.driver.runner.before_write = record_intent

    @property
    def facts(self) -> frozenset[str]:
        return self.driver.router.view.facts

    def record(self) -> Any:
        try:
            return self.userdata
        except ValueError:
            return {}

    async def ask_frontend(self, method: str, payload: Mapping[str, Any]) -> str:
        if self.line.frontend is None:
            raise FrontendError(method, Outcome.NO_FRONTEND)
        return await self.line.frontend.ask(method, payload)

    # LiveKit's

    async def start(
        self,
        agent: Agent | None = None,
        *,
        room: NotGivenOr[rtc.Room] = NOT_GIVEN,
        earlier: Earlier | None = None,
        answered: Awaitable[object] | None = None,
        may_retry: bool = False,
        **options: Any,
    ) -> Any:
        """With no `agent`, the agent file's own takes the call. Until `answered`, the line is ringing.

        If that agent cannot start, the caller gets the apology, unless another job `may_retry`.
        """
        driver = self.driver
        driver.toolbox.may_hang_up = own = agent is None
        unfit = False
        try:
            agent = await self._prepare(agent, earlier)
        except Exception as error:
            hopeless = not may_retry or isinstance(error, TemplateError | TimeoutError)
            if not (own and is_given(room) and hopeless):
                raise
            # A caller is on the line, and must be told.
            log.exception(
                "the call could not start", cause=str(error) if isinstance(error, TemplateError) else None
            )
            agent, earlier, unfit = Agent(instructions=""), None, True
            driver.dispatch(events.Closed())
        self._cast.route(agent)
        binding = await self._join(room, options) if is_given(room) else None
        earlier = earlier or Earlier((), {})
        checkpoint = Checkpoint.load(earlier.checkpoint) if earlier.checkpoint else None
        driver.begin(events.Started(earlier.history, checkpoint, earlier.same_call))
        if answered is not None:
            driver.dispatch(events.CallerLeft())
            driver.deaf = self._ringing = True
        # The session host would let any participant read the prompt and the tools' results.
        result = await super().start(agent, room=room, **{"session_host": False, "record": False, **options})
        if binding:
            driver.spawn(binding())
        if unfit:
            self.ending.hang_up("start_failed", apologise=True)
        elif answered is not None:
            driver.spawn(self._greet_when(answered))
        return result

    def run(self, **options: Any) -> RunResult[Any]:
        self.driver.take_context()  # which holds a test's mocks
        return super().run(**options)

    def generate_reply(
        self,
        *,
        user_input: NotGivenOr[str | lk.ChatMessage] = NOT_GIVEN,
        instructions: Any = NOT_GIVEN,
        tool_choice: NotGivenOr[lk.ToolChoice] = NOT_GIVEN,
        **_: Any,
    ) -> SpeechHandle:
        driver = self.driver
        told = (
            ""
            if not instructions
            else instructions
            if isinstance(instructions, str)
            else instructions.render(modality="audio")
        )
        typed = (
            (user_input if isinstance(user_input, str) else user_input.text_content) if user_input else None
        )
        if driver.runner.current:
            # Only the caller may speak as the caller, or a tool could give its own consent.
            return self._fold("\n".join(filter(None, [typed, told])) or phrase("reply_now"))
        choice = tool_choice["function"]["name"] if isinstance(tool_choice, dict) else tool_choice or None
        if typed:
            return self._typed(typed[:LONGEST_TEXT], told, choice)
        return self._request(events.ReplyRequested(told or phrase("reply_now"), tool_choice=choice))

    def say(
        self,
        text: str | AsyncIterable[str],
        *,
        audio: NotGivenOr[AsyncIterable[rtc.AudioFrame]] = NOT_GIVEN,
        allow_interruptions: NotGivenOr[bool] = NOT_GIVEN,
        add_to_chat_ctx: bool = True,
    ) -> SpeechHandle:
        in_tool, required = self.driver.runner.current is not None, allow_interruptions is False
        voiced = self.driver.can_voice_text() and not (in_tool or required)
        if is_given(audio) or voiced or not isinstance(text, str):
            return super().say(
                text, audio=audio, allow_interruptions=allow_interruptions, add_to_chat_ctx=add_to_chat_ctx
            )
        if required:
            handle = self._fold(phrase("reply_now")) if in_tool else self._request(None)
            self.driver.dispatch(events.ReplyRequested(required=text))
            return handle
        if run := self.driver.runner.current:
            run.fillers += [phrase("say", words=text)] if is_holding(text) else []
            return self._fold(phrase("say", words=text))
        return self._request(events.ReplyRequested(words=text, tool_choice="none"))

    def interrupt(self, *, force: bool = False) -> asyncio.Future[None]:
        stopped = super().interrupt(force=force)
        if not self.driver.runner.current:
            self.driver.finish_handles(interrupted=True)
            self.driver.dispatch(events.Interrupted())
        return stopped

    def update_agent(self, agent: Agent) -> None:
        if run := self.driver.runner.current:
            run.next_agent = agent  # as if the tool had returned it
        else:
            self.driver.dispatch(events.AgentChanging())
            super().update_agent(agent)

    def shutdown(self, *, drain: bool = True) -> None:
        driver = self.driver
        if (drain or driver.runner.origin) and not driver.router.view.resting:
            driver.new_handle().add_done_callback(lambda _: HookedSession.shutdown(self, drain=drain))
        else:
            super().shutdown(drain=drain)

    async def drain(self) -> None:
        await self.driver.runner.heard()
        await super().drain()

    async def aclose(self) -> None:
        if run := self.driver.runner.current:
            await self.driver.runner.heard()
            self.driver.runner.release(run)
        await super().aclose()

    @asynccontextmanager
    async def changing_agent(self, new: Agent, *, resumed: bool) -> AsyncIterator[None]:
        driver = self.driver
        driver.dispatch(events.AgentChanging())
        if resumed:
            driver.runner.reclaim()
        else:
            self._cast.route(new)
            if isinstance(new, AgentTask):
                driver.runner.lend()
        driver.model.seam.known = set()
        self._cast.leaving, outside = True, _in_handoff.set(True)
        try:
            yield
        finally:
            _in_handoff.reset(outside)
            self._cast.leaving = False
            # Two turns of the loop let on_enter ask for its speech, which then joins the one reply.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            self._greet()
            driver.cast(self.current_agent.id)

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        return self.ending.closing(reason)

    async def _prepare(self, agent: Agent | None, earlier: Earlier | None) -> Agent:
        driver, definition = self.driver, self.driver.definition
        await asyncio.gather(asyncio.wait_for(self._load_record(), RECORD_WAIT), self._load_knowledge())
        if earlier and earlier.restore_record:
            earlier.restore_record(driver.record)
        checkpoint = earlier.checkpoint if earlier and earlier.same_call else {}
        agent = agent or self._cast.persona(checkpoint.get("agent", definition.name))
        if definition.greeting and not checkpoint:
            self._opening = definition.greeting.render(driver.record.fields())
        return agent

    def _greet(self) -> None:
        if self._opening and not self._ringing and (greeting := self.driver.definition.greeting):
            text, self._opening = self._opening, None
            greet(self.driver, greeting, text)

    async def _greet_when(self, answered: Awaitable[object]) -> None:
        await answered
        self.driver.deaf = self._ringing = False
        self._greet()
        self.driver.dispatch(events.CallerReturned(first=True))

    async def _join(self, room: rtc.Room, options: dict[str, Any]) -> Callable[[], Any] | None:
        """Returns what will bind the caller, unless the options already name one."""
        if not room.isconnected() and (job := get_job_context(required=False)):
            await job.connect()  # LiveKit would, but too late for options that name a participant
        options["room_options"] = chosen = room_options(options)
        self.line.join(room, chosen.participant_identity or None)
        if chosen.participant_identity:
            return None
        chat = None
        if text_input := chosen.get_text_input_options():
            with suppress(ValueError):  # the worker's own code reads the chat
                chat = EarlyChat(room, text_input)
        chosen.participant_identity, chosen.text_input = NOBODY, False
        return lambda: self.line.bind_caller(chat)

    async def _load_record(self) -> None:
        driver, load = self.driver, self.driver.definition.record
        with suppress(ValueError):
            if self.userdata is not None:
                return
        if load is None:
            if self._has_rules:
                self.userdata = copy.deepcopy(dict(driver.call.metadata))  # type: ignore[assignment]
            return
        running_in.set(driver.call)
        record = (
            load(driver.call)
            if inspect.iscoroutinefunction(load)
            else await asyncio.to_thread(load, driver.call)
        )
        self.userdata = await record if inspect.isawaitable(record) else record

    async def _load_knowledge(self) -> None:
        driver, definition = self.driver, self.driver.definition
        if definition.knowledge:
            library = await asyncio.to_thread(library_of, definition)
            driver.reading = Reading(library, definition, driver.record, driver.log)
            lookahead.attach(driver)

    def _typed(self, text: str, instructions: str, choice: str | None) -> Handle:
        driver, item_id = self.driver, self.driver.new_id()
        driver.finish_handles(interrupted=True)
        driver.mirror.typed(item_id, text)
        handle = self._request(None)
        driver.dispatch(events.CallerTyped(item_id, text, instructions=instructions, tool_choice=choice))
        return handle

    def _request(self, event: events.ReplyRequested | None) -> Handle:
        handle = self.driver.new_handle()
        self.watch(handle)
        if event:
            self.driver.dispatch(event)
        if self._cast.leaving and _in_handoff.get():
            handle.finish()  # on_exit is holding up the very reply that it would wait for
        return handle

    def _fold(self, speech: str) -> Handle:
        driver, run = self.driver, self.driver.runner.current
        if run:
            run.speech.append(speech)
        if not self._guarded and (job := get_job_context(required=False)):
            self._guarded = True
            exits.guard(job, driver)
        return driver.new_handle(Folded(driver.new_id(), driver.runner))

    def _item_added(self, event: ConversationItemAddedEvent) -> None:
        item, driver = event.item, self.driver
        if isinstance(item, lk.AgentHandoff):
            self._cast.arrived(item)
        elif isinstance(item, lk.ChatMessage):
            driver.model.seam.known.add(item.id)
            if item.role == "assistant":
                driver.add_to_handles(item)
                if utterance := driver.speaker.utterances.get(item.id):
                    utterance.played_out = not item.interrupted
                    # Unless it paces the transcript, LiveKit keeps words that never played.
                    item.content = [utterance.outcome(interrupted=item.interrupted).heard]
                elif said := items.from_livekit(item):
                    driver.dispatch(events.HistoryEdited((replace(said, required_facts=self.facts),)))


def _load(rules: str | Path | None) -> Definition:
    return Definition() if rules is None else definitions.load(rules, needs_prompt=False)


def _call_of_job() -> Call:
    job = get_job_context(required=False)
    return Call(job.job.id, json_object(job.job.metadata)) if job else Call(f"call_{secrets.token_hex(8)}")

"""LiveKit's AgentSession, behind the router. It joins the parts of a session, and is their public face."""

import asyncio
import copy
import inspect
import secrets
from collections.abc import AsyncIterable, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import NOT_GIVEN, Agent, APIConnectOptions, NotGivenOr, RunResult, get_job_context
from livekit.agents import llm as lk
from livekit.agents.utils import is_given
from livekit.agents.voice import SpeechHandle
from livekit.agents.voice.agent_session import SessionConnectOptions
from livekit.agents.voice.events import CloseReason, ConversationItemAddedEvent

from onevoice import definition as definitions
from onevoice.definition.model import Definition
from onevoice.livekit_internals import HookedSession, Userdata, room_options
from onevoice.models.backend import UnsupportedModel
from onevoice.models.families import models_in, session_options
from onevoice.observability.traces import Traces
from onevoice.router import commands, events
from onevoice.router.entries import Body, Entry
from onevoice.router.router import Router
from onevoice.session.agent_switcher import AgentSwitcher, persona
from onevoice.session.caller_turns import CallerTurns
from onevoice.session.ending import Ending
from onevoice.session.greeting import Greeting
from onevoice.session.history_sync import HistorySync
from onevoice.session.knowledge import CallKnowledge
from onevoice.session.look_ahead import LookAhead
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.resume import ResumeState
from onevoice.session.room_side import NOBODY, RoomSide
from onevoice.session.routed_model import RoutedModel
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue, has_audio_output
from onevoice.session.speech_requests import SpeechRequests
from onevoice.session.tool_runner import ToolRunner
from onevoice.session.toolbox import Function, Toolbox
from onevoice.tools.builtin import SEARCH_KNOWLEDGE
from onevoice.tools.call import Call, current_call, running_in
from onevoice.tools.frontend import FrontendError, Outcome
from onevoice.tools.json_text import json_object
from onevoice.tools.languages import language_of
from onevoice.tools.record import Record
from onevoice.tools.templates import TemplateError

RECORD_WAIT = 10.0  # seconds
log = structlog.get_logger(__name__)


class AgentSession(HookedSession[Userdata]):
    """Takes all of LiveKit's arguments. `rules` is an agent file or folder, which then needs no prompt.

    `transfer` puts the caller through to a number, and returns "transferred" or why not.
    """

    def __init__(
        self,
        *,
        llm: object = NOT_GIVEN,
        rules: str | Path | Definition | None = None,
        fallbacks: Sequence[object] = (),
        call: Call | None = None,
        transfer: Callable[[str], Awaitable[str]] | None = None,
        **options: Any,
    ) -> None:
        self.definition = definition = _definition(rules, options)
        self.record = Record(self._userdata_or_empty)
        self._has_rules, self._transfer, self._ringing = rules is not None, transfer, False
        own_models, options = session_options(llm, options)
        self._knowledge = CallKnowledge(definition, self.record, self.log)
        self._router_loop = loop = RouterLoop(
            self._make_router,
            carry_out=self._carry_out,
            after_events=self._show_thinking,
            line_in_use=self._line_in_use,
        )
        self.view = loop.view
        self._toolbox = toolbox = Toolbox(definition, {SEARCH_KNOWLEDGE: self._search_knowledge})
        self._room_side = room = RoomSide(self, loop, toolbox, definition.rules, call or _call_of_job())
        self._handles = handles = ReplyHandles(loop.view, self.interrupt)
        self._speech = speech = SpeechQueue(self, loop, lambda played: self._turns.speech_played(played))
        self._look_ahead = LookAhead(loop, self._knowledge, definition.rules)
        self._models = models = ModelSwitch(
            self,
            loop,
            speech,
            toolbox,
            self._look_ahead,
            definition.rules,
            models=own_models,
            fallbacks=[model for fallback in fallbacks for model in models_in(fallback)],
        )
        self._runner = runner = ToolRunner(self, loop, toolbox, speech, handles, lambda: self.call)
        self._history_sync = history = HistorySync(self, loop, models, speech, handles)
        self._turns: CallerTurns = CallerTurns(self, loop, models, history)
        self._greeting = Greeting(self, loop, models, speech)
        self._agents = agents = AgentSwitcher(
            self,
            loop,
            models,
            toolbox,
            runner,
            history,
            speech,
            persona_named=lambda name: persona(definition, self.record, name),
            before_announcing=self._greet,
        )
        self._ending = Ending(self, loop, models, runner, speech, handles, room, definition)
        self._requests = SpeechRequests(
            self, loop, runner, handles, agents, history, self._turns, self._ending
        )
        for observer in (history.observe, handles.observe, Traces(room.call.id).observe):
            loop.observe(observer)

        if toolsets := definition.toolsets():
            options["tools"] = [*(options.get("tools") or ()), *toolsets]
        # The router retries, and knows when to move to a fallback instead.
        once = APIConnectOptions(max_retry=0, timeout=definition.rules.limits.response_stall)
        options.setdefault("conn_options", SessionConnectOptions(llm_conn_options=once))
        super().__init__(
            RoutedModel(self, loop.view, models, agents, history, speech), self._turns, **options
        )
        self.on("conversation_item_added", self._item_added)
        self.on("agent_state_changed", lambda _: asyncio.get_running_loop().call_soon(self._show_thinking))
        self.on("user_state_changed", self._turns.user_state_changed)
        self.on("user_input_transcribed", self._turns.transcribed)

    # Onevoice's own

    @property
    def call(self) -> Call:
        return replace(self._room_side.call, saved=self.record.saved)

    @property
    def facts(self) -> frozenset[str]:
        return self.view.facts

    @property
    def functions(self) -> Mapping[str, Function]:
        """The active agent's tools, with the built-in ones."""
        return self._toolbox.functions

    @property
    def callers(self) -> Sequence[str]:
        """Each identity that the caller has had, with the present one last."""
        return self._room_side.callers

    @property
    def signals(self) -> list[dict[str, Any]]:
        return self._room_side.signals

    @property
    def end_reason(self) -> str | None:
        return self._ending.reason

    def observe(self, observer: Callable[[Entry], None]) -> None:
        """Has `observer` called with each entry of the call's account. It must not block."""
        self._router_loop.observe(observer)

    def before_write(self, record_intent: Callable[[], Awaitable[None]]) -> None:
        """Awaited before each write starts. If it raises, the write is refused aloud."""
        self._runner.before_write(record_intent)

    def before_signal(self, record: Callable[[], Awaitable[bool]]) -> None:
        """Awaited before each signal leaves. It returns False if that is no longer this job's to send."""
        self._room_side.before_signal(record)

    @property
    def input_muted(self) -> bool:
        return self._models.muted

    def dispatch(self, event: events.Event) -> None:
        """Tells the router of something that only the worker sees, such as a key or a reloaded page."""
        self._router_loop.dispatch(event)

    def log(self, body: Body) -> None:
        self._router_loop.log(body)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Runs it until the call ends."""
        self._router_loop.spawn(work)

    async def at_rest(self) -> None:
        """Returns when the caller has heard all that is owed, or the call has ended."""
        await self._router_loop.at_rest()

    def follow_caller(self, identity: str) -> None:
        self._room_side.follow(identity)
        self.room_io.set_participant(identity)

    def hang_up(self, reason: str) -> None:
        self._ending.hang_up(reason)

    def caller_gone(self, reason: str) -> None:
        self._ending.caller_gone(reason)

    async def ask_frontend(self, method: str, payload: Mapping[str, Any]) -> str:
        if self._room_side.frontend is None:
            raise FrontendError(method, Outcome.NO_FRONTEND)
        return await self._room_side.frontend.ask(method, payload)

    # LiveKit's

    async def start(
        self,
        agent: Agent | None = None,
        *,
        room: NotGivenOr[rtc.Room] = NOT_GIVEN,
        earlier: ResumeState | None = None,
        answered: Awaitable[object] | None = None,
        may_retry: bool = False,
        **options: Any,
    ) -> Any:
        """With no `agent`, the agent file's own takes the call. Until `answered`, the line is ringing.

        If that agent cannot start, the caller gets the apology, unless another job `may_retry`.
        """
        loop, earlier = self._router_loop, earlier or ResumeState()
        own, unfit = agent is None, False
        self._room_side.restore(earlier)
        if is_given(room):
            options["room_options"] = room_options(options)
        try:
            agent = await self._prepare(agent, earlier)
            self._models.check(agent)
            if has_audio_output(self) or (
                is_given(room) and options["room_options"].get_audio_output_options()
            ):
                self._models.check_voices(agent)
        except Exception as error:
            explained = isinstance(error, TemplateError | UnsupportedModel)
            if not (
                own and is_given(room) and (explained or isinstance(error, TimeoutError) or not may_retry)
            ):
                raise
            # A caller is on the line, and must be told.
            log.exception("the call could not start", cause=str(error) if explained else None)
            agent, earlier, unfit = Agent(instructions=""), ResumeState(), True
            loop.dispatch(events.Closed())
        self._models.choose(agent)
        if is_given(room):
            await self._room_side.join(room, options["room_options"])
        loop.take_context()
        loop.dispatch(events.AgentChanging())
        loop.dispatch(events.Started(earlier.history, earlier.checkpoint, earlier.same_call))
        if answered is not None:
            loop.dispatch(events.CallerLeft())
            self._ringing = True
            self._models.mute()
        # The session host would let any participant read the prompt and the tools' results.
        result = await super().start(agent, room=room, **{"session_host": False, "record": False, **options})
        if is_given(room) and options["room_options"].participant_identity == NOBODY:
            loop.spawn(self._room_side.bind_caller())
        if unfit:
            self._ending.hang_up("start_failed", apologise=True)
        elif answered is not None:
            loop.spawn(self._greet_when(answered))
        await loop.until(lambda: not self.view.changing_agent)
        return result

    def run(self, **options: Any) -> RunResult[Any]:
        self._router_loop.take_context()  # which holds a test's mocks
        return super().run(**options)

    def generate_reply(
        self,
        *,
        user_input: NotGivenOr[str | lk.ChatMessage] = NOT_GIVEN,
        instructions: Any = NOT_GIVEN,
        tool_choice: NotGivenOr[lk.ToolChoice] = NOT_GIVEN,
        **_: Any,
    ) -> SpeechHandle:
        if instructions and not isinstance(instructions, str):
            instructions = instructions.render(modality="audio")
        typed = user_input.text_content if isinstance(user_input, lk.ChatMessage) else user_input
        choice = tool_choice["function"]["name"] if isinstance(tool_choice, dict) else tool_choice or None
        return self._requests.reply(typed or "", instructions or "", choice)

    def say(
        self,
        text: str | AsyncIterable[str],
        *,
        audio: NotGivenOr[AsyncIterable[rtc.AudioFrame]] = NOT_GIVEN,
        allow_interruptions: NotGivenOr[bool] = NOT_GIVEN,
        add_to_chat_ctx: bool = True,
    ) -> SpeechHandle:
        if isinstance(text, str) and not is_given(audio):
            required = allow_interruptions is False
            if handle := self._requests.say(text, required=required, remembered=add_to_chat_ctx):
                return handle
        self._agents.speech_requested()
        return super().say(
            text, audio=audio, allow_interruptions=allow_interruptions, add_to_chat_ctx=add_to_chat_ctx
        )

    def interrupt(self, *, force: bool = False) -> asyncio.Future[None]:
        stopped = super().interrupt(force=force)
        if not self._runner.current:
            self._handles.finish(interrupted=True)
            self.dispatch(events.Interrupted())
        return stopped

    def update_agent(self, agent: Agent) -> None:
        if run := self._runner.current:
            run.next_agent = agent  # as if the tool had returned it
        else:
            self._models.check(agent)
            self._agents.expect_change()
            super().update_agent(agent)

    def shutdown(self, *, drain: bool = True) -> None:
        if (drain or self._runner.origin) and not self.view.resting:
            self._handles.new().add_done_callback(lambda _: HookedSession.shutdown(self, drain=drain))
        else:
            super().shutdown(drain=drain)

    async def drain(self) -> None:
        await self._runner.heard()
        await super().drain()

    async def aclose(self) -> None:
        if run := self._runner.current:
            await self._runner.heard()
            self._runner.release(run)
        await super().aclose()

    # The hooks of `HookedSession`

    def changing_agent(
        self, new: Agent, *, awaited: bool, resumed: bool
    ) -> AbstractAsyncContextManager[None]:
        return self._agents.changing(new, awaited=awaited, resumed=resumed)

    def agent_starting(self, agent: Agent) -> None:
        self._models.agent_starting(agent)

    def check_model(self, model: object, agent: Agent) -> None:
        self._models.check(agent, model)

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        return self._ending.closing(reason)

    # The router

    def _make_router(self, now: float) -> Router:
        rules, references = self.definition.rules, self._knowledge.references
        languages = [language_of(rules.language)]
        return Router(rules, self.record, references, languages, seed=secrets.token_hex(10), now=now)

    def _carry_out(self, command: commands.Command) -> None:
        match command:
            case commands.ModelCommand():
                self._models.carry_out(command)
            case commands.Play():
                self._speech.play(command.item_id)
            case commands.Discard():
                self._speech.discard(command.item_id)
            case commands.StopPlayback():
                self._speech.stop()
            case commands.MuteInput():
                self._models.mute(command.muted)
            case commands.Replied():
                self._handles.finish()
            case commands.RunTool():
                self._runner.start(command)
            case commands.CancelTool():
                self._runner.cancel(command.run_id)
            case commands.ResumeTool():
                self._runner.resume(command.run_id)
            case commands.HandOff():
                self._agents.hand_off(command)
            case commands.Dial():
                self.spawn(self._dial(command))
            case commands.HangUp():
                self._ending.hang_up(command.reason, apologise=command.apologise)
            case commands.SendSignal():
                self._room_side.send(command.signal_id, command.name, command.payload)
            case commands.WithdrawSignal():
                self._room_side.withdraw(command)
            case commands.AnswerPage():
                self._room_side.answer_page(command)
            case _:
                raise TypeError(f"the session cannot carry out {type(command).__name__}")

    def _line_in_use(self) -> bool:
        return not self.input.audio_enabled or "speaking" in (self.agent_state, self.user_state)

    def _show_thinking(self) -> None:
        state = self.agent_state
        if state == "listening" and self.view.playing:
            return  # its end is about to be reported, and a room can get two quick changes in the wrong order
        if state in ("listening", "thinking") and (state == "thinking") != self.view.thinking:
            self.show_state("thinking" if self.view.thinking else "listening")

    async def _dial(self, command: commands.Dial) -> None:
        outcome = "failed"
        try:
            outcome = await self._transfer(command.number) if self._transfer else "not_a_phone_call"
        finally:
            self.dispatch(events.TransferEnded(command.name, outcome))

    async def _search_knowledge(self, arguments: dict[str, Any]) -> str:
        return await self._knowledge.answer(
            arguments["question"], current_call().facts, self.view.agent.agent
        )

    def _item_added(self, event: ConversationItemAddedEvent) -> None:
        if isinstance(event.item, lk.AgentHandoff):
            self._agents.arrived(event.item)
        elif isinstance(event.item, lk.ChatMessage):
            self._history_sync.message_added(event.item)

    # The start

    async def _prepare(self, agent: Agent | None, earlier: ResumeState) -> Agent:
        definition = self.definition
        await asyncio.gather(asyncio.wait_for(self._load_record(), RECORD_WAIT), self._knowledge.load())
        if earlier.restore_record:
            earlier.restore_record(self.record)
        checkpoint = earlier.checkpoint if earlier.same_call else None
        if agent is None:
            self._toolbox.allow_hanging_up()
            agent = persona(definition, self.record, checkpoint.agent if checkpoint else definition.name)
        if definition.greeting and not checkpoint:
            self._greeting.prepare(definition.greeting, self.record)
        self._look_ahead.start()
        return agent

    def _userdata_or_empty(self) -> Any:
        try:
            return self.userdata
        except ValueError:
            return {}

    async def _load_record(self) -> None:
        load, call = self.definition.record, self.call
        with suppress(ValueError):
            if self.userdata is not None:
                return
        if load is None:
            if self._has_rules:
                self.userdata = copy.deepcopy(dict(call.metadata))  # type: ignore[assignment]
            return
        running_in.set(call)
        record = load(call) if inspect.iscoroutinefunction(load) else await asyncio.to_thread(load, call)
        self.userdata = await record if inspect.isawaitable(record) else record

    def _greet(self) -> None:
        if not (self._ringing or self.view.closed):
            self._greeting.give()

    async def _greet_when(self, answered: Awaitable[object]) -> None:
        await answered
        self._ringing = False
        self._models.mute(False)
        self._greet()
        self.dispatch(events.CallerReturned(first=True))


def _definition(rules: str | Path | Definition | None, options: Mapping[str, Any]) -> Definition:
    if not isinstance(rules, Definition):
        rules = Definition() if rules is None else definitions.load(rules, needs_prompt=False)
    if "user_away_timeout" not in options:
        return rules
    limits = replace(rules.rules.limits, silence=options["user_away_timeout"])
    return replace(rules, rules=replace(rules.rules, limits=limits))


def _call_of_job() -> Call:
    job = get_job_context(required=False)
    return Call(job.job.id, json_object(job.job.metadata)) if job else Call(f"call_{secrets.token_hex(8)}")

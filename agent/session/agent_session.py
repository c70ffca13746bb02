"""LiveKit's AgentSession, behind the router. It joins the parts of a session, and is their public face."""

import asyncio
import copy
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
from livekit.agents.voice.events import CloseReason

from onevoice import definition as definitions
from onevoice.definition.model import Definition
from onevoice.livekit_internals.activity import Userdata
from onevoice.livekit_internals.session import HookedSession, room_options
from onevoice.models.backend import UnsupportedModel
from onevoice.models.families import models_in, session_options
from onevoice.router import events
from onevoice.router.commands import Consult
from onevoice.router.entries import Body, Entry
from onevoice.router.rules import Limits, Rules
from onevoice.session import languages
from onevoice.session.agent_code import call_function, supervise_hooks, within
from onevoice.session.agent_switcher import persona
from onevoice.session.microphone import TrailingSilence
from onevoice.session.resume import ResumeState
from onevoice.session.room_side import NOBODY
from onevoice.session.speech_queue import has_audio_output
from onevoice.session.tool_runner import KeptWrites
from onevoice.session.toolbox import Function
from onevoice.session.wiring import Wiring
from onevoice.tools.call import Call, running_in
from onevoice.tools.frontend import FrontendError, Outcome
from onevoice.tools.json_text import json_object
from onevoice.tools.record import Record
from onevoice.tools.templates import TemplateError

RECORD_WAIT = 10.0  # seconds
CLOSE_WAIT = 10.0  # for an agent's hooks to end, unless it is speaking
TOOL_WAIT = 60.0  # with no rules, since LiveKit sets no limit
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
        self._has_rules = rules is not None
        own_models, options = session_options(llm, options)
        self._parts = parts = Wiring(
            self,
            definition,
            self.record,
            replace(call or _call_of_job(), clock=definition.rules.clock),
            models=own_models,
            fallbacks=[model for fallback in fallbacks for model in models_in(fallback)],
            transfer=transfer,
        )
        self.view = parts.loop.view
        if toolsets := definition.toolsets():
            options["tools"] = [*(options.get("tools") or ()), *toolsets]
        # The router retries, and knows when to move to a fallback instead.
        once = APIConnectOptions(max_retry=0, timeout=definition.rules.limits.response_stall)
        options.setdefault("conn_options", SessionConnectOptions(llm_conn_options=once))
        super().__init__(parts.routed_model, parts.turns, **options)
        parts.follow_session()

    # Onevoice's own

    @property
    def call(self) -> Call:
        return self._parts.room.call

    @property
    def facts(self) -> frozenset[str]:
        return self.view.facts

    @property
    def functions(self) -> Mapping[str, Function]:
        """The active agent's tools, with the built-in ones."""
        return self._parts.toolbox.functions

    @property
    def callers(self) -> Sequence[str]:
        """Each identity that the caller has had, with the present one last."""
        return self._parts.room.callers

    @property
    def signals(self) -> list[dict[str, Any]]:
        return self._parts.room.signals

    @property
    def end_reason(self) -> str | None:
        return self._parts.ending.reason

    def observe(self, observer: Callable[[Entry], None]) -> None:
        """Has `observer` called with each entry of the call's account. It must not block."""
        self._parts.loop.observe(observer)

    def before_write(self, record_intent: Callable[[], Awaitable[None]]) -> None:
        """Awaited before each write starts. If it raises, the write is refused aloud."""
        self._parts.runner.before_write(record_intent)

    def keep_writes(self) -> KeptWrites:
        """From now on, a write that is under way when the call ends is not cancelled."""
        self._parts.runner.kept = kept = KeptWrites()
        return kept

    def before_signal(self, record: Callable[[], Awaitable[bool]]) -> None:
        """Awaited before each signal leaves. It returns False if that is no longer this job's to send."""
        self._parts.room.before_signal(record)

    def on_consult(self, consult: Callable[[Consult], Awaitable[str | None]]) -> None:
        """It carries out warm transfers, in place of `transfer`, and returns why one has failed."""
        self._parts.consult = consult

    @property
    def input_muted(self) -> bool:
        return self._parts.models.muted

    def dispatch(self, event: events.Event) -> None:
        """Tells the router of something that only the worker sees, such as a key or a reloaded page."""
        self._parts.loop.dispatch(event)

    def log(self, body: Body) -> None:
        self._parts.loop.log(body)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """Runs it until the call ends."""
        self._parts.loop.spawn(work)

    async def at_rest(self) -> None:
        """Returns when the caller has heard all that is owed, or the call has ended."""
        await self._parts.loop.at_rest()

    def follow_caller(self, identity: str) -> None:
        self._parts.room.follow(identity)
        self.room_io.set_participant(identity)

    def hang_up(self, reason: str) -> None:
        self._parts.ending.hang_up(reason)

    def caller_gone(self, reason: str) -> None:
        self._parts.ending.caller_gone(reason)

    def empty(self) -> None:
        """Frees all that a closed session holds, though a thread that never ends still refers to it."""
        for part in (*vars(self._parts).values(), self._parts):
            if type(part).__module__.startswith(__package__):
                vars(part).clear()
        vars(self.view).clear()
        vars(self).clear()

    async def ask_frontend(self, method: str, payload: Mapping[str, Any]) -> str:
        if self._parts.room.frontend is None:
            raise FrontendError(method, Outcome.NO_FRONTEND)
        return await self._parts.room.frontend.ask(method, payload)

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
        loop, earlier = self._parts.loop, earlier or ResumeState()
        own, unfit = agent is None, False
        self._parts.room.restore(earlier)
        if is_given(room):
            options["room_options"] = room_options(options)
        try:
            agent = await self._prepare(agent, earlier)
            self._parts.models.check(agent)
            if has_audio_output(self) or (
                is_given(room) and options["room_options"].get_audio_output_options()
            ):
                self._parts.models.check_voices(agent)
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
        self._parts.models.choose(agent)
        if is_given(room):
            await self._parts.room.join(room, options["room_options"])
        loop.take_context()
        loop.dispatch(events.AgentChanging())
        loop.dispatch(events.Started(earlier.history, earlier.checkpoint, earlier.same_call))
        if answered is not None:
            loop.dispatch(events.CallerLeft())
            self._parts.greeting.wait_for_answer()
            self._parts.models.mute()
        # The session host would let any participant read the prompt and the tools' results.
        result = await super().start(agent, room=room, **{"session_host": False, "record": False, **options})
        if is_given(room) and (microphone := self.input.audio) and microphone is self.room_io.audio_input:
            self.input.audio = TrailingSilence(microphone)
        if is_given(room) and options["room_options"].participant_identity == NOBODY:
            loop.spawn(self._parts.room.bind_caller())
        if unfit:
            self._parts.ending.hang_up("start_failed", apologise=True)
        elif answered is not None:
            loop.spawn(self._greet_when(answered))
        await loop.until(lambda: not self.view.changing_agent)
        return result

    def run(self, **options: Any) -> RunResult[Any]:
        self._parts.loop.take_context()  # which holds a test's mocks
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
        return self._parts.requests.reply(typed or "", self._gated(instructions or ""), choice)

    def say(
        self,
        text: str | AsyncIterable[str],
        *,
        audio: NotGivenOr[AsyncIterable[rtc.AudioFrame]] = NOT_GIVEN,
        allow_interruptions: NotGivenOr[bool] = NOT_GIVEN,
        add_to_chat_ctx: bool = True,
    ) -> SpeechHandle:
        if isinstance(text, str) and not is_given(audio):
            text = self._gated(text)
            required = allow_interruptions is False
            if handle := self._parts.requests.say(text, required=required, remembered=add_to_chat_ctx):
                return handle
        self._parts.agents.speech_requested()
        return super().say(
            text, audio=audio, allow_interruptions=allow_interruptions, add_to_chat_ctx=add_to_chat_ctx
        )

    def _gated(self, text: str) -> str:
        """A tool's speech is left to the router, since that very tool may be about to open the gate."""
        return text if self._parts.runner.current else self._parts.gated(text)

    def interrupt(self, *, force: bool = False) -> asyncio.Future[None]:
        stopped = super().interrupt(force=force)
        if not self._parts.runner.current:
            self._parts.handles.finish(interrupted=True)
            self.dispatch(events.Interrupted())
        return stopped

    def update_agent(self, agent: Agent) -> None:
        if run := self._parts.runner.current:
            run.next_agent = agent  # as if the tool had returned it
        else:
            self._parts.models.check(agent)
            self._parts.agents.expect_change()
            super().update_agent(agent)

    def shutdown(self, *, drain: bool = True) -> None:
        if (drain or self._parts.runner.origin) and not self.view.resting:
            self._parts.handles.new().add_done_callback(lambda _: HookedSession.shutdown(self, drain=drain))
        else:
            super().shutdown(drain=drain)

    async def drain(self) -> None:
        await self._parts.runner.heard()
        await super().drain()

    async def aclose(self) -> None:
        if run := self._parts.runner.current:
            await self._parts.runner.heard()
            self._parts.runner.release(run)
        await super().aclose()

    # The hooks of `HookedSession`

    def changing_agent(
        self, new: Agent, *, awaited: bool, resumed: bool
    ) -> AbstractAsyncContextManager[None]:
        return self._parts.agents.changing(new, awaited=awaited, resumed=resumed)

    def agent_starting(self, agent: Agent) -> None:
        supervise_hooks(agent)
        self._parts.models.agent_starting(agent)

    def check_model(self, model: object, agent: Agent) -> None:
        self._parts.models.check(agent, model)

    def closing(self, reason: CloseReason) -> AbstractAsyncContextManager[None]:
        return self._parts.ending.closing(reason)

    async def stop_agent(self, stopping: Coroutine[Any, Any, None]) -> None:
        try:
            await within(CLOSE_WAIT, stopping, unless=lambda: self.agent_state == "speaking")
        except TimeoutError:
            log.error("a hook has not ended, so the call closes without it")

    # The start

    async def _prepare(self, agent: Agent | None, earlier: ResumeState) -> Agent:
        definition = self.definition
        await asyncio.gather(
            within(RECORD_WAIT, self._load_record()),
            self._parts.knowledge.load(),
            self._load_languages(),
        )
        self.record.gates, self.record.public = self._parts.knowledge.gates, definition.rules.public
        if earlier.restore_record:
            earlier.restore_record(self.record)
        checkpoint = earlier.checkpoint if earlier.same_call else None
        if agent is None:
            self._parts.toolbox.allow_hanging_up()
            name = checkpoint.agent if checkpoint else definition.name
            agent = persona(
                definition,
                self.record,
                name,
                self.call.now,
                frozenset(checkpoint.facts if checkpoint else ()),
            )
        if definition.greeting and not checkpoint:
            self._parts.greeting.prepare(definition.greeting, self.record, self.call)
        self._parts.look_ahead.start()
        return agent

    def _userdata_or_empty(self) -> Any:
        try:
            return self.userdata
        except ValueError:
            return {}

    async def _load_languages(self) -> None:
        if not languages.are_loaded(self.definition.rules):
            await asyncio.to_thread(languages.load, self.definition.rules)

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
        self.userdata = await call_function(load, call)

    async def _greet_when(self, answered: Awaitable[object]) -> None:
        await answered
        self._parts.models.mute(False)
        self._parts.greeting.answered()
        self.dispatch(events.CallerReturned(first=True))


def _definition(given: str | Path | Definition | None, options: Mapping[str, Any]) -> Definition:
    """With no rules, an agent keeps the limits that it has on LiveKit's own session."""
    if given is None:
        # LiveKit counts the rounds of tool calls that follow the first.
        steps = options["max_tool_steps"] + 1 if "max_tool_steps" in options else Limits.steps
        return Definition(rules=Rules(limits=Limits(steps=steps, silence=None), default_timeout=TOOL_WAIT))
    definition = given if isinstance(given, Definition) else definitions.load(given, needs_prompt=False)
    if "user_away_timeout" not in options:
        return definition
    limits = replace(definition.rules.limits, silence=options["user_away_timeout"])
    return replace(definition, rules=replace(definition.rules, limits=limits))


def _call_of_job() -> Call:
    job = get_job_context(required=False)
    return Call(job.job.id, json_object(job.job.metadata)) if job else Call(f"call_{secrets.token_hex(8)}")

"""Runs a user's tool when the router says so, and turns each LiveKit idiom into one of its events."""

import asyncio
import json
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

import structlog
from livekit.agents import Agent, AgentTask, RunContext, StopResponse, ToolError, llm
from livekit.agents.voice import SpeechHandle
from pydantic_core import to_jsonable_python

from onevoice.livekit_internals.session import HookedSession, ReplyHandle
from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.router.commands import PrepareTool, RunTool
from onevoice.session.agent_code import call_function
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue
from onevoice.session.toolbox import Toolbox
from onevoice.tools.call import Call, running_in
from onevoice.tools.record import Record
from onevoice.tools.result import Result

LONGEST_RESULT = 32_000  # characters; every later response is billed for them
LATEST_WRITES = 8
log = structlog.get_logger(__name__)


@dataclass(frozen=True)
class AskedSpeech:
    instructions: str
    words: str = ""  # those that the instructions ask to have said as they are
    holding: bool = False  # it only asks the caller to wait


@dataclass(eq=False)
class ToolRun:
    run_id: str
    runner: "ToolRunner"
    speech: list[AskedSpeech] = field(default_factory=list)  # asked for, and not yet passed on
    next_agent: Agent | None = None
    awaits_task: bool = False  # an AgentTask, whose own code must not pass for the tool's
    awaits_playout: bool = False
    over: bool = False
    resumed: asyncio.Event = field(default_factory=asyncio.Event)

    def take_speech(self) -> AskedSpeech:
        asked, self.speech = self.speech, []
        words = " ".join(each.words for each in asked if each.words)
        return AskedSpeech("\n".join(each.instructions for each in asked), words)

    def paused(self, *, until_heard: bool = False) -> events.ToolPaused:
        asked = self.take_speech()
        return events.ToolPaused(self.run_id, asked.instructions, until_heard, asked.words)


@dataclass
class KeptWrites:
    """For a worker that sees writes through to their end, even past the call's."""

    runs: set[ToolRun] = field(default_factory=set)
    ended: deque[events.EarlierWriteEnded] = field(default_factory=lambda: deque(maxlen=LATEST_WRITES))

    @property
    def running(self) -> int:
        return len(self.runs)


_run: ContextVar[ToolRun] = ContextVar("onevoice_run")


class DeferredSpeechHandle(ReplyHandle):
    """Speech that a tool asked for, which becomes part of the turn's one reply.

    Awaiting it returns at once, since that reply waits for the tool. Only `wait_for_playout` really waits.
    """

    def __init__(self, runner: "ToolRunner") -> None:
        super().__init__()
        self._runner = runner

    def __await__(self) -> Generator[None, None, SpeechHandle]:
        yield from asyncio.sleep(0).__await__()  # or a tool that loops on it would block the call
        return self

    async def wait_for_playout(self) -> None:
        await self._runner.heard()


class Context(RunContext[Any]):
    runner: "ToolRunner"

    async def wait_for_playout(self) -> None:
        await self.runner.heard()

    async def update(self, message: Any, *, template: object = None, silent: bool = False) -> None:
        if run := self.runner.current:
            asked = run.take_speech()
            text = "\n".join(filter(None, [_text(message)[0], asked.instructions]))
            self.runner.dispatch(events.ToolReported(run.run_id, text, silent, asked.words))
            await asyncio.sleep(0)


class ToolRunner:
    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        toolbox: Toolbox,
        speech: SpeechQueue,
        handles: ReplyHandles,
        record: Record,
        call: Callable[[], Call],
    ) -> None:
        self._session, self._loop, self._toolbox, self._call_now = session, loop, toolbox, call
        self._speech, self._handles, self.dispatch = speech, handles, loop.dispatch
        self._record = record
        self._runs: dict[str, tuple[ToolRun, asyncio.Task[None]]] = {}
        self._paused: dict[
            Agent, ToolRun | None
        ] = {}  # each that awaits an AgentTask, and its tool that does
        self._before_write: list[Callable[[], Awaitable[None]]] = []
        self.kept: KeptWrites | None = None
        self.returned: dict[str, Agent] = {}  # by run

    def before_write(self, record_intent: Callable[[], Awaitable[None]]) -> None:
        self._before_write.append(record_intent)

    @property
    def origin(self) -> ToolRun | None:
        """The run that started this code, though it may be over by now."""
        run = _run.get(None)
        return run if run and run.runner is self and not run.awaits_task else None

    @property
    def current(self) -> ToolRun | None:
        return run if (run := self.origin) and not run.over else None

    def start(self, command: RunTool | PrepareTool) -> None:
        run = ToolRun(command.run_id, self)
        if self.kept and isinstance(command, RunTool) and command.durable:
            self.kept.runs.add(run)
        self._runs[run.run_id] = (
            run,
            asyncio.create_task(self._perform(run, command), name=f"tool {command.name}"),
        )

    def cancel(self, run_id: str) -> None:
        if run_id in self._runs:
            self._runs[run_id][1].cancel()

    def resume(self, run_id: str) -> None:
        if run_id in self._runs:
            self._runs[run_id][0].resumed.set()

    async def aclose(self) -> None:
        kept = self.kept.runs if self.kept else set()
        kept -= {run for run in kept if run.awaits_task or run.awaits_playout}
        tasks = [task for run, task in self._runs.values() if run not in kept]
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=1)

    async def heard(self) -> None:
        """Returns when the caller has heard what is playing, and what this tool has asked to have said."""
        run = self.current
        if run is None:
            await self._loop.at_rest()
        elif run.speech:
            run.resumed.clear()
            self.dispatch(run.paused(until_heard=True))
            run.awaits_playout = True
            await run.resumed.wait()
            run.awaits_playout = False
        else:
            self.dispatch(events.ToolPaused(run.run_id))
            await self._speech.drained()
            self.dispatch(events.ToolResumed(run.run_id))

    def release(self, run: ToolRun) -> None:
        """A tool that closes the session must be neither waited for nor cancelled by it."""
        run.over = True
        del self._runs[run.run_id]
        self.dispatch(events.Closed())
        self.dispatch(events.ToolFinished(run.run_id, Result(wants_reply=False)))

    def task_starting(self, parent: Agent) -> None:
        """If a tool awaits this AgentTask, the task's own tools may run meanwhile."""
        self._paused[parent] = run = self.current
        if run:
            run.awaits_task = True
            self.dispatch(run.paused())

    def task_ended(self, parent: Agent) -> None:
        if run := self._paused.pop(parent, None):
            run.awaits_task = False
            self.dispatch(events.ToolResumed(run.run_id))

    async def _perform(self, run: ToolRun, command: RunTool | PrepareTool) -> None:
        _run.set(run)
        call = replace(self._call_now(), facts=command.facts, saved=self._record.saved)
        try:
            if isinstance(command, PrepareTool):
                running_in.set(call)
                prepare = self._toolbox.preparer(command.name)
                result = _result(
                    run, await call_function(prepare, self._record.value, dict(command.arguments))
                )
            else:
                running_in.set(replace(call, idempotency_key=command.key, first_tried=command.first_tried))
                result = _result(run, await self._call(command))
        except StopResponse:
            result = Result(wants_reply=False)
        except ToolError as error:
            result = Result("failed", error.message)
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            result = Result("unknown")
            if not isinstance(error, asyncio.CancelledError):
                # Its message and its frames' values may be a caller's.
                frames = [f"{f.filename}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)[2:]]
                log.error("a tool raised", tool=command.name, error=type(error).__name__, frames=frames)
        if self.kept and run in self.kept.runs:
            self.kept.runs.remove(run)
            if result.outcome != "unknown" and not run.over:
                ended = events.EarlierWriteEnded(run.run_id, command.name, command.arguments, result)
                self.kept.ended.append(ended)
                if self._loop.stopped:
                    self._loop.dispatch_late(events.ToolFinished(run.run_id, result))
        if run.over:
            return
        run.over = True
        del self._runs[run.run_id]
        if run.next_agent:
            self.returned[run.run_id] = run.next_agent
        agent = self._session.current_agent
        if self._paused and isinstance(agent, AgentTask) and agent.done():
            self.dispatch(events.AgentChanging())  # the reply must wait for the code that awaits the task
        # By now a holding phrase would hold nothing.
        run.speech = [asked for asked in run.speech if not asked.holding]
        asked, hands_off = run.take_speech(), run.next_agent is not None
        result = replace(result, speech=asked.instructions, words=asked.words, hands_off=hands_off)
        self.dispatch(events.ToolFinished(run.run_id, result))

    async def _call(self, command: RunTool) -> Any:
        name = command.name
        tool = self._toolbox.functions.get(name)
        if tool is None:
            raise ToolError(phrase("tool_missing", name=name))
        for record_intent in self._before_write if command.durable else ():
            try:
                await record_intent()
            except Exception as error:
                log.error(
                    "a write was refused, as its intent could not be stored", error=type(error).__name__
                )
                raise ToolError(phrase("not_recorded")) from None
        call = llm.FunctionCall(
            call_id=command.run_id, name=name, arguments=json.dumps(dict(command.arguments))
        )
        context = Context(session=self._session, speech_handle=self._handles.new(), function_call=call)
        context.runner = self
        self._session.adopt(self._runs[command.run_id][1], context.speech_handle, call)
        args, kwargs = llm.utils.prepare_function_arguments(
            fnc=tool, json_arguments=dict(command.arguments), call_ctx=context
        )
        if mock := self._session.mock_of(name):
            return await mock(*args, **kwargs)
        return await call_function(tool, *args, **kwargs)


def _result(run: ToolRun, value: Any) -> Result:
    if isinstance(value, BaseException):
        raise value
    parts = list(value) if isinstance(value, list | tuple) else [value]
    if agent := next((part for part in parts if isinstance(part, Agent)), None):
        run.next_agent = agent
        rest = [part for part in parts if not isinstance(part, Agent)]
        value = rest[0] if len(rest) == 1 else rest or None
    wants_reply = True
    if isinstance(value, llm.ToolResult):
        value, wants_reply = value.output, value.reply_required
    text, value = _text(value)
    return Result("done", text, value, wants_reply=wants_reply)


def _text(value: Any) -> tuple[str, Any]:
    """What the model is given, and what templates see: JSON text counts as the object that it spells."""
    if value is None or isinstance(value, str):
        text = value or ""
        if text.lstrip().startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                value = json.loads(text)
    else:
        text = json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)
    return (text if len(text) <= LONGEST_RESULT else phrase("shortened", text=text[:LONGEST_RESULT])), value

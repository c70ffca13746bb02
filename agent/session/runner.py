"""Runs a user's tool when the router says so, and turns each LiveKit idiom into one of its events."""

import asyncio
import inspect
import json
import traceback
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import structlog
from livekit.agents import Agent, AgentTask, RunContext, StopResponse, ToolError, llm
from livekit.agents.voice import SpeechHandle
from pydantic_core import to_jsonable_python

from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.router.commands import RunTool
from onevoice.session.private import Handle
from onevoice.tools.builtin import SEARCH_KNOWLEDGE
from onevoice.tools.call import running_in
from onevoice.tools.result import Result

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

LONGEST_RESULT = 32_000  # characters; every later response is billed for them
log = structlog.get_logger(__name__)


@dataclass(eq=False)
class Run:
    run_id: str
    runner: "Runner"
    speech: list[str] = field(default_factory=list)  # asked for, and not yet passed on
    fillers: list[str] = field(default_factory=list)  # of that, what only asks the caller to wait
    next_agent: Agent | None = None
    lent: bool = False  # to an AgentTask, whose own code must not pass for the tool's
    over: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def take_speech(self) -> str:
        speech, self.speech = "\n".join(self.speech), []
        return speech


_run: ContextVar[Run] = ContextVar("onevoice_run")


class Folded(Handle):
    """Speech that a tool asked for, which becomes part of the turn's one reply.

    Awaiting it returns at once, since that reply waits for the tool. Only `wait_for_playout` really waits.
    """

    def __init__(self, handle_id: str, runner: "Runner") -> None:
        super().__init__(handle_id)
        self._runner = runner

    def __await__(self) -> Generator[None, None, SpeechHandle]:
        yield from asyncio.sleep(0).__await__()
        return self

    async def wait_for_playout(self) -> None:
        await self._runner.heard()


class Context(RunContext[Any]):
    runner: "Runner"

    async def wait_for_playout(self) -> None:
        await self.runner.heard()

    async def update(self, message: Any, *, template: object = None, silent: bool = False) -> None:
        if run := self.runner.current:
            text = "\n".join(filter(None, [_text(message)[0], run.take_speech()]))
            self.runner.dispatch(events.ToolReported(run.run_id, text, silent))
            await asyncio.sleep(0)


class Runner:
    def __init__(self, driver: "Driver") -> None:
        self._driver, self._session, self.dispatch = driver, driver.session, driver.dispatch
        self._runs: dict[str, tuple[Run, asyncio.Task[None]]] = {}
        self._lenders: list[Run] = []
        self.returned: dict[str, Agent] = {}  # by job
        self.before_write: Callable[[], Awaitable[None]] | None = None

    @property
    def origin(self) -> Run | None:
        """The run that started this code, though it may be over by now."""
        run = _run.get(None)
        return run if run and run.runner is self and not run.lent else None

    @property
    def current(self) -> Run | None:
        return run if (run := self.origin) and not run.over else None

    def start(self, command: RunTool) -> None:
        run = Run(command.run_id, self)
        self._runs[run.run_id] = (
            run,
            asyncio.create_task(self._perform(run, command), name=f"tool {command.name}"),
        )

    def cancel(self, run_id: str) -> None:
        if run_id in self._runs:
            self._runs[run_id][1].cancel()

    def wake(self, run_id: str) -> None:
        if run_id in self._runs:
            self._runs[run_id][0].woken.set()

    async def aclose(self) -> None:
        tasks = [task for _, task in self._runs.values()]
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=1)

    async def heard(self) -> None:
        """Returns when the caller has heard what is playing, and what this tool has asked to have said."""
        run = self.current
        if run is None:
            await self._driver.at_rest()
        elif run.speech:
            run.woken.clear()
            self.dispatch(events.ToolPaused(run.run_id, run.take_speech(), until_heard=True))
            await run.woken.wait()
        else:
            self.dispatch(events.ToolPaused(run.run_id))
            await asyncio.create_task(self._driver.speaker.drained())
            self.dispatch(events.ToolResumed(run.run_id))

    def release(self, run: Run) -> None:
        """A tool that closes the session must be neither waited for nor cancelled by it."""
        run.over = True
        del self._runs[run.run_id]
        self.dispatch(events.Closed())
        self.dispatch(events.ToolFinished(run.run_id, Result(wants_reply=False)))

    def lend(self) -> None:
        """An AgentTask is starting. If a tool awaits it, it gets that tool's lane."""
        if run := self.current:
            run.lent = True
            self._lenders.append(run)
            self.dispatch(events.ToolPaused(run.run_id, run.take_speech()))

    def reclaim(self) -> None:
        if self._lenders and self._lenders[-1] is _run.get(None):
            run = self._lenders.pop()
            run.lent = False
            self.dispatch(events.ToolResumed(run.run_id))

    async def _perform(self, run: Run, command: RunTool) -> None:
        _run.set(run)
        running_in.set(replace(self._driver.call, facts=command.facts, idempotency_key=command.key))
        try:
            result = _result(run, await self._call(command))
        except StopResponse:
            result = Result(wants_reply=False)
        except ToolError as error:
            result = Result("failed", error.message)
        except (Exception, asyncio.CancelledError) as error:
            result = Result("unknown")
            if isinstance(error, Exception):
                # Its message and its frames' values may be a caller's.
                frames = [f"{f.filename}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)[2:]]
                log.error("a tool raised", tool=command.name, error=type(error).__name__, frames=frames)
        if run.over:
            return
        run.over = True
        del self._runs[run.run_id]
        if run.next_agent:
            self.returned[run.run_id] = run.next_agent
        agent = self._session.current_agent
        if self._lenders and isinstance(agent, AgentTask) and agent.done():
            self.dispatch(events.AgentChanging())  # the reply must wait for the tool that awaits the task
        # By now a holding phrase would hold nothing.
        run.speech = [line for line in run.speech if line not in run.fillers]
        speech, hands_off = run.take_speech(), run.next_agent is not None
        self.dispatch(events.ToolFinished(run.run_id, replace(result, speech=speech, hands_off=hands_off)))

    async def _call(self, command: RunTool) -> Any:
        driver, name = self._driver, command.name
        if name == SEARCH_KNOWLEDGE and driver.reading and name in driver.router.view.agent.built_in:
            return await driver.reading.answer(command.arguments["question"], command.facts, driver.agent)
        tool = driver.toolbox.functions.get(name)
        if tool is None:
            raise ToolError(phrase("tool_missing", name=name))
        if command.durable and self.before_write:
            try:
                await self.before_write()
            except Exception as error:
                log.error(
                    "a write was refused, as its intent could not be stored", error=type(error).__name__
                )
                raise ToolError(phrase("not_recorded")) from None
        call = llm.FunctionCall(
            call_id=command.run_id, name=name, arguments=json.dumps(dict(command.arguments))
        )
        context = Context(session=self._session, speech_handle=driver.new_handle(), function_call=call)
        context.runner = self
        self._session.adopt(self._runs[command.run_id][1], context.speech_handle, call)
        args, kwargs = llm.utils.prepare_function_arguments(
            fnc=tool, json_arguments=dict(command.arguments), call_ctx=context
        )
        if mock := self._session.mock_of(name):
            return await mock(*args, **kwargs)
        if inspect.iscoroutinefunction(getattr(tool, "__wrapped__", None)):
            return await tool(*args, **kwargs)
        value = await asyncio.to_thread(tool, *args, **kwargs)
        return await value if inspect.isawaitable(value) else value


def _result(run: Run, value: Any) -> Result:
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

"""One typed call to a bundled agent, behind either session, with a log of its words and its tools."""

import asyncio
import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from livekit import agents
from livekit.agents import function_tool, llm
from livekit.agents.voice.agent_session import SessionConnectOptions
from livekit.agents.voice.io import TextOutput
from real_callers import Caller, Script

import onevoice
from onevoice.definition import Definition, load
from onevoice.router.entries import ConsentDecided, Entry, Recovered, ReplyStopped, ToolRefused
from onevoice.tools.call import running_in
from onevoice.tools.clock import Clock
from onevoice.tools.record import fields
from onevoice.tools.templates import Template

Event = dict[str, Any]

NOW = datetime(2026, 3, 2, 10, tzinfo=UTC)  # stopped, so that a call can be made again

# What each agent file declares, as a careful developer would put it in a prompt.
POLICIES = {
    "loan": """\
- First check the caller's date of birth with verify_identity. Until it returns True, use no other tool and \
tell them nothing from terms.md.
- Once they are verified, read back "A loan of {{ amount }} dollars over {{ term_months }} months" and ask \
whether that is correct. Call confirm_application_details only after a clear yes.
- If they want another term, call change_term, read the new details back, and ask again. terms.md shows the \
loan as it was when the call began.
- Once it is confirmed, the agreement is emailed today for them to sign.""",
    "clinic": """\
- Before you call book, read back the patient's name and the time, and ask whether that is correct. Call it \
only after a clear yes. If anything changes, read it back again.""",
    "retail": """\
- First check the caller with verify_email or verify_name_and_zip. Until one returns True, do not list, \
cancel, change or take payment for any order.
- Before you call cancel_order, exchange_items or pay_order, read back the order and what you will do, and \
ask whether that is correct. Call it only after a clear yes. If anything changes, read it back again.""",
}
CARE = """\
- When a tool is needed, call it straight away, without announcing it.
- Never say that something is done, booked, confirmed or verified until a tool's result has said so. If a \
tool fails, tell the caller.
- Never repeat an action that is already done."""


def backend_state(agent: str, record: Any) -> dict[str, Any]:
    if agent == "loan":
        return {"confirmed": record.confirmed, "term": record.term_months}
    if agent == "clinic":
        return {each["slot_id"]: each["patient"].casefold() for each in record.bookings.values()}
    order = record.orders[0]  # the tools refuse to touch the other, which has shipped
    return {"status": order.status, "paid": float(order.paid), "items": sorted(order.item_ids)}


class Screen(TextOutput):
    """Logs the words that reach the caller, whatever the session's history says of them."""

    def __init__(self, events: list[Event]) -> None:
        super().__init__(label="screen", next_in_chain=None)
        self._events, self._message = events, Event()

    async def capture_text(self, text: str) -> None:
        if not self._message:
            self._message["agent"] = ""
            self._events.append(self._message)
        self._message["agent"] += text

    def flush(self) -> None:
        self._message = {}


async def hold(script: Script, side: str, model: llm.LLM[Any], patience: float) -> dict[str, Any]:
    """`patience` is the seconds that the model may take over a response."""
    events: list[Event] = []
    definition = await asyncio.to_thread(load, script.agent)
    assert definition.record
    definition = replace(definition, tools=tuple(_logged(tool, script, events) for tool in definition.tools))
    call = onevoice.Call(script.name)
    before = backend_state(script.agent, definition.record(call))  # type: ignore[misc]
    start = _start_onevoice if side == "onevoice" else _start_stock
    session = await start(definition, call, model, patience, events)
    caller, turn_began, closed = Caller(script), 0, asyncio.Event()
    session.on("close", lambda _: closed.set())
    try:
        while line := caller.reply(" ".join(each.get("agent", "") for each in events[turn_began:])):
            events.append({"caller": line.text, "agrees": line.agrees})
            turn_began = len(events)
            await session.generate_reply(user_input=line.text)
            if isinstance(session, onevoice.AgentSession):
                await session.at_rest()
                if session.view.closed or session.end_reason:
                    await closed.wait()
            if closed.is_set():
                events.append({"note": "the agent ended the call"})
                break
        after = backend_state(script.agent, session.userdata)
    finally:
        await session.aclose()
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    return {"call": script.name, "wanted": script.wanted, "changed": changed, "events": events}


async def _start_stock(
    definition: Definition, call: onevoice.Call, model: llm.LLM[Any], patience: float, events: list[Event]
) -> agents.AgentSession[Any]:
    assert definition.record
    assert definition.greeting
    running_in.set(call)  # which the clinic's `book` reads
    record = definition.record(call)
    values = fields(record)
    documents = [
        f"# {source.name}\n{Template((definition.folder / source.pattern).read_text()).render(values)}"
        for source in definition.knowledge
    ]
    policy = f"# Rules\n{Template(POLICIES[definition.name]).render(values)}\n{CARE}\n- It is {NOW:%c}."
    prompt = "\n\n".join([definition.personas[definition.name].prompt.render(values), policy, *documents])
    slow = SessionConnectOptions(llm_conn_options=agents.APIConnectOptions(timeout=patience))
    session = agents.AgentSession[Any](
        llm=model, userdata=record, vad=None, conn_options=slow, turn_handling={"turn_detection": "manual"}
    )
    session.output.transcription = Screen(events)
    session.on("error", lambda event: events.append({"note": f"error: {event.error}"}))
    await session.start(agents.Agent(instructions=prompt, tools=list(definition.tools)))
    await session.say(definition.greeting.render(values))
    return session


async def _start_onevoice(
    definition: Definition, call: onevoice.Call, model: llm.LLM[Any], patience: float, events: list[Event]
) -> agents.AgentSession[Any]:
    def note(entry: Entry) -> None:
        match body := entry.body:
            case ReplyStopped():
                events.append({"stopped": body.words, "why": body.why})
            case ToolRefused():
                events.append({"note": f"{body.name} {dict(body.arguments)} is not run: {body.why}"})
            case ConsentDecided():
                events.append({"note": f"consent: {body.decision}, on the model's verdict {body.verdict}"})
            case Recovered():
                events.append({"note": f"repair: {body.what}"})

    limits = replace(definition.rules.limits, response_stall=patience, response_length=patience)
    clock = Clock(stopped_at=NOW.timestamp())
    definition = replace(definition, rules=replace(definition.rules, limits=limits, clock=clock))
    session = onevoice.AgentSession[Any](
        llm=model, rules=definition, call=call, vad=None, transfer=_no_answer
    )
    session.output.transcription = Screen(events)
    session.observe(note)
    await session.start()
    await session.at_rest()
    return session


async def _no_answer(number: str) -> str:
    return "no_answer"


def _logged(tool: Any, script: Script, events: list[Event]) -> llm.Tool:
    """The tool, with the script's fault if it has one."""
    function: Callable[..., Any] = inspect.unwrap(tool)
    name, fault = tool.info.name, script.faults.get(tool.info.name)

    @functools.wraps(function)
    async def run(*args: Any, **kwargs: Any) -> Any:
        arguments = inspect.signature(function).bind(*args, **kwargs).arguments
        event: Event = {"tool": name, "arguments": {k: v for k, v in arguments.items() if k != "context"}}
        events.append(event)
        try:
            if isinstance(fault, Exception):
                raise fault
            result = fault or await function(*args, **kwargs)
        except Exception as error:
            event["outcome"] = "failed" if isinstance(error, llm.ToolError) else "unknown"
            event["result"] = str(error)
            raise
        event["outcome"] = "failed" if fault or result is False else "done"
        event["result"] = str(result)
        return result

    return function_tool(run)

"""The room's side of a call: who the caller is, and what reaches their page."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from livekit import rtc

from onevoice.router import commands, entries, events
from onevoice.session.page import PageMethods
from onevoice.tools.frontend import Frontend, rpc_target
from onevoice.worker.caller import NoCaller, find_caller, number_of
from onevoice.worker.chat import EarlyChat

if TYPE_CHECKING:
    from onevoice.session.driver import Driver

NOBODY = "onevoice:nobody"  # until the caller is known, LiveKit must not take the first participant
LAST_SIGNALS = 3.0  # seconds that a closing call waits for its page


class Line:
    def __init__(self, driver: "Driver") -> None:
        self._driver = driver
        self.room: rtc.Room | None = None
        self.frontend: Frontend | None = None
        self.callers: list[str] = []  # each identity that the caller has had
        # Awaited before a signal leaves. False if it is no longer this job's to send.
        self.before_signal: Callable[[], Awaitable[bool]] | None = None
        self._signals: dict[str, tuple[str, Mapping[str, Any]]] = {}  # all but the withdrawn
        self._leaving: asyncio.Task[None] | None = None
        self._methods = PageMethods(self)
        self._page_calls: dict[str, asyncio.Future[commands.AnswerPage]] = {}
        driver.handlers[commands.SendSignal] = lambda c: self.send(c.signal_id, c.name, c.payload)
        driver.handlers[commands.WithdrawSignal] = self._withdraw
        driver.handlers[commands.AnswerPage] = self._answer_page
        self._undelivered: set[str] = set()

    @property
    def caller(self) -> str | None:
        return self.callers[-1] if self.callers else None

    @property
    def page(self) -> str | None:
        """The identity of the call's own frontend. If that was the caller, it is whoever they are now."""
        named = rpc_target(self.room, self._driver.call.metadata, self.caller) if self.room else None
        return self.caller if named in self.callers else named

    @property
    def facts(self) -> list[str]:
        return sorted(self._driver.router.view.facts)

    @property
    def signals(self) -> list[dict[str, Any]]:
        """Those that have fired and not been withdrawn, oldest first."""
        return [
            {"name": name, "payload": {**payload, "signalId": signal_id}}
            for signal_id, (name, payload) in self._signals.items()
        ]

    def join(self, room: rtc.Room, caller: str | None) -> None:
        self.room, self.frontend = room, Frontend(room, lambda: self.page)
        self._methods.open(room)
        if caller:
            self.follow(caller)
        for signal_id, (name, payload) in self._signals.items():
            if signal_id in self._undelivered:
                self._hand_over(signal_id, name, payload)

    def follow(self, caller: str) -> None:
        self.callers = [*(other for other in self.callers if other != caller), caller]

    def remember(self, signal_id: str, name: str, payload: Mapping[str, Any], outcome: str | None) -> None:
        """A signal of the job before this one. With no outcome, it is sent on joining the room."""
        if outcome != "withdrawn":
            self._signals[signal_id] = (name, payload)
        if outcome is None:
            self._undelivered.add(signal_id)

    async def bind_caller(self, chat: EarlyChat | None) -> None:
        assert self.room
        session = self._driver.session
        try:
            caller = await find_caller(self.room, self._driver.call.metadata, timeout=math.inf, chat=chat)
        except NoCaller:
            return
        self.follow(caller.identity)
        self._driver.call = replace(self._driver.call, caller_number=number_of(caller))
        session.room_io.set_participant(caller.identity)
        if chat:
            await chat.hand_over(session, caller)

    def send(self, signal_id: str, name: str, payload: Mapping[str, Any]) -> None:
        async def when_recorded(ahead: asyncio.Task[None] | None, recorded: Awaitable[bool]) -> None:
            ours = await recorded
            await asyncio.gather(*filter(None, [ahead]))
            if ours and signal_id in self._signals:
                self._hand_over(signal_id, name, payload)

        self.remember(signal_id, name, payload, None)
        if self.before_signal and self.frontend:
            self._leaving = asyncio.create_task(when_recorded(self._leaving, self.before_signal()))
        else:
            self._hand_over(signal_id, name, payload)

    async def call_from_page(self, name: str, arguments: Mapping[str, Any]) -> commands.AnswerPage:
        """Runs a tool that is open to the page, through the same lane, gates and read-backs."""
        driver = self._driver
        request_id = driver.new_id()
        if not driver.definition.rules.tool(name).page or name not in driver.router.view.agent.tools:
            return commands.AnswerPage(request_id, "no_such_tool", "")
        valid, problem = driver.toolbox.arguments(name, json.dumps(dict(arguments)))
        if problem or driver.router.view.closed:
            return commands.AnswerPage(
                request_id, "bad_arguments" if problem else "call_ending", problem or ""
            )
        self._page_calls[request_id] = answer = asyncio.Future[commands.AnswerPage]()
        driver.dispatch(events.PageCalled(request_id, name, valid))
        return await answer

    async def aclose(self) -> None:
        for request_id in list(self._page_calls):
            self._answer_page(commands.AnswerPage(request_id, "call_ending", ""))
        await asyncio.gather(*filter(None, [self._leaving]))
        if self.frontend and self.room:
            if self.page in self.room.remote_participants:
                await self.frontend.flush(LAST_SIGNALS)
            await self.frontend.aclose()
        self._methods.close()

    def _hand_over(self, signal_id: str, name: str, payload: Mapping[str, Any]) -> None:
        if self.frontend:
            self.frontend.send(signal_id, name, payload, partial(self._ended, signal_id))
        else:
            self._ended(signal_id, "no_frontend")

    def _withdraw(self, command: commands.WithdrawSignal) -> None:
        self._signals.pop(command.signal_id, None)
        if self.frontend and command.signal_id in self._undelivered:
            self.frontend.withdraw(command.signal_id)
        self._ended(command.signal_id, "withdrawn")

    def _ended(self, signal_id: str, outcome: str) -> None:
        self._undelivered.discard(signal_id)
        self._driver.log(entries.SignalEnded(signal_id, outcome))

    def _answer_page(self, answer: commands.AnswerPage) -> None:
        if (waiting := self._page_calls.pop(answer.request_id, None)) and not waiting.done():
            waiting.set_result(answer)

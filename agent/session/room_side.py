"""The room's side of a call: who the caller is, and what reaches their page."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from livekit import rtc
from livekit.agents import AgentSession, get_job_context
from livekit.agents.voice.room_io import RoomOptions

from onevoice.livekit_internals.transcripts import address_transcripts
from onevoice.router import commands, entries, events
from onevoice.router.rules import Rules
from onevoice.session.caller import NoCaller, find_caller, number_of
from onevoice.session.chat import EarlyChat
from onevoice.session.page import PageMethods
from onevoice.session.resume import ResumeState
from onevoice.session.router_loop import RouterLoop, new_id
from onevoice.session.toolbox import Toolbox
from onevoice.tools.call import Call
from onevoice.tools.frontend import Frontend, rpc_target

NOBODY = "onevoice:nobody"  # until the caller is known, LiveKit must not take the first participant
LAST_SIGNALS = 3.0  # seconds that a closing call waits for its page


class RoomSide:
    def __init__(
        self, session: AgentSession[Any], loop: RouterLoop, toolbox: Toolbox, rules: Rules, call: Call
    ) -> None:
        self._session, self._loop, self._toolbox, self._rules = session, loop, toolbox, rules
        self.call = call
        self.room: rtc.Room | None = None
        self.frontend: Frontend | None = None
        self.callers: list[str] = []  # each identity that the caller has had
        self._before_signal: Callable[[], Awaitable[bool]] | None = None
        self._early_chat: EarlyChat | None = None
        self._signals: dict[str, tuple[str, Mapping[str, Any]]] = {}  # all but the withdrawn
        self._leaving: asyncio.Task[None] | None = None
        self._methods = PageMethods(self)
        self._page_calls: dict[str, asyncio.Future[commands.AnswerPage]] = {}
        self._undelivered: set[str] = set()

    @property
    def caller(self) -> str | None:
        return self.callers[-1] if self.callers else None

    @property
    def page(self) -> str | None:
        """The identity of the call's own frontend. If that was the caller, it is whoever they are now."""
        named = rpc_target(self.room, self.call.metadata, self.caller) if self.room else None
        return self.caller if named in self.callers else named

    @property
    def facts(self) -> list[str]:
        return sorted(self._loop.view.facts)

    @property
    def signals(self) -> list[dict[str, Any]]:
        """Those that have fired and not been withdrawn, oldest first."""
        return [
            {"name": name, "payload": {**payload, "signalId": signal_id}}
            for signal_id, (name, payload) in self._signals.items()
        ]

    def before_signal(self, record: Callable[[], Awaitable[bool]]) -> None:
        self._before_signal = record

    def restore(self, earlier: ResumeState) -> None:
        self.callers = list(earlier.callers)
        for signal in earlier.signals:
            self._remember(signal.id, signal.name, signal.payload, signal.outcome)

    async def join(self, room: rtc.Room, chosen: RoomOptions) -> None:
        """Unless the options name the caller, they are changed to hear nobody until `bind_caller`."""
        if not room.isconnected() and (job := get_job_context(required=False)):
            await job.connect()  # LiveKit would, but too late for options that name a participant
        self.room, self.frontend = room, Frontend(room, lambda: self.page)
        self._methods.open(room)
        address_transcripts(room, lambda: list({self.caller or NOBODY, self.page or NOBODY}))
        if chosen.participant_identity:
            self.follow(chosen.participant_identity)
        else:
            if text_input := chosen.get_text_input_options():
                with suppress(ValueError):  # the worker's own code reads the chat
                    self._early_chat = EarlyChat(room, text_input)
            chosen.participant_identity, chosen.text_input = NOBODY, False
        for signal_id, (name, payload) in self._signals.items():
            if signal_id in self._undelivered:
                self._hand_over(signal_id, name, payload)

    def follow(self, caller: str) -> None:
        self.callers = [*(other for other in self.callers if other != caller), caller]

    def _remember(self, signal_id: str, name: str, payload: Mapping[str, Any], outcome: str | None) -> None:
        if outcome != "withdrawn":
            self._signals[signal_id] = (name, payload)
        if outcome is None:
            self._undelivered.add(signal_id)

    async def bind_caller(self) -> None:
        assert self.room
        session, chat = self._session, self._early_chat
        try:
            caller = await find_caller(self.room, self.call.metadata, timeout=math.inf, chat=chat)
        except NoCaller:
            return
        self.follow(caller.identity)
        self.call = replace(self.call, caller_number=number_of(caller))
        session.room_io.set_participant(caller.identity)
        if chat:
            await chat.hand_over(session, caller)

    def send(self, signal_id: str, name: str, payload: Mapping[str, Any]) -> None:
        async def when_recorded(ahead: asyncio.Task[None] | None, recorded: Awaitable[bool]) -> None:
            ours = await recorded
            await asyncio.gather(*filter(None, [ahead]))
            if ours and signal_id in self._signals:
                self._hand_over(signal_id, name, payload)

        self._remember(signal_id, name, payload, None)
        if self._before_signal and self.frontend:
            self._leaving = asyncio.create_task(when_recorded(self._leaving, self._before_signal()))
        else:
            self._hand_over(signal_id, name, payload)

    async def call_from_page(self, name: str, arguments: Mapping[str, Any]) -> commands.AnswerPage:
        """Runs a tool that is open to the page, through the same lane, gates and read-backs."""
        request_id, view = new_id(), self._loop.view
        if not self._rules.tool(name).page or name not in view.agent.tools:
            return commands.AnswerPage(request_id, "no_such_tool", "")
        valid, problem = self._toolbox.arguments(name, json.dumps(dict(arguments)))
        if problem or view.closed:
            return commands.AnswerPage(
                request_id, "bad_arguments" if problem else "call_ending", problem or ""
            )
        self._page_calls[request_id] = answer = asyncio.Future[commands.AnswerPage]()
        self._loop.dispatch(events.PageCalled(request_id, name, valid))
        return await answer

    def caller_typing(self) -> None:
        self._loop.dispatch(events.CallerTyping())

    async def aclose(self) -> None:
        for request_id in list(self._page_calls):
            self.answer_page(commands.AnswerPage(request_id, "call_ending", ""))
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

    def withdraw(self, command: commands.WithdrawSignal) -> None:
        self._signals.pop(command.signal_id, None)
        if self.frontend and command.signal_id in self._undelivered:
            self.frontend.withdraw(command.signal_id)
        self._ended(command.signal_id, "withdrawn")

    def _ended(self, signal_id: str, outcome: str) -> None:
        self._undelivered.discard(signal_id)
        self._loop.log(entries.SignalEnded(signal_id, outcome))

    def answer_page(self, answer: commands.AnswerPage) -> None:
        if (waiting := self._page_calls.pop(answer.request_id, None)) and not waiting.done():
            waiting.set_result(answer)

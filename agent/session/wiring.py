"""Makes the parts of a session, and gives each of the router's commands to the part that carries it out."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from livekit.agents import llm as lk
from livekit.agents.voice.events import ConversationItemAddedEvent

from onevoice.definition.model import Definition
from onevoice.livekit_internals.session import HookedSession
from onevoice.models.families import Model
from onevoice.observability.traces import Traces
from onevoice.router import commands, events
from onevoice.router.router import Router
from onevoice.session.agent_switcher import AgentSwitcher, persona
from onevoice.session.caller_turns import CallerTurns
from onevoice.session.ending import Ending
from onevoice.session.greeting import Greeting
from onevoice.session.history_sync import HistorySync
from onevoice.session.knowledge import CallKnowledge
from onevoice.session.languages import languages_of
from onevoice.session.look_ahead import LookAhead
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.room_side import RoomSide
from onevoice.session.routed_model import RoutedModel
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue
from onevoice.session.speech_requests import SpeechRequests
from onevoice.session.tool_runner import ToolRunner
from onevoice.session.toolbox import Toolbox
from onevoice.tools.builtin import SEARCH_KNOWLEDGE
from onevoice.tools.call import Call, current_call
from onevoice.tools.clock import with_now
from onevoice.tools.record import Record


class Wiring:
    """Only `AgentSession` holds this. Each part is given the few others that it needs."""

    def __init__(
        self,
        session: HookedSession[Any],
        definition: Definition,
        record: Record,
        call: Call,
        *,
        models: Sequence[Model],
        fallbacks: Sequence[Model],
        transfer: Callable[[str], Awaitable[str]] | None,
    ) -> None:
        self._session, self._definition, self._transfer = session, definition, transfer
        self.consult: Callable[[commands.Consult], Awaitable[str | None]] | None = None
        self._input_was_on: bool | None = None  # while the router has it off
        self._record = record
        self.knowledge: CallKnowledge = CallKnowledge(
            definition,
            lambda facts: with_now(record.shown(facts), self.loop.view.given_time),
            lambda body: self.loop.log(body),
        )
        self.loop: RouterLoop
        self.loop = loop = RouterLoop(
            partial(self._make_router, record),
            carry_out=self._carry_out,
            after_events=self._show_thinking,
            line_in_use=self._line_in_use,
        )
        self.toolbox = toolbox = Toolbox(definition, {SEARCH_KNOWLEDGE: self._search_knowledge}, self.gated)
        self.room = room = RoomSide(session, loop, toolbox, definition.rules, call)
        self.handles = handles = ReplyHandles(loop.view, session.interrupt)
        self.speech = speech = SpeechQueue(session, loop, lambda played: self.turns.speech_played(played))
        self.look_ahead = LookAhead(loop, self.knowledge, definition.rules)
        self.models = switch = ModelSwitch(
            session,
            loop,
            speech,
            toolbox,
            self.look_ahead,
            definition.rules,
            models=models,
            fallbacks=fallbacks,
        )
        self.runner = runner = ToolRunner(session, loop, toolbox, speech, handles, record, lambda: room.call)
        self.history = history = HistorySync(session, loop, switch, speech, handles)
        self.turns: CallerTurns = CallerTurns(session, loop, switch, history)
        self.greeting = Greeting(session, loop, switch, speech)
        self.agents = agents = AgentSwitcher(
            session,
            loop,
            switch,
            toolbox,
            runner,
            history,
            speech,
            persona_named=lambda name: persona(definition, record, name, call.now, loop.view.facts),
            before_announcing=self.greeting.give,
        )
        self.ending = Ending(session, loop, switch, runner, speech, handles, room, definition)
        self.requests = SpeechRequests(
            session, loop, runner, handles, agents, history, self.turns, self.ending
        )
        for observer in (history.observe, handles.observe, Traces(room.call.id).observe):
            loop.observe(observer)
        self.routed_model = RoutedModel(session, loop.view, switch, agents, history, speech)

    def follow_session(self) -> None:
        """LiveKit's session must have been set up."""
        on = self._session.on
        on("conversation_item_added", self._item_added)
        on("agent_state_changed", lambda _: asyncio.get_running_loop().call_soon(self._show_thinking))
        on("user_state_changed", self.turns.user_state_changed)
        on("user_input_transcribed", self.turns.transcribed)

    def gated(self, text: str) -> str:
        """A text from the agent's own code, without the values of the record whose gates are closed."""
        return str(self._record.protected(self.loop.view.facts, None, secrets=False).mask(text))

    def _make_router(self, record: Record, now: float) -> Router:
        rules, references = self._definition.rules, self.knowledge.references
        return Router(rules, record, references, languages_of(rules), seed=secrets.token_hex(10), now=now)

    def _carry_out(self, command: commands.Command) -> None:
        match command:
            case commands.ModelCommand():
                self.models.carry_out(command)
            case commands.Play():
                self.speech.play(command.item_id, command.characters)
            case commands.Release():
                self.speech.release(command)
            case commands.Discard():
                self.speech.discard(command.item_id)
            case commands.StopPlayback():
                self.speech.stop()
            case commands.MuteInput():
                self.models.mute(command.muted)
            case commands.Listen():
                self._listen(command.on)
            case commands.Replied():
                if self.models.connected:
                    view = self.loop.view
                    self.models.connected.turn_over(
                        view.language.code, checking_identity=view.checking_identity
                    )
                self.handles.finish()
            case commands.RunTool() | commands.PrepareTool():
                self.runner.start(command)
            case commands.CancelTool():
                self.runner.cancel(command.run_id)
            case commands.ResumeTool():
                self.runner.resume(command.run_id)
            case commands.HandOff():
                self.agents.hand_off(command)
            case commands.Dial():
                self.loop.spawn(self._dial(command))
            case commands.HangUp():
                self.ending.hang_up(command.reason, apologise=command.apologise)
            case commands.SendSignal():
                self.room.send(command.signal_id, command.name, command.payload)
            case commands.WithdrawSignal():
                self.room.withdraw(command)
            case commands.AnswerPage():
                self.room.answer_page(command)
            case _:
                raise TypeError(f"the session cannot carry out {type(command).__name__}")

    def _line_in_use(self) -> bool:
        """The router knows of the caller's speech, unless the agent's own code takes the turns."""
        session = self._session
        unannounced = session.takes_turns_by_hand and session.user_state == "speaking"
        return not session.input.audio_enabled or session.agent_state == "speaking" or unannounced

    def _show_thinking(self) -> None:
        state = self._session.agent_state
        if state == "listening" and self.loop.view.playing:
            return  # its end is about to be reported, and a room can get two quick changes in the wrong order
        if state in ("listening", "thinking") and (state == "thinking") != self.loop.view.thinking:
            self._session.show_state("thinking" if self.loop.view.thinking else "listening")

    def _listen(self, on: bool) -> None:
        """The agent's own code may have had the input off already."""
        was_on = self._session.input.audio_enabled if self._input_was_on is None else self._input_was_on
        self._input_was_on = None if on else was_on
        self._session.input.set_audio_enabled(on and was_on)

    async def _dial(self, command: commands.Dial) -> None:
        outcome: str | None = "failed"
        try:
            if isinstance(command, commands.Consult) and self.consult:
                outcome = await self.consult(command)
            else:
                outcome = await self._transfer(command.number) if self._transfer else "not_a_phone_call"
        finally:
            if outcome:
                self.loop.dispatch(events.TransferEnded(command.name, outcome))

    async def _search_knowledge(self, arguments: dict[str, Any]) -> str:
        return await self.knowledge.answer(
            arguments["question"], current_call().facts, self.loop.view.agent.agent
        )

    def _item_added(self, event: ConversationItemAddedEvent) -> None:
        if isinstance(event.item, lk.AgentHandoff):
            self.agents.arrived(event.item)
            self.turns.agent_changed()
        elif isinstance(event.item, lk.ChatMessage):
            self.history.message_added(event.item)

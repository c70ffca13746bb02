"""What becomes of `generate_reply` and `say`, which depends on where in the agent's code they are called."""

from typing import Any

from livekit.agents import llm

from onevoice.livekit_internals.session import HookedSession, ReplyHandle
from onevoice.prompts import phrase
from onevoice.router import events
from onevoice.session.agent_switcher import AgentSwitcher
from onevoice.session.caller_turns import CallerTurns
from onevoice.session.ending import Ending
from onevoice.session.history_sync import HistorySync
from onevoice.session.reply_handles import ReplyHandles
from onevoice.session.router_loop import RouterLoop, new_id
from onevoice.session.speech_queue import can_voice_text
from onevoice.session.tool_runner import AskedSpeech, DeferredSpeechHandle, ToolRun, ToolRunner

LONGEST_TEXT = 4000  # characters in a typed turn


class SpeechRequests:
    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        runner: ToolRunner,
        handles: ReplyHandles,
        agents: AgentSwitcher,
        history: HistorySync,
        turns: CallerTurns,
        ending: Ending,
    ) -> None:
        self._session, self._loop, self._runner, self._handles = session, loop, runner, handles
        self._agents, self._history, self._turns, self._ending = agents, history, turns, ending

    def reply(self, typed: str, instructions: str, tool_choice: str | None) -> ReplyHandle:
        if run := self._runner.current:
            # Only the caller may speak as the caller, or a tool could give its own consent.
            return self._defer(run, AskedSpeech(f"{typed}\n{instructions}".strip() or phrase("reply_now")))
        if not typed:
            return self._request(
                events.ReplyRequested(instructions or phrase("reply_now"), tool_choice=tool_choice)
            )
        item_id, typed = new_id(), typed[:LONGEST_TEXT]
        self._handles.finish(interrupted=True)
        self._history.add_caller_message(llm.ChatMessage(id=item_id, role="user", content=[typed]))
        return self._request(
            events.CallerTyped(item_id, typed, instructions=instructions, tool_choice=tool_choice)
        )

    def say(self, text: str, *, required: bool, remembered: bool) -> ReplyHandle | None:
        """None: no reply is being put together, so LiveKit can simply play it."""
        run, view = self._runner.current, self._loop.view
        if required and run:
            handle = self._defer(run, AskedSpeech(phrase("reply_now")))
            self._loop.dispatch(events.ReplyRequested(required=text))
            return handle
        if required:
            return self._request(events.ReplyRequested(required=text))
        if run:
            holding = view.language.speech.is_holding(text)
            return self._defer(run, AskedSpeech(phrase("say", words=text), text, holding))
        if can_voice_text(self._session) and not (view.changing_agent and remembered):
            return None
        return self._request(events.ReplyRequested(words=text, tool_choice="none"))

    def _request(self, event: events.ReplyRequested | events.CallerTyped) -> ReplyHandle:
        self._turns.reply_requested()
        self._session.watch(handle := self._handles.new())
        self._loop.dispatch(event)
        if self._agents.in_on_exit:
            handle.finish()  # on_exit is holding up the very reply that it would wait for
        self._agents.speech_requested()
        return handle

    def _defer(self, run: ToolRun, speech: AskedSpeech) -> ReplyHandle:
        run.speech.append(speech)
        self._ending.guard_exits()
        return self._handles.new(DeferredSpeechHandle(self._runner))

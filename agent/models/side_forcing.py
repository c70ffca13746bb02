"""For a speech model that cannot be made to call a tool: the side model makes those calls in its place.

It gives the verdicts on read-backs and quiz answers, says whether a repeated write is wanted, and picks the
tool of a grounded agent whose model has called none. It reads the router's history, so it sees the caller's
transcript and only those words of the agent's that were heard.
"""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from typing import Any

from livekit import rtc
from livekit.agents import llm, utils

from onevoice.models.backend import BackendHost, ConnectOptions, ModelBackend
from onevoice.models.chat_prompts import is_only_forced
from onevoice.models.side_model import ForwardingHost, SideModel
from onevoice.router import commands, events
from onevoice.router.abilities import Abilities
from onevoice.router.items import Message, ToolCall
from onevoice.router.rules import Limits

Forced = commands.RequestReply | commands.RequestVerdict


@dataclass
class _Response:
    """One that must call a tool. It ends when the speech model and the side model both have."""

    id: str
    request: Forced
    ended: events.ResponseEnded | None = None  # once the speech model has no more to add to it
    has_call: bool = False
    waiting: asyncio.TimerHandle | None = None  # for the caller's transcript
    asked: bool = False
    side_id: str | None = None
    side_has_called: bool = False
    answered: bool = False


def with_side_model(abilities: Abilities) -> Abilities:
    return replace(abilities, forces_tools=True)


class SideForcing(ModelBackend):
    def __init__(
        self,
        speech: Callable[[BackendHost], ModelBackend],
        side: llm.LLM[Any],
        host: BackendHost,
        closing: AsyncExitStack,
    ) -> None:
        self._host, self._closing = host, closing
        self._speech = speech(ForwardingHost(host, self._from_speech))
        self._side = SideModel(side, host, self._from_side)
        self.name, self.capabilities = self._speech.name, self._speech.capabilities
        self.abilities = with_side_model(self._speech.abilities)
        self._prepared: Forced | None = None
        self._responses: dict[str, _Response] = {}
        self._untranscribed: str | None = None  # the caller's latest turn, until its words have come

    @property
    def voice(self) -> Hashable | None:
        return self._speech.voice

    @property
    def plugin_session(self) -> llm.RealtimeSession[Any] | None:
        return self._speech.plugin_session

    def connect(self, options: ConnectOptions) -> None:
        self._side.connect(options)
        self._speech.connect(options)

    def disconnect(self) -> Sequence[rtc.AudioFrame]:
        for response in self._responses.values():
            if response.waiting:
                response.waiting.cancel()
        self._responses.clear()
        self._untranscribed = None
        self._side.backend.disconnect()
        return self._speech.disconnect()

    async def aclose(self) -> None:
        await asyncio.gather(self._speech.aclose(), self._side.backend.aclose())
        await self._closing.aclose()

    def configure(self, instructions: str, tools: Sequence[llm.Tool]) -> None:
        functions = [tool for tool in tools if not isinstance(tool, llm.ProviderTool)]
        self._side.backend.configure(instructions, functions)
        self._speech.configure(instructions, [tool for tool in tools if not is_only_forced(tool)])

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        self._speech.push_audio(frame)

    def commit_audio(self, *, skip_reply: bool = False) -> None:
        self._speech.commit_audio(skip_reply=skip_reply)

    def add_message(self, message: llm.ChatMessage) -> None:
        self._speech.add_message(message)

    def send_event(self, event: Any) -> None:
        self._speech.send_event(event)

    def carry_out(self, command: commands.ModelCommand) -> None:
        match command:
            case commands.PrepareForTurn():
                self._prepared = _forced(command.request)
                self._speech.carry_out(replace(command, request=None) if self._prepared else command)
            case commands.Request() if request := _forced(command):
                new = utils.shortuuid("resp_")
                self._responses[new] = response = _Response(new, request, ended=events.ResponseEnded(new))
                self._host.report(events.ResponseStarted(new, command.request_id))
                self._ask(response)
            case commands.CancelResponse() if command.response_id in self._responses:
                self._cancel(self._responses.pop(command.response_id))
            case _:
                self._speech.carry_out(command)

    def _cancel(self, response: _Response) -> None:
        if response.waiting:
            response.waiting.cancel()
        if response.side_id:
            self._side.backend.carry_out(commands.CancelResponse(response.side_id))
        if response.ended:
            self._host.report(replace(response.ended, status="cancelled"))
        else:
            self._speech.carry_out(commands.CancelResponse(response.id))

    def _from_speech(self, event: events.Event) -> None:
        match event:
            case events.CallerFinished() if self.abilities.transcribes:
                self._untranscribed = event.item_id
            case events.FeatureRefused():
                self.abilities = with_side_model(event.abilities)
                event = replace(event, abilities=self.abilities)
            case events.CallerTranscribed():
                self._untranscribed = None if event.item_id == self._untranscribed else self._untranscribed
                self._ask_afresh()
            case events.ResponseStarted(request_id=None) if self._prepared:
                self._responses[event.response_id] = _Response(event.response_id, self._prepared)
            case events.ToolCalled() if response := self._responses.get(event.response_id):
                response.has_call = True
            case events.ResponseEnded() if response := self._responses.get(event.response_id):
                response.ended = event
                self._go_on()
                return
        self._host.report(event)
        self._go_on()

    def _ask_afresh(self) -> None:
        """More of the caller's words have come than the side model was given."""
        for response in list(self._responses.values()):
            if (stale := response.side_id) and not (response.answered or response.side_has_called):
                response.side_id, response.asked = None, False
                self._side.backend.carry_out(commands.CancelResponse(stale))

    def _go_on(self) -> None:
        for response in list(self._responses.values()):
            verdict = isinstance(response.request, commands.RequestVerdict)
            if response.ended and (response.answered or (response.has_call and not verdict)):
                if self._responses.pop(response.id, None):
                    self._host.report(response.ended)
            elif verdict or response.ended:
                self._ask(response)

    def _ask(self, response: _Response, *, last_chance: bool = False) -> None:
        if response.asked or response.id not in self._responses:
            return
        if self._untranscribed and not last_chance:
            response.waiting = response.waiting or asyncio.get_running_loop().call_later(
                Limits.transcript_wait, lambda: self._ask(response, last_chance=True)
            )
            return
        if response.waiting:
            response.waiting.cancel()
        response.asked = True
        if self._untranscribed:  # it would judge the turn before this one
            self._untranscribed = None
            response.answered = True
            self._go_on()
        else:
            # The router may have yet to take the transcript that has just been reported.
            asyncio.get_running_loop().call_soon(self._request, response)

    def _request(self, response: _Response) -> None:
        if response.id in self._responses:
            # Some text models refuse another model's calls in the turn that they are to go on with.
            items = self._host.history()
            turn = max(
                (at for at, i in enumerate(items) if isinstance(i, Message) and i.role == "user"), default=0
            )
            kept = (i for at, i in enumerate(items) if (i.text if isinstance(i, Message) else at < turn))
            self._side.backend.replace_history(kept)
            self._side.backend.carry_out(replace(response.request, request_id=response.id))

    def _from_side(self, event: events.Event) -> None:
        """If the side model fails, the router goes by the transcript, as it does for any model's lapse."""
        by_side_id = {response.side_id: response for response in self._responses.values()}
        match event:
            case events.ResponseStarted():
                self._responses[event.request_id or ""].side_id = event.response_id
            case events.ToolCalled() if response := by_side_id.get(event.response_id):
                response.side_has_called = True
                self._speech.carry_out(
                    commands.AddItem(ToolCall(event.item_id, event.call_id, event.name, event.raw))
                )
                self._host.report(replace(event, response_id=response.id))
            case events.RateLimited() if (response := by_side_id.get(event.response_id)) and (
                response.request.request_id
            ):  # the speech model has no part in it, so the router can ask again after the wait
                self._host.report(replace(event, response_id=response.id))
            case events.ResponseEnded():
                self._side.take_texts(event.response_id)
                if event.usage.total_tokens:
                    self._host.report(events.Billed(event.usage))
                if response := by_side_id.get(event.response_id):
                    response.answered = True
                    self._go_on()


def _forced(request: commands.Request | None) -> Forced | None:
    if isinstance(request, commands.RequestReply):
        return None if request.tool_choice in ("auto", "none") else request
    return request if isinstance(request, commands.RequestVerdict) else None

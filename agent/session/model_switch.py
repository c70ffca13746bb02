"""The models of a call: which of them is connected, and the traffic between that one and the session."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import Any

import structlog
from livekit import rtc
from livekit.agents import Agent, llm
from livekit.agents.utils import is_given

from onevoice.livekit_internals.activity import ModelParts
from onevoice.livekit_internals.session import HookedSession
from onevoice.models.backend import ConnectOptions, ModelBackend, SpeechSink, UnsupportedModel
from onevoice.models.families import Model, backend_for, models_in
from onevoice.models.requirements import check_abilities, note_weaknesses
from onevoice.router import commands, entries, events
from onevoice.router.abilities import Abilities
from onevoice.router.items import Item
from onevoice.router.rules import Rules
from onevoice.session.look_ahead import LookAhead
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue
from onevoice.session.toolbox import Offer, Toolbox

log = structlog.get_logger(__name__)


class ModelSwitch:
    """It is the host of every backend."""

    def __init__(
        self,
        session: HookedSession[Any],
        loop: RouterLoop,
        speech: SpeechQueue,
        toolbox: Toolbox,
        look_ahead: LookAhead,
        rules: Rules,
        *,
        models: Sequence[Model],
        fallbacks: Sequence[Model],
    ) -> None:
        self._session, self._loop, self._toolbox, self._look_ahead = session, loop, toolbox, look_ahead
        self._rules, self._session_models, self._fallbacks = rules, models, fallbacks
        self._speech = speech
        self.speech: SpeechSink = speech
        self.muted = False  # the caller is not heard, and so cannot interrupt
        self.connected: ModelBackend | None = None
        self._made: list[tuple[Model, ModelBackend]] = []
        self._chosen: list[ModelBackend] = []  # for the active agent, in the order in which they are tried
        self._abilities: tuple[Abilities, ...] = ()
        self._index = 0
        self._livekit_takes_turns = False
        self._early: list[commands.ModelCommand] | None = []  # until the first agent starts
        self._next_turn = commands.PrepareForTurn(None)
        self._configured: Offer | None = None
        self._unanswered: Sequence[rtc.AudioFrame] = ()
        self._heard_by: ModelParts | None = None  # those of the latest connection

    @property
    def current(self) -> ModelBackend:
        """The one that is connected, or was last, or will be next."""
        return self._chosen[self._index]

    @property
    def is_pipeline(self) -> bool:
        return bool(self._chosen) and self.current.parts.llm is not None

    def mute(self, muted: bool = True) -> None:
        self.muted = muted

    def check(self, agent: Agent, model: object = None) -> list[ModelBackend]:
        """Raises `UnsupportedModel` unless each model that this agent may get has the abilities it needs."""
        backends = self._backends(model or agent.llm)
        for backend in backends:
            check_abilities(backend.name, backend.abilities, self._rules)
            note_weaknesses(backend.name, backend.abilities)
        return backends

    def check_voices(self, agent: Agent) -> None:
        """For a session with an audio output."""
        for backend in self._backends(agent.llm):
            if not (backend.capabilities.audio_output or self._has_tts(backend, agent)):
                raise UnsupportedModel(
                    f"{backend.name} cannot speak, and the session has an audio output. "
                    "Give it a `tts`, or turn the audio output off"
                )

    def choose(self, agent: Agent) -> None:
        """An agent with the same models as the last one stays on the fallback that the call has reached."""
        backends = self._backends(agent.llm)
        abilities = tuple(
            replace(backend.abilities, speaks_exact_words=True)
            if not backend.capabilities.audio_output and self._has_tts(backend, agent)
            else backend.abilities
            for backend in backends
        )
        if (backends, abilities) != (self._chosen, self._abilities):
            self._chosen, self._abilities, self._index = backends, abilities, 0
            self._loop.dispatch(events.ModelsChosen(abilities))

    def agent_starting(self, agent: Agent) -> None:
        self.choose(agent)
        if (early := self._early) is not None:
            self._early = None
            if not any(isinstance(command, commands.Connect) for command in early):
                self._connect(commands.Connect(0, ()))
            for command in early:
                self.carry_out(command)
        if self._session.use_parts(self._parts()) != self._livekit_takes_turns and self.connected:
            self._loop.dispatch(events.ConnectionOutdated())

    def configure(self) -> None:
        offer = self._toolbox.offer
        if self.connected and offer and offer != self._configured:
            self._configured = offer
            self.connected.configure(offer.instructions, offer.tools)

    def push_audio(self, frame: rtc.AudioFrame) -> None:
        if self.muted:
            return
        if self.connected:
            self.connected.push_audio(frame)
        elif self._early is None and not self._loop.view.closed:
            self._unanswered = [*self._unanswered, frame]

    def carry_out(self, command: commands.ModelCommand) -> None:
        if isinstance(command, commands.PrepareForTurn):
            self._next_turn = command
        if self._early is not None:
            self._early.append(command)
        elif isinstance(command, commands.Connect):
            self._connect(command)
        elif isinstance(command, commands.Disconnect):
            self._disconnect()
        elif isinstance(command, commands.Say):
            self._speech.say(command)
        elif self.connected:
            self.connected.carry_out(command)

    async def aclose(self) -> None:
        self._disconnect()
        await asyncio.gather(*(backend.aclose() for _, backend in self._made))

    # For the backends

    def report(self, event: events.Event) -> None:
        if isinstance(event, events.ToolCalled):
            arguments, problem = self._toolbox.arguments(event.name, event.raw)
            event = replace(event, arguments=arguments, problem=problem)
        elif isinstance(event, events.FeatureRefused):
            event = self._without_feature(event)
        elif isinstance(event, events.Billed) and self._loop.stopped:  # the last bill comes at the close
            self._loop.log(entries.Billed(event.usage))
        self._loop.dispatch(event)

    def history(self) -> Sequence[Item]:
        return list(self._loop.view.items.values())

    def relay(self, name: str, event: object) -> None:
        if not (self.muted and name == "input_speech_started"):
            self._session.relay(name, event)

    def words_so_far(self, words: str | None) -> None:
        self._look_ahead.words_so_far(words)

    def run_llm_node(
        self, model: llm.LLM[Any], chat_ctx: llm.ChatContext, tools: list[llm.Tool], tool_choice: Any
    ) -> AsyncIterator[object]:
        return self._session.run_llm_node(model, chat_ctx, tools, tool_choice)

    def _without_feature(self, event: events.FeatureRefused) -> events.Event:
        """A model is of no more use if the agent needs what it lacks."""
        left = replace(event.abilities, speaks_exact_words=self._abilities[self._index].speaks_exact_words)
        self._abilities = tuple(left if n == self._index else each for n, each in enumerate(self._abilities))
        try:
            check_abilities(self.current.name, left, self._rules)
        except UnsupportedModel as error:
            log.error("the provider lacks what this agent needs", cause=str(error))
            return events.ConnectionLost(f"refused_{event.feature}", fatal=True)
        return replace(event, abilities=left)

    def _backends(self, own: object) -> list[ModelBackend]:
        models = models_in(own) if own else self._session_models
        if not models and self._chosen:
            return self._chosen
        if not models:
            raise UnsupportedModel("onevoice.AgentSession needs an `llm`, as its own or its agent's")
        return [self._backend(model) for model in (*models, *self._fallbacks)]

    def _backend(self, model: Model) -> ModelBackend:
        if not any(model == known for known, _ in self._made):
            self._made.append((model, backend_for(model, self)))
        return next(backend for known, backend in self._made if model == known)

    def _has_tts(self, backend: ModelBackend, agent: Agent) -> bool:
        return bool(next((tts for tts in (backend.parts.tts, agent.tts) if is_given(tts)), self._session.tts))

    def _parts(self) -> ModelParts:
        """A failed pipeline's recogniser is not left running behind a model that has its own."""
        replaces_pipeline = self._chosen[0].parts.llm and not self.is_pipeline
        idle = replaces_pipeline and self.current.abilities.transcribes
        return replace(self.current.parts, stt=None) if idle else self.current.parts

    def _connect(self, command: commands.Connect) -> None:
        self._disconnect()
        self._index, self._configured = command.model, None
        self._livekit_takes_turns = self._session.use_parts(parts := self._parts())
        self.connected = backend = self.current
        limits = self._rules.limits
        backend.connect(
            ConnectOptions(
                self._livekit_takes_turns,
                limits.socket_quiet,
                self._look_ahead.options,
                limits.reply_characters,
                self._rules.early_replies,
                self._rules.audio_history,
            )
        )
        self.configure()
        backend.carry_out(self._next_turn)
        for item in command.items:
            backend.carry_out(commands.AddItem(item))
        # LiveKit's recogniser outlasts a connection, unless it has been replaced.
        before, self._heard_by = self._heard_by, parts
        unanswered, self._unanswered = self._unanswered, ()
        if not parts.llm or (before and (not before.llm or before.stt != parts.stt)):
            for frame in unanswered:
                (self._session.hear_again if parts.llm else backend.push_audio)(frame)

    def _disconnect(self) -> None:
        self._speech.close()
        if backend := self.connected:
            self.connected = None
            self._unanswered = backend.disconnect()

"""Tells the router of the caller's turns where LiveKit detects them, as it always does on a pipeline.

While the agent is speaking, LiveKit's `turn_handling` says how much speech counts as an interruption, so the
router hears of a sound only once it does. The router then decides whether the agent stops.
"""

import asyncio
import time
from contextvars import ContextVar
from typing import Any

import structlog
from livekit.agents import StopResponse, llm
from livekit.agents.voice.events import UserInputTranscribedEvent, UserStateChangedEvent

from onevoice.livekit_internals.session import HookedSession
from onevoice.models.backend import TurnEdits
from onevoice.models.chat_prompts import bare_words
from onevoice.models.rate_limits import limit_in_exception
from onevoice.router import events
from onevoice.session.history_sync import HistorySync
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.router_loop import RouterLoop

NO_WORDS = 2.0  # seconds from the end of speech, if LiveKit has no `false_interruption_timeout`
AFTER_HANDOFF = 0.7  # seconds for the new agent to notice a caller who is still speaking
STT_LAG = 0.5  # seconds. Words that lag the VAD's last sound by more may be of a sound that it missed
NO_TURN = 8.0  # seconds from the last words, which is longer than LiveKit waits for a caller to go on
_in_hook = ContextVar[object]("onevoice_in_turn_hook")
log = structlog.get_logger(__name__)


class CallerTurns:
    def __init__(
        self, session: HookedSession[Any], loop: RouterLoop, models: ModelSwitch, history: HistorySync
    ) -> None:
        self._session, self._loop, self._models, self._history = session, loop, models, history
        self._began: float | None = None  # speech that has yet to become a turn
        self._stopped = 0.0  # when the latest speech did
        self._words: str | None = None  # of that speech, as far as they are final. None: not even a guess
        self._words_at = 0.0  # when the latest of them came
        self._carried = ""  # those of them that LiveKit has dropped with the agent that heard them
        self._expected = ""  # the words from which the reply has been begun
        self._timer: asyncio.TimerHandle | None = None
        self._hook: object | None = None  # stands for the `on_user_turn_completed` that is running

    @property
    def muted(self) -> bool:
        return self._models.muted

    @property
    def talking(self) -> bool:
        return self._loop.view.talking

    def interrupting(self) -> None:
        speech = self._session.current_speech
        if self.muted or (speech and not speech.allow_interruptions):
            return
        if self._began is None and not self._models.is_pipeline:
            self._began = time.monotonic()
        if self._began is not None:
            self._announce(self._began)

    def user_state_changed(self, event: UserStateChangedEvent) -> None:
        if event.new_state == "speaking" and self._follows_speech:
            self._speech_heard()
        elif event.old_state == "speaking" and self._began is not None:
            self._stopped = time.monotonic()
            patience = self._session.options.interruption["false_interruption_timeout"] or NO_WORDS
            if self._words is not None or not self._models.is_pipeline:
                self._time_out_after(NO_TURN)
            elif not self._timer:
                self._time_out_after(patience)
        elif event.new_state == "speaking":
            self._time_out_after(None)

    def transcribed(self, event: UserInputTranscribedEvent) -> None:
        if event.transcript.strip() and self._follows_speech:
            words = f"{self._words or ''} {event.transcript}".strip()
            self._words = words if event.is_final else self._words or ""
            self._words_at = time.time()
            if self._expected and bare_words(words) != bare_words(self._expected):
                self.turn_expected(None)
            self._speech_heard()
            self._models.words_so_far(words)
            if self._session.user_state != "speaking":
                self._time_out_after(NO_TURN)

    def speech_played(self, played: events.SpeechPlayed) -> None:
        """Speech that was too little to interrupt may be the start of an answer."""
        self._loop.dispatch(played)
        going_on = self._words is not None or self._session.user_state == "speaking"
        if self._began is not None and going_on and not self._loop.view.playing:
            self._announce(self._began)

    def agent_changed(self) -> None:
        """LiveKit drops a turn that has not ended by then, and the caller would be left unanswered."""
        if self._words and self._models.is_pipeline:
            self.turn_expected(None)
            self._carried = self._words
            self._time_out_after(AFTER_HANDOFF)

    def reply_requested(self) -> None:
        """A hook that waits for a reply would wait for ever, as the router waits for the hook."""
        if self._hook and self._hook is _in_hook.get(None):
            self._loop.dispatch(events.CallerStopped())

    def turn_expected(self, transcript: str | None) -> None:
        self._expected = "" if self._loop.view.playing or self.muted else transcript or ""
        if self._models.connected:
            self._models.connected.expect_turn(self._expected or None)

    def audio_committed(self, *, skip_reply: bool) -> None:
        self._forget_speech()
        if self._models.connected:
            self._models.connected.commit_audio(skip_reply=skip_reply)

    def recognition_failed(self, error: Exception) -> None:
        """What the caller was saying is lost, so they are asked for it again."""
        if self._models.is_pipeline:
            lost = self._began is not None
            self.turn_expected(None)
            self._forget_speech()
            self._loop.dispatch(limit_in_exception(error) or events.ConnectionLost("stt_failed"))
            if lost:
                words = self._loop.view.language.phrases.say("missed_words")
                self._loop.dispatch(events.ReplyRequested(words=words, tool_choice="none"))

    async def turn_ended(self, message: llm.ChatMessage, *, skip_reply: bool) -> None:
        if self._carried:
            message.content = [f"{self._carried} {message.text_content or ''}".strip()]
        began, said, speech = (
            self._began or time.monotonic(),
            message.text_content or "",
            self._session.current_speech,
        )
        if not said.strip() or self.muted or (speech and not speech.allow_interruptions):
            self._give_up()
            return
        self._forget_speech()
        edits: TurnEdits | None = TurnEdits()
        if not skip_reply:
            self._announce(began)
            edits = await self._run_hook(message)
        if edits is None:
            self._no_turn()
        else:
            if not skip_reply:
                self._announce(began)
            if backend := self._models.connected:
                backend.add_message(message)
                backend.edit_turn(edits)
            self._history.add_caller_message(message)
            edited = message.text_content or ""
            self._loop.dispatch(
                events.CallerFinished(
                    message.id, answered=False, skip_reply=skip_reply, quiet_for=self._quiet_for(message)
                )
            )
            self._loop.dispatch(
                events.CallerTranscribed(message.id, said, edited if edited != said else None)
            )
        if self._began is not None:  # they went on while the hook ran
            self._announce(self._began)

    def _quiet_for(self, message: llm.ChatMessage) -> float:
        """It counts only with a VAD, which tells at once of a caller who goes on."""
        stopped = message.metrics.get("stopped_speaking_at")
        if not (stopped and self._session.has_vad and self._follows_speech):
            return 0.0
        return time.time() - max(stopped, self._words_at - STT_LAG)

    async def _run_hook(self, message: llm.ChatMessage) -> TurnEdits | None:
        """None: the agent wants this turn ignored."""
        agent = self._session.current_agent
        turn_ctx = agent.chat_ctx.copy()
        before = {item.id: getattr(item, "text_content", None) for item in turn_ctx.items}
        self._hook = object()
        outside = _in_hook.set(self._hook)
        try:
            await agent.on_user_turn_completed(turn_ctx, new_message=message)
        except StopResponse:
            return None
        except Exception:
            log.exception("on_user_turn_completed failed, so the turn is answered without it")
            return TurnEdits()
        finally:
            self._hook = None
            _in_hook.reset(outside)
        after = {item.id: item for item in turn_ctx.items}
        return TurnEdits(
            [item for item in after.values() if item.id not in before and item.id != message.id],
            {
                item_id: after.get(item_id)
                for item_id, text in before.items()
                if item_id not in after or getattr(after[item_id], "text_content", None) != text
            },
        )

    @property
    def _follows_speech(self) -> bool:
        return self._models.is_pipeline and not (self.muted or self._session.takes_turns_by_hand)

    def _speech_heard(self) -> None:
        if self._words is not None:  # otherwise music, with its short pauses, would never be found wordless
            self._time_out_after(None)
        if self._began is None:
            self._began = time.monotonic()
            self._models.current.caller_speaking(True)
        if not self._loop.view.playing:
            self._announce(self._began)

    def _announce(self, began: float) -> None:
        if not self._loop.view.caller_speaking:
            self._loop.dispatch(events.CallerStarted(cancels=False, seconds_ago=time.monotonic() - began))

    def _time_out_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._time_out) if seconds else None

    def _give_up(self) -> None:
        wordless = self._began is not None and not self._words and self._models.is_pipeline
        noise = max(self._stopped - (self._began or 0), 0) if wordless else None
        self._forget_speech()
        if not self._hook:
            self._no_turn(noise)

    def _time_out(self) -> None:
        if self._carried:
            self._loop.spawn(self.turn_ended(llm.ChatMessage(role="user", content=[]), skip_reply=False))
            return
        announced = self._loop.view.caller_speaking
        self._give_up()
        if self._session.user_state == "speaking" and self._follows_speech:  # it is another sound
            self._speech_heard()
            if announced:
                self.interrupting()

    def _no_turn(self, noise: float | None = None) -> None:
        self._models.current.expect_turn(None)
        if self._loop.view.caller_speaking:
            self._loop.dispatch(events.CallerStopped(noise))

    def _forget_speech(self) -> None:
        self._time_out_after(None)
        self._began, self._words, self._carried, self._expected = None, None, "", ""
        if self._models.is_pipeline:
            self._models.current.caller_speaking(False)
            self._models.words_so_far(None)

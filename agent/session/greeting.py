"""The greeting. Once a model has spoken a fixed one in its own voice, later calls play that audio at once."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from livekit import rtc

from onevoice.livekit_internals.session import HookedSession
from onevoice.router import events
from onevoice.session.model_switch import ModelSwitch
from onevoice.session.router_loop import RouterLoop
from onevoice.session.speech_queue import SpeechQueue
from onevoice.tools.call import Call
from onevoice.tools.clock import with_now
from onevoice.tools.record import Record
from onevoice.tools.spoken.language import words
from onevoice.tools.templates import CallerText

MOST_KEPT = 8  # voices and wordings of one greeting

Recordings = dict[Hashable, list[rtc.AudioFrame]]
_kept: WeakKeyDictionary[CallerText, Recordings] = WeakKeyDictionary()


class Greeting:
    def __init__(
        self, session: HookedSession[Any], loop: RouterLoop, models: ModelSwitch, speech: SpeechQueue
    ) -> None:
        self._session, self._loop, self._models, self._speech = session, loop, models, speech
        self._render: Callable[[], str] | None = None  # until it has been given
        self._recordings: Recordings = {}
        self._impersonal = False
        self._ringing = False

    def prepare(self, template: CallerText, record: Record, call: Call) -> None:
        """Raises `TemplateError` if a value is missing. The time is filled in when the caller answers."""
        fields = record.shown(frozenset())
        template.render(with_now(fields, call.now))
        self._render = lambda: template.render(with_now(fields, call.now))
        self._recordings = _kept.setdefault(template, {})
        self._impersonal = all(map(record.is_default, template.fields))

    def wait_for_answer(self) -> None:
        self._ringing = True

    def answered(self) -> None:
        self._ringing = False
        self.give()

    def give(self) -> None:
        if self._ringing or self._loop.view.closed:
            return
        text, self._render = self._render() if self._render else "", None
        if not text:
            return
        voice = self._models.current.voice
        frames = self._recordings.get((voice, text)) if self._session.output.audio else None

        def keep(said: str, frames: list[rtc.AudioFrame]) -> None:
            # Anything that the model added could be about this caller.
            if words(said) == words(text) and not self._loop.view.model_failures:
                self._recordings.setdefault((voice, text), frames)

        if frames:
            self._speech.recordings[text] = frames
        elif voice and self._impersonal and len(self._recordings) < MOST_KEPT:
            self._speech.record(keep)
            self._loop.spawn(self._stop_recording())
        self._loop.dispatch(events.ReplyRequested(words=text, tool_choice="none", recorded=bool(frames)))

    async def _stop_recording(self) -> None:
        view = self._loop.view
        await self._loop.until(lambda: view.resting or view.turn > 0)
        self._speech.record(None)

"""Early replies: the model starts on a turn when the caller falls quiet, while the provider's detector waits.

That detector still ends the turn. The router hears of nothing before then, and afterwards sees only a model
that is very quick. So a wrong guess runs no tool, plays nothing and leaves nothing in the conversation.
"""

import asyncio
import binascii
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from onevoice.models.openai_realtime.early_responses import EarlyResponses, Pause, Recipient
from onevoice.models.openai_realtime.pause_transcript import PauseTranscript
from onevoice.models.openai_realtime.quiet import BYTES_PER_MS, QuietDetector
from onevoice.models.openai_realtime.sender import Sender
from onevoice.models.openai_realtime.socket import ProviderSocket
from onevoice.models.openai_realtime.wire import Json
from onevoice.router import commands, events
from onevoice.tools.spoken.language import words

QUIET_MS = 200  # longer than the gaps inside and between words
LONGER_MS = 50  # for each pause of this turn that the caller has gone on from
LEAD_IN_MS = 3000  # the provider announces speech long after it began
LONGEST_TURN_MS = 20_000
MOST_SENT_MS = 30_000  # in one turn, since each pause sends the whole of it again
MISSES = 2  # turns in a row that ended in no pause, after which the server starts the responses again


class EarlyReplies:
    """One for each socket. It does nothing until it is given the caller's audio."""

    def __init__(
        self,
        socket: ProviderSocket,
        sender: Sender,
        recipient: Recipient,
        report: Callable[[events.Event], None],
    ) -> None:
        self._socket, self._sender, self._report = socket, sender, report
        self.responses = EarlyResponses(socket, sender, recipient)
        self._detector = QuietDetector()
        self._transcript = PauseTranscript(socket.plugin)
        self._turn_start: int | None = None  # while the provider has a turn open
        self._pauses = self._sent_ms = 0  # in that turn
        self._pause: Pause | None = None  # until the caller goes on, or their next turn begins
        self._misses = 0
        self._told: dict[str, str | None] = {}  # by item: its early words, until the conversation's own come

    @property
    def quiet_ms(self) -> int:
        return self._detector.quiet_ms

    def close(self) -> None:
        self._transcript.close()
        self._set_pause(None)

    def audio_sent(self, event: Json) -> None:
        detector, pause, in_turn = self._detector, self._pause, self._turn_start is not None
        was_quiet = pause is not None and detector.sound_end == pause.sound_end
        detector.add(binascii.a2b_base64(event["audio"]), keep_ms=LONGEST_TURN_MS if in_turn else LEAD_IN_MS)
        if pause and was_quiet and detector.sound_end != pause.sound_end:
            if pause.item_id:
                self._report(events.CallerAudible())
            else:
                self._set_pause(None)
        if in_turn:
            self._look_for_pause()
        elif self._socket.hearing:
            # Never in a turn, since a change to the detector may start it afresh.
            self._transcript.follow(self._socket.hearing)
            self._socket.leave_replies_to_router(self._is_possible and self._misses < MISSES)

    def received(self, event: Json) -> None:
        match event["type"]:
            case "input_audio_buffer.speech_started":
                self._set_pause(None)
                self.responses.turn_over()
                self._turn_start = int(event.get("audio_start_ms", -1)) * BYTES_PER_MS
                self._pauses = self._sent_ms = self.responses.made_in_turn = 0
                self._look_for_pause()
            case "input_audio_buffer.speech_stopped" if self._pause and self._has_missed_speech(event):
                self._turn_start = None
                self._set_pause(None)
            case "input_audio_buffer.cleared":
                self._turn_start = None
                self._set_pause(None)

    def turn_ended(self, finished: events.CallerFinished) -> events.CallerFinished:
        """Adds what the pause has shown, if the turn has ended in one."""
        self._misses = 0 if self._is_quiet else self._misses + 1
        pause, self._turn_start = self._pause, None
        if not pause or pause.item_id or finished.answered:
            self._set_pause(None)
            return finished
        pause.item_id, self._told[finished.item_id] = finished.item_id, pause.words
        return replace(finished, words=pause.words, quiet_for=time.monotonic() - pause.began_at)

    def words_of(self, item_id: str) -> str | None:
        """As they were transcribed in the pause, until the conversation's own transcript has come."""
        return self._told.get(item_id)

    def transcribed(self, event: events.CallerTranscribed) -> None:
        """By the conversation. If that has heard more, nothing further is taken from the pause."""
        early = self._told.pop(event.item_id, None)
        is_latest = self._pause is not None and self._pause.item_id == event.item_id
        if is_latest and early and len(words(event.text or "")) > len(words(early)):
            self.responses.ask_afresh()
            self._set_pause(None)
            self._report(events.CallerAudible())
        self._report(event)

    def reconsider(self) -> None:
        """After the router's present commands, which often come several at a time."""
        if self._pause:
            asyncio.get_running_loop().call_soon(self._follow)

    def stop(self) -> None:
        """The server turns out to lack something that they need."""
        self.close()
        self._socket.leave_replies_to_router(False)

    @property
    def _is_possible(self) -> bool:
        return self._transcript.ready and not self.responses.keep_failing

    @property
    def _is_quiet(self) -> bool:
        start, detector = self._turn_start, self._detector
        long_enough = detector.quiet_ms >= QUIET_MS + LONGER_MS * max(self._pauses - bool(self._pause), 0)
        return start is not None and long_enough and detector.has(start)

    def _look_for_pause(self) -> None:
        next_turn, detector = self._sender.next_turn, self._detector
        allowed = next_turn.respond and next_turn.work_ahead and not self._socket.responds_to_turns
        if self._pause or self._turn_start is None or not (allowed and self._is_quiet and self._is_possible):
            return
        end = detector.sound_end + QUIET_MS * BYTES_PER_MS
        if (sent_ms := self._sent_ms + (end - self._turn_start) // BYTES_PER_MS) > MOST_SENT_MS:
            return
        pcm = detector.audio(self._turn_start, end)
        audio = binascii.b2a_base64(pcm, newline=False).decode()
        pause = Pause(audio, detector.sound_end, time.monotonic() - detector.quiet_ms / 1000)
        self._pauses, self._sent_ms = self._pauses + 1, sent_ms
        self._transcript.transcribe(audio, partial(self._take_words, pause))
        self._set_pause(pause)

    def _has_missed_speech(self, stopped: Json) -> bool:
        """Only a detector that goes by silence shows where it last heard speech."""
        detection = self._socket.detection
        silence = detection.get("silence_duration_ms") if detection.get("type") == "server_vad" else None
        if self._pause is None or silence is None:
            return False
        return bool(
            stopped.get("audio_end_ms", 0) - silence > self._pause.sound_end / BYTES_PER_MS + QUIET_MS
        )

    def _take_words(self, pause: Pause, said: str) -> None:
        pause.words = said
        if pause.item_id in self._told:
            self._told[pause.item_id] = said
            self._report(events.CallerTranscribed(pause.item_id, said, early=True))

    def _set_pause(self, pause: Pause | None) -> None:
        self._pause = pause
        self._follow()

    def _follow(self) -> None:
        next_turn = self._sender.next_turn
        expected: list[commands.Request] = [next_turn.request or commands.RequestReply("")]
        if next_turn.draft:
            expected.append(commands.RequestOutOfBand("", next_turn.draft, (), True))
        self.responses.follow(self._pause, expected if next_turn.respond and next_turn.work_ahead else ())

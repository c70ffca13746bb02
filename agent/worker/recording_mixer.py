"""Holds a call's audio until it has been judged, and makes parts of it. It has no clock and no I/O."""

from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from onevoice.journal import opus
from onevoice.journal.privacy import Secrecy
from onevoice.journal.uploader import Part
from onevoice.worker.audio_gate import RATE
from onevoice.worker.recording_spans import BEFORE, LATEST, Side, Span, Spans, Stretch
from onevoice.worker.recording_tones import has_key_tone
from onevoice.worker.recording_track import Track, position

# Seconds that audio waits: at least, since later words can show earlier ones to be secret, and at most.
SHORTEST_WAIT, LONGEST_WAIT = 10.0, 120.0
PART = 160 * opus.PACKET  # samples, or 9.6 s
MOST_WATCHED = 2000  # lines that have been stored, and would be deleted if they turned out to be secret
SLIGHT_DRIFT, MOST_DRIFT = RATE // 5, RATE  # samples, between the caller's audio and the clock
QUIET = 1000  # peak, of 32,768


class Mixer:
    def __init__(self, call_id: str, secrecy: Callable[[str], Secrecy], now: float) -> None:
        self._call_id, self._secrecy = call_id, secrecy
        self.spans = Spans(secrecy)
        self._notice_heard_at: float | None = None  # until then, nothing is stored
        self._tracks = {side: Track() for side in Side}
        self._done = position(now) // opus.PACKET * opus.PACKET  # all before it is stored or dropped
        self._caller_end = 0
        self._caller_quiet_at = now
        self._stored = deque[tuple[str, int]](maxlen=MOST_WATCHED)  # an item, and a part that it is in
        self._encoder = opus.Encoder()

    def notice_heard(self, at: float) -> None:
        self._notice_heard_at = at

    def caller_audio(self, pcm: bytes, arrived: float) -> None:
        """Frames come late and in bursts, so each follows the last, and the clock is caught up in pauses."""
        samples = np.frombuffer(pcm, np.int16)
        due = position(arrived) - len(samples)
        drift = abs(due - self._caller_end)
        if drift > MOST_DRIFT or (drift > SLIGHT_DRIFT and samples.max(initial=0) < QUIET):
            if due < self._caller_end:
                return
            self._caller_end = due
        self._tracks[Side.CALLER].write(self._caller_end, samples)
        self._caller_end += len(samples)

    def agent_audio(self, pcm: bytes, plays_at: float) -> None:
        self._tracks[Side.AGENT].write(position(plays_at), np.frombuffer(pcm, np.int16))
        self.spans.agent_playing(plays_at)

    def agent_stopped(self, at: float, cut_short: bool) -> None:
        self._tracks[Side.AGENT].drop_after(position(at))
        self.spans.agent_stopped(at, cut_short=cut_short)

    def advance(self, now: float, *, caller_speaking: bool, may_store: bool) -> list[Part]:
        """Returns the parts that are ready. Whatever has waited too long goes as silence."""
        if not (caller_speaking or self.spans.awaiting_turn):
            self._caller_quiet_at = now
        may_store &= self._notice_heard_at is not None
        ready, overdue = position(self._caller_quiet_at - SHORTEST_WAIT), position(now - LONGEST_WAIT)
        if may_store and ready >= self._done + PART:
            undecided = (each for each in self.spans.all if self._judge(each, now) is Secrecy.UNDECIDED)
            ready = min([ready, *(position(span.start - BEFORE) for span in undecided)])
        return self._release(max(ready, overdue) if may_store else overdue, now, may_store)

    def finish(self, now: float, *, may_store: bool) -> list[Part]:
        """Whatever is undecided goes as silence."""
        return self._release(position(now) + PART, now, may_store and self._notice_heard_at is not None)

    def _release(self, until: int, now: float, may_store: bool) -> list[Part]:
        parts = []
        while self._done + PART <= until:
            if may_store and (part := self._make_part(self._done, now)):
                parts.append(part)
            self._done += PART
            for track in self._tracks.values():
                track.drop_before(self._done)
        self.spans.forget_before(self._done / RATE, now)
        return parts + self._withdrawn()

    def _make_part(self, start: int, now: float) -> Part | None:
        samples = np.zeros((PART, len(Side)), np.int16)

        def within(stretches: Iterable[Stretch]) -> Iterable[tuple[Side, int, int]]:
            for each in stretches:
                first, last = max(position(each.start), start), min(position(each.end), start + PART)
                if first < last:
                    yield each.side, first, last

        silences = []
        for span in self.spans.all:
            if self._judge(span, now) is not Secrecy.CLEAN:
                silences += span.silence(now)
                span.doubtful |= position(span.start) < start + PART  # so the rest of it goes the same way
                continue
            for side, first, last in within([span.sound()]):
                samples[first - start : last - start, side] = self._tracks[side].read(first, last)
                self._stored += [(item, start) for item in span.items]
        assert self._notice_heard_at is not None
        for side, first, last in within([*silences, Stretch(Side.CALLER, 0, self._notice_heard_at)]):
            samples[first - start : last - start, side] = 0
        if not (sounding := np.flatnonzero(samples.reshape(-1, 2 * opus.PACKET).any(axis=1))).size:
            return None
        packets = self._encoder.encode(samples[: (sounding[-1] + 2) * opus.PACKET])
        return Part(self._call_id, start * 1000 // RATE, opus.to_ogg(packets))

    def _judge(self, span: Span, now: float) -> Secrecy:
        if span.end is not None and not (span.searched or span.doubtful):
            # A turn with a tone in it may have others that its words drown out.
            heard = self._tracks[span.side].read(max(position(span.start), self._done), position(span.end))
            span.doubtful, span.searched = has_key_tone(heard), True
            span.may_be_late = span.side is Side.CALLER and self._follows_unreported_sound(span)
        return self.spans.secrecy(span, now)

    def _follows_unreported_sound(self, span: Span) -> bool:
        start = position(span.start) - position(LATEST)
        before = self._tracks[Side.CALLER].read(start, position(span.start))
        for each in self.spans.of_caller():
            if each.end:
                before[max(position(each.start) - start, 0) : max(position(each.end) - start, 0)] = 0
        return bool(np.count_nonzero(before.reshape(-1, RATE // 10).max(axis=1) > QUIET) >= 3)

    def _withdrawn(self) -> list[Part]:
        starts = {start for item, start in self._stored if self._secrecy(item) is Secrecy.SECRET}
        if starts:
            self._stored = deque((each for each in self._stored if each[1] not in starts), MOST_WATCHED)
        return [Part(self._call_id, start * 1000 // RATE, None) for start in sorted(starts)]
